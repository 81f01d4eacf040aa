#include "Frontend/ParsedUnit.h"
#include "Frontend/Preprocess/Rewrite.h"
#include "Frontend/Preprocess/TokenEdits.h"
#include "Frontend/Slicing/TokenOutline.h"
#include "llvm/ADT/DenseSet.h"

using namespace clang;
using namespace clang::tok;

namespace launchlint {
namespace {

class Shielder {
public:
  Shielder(const TokenList &In, TokenEdits &Edits) : In(In), Edits(Edits) {}

  void run() {
    for (TokenIndex I = 0; I < In.size(); ++I) {
      if (!inProject(In[I]))
        continue;
      if (In.is(I, l_paren, l_square) && In.partner(I) == I)
        closeBracket(I);
      else if (In.is(I, kw_sizeof))
        shieldSizeof(I);
      else if (In.is(I, identifier) && In.is(I - 1, period, arrow))
        shieldMemberTemplate(I);
      else if (In.is(I, kw_typedef, kw_using))
        noteAlias(I);
      else if (In.is(I, equal) && In.opensParentheses(In.parent(I)))
        shieldDefault(I);
      else if (In.is(I, l_brace) && In.is(I - 1, r_square))
        shieldDiscardedResult(I);
      else if (In.is(I, l_brace) && (In.is(I + 2, coloncolon) || In.is(I + 3, coloncolon)))
        shieldFirstName(I);
    }
  }

private:
  /// Names are examined two tokens ahead, when the parser has not yet entered the namespace.
  void shieldFirstName(TokenIndex Open) {
    if (In.regionIn(Open) == Region::Namespace)
      Edits.insertFirst(Open + 1, "; ;", Open);
  }

  /// A bracket left open, as in a file being typed, would swallow all that follows.
  void closeBracket(TokenIndex Open) {
    TokenIndex End = Open + 1;
    while (!In.is(End, eof, semi, r_brace))
      End = In.after(End);
    // Inner brackets come later and must be closed first.
    Edits.insertFirst(End, In.is(Open, l_paren) ? ")" : "]", End - 1);
  }

  /// Clang gives a class with members of unknown type a size all the same; see recovery.h.
  void shieldSizeof(TokenIndex Keyword) {
    TokenIndex Open = Keyword + 1, Close = In.partner(Open);
    if (!In.opensParentheses(Open) || isTypeKeyword(In[Open + 1].getKind()) ||
        In.is(Close - 1, star) || In.is(Close + 1, l_square))
      return;
    Edits.insert(Open + 1, marker::Sized.str() + " < __typeof__ (", Open);
    Edits.insert(Close, ") >", Close);
  }

  bool endsReferenceType(TokenIndex Last) const {
    if (In.is(Last, greater, greatergreater))
      Last = In.openingAngle(Last).value_or(Last) - 1;
    return In.is(Last, amp, ampamp) || ReferenceAliases.contains(In.identifier(Last)) ||
           (In.is(Last - 1, coloncolon) && In.name(Last).ends_with("reference"));
  }

  /// An alias of another scope may have the name of a parameter, or of a variable that is assigned.
  bool endsUnnamedReference(TokenIndex Last) const {
    return endsReferenceType(Last) &&
           (!In.is(Last, identifier) ||
            (In.regionAt(Last) != Region::Code &&
             In.is(Last - 1 - In.is(Last - 1, kw_const), l_paren, comma, coloncolon)));
  }

  void noteAlias(TokenIndex Keyword) {
    TokenIndex End = findIn(In, {Keyword, In.size()}, semi, r_brace).value_or(Keyword);
    bool IsTypedef = In.is(Keyword, kw_typedef);
    if (const IdentifierInfo *Name = In.identifier(IsTypedef ? End - 1 : Keyword + 1);
        Name && endsReferenceType(End - 1 - IsTypedef))
      ReferenceAliases.insert(Name);
  }

  /// Clang hangs or crashes at a call that binds a reference to a default argument of an unknown
  /// type, so the argument is given the parameter's.
  void shieldDefault(TokenIndex Equal) {
    TokenIndex Open = In.parent(Equal);
    bool IsNamed = In.is(Equal - 1, identifier) && endsReferenceType(Equal - 2);
    if ((!IsNamed && !endsUnnamedReference(Equal - 1)) || In.is(Equal + 1, l_brace) ||
        In.is(Open - 1, kw_if, kw_constexpr, kw_for, kw_while, kw_switch))
      return;
    SmallVector<TokenRange, 4> Parameters = In.arguments(In.inside(Open));
    const auto *Own = llvm::find_if(Parameters, [&](TokenRange Each) { return Equal < Each.End; });
    auto IsName = [&](TokenIndex I) { return In.is(I, identifier); };
    if (Own == Parameters.end() || llvm::none_of(positionsIn({Equal, Own->End}), IsName))
      return;
    std::string Name = IsNamed ? In.name(Equal - 1).str()
                               : marker::Prefix.str() + "_" + std::to_string(Equal - Open);
    if (!IsNamed)
      Edits.insert(Equal, Name, Equal);
    Edits.insert(Equal + 1, "static_cast < decltype ( " + Name + " ) > (", Equal + 1);
    Edits.insert(Own->End, ")", Own->End - 1);
  }

  /// Without the keyword, `object.get<float>()` is a comparison when the object's type is unknown.
  void shieldMemberTemplate(TokenIndex Name) {
    std::optional<TokenIndex> Close = In.closingAngle(Name + 1);
    if (!Close || !In.is(*Close + 1, l_paren) || In.isSharedAngle(Name + 1, *Close))
      return;
    for (TokenIndex I = Name + 2; I < *Close; I = In.after(I))
      if (In.is(I, ampamp, pipepipe, question))
        return;
    if (mayBeDeclared(In.identifier(Name)))
      return Edits.insert(Name, "template", Name);
    // The keyword would be an error on a known class, and cost the whole list of arguments.
    llvm::hash_code Arguments = 0;
    for (TokenIndex I = Name + 2; I < *Close; ++I)
      Arguments = llvm::hash_combine(Arguments, spellingOf(In[I]));
    Edits.replace({Name, *Close + 1}, In.name(Name).str() + "#" + std::to_string(Arguments), Name);
  }

  /// Clang drops a lambda whose result has a parse error, and launchers' macros end in
  /// `[&] { return launch(...); }()`. Where that is a statement, nothing needs the result.
  void shieldDiscardedResult(TokenIndex Body) {
    TokenIndex Close = In.partner(Body);
    if (!In.is(Close + 1, l_paren) || !In.is(Close + 2, r_paren))
      return;
    TokenRange Call{In.partner(Body - 1), Close + 3};
    while (In.opensParentheses(Call.Begin - 1) && In.partner(Call.Begin - 1) == Call.End)
      Call = {Call.Begin - 1, Call.End + 1};
    TokenIndex Before = Call.Begin - 1;
    bool IsStatement =
        In.is(Before, semi, l_brace, r_brace, kw_else) ||
        (In.is(Before, r_paren) && In.is(In.before(Before), kw_if, kw_constexpr, kw_for, kw_while));
    TokenIndex Block = In.parent(Call.Begin);
    if (!IsStatement || !In.is(Call.End, semi) || !In.is(Block, l_brace) ||
        In.is(Block - 1, l_paren))
      return;
    TokenIndex Return = Body;
    while (Return < Close && !In.is(Return, kw_return))
      ++Return;
    TokenIndex End = Return;
    while (End < Close && !In.is(End, semi))
      End = In.after(End);
    if (In.parent(Return) == Body && End == Close - 1 && !In.is(Return + 1, l_brace))
      Edits.replace({Return, Return + 1}, "", Return);
  }

  bool mayBeDeclared(const IdentifierInfo *Method) {
    if (Declarable.empty())
      for (TokenIndex I = 0; I < In.size(); ++I)
        if (!In.is(I - 1, period, arrow, kw_template))
          Declarable.insert(In.identifier(I));
    return Method->isFromAST() || Declarable.contains(Method);
  }

  const TokenList &In;
  TokenEdits &Edits;
  /// The names that occur otherwise than as a member that is used. Filled on demand.
  llvm::DenseSet<const IdentifierInfo *> Declarable;
  llvm::DenseSet<const IdentifierInfo *> ReferenceAliases;
};

} // namespace

void shieldFromUnknowns(const TokenList &Tokens, TokenEdits &Edits) {
  Shielder(Tokens, Edits).run();
}

} // namespace launchlint
