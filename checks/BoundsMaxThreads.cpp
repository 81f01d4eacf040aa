#include "Check.h"

using llvm::formatv;

namespace launchlint {
namespace {

void onKernel(CheckContext &Context, const Kernel &Function) {
  if (!Function.Effective || !Function.Effective->MaxThreads)
    return;
  const auto &[Threads, Where, IsLiteral] = *Function.Effective->MaxThreads;
  int64_t Limit = Context.limits().MaxThreadsPerBlock;
  if (Threads && *Threads < 0)
    Context.report(
        Level::Warning, Function, Where,
        formatv("bound of {0} threads is negative, so the compiler ignores it", *Threads));
  else if (Threads && *Threads > Limit)
    Context
        .report(Level::Warning, Function, Where,
                formatv("bound of {0} threads exceeds the block limit of %limit", *Threads))
        .limit(Limit)
        .advise("no block can be that large; give the largest block that is launched");
}

} // namespace

const Check check::BoundsMaxThreads{.OnKernel = onKernel};

} // namespace launchlint
