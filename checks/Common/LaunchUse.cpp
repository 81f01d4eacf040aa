#include "LaunchUse.h"
#include "Judge/Judge.h"

namespace launchlint {
namespace {

bool isConstant(const Term *Value) { return Value->isConstant(); }

/// warp-multiple and block-mismatch start from a block that is known.
void noteBlocks(const Launch &Call, const Target &On, Solver &Solve, LaunchUse &Use) {
  for (const Path &Way : Solve.paths(Call.Reached, Call.Block.Dim, On))
    if (!Way.ForksOnOpaque && llvm::all_of(Way.Values, isConstant)) {
      Use.HasExactBlock = true;
      Use.HasPartialWarp |= Solve.terms().product(Way.Values)->Value % On.Limits->WarpSize != 0;
    }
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

} // namespace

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
    // shared-memory-too-small follows a size in one input.
    std::vector<const Term *> Unknowns = symbolsIn(Solve.onTarget(Call.Shared, On));
    Use.HasSharedSize |=
        Unknowns.empty() || (Unknowns.size() == 1 && Unknowns[0]->Unknown->isInput());
  }
  return Use;
}

} // namespace launchlint
