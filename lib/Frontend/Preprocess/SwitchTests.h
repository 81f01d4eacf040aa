#pragma once

#include "Frontend/ParseOutcome.h"
#include "clang/Lex/PPCallbacks.h"
#include "llvm/ADT/DenseMap.h"

namespace clang {
class Preprocessor;
} // namespace clang

namespace launchlint {

struct ParseRequest;

/// Finds the switches such as `WITH_CUDA` that the project's code tests.
class SwitchTests : public clang::PPCallbacks {
public:
  SwitchTests(clang::Preprocessor &PP, const ParseRequest &Request) : PP(PP), Request(Request) {}

  GpuSwitches take();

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

  bool holdsGpuCode(Range Text) const;
  void noteTest(Location Start, Range Test);
  void forEachToken(Range Text, llvm::function_ref<void(const clang::Token &)> Visit) const;
  void forEachName(Range Text, llvm::function_ref<void(llvm::StringRef)> Visit) const;

  clang::Preprocessor &PP;
  const ParseRequest &Request;
  GpuSwitches Found;
  /// By where those start that test one: one that is not defined there, if any.
  llvm::DenseMap<Location, llvm::StringRef> Conditionals;
  /// The start of the conditional whose directive was read last.
  Location Latest;
};

} // namespace launchlint
