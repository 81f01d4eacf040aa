#include "Frontend/Recovery/UnknownLayouts.h"
#include "Frontend/ParsedUnit.h"
#include "Frontend/Recovery/Problems.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclCXX.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace launchlint {
namespace {

bool isUnsized(QualType Type, ASTContext &Context) {
  const CXXRecordDecl *Class = Context.getBaseElementType(Type)->getAsCXXRecordDecl();
  return Class && !Class->lookup(&Context.Idents.get(marker::Unsized)).empty();
}

/// One of the classes of recovery.h, which precompiled headers lack.
QualType recoveryClass(StringRef Name, ASTContext &Context) {
  auto Found = Context.getTranslationUnitDecl()->lookup(&Context.Idents.get(Name));
  auto *Class = Found.find_first<CXXRecordDecl>();
  return Class ? Context.getCanonicalTagType(Class) : Context.CharTy;
}

/// Outside a template, Clang takes every base for a class: `Base<Missing>` would crash it.
void makeLayable(CXXBaseSpecifier &Base, ASTContext &Context) {
  if (Base.getType()->isDependentType())
    Base = {Base.getSourceRange(),
            /*V=*/false,
            Base.isBaseOfClass(),
            AS_public,
            Context.getTrivialTypeSourceInfo(recoveryClass(marker::UnknownBase, Context),
                                             Base.getBeginLoc()),
            SourceLocation()};
}

bool dropUnknownAlignment(Decl &Aligned) {
  if (none_of(Aligned.specific_attrs<AlignedAttr>(),
              [](const AlignedAttr *Attribute) { return Attribute->isAlignmentDependent(); }))
    return false;
  Aligned.dropAttr<AlignedAttr>();
  return true;
}

/// Returns whether the field's size is unknown.
bool makeLayable(FieldDecl &Field, ASTContext &Context) {
  bool HasUnknownWidth = Field.isBitField() && Field.getBitWidth()->isValueDependent();
  if (Field.getType()->isDependentType() || HasUnknownWidth) {
    if (Field.isBitField())
      Field.removeBitWidth();
    Field.setType(recoveryClass("__launchlint_any", Context));
  }
  return dropUnknownAlignment(Field) || Field.isInvalidDecl() ||
         isUnsized(Field.getType(), Context);
}

} // namespace

void UnknownLayouts::CompletedTagDefinition(const TagDecl *Completed) {
  auto *Tag = const_cast<TagDecl *>(Completed);
  if (auto *Enum = dyn_cast<EnumDecl>(Tag))
    return hideEnumerators(*Enum);
  if (auto *Class = dyn_cast<CXXRecordDecl>(Tag))
    markUnsized(*Class);
}

bool UnknownLayouts::lostMembers(const TagDecl &Tag) const {
  const SourceManager &Sources = Tag.getASTContext().getSourceManager();
  SourceLocation Begin = Tag.getBeginLoc();
  const auto *Class = dyn_cast<CXXRecordDecl>(&Tag);
  const auto *Enum = dyn_cast<EnumDecl>(&Tag);
  if (Class && Class->getTemplateInstantiationPattern())
    return isUnsized(
        Tag.getASTContext().getCanonicalTagType(Class->getTemplateInstantiationPattern()),
        Tag.getASTContext());
  if (Enum && Enum->getTemplateInstantiationPattern())
    return Enum->getTemplateInstantiationPattern()->hasAttr<AnnotateAttr>();
  return Begin.isValid() && Log.hasErrorSince(Begin, Sources);
}

void UnknownLayouts::hideEnumerators(EnumDecl &Enum) const {
  ASTContext &Context = Enum.getASTContext();
  bool IsBroken = lostMembers(Enum), IsUnknown = IsBroken;
  if (IsBroken)
    Enum.addAttr(AnnotateAttr::CreateImplicit(Context, marker::Unsized, nullptr, 0));
  if (Enum.isDependentContext() && !IsBroken)
    return;
  for (EnumConstantDecl *Enumerator : Enum.enumerators()) {
    // One without an initialiser follows from the one before.
    if (const Expr *Value = Enumerator->getInitExpr())
      IsUnknown = IsBroken || Value->isValueDependent();
    if (IsUnknown)
      Enumerator->setType(Context.DependentTy);
  }
}

void UnknownLayouts::markUnsized(CXXRecordDecl &Class) const {
  ASTContext &Context = Class.getASTContext();
  bool IsUnsized = !Class.isLambda() && (Class.isInvalidDecl() || lostMembers(Class));
  if (!Class.isDependentContext()) {
    IsUnsized |= dropUnknownAlignment(Class);
    for (FieldDecl *Field : Class.fields())
      IsUnsized |= makeLayable(*Field, Context);
    for (CXXBaseSpecifier &Base : Class.bases()) {
      // Clang gives up on an instantiation with such a base, and then has it take up one byte.
      if (Base.getType()->isDependentType())
        Class.setInvalidDecl(false);
      makeLayable(Base, Context);
      IsUnsized |= isUnsized(Base.getType(), Context);
    }
  }
  IdentifierInfo *Name = &Context.Idents.get(marker::Unsized);
  if (!IsUnsized || !Class.lookup(Name).empty())
    return;
  auto *Mark = TypedefDecl::Create(Context, &Class, Class.getLocation(), Class.getLocation(), Name,
                                   Context.getTrivialTypeSourceInfo(Context.VoidTy));
  Mark->setImplicit();
  Mark->setAccess(AS_public);
  Class.addDecl(Mark);
}

} // namespace launchlint
