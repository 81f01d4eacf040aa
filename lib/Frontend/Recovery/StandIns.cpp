#include "Frontend/Recovery/StandIns.h"
#include "Frontend/ParsedUnit.h"
#include "Frontend/Preprocess/Rewrite.h"
#include "Frontend/Recovery/NameRoles.h"
#include "models/launchers.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Sema/Lookup.h"
#include "clang/Sema/ScopeInfo.h"
#include "clang/Sema/Sema.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace launchlint {
namespace {

/// An empty macro, which takes a token out of the stream without moving the others.
constexpr llvm::StringLiteral Blank = "__launchlint_blank";
/// A type that recovery.h needs and cannot spell.
constexpr llvm::StringLiteral UnknownType = "__launchlint_unknown_type";
/// Declared in recovery.h.
constexpr llvm::StringLiteral AnyTemplate = "__launchlint_template",
                              AnyInteger = "__launchlint_integer";

/// `TILE` and `kTile`, as opposed to `Tile` and `tile_t`.
bool looksLikeConstant(StringRef Name) {
  return looksLikeMacro(Name) || Name.ends_with("_v") || Name == "value" ||
         (Name.size() > 1 && Name[0] == 'k' && llvm::isUpper(Name[1]));
}

bool suits(const NamedDecl *StandIn, Sema::LookupNameKind Wanted) {
  return Wanted == Sema::LookupOrdinaryName || isa<CXXRecordDecl>(StandIn) ||
         (Wanted == Sema::LookupNestedNameSpecifierName && isa<TypeDecl>(StandIn));
}

/// Whether this is a standard class that only a forward declaration has named, as when the
/// missing header was the one to include `<string>`.
bool lacksItsHeader(NamedDecl *Found) {
  if (!Found->isInStdNamespace())
    return false;
  auto *Template = dyn_cast<ClassTemplateDecl>(Found);
  if (const auto *Alias = dyn_cast<TypedefNameDecl>(Found))
    if (auto *Class = dyn_cast_or_null<ClassTemplateSpecializationDecl>(
            Alias->getUnderlyingType()->getAsCXXRecordDecl()))
      Template = Class->getSpecializedTemplate();
  if (!Template || Template->getTemplatedDecl()->hasDefinition())
    return false;
  SmallVector<ClassTemplatePartialSpecializationDecl *> Partial;
  Template->getPartialSpecializations(Partial);
  return Partial.empty();
}

} // namespace

class StandIns::Source : public ExternalSemaSource {
public:
  Source(Sema &S, const TokenList &Tokens)
      : S(S), Context(S.getASTContext()), Tokens(Tokens), Roles(Tokens), Fed(Tokens) {
    for (TokenIndex I = 0; I < Tokens.size(); ++I)
      if (Tokens.is(I, tok::identifier) && inProject(Tokens[I]))
        Places[{Tokens[I].getLocation(), Tokens.identifier(I)}] = I;
    Preprocessor &PP = S.getPreprocessor();
    BlankName = PP.getIdentifierInfo(Blank);
    PP.appendDefMacroDirective(BlankName, PP.AllocateMacroInfo(Tokens[0].getLocation()));
  }

  const TokenList &fed() const { return Fed; }

  bool LookupUnqualified(LookupResult &Result, Scope *) override {
    const IdentifierInfo *Name = Result.getLookupName().getAsIdentifierInfo();
    // Clang refuses to expand a pack around a statement expression, for fear of labels in it.
    if (Name && Name->getName() == marker::Launch && S.getCurFunction() &&
        !S.getCurFunction()->CompoundScopes.empty())
      S.getCurCompoundScope().IsStmtExpr = false;
    if (IsProbing || !Name || Name->getBuiltinID() || Result.isForRedeclaration())
      return false;
    NamedDecl *Found = standInAt({Result.getNameLoc(), Name});
    if (!Found || !suits(Found, Result.getLookupKind()))
      return false;
    Result.addDecl(Found);
    Result.resolveKind();
    return true;
  }

  /// Keeps track of the parser, and examines the name that it will read next.
  void follow(const Token &Lexed) {
    skipBlanks();
    if (Fed[Next].getLocation() != Lexed.getLocation())
      return;
    ++Next;
    skipBlanks();
    if (!inProject(Tokens[Next]) ||
        Collapsed.contains({Fed[Next].getLocation(), Fed.identifier(Next)}) ||
        !beginsLongName(Next))
      return;
    QualifiedName Name = Roles.nameAt(Next);
    if (Name.Parts.empty())
      return;
    bool IsCall = Name.Parts.size() == 1 && Tokens.is(Name.Range.End, tok::l_paren) &&
                  mayBeFoundByArguments(Tokens.identifier(Name.Parts[0].Name));
    bool IsLong = Name.Parts.size() > 1 || Name.Parts[0].HasArguments || Name.IsGlobal ||
                  Tokens.is(Name.Range.End + 1, tok::kw_operator);
    if (IsLong && !IsCall && resolve(Name).IsUnknown)
      collapse(Name);
  }

private:
  using Place = std::pair<SourceLocation, const IdentifierInfo *>;

  void skipBlanks() {
    while (Fed.identifier(Next) == BlankName)
      ++Next;
  }

  NamedDecl *inRecoveryHeader(StringRef Name) {
    return lookUp(&Context.Idents.get(Name), Context.getTranslationUnitDecl(), false);
  }

  bool mayBeFoundByArguments(const IdentifierInfo *Name) {
    auto HasIt = [&](StringRef Library) {
      const auto *Space = Context.getTranslationUnitDecl()
                              ->lookup(&Context.Idents.get(Library))
                              .find_first<NamespaceDecl>();
      return Space && llvm::any_of(Space->lookup(Name), [](const NamedDecl *Each) {
               return Each->getAsFunction() != nullptr;
             });
    };
    return Roles.mayBeDeclaredAsFunction(Name) ||
           llvm::any_of(models::FollowedNamespaces.Entries, HasIt) || HasIt("c10");
  }

  NamedDecl *standInAt(Place At) {
    StringRef Spelling = At.second->getName();
    if (Spelling == UnknownType)
      return typeFor(At.second, At.second);
    if (Spelling == UnknownValue || Spelling == marker::Kernel)
      return valueFor(At.second, At.second);
    if (auto Found = Collapsed.find(At); Found != Collapsed.end())
      return standIn(Found->second, At.second);
    auto Found = Places.find(At);
    if (Found == Places.end())
      return nullptr;
    TokenIndex I = Found->second;
    if (Tokens.is(I - 1, tok::period, tok::arrow, tok::kw_template) &&
        Tokens.is(I + 1, tok::less, tok::coloncolon))
      return nullptr;
    // Argument-dependent lookup may yet find a function.
    if (Tokens.argumentsAfter(I) &&
        (mayBeFoundByArguments(At.second) ||
         (S.getStdNamespace() && !S.getStdNamespace()->lookup(At.second).empty())))
      return nullptr;
    return standIn({.Range = {I, I + 1}, .Parts = {{I, false}}}, At.second);
  }

  /// `Key` is the whole name, so that equal names are one declaration and others are not.
  NamedDecl *standIn(const QualifiedName &Name, const IdentifierInfo *Key) {
    const IdentifierInfo *Last = Tokens.identifier(Name.Parts.back().Name);
    switch (Roles.roleOf(Name)) {
    case Role::Value:
      return valueFor(Key, Last);
    case Role::Type:
      return typeFor(Key, Last);
    case Role::ParameterType:
      return inRecoveryHeader(AnyInteger);
    case Role::BaseClass:
      return inRecoveryHeader(marker::UnknownBase);
    case Role::TemplateArgument: {
      const NamedDecl *Parameter = parameterFor(Name.Range);
      if (isa_and_nonnull<TemplateTemplateParmDecl>(Parameter))
        return templateFor(Key, Last);
      if (const auto *Number = dyn_cast_or_null<NonTypeTemplateParmDecl>(Parameter);
          Number && Number->getType().getAsString() == AnyInteger)
        return constantFor(Key, Last, Number->getType());
      if (Parameter ? isa<NonTypeTemplateParmDecl>(Parameter) : looksLikeConstant(Last->getName()))
        return valueFor(Key, Last);
      return typeFor(Key, Last);
    }
    case Role::None:
      return nullptr;
    }
    llvm_unreachable("unknown role");
  }

  VarDecl *valueFor(const IdentifierInfo *Key, const IdentifierInfo *Name) {
    VarDecl *&Value = Values[Key];
    if (!Value) {
      Value = VarDecl::Create(Context, Context.getTranslationUnitDecl(), {}, {}, Name,
                              Context.DependentTy,
                              Context.getTrivialTypeSourceInfo(Context.DependentTy), SC_Extern);
      Value->setImplicit();
    }
    return Value;
  }

  Expr *useOfValue(const IdentifierInfo *Key, const IdentifierInfo *Name) {
    return new (Context) DeclRefExpr(Context, valueFor(Key, Name), false, Context.DependentTy,
                                     VK_LValue, SourceLocation());
  }

  /// An unknown value of a known type, since a partial specialization accepts no other.
  VarDecl *constantFor(const IdentifierInfo *Key, const IdentifierInfo *Name, QualType Type) {
    VarDecl *&Constant = Constants[Key];
    if (!Constant) {
      Constant =
          VarDecl::Create(Context, Context.getTranslationUnitDecl(), {}, {}, Name, Type.withConst(),
                          Context.getTrivialTypeSourceInfo(Type.withConst()), SC_Static);
      Constant->setInit(useOfValue(Key, Name));
      Constant->setImplicit();
    }
    return Constant;
  }

  TypedefDecl *typeFor(const IdentifierInfo *Key, const IdentifierInfo *Name) {
    TypedefDecl *&Alias = Types[Key];
    if (!Alias) {
      // A type of its own for each name keeps overloads on unknown types apart.
      QualType Type = Context.getDecltypeType(useOfValue(Key, Name), Context.DependentTy);
      Alias = TypedefDecl::Create(Context, Context.getTranslationUnitDecl(), {}, {}, Name,
                                  Context.getTrivialTypeSourceInfo(Type));
      Alias->setImplicit();
      UnknownTypes.insert(Type.getCanonicalType().getTypePtr());
    }
    return Alias;
  }

  /// A template of any types, that gives an unknown one.
  NamedDecl *templateFor(const IdentifierInfo *Key, const IdentifierInfo *Name) {
    TypeAliasTemplateDecl *&Made = Templates[Key];
    TranslationUnitDecl *Unit = Context.getTranslationUnitDecl();
    auto *Model = dyn_cast_or_null<TemplateDecl>(inRecoveryHeader(AnyTemplate));
    if (!Made && Model) {
      auto *Alias = TypeAliasDecl::Create(Context, Unit, {}, {}, Name,
                                          typeFor(Key, Name)->getTypeSourceInfo());
      Made = TypeAliasTemplateDecl::Create(Context, Unit, {}, Name, Model->getTemplateParameters(),
                                           Alias);
      Alias->setDescribedAliasTemplate(Made);
      Made->setImplicit();
    }
    return Made;
  }

  /// The parameter that takes this argument, if its template can be found.
  const NamedDecl *parameterFor(TokenRange Argument) {
    auto [Name, Position] = *Roles.templateOf(Argument);
    const auto *Template = dyn_cast_or_null<TemplateDecl>(resolve(Name).Found);
    if (!Template || Template->getTemplateParameters()->empty())
      return nullptr;
    ArrayRef<const NamedDecl *> Parameters = Template->getTemplateParameters()->asArray();
    return Parameters[std::min<size_t>(Position, Parameters.size() - 1)];
  }

  /// Looks in `Scope`, or else from where the parser stands.
  NamedDecl *lookUp(const IdentifierInfo *Name, DeclContext *Scope, bool IsQualifier) {
    llvm::SaveAndRestore Probing(IsProbing, true);
    LookupResult Result(S, Name, SourceLocation(),
                        IsQualifier ? Sema::LookupNestedNameSpecifierName
                                    : Sema::LookupOrdinaryName);
    Result.suppressDiagnostics();
    if (Scope)
      S.LookupQualifiedName(Result, Scope);
    else
      S.LookupName(Result, S.getCurScope());
    auto Best = llvm::find_if(
        Result, [](NamedDecl *D) { return isa<TemplateDecl>(D->getUnderlyingDecl()); });
    return Result.empty() ? nullptr
                          : (Best == Result.end() ? *Result.begin() : *Best)->getUnderlyingDecl();
  }

  /// Where a name's members are looked for, if all of them are known by now.
  static DeclContext *membersOf(NamedDecl *Scope) {
    if (auto *Namespace = dyn_cast<NamespaceDecl>(Scope))
      return Namespace;
    auto *Class = dyn_cast<CXXRecordDecl>(Scope);
    if (const auto *Alias = dyn_cast<TypedefNameDecl>(Scope))
      Class = Alias->getUnderlyingType()->getAsCXXRecordDecl();
    Class = Class ? Class->getDefinition() : nullptr;
    return Class && Class->isCompleteDefinition() && !Class->isDependentContext() ? Class : nullptr;
  }

  bool aliasesUnknown(const NamedDecl *Declaration) const {
    const auto *Alias = dyn_cast<TypedefNameDecl>(Declaration);
    return Alias &&
           UnknownTypes.contains(Alias->getUnderlyingType().getCanonicalType().getTypePtr());
  }

  /// With neither member set, only the parser can tell.
  struct Resolution {
    NamedDecl *Found = nullptr;
    bool IsUnknown = false;
  };

  /// The parser reads ahead before it enters a scope or acts on a `using`, so the scopes that the
  /// last tokens name may yet hold the name.
  bool mayComeIntoScope(const QualifiedName &Name) {
    const IdentifierInfo *Wanted = Tokens.identifier(Name.Parts.front().Name);
    TokenRange Head = Roles.pendingHeadBefore(Name.Range.Begin);
    DeclContext *Scope = nullptr;
    for (TokenIndex I = Head.Begin; I < Head.End; I = Tokens.after(I)) {
      if (!Tokens.is(I, tok::identifier))
        continue;
      NamedDecl *Named =
          lookUp(Tokens.identifier(I), Tokens.is(I - 1, tok::coloncolon) ? Scope : nullptr,
                 /*IsQualifier=*/true);
      if (auto *Template = dyn_cast_or_null<ClassTemplateDecl>(Named))
        Named = Template->getTemplatedDecl();
      auto *Class = dyn_cast_or_null<CXXRecordDecl>(Named);
      Scope = Class ? Class->getDefinition() : Named ? membersOf(Named) : nullptr;
      if (Scope && lookUp(Wanted, Scope, Name.Parts.size() > 1))
        return true;
    }
    return false;
  }

  Resolution resolve(const QualifiedName &Name) {
    DeclContext *Scope = Name.IsGlobal ? Context.getTranslationUnitDecl() : nullptr;
    for (const QualifiedName::Part &Part : Name.Parts) {
      bool IsLast = &Part == &Name.Parts.back();
      NamedDecl *Found = lookUp(Tokens.identifier(Part.Name), Scope, !IsLast);
      if (Found && !Scope && Part.HasArguments && isa<FunctionDecl>(Found))
        Found = nullptr; // C's `select` is not the `select<0>` that is meant.
      if (!Found && !Scope)
        return {.IsUnknown = !Roles.mayBeDeclaredNear(Part) && !mayComeIntoScope(Name)};
      if (!Found)
        return {.IsUnknown =
                    !Scope->Encloses(S.CurContext) || !Roles.mayBeDeclaredJustBefore(Part)};
      if (lacksItsHeader(Found) && !Tokens.is(Name.Range.Begin - 1, tok::kw_struct, tok::kw_class))
        return {.IsUnknown = true};
      if (IsLast)
        return {Found};
      Scope = membersOf(Found);
      if (!Scope || Part.HasArguments)
        return {.IsUnknown = aliasesUnknown(Found)};
    }
    return {};
  }

  bool beginsLongName(TokenIndex I) const {
    if (Tokens.is(I, tok::kw_typename))
      return true;
    if (Tokens.is(I, tok::coloncolon))
      return !Tokens.is(I - 1, tok::identifier, tok::greater, tok::greatergreater, tok::r_paren,
                        tok::kw_typename);
    bool IsReturnType = Tokens.is(I - 1, tok::arrow) && Tokens.is(I - 2, tok::r_paren) &&
                        Tokens.is(I + 1, tok::coloncolon);
    return Tokens.is(I, tok::identifier) && Tokens.is(I + 1, tok::coloncolon, tok::less) &&
           (IsReturnType || !Tokens.is(I - 1, tok::period, tok::arrow, tok::coloncolon, tok::tilde,
                                       tok::kw_template, tok::kw_namespace, tok::kw_typename));
  }

  void replace(TokenIndex I, StringRef Text) {
    Fed.edit(I) = makeToken(Text, Tokens[I], Context.Idents);
  }

  void blank(TokenRange Range) {
    for (TokenIndex I = Range.Begin; I < Range.End; ++I) {
      replace(I, Blank);
      Fed.edit(I).clearFlag(Token::DisableExpand);
    }
  }

  void collapse(QualifiedName Name) {
    TokenRange &Range = Name.Range;
    if (Tokens.is(Range.End, tok::coloncolon) && Tokens.is(Range.End + 1, tok::kw_operator))
      for (Range.End += 3; !Tokens.is(Range.End, tok::l_paren, tok::semi, tok::eof);)
        ++Range.End;
    std::string Spelling;
    for (TokenIndex I = Range.Begin + Tokens.is(Range.Begin, tok::kw_typename); I < Range.End; ++I)
      Spelling += spellingOf(Tokens[I]);

    blank(Range);
    if (Name.SharesEnd)
      replace(Range.End - 1, ">");
    TokenIndex At = Range.Begin;
    if (std::optional<TokenIndex> Body = definitionOf(Name)) {
      detachFromClass(Tokens.after(Range.End), *Body);
      if (isStructor(Name))
        replace(At++, "void");
    }
    replace(At, Spelling);
    Collapsed[{Fed[At].getLocation(), Fed.identifier(At)}] = Name;
  }

  /// The body, if this is the name in a function's definition.
  std::optional<TokenIndex> definitionOf(const QualifiedName &Name) const {
    TokenIndex Open = Name.Range.End;
    if (!Tokens.opensParentheses(Open) || Tokens.regionAt(Open) != Region::Namespace ||
        Tokens.is(Tokens.parent(Open), tok::l_paren) ||
        Tokens.is(Name.Range.Begin - 1, tok::colon, tok::comma))
      return std::nullopt;
    return Roles.bodyAfter(Open);
  }

  bool isStructor(const QualifiedName &Name) const {
    return Name.Parts.size() > 1 &&
           Tokens.name(Name.Parts.back().Name) == Tokens.name(Name.Parts.end()[-2].Name);
  }

  /// Makes a method of an unknown class a free function.
  void detachFromClass(TokenIndex AfterParameters, TokenIndex Body) {
    if (!Tokens.is(AfterParameters, tok::arrow))
      blank({AfterParameters, Body});
    for (TokenIndex I = Body; I < Tokens.partner(Body); ++I) {
      if (!Tokens.is(I, tok::kw_this))
        continue;
      bool IsCaptured =
          Tokens.is(Tokens.parent(I), tok::l_square) && Tokens.is(I + 1, tok::comma, tok::r_square);
      if (IsCaptured) {
        blank({I - Tokens.is(I - 1, tok::comma),
               I + 1 + (Tokens.is(I - 1, tok::l_square) && Tokens.is(I + 1, tok::comma))});
      } else {
        replace(I, UnknownValue);
      }
    }
  }

  Sema &S;
  ASTContext &Context;
  const TokenList &Tokens;
  NameRoles Roles;
  TokenList Fed;
  /// The first token that the parser has not read.
  TokenIndex Next = 0;
  IdentifierInfo *BlankName = nullptr;
  bool IsProbing = false;

  llvm::DenseMap<Place, TokenIndex> Places;
  llvm::DenseMap<Place, QualifiedName> Collapsed;
  llvm::DenseMap<const IdentifierInfo *, VarDecl *> Values, Constants;
  llvm::DenseMap<const IdentifierInfo *, TypedefDecl *> Types;
  llvm::DenseMap<const IdentifierInfo *, TypeAliasTemplateDecl *> Templates;
  llvm::DenseSet<const Type *> UnknownTypes;
};

StandIns::StandIns(Sema &S, const TokenList &Tokens)
    : Self(llvm::makeIntrusiveRefCnt<Source>(S, Tokens)) {
  S.addExternalSource(Self);
}

StandIns::~StandIns() = default;

const TokenList &StandIns::tokens() const { return Self->fed(); }

void StandIns::follow(const Token &Lexed) { Self->follow(Lexed); }

} // namespace launchlint
