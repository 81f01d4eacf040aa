#include "Lower/TemplateNumbers.h"
#include "clang/AST/DeclTemplate.h"
#include "llvm/ADT/SetVector.h"

using namespace clang;

namespace launchlint {

static const TemplateArgumentList *argumentsOf(const Type &Class) {
  const auto *Made = dyn_cast_or_null<ClassTemplateSpecializationDecl>(Class.getAsCXXRecordDecl());
  return Made ? &Made->getTemplateArgs() : nullptr;
}

static std::vector<int64_t> numbersIn(const TemplateArgumentList *Outermost) {
  std::vector<int64_t> Numbers;
  // A type may occur a great many times within another, and is looked at once.
  llvm::SetVector<const TemplateArgumentList *> Lists;
  Lists.insert(Outermost);
  for (size_t Next = 0; Next < Lists.size(); ++Next) {
    if (!Lists[Next])
      continue;
    for (const TemplateArgument &Given : Lists[Next]->asArray())
      for (const TemplateArgument &Each :
           Given.getKind() == TemplateArgument::Pack ? Given.pack_elements() : ArrayRef(Given))
        if (Each.getKind() == TemplateArgument::Type)
          Lists.insert(argumentsOf(*Each.getAsType()));
        else if (Each.getKind() == TemplateArgument::Integral &&
                 !Each.getIntegralType()->isBooleanType())
          if (std::optional<int64_t> Value = Each.getAsIntegral().tryExtValue())
            Numbers.push_back(*Value);
  }
  return Numbers;
}

std::vector<int64_t> templateNumbersOf(const FunctionDecl &Function) {
  return numbersIn(Function.getTemplateSpecializationArgs());
}

std::vector<int64_t> templateNumbersOf(const Type &Class) { return numbersIn(argumentsOf(Class)); }

} // namespace launchlint
