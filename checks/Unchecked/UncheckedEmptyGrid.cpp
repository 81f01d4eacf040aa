#include "Common/Violation.h"

namespace launchlint {
namespace {

constexpr llvm::StringLiteral Advice = "return early when there is nothing to do";

/// Tries each input at zero, with the others positive.
bool checkEmptyInputs(CheckContext &Context, const Launch &Call, const Shape &Set,
                      const std::string &Name, const Path &Way, const Term *Whole) {
  TermPool &Terms = Context.terms();
  const Term *Size = Way.Values[0];
  for (const Term *Input : symbolsIn(Size->isConstant() ? Whole : Size)) {
    if (Input->Type == BoolType || Input->Type == TextType || Input->Unknown->Named ||
        !Input->Unknown->isInput())
      continue;
    for (const Term *Goal : {Terms.both(Way.Condition, Terms.equals(Size, 0)), Way.Condition}) {
      Claim Claimed{{Whole}, Goal, {Size, Input}, Overflow::Wraps, Input};
      std::optional<Proof> Proven = Context.prove(Call, Claimed);
      Computed Result = Proven ? Proven->Inputs.replay(Size) : Computed{.Undefined = true};
      // Wrapping there and back, as in `n + 255u - 256 + 256`, does no harm.
      if (Result.Undefined || hasNegativeLength(Size, Proven->Inputs) ||
          (Result.Value != 0 && !(Result.Overflowed && Result.Value > UINT16_MAX)))
        continue;
      Context
          .report(Level::Warning, Call, Set.Where,
                  withInputs(Context, Claimed, *Proven) + Name +
                      (Result.Overflowed ? " wraps to " : " is ") + toText(Result.Value) +
                      (Result.Value == 0 ? ", and the launch fails" : ""))
          .proven(Claimed, *Proven)
          .advise(Advice);
      return true;
    }
  }
  return false;
}

void onLaunch(CheckContext &Context, const Launch &Call) {
  for (auto [Set, What] : {std::pair{&Call.Grid, "grid"}, {&Call.Block, "block"}})
    for (unsigned D = 0; D < 3; ++D) {
      const Term *Whole = Set->Dim[D];
      for (const Path &Way : Context.paths(Call, Whole))
        if (checkEmptyInputs(Context, Call, *Set, dimensionName(What, D), Way, Whole))
          return;
      if (std::optional<Violation> Found = findViolation(
              Context, Call, {.Values = Whole, .Failing = Side::Below}, Failures::Unchecked)) {
        report(Context, Call, *Found, Set->Where,
               dimensionName(What, D) + " is 0, and the launch fails")
            .advise("round up: (n + size - 1) / size");
        return;
      }
    }
}

} // namespace

const Check check::UncheckedEmptyGrid{
    .OnByDefault = false, .OnLaunch = onLaunch, .ReadsLimits = false};

} // namespace launchlint
