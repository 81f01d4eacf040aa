#include "Frontend/ParsedUnit.h"
#include "Frontend/Preprocess/Rewrite.h"
#include "Frontend/Preprocess/TokenEdits.h"
#include "Frontend/Slicing/TokenOutline.h"
#include "models/parsing.h"
#include "models/refusals.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;
using namespace clang::tok;

namespace launchlint {
namespace {

/// Whether the name is declared here, in a form that no macro's use has.
bool isSurelyDeclared(const TokenList &In, TokenIndex Name) {
  if (In.is(Name - 1, kw_using, kw_typename))
    return In.is(Name + 1, equal, comma, greater);
  if (In.is(Name - 1, kw_struct, kw_class, kw_enum))
    return In.is(Name + 1, l_brace, colon);
  if (In.opensParentheses(Name + 1))
    return In.regionAt(Name) == Region::Namespace && isTypeKeyword(In[Name - 1].getKind()) &&
           In.is(In.after(Name + 1), l_brace);
  // `typedef int Handle DEPRECATED;` has its name already.
  if (!In.is(Name + 1, semi) ||
      (In.is(Name - 1, identifier) && !In.is(Name - 2, kw_typedef, kw_struct, coloncolon)))
    return false;
  TokenIndex First = Name - 1;
  while (In.is(First, identifier, coloncolon, star, r_brace, kw_struct) ||
         isTypeKeyword(In[First].getKind()))
    First = In.before(First);
  return In.is(First, kw_typedef);
}

/// Recognises, by their shapes alone, the uses of macros that were never defined: none of these
/// shapes is valid C++, but for a type in capitals on a line of its own.
class MacroRepairer {
public:
  MacroRepairer(const TokenList &In, const SourceManager &Sources, TokenEdits &Edits)
      : In(In), Sources(Sources), Edits(Edits) {}

  void run() {
    for (TokenIndex I = 0; I < In.size(); ++I)
      if (In.is(I, identifier) && inProject(In[I]) && looksLikeMacro(In.name(I)) &&
          isSurelyDeclared(In, I))
        Declared.insert(In.identifier(I));
    for (TokenIndex I = 0; I < In.size(); I = std::max(I + 1, DroppedUpTo)) {
      if (!inProject(In[I]))
        continue;
      if (In.is(I, kw_try) && In.is(I + 1, l_brace))
        repairHandler(In.after(I + 1));
      else if (In.is(I, identifier) && !In.is(I - 1, period, arrow, coloncolon) &&
               !isDialectKeyword(In.name(I)) && !Declared.contains(In.identifier(I)))
        repairMacro(I);
    }
  }

private:
  void drop(TokenRange Range, std::string Replacement = "") {
    Edits.replace(Range, std::move(Replacement), Range.Begin);
    DroppedUpTo = Range.End;
  }

  /// What follows a `try` block in place of a handler is a macro that makes some.
  void repairHandler(TokenIndex AfterBlock) {
    if (!In.is(AfterBlock, kw_catch))
      Edits.insert(AfterBlock, "catch ( ... ) { }", AfterBlock - 1);
  }

  bool changesLayout(TokenIndex Macro) const { return models::LayoutWords.matches(In.name(Macro)); }

  /// `PACKED` or `ALIGNED(16)` in or around a class leaves its size unknown.
  void hideSize(TokenIndex Macro) {
    bool FollowsClass =
        In.is(Macro - 1, r_brace) && In.regionIn(In.partner(Macro - 1)) == Region::Class;
    TokenIndex Open = FollowsClass ? In.partner(Macro - 1) : In.enclosingBrace(Macro);
    if (In.is(Macro - 1, kw_struct, kw_class, kw_union))
      for (Open = Macro; !In.is(Open, l_brace, semi, eof);)
        Open = In.after(Open);
    if (In.is(Open, l_brace) && In.regionIn(Open) == Region::Class && Unsized.insert(Open).second)
      Edits.insert(In.partner(Open), "typedef void " + marker::Unsized.str() + " ;", Open);
  }

  llvm::DenseSet<const IdentifierInfo *> fieldsOf(TokenIndex Open) const {
    llvm::DenseSet<const IdentifierInfo *> Names;
    bool NamesType = false;
    for (TokenIndex I = Open + 1; I < In.partner(Open); I = In.after(I)) {
      NamesType = !In.is(I - 1, semi, r_brace) && NamesType;
      NamesType |=
          In.is(I, kw_struct, kw_class, kw_enum, kw_using, kw_typedef, kw_friend, kw_template);
      if (!NamesType && In.is(I, identifier) && In.is(I + 1, semi, comma, equal, l_brace))
        Names.insert(In.identifier(I));
    }
    return Names;
  }

  /// `SERIALISE(Plan, threads)` may write the fields that it names.
  void exposeFields(TokenRange Use) {
    TokenIndex Open = In.enclosingBrace(Use.Begin);
    // A class without a name may be unable to have methods.
    if (In.is(Open - 1, kw_struct, kw_union))
      return;
    auto [Known, IsNew] = Fields.try_emplace(Open);
    if (IsNew)
      Known->second = fieldsOf(Open);
    std::string Writes;
    for (TokenIndex I = Use.Begin + 1; I < Use.End; ++I)
      if (In.is(I, identifier) && Known->second.contains(In.identifier(I)))
        Writes += UnknownValue.str() + " ( " + In.name(I).str() + " ) ; ";
    if (!Writes.empty())
      Edits.insert(In.partner(Open),
                   "public : void " + In.name(Use.Begin).str() + "#" +
                       std::to_string(++Definitions) + " ( ) { " + Writes + "}",
                   Use.Begin);
  }

  /// Skips attributes and specifiers such as `static`.
  TokenIndex skipDecoration(TokenIndex I) const {
    while (true) {
      if (In.is(I, kw___attribute, kw_alignas, kw___declspec) || isDialectAttribute(In.name(I)))
        I = In.after(I + 1);
      else if (isDialectKeyword(In.name(I)) || isSpecifierKeyword(In[I].getKind()) ||
               (In.is(I, l_square) && In.is(I + 1, l_square)))
        I = In.after(I);
      else
        return I;
    }
  }

  bool isKeywordOfDeclaration(TokenIndex I) const {
    return isTypeKeyword(In[I].getKind()) ||
           In.is(I, kw_struct, kw_class, kw_union, kw_enum, kw_template, kw_namespace, kw_using,
                 kw_typename, kw_static_assert, kw_public, kw_protected, kw_private);
  }

  bool isKeywordOfStatement(TokenIndex I) const {
    return In.is(I, kw_for, kw_if, kw_while, kw_do, kw_switch, kw_return);
  }

  /// Whether a type's name and then a declared name begin here.
  bool isTypeThenName(TokenIndex I) const {
    do {
      I += In.is(I, coloncolon);
      if (!In.is(I, identifier))
        return false;
      I = In.closingAngle(I + 1).value_or(I) + 1;
    } while (In.is(I, coloncolon));
    while (In.is(I, star, amp, ampamp, kw_const))
      ++I;
    return In.is(skipDecoration(I), identifier, kw_operator) && In.name(I) != "final";
  }

  bool beginsStatement(TokenIndex I) const {
    if (In.is(In.parent(I), l_paren, l_square))
      return false;
    return I == DroppedUpTo || I == EndedAt || !inProject(In[I - 1]) ||
           In.is(I - 1, semi, l_brace, r_brace, kw_else, kw_do) ||
           (In.is(I - 1, colon) && In.is(I - 2, kw_public, kw_protected, kw_private)) ||
           (In.is(I - 1, r_paren) && isKeywordOfStatement(In.before(I - 1)));
  }

  void repairMacro(TokenIndex Name) {
    bool HasArguments = In.opensParentheses(Name + 1);
    TokenRange Use{Name, HasArguments ? In.after(Name + 1) : Name + 1};
    bool IsMacro = looksLikeMacro(In.name(Name));
    // `GMMA::Major` begins with a namespace, unlike `EXPORT ::Result`.
    if (In.is(Name + 1, coloncolon) && !In[Name + 1].hasLeadingSpace() &&
        !In[Name + 1].isAtStartOfLine())
      return;
    // `48 KIB` ends in an operator and its operand.
    if (IsMacro && In.is(Name - 1, numeric_constant))
      return Edits.insert(Name, "+", Name);
    if (!HasArguments && isBareStatement(Name))
      return repairStatement(Use, /*IsMacro=*/true);
    if (!IsMacro && !HasArguments && !In.name(Name).starts_with("__"))
      return;
    Region Where = In.regionAt(Name);
    if (Where == Region::Class && IsMacro && HasArguments && beginsStatement(Name) &&
        !namesConstructor(Name))
      exposeFields(Use);
    if (Where == Region::Code && HasArguments) {
      if (beginsStatement(Name) && !repairKernelLoop(Use))
        repairStatement(Use, IsMacro);
      repairArguments(Name + 1, IsMacro);
    } else if (IsMacro && In.is(Name - 1, r_brace) && In.is(Use.End, semi) && changesLayout(Name)) {
      hideSize(Name);
    } else if (decoratesDeclaration(Use, IsMacro) ||
               (Where != Region::Code && IsMacro && standsAlone(Use))) {
      drop(Use);
      if (changesLayout(Name))
        hideSize(Name);
    } else if (Where != Region::Code && IsMacro && HasArguments && beginsStatement(Name) &&
               In.is(Use.End, l_brace) && !namesConstructor(Name)) {
      repairDefinition(Use, Where == Region::Class);
    }
  }

  /// `TEST(a, b) { ... }` defines a function, which must not clash with the next of its kind.
  void repairDefinition(TokenRange Use, bool IsMember) {
    StringRef Defined = IsMember ? StringRef(marker::MacroMethod) : In.name(Use.Begin);
    drop(Use, "void " + Defined.str() + "#" + std::to_string(++Definitions) + " ( )");
    // Its arguments may name parameters, which hide what is outside. A test's name does not.
    for (TokenRange Argument : In.arguments(In.inside(Use.Begin + 1))) {
      TokenIndex Last = findIn(In, Argument, equal).value_or(Argument.End) - 1;
      if (In.is(Last, identifier) && !In.is(Last - 1, coloncolon) &&
          (IsMember || Last > Argument.Begin))
        Edits.insert(Use.End + 1, "auto " + In.name(Last).str() + " = " + UnknownValue.str() + " ;",
                     Last);
    }
    // It may as well be virtual, or a union.
    if (IsMember)
      hideSize(Use.Begin);
  }

  /// `BEGIN_LOCALS` on a line of its own, or before a block, which would be read as a type.
  bool isBareStatement(TokenIndex Name) const {
    TokenIndex Next = Name + 1;
    bool Precedes = In.is(Next, l_brace)
                        ? holdsStatements(In.inside(Next))
                        : In.is(Next, identifier) && In[Next].isAtStartOfLine() &&
                              !In.is(Next + 1, semi, comma) && !isTypeThenName(Next) &&
                              !isDialectKeyword(In.name(Next));
    return Precedes && looksLikeMacro(In.name(Name).substr(In.name(Name).find('_') + 1)) &&
           In.regionAt(Name) == Region::Code && beginsStatement(Name);
  }

  /// Many frameworks have a `CUDA_KERNEL_LOOP(i, n)`, and all mean the same by it.
  bool repairKernelLoop(TokenRange Use) {
    TokenIndex Open = Use.Begin + 1;
    if (!In.name(Use.Begin).ends_with("_KERNEL_LOOP") || !In.is(Open + 1, identifier) ||
        !In.is(Open + 2, comma) || In.arguments(In.inside(Open)).size() != 2)
      return false;
    std::string Index = In.name(Open + 1).str();
    Edits.replace({Use.Begin, Open + 1}, "for ( int", Use.Begin);
    Edits.replace({Open + 2, Open + 3},
                  "= blockIdx . x * blockDim . x + threadIdx . x ; " + Index + " < (", Open + 1);
    Edits.insert(Use.End, "; " + Index + " += blockDim . x * gridDim . x )", Open + 1);
    EndedAt = Use.End;
    return true;
  }

  /// `EXPORT void f()`, `void BOUNDS(256) f()`, `class EXPORT Name {`, `void f() NOEXCEPT {`.
  bool decoratesDeclaration(TokenRange Use, bool IsMacro) const {
    TokenIndex Previous = Use.Begin - 1, Next = skipDecoration(Use.End);
    if (isKeywordOfDeclaration(Next) || isKeywordOfStatement(Next))
      return (IsMacro || beginsStatement(Use.Begin) || Use.End == Use.Begin + 1) &&
             !In.is(Previous, kw_requires, ampamp, pipepipe);
    if (!IsMacro)
      return false;
    if (In.is(Previous, kw_struct, kw_class, kw_union))
      return In.is(Next, identifier) && In.name(Next) != "final" &&
             In.is(Next + 1, l_brace, colon, identifier);
    if (isTypeKeyword(In[Previous].getKind()))
      return In.is(Next, identifier) && !In.is(Next + 1, l_brace);
    TokenIndex Parameters = Previous - In.is(Previous, kw_const);
    if (In.is(Parameters, r_paren) && In.is(In.before(Parameters), identifier) &&
        (In.is(Use.End, l_brace, semi, equal) || In.name(Use.End) == "override") &&
        Use.Begin != DroppedUpTo && In.regionAt(Use.Begin) != Region::Code)
      return true;
    return (isTypeThenName(Next) || namesConstructor(Next + In.is(Next, tilde))) &&
           !In.is(Previous, kw_requires, ampamp, pipepipe);
  }

  bool namesConstructor(TokenIndex Name) const {
    if (!In.is(Name, identifier) || !In.is(Name + 1, l_paren) || In.regionAt(Name) != Region::Class)
      return false;
    TokenIndex I = In.enclosingBrace(Name);
    while (!In.is(I, eof, kw_struct, kw_class, kw_union) && In.name(I) != In.name(Name))
      --I;
    return In.is(I, identifier);
  }

  /// `END_NAMESPACE` or `REGISTER(x)`, with no semicolon, among declarations.
  bool standsAlone(TokenRange Use) const {
    if (!beginsStatement(Use.Begin))
      return false;
    if (In.is(Use.End, eof, r_brace) || !inProject(In[Use.End]))
      return true;
    bool HasArguments = Use.End > Use.Begin + 1;
    return In.is(Use.End, identifier) && In[Use.End].isAtStartOfLine() &&
           (HasArguments || looksLikeMacro(In.name(Use.End)));
  }

  /// A macro that governs the next statement becomes a loop, which may run it any number of
  /// times. One that merely lacks a semicolon gets it.
  void repairStatement(TokenRange Use, bool IsMacro) {
    TokenIndex Next = skipDecoration(Use.End);
    bool IsBlock = In.is(Use.End, l_brace);
    bool IsDeclaration = isKeywordOfDeclaration(Next) || isTypeThenName(Next);
    bool IsStatement = isKeywordOfStatement(Next) || In.is(Next, identifier);
    if (!IsBlock && !IsDeclaration && !IsStatement && !(IsMacro && In.is(Next, r_brace, kw_else)))
      return;
    if (IsBlock && In.is(In.after(Use.End), kw_catch)) {
      drop(Use, "try");
    } else if (IsBlock || (IsStatement && !IsDeclaration && column(Use.End) > column(Use.Begin))) {
      Edits.insert(Use.Begin, IsBlock && In.is(In.after(Use.End), kw_else) ? "if (" : "while (",
                   Use.Begin);
      Edits.insert(Use.End, ")", Use.End - 1);
    } else {
      Edits.insert(Use.End, ";", Use.End - 1);
    }
    EndedAt = Use.End;
  }

  unsigned column(TokenIndex I) const {
    return Sources.getSpellingColumnNumber(In[I].getLocation());
  }

  bool holdsStatements(TokenRange Range) const {
    for (TokenIndex I = Range.Begin; I < Range.End; I = In.after(I))
      if (In.is(I, semi) || isKeywordOfStatement(I))
        return true;
    return false;
  }

  /// Statements among a macro's arguments become a lambda, and built-in types unknown values.
  void repairArguments(TokenIndex Open, bool IsMacro) {
    TokenIndex Close = In.partner(Open);
    if (!IsMacro && !In.is(Close - 1, semi, r_brace))
      return;
    bool IsDeclarator = isTypeKeyword(In[Open - 2].getKind()) || In.is(Open - 2, identifier);
    for (TokenRange Argument : In.arguments(In.inside(Open))) {
      if (holdsStatements(Argument)) {
        Edits.insert(Argument.Begin, "[ & ] {", Argument.Begin - 1);
        Edits.insert(Close, "; }", Close);
        return;
      }
      if (In.is(Argument.Begin, l_brace) && holdsStatements(In.inside(Argument.Begin)))
        Edits.insert(Argument.Begin, "[ & ]", Argument.Begin);
      else if (IsMacro && !IsDeclarator &&
               (Argument.empty() || isBuiltinType(Argument) || namesException(Open, Argument)))
        Edits.replace(Argument, UnknownValue.str(), Argument.Begin);
    }
  }

  /// The second argument of `EXPECT_THROW(statement, std::runtime_error)`.
  bool namesException(TokenIndex Open, TokenRange Argument) const {
    return Argument.Begin > Open + 1 && models::ThrowWords.matches(In.name(Open - 1)) &&
           models::ExceptionWords.matches(In.name(Argument.End - 1)) &&
           llvm::all_of(llvm::seq(Argument.Begin, Argument.End),
                        [&](TokenIndex I) { return In.is(I, identifier, coloncolon); });
  }

  bool isBuiltinType(TokenRange Range) const {
    return llvm::all_of(In.all().slice(Range.Begin, Range.End - Range.Begin), [](const Token &Tok) {
      return isTypeKeyword(Tok.getKind()) || Tok.isOneOf(kw_const, star);
    });
  }

  const TokenList &In;
  const SourceManager &Sources;
  TokenEdits &Edits;
  /// Where the last dropped macro, and the last that was made a statement, ended.
  TokenIndex DroppedUpTo = NoToken, EndedAt = NoToken;
  unsigned Definitions = 0;
  /// The names in capitals that are no macros.
  llvm::DenseSet<const IdentifierInfo *> Declared;
  /// The braces of the classes whose sizes are hidden.
  llvm::DenseSet<TokenIndex> Unsized;
  /// By the brace of a class that uses a macro: what may be its fields.
  llvm::DenseMap<TokenIndex, llvm::DenseSet<const IdentifierInfo *>> Fields;
};

} // namespace

void repairUnknownMacros(const TokenList &Tokens, const SourceManager &Sources, TokenEdits &Edits) {
  MacroRepairer(Tokens, Sources, Edits).run();
}

} // namespace launchlint
