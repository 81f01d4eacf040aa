#include "Frontend/Recovery/DoubtfulValues.h"
#include "Frontend/Preprocess/Rewrite.h"
#include "Frontend/Recovery/Problems.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace launchlint {

static bool isPrecision(const Token &Tok) { return Tok.isOneOf(tok::kw_float, tok::kw_double); }

Token unknownNumber(StringRef Cause, const Token &Number, Preprocessor &PP) {
  const SourceManager &Sources = PP.getSourceManager();
  // Each number gets a name of its own, so that no two are taken to be equal.
  unsigned Offset = Sources.getFileOffset(Sources.getSpellingLoc(Number.getLocation()));
  // The evaluator goes by a type's name to tell that it holds fractions.
  StringRef Mark = isPrecision(Number) ? "#real" : "#";
  return makeToken((Cause + Mark + Twine(Offset)).str(), Number, PP.getIdentifierTable());
}

void DoubtfulValues::reset() {
  Open.clear();
  Macros.clear();
  Numbers.clear();
  ConditionUsesGuess = false;
}

void DoubtfulValues::mayBeDefined(StringRef Macro) {
  if (!PP.isMacroDefined(Macro))
    Macros.insert(PP.getIdentifierInfo(Macro));
}

bool DoubtfulValues::isGuessing() const {
  return llvm::any_of(Open, std::mem_fn(&Conditional::IsGuess));
}

bool DoubtfulValues::choosesByGuess() const {
  return llvm::any_of(Open,
                      [](const Conditional &Each) { return Each.IsGuess && Each.IsAlternative; });
}

/// A `float` in a first branch is mostly the only or the narrowest choice.
bool DoubtfulValues::mayBeTooWide(const Token &Precision) const {
  return Precision.is(tok::kw_double) ? isGuessing() : choosesByGuess();
}

bool DoubtfulValues::takeCondition() {
  // Reserved names come from compilers, not from headers, so their absence is a fact.
  auto MayBeInHeader = [](const IdentifierInfo *Name) { return !Name->getName().starts_with("_"); };
  bool IsGuess =
      std::exchange(ConditionUsesGuess, false) ||
      (!Log.MissingHeaders.empty() && llvm::any_of(Log.UndefinedInCondition, MayBeInHeader));
  Log.UndefinedInCondition.clear();
  return IsGuess;
}

void DoubtfulValues::If(Location, Range, ConditionValueKind) { Open.push_back({takeCondition()}); }

void DoubtfulValues::Ifdef(Location, const Token &Name, const Definition &) {
  Open.push_back({Macros.contains(Name.getIdentifierInfo())});
}

void DoubtfulValues::Ifndef(Location At, const Token &Name, const Definition &Macro) {
  Ifdef(At, Name, Macro);
}

void DoubtfulValues::Elif(Location At, Range, ConditionValueKind, Location Start) {
  if (takeCondition() && !Open.empty())
    Open.back().IsGuess = true;
  Else(At, Start);
}

void DoubtfulValues::Else(Location, Location) {
  if (!Open.empty())
    Open.back().IsAlternative = true;
}

void DoubtfulValues::Endif(Location, Location) {
  if (!Open.empty())
    Open.pop_back();
}

void DoubtfulValues::Defined(const Token &Name, const Definition &, Range) {
  ConditionUsesGuess |= Macros.contains(Name.getIdentifierInfo());
}

void DoubtfulValues::MacroExpands(const Token &Name, const Definition &, Range, const MacroArgs *) {
  if (PP.isParsingIfOrElifDirective())
    ConditionUsesGuess |= Macros.contains(Name.getIdentifierInfo());
}

void DoubtfulValues::MacroDefined(const Token &Name, const MacroDirective *Directive) {
  if (!isGuessing()) {
    Macros.erase(Name.getIdentifierInfo());
    return;
  }
  Macros.insert(Name.getIdentifierInfo());
  for (const Token &Tok : Directive->getMacroInfo()->tokens())
    if (Tok.is(tok::numeric_constant) ||
        (isPrecision(Tok) && mayBeTooWide(Tok) && Directive->getMacroInfo()->getNumTokens() == 1))
      Numbers[Tok.getLocation()] = Name.getIdentifierInfo();
}

void DoubtfulValues::hide(Token &Tok, ArrayRef<Token> Earlier) const {
  if ((Tok.isNot(tok::numeric_constant) && !isPrecision(Tok)) || Log.MissingHeaders.empty())
    return;
  SourceLocation Spelt = PP.getSourceManager().getSpellingLoc(Tok.getLocation());
  const IdentifierInfo *Macro = Numbers.lookup(Spelt);
  auto Follows = [&](auto... Kinds) {
    return !Earlier.empty() && Earlier.back().isOneOf(Kinds...);
  };
  bool GetsName = Follows(tok::kw_typedef) || (Follows(tok::equal) && Earlier.size() > 2 &&
                                               Earlier.end()[-3].is(tok::kw_using));
  bool IsChosen = isPrecision(Tok) ? GetsName && mayBeTooWide(Tok)
                                   : Follows(tok::equal, tok::kw_return) && choosesByGuess();
  if (!Macro && !IsChosen)
    return;
  Tok = unknownNumber(Macro ? Macro->getName() : StringRef(UnknownValue), Tok, PP);
}

} // namespace launchlint
