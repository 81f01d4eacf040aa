#include "Interpret/CallNames.h"
#include "models/calls.h"
#include "models/guards.h"
#include "llvm/ADT/StringExtras.h"

using llvm::StringRef;

namespace launchlint::named {
namespace {

bool surelyEndsProgram(StringRef Name) { return models::ExitWords.matches(Name); }

bool leaves(StringRef Name) { return surelyEndsProgram(Name) || models::LeaveWords.matches(Name); }

} // namespace

bool isMacro(StringRef Name) { return !Name.empty() && llvm::none_of(Name, llvm::isLower); }

bool asserts(StringRef Name) {
  return models::AssertWords.matches(Name) || Name.ends_with_insensitive("assert") ||
         isKnownGuard(Name);
}

bool isKnownGuard(StringRef Name) {
  return models::GuardMacros.matches(comparisonIn(Name) ? Name.drop_back(3) : Name);
}

std::optional<ir::Operator> comparisonIn(StringRef Name) {
  static constexpr std::pair<llvm::StringLiteral, ir::Operator> Endings[] = {
      {"_EQ", ir::Operator::Equal},   {"_NE", ir::Operator::Unequal},
      {"_LT", ir::Operator::Less},    {"_LE", ir::Operator::AtMost},
      {"_GT", ir::Operator::Greater}, {"_GE", ir::Operator::AtLeast}};
  for (auto [Ending, Comparison] : Endings)
    if (Name.ends_with(Ending))
      return Comparison;
  return std::nullopt;
}

std::optional<bool> goesOnIf(StringRef Name, bool IsFatal) {
  // In `RETURN_FALSE_IF`, only the words after `IF` are about the condition.
  size_t If = std::min({Name.find("_IF"), Name.find("_if"), Name.find("If")});
  if (hasWord(Name, {"if"}) && (IsFatal || (leaves(Name.take_front(If)) && !prints(Name))))
    return models::NegationWords.matches(Name.substr(If));
  if (hasWord(Name, {"unless"}) && leaves(Name))
    return true;
  if (asserts(Name) && !hasWord(Name, {"if"}))
    return hasWord(Name, {"or", "return"}) ||
           !(Name.ends_with_insensitive("not") || Name.ends_with_insensitive("false"));
  return std::nullopt;
}

bool mayEndProgram(StringRef Name) {
  return (surelyEndsProgram(Name) || hasWord(Name, {"error"})) &&
         !models::HarmlessErrorWords.matches(Name);
}

bool mayCheckStatus(StringRef Name) {
  return hasWord(Name, {"error"}) && !surelyEndsProgram(Name) &&
         models::StatusCheckWords.matches(Name);
}

bool prints(StringRef Name) {
  return models::PrintWords.matches(Name) || models::PrintNames.matches(Name);
}

bool asksTheWorld(StringRef Name) {
  return (!models::PlainGetters.matches(Name) && models::WorldPrefixes.matches(Name)) ||
         (!Name.contains("allocator") && !Name.starts_with("_") &&
          models::WorldParts.matches(Name));
}

bool mayConfigure(StringRef Name, bool IsResultUsed) {
  return !isMacro(Name) && (!onlyReadsArguments(Name, IsResultUsed) || surelyEndsProgram(Name)) &&
         !(IsResultUsed && models::AccessorWords.matches(Name));
}

bool onlyReadsArguments(StringRef Name, bool IsResultUsed) {
  if (models::UpdateWords.matches(Name) && !IsResultUsed)
    return false;
  if (asserts(Name) || mayEndProgram(Name) || goesOnIf(Name, /*IsFatal=*/false) ||
      (prints(Name) && !hasWord(Name, {"get"})))
    return true;
  // `getBlockSize(size)` may well return a status.
  return IsResultUsed && (isMacro(Name) || !models::QueryWords.matches(Name)) &&
         (models::ArithmeticWords.matches(Name) || models::ReadingCalls.matches(Name) ||
          (isMacro(Name) && models::ArithmeticMacroWords.matches(Name)));
}

} // namespace launchlint::named
