#include "Lower/CodeLowerer.h"
#include "Lower/OwnCode.h"
#include "llvm/ADT/StringSet.h"

using namespace clang;

namespace launchlint {
namespace {

bool addFieldNames(const CXXRecordDecl *Class, llvm::StringSet<> &Names) {
  // A lambda's captures are not kept as fields.
  if (!Class || !Class->hasDefinition() || Class->isLambda())
    return true;
  return llvm::all_of(Class->bases(),
                      [&](const CXXBaseSpecifier &Base) {
                        return addFieldNames(Base.getType()->getAsCXXRecordDecl(), Names);
                      }) &&
         llvm::all_of(Class->getDefinition()->fields(),
                      [&](const FieldDecl *Field) { return Names.insert(nameOf(Field)).second; });
}

llvm::SmallVector<const CXXMethodDecl *> methodsOf(const CXXRecordDecl *Class) {
  llvm::SmallVector<const CXXMethodDecl *> Methods;
  for (const Decl *Member : Class->decls())
    if (const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Member->getAsFunction()))
      Methods.push_back(Method);
  return Methods;
}

/// Empty if the class has no operator that is spelt so.
DeclarationName memberSpelt(const CXXRecordDecl *Class, StringRef Spelt) {
  if (isValidAsciiIdentifier(Spelt, /*AllowDollar=*/true))
    return &Class->getASTContext().Idents.get(Spelt);
  for (const CXXMethodDecl *Each : methodsOf(Class))
    if (Each->getNameAsString() == Spelt)
      return Each->getDeclName();
  return {};
}

/// As by `template <> int Traits<float>::threads()`.
bool hasSpecialisedMember(const ClassTemplateDecl *Primary, DeclarationName Name) {
  auto IsOwn = [](const auto *Member) {
    return Member && Member->getMostRecentDecl()->getTemplateSpecializationKind() ==
                         TSK_ExplicitSpecialization;
  };
  return llvm::any_of(Primary->specializations(), [&](const ClassTemplateSpecializationDecl *Each) {
    return llvm::any_of(Each->lookup(Name), [&](const NamedDecl *Member) {
      return IsOwn(dyn_cast<VarDecl>(Member)) || IsOwn(dyn_cast<FunctionDecl>(Member));
    });
  });
}

bool isPlainData(const FieldDecl *Field, const ProgramIndex &Index) {
  const auto *Class = cast<CXXRecordDecl>(Field->getParent());
  auto IsOwn = [&](const FunctionDecl *Writer) {
    return Writer && Writer->getDeclContext()->Equals(Class);
  };
  auto Computes = [&](const CXXMethodDecl *Method) {
    if (!isa<CXXConstructorDecl>(Method) || Method->isDefaulted() || Method->isImplicit() ||
        Method->isDeleted())
      return false;
    const auto *Constructor = dyn_cast_or_null<CXXConstructorDecl>(definitionOf(Method));
    return !Constructor || llvm::any_of(Constructor->inits(), [&](const CXXCtorInitializer *Each) {
      return Each->getMember() == Field && Each->isWritten() &&
             !constantOf(Class->getASTContext(), Each->getInit()->IgnoreParenImpCasts());
    });
  };
  return Field->getAccess() == AS_public && llvm::none_of(Index.writersOf(Field), IsOwn) &&
         llvm::none_of(methodsOf(Class), Computes);
}

void describeDefinition(ir::Class &Made, const CXXRecordDecl *Class) {
  Made.IsDefined = true;
  Made.IsLambda = Class->isLambda();
  Made.IsAggregate = Class->isAggregate();
  Made.IsAbstract = Class->isAbstract();
  Made.IsPolymorphic = Class->isPolymorphic();
  Made.IsTriviallyCopyable = Class->isTriviallyCopyable();
  Made.HasDestructor = Class->hasNonTrivialDestructor();
  Made.HasFriends = Class->hasFriends();
  Made.HasMutableFields = Class->hasMutableFields() && !Made.IsStandard;
  Made.DeclaresConstructor = Class->hasUserDeclaredConstructor();
  Made.InheritsConstructor = Class->hasInheritedConstructor();
  Made.NeedsDefaultConstructor = Class->needsImplicitDefaultConstructor();
}

bool hasTangledFields(const CXXRecordDecl *Class) {
  auto MayConstruct = [](const Decl *Member) {
    return nameOf(Member->getAsFunction()).starts_with(marker::MacroMethod);
  };
  llvm::StringSet<> Names;
  return Class->getNumVBases() > 0 || (Class->getNumBases() > 0 && !addFieldNames(Class, Names)) ||
         (!Class->hasUserDeclaredConstructor() &&
          llvm::any_of(Class->noload_decls(), MayConstruct));
}

} // namespace

const ir::Class *Lowerer::record(const CXXRecordDecl *Declared) {
  if (!Declared)
    return nullptr;
  auto [Made, IsNew] = entityFor<ir::Class>(Declared->getCanonicalDecl());
  if (!IsNew)
    return Made;
  const CXXRecordDecl *Class = Declared->getDefinitionOrSelf();
  describe(*Made, Class);
  Made->Library = Into.text(outermostNamespaceOf(Class));
  Made->IsUnion = Class->isUnion();
  Made->IsDim3 =
      Made->Name == "dim3" && Class->getDeclContext()->getRedeclContext()->isTranslationUnit();
  if (const auto *Instance = dyn_cast<ClassTemplateSpecializationDecl>(Class)) {
    Made->Arguments =
        Into.later([this, Instance] { return arguments(Instance->getTemplateArgs().asArray()); });
    Made->Binds = Into.later([this, Instance] {
      const CXXRecordDecl *Pattern = Instance->getTemplateInstantiationPattern();
      return ir::Instance{parameters(Pattern ? Pattern->getDescribedTemplateParams() : nullptr),
                          arguments(Instance->getTemplateInstantiationArgs().asArray())};
    });
  }
  if (!Class->hasDefinition())
    return Made;

  describeDefinition(*Made, Class);
  Made->HasTangledFields = Into.later([Class] { return hasTangledFields(Class); });
  if (Class->getNumBases() > 0) {
    Made->Bases = Into.later([this, Class] {
      return listOf(Class->bases(), [&](const auto &Base) { return writtenType(Base.getType()); });
    });
    Made->HasUnknownBase = Into.later([Class] { return hasUnknownBase(Class); });
  }
  Made->Fields = Into.later([this, Class] {
    return listOf(Class->fields(), [&](const FieldDecl *Each) { return field(Each); });
  });
  Made->Methods = Into.later([this, Class] {
    return listOf(methodsOf(Class), [&](const CXXMethodDecl *Each) { return function(Each); });
  });
  Made->MayStopWhenDestroyed = Into.later(
      [Class] { return Class->getDestructor() && mayNotReturn(Class->getDestructor()); });
  Made->Runs = Into.later([this, Class] { return ownCodeOf(Class, Places); });
  Made->Members =
      Into.table<StringRef>([this, Class](StringRef Name) { return memberOf(Class, Name); });
  Made->IsSpecialised = Into.table<StringRef>([Class](StringRef Spelt) {
    DeclarationName Name = memberSpelt(Class, Spelt);
    const ClassTemplateDecl *Template = Class->getDescribedClassTemplate();
    return Name && Template && hasSpecialisedMember(Template, Name);
  });
  Made->MemberNames = Into.later([this, Class] {
    llvm::SmallVector<StringRef> Names;
    for (const Decl *Member : Class->decls())
      if (const auto *Named = dyn_cast<NamedDecl>(Member))
        Names.push_back(Into.text(Named->getNameAsString()));
    return Into.list(Names);
  });
  return Made;
}

std::optional<const ir::Entity *> Lowerer::memberOf(const CXXRecordDecl *Class, StringRef Spelt) {
  DeclarationName Name = memberSpelt(Class, Spelt);
  DeclContext::lookup_result Members = Name ? Class->lookup(Name) : DeclContext::lookup_result();
  if (Members.empty())
    return std::nullopt;
  if (!Members.isSingleResult())
    return nullptr;
  if (const auto *Alias = dyn_cast<TypedefNameDecl>(Members.front()))
    return writtenType(Alias->getUnderlyingType());
  return declaration(Members.front());
}

const ir::Field *Lowerer::field(const FieldDecl *Declared) {
  if (!Declared || !isa<CXXRecordDecl>(Declared->getParent()))
    return nullptr;
  auto [Made, IsNew] = entityFor<ir::Field>(Declared);
  if (!IsNew)
    return Made;
  describe(*Made, Declared);
  Made->Type = type(Declared->getType());
  Made->Position = Declared->getFieldIndex();
  Made->Access = accessOf(Declared);
  Made->IsMutable = Declared->isMutable();
  Made->IsBitField = Declared->isBitField();
  Made->IsWritten = Index->isWritten(Declared);
  Made->Offset = Into.later([this, Declared]() -> std::optional<int64_t> {
    if (!*type(Context.getCanonicalTagType(Declared->getParent()))->Size)
      return std::nullopt;
    return Context.toCharUnitsFromBits(int64_t(Context.getFieldOffset(Declared))).getQuantity();
  });
  Made->Default = Into.later([this, Declared] {
    const Expr *Given = Declared->getInClassInitializer();
    ir::Initialiser Default = initialiser(Given, {}, /*Folds=*/false);
    if (Given && Declared->getType()->isIntegerType())
      Default.Constant = bitsOf(constantOf(Context, Given));
    return Default;
  });
  Made->Fixed = Into.later([this, Declared] {
    const Expr *Given = Index->onlyInitialiserOf(Declared);
    return initialiser(Given, Given ? mark(Given->getExprLoc()) : ir::Mark(), /*Folds=*/false);
  });
  Made->IsPlainData = Into.later([this, Declared] { return isPlainData(Declared, *Index); });
  Made->Exposers = Into.later([this, Declared] {
    return listOf(Index->exposersOf(Declared),
                  [&](const FunctionDecl *Each) { return function(Each); });
  });
  return Made;
}

} // namespace launchlint
