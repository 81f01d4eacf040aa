#include "Frontend/Preprocess/ArchitectureTests.h"
#include "Frontend/ParseRequest.h"
#include "Frontend/Preprocess/Tokens.h"
#include "models/headers.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace launchlint {

static std::optional<uint64_t> numberIn(StringRef Text) {
  uint64_t Number = 0;
  return Text.getAsInteger(/*Radix=*/0, Number) ? std::nullopt : std::optional(Number);
}

static std::optional<uint64_t> numberOf(const Token &Tok) {
  return Tok.is(tok::numeric_constant) ? numberIn(spellingOf(Tok)) : std::nullopt;
}

/// Empty unless the token at a position is the whole left side of a comparison with a number.
static SmallVector<uint64_t, 2> thresholdsAt(ArrayRef<Token> Condition, size_t Position) {
  ArrayRef<Token> After = Condition.drop_front(Position + 1);
  if ((Position && !Condition[Position - 1].isOneOf(tok::l_paren, tok::ampamp, tok::pipepipe)) ||
      After.size() < 3 || !After[2].isOneOf(tok::r_paren, tok::ampamp, tok::pipepipe, tok::eod))
    return {};
  std::optional<uint64_t> Bound = numberOf(After[1]);
  if (Bound && After[0].isOneOf(tok::less, tok::greaterequal))
    return {*Bound};
  if (Bound && After[0].isOneOf(tok::greater, tok::lessequal))
    return {*Bound + 1};
  if (Bound && After[0].isOneOf(tok::equalequal, tok::exclaimequal))
    return {*Bound, *Bound + 1};
  return {};
}

static llvm::StringMap<std::string> definitionsOf(const Target &Device) {
  llvm::StringMap<std::string> Defined;
  for (const std::string &Macro : Device.macros())
    if (auto [Name, Value] = StringRef(Macro).split('='); Name.size() < Macro.size())
      Defined[Name] = Value;
    else
      Defined.erase(Name);
  return Defined;
}

ArchitectureTests::ArchitectureTests(Preprocessor &PP, const ParseRequest &Request,
                                     const bool &Counts)
    : PP(PP), Counts(Counts) {
  for (const Target &Each : Request.Targets)
    for (const std::string &Macro : Each.macros())
      Macros[PP.getIdentifierInfo(StringRef(Macro).split('=').first)] = true;
  for (StringRef Macro : models::TargetMacros.Entries)
    Macros[PP.getIdentifierInfo(Macro)] = false;
}

void ArchitectureTests::see(const Token &Next) {
  if (Next.is(tok::identifier) && Macros.contains(Next.getIdentifierInfo()))
    Asked.try_emplace(Next.getIdentifierInfo());
  if (PP.isParsingIfOrElifDirective())
    Condition.push_back(Next);
  if (Next.is(tok::eod))
    endCondition();
}

void ArchitectureTests::MacroExpands(const Token &Name, const MacroDefinition &Macro, SourceRange,
                                     const MacroArgs *) {
  if (!Counts || !Macros.contains(Name.getIdentifierInfo()))
    return;
  Questions &Noted = Asked[Name.getIdentifierInfo()];
  ArrayRef<Token> Value = Macro.getMacroInfo()->tokens();
  if (PP.isParsingIfOrElifDirective() && Value.size() == 1 && numberOf(Value.front()))
    Expanded[Value.front().getLiteralData()] = Name.getIdentifierInfo();
  else
    Noted.TakesValue = true;
}

void ArchitectureTests::endCondition() {
  for (auto [Position, Each] : llvm::enumerate(Condition))
    if (const IdentifierInfo *Name =
            Each.is(tok::numeric_constant) ? Expanded.lookup(Each.getLiteralData()) : nullptr) {
      SmallVector<uint64_t, 2> Found = thresholdsAt(Condition, Position);
      Asked[Name].Thresholds.insert(Found.begin(), Found.end());
      Asked[Name].TakesValue |= Found.empty();
    }
  Condition.clear();
  Expanded.clear();
}

bool ArchitectureTests::answerAlike(const Target &One, const Target &Other) const {
  llvm::StringMap<std::string> Left = definitionsOf(One), Right = definitionsOf(Other);
  return Left == Right || llvm::all_of(Asked, [&](const auto &Entry) {
           const auto &[Macro, Noted] = Entry;
           StringRef Name = Macro->getName();
           if (!Macros.lookup(Macro) || Left.contains(Name) != Right.contains(Name))
             return false;
           if (Left.lookup(Name) == Right.lookup(Name))
             return true;
           std::optional<uint64_t> A = numberIn(Left.at(Name)), B = numberIn(Right.at(Name));
           return A && B && !Noted.TakesValue &&
                  Noted.Thresholds.upper_bound(*A) == Noted.Thresholds.upper_bound(*B);
         });
}

} // namespace launchlint
