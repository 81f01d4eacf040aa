#pragma once

#include "clang/Basic/Diagnostic.h"
#include <string>
#include <vector>

namespace launchlint {

/// Keeps what went wrong in one pass, in place of printing it.
class Problems : public clang::DiagnosticConsumer {
public:
  struct Entry {
    clang::SourceLocation At;
    std::string Message;
  };

  void HandleDiagnostic(clang::DiagnosticsEngine::Level Level,
                        const clang::Diagnostic &Info) override;

  /// Records why the file cannot be linted. The first cause stands.
  void fail(clang::SourceLocation At, std::string Message);
  /// Whether an error lies between that place and where the parser is.
  bool hasErrorSince(clang::SourceLocation Begin, const clang::SourceManager &Sources) const;

  std::vector<Entry> MissingHeaders, Errors;
  /// The preprocessor runs to the end first, so its errors may lie ahead of the parser.
  size_t ErrorsOfPreprocessor = 0;
  clang::SourceLocation ParsedUpTo;
  std::optional<Entry> Fatal;
  /// Asked when templates nest too deeply.
  std::function<bool()> IsRunawayHarmless = [] { return false; };
  /// The names whose value an `#if` asked for although they are not macros, until it takes them.
  std::vector<const clang::IdentifierInfo *> UndefinedInCondition;
};

/// `file:line:col: message`.
std::string describe(const Problems::Entry &Problem, const clang::SourceManager &Sources);

} // namespace launchlint
