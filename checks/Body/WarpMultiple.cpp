#include "Common/Violation.h"

using llvm::formatv;

namespace launchlint {
namespace {

/// Whether inputs choose this size among others, as in a `switch` on the problem's size.
bool isDispatched(const Launch &Call, const Path &Way) {
  if (!llvm::all_of(Call.Block.Dim, [](const Term *Each) { return Each->isConstant(); }))
    return true;
  return llvm::any_of(conjuncts(Way.Condition), [](const Term *Test) {
    bool PicksSmall = Test->Operation == Op::Equal ||
                      (Test->Operation == Op::Less && Test->operand(1)->isConstant()) ||
                      (Test->Operation == Op::Not && Test->operand(0)->Operation == Op::Less &&
                       Test->operand(0)->operand(0)->isConstant());
    return PicksSmall && !Test->dependsOn(Symbol::Status);
  });
}

/// Whether the kernel's template is built for this size and for several other odd ones, as in a
/// test of partial warps.
bool isSwept(const CheckContext &Context, const Kernel &Launched, int64_t Threads) {
  constexpr size_t SweptSizes = 4;
  auto IsBuiltFor = [](const Kernel &Each, int64_t Size) {
    return llvm::is_contained(Each.TemplateNumbers, Size);
  };
  if (!IsBuiltFor(Launched, Threads))
    return false;
  std::set<int64_t> Odd;
  for (const Launch &Other : Context.Facts.Host.Launches) {
    const Term *Size = Context.terms().product(Other.Block.Dim);
    if (!Size->isConstant() || Size->Value > Context.limits().MaxThreadsPerBlock ||
        int64_t(Size->Value) % Context.limits().WarpSize == 0)
      continue;
    const Kernel *Sibling = Context.kernelOf(Other);
    if (Sibling && Sibling->Where == Launched.Where && IsBuiltFor(*Sibling, int64_t(Size->Value)))
      Odd.insert(int64_t(Size->Value));
  }
  return Odd.size() >= SweptSizes;
}

void onLaunch(CheckContext &Context, const Launch &Call) {
  const Arch &Limits = Context.limits();
  const Kernel *Launched = Context.kernelOf(Call);
  if (Launched && Launched->Tile)
    return;
  Context.forEachExact(Call, Call.Block.Dim, [&](llvm::ArrayRef<int64_t> Block, const Path &Way) {
    int64_t Threads = productOf(Block);
    if (Threads > Limits.MaxThreadsPerBlock || Threads % Limits.WarpSize == 0)
      return;
    bool IsLone =
        llvm::all_of(Context.Solve.paths(Way.Condition, Call.Grid.Dim, Context.On),
                     [&](const Path &Grid) { return Context.terms().product(Grid.Values)->is(1); });
    if (Threads == 1 && IsLone)
      return;

    bool UsesFullWarp = Launched && Launched->Body.FullWarpOperation;
    bool IsSmallOnPurpose = Threads < Limits.WarpSize && (IsLone || isDispatched(Call, Way) ||
                                                          (Launched && Launched->Body.Observes));
    bool IsHarmless =
        !UsesFullWarp && (IsSmallOnPurpose || (Launched && isSwept(Context, *Launched, Threads)));
    auto Whole = int64_t(llvm::alignTo(Threads, Limits.WarpSize));
    Draft &Made = Context.report(
        IsHarmless ? Level::Remark : Level::Warning, Call, Call.Block.Where,
        formatv("block of {0} is no multiple of the {1}-lane {2}, so {3} of {4} lanes idle",
                counted(Threads, "thread"), Limits.WarpSize,
                Limits.Maker == Vendor::Amd ? "wavefront" : "warp", Whole - Threads, Whole));
    noteShape(Made, Call, Call.Block, "block", Block);
    if (UsesFullWarp)
      Made.note(
          Launched->Body.FullWarpOperation,
          formatv("{0} names all lanes here, and what it reads from the missing ones is undefined",
                  Launched->Body.FullWarpOperationName));
    Made.advise(formatv("{0} threads take the same room", Whole));
  });
}

} // namespace

const Check check::WarpMultiple{.OnLaunch = onLaunch};

} // namespace launchlint
