#include "LaunchUse.h"
#include "Arch/Occupancy.h"
#include "Judge/Judge.h"

namespace launchlint {
namespace {

bool isConstant(const Term *Value) { return Value->isConstant(); }

/// block-mismatch starts from a block that is known, and so does most of warp-multiple.
void noteBlocks(const Launch &Call, const Target &On, Solver &Solve, LaunchUse &Use) {
  for (const Path &Way : Solve.paths(Call.Reached, Call.Block.Dim, On)) {
    Number Most = 1;
    for (const Interval &Span : Solve.spansOf(Way))
      Most = Most * Span.Most;
    Use.HasLargeBlock |= !Way.ForksOnOpaque && isLargeBlock(*On.Limits, Most);
    if (!Way.ForksOnOpaque && llvm::all_of(Way.Values, isConstant)) {
      Use.HasExactBlock = true;
      Use.HasPartialWarp |= Most % On.Limits->WarpSize != 0;
    }
  }
  Use.MayEndInPartialWarp |= isSizedByProblem(Call);
}

/// grid-coverage needs a dimension that is divided among threads, or clamped.
bool mayFallShort(const Term *Blocks, const Term *Width) {
  auto IsClamp = [](const Term *Part) {
    return Part->Operation == Op::Min || Part->is(UsualGridClamp);
  };
  return !Width->dependsOn(Symbol::External) && !Width->dependsOnOpaque() &&
         !isBeyondJudging(Blocks) &&
         (Width->is(1) ? llvm::any_of(subterms(Blocks), IsClamp) : mayBeRoundedDown(Blocks));
}

/// shared-memory-too-small follows a size in one input.
bool isFollowed(const Term *Bytes) {
  std::vector<const Term *> Unknowns = symbolsIn(Bytes);
  return Unknowns.empty() || (Unknowns.size() == 1 && Unknowns[0]->Unknown->isInput());
}

bool hasSharedSize(const Launch &Call, const Target &On, Solver &Solve) {
  const Term *Bytes = Solve.onTarget(Call.Shared, On);
  return isFollowed(Bytes) ||
         (!isBeyondJudging(Bytes) &&
          llvm::any_of(Solve.paths(Call.Reached, Call.Shared, On),
                       [](const Path &Way) { return isFollowed(Way.Values[0]); }));
}

/// Goes by the form of the term alone.
bool isWholeWarps(const Term *Threads) {
  Threads = stripConversions(Threads);
  if (Threads->isConstant())
    return Threads->Value % NarrowestWarp == 0;
  if (Threads->Operation == Op::Mul || Threads->Operation == Op::BitAnd)
    return llvm::any_of(Threads->operands(), isWholeWarps);
  return llvm::is_contained({Op::Min, Op::Max}, Threads->Operation) &&
         llvm::all_of(Threads->operands(), isWholeWarps);
}

} // namespace

bool isLargeBlock(const Arch &Limits, Number Threads) {
  constexpr int64_t UsualRegisters = 64;
  return Limits.Maker == Vendor::Nvidia && Threads <= Limits.MaxThreadsPerBlock &&
         Threads > mostThreadsWith(Limits, UsualRegisters + 1);
}

bool isSizedByProblem(const Launch &Call) {
  if (llvm::any_of(Call.Block.Dim, isWholeWarps) ||
      llvm::any_of(Call.Block.Dim, std::mem_fn(&Term::dependsOnOpaque)))
    return false;
  return llvm::any_of(symbolsIn(Call.Block.Dim), [&](const Term *Each) {
    const Symbol &Meaning = *Each->Unknown;
    return Meaning.isInput() && (Meaning.Shape || shareSymbols(Each, Call.Arguments));
  });
}

bool mayBeRoundedDown(const Term *Blocks) {
  return Blocks->isConstant() || llvm::any_of(subterms(Blocks), [](const Term *Part) {
           return Part->Type.Floating || Part->dependsOn(Symbol::Device) ||
                  llvm::is_contained({Op::Div, Op::Shr, Op::Min, Op::Select}, Part->Operation);
         });
}

LaunchUse useOf(const Launch &Call, llvm::ArrayRef<Target> Targets, Solver &Solve) {
  LaunchUse Use;
  for (const Target &On : Targets) {
    noteBlocks(Call, On, Solve, Use);
    for (auto [Blocks, Width] : llvm::zip(Call.Grid.Dim, Call.Block.Dim))
      Use.MayFallShort = Use.MayFallShort || mayFallShort(Blocks, Solve.onTarget(Width, On));
    Use.HasSharedSize = Use.HasSharedSize || hasSharedSize(Call, On, Solve);
  }
  Use.MayOvershoot = shareSymbols(Call.Grid.Dim, Call.Arguments);
  return Use;
}

} // namespace launchlint
