#include "Support/InsideKernel.h"
#include "Support/Violation.h"
#include <cmath>

using llvm::formatv;

namespace launchlint {
namespace {

/// Whether the index is blockIdx * `Width` + threadIdx in that dimension, and nothing else.
bool isGlobalIndex(const Term *Index, unsigned D, Number Width) {
  std::vector<const Term *> Symbols = symbolsIn(Index);
  auto IsOwn = [&](const Term *Each) {
    return Each->Unknown->Index == D && (Each->Unknown->Origin == Symbol::BlockIndex ||
                                         Each->Unknown->Origin == Symbol::ThreadIndex);
  };
  if (!llvm::all_of(Symbols, IsOwn))
    return false;
  const std::pair<Number, Number> Samples[] = {{0, 0}, {0, Width - 1}, {1, 0}, {7, Width - 1}};
  return llvm::all_of(Samples,
      [&](auto At) {
        Witness Thread;
        for (const Term *Each : Symbols)
          Thread.Values[Each] = Each->Unknown->Origin == Symbol::BlockIndex ? At.first : At.second;
        return Thread.valueOf(Index) == At.first * Width + At.second;
      });
}

/// Another test against the same size is a loop over it, or the handling of its tail.
bool isOnlyTest(const IndexGuard &Guard, const KernelBody &Body) {
  return llvm::none_of(Body.Guards, [&](const IndexGuard &Other) {
    return stripConversions(Other.Index) != stripConversions(Guard.Index) &&
           (stripConversions(Other.Size) == stripConversions(Guard.Size) ||
            shareSymbols(Other.Size, Guard.Size));
  });
}

/// A grid that has nothing to do with the size may cover a part of it on purpose.
bool derivesFrom(const Term *Blocks, const Term *Size, Number Width) {
  constexpr Number UsualClamp = 65535;
  if (Blocks->isConstant())
    return Size->isConstant() &&
           (Blocks->is(std::floor(Size->Value / Width)) || Blocks->is(UsualClamp));
  return symbolsIn(Blocks) == symbolsIn(Size);
}

/// A search cannot prove that a grid which rounds up is right, and would spend its whole budget on
/// each. So it only starts where one of a few awkward sizes is not covered.
bool fallsShortAtSamples(const Term *FallsShort) {
  std::vector<const Term *> Inputs = symbolsIn(FallsShort);
  auto FallsShortAt = [&](const Term *Input) {
    return llvm::any_of(std::array<Number, 3>{1031, 1000003, (1 << 30) + 3}, [&](Number Size) {
      Witness Sample;
      Sample.Values[Input] = Size;
      Computed Result = Sample.replay(FallsShort);
      return Result.Value != 0 && !Result.Overflowed;
    });
  };
  return FallsShort->is(1) || llvm::any_of(Inputs, FallsShortAt);
}

bool checkGuard(CheckContext &Context, const Launch &Call, const IndexGuard &Guard, unsigned D) {
  TermPool &Terms = Context.terms();
  const Term *Width = Context.Solve.onTarget(Call.Block.Dim[D], Context.On);
  const Term *Index = asLaunched(Context, Call, Guard.Index),
             *Size = asLaunched(Context, Call, Guard.Size);
  if (!Width->isConstant() || Width->is(0) || !Index || !Size || Size->Type.Floating ||
      !isGlobalIndex(Index, D, Width->Value))
    return false;
  for (const Path &Way : Context.paths(Call, {Call.Grid.Dim[D], Size})) {
    const Term *Blocks = Way.Values[0], *Items = Terms.convert(Way.Values[1], WideType);
    if (Way.IsDoubtful || !derivesFrom(Blocks, Items, Width->Value))
      continue;
    const Term *Covered = Terms.product({Blocks, Width});
    const Term *FallsShort = Terms.binary(Op::Less, Covered, Items);
    if (!fallsShortAtSamples(FallsShort))
      continue;
    const Term *Goal = Terms.both(Terms.both(Way.Condition, Terms.above(Blocks, 0)), FallsShort);
    // Floats lose the last digits of huge sizes, which is not what this check is about.
    constexpr Number ExactInFloat = 1 << 24;
    if (llvm::any_of(subterms(Blocks), [](const Term *Part) { return Part->Type == FloatType; }))
      Goal = Terms.both(Goal, Terms.negate(Terms.above(Items, ExactInFloat)));
    Goal = Terms.both(Goal, Terms.negate(Terms.above(Items, IntType.max())));
    std::optional<Witness> Example = findInputs(Context, Goal, {Blocks, Items}, Overflow::Never);
    if (!Example) // Then it is the clamp, if anything.
      Example = findInputs(Context, Terms.both(Goal, Terms.equals(Blocks, Way.Spans[0].Most)), {Blocks, Items}, Overflow::Never);
    if (!Example)
      continue;
    Context
        .report(
            Level::Warning, Call, Call.Grid.Where,
            formatv("{0}the grid covers only {1} of the {2} items that {3} tests its index against",
                    withInputs(*Example, {Blocks, Items}), toText(Example->valueOf(Covered)),
                    toText(Example->valueOf(Items)), kernelText(Context, Call)))
        .note(Guard.Where, "each thread takes one item, with no loop for the rest")
        .note(Call.Grid.SetAt[D] ? Call.Grid.SetAt[D] : Call.Where,
              "round up with (n + size - 1) / size, or give the kernel a grid-stride loop");
    return true;
  }
  return false;
}

void onLaunch(CheckContext &Context, const Launch &Call) {
  const Kernel *Launched = Context.kernelOf(Call);
  if (!Launched || !Launched->Body.Complete ||
      llvm::is_contained(Launched->Body.ReadsGridDim, true))
    return;
  for (const IndexGuard &Guard : Launched->Body.Guards)
    for (const Term *Part : symbolsIn(Guard.Index))
      if (Part->Unknown->Origin == Symbol::BlockIndex && isOnlyTest(Guard, Launched->Body) &&
          checkGuard(Context, Call, Guard, Part->Unknown->Index))
        return;
}

} // namespace

const Check check::GridCoverage{.OnLaunch = onLaunch, .ReadsLimits = false};

} // namespace launchlint
