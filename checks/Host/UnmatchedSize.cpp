#include "Common/Examples.h"
#include "Common/Explain.h"

namespace launchlint {
namespace {

constexpr CheckOption AnySize{"any-size", 0};

void report(CheckContext &Context, const OpenDispatch &Open, const Launch &Missing,
            const Claim &Claimed, const Proof &Proven) {
  const Term *Size = Claimed.Quoted[0];
  std::string With = stripConversions(Size)->Unknown ? "" : withInputs(Context, Claimed, Proven);
  Draft &Made =
      Context
          .report(Level::Warning, Open.Where,
                  llvm::formatv("{0}no {1} takes {2} = {3}, so nothing is launched and nothing "
                                "says so",
                                With, Open.IsSwitch ? "case" : "branch", Open.Name,
                                toText(Proven.Inputs.valueOf(Size))))
          .proven(Claimed, Proven)
          .advise(Open.IsSwitch ? "add a 'default' that reports the size, or a general kernel"
                                : "add an 'else' that reports the size, or a general kernel");
  explainProof(Made, Context, Missing);
  llvm::append_range(Made.Notes, Open.Callers);
}

void checkDispatch(CheckContext &Context, const OpenDispatch &Open) {
  TermPool &Terms = Context.terms();
  const Term *Size = Context.Solve.onTarget(Open.Subject.Size, Context.On);
  const Term *Unmatched = Context.Solve.onTarget(Open.Unmatched, Context.On);
  // Where the code sets no limit of its own, the cases may be all that callers ever ask for.
  bool TakesAny = Size->isConstant() || Context.option(AnySize) != 0;
  if (!TakesAny && (Open.IsFromMain || !Context.Solve.isBounded(Unmatched, Size)))
    return;
  // The next size up makes the best example. To do nothing for an empty problem is right.
  llvm::SmallVector<const Term *, 4> Examples{Terms.equals(Size, Open.Cases.back() * 2),
                                              Terms.above(Size, Open.Cases.back())};
  // A clamp limits a computed size without saying that all below it are meant.
  if (TakesAny || stripConversions(Size)->Unknown)
    llvm::append_values(Examples, Terms.above(Size, std::max<Number>(Open.Cases.front(), 0)),
                        Terms.above(Size, 0));
  // The judge asks about the launch that is not made.
  Launch Missing{.Where = Open.Where, .Reached = Open.Unmatched, .Origins = {Open.Subject}};
  for (const Term *Example : Examples) {
    Claim Claimed{{Open.Subject.Size}, Terms.both(Unmatched, Example), {Size}, Overflow::Never};
    if (std::optional<Proof> Proven = Context.prove(Missing, Claimed)) {
      report(Context, Open, Missing, Claimed, *Proven);
      return;
    }
  }
}

void onUnit(CheckContext &Context) {
  for (const OpenDispatch &Open : Context.Facts.Code.Dispatches)
    checkDispatch(Context, Open);
}

} // namespace

const Check check::UnmatchedSize{.OnUnit = onUnit, .Options = AnySize};

} // namespace launchlint
