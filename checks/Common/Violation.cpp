#include "Common/Violation.h"
#include "Common/Explain.h"
#include "Common/Placeholder.h"
#include "Solver/Formula.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/SmallVectorExtras.h"

namespace launchlint {
namespace {

/// Puts one path to a launch to the judge, for one requirement.
class Trial {
public:
  Trial(const CheckContext &Context, const Launch &Call, const Requirement &Required,
        const Path &Way)
      : Context(Context), Terms(Context.terms()), Call(Call), Required(Required), Way(Way),
        Measured(measure(Way.Values)), IsCertain(Measured->isConstant() && !Way.CountsLoop) {}

  std::optional<Violation> judge(Failures Wanted) const {
    const Term *Fails = failureOf(Measured);
    if (Fails->is(0) || Measured->dependsOnOpaque() || (Way.ForksOnOpaque && !IsCertain) ||
        !mayBeOfKind(Wanted))
      return std::nullopt;
    Claim Claimed{{Required.Values.begin(), Required.Values.end()},
                  Terms.both(Way.Condition, Fails),
                  sizes(),
                  IsCertain ? Overflow::Wraps : Overflow::Never};
    if (Wanted == Failures::Ordinary) {
      const Term *Usual = ordinaryProblem(Context, Call, Way, Measured, Required.Ordinary);
      if (!Usual)
        return std::nullopt;
      Claimed.Holds = Terms.both(Usual, Claimed.Holds);
    }
    std::optional<Proof> Proven =
        Way.ForksOnOpaque ? proveOnAllPaths(Claimed) : Context.prove(Call, Claimed);

    if (!Proven) {
      noteDoubt(Claimed, Wanted);
      return std::nullopt;
    }
    if (IsCertain && isPinnedInVain(Claimed))
      return std::nullopt;
    const Witness &Example = Proven->Inputs;
    if (!IsCertain && Wanted != Failures::Ordinary &&
        isAdmitted(Example, Claimed.Quoted) != (Wanted == Failures::FromSource))
      return std::nullopt;
    if (Required.Failing == Side::Below && hasNegativeLength(Measured, Example))
      return std::nullopt;
    Violation Found{IsCertain ? Level::Error : Level::Warning, Claimed, *Proven,
                    (Way.ForksOnOpaque && Required.Failing == Side::Above ? "at least " : "") +
                        toText(Example.valueOf(Measured))};
    for (const Term *Value : Way.Values)
      Found.Values.push_back(int64_t(std::min(Example.valueOf(Value), LongType.max())));
    Found.Ordinary = Wanted == Failures::Ordinary ? Required.Ordinary : Strain::None;
    // Ordinary inputs are mostly far from the launch, and say little without their function.
    bool NamesEntry = Found.Ordinary != Strain::None && !Call.Functions.empty();
    Found.With = withInputs(Context, Claimed, *Proven, NamesEntry ? Call.Functions.back() : "");
    return Found;
  }

private:
  const Term *measure(llvm::ArrayRef<const Term *> Values) const {
    return Required.Measure ? Required.Measure(Values) : Terms.product(Values);
  }

  const Term *failureOf(const Term *Size) const {
    return Required.Failing == Side::Above ? Terms.above(Size, Required.Limit)
                                           : Terms.equals(Size, 0);
  }

  /// Where something opaque picks the size, the launch may fail whichever it picks. This path
  /// speaks for them all if its size is the smallest.
  std::optional<Proof> proveOnAllPaths(Claim &Claimed) const {
    const Term *FailsSomehow = Terms.truth(false);
    for (const Path &Other : Context.paths(Call, Required.Values))
      if (const Term *Size = measure(Other.Values);
          Size->isConstant() && !Other.CountsLoop && Size->Value >= Measured->Value)
        FailsSomehow = Terms.either(FailsSomehow, Terms.both(Other.Relevant, failureOf(Size)));
    Claim Wider = Claimed;
    Wider.Holds = Terms.both(Context.Solve.onTarget(Call.Reached, Context.On), FailsSomehow);
    std::optional<Proof> Proven = Context.prove(Call, Wider);
    if (Proven)
      Claimed = Wider;
    return Proven;
  }

  /// Whether the size is a constant only by a test such as `n == 0` that keeps some runs from the
  /// launch, and lets none through. The code then does not ask for that value.
  bool isPinnedInVain(const Claim &Claimed) const {
    const Term *Reached = Context.Solve.onTarget(Call.Reached, Context.On);
    std::vector<const Term *> Settled = subterms(wholeValues());
    llvm::append_range(Settled, conjuncts(Reached));
    llvm::SmallVector<const Term *> Pins = conjuncts(Way.Relevant);
    llvm::erase_if(Pins, [&](const Term *Test) {
      return Test->Operation != Op::Equal || !shareSymbols(Test, Way.Unfolded) ||
             llvm::is_contained(Settled, Test);
    });
    if (Pins.empty())
      return false;
    Formula Nodes(Reached);
    if (llvm::none_of(llvm::seq<unsigned>(Nodes.size()),
                      [&](unsigned At) { return llvm::is_contained(Pins, Nodes[At].Of); }))
      return false;
    const Term *Without =
        Nodes
            .rewrite(Terms,
                     [&](unsigned At) {
                       return llvm::is_contained(Pins, Nodes[At].Of) ? Terms.truth(false) : nullptr;
                     })
            .back();
    const Term *KeepsOut = Terms.both(Without, Terms.negate(Reached));
    for (const Term *Each : Pins)
      KeepsOut = Terms.both(KeepsOut, Each);
    return Context.Solve.witness(KeepsOut, Claimed.Policy) &&
           !Context.Solve.witness(Terms.both(Claimed.Holds, Terms.negate(Without)), Claimed.Policy);
  }

  void noteDoubt(const Claim &Claimed, Failures Wanted) const {
    if (Wanted == Failures::FromSource && !Context.IsTrial &&
        !Context.Rule.InDoubt.contains({Call.Where, Call.Spelled}) &&
        Claimed.Holds->dependsOnOpaque() && Required.Failing == Side::Above &&
        Context.Solve.witness(Claimed.Holds, Claimed.Policy))
      Context.Rule.InDoubt.try_emplace({Call.Where, Call.Spelled}, Claimed.Holds);
  }

  /// The launch's values with all their branches.
  llvm::SmallVector<const Term *> wholeValues() const {
    return llvm::map_to_vector(Required.Values, [&](const Term *Value) {
      return Context.Solve.onTarget(Value, Context.On);
    });
  }

  /// Spares the search for a failure that only the check's twin would report.
  bool mayBeOfKind(Failures Wanted) const {
    if (Wanted != Failures::FromSource)
      return !IsCertain;
    return Measured->isConstant() || Required.Failing == Side::Below ||
           Context.Solve.isBounded(Way.Relevant, Measured);
  }

  /// What a witness must give inputs for. After a loop, they are in the tests that ended it.
  llvm::SmallVector<const Term *, 2> sizes() const {
    llvm::SmallVector<const Term *, 2> Sizes{Measured};
    if (Way.CountsLoop)
      llvm::copy_if(symbolsIn(wholeValues()), std::back_inserter(Sizes),
                    [](const Term *Part) { return !Part->Unknown->isOpaque(); });
    return Sizes;
  }

  /// Whether the code's own guards and clamps let the example through.
  bool isAdmitted(const Witness &Example, llvm::ArrayRef<const Term *> Sizes) const {
    if (Way.CountsLoop)
      return Required.Failing == Side::Above &&
             Context.Solve.isBounded(Context.Solve.onTarget(Call.Reached, Context.On),
                                     measure(wholeValues()));
    // A zero that needs every input at 1 or 2 comes from an input that is all but empty.
    if (Required.Failing == Side::Below &&
        llvm::none_of(symbolsIn(Sizes), [&](const Term *In) { return Example.ofSymbol(In) > 2; }))
      return false;
    return isAdmittedBySource(Terms, Way.Relevant, Measured, Required.Failing, Example);
  }

  const CheckContext &Context;
  TermPool &Terms;
  const Launch &Call;
  const Requirement &Required;
  const Path &Way;
  const Term *Measured;
  bool IsCertain;
};

bool wantsOrdinary(const CheckContext &Context, const Launch &Call, const Requirement &Required) {
  // A dispatch gets to one launch with the same sizes in hundreds of ways.
  constexpr unsigned MostTries = 3;
  // All that a program's `main` does not settle comes from its own command line.
  if (Required.Ordinary == Strain::None || Call.IsFromMain || Call.IsFromDevice ||
      llvm::all_of(Required.Values, std::mem_fn(&Term::isConstant)) ||
      (Call.IsForAnyCaller && Required.Ordinary != Strain::Block) ||
      Context.Settings.Enabled.contains(uncheckedTwinOf(Required.Ordinary).str()))
    return false;
  return ++Context.OrdinaryTries[{Call.Where, Required.Values}] <= MostTries;
}

} // namespace

std::optional<Violation> findViolation(const CheckContext &Context, const Launch &Call,
                                       const Requirement &Required, Failures Wanted) {
  if (Required.Values.size() == 1 && isBeyondJudging(Required.Values[0]))
    return std::nullopt;
  std::optional<Violation> Worst;
  for (const Path &Way : Context.paths(Call, Required.Values)) {
    std::optional<Violation> Found = Trial(Context, Call, Required, Way).judge(Wanted);
    if (!Found)
      continue;
    Found->IsPlaceholder =
        Found->Severity == Level::Error && isPlaceholder(Context, Call, Required.Values, Way);
    if (Found->Severity == Level::Error && !Found->IsPlaceholder)
      return Found;
    if (!Worst || Worst->IsPlaceholder)
      Worst = std::move(Found);
  }
  if (!Worst && Wanted == Failures::FromSource && wantsOrdinary(Context, Call, Required))
    return findViolation(Context, Call, Required, Failures::Ordinary);
  return Worst;
}

Draft &report(CheckContext &Context, const Launch &Call, const Violation &Found,
              const Location &Argument, const llvm::Twine &Message) {
  Draft &Made = Context.report(Found.Severity, Call, Argument, Found.With + Message);
  Made.IsRefusal = true;
  Made.IsPlaceholder = Found.IsPlaceholder;
  Made.Ordinary = Found.Ordinary;
  return Made.proven(Found.Claimed, Found.Proven);
}

void noteShape(Draft &Made, const Launch &Call, const Shape &Set, llvm::StringRef What,
               llvm::ArrayRef<int64_t> Dimensions) {
  auto IsElsewhere = [&](const Location &At) {
    return At && (At.File != Call.Where.File || At.Line != Call.Where.Line);
  };
  llvm::SmallVector<unsigned, 3> Matter;
  std::array<Location, 3> SetAt;
  for (unsigned D = 0; D < 3; ++D) {
    if (Dimensions[D] != 1)
      Matter.push_back(D);
    SetAt[D] = whereSet(Call, Set.Dim[D], Dimensions[D], Set.SetAt[D]);
  }
  auto IsWithFirst = [&](unsigned D) { return SetAt[D].Line == SetAt[Matter[0]].Line; };
  if (Matter.size() > 1 && llvm::all_of(Matter, IsWithFirst)) {
    const Location &At = SetAt[Matter[0]];
    Made.note(At ? At : Made.Where, What + " is " + shapeText(Dimensions));
    return;
  }
  if (Matter.size() > 1)
    Made.advise(What + " is " + shapeText(Dimensions));
  for (unsigned D : Matter)
    if (IsElsewhere(SetAt[D]))
      Made.note(SetAt[D],
                llvm::formatv("{0} = {1} comes from here", dimensionName(What, D), Dimensions[D]));
}

} // namespace launchlint
