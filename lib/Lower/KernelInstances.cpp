#include "Lower/KernelInstances.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace launchlint {
namespace {

/// Tells what has a name outside functions. A local class's name may be another's there.
class NameTest {
public:
  bool passes(ArrayRef<TemplateArgument> Arguments) {
    return llvm::all_of(Arguments, [this](const TemplateArgument &Each) { return passes(Each); });
  }

private:
  bool passes(const TemplateArgument &Argument) {
    if (Argument.isInstantiationDependent())
      return false;
    switch (Argument.getKind()) {
    case TemplateArgument::Type:
      return passes(Argument.getAsType());
    case TemplateArgument::Integral:
      return passes(Argument.getIntegralType());
    case TemplateArgument::Pack:
      return passes(Argument.getPackAsArray());
    case TemplateArgument::Declaration:
      // Such a function is printed without its own template arguments.
      return Argument.getAsDecl()->getDeclContext()->isFileContext() &&
             !isa<VarTemplateSpecializationDecl>(Argument.getAsDecl()) &&
             !(Argument.getAsDecl()->getAsFunction() &&
               Argument.getAsDecl()->getAsFunction()->isFunctionTemplateSpecialization());
    default:
      return Argument.getKind() == TemplateArgument::Template;
    }
  }

  bool passes(QualType Type) {
    if (QualType Pointee = Type->getPointeeType(); !Pointee.isNull())
      return !Type->isMemberPointerType() && passes(Pointee);
    const TagDecl *Tag = Type->getAsTagDecl();
    return Tag ? passes(Tag) : Type->isBuiltinType();
  }

  bool passes(const TagDecl *Tag) {
    if (!Seen.insert(Tag).second)
      return true;
    const auto *Instance = dyn_cast<ClassTemplateSpecializationDecl>(Tag);
    const auto *Outer = dyn_cast<TagDecl>(Tag->getDeclContext());
    return Tag->hasNameForLinkage() && !Tag->getParentFunctionOrMethod() &&
           (!Outer || passes(Outer)) &&
           (!Instance || passes(Instance->getTemplateArgs().asArray()));
  }

  llvm::DenseSet<const TagDecl *> Seen;
};

std::string spellingAtFileScope(const FunctionDecl *Kernel) {
  PrintingPolicy Policy = Kernel->getASTContext().getPrintingPolicy();
  Policy.SuppressUnwrittenScope = Policy.SplitTemplateClosers = true;
  Policy.AlwaysIncludeTypeForTemplateArgument = true;
  Policy.SuppressDefaultTemplateArgs = Policy.UsePreferredNames = Policy.UseEnumerators = false;
  std::string Text = "::";
  llvm::raw_string_ostream Stream(Text);
  Kernel->getNameForDiagnostic(Stream, Policy, /*Qualified=*/true);
  return Text;
}

} // namespace

std::optional<KernelInstances> instancesAmong(ArrayRef<const FunctionDecl *> Kernels) {
  KernelInstances Found;
  NameTest Test;
  for (const FunctionDecl *Each : Kernels) {
    if (Each->getTemplateSpecializationKind() != TSK_ImplicitInstantiation ||
        !Each->isUsed(/*CheckUsedAttr=*/false))
      continue;
    const SourceManager &Sources = Each->getASTContext().getSourceManager();
    const TemplateArgumentList *Arguments = Each->getTemplateSpecializationArgs();
    auto [File, Offset] =
        Sources.getDecomposedLoc(Sources.getFileLoc(Each->getPointOfInstantiation()));
    OptionalFileEntryRef Entry = Sources.getFileEntryRefForID(File);
    if (!Entry || !Arguments || isa<CXXMethodDecl>(Each) ||
        Sources.isInSystemHeader(Each->getLocation()) || !Test.passes(Arguments->asArray()))
      return std::nullopt;
    Found.push_back({spellingAtFileScope(Each), Entry->getName().str(), Offset});
  }
  return Found;
}

} // namespace launchlint
