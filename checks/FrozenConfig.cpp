#include "Check.h"

using llvm::formatv;

namespace launchlint {
namespace {

void onLaunch(CheckContext &Context, const Launch &Call) {
  if (Call.Frozen)
    Context
        .report(Level::Warning, Call, Call.Where,
                formatv("the launch is sized by '{0}', which keeps its value from the first call",
                        Call.Frozen->Name))
        .note(Call.Frozen->Where, "it is static, but computed from a parameter; drop 'static'");
}

} // namespace

const Check check::FrozenConfig{.OnLaunch = onLaunch};

} // namespace launchlint
