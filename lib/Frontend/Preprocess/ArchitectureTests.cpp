#include "Frontend/Preprocess/ArchitectureTests.h"
#include "Frontend/ParseRequest.h"
#include "models/headers.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace launchlint {

ArchitectureTests::ArchitectureTests(Preprocessor &PP, const ParseRequest &Request,
                                     const bool &InProject)
    : InProject(InProject) {
  for (const Target &Each : Request.Targets)
    for (const std::string &Macro : Each.macros())
      Macros.insert(PP.getIdentifierInfo(StringRef(Macro).split('=').first));
  for (StringRef Macro : models::TargetMacros.Entries)
    Macros.insert(PP.getIdentifierInfo(Macro));
}

void ArchitectureTests::MacroExpands(const Token &Name, const MacroDefinition &, SourceRange,
                                     const MacroArgs *) {
  see(Name.getIdentifierInfo());
}

} // namespace launchlint
