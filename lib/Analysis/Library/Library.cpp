#include "Analysis/Library/Library.h"
#include "Analysis/Library/Containers.h"
#include "Analysis/Library/Functions.h"
#include "Analysis/Library/Queries.h"
#include "Analysis/Library/Runtime.h"
#include "Analysis/Library/Texts.h"
#include "Analysis/Library/Thrust.h"
#include "Analysis/Library/Variants.h"

using namespace clang;

namespace launchlint {

/// Traits, limits and whatever else is a constant.
const Value *Library::foldByClang(const Call &Made) {
  if (!Made.isResolved() || (!Made.Callee->isConstexpr() && !Made.Callee->getBuiltinID()) ||
      !Made.Site->getType()->isIntegralOrEnumerationType())
    return nullptr;
  std::optional<llvm::APSInt> Constant = constantOf(Run.Context, Made.Site);
  return Constant ? Run.literal(*Constant, Made.Site->getType()) : nullptr;
}

const Value *Library::call(const Call &Made) {
  if (const Value *Result = callRuntime(Run, Made))
    return Result;
  if (const Value *Result = foldByClang(Made))
    return Result;
  if (const Value *Result = Run.isInKernel() ? nullptr : Torch.call(Made))
    return Result;
  if (const Value *Result =
          Made.Object ? callThrustVector(Run, Made) : callStandardFunction(Run, Made))
    return Result;
  for (auto Model : {callText, callVariant, callContainer, callQuery})
    if (const Value *Result = Model(Run, Made))
      return Result;
  return nullptr;
}

const Value *Library::construct(const Call &Made) {
  if (!cast<CXXMethodDecl>(Made.Callee)->getParent()->isInStdNamespace()) {
    const Value *Result = callThrustVector(Run, Made);
    return Result ? Result : Torch.call(Made);
  }
  for (auto Model : {callText, callVariant, constructContainer, callQuery})
    if (const Value *Result = Model(Run, Made))
      return Result;
  return nullptr;
}

} // namespace launchlint
