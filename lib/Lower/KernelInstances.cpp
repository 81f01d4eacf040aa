#include "Lower/KernelInstances.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace launchlint {
namespace {

/// The instantiation of a function that it is, which Clang prints without its template arguments.
const FunctionDecl *instanceIn(const TemplateArgument &Argument) {
  const FunctionDecl *Function = Argument.getKind() == TemplateArgument::Declaration
                                     ? Argument.getAsDecl()->getAsFunction()
                                     : nullptr;
  return Function && Function->isFunctionTemplateSpecialization() ? Function : nullptr;
}

/// Tells what has a name outside functions. A local class's name may be another's there.
class NameTest {
public:
  /// A kernel's own arguments may be instantiations of functions too.
  bool passes(const FunctionDecl *Instance) {
    const TemplateArgumentList *Arguments = Instance->getTemplateSpecializationArgs();
    return Arguments && !isa<CXXMethodDecl>(Instance) &&
           llvm::all_of(Arguments->asArray(), [this](const TemplateArgument &Each) {
             const FunctionDecl *Inner = instanceIn(Each);
             return Inner ? passes(Inner) : passes(Each);
           });
  }

private:
  bool passes(ArrayRef<TemplateArgument> Arguments) {
    return llvm::all_of(Arguments, [this](const TemplateArgument &Each) { return passes(Each); });
  }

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
      return Argument.getAsDecl()->getDeclContext()->isFileContext() &&
             !isa<VarTemplateSpecializationDecl>(Argument.getAsDecl()) && !instanceIn(Argument);
    case TemplateArgument::NullPtr:
    case TemplateArgument::Template:
      return true;
    default:
      return false;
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

std::string spellingAtFileScope(const FunctionDecl *Instance) {
  PrintingPolicy Policy = Instance->getASTContext().getPrintingPolicy();
  Policy.SuppressUnwrittenScope = Policy.SplitTemplateClosers = true;
  Policy.AlwaysIncludeTypeForTemplateArgument = true;
  Policy.UsePreferredNames = Policy.UseEnumerators = false;
  std::string Text = "::";
  llvm::raw_string_ostream Stream(Text);
  Instance->printQualifiedName(Stream, Policy);
  Stream << "< ";
  llvm::ListSeparator Comma;
  for (const TemplateArgument &Given : Instance->getTemplateSpecializationArgs()->asArray())
    for (const TemplateArgument &Each :
         Given.getKind() == TemplateArgument::Pack ? Given.getPackAsArray() : ArrayRef(Given)) {
      Stream << Comma;
      if (const FunctionDecl *Inner = instanceIn(Each))
        Stream << spellingAtFileScope(Inner);
      else
        Each.print(Policy, Stream, /*IncludeType=*/true);
    }
  return Text + " >";
}

} // namespace

std::optional<KernelInstances> instancesAmong(ArrayRef<const FunctionDecl *> Kernels) {
  KernelInstances Found;
  NameTest Test;
  for (const FunctionDecl *Each : Kernels) {
    if (Each->getTemplateSpecializationKind() != TSK_ImplicitInstantiation || !Each->isReferenced())
      continue;
    const SourceManager &Sources = Each->getASTContext().getSourceManager();
    bool IsUsed = Each->isUsed(/*CheckUsedAttr=*/false);
    auto [File, Offset] = Sources.getDecomposedLoc(
        Sources.getFileLoc(IsUsed ? Each->getPointOfInstantiation() : Each->getLocation()));
    OptionalFileEntryRef Entry = Sources.getFileEntryRefForID(File);
    if (!Entry || Sources.isInSystemHeader(Each->getLocation()) || !Test.passes(Each))
      return std::nullopt;
    Found.push_back({spellingAtFileScope(Each), Entry->getName().str(), Offset, IsUsed});
  }
  return Found;
}

} // namespace launchlint
