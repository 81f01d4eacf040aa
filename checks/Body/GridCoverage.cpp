#include "Common/Examples.h"
#include "Common/InsideKernel.h"
#include "Common/OversizedGrid.h"
#include "LaunchUse.h"

using llvm::formatv;

namespace launchlint {
namespace {

/// Inputs that do not decide the size stand at a usual block size while it is sampled.
Witness sampleOf(llvm::ArrayRef<const Term *> Terms) {
  Witness Sample;
  for (const Term *Each : symbolsIn(Terms))
    Sample.Values[Each] = 256;
  return Sample;
}

/// Whether the index is blockIdx * `Width` + threadIdx in that dimension, and nothing else.
bool isGlobalIndex(const Term *Index, unsigned D, const Term *Width) {
  std::vector<const Term *> Indices = symbolsIn(Index);
  llvm::erase_if(Indices, [&](const Term *Each) { return shareSymbols(Each, Width); });
  auto IsOwn = [&](const Term *Each) {
    return Each->Unknown->Index == D && (Each->Unknown->Origin == Symbol::BlockIndex ||
                                         Each->Unknown->Origin == Symbol::ThreadIndex);
  };
  Witness Thread = sampleOf(Width);
  Number Threads = Thread.valueOf(Width);
  const std::pair<Number, Number> Samples[] = {{0, 0}, {0, Threads - 1}, {1, 0}, {7, Threads - 1}};
  return Threads > 0 && llvm::all_of(Indices, IsOwn) && llvm::all_of(Samples, [&](auto At) {
           for (const Term *Each : Indices)
             Thread.Values[Each] =
                 Each->Unknown->Origin == Symbol::BlockIndex ? At.first : At.second;
           return Thread.valueOf(Index) == At.first * Threads + At.second;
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

enum class Shortfall : uint8_t { None, RoundsDown, IsClamped };

/// Judges by a few awkward sizes. A search cannot prove that a grid which rounds up is right, and
/// a grid that falls short in any other way may cover a part on purpose.
Shortfall shortfallOf(const Term *Blocks, const Term *Width, const Term *Items) {
  // A finding quotes the items, and each try at one of many opaque symbols would be wasted.
  if (Items->dependsOnOpaque() || symbolsIn({Blocks, Width}) != symbolsIn({Items, Width}))
    return Shortfall::None;
  bool HasClamp =
      Blocks->is(UsualGridClamp) ||
      llvm::any_of(subterms(Blocks), [](const Term *Part) { return Part->Operation == Op::Min; });
  std::vector<const Term *> Inputs = symbolsIn(Items);
  for (const Term *Input : Inputs.empty() ? llvm::ArrayRef(Items) : llvm::ArrayRef(Inputs))
    for (Number Size : {10'007, 1'000'003, 1'000'000'007}) {
      Witness Sample = sampleOf(Width);
      Sample.Values[Input] = Size;
      Computed Given = Sample.replay(Blocks);
      Number Missing = Sample.valueOf(Items) - Given.Value * Sample.valueOf(Width);
      if (Given.Overflowed || Given.Undefined || Missing <= 0)
        continue;
      // Floats lose the last digits of huge sizes, which is not what this check is about.
      if (Missing < Sample.valueOf(Width) && Size < 1e7)
        return Shortfall::RoundsDown;
      return HasClamp && Missing >= Sample.valueOf(Width) ? Shortfall::IsClamped : Shortfall::None;
    }
  return Shortfall::None;
}

/// Whether a launch is given, or depends on, `n % size` or `n / size * size`.
bool takesRemainder(const Launch &Other, const Term *Items, const Term *Width) {
  llvm::SmallVector<const Term *> Used(Other.Arguments.begin(), Other.Arguments.end());
  Used.push_back(Other.Reached);
  return llvm::any_of(subterms(Used), [&](const Term *Part) {
    bool Splits =
        Part->Operation == Op::Rem ||
        (Part->Operation == Op::Mul && stripConversions(Part->operand(0))->Operation == Op::Div);
    return Splits && shareSymbols(Part, Items) &&
           (Width->isConstant() ? Part->operand(1)->is(Width->Value)
                                : shareSymbols(Part->operand(1), Width));
  });
}

/// Whether one is the other, made again by a call from within the same function.
bool isRecursion(const Launch &A, const Launch &B) {
  size_t Common = std::min(A.Callers.size(), B.Callers.size());
  return A.Where == B.Where && A.Callers.size() != B.Callers.size() &&
         llvm::ArrayRef(A.Callers).take_back(Common) == llvm::ArrayRef(B.Callers).take_back(Common);
}

/// The rest may be left to another launch: one for the tail, or the next chunk.
bool hasSequel(const CheckContext &Context, const Launch &Call, const Term *Items) {
  constexpr unsigned NearbyLines = 1;
  return llvm::any_of(Context.Facts.Host.Launches, [&](const Launch &Other) {
    if (isRecursion(Call, Other))
      return shareSymbols(Other.Arguments, Items);
    if (Other.Callers != Call.Callers || Other.Arguments == Call.Arguments)
      return false;
    if (Other.KernelKey != Call.KernelKey)
      return takesRemainder(Other, Items, Call.Block.Dim[0]) &&
             !takesRemainder(Call, Items, Call.Block.Dim[0]);
    return Other.Where == Call.Where ||
           (Items->isConstant() && Other.Where.File == Call.Where.File &&
            Other.Where.Line - Call.Where.Line <= NearbyLines) ||
           shareSymbols(Other.Arguments, Items);
  });
}

/// Host code that works out what the grid leaves over is taken to deal with it.
bool leavesRestToHost(const CheckContext &Context, const Launch &Call, unsigned D) {
  const Term *Blocks = stripConversions(Call.Grid.Dim[D]);
  return llvm::any_of(Context.Facts.Code.Remainders,
                      [&](const auto &Split) {
                        auto [Quotient, Divisor] = Split;
                        return (Quotient == Blocks ||
                                (Quotient->isConstant() && Blocks->is(Quotient->Value))) &&
                               (!Divisor->isConstant() || Call.Block.Dim[D]->is(Divisor->Value));
                      }) &&
         !takesRemainder(Call, Blocks, Call.Block.Dim[D]);
}

/// An argument in the index that is 0 in this launch is there for other launches to set.
bool hasOffset(const IndexGuard &Guard, const Launch &Call) {
  return llvm::any_of(symbolsIn(Guard.Index), [&](const Term *Part) {
    unsigned At = Part->Unknown->Index;
    return Part->Unknown->Origin == Symbol::KernelParameter && At < Call.Arguments.size() &&
           Call.Arguments[At] && Call.Arguments[At]->is(0);
  });
}

/// Whether the first thread beyond the grid would pass the kernel's other bounds on the same index.
const Term *passesOtherBounds(const CheckContext &Context, const Launch &Call,
                              const IndexGuard &Guard, const Term *Covered) {
  TermPool &Terms = Context.terms();
  const Term *Passes = Terms.truth(true);
  for (const IndexGuard &Other : Context.kernelOf(Call)->Body.Guards) {
    if (!Other.GuardsAllWork || Other.Size == Guard.Size ||
        stripConversions(Other.Index) != stripConversions(Guard.Index))
      continue;
    const Term *Bound = asLaunched(Context, Call, Other.Size);
    if (Bound && !Bound->dependsOnOpaque())
      Passes = Terms.both(Passes, Terms.binary(Op::Less, Covered, Terms.convert(Bound, WideType)));
  }
  return Passes;
}

bool checkGuard(CheckContext &Context, const Launch &Call, const IndexGuard &Guard, unsigned D) {
  TermPool &Terms = Context.terms();
  const Term *Width = Context.Solve.onTarget(Call.Block.Dim[D], Context.On);
  const Term *Index = asLaunched(Context, Call, Guard.Index);
  const Term *Size = asLaunched(Context, Call, Guard.Size);
  if (!Index || !Size || Size->Type.Floating || Width->dependsOn(Symbol::External) ||
      Width->dependsOnOpaque() || !mayBeRoundedDown(Call.Grid.Dim[D]) ||
      !isGlobalIndex(Index, D, Width) || hasOffset(Guard, Call))
    return false;
  // A grid that is capped by the number of SMs falls short even on the largest GPU.
  const Term *Grid = Call.Grid.Dim[D];
  if (Grid->dependsOn(Symbol::Device))
    Grid = Context.Solve.onTarget(Grid, Context.largestProduct());
  for (const Path &Way : Context.paths(Call, {Grid, Width, Size})) {
    const Term *Blocks = Way.Values[0], *Items = Terms.convert(Way.Values[2], WideType);
    Shortfall Kind =
        Way.ForksOnOpaque ? Shortfall::None : shortfallOf(Blocks, Way.Values[1], Items);
    if (Kind == Shortfall::None || hasSequel(Context, Call, Items) ||
        leavesRestToHost(Context, Call, D))
      continue;
    const Term *Covered = Terms.product({Blocks, Way.Values[1]});
    const Term *Goal =
        Terms.both(Way.Condition, Kind == Shortfall::IsClamped
                                      ? Terms.equals(Blocks, Context.Solve.spansOf(Way)[0].Most)
                                      : Terms.above(Blocks, 0));
    Goal = Terms.both(Goal, Terms.binary(Op::Less, Covered, Items));
    Goal = Terms.both(Goal, passesOtherBounds(Context, Call, Guard, Covered));
    Goal = Terms.both(Goal, Terms.negate(Terms.above(Items, IntType.max())));
    Claim Claimed{
        {Call.Grid.Dim[D], Call.Block.Dim[D], Size}, Goal, {Covered, Items}, Overflow::Never};
    std::optional<Proof> Proven = Context.prove(Call, Claimed);
    if (!Proven)
      continue;
    Context
        .report(
            Level::Warning, Call, Call.Grid.Where,
            formatv("{0}the grid covers only {1} of the {2} items that {3} tests its index against",
                    withInputs(Context, Claimed, *Proven), toText(Proven->Inputs.valueOf(Covered)),
                    toText(Proven->Inputs.valueOf(Items)), kernelText(Context, Call)))
        .proven(Claimed, *Proven)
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
  for (const IndexGuard &Guard : Launched->Body.Guards)
    if (Guard.GuardsAllWork && reportOversizedGrid(Context, Call, Guard))
      return;
}

} // namespace

const Check check::GridCoverage{.OnLaunch = onLaunch, .ReadsLimits = false};

} // namespace launchlint
