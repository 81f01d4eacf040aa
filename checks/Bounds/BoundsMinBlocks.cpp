#include "Arch/Occupancy.h"
#include "Check.h"

using llvm::formatv;

namespace launchlint {
namespace {

struct Hint {
  int64_t Threads = 0, Blocks = 0;
};

std::optional<Hint> hintOf(const Kernel &Function) {
  const std::optional<Bounds> &Given = Function.Effective;
  if (!Given || !Given->MinBlocks || !Given->MinBlocks->Value || !Given->MaxThreads)
    return std::nullopt;
  // A first argument that is not known is at least one thread.
  return Hint{Given->MaxThreads->Value.value_or(1), *Given->MinBlocks->Value};
}

int64_t mostThatFit(const Arch &Limits, int64_t Threads) {
  if (Limits.Maker == Vendor::Amd)
    return Limits.MaxWavesPerUnit;
  return std::min<int64_t>(Limits.MaxBlocksPerSM,
                           Limits.MaxThreadsPerSM /
                               llvm::alignTo(std::max<int64_t>(Threads, 1), Limits.WarpSize));
}

/// Suggests the largest hint that suits every target and every instantiation that shares it.
void suggest(Draft &Made, const CheckContext &Context, const Kernel &Function) {
  const AttributeValue &Written = *Function.Effective->MinBlocks;
  int64_t Fits = std::numeric_limits<int64_t>::max();
  bool IsKnown = true;
  for (const Target &On : Context.Settings.Targets)
    for (const auto &[Key, Other] : Context.Facts.passFor(On.Name).Kernels)
      if (std::optional<Hint> Asked =
              Other.Where == Function.Where ? hintOf(Other) : std::nullopt) {
        Fits = std::min(Fits, mostThatFit(*On.Limits, Asked->Threads));
        IsKnown &= Other.Effective->MaxThreads->Value.has_value();
      }
  bool IsNvidia = Context.limits().Maker == Vendor::Nvidia;
  std::string Advice = IsNvidia ? "ptxas ignores the hint there"
                                : "in HIP it does not count blocks, and the compiler drops it";
  if (IsKnown && Fits > 0)
    Advice +=
        formatv("; {0} fits{1}", Fits, Context.Settings.Targets.size() > 1 ? " every target" : "");
  Made.advise(Advice);
  // On AMD the author most likely counted blocks, and the largest number of waves is not the
  // intent.
  if (IsKnown && Fits > 0 && Written.IsLiteral && IsNvidia)
    Made.Fix = {{Written.Where, std::to_string(Fits)}};
}

void onKernel(CheckContext &Context, const Kernel &Function) {
  const Arch &Limits = Context.limits();
  std::optional<Hint> Asked = hintOf(Function);
  if (!Asked || Asked->Blocks <= 0 || Asked->Threads > Limits.MaxThreadsPerBlock)
    return;
  auto [Threads, Blocks] = *Asked;
  auto Report = [&](const llvm::Twine &Message, int64_t Limit) -> Draft & {
    return Context.report(Level::Warning, Function, Function.Effective->MinBlocks->Where, Message)
        .limit(Limit);
  };
  if (Limits.Maker == Vendor::Amd) {
    if (Blocks > Limits.MaxWavesPerUnit)
      suggest(Report(formatv("{0} waves per execution unit exceed the limit of %limit", Blocks),
                     Limits.MaxWavesPerUnit),
              Context, Function);
    return;
  }
  if (Threads == 0)
    Context.report(Level::Warning, Function, Function.Effective->MinBlocks->Where,
                   formatv("ptxas ignores the {0} per SM, as the first argument is 0",
                           counted(Blocks, "block")));
  if (Threads <= 0)
    return;

  auto Rounded = int64_t(llvm::alignTo(Threads, Limits.WarpSize));
  if (Function.Effective->MaxThreads->Value && Rounded * Blocks > Limits.MaxThreadsPerSM)
    return suggest(
        Report(formatv("{0} of {1} threads need {2} threads per SM{3}, but the limit is %limit",
                       counted(Blocks, "block"), Threads, Rounded * Blocks,
                       Rounded == Threads ? "" : " in whole warps"),
               Limits.MaxThreadsPerSM),
        Context, Function);
  if (Blocks > Limits.MaxBlocksPerSM)
    return suggest(Report(formatv("{0} blocks per SM exceed the limit of %limit", Blocks),
                          Limits.MaxBlocksPerSM),
                   Context, Function);
  int64_t Static = Function.Body.StaticShared;
  std::optional<int64_t> Room =
      occupancyOf(Limits, {.Threads = Threads, .SharedBytes = Static}).BySharedMemory;
  if (Static > 0 && Static <= Limits.SharedPerBlock && Room && *Room < Blocks)
    Report(formatv("{0} blocks per SM are asked for, but {1} bytes of static shared memory each "
                   "leave room for %limit",
                   Blocks, Static),
           *Room)
        .note(Function.Body.LargestShared,
              "the hint caps registers for blocks that this variable keeps out");
}

} // namespace

const Check check::BoundsMinBlocks{.OnKernel = onKernel};

} // namespace launchlint
