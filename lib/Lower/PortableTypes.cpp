#include "Lower/PortableTypes.h"
#include "Lower/Syntax.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace launchlint {
namespace {

/// Ends the name of a specialization for which its template stands in, in a pass that has not
/// instantiated it either.
constexpr llvm::StringLiteral Uninstantiated = "?";

std::string lineOf(const NamedDecl *Named) {
  const auto *Tag = dyn_cast<TagDecl>(Named);
  if (Tag && Tag->getTypedefNameForAnonDecl())
    Named = Tag->getTypedefNameForAnonDecl();
  std::string Line = nameOf(Named).str();
  if (const auto *Instance = dyn_cast<ClassTemplateSpecializationDecl>(Named)) {
    llvm::raw_string_ostream Stream(Line);
    printTemplateArgumentList(Stream, Instance->getTemplateArgs().asArray(),
                              Named->getASTContext().getPrintingPolicy());
  }
  return Line;
}

std::string pathOf(const NamedDecl *Named) {
  const auto *Outer = dyn_cast<NamedDecl>(Named->getDeclContext()->getRedeclContext());
  return Outer ? pathOf(Outer) + "\n" + lineOf(Named) : lineOf(Named);
}

const Decl *findIn(const Decl *Outer, StringRef Line) {
  if (const auto *Namespace = dyn_cast<NamespaceDecl>(Outer); Namespace && Line.empty())
    return Namespace->getAnonymousNamespace();
  if (const auto *Unit = dyn_cast<TranslationUnitDecl>(Outer); Unit && Line.empty())
    return Unit->getAnonymousNamespace();
  if (!isa<TranslationUnitDecl, NamespaceDecl, CXXRecordDecl>(Outer) || Line.empty())
    return nullptr;
  StringRef Name = Line.split('<').first;
  for (const NamedDecl *Each :
       cast<DeclContext>(Outer)->lookup(&Outer->getASTContext().Idents.get(Name))) {
    const auto *Template = dyn_cast<ClassTemplateDecl>(Each);
    if (Template && Name != Line) {
      for (const ClassTemplateSpecializationDecl *Instance : Template->specializations())
        if (Instance->hasDefinition() && lineOf(Instance) == Line)
          return Instance->getDefinition();
    } else if (const auto *Alias = dyn_cast<TypedefNameDecl>(Each)) {
      if (const TagDecl *Unnamed = Alias->getAnonDeclWithTypedefName())
        return Unnamed;
    } else if (Template || isa<NamespaceDecl, TagDecl>(Each)) {
      return Each;
    }
  }
  return nullptr;
}

const Decl *declarationAt(StringRef Path, const ASTContext &Context) {
  const Decl *Found = Context.getTranslationUnitDecl();
  for (StringRef Line : llvm::split(Path, '\n'))
    Found = Found ? findIn(Found, Line) : nullptr;
  return Found;
}

/// Absent for what is local to a function, or has no name.
std::optional<std::string> checkedPathOf(const NamedDecl *Named) {
  std::string Path = pathOf(Named);
  return declaresSameEntity(declarationAt(Path, Named->getASTContext()), Named)
             ? std::optional(Path)
             : std::nullopt;
}

const Type *arithmeticTypeNamed(StringRef Name, const ASTContext &Context) {
  for (QualType Each :
       {Context.VoidTy, Context.BoolTy, Context.CharTy, Context.SignedCharTy,
        Context.UnsignedCharTy, Context.ShortTy, Context.UnsignedShortTy, Context.IntTy,
        Context.UnsignedIntTy, Context.LongTy, Context.UnsignedLongTy, Context.LongLongTy,
        Context.UnsignedLongLongTy, Context.FloatTy, Context.DoubleTy})
    if (Each.getAsString() == Name)
      return Each.getTypePtr();
  return nullptr;
}

} // namespace

std::optional<std::string> portableNameOf(const Type *Written, const ASTContext &Context) {
  const TagDecl *Tag = Written->getAsTagDecl();
  if (Written->isDependentType()) {
    if (const CXXRecordDecl *Pattern = solePatternOf(Written))
      return checkedPathOf(Pattern->getDescribedClassTemplate());
    bool HasParts = Tag || !Written->getPointeeType().isNull() || Written->isArrayType();
    return HasParts ? std::nullopt : std::optional<std::string>("");
  }
  if (const auto *Instance = dyn_cast_or_null<ClassTemplateSpecializationDecl>(Tag);
      Instance && !Instance->hasDefinition())
    return checkedPathOf(Instance->getSpecializedTemplate())
               ? std::optional(pathOf(Instance) + Uninstantiated.str())
               : std::nullopt;
  if (Tag)
    return checkedPathOf(Tag);
  std::string Name = QualType(Written->getCanonicalTypeUnqualified()).getAsString();
  return arithmeticTypeNamed(Name, Context) ? std::optional(Name) : std::nullopt;
}

const Type *findType(StringRef Portable, const ASTContext &Context) {
  bool MayBeLacking = Portable.consume_back(Uninstantiated);
  const Decl *Found = declarationAt(Portable, Context);
  if (const auto *Tag = dyn_cast_or_null<TagDecl>(Found))
    return Context.getCanonicalTagType(Tag).getTypePtr();
  if (MayBeLacking)
    Found =
        declarationAt(Portable.take_front(Portable.find('<', Portable.rfind('\n') + 1)), Context);
  const auto *Template = dyn_cast_or_null<ClassTemplateDecl>(Found);
  if (!Template)
    return arithmeticTypeNamed(Portable, Context);
  const CXXRecordDecl *Pattern = Template->getTemplatedDecl()->getDefinition();
  if (!Pattern)
    return nullptr;
  ClassTemplateDecl *Defined = Pattern->getDescribedClassTemplate();
  return Context
      .getTemplateSpecializationType(
          ElaboratedTypeKeyword::None, TemplateName(Defined),
          Defined->getTemplateParameters()->getInjectedTemplateArgs(Context), {})
      .getTypePtr();
}

} // namespace launchlint
