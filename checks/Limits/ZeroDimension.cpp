#include "Common/Violation.h"

namespace launchlint {
namespace {

/// Whether the zero is a quotient that rounding up would mend, as that of an empty chunk is not.
bool dividesSomething(const CheckContext &Context, const Shape &Set, unsigned D,
                      const Witness &Example) {
  return Set.Dividend[D] &&
         Example.valueOf(Context.Solve.onTarget(Set.Dividend[D], Context.On)) > 0;
}

void checkShape(CheckContext &Context, const Launch &Call, const Shape &Set, llvm::StringRef What) {
  for (unsigned D = 0; D < 3; ++D) {
    std::optional<Violation> Found = findViolation(
        Context, Call,
        {.Values = Set.Dim[D], .Failing = Side::Below, .Ordinary = Strain::ZeroDimension},
        Failures::FromSource);
    if (!Found)
      continue;
    Draft &Made = report(Context, Call, *Found, Set.Where,
                         dimensionName(What, D) + " is 0, but every dimension must be at least 1");
    Dims Shown{1, 1, 1};
    Shown[D] = 0;
    noteShape(Made, Call, Set, What, Shown);
    if (Found->IsPlaceholder)
      Made.advise("give it a value on every path");
    else if (dividesSomething(Context, Set, D, Found->Proven.Inputs))
      Made.advise("round it up: (n + size - 1) / size");
    else
      Made.advise("skip the launch when there is nothing to do");
    return;
  }
}

void onLaunch(CheckContext &Context, const Launch &Call) {
  checkShape(Context, Call, Call.Grid, "grid");
  checkShape(Context, Call, Call.Block, "block");
}

} // namespace

const Check check::ZeroDimension{
    .Severity = Level::Error, .OnLaunch = onLaunch, .ReadsLimits = false};

} // namespace launchlint
