#include "Common/OversizedGrid.h"
#include "Common/Examples.h"
#include "Common/InsideKernel.h"

using llvm::formatv;

namespace launchlint {
namespace {

bool isIndex(const Term *Value) {
  return Value->dependsOn(Symbol::BlockIndex) || Value->dependsOn(Symbol::ThreadIndex);
}

/// Whether the index rises with the block's, and is least in a block's first thread.
bool rises(const Term *Index) {
  return llvm::all_of(subterms(Index), [](const Term *Part) {
    if (!isIndex(Part) ||
        llvm::is_contained({Op::Symbol, Op::Convert, Op::Add, Op::Mul}, Part->Operation))
      return true;
    bool Wraps = Part->Operation == Op::Rem || Part->Operation == Op::BitAnd;
    return (Wraps ? !Part->dependsOn(Symbol::BlockIndex)
                  : llvm::is_contained({Op::Sub, Op::Div, Op::Shl, Op::Shr}, Part->Operation)) &&
           !isIndex(Part->operand(1));
  });
}

/// One dimension of a launch, on one path, and the test of its index.
struct Axis {
  const Term *Blocks, *Width, *Items, *Index, *BlockIndex;
};

/// What becomes of it at one size of the problem.
struct Tally {
  Witness Sample;
  Number Blocks = 0, Width = 0, Items = 0;
  /// The items of one block, and the blocks that have any.
  Number Stride = 0, Needed = 0;

  Number roundedUp() const { return divideUp(Items, Width) * Width; }
  bool isUndivided() const { return Blocks == Items || Blocks == roundedUp(); }
  bool takesSeveral() const { return Stride > Width && Blocks == divideUp(Items, Width); }
};

std::optional<Tally> tallyAt(const Axis &Of, Number Size) {
  constexpr Number UsualBlock = 256;
  Tally Made;
  for (const Term *Each : symbolsIn({Of.Width, Of.Index}))
    Made.Sample.Values[Each] = isIndex(Each) ? 0 : UsualBlock;
  for (const Term *Each : symbolsIn(Of.Items))
    Made.Sample.Values[Each] = Size;
  bool IsSound = true;
  auto Compute = [&](const Term *Value, Number Block = 0) {
    Made.Sample.Values[Of.BlockIndex] = Block;
    Computed Result = Made.Sample.replay(Value);
    IsSound &= !Result.Overflowed && !Result.Undefined;
    return Result.Value;
  };
  Made.Blocks = Compute(Of.Blocks);
  Made.Width = Compute(Of.Width);
  Made.Items = Compute(Of.Items);
  Number First = Compute(Of.Index);
  Made.Stride = Compute(Of.Index, 1) - First;
  if (!IsSound || Made.Stride <= 0 || Made.Width <= 0 || Made.Width > 1024)
    return std::nullopt;
  Made.Needed = divideUp(Made.Items - First, Made.Stride);
  if (Made.Needed < 2 || Compute(Of.Index, Made.Needed) < Made.Items || !IsSound)
    return std::nullopt;
  return Made;
}

/// Empty unless the grid is too large at every size, the largest first.
llvm::SmallVector<Tally, 4> talliesOf(const Axis &Of) {
  llvm::SmallVector<Tally, 4> All;
  for (Number Size : {1 << 20, 1 << 14, 1 << 10, 1 << 7})
    if (std::optional<Tally> Made = tallyAt(Of, Size)) {
      // A fixed grid may serve larger problems too, so it must show that it was made for this one.
      if (Made->Blocks < 2 * Made->Needed - 1 || Made->Blocks <= Made->Needed + 1 ||
          (Of.Blocks->isConstant() && !Made->isUndivided() && !Made->takesSeveral())) {
        if (Made->Needed > 4 || All.empty())
          return {};
        continue;
      }
      All.push_back(std::move(*Made));
    }
  return All;
}

std::string adviceFor(const Tally &Found) {
  if (Found.isUndivided())
    return formatv("a grid counts blocks, not threads; use (n + {0}) / {1}",
                   toText(Found.Stride - 1), toText(Found.Stride));
  return formatv("each block takes {1} items; use (n + {0}) / {1}", toText(Found.Stride - 1),
                 toText(Found.Stride));
}

bool reportOnPath(CheckContext &Context, const Launch &Call, const IndexGuard &Guard,
                  const Axis &Of, const Term *Condition) {
  TermPool &Terms = Context.terms();
  unsigned D = Of.BlockIndex->Unknown->Index;
  std::vector<const Term *> Unknowns = symbolsIn({Of.Blocks, Of.Items});
  for (const Tally &Found : talliesOf(Of)) {
    // The mistake is in the formula, so an opaque size need only be able to take the sample's
    // value.
    Claim Claimed{{}, Condition, {}, Overflow::Never};
    const Term *AtSample = Condition;
    for (const Term *Each : Unknowns)
      AtSample = Terms.both(AtSample, Terms.equals(Each, Found.Sample.ofSymbol(Each)));
    if (llvm::all_of(Unknowns, isFree))
      Claimed = {{Call.Grid.Dim[D]}, AtSample, {Of.Blocks, Of.Items}, Overflow::Never};
    else if (!Context.Solve.isPossible(AtSample))
      continue;
    std::optional<Proof> Proven = Context.prove(Call, Claimed);
    if (!Proven)
      continue;
    std::string With = withInputs(Context, Claimed, *Proven);
    Context
        .report(Level::Warning, Call, Call.Grid.Where,
                formatv("{0}{1} is {2}, but {3} has work for only {4} blocks",
                        With.empty() ? "for " + toText(Found.Items) + " items, " : With,
                        dimensionName("grid", D), toText(Found.Blocks), kernelText(Context, Call),
                        toText(Found.Needed)))
        .proven(Claimed, *Proven)
        .note(Guard.Where, "every thread of the other blocks stops at this test")
        .note(Call.Grid.SetAt[D] ? Call.Grid.SetAt[D] : Call.Where, adviceFor(Found));
    return true;
  }
  return false;
}

} // namespace

bool reportOversizedGrid(CheckContext &Context, const Launch &Call, const IndexGuard &Guard) {
  std::vector<const Term *> Blocks = symbolsIn(Guard.Index);
  llvm::erase_if(Blocks, [](const Term *Each) { return !Each->dependsOn(Symbol::BlockIndex); });
  if (Blocks.size() != 1 || Guard.Index->dependsOnOpaque())
    return false;
  const Term *Index = asLaunched(Context, Call, Guard.Index);
  const Term *Size = asLaunched(Context, Call, Guard.Size);
  if (!Index || !Size || Size->Type.Floating || !rises(Index))
    return false;
  unsigned D = Blocks[0]->Unknown->Index;
  for (const Path &Way : Context.paths(Call, {Call.Grid.Dim[D], Call.Block.Dim[D], Size, Index})) {
    Axis Of{Way.Values[0], Way.Values[1], Way.Values[2], Way.Values[3], Blocks[0]};
    std::vector<const Term *> Others = symbolsIn(Of.Index);
    llvm::erase_if(Others, isIndex);
    // An offset that the host gives, or a grid that follows something else, hides the proportion.
    if (!Way.ForksOnOpaque && !Way.CountsLoop && !Of.Width->dependsOnOpaque() &&
        symbolsIn({Of.Blocks, Of.Width}) == symbolsIn({Of.Items, Of.Width}) &&
        llvm::all_of(Others, [&](const Term *Each) { return shareSymbols(Each, Of.Width); }) &&
        reportOnPath(Context, Call, Guard, Of, Way.Condition))
      return true;
  }
  return false;
}

} // namespace launchlint
