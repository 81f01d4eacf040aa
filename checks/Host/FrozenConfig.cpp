#include "Check.h"

using llvm::formatv;

namespace launchlint {
namespace {

void onLaunch(CheckContext &Context, const Launch &Call) {
  if (!Call.Frozen)
    return;
  // A kernel that strides over its grid does all its work in a grid of any size.
  const Kernel *Launched = Context.kernelOf(Call);
  bool IsHarmless = Launched && llvm::is_contained(Launched->Body.ReadsGridDim, true) &&
                    !Call.Shared->dependsOnOpaque() &&
                    !Context.terms().product(Call.Block.Dim)->dependsOnOpaque();
  Context
      .report(IsHarmless ? Level::Remark : Level::Warning, Call, Call.Where,
              formatv("the launch is sized by '{0}', which keeps its value from the first call",
                      Call.Frozen->Name))
      .note(Call.Frozen->Where, "it is static, but computed from a parameter; drop 'static'");
}

} // namespace

const Check check::FrozenConfig{.OnLaunch = onLaunch};

} // namespace launchlint
