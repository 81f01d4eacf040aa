#pragma once

#include "Frontend/ParseOutcome.h"
#include "Frontend/Preprocess/SkippedCode.h"
#include "Frontend/Slicing/KnownBraces.h"
#include <set>

namespace launchlint {

class ArchitectureTests;
class HeadersAhead;
class Problems;
struct Target;
struct Workspace;

struct Preprocessed {
  /// Without the final `eof`.
  std::vector<clang::Token> Tokens;
  clang::Token End;
  BracesRead Braces;
  /// How many of the tokens come from the project's headers.
  size_t HeaderTokens = 0;
  /// The project's code mentions a macro that is not the same in all passes.
  bool TestsArchitecture = false;
  /// It includes a library whose launches are followed.
  bool HasLibrary = false;
  /// Installed headers that were read before their place may have changed the tokens.
  bool IsMisread = false;
  std::vector<SkippedText> Skipped;
  GpuSwitches Switches;
  /// The installed headers that it includes beyond the preamble, and that can be read first.
  std::set<std::string> Installed;
};

/// Runs the preprocessor to the end of the main file, or to the first fatal problem. A header that
/// the search path lacks is taken from the project's tree, or else left out.
class UnitReader {
public:
  /// The braces in `Unneeded` are left empty.
  UnitReader(clang::Preprocessor &PP, Workspace &Shared, Problems &Log, const BraceEnds &Unneeded);
  ~UnitReader();

  /// Reads the preprocessor's predefines, which hold the preamble, then `Directives` and the file.
  Preprocessed read(llvm::StringRef Directives, bool MayReadAgain);
  /// Reads the file after other directives. This leaves out the installed headers, and what is in
  /// the braces that are known, so it serves to compare passes and not to parse one.
  Preprocessed readAgain(llvm::StringRef Directives);
  /// Whether reading again for a target would give what it did for one that was `Read`.
  bool readsAlike(const Target &Read, const Target &Other) const;

private:
  struct Watchers;
  Preprocessed readToEnd(size_t ExpectedTokens);

  clang::Preprocessor &PP;
  Workspace &Shared;
  Problems &Log;
  std::unique_ptr<Watchers> Watch;
  ArchitectureTests &Tests;
  HeadersAhead &Ahead;
  /// The installed headers that earlier readings included beyond the preamble.
  std::set<std::string> LeftOver;
  bool WillReadAgain = false;
};

} // namespace launchlint
