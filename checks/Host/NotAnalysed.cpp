#include "Check.h"

namespace launchlint {
namespace {

void onUnit(CheckContext &Context) {
  for (const LostLaunch &Lost : Context.Facts.Host.Lost)
    Context.report(
        Level::Remark, Lost.Where,
        "this launch was not analysed: " +
            (Lost.Cause.empty() ? "the code around it could not be parsed" : Lost.Cause));
}

} // namespace

const Check check::NotAnalysed{.Severity = Level::Remark, .OnUnit = onUnit};

} // namespace launchlint
