#include "Common/Violation.h"
#include "LaunchUse.h"
#include "models/inputs.h"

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

/// Whether the same code launches a larger block for other inputs.
bool hasLargerAlternative(const CheckContext &Context, const Launch &Call, int64_t Threads) {
  return llvm::any_of(Context.Facts.Host.Launches, [&](const Launch &Other) {
    bool IsAlternative = Other.EntryAt == Call.EntryAt && Other.Reached != Call.Reached &&
                         (Other.KernelName == Call.KernelName || Other.Callers == Call.Callers);
    if (&Other != &Call && !IsAlternative)
      return false;
    const Term *Size = Context.terms().product(Other.Block.Dim);
    return !Size->isConstant() || Size->Value > Threads;
  });
}

/// Whether an opaque test on the way may be keeping whole warps of 32 to the GPUs that have them.
bool mayBeForNarrowWarps(const CheckContext &Context, const Launch &Call, const Path &Way,
                         int64_t Threads) {
  auto NamesModel = [](const Term *Each) {
    return Each->Unknown->isOpaque() && models::GpuModelWords.matches(Each->Unknown->Name);
  };
  return Threads % NarrowestWarp == 0 && Way.Condition->dependsOnOpaque() &&
         (llvm::any_of(symbolsIn(Way.Condition), NamesModel) ||
          hasLargerAlternative(Context, Call, Threads));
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

/// Idle lanes are the price of a block that fits the data. Reading from them is a mistake.
void checkRunTimeBlock(CheckContext &Context, const Launch &Call, const Kernel &Launched) {
  if (!Launched.Body.ReadsLastLanes || Call.IsFromMain || !isSizedByProblem(Call))
    return;
  TermPool &Terms = Context.terms();
  int64_t Lanes = Context.limits().WarpSize;
  const Term *Threads = Context.Solve.onTarget(Terms.product(Call.Block.Dim), Context.On);
  Claim Claimed{{Call.Block.Dim.begin(), Call.Block.Dim.end()}, nullptr, {}, Overflow::Never};
  llvm::copy_if(symbolsIn(Threads), std::back_inserter(Claimed.Quoted),
                [](const Term *Each) { return Each->Unknown->isInput(); });
  // Half a warp over is what an everyday size leaves, so it makes the better example.
  for (int64_t Partial : {48, 80, 144, 272, 40, 200, 36, 33, 1000}) {
    Claimed.Holds = Terms.both(Context.Solve.onTarget(Call.Reached, Context.On),
                               Terms.equals(Threads, Partial));
    if (std::optional<Proof> Proven = Context.prove(Call, Claimed)) {
      Context
          .report(Level::Warning, Call, Call.Block.Where,
                  formatv("{0}the block of {1} threads ends in a warp of {2} lanes, but '{3}' "
                          "shuffles {4}",
                          withInputs(Context, Claimed, *Proven), Partial, Partial % Lanes,
                          Launched.Name, Lanes == NarrowestWarp ? "among all 32" : "with more"))
          .proven(Claimed, *Proven)
          .note(Launched.Body.ReadsLastLanes, "what this reads from the missing lanes is undefined")
          .note(Call.Block.SetAt[0] ? Call.Block.SetAt[0] : Call.Where,
                formatv("round the block up with (threads + {0}) / {1} * {1}, or refuse such sizes",
                        Lanes - 1, Lanes));
      return;
    }
  }
}

void onLaunch(CheckContext &Context, const Launch &Call) {
  const Arch &Limits = Context.limits();
  const Kernel *Launched = Context.kernelOf(Call);
  if (Launched && Launched->Tile)
    return;
  size_t Before = Context.Drafts.size();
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
    if (Threads < Limits.WarpSize && !UsesFullWarp && isDispatched(Call, Way) &&
        hasLargerAlternative(Context, Call, Threads))
      return;
    bool IsSmallOnPurpose = Threads < Limits.WarpSize && (IsLone || isDispatched(Call, Way) ||
                                                          (Launched && Launched->Body.Observes));
    bool IsHarmless =
        mayBeForNarrowWarps(Context, Call, Way, Threads) ||
        (!UsesFullWarp && (IsSmallOnPurpose || (Launched && isSwept(Context, *Launched, Threads))));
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
  if (Launched && Context.Drafts.size() == Before)
    checkRunTimeBlock(Context, Call, *Launched);
}

} // namespace

const Check check::WarpMultiple{.OnLaunch = onLaunch};

} // namespace launchlint
