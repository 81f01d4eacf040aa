#include "Check.h"

using llvm::formatv;

namespace launchlint {
namespace {

std::optional<int64_t> boundOf(const Kernel &Function) {
  return Function.Effective && Function.Effective->MaxThreads
             ? Function.Effective->MaxThreads->Value
             : std::nullopt;
}

/// Whether one place instantiates it beside sizes that fit, and no launch is seen to pick it.
bool isOnlyOffered(const CheckContext &Context, const Kernel &Function) {
  auto IsSibling = [&](const Kernel &Other) {
    std::optional<int64_t> Bound = boundOf(Other);
    return Other.Where == Function.Where && Other.InstantiatedAt == Function.InstantiatedAt &&
           Bound && *Bound <= Context.limits().MaxThreadsPerBlock;
  };
  auto Picks = [&](const Launch &Call) {
    return Context.kernelOf(Call) == &Function && !Call.IsDormant &&
           !Call.Reached->dependsOnOpaque() && Context.mayHold(Call.Reached);
  };
  return Function.InstantiatedAt &&
         llvm::any_of(llvm::make_second_range(Context.Facts.passFor(Context.On.Name).Kernels),
                      IsSibling) &&
         llvm::none_of(Context.Facts.Host.Launches, Picks);
}

void onKernel(CheckContext &Context, const Kernel &Function) {
  if (!Function.Effective || !Function.Effective->MaxThreads)
    return;
  const auto &[Threads, Where, IsLiteral, Macro] = *Function.Effective->MaxThreads;
  int64_t Limit = Context.limits().MaxThreadsPerBlock;
  if (Threads && *Threads < 0)
    Context.report(
        Level::Warning, Function, Where,
        formatv("bound of {0} threads is negative, so the compiler ignores it", *Threads));
  else if (Threads && *Threads > Limit)
    Context
        .report(isOnlyOffered(Context, Function) ? Level::Remark : Level::Warning, Function, Where,
                formatv("bound of {0} threads exceeds the block limit of %limit", *Threads))
        .limit(Limit)
        .advise("no block can be that large; give the largest block that is launched");
}

} // namespace

const Check check::BoundsMaxThreads{.OnKernel = onKernel};

} // namespace launchlint
