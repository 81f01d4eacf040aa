#pragma once

#include "Frontend/ParseOutcome.h"
#include "clang/Lex/PPCallbacks.h"
#include "llvm/ADT/DenseMap.h"

namespace clang {
class Preprocessor;
} // namespace clang

namespace launchlint {

struct ParseRequest;

/// Finds the switches such as `WITH_CUDA` that the project's code tests and nothing has set.
class UnsetSwitches : public clang::PPCallbacks {
public:
  UnsetSwitches(clang::Preprocessor &PP, const ParseRequest &Request) : PP(PP), Request(Request) {}

  /// None if another one is set, as the file has then been told that there are GPUs.
  NamesBySwitch take();

private:
  using Location = clang::SourceLocation;
  using Range = clang::SourceRange;

  void If(Location At, Range Test, ConditionValueKind) override { noteTest(At, Test); }
  void Ifdef(Location At, const clang::Token &Name, const clang::MacroDefinition &) override;
  void Ifndef(Location At, const clang::Token &Name, const clang::MacroDefinition &) override;
  void Elif(Location, Range Test, ConditionValueKind, Location Start) override;
  void Else(Location, Location Start) override { Latest = Start; }
  void Endif(Location, Location Start) override { Latest = Start; }
  void SourceRangeSkipped(Range Skipped, Location) override;

  void noteTest(Location Start, Range Test);
  void forEachName(Range Text, llvm::function_ref<void(llvm::StringRef)> Visit) const;

  clang::Preprocessor &PP;
  const ParseRequest &Request;
  NamesBySwitch Found;
  /// By where a conditional starts.
  llvm::DenseMap<Location, llvm::StringRef> Tested;
  /// The start of the conditional whose directive was read last.
  Location Latest;
  bool IsOneSet = false;
};

} // namespace launchlint
