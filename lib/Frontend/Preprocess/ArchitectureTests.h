#pragma once

#include "clang/Lex/PPCallbacks.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace clang {
class Preprocessor;
} // namespace clang

namespace launchlint {

struct ParseRequest;

/// Notices when the project's code mentions a macro that is not the same in all passes.
class ArchitectureTests : public clang::PPCallbacks {
public:
  ArchitectureTests(clang::Preprocessor &PP, const ParseRequest &Request, const bool &InProject);

  /// To be called with each name that the preprocessor looks at.
  void see(const clang::IdentifierInfo *Name) {
    AreSeen = AreSeen || (InProject && Macros.contains(Name));
  }
  bool areSeen() const { return AreSeen; }

private:
  void MacroExpands(const clang::Token &Name, const clang::MacroDefinition &, clang::SourceRange,
                    const clang::MacroArgs *) override;

  const bool &InProject;
  llvm::SmallPtrSet<const clang::IdentifierInfo *, 32> Macros;
  bool AreSeen = false;
};

} // namespace launchlint
