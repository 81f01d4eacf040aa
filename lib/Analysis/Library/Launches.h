#pragma once

#include "Analysis/Evaluator.h"

namespace launchlint {

struct LaunchApi;

/// These read the kernel and the configuration of a launch, and hand them to the `Recorder`.
const Value *evaluateChevrons(Evaluator &Run, const clang::Expr *Site, const ChevronSyntax &Syntax);
const Value *callLaunchApi(Evaluator &Run, const Call &Made, const LaunchApi &Api,
                           clang::SourceLocation At);
/// Gives a launch that was recorded as a graph's node one more attribute.
const Value *setNodeAttribute(Evaluator &Run, const Call &Made);

} // namespace launchlint
