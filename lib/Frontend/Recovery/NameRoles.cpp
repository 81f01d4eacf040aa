#include "Frontend/Recovery/NameRoles.h"

using namespace clang;
using namespace clang::tok;

namespace launchlint {
namespace {

/// How far a guess looks, in tokens, which keeps the work linear.
constexpr int Reach = 256;

} // namespace

NameRoles::NameRoles(const TokenList &Tokens) : Tokens(Tokens) {
  for (TokenIndex I = 0; I < Tokens.size(); ++I) {
    if (!Tokens.is(I, identifier) || !inProject(Tokens[I]))
      continue;
    if (Tokens.is(I + 1, identifier) && Tokens.name(I + 1) != "final")
      Types.insert(Tokens.identifier(I));
    else if (mayDeclare(I))
      Declarations[Tokens.identifier(I)].push_back(I);
  }
  findParameterTypes();
}

/// A name gets the role in every parameter list, since those of members must match their class's.
void NameRoles::findParameterTypes() {
  llvm::SmallVector<TokenIndex> Uses;
  llvm::DenseSet<const IdentifierInfo *> OfClasses;
  for (TokenIndex I = 0; I < Tokens.size(); ++I) {
    std::optional<TokenIndex> Close = Tokens.is(I, kw_template) && inProject(Tokens[I])
                                          ? Tokens.closingAngle(I + 1)
                                          : std::nullopt;
    for (TokenIndex Type = I + 2; Close && Type < *Close; Type = Tokens.after(Type)) {
      if (!Tokens.is(Type, identifier) || !Tokens.is(Type + 1, identifier))
        continue;
      Uses.push_back(Type);
      if (Tokens.is(*Close + 1, kw_struct, kw_class))
        OfClasses.insert(Tokens.identifier(Type));
    }
  }
  for (TokenIndex Use : Uses)
    if (OfClasses.contains(Tokens.identifier(Use)))
      ParameterTypes.insert(Use);
}

bool NameRoles::mayDeclare(TokenIndex I) const {
  if (Tokens.is(I + 1, coloncolon))
    return false;
  if (Tokens.is(I - 1, kw_namespace))
    return !Tokens.is(I - 2, kw_using);
  if (Tokens.is(I - 1, comma, l_brace))
    return Tokens.is(I + 1, equal);
  if (Tokens.is(I - 1, coloncolon))
    return Tokens.is(I + 1, semi) && Tokens.regionAt(I) == Region::Class;
  if (Tokens.is(I - 1, r_paren))
    return Tokens.is(Tokens.before(I - 1), kw___attribute, kw_alignas, kw_decltype) &&
           !Tokens.is(I + 1, less);
  return !Tokens.is(I + 1, less) &&
         (isTypeKeyword(Tokens[I - 1].getKind()) ||
          Tokens.is(I - 1, identifier, greater, greatergreater, star, amp, ampamp, ellipsis,
                    kw_struct, kw_class, kw_union, kw_enum, kw_typename, kw_using, kw_restrict) ||
          (Tokens.is(I - 1, r_brace) && Tokens.is(I + 1, semi)));
}

/// `typename T` or `using T =`, with no template header of its own.
bool NameRoles::declaresPlainType(TokenIndex I) const {
  return Tokens.is(I - 1, kw_typename, kw_class, kw_using) &&
         !Tokens.is(I - 2, greater, greatergreater) && Tokens.is(I + 1, comma, greater, equal);
}

bool NameRoles::isDeclaredIn(QualifiedName::Part Name, TokenRange Range) const {
  auto Found = Declarations.find(Tokens.identifier(Name.Name));
  if (Found == Declarations.end())
    return false;
  return std::any_of(llvm::lower_bound(Found->second, Range.Begin),
                     llvm::lower_bound(Found->second, Range.End),
                     [&](TokenIndex I) { return !Name.HasArguments || !declaresPlainType(I); });
}

bool NameRoles::mayBeDeclaredJustBefore(QualifiedName::Part Name) const {
  TokenIndex Begin = Name.Name;
  for (int Ends = 0; Ends < 2 && Begin > Name.Name - Reach; --Begin)
    Ends += Tokens.is(Begin - 1, semi, l_brace);
  return isDeclaredIn(Name, {Begin, Name.Name});
}

bool NameRoles::mayBeDeclaredNear(QualifiedName::Part Name) const {
  TokenIndex Outermost = NoToken;
  for (TokenIndex Open = Tokens.parent(Name.Name); Open != NoToken; Open = Tokens.parent(Open))
    if (!Tokens.is(Open, l_brace) || Tokens.regionIn(Open) != Region::Namespace)
      Outermost = Open;
  return isDeclaredIn(Name, {Outermost, Tokens.partner(Outermost)}) ||
         mayBeDeclaredJustBefore(Name);
}

TokenRange NameRoles::pendingHeadBefore(TokenIndex I) const {
  constexpr int Lookahead = 3, LongestHead = 32;
  TokenIndex End = I - 1;
  while (End > I - Lookahead && !Tokens.is(End, semi, l_brace, l_paren, equal, colon))
    --End;
  if (!Tokens.is(End, semi, l_brace, l_paren, equal, colon))
    return {I, I};
  TokenIndex Begin = End;
  while (Begin > End - LongestHead && !Tokens.is(Begin - 1, eof, semi, l_brace, r_brace, l_paren))
    --Begin;
  bool IsPending = Tokens.is(End, semi) ? Tokens.is(Begin, kw_using) &&
                                              (Tokens.is(Begin + 1, kw_namespace) ||
                                               Tokens.identifier(End - 1) == Tokens.identifier(I))
                                        : Tokens.regionAt(Begin) != Region::Code;
  if (!IsPending)
    return {End, End};
  // Of a function or a variable, only the declared name opens scopes, and its type does not.
  while (Tokens.is(End, l_paren, equal) && Begin < End) {
    TokenIndex Next = std::max(nameAt(Begin).Range.End, Tokens.after(Begin));
    if (Next >= End)
      break;
    Begin = Next;
  }
  return {Begin, End};
}

bool NameRoles::mayBeDeclaredAsFunction(const IdentifierInfo *Name) const {
  auto Found = Declarations.find(Name);
  return Found != Declarations.end() && llvm::any_of(Found->second, [&](TokenIndex I) {
           return Tokens.is(I + 1, l_paren) && Tokens.regionAt(I) != Region::Code &&
                  !Tokens.is(Tokens.parent(I), l_paren);
         });
}

QualifiedName NameRoles::nameAt(TokenIndex Begin) const {
  QualifiedName Name{.Range = {Begin, Begin}};
  TokenIndex I = Begin + Tokens.is(Begin, kw_typename);
  Name.IsGlobal = Tokens.is(I, coloncolon);
  for (I += Name.IsGlobal; Tokens.is(I, identifier);) {
    std::optional<TokenIndex> Close = Tokens.closingAngle(I + 1);
    if (Close && Tokens.is(*Close + 1, numeric_constant, minus, plus, exclaim, kw_sizeof))
      Close.reset();
    Name.Parts.push_back({I, Close.has_value()});
    Name.SharesEnd = Close && Tokens.isSharedAngle(I + 1, *Close);
    I = Name.Range.End = Close.value_or(I) + 1;
    if (Name.SharesEnd || !Tokens.is(I, coloncolon))
      break;
    I += 1 + Tokens.is(I + 1, kw_template, tilde);
  }
  return Name;
}

std::optional<TokenIndex> NameRoles::bodyAfter(TokenIndex Open) const {
  TokenIndex I = Tokens.after(Open);
  while (Tokens.is(I, kw_const, kw_noexcept, kw_mutable, kw_throw, kw___attribute, amp, ampamp) ||
         Tokens.name(I) == "override" || Tokens.name(I) == "final")
    I = Tokens.opensParentheses(I + 1) ? Tokens.after(I + 1) : I + 1;
  if (Tokens.is(I, l_brace))
    return I;
  if (!Tokens.is(I, colon, arrow))
    return std::nullopt;
  bool HasInitialisers = Tokens.is(I, colon);
  for (; !Tokens.is(I, eof, semi, r_paren, r_brace); I = Tokens.after(I))
    if (Tokens.is(I, l_brace) && !(HasInitialisers && Tokens.is(I - 1, identifier, greater)))
      return I;
  return std::nullopt;
}

bool NameRoles::beginsParameter(TokenIndex I) const {
  TokenIndex Open = Tokens.parent(I);
  if (!Tokens.is(I - 1, l_paren, comma) || !Tokens.opensParentheses(Open))
    return false;
  if (Tokens.is(Open - 1, kw_catch))
    return true;
  if (Tokens.is(Open - 1, r_square))
    return bodyAfter(Open).has_value();
  // Elsewhere a parameter list follows a name that follows a type, outside any function.
  if (Tokens.regionAt(Open) == Region::Code || Tokens.is(Tokens.parent(Open), l_paren, l_square) ||
      Tokens.is(Open - 1, kw_static_assert, kw_alignas, kw_sizeof, kw_decltype, equal) ||
      Tokens.is(Open - 2, equal, comma, plus, minus, slash, less))
    return false;
  if (Tokens.is(Open - 2, colon) && !Tokens.is(Open - 3, kw_public, kw_protected, kw_private))
    return false;
  if (Tokens.regionAt(Open) == Region::Class || Tokens.is(Open - 2, kw_void) || bodyAfter(Open))
    return true;
  for (TokenIndex J = Open + 1; J < Tokens.partner(Open); J = Tokens.after(J))
    if (isTypeKeyword(Tokens[J].getKind()) || Tokens.is(J, kw_const) ||
        (Tokens.is(J, identifier) && Tokens.is(J + 1, identifier)))
      return true;
  return false;
}

bool NameRoles::beginsStatement(TokenIndex I) const {
  if (Tokens.is(I - 1, greater, greatergreater))
    return Tokens.is(Tokens.openingAngle(I - 1).value_or(I) - 1, kw_template);
  if (Tokens.is(I - 1, r_paren))
    return Tokens.is(Tokens.before(I - 1), kw___attribute, kw_alignas);
  if (Tokens.is(I - 1, colon))
    return Tokens.is(I - 2, kw_public, kw_protected, kw_private);
  if (!Tokens.is(I - 1, l_brace))
    return Tokens.is(I - 1, eof, r_brace, string_literal) ||
           (Tokens.is(I - 1, semi) && !Tokens.is(Tokens.parent(I), l_paren));
  // The brace may open an initialiser list, which holds no semicolon.
  TokenIndex End = I;
  while (End < I + Reach && !Tokens.is(End, eof, semi, r_brace))
    End = Tokens.after(End);
  return !Tokens.is(End, r_brace) || Tokens.regionAt(I) != Region::Code;
}

bool NameRoles::isBaseClass(TokenRange Name) const {
  if (!Tokens.is(Name.Begin - 1, colon, comma, kw_public, kw_protected, kw_private, kw_virtual) ||
      !Tokens.is(Name.End, comma, l_brace))
    return false;
  TokenIndex I = Name.End;
  while (I < Name.End + Reach && !Tokens.is(I, eof, semi, l_brace, r_paren, r_brace, greater))
    I = Tokens.closingAngle(I).value_or(Tokens.after(I) - 1) + 1;
  return Tokens.is(I, l_brace) && Tokens.regionIn(I) == Region::Class;
}

bool NameRoles::isSurelyType(TokenRange Name) const {
  TokenIndex Previous = Name.Begin - 1;
  return Tokens.is(Name.Begin, kw_typename) || isSpecifierKeyword(Tokens[Previous].getKind()) ||
         Tokens.is(Previous, kw_new, kw_operator, kw_typename) ||
         Tokens.is(Name.End, identifier, kw_operator, l_brace, coloncolon, kw___attribute) ||
         isSpecifierKeyword(Tokens[Name.End].getKind()) ||
         (Tokens.is(Previous, equal) && (Tokens.is(Previous - 2, kw_using, kw_class, kw_typename) ||
                                         Tokens.is(Previous - 1, kw_class, kw_typename))) ||
         (Tokens.is(Previous, less) && Tokens.is(Previous - 1, kw_static_cast, kw_const_cast,
                                                 kw_reinterpret_cast, kw_dynamic_cast));
}

/// `T *p = ...` or `(T *)`, as opposed to a product.
bool NameRoles::isPointedToType(TokenRange Name) const {
  TokenIndex Next = Name.End;
  while (Tokens.is(Next, star, amp, ampamp, kw_const, kw_volatile, kw_restrict))
    ++Next;
  if (Next == Name.End)
    return false;
  if (Tokens.is(Next, r_paren, greater, greatergreater, comma, ellipsis, equal, semi,
                kw_operator) ||
      isSpecifierKeyword(Tokens[Next - 1].getKind()))
    return true;
  bool IsInHeader = Tokens.is(Name.Begin - 1, l_paren) &&
                    Tokens.is(Name.Begin - 2, kw_for, kw_if, kw_while) &&
                    Tokens.is(Next + 1, equal, colon);
  return Tokens.is(Next, identifier) &&
         (IsInHeader || beginsStatement(Name.Begin) || beginsParameter(Name.Begin));
}

bool NameRoles::isCast(TokenRange Name) const {
  return Tokens.is(Name.Begin - 1, l_paren) && Tokens.is(Name.End, r_paren) &&
         !Tokens.is(Name.Begin - 2, identifier, greater, r_square, kw_if, kw_while, kw_switch,
                    kw_constexpr, kw_decltype, kw_alignas, kw_noexcept) &&
         (Tokens[Name.End + 1].isLiteral() ||
          Tokens.is(Name.End + 1, identifier, l_paren, kw_this, kw_sizeof, kw_nullptr, tilde));
}

std::optional<std::pair<QualifiedName, unsigned>> NameRoles::templateOf(TokenRange Argument) const {
  if (!Tokens.is(Argument.Begin - 1, less, comma) ||
      !Tokens.is(Argument.End, greater, greatergreater, comma))
    return std::nullopt;
  unsigned Position = 0;
  TokenIndex I = Argument.Begin - 1;
  for (; !Tokens.is(I, less); I = Tokens.before(I)) {
    if (Tokens.is(I, eof, semi, l_paren, l_square, l_brace) || I < Argument.Begin - Reach)
      return std::nullopt;
    Position += Tokens.is(I, comma);
    if (Tokens.is(I, greater, greatergreater))
      I = Tokens.openingAngle(I).value_or(I);
  }
  --I;
  if (!Tokens.is(I, identifier) || !Tokens.closingAngle(I + 1))
    return std::nullopt;
  while (Tokens.is(I - 1, coloncolon) && Tokens.is(I - 2, identifier))
    I -= 2;
  QualifiedName Template = nameAt(I);
  while (Template.Parts.size() > 1 && Template.Parts.back().Name > Argument.Begin)
    Template.Parts.pop_back();
  return std::pair(Template, Position);
}

Role NameRoles::roleOf(const QualifiedName &Name) const {
  TokenRange Range = Name.Range;
  if (Name.SharesEnd)
    return Role::Type;
  // An enumeration's layout needs its underlying type.
  if (Tokens.is(Range.Begin - 1, colon) &&
      (Tokens.is(Range.Begin - 2, kw_enum) || Tokens.is(Range.Begin - 3, kw_enum) ||
       Tokens.is(Range.Begin - 4, kw_enum)))
    return Role::None;
  if (ParameterTypes.contains(Range.End - 1))
    return Role::ParameterType;
  if (isBaseClass(Range))
    return Role::BaseClass;
  if (isSurelyType(Range) || isPointedToType(Range) || isCast(Range))
    return Role::Type;
  if (templateOf(Range))
    return Role::TemplateArgument;
  if (Tokens.is(Range.End, comma, r_paren, equal, ellipsis) && beginsParameter(Range.Begin))
    return Role::Type;
  bool IsTypeElsewhere = Types.contains(Tokens.identifier(Name.Parts.back().Name));
  bool IsArgument = Tokens.is(Range.Begin - 1, l_paren, comma) &&
                    Tokens.is(Range.End, r_paren, comma) &&
                    Tokens.regionAt(Range.Begin) == Region::Code;
  return IsTypeElsewhere && !IsArgument && !Tokens.is(Range.End, l_paren, period, arrow)
             ? Role::Type
             : Role::Value;
}

} // namespace launchlint
