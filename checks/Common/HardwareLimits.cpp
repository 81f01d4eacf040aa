#include "Common/HardwareLimits.h"

using llvm::formatv;

namespace launchlint {
namespace {

/// A block that is too large by its known dimensions alone is so whatever the others are.
std::optional<Violation> findTooManyThreads(const CheckContext &Context, const Launch &Call,
                                            int64_t Limit, Failures Wanted) {
  auto KnownPart = [&](llvm::ArrayRef<const Term *> Values) {
    return Context.terms().product(llvm::to_vector(
        llvm::make_filter_range(Values, [](const Term *Each) { return Each->isConstant(); })));
  };
  std::optional<Violation> Certain = findViolation(
      Context, Call, {Call.Block.Dim, KnownPart, Number(Limit)}, Failures::FromSource);
  if (Certain && Certain->Severity == Level::Error && !Certain->IsPlaceholder)
    return Wanted == Failures::FromSource ? Certain : std::nullopt;
  return findViolation(
      Context, Call, {.Values = Call.Block.Dim, .Limit = Number(Limit), .Ordinary = Strain::Block},
      Wanted);
}

bool checkDimensions(CheckContext &Context, const Launch &Call, const Shape &Set,
                     llvm::StringRef What, const Dims &Limits, Failures Wanted, unsigned First) {
  for (unsigned D = First; D < 3; ++D) {
    Strain Kind = &Set == &Call.Block ? Strain::Block : D > 0 ? Strain::Grid : Strain::None;
    std::optional<Violation> Found =
        findViolation(Context, Call,
                      {.Values = Set.Dim[D], .Limit = Number(Limits[D]), .Ordinary = Kind}, Wanted);
    if (!Found)
      continue;
    Draft &Made = report(Context, Call, *Found, Set.Where,
                         formatv("{0} is {1}, above the limit of %limit", dimensionName(What, D),
                                 Found->Measured))
                      .limit(Limits[D]);
    Dims Shown{1, 1, 1};
    Shown[D] = Found->Values[0];
    noteShape(Made, Call, Set, What, Shown);
    if (Shown[D] > IntType.max() && Found->With.empty())
      Made.advise(formatv("that is {0} converted to unsigned", int32_t(Shown[D])));
    else if (D > 0)
      Made.advise(&Set == &Call.Grid
                      ? "move the large dimension to grid.x, or cap it and let the kernel loop"
                      : "move the large dimension to block.x or block.y");
    return true;
  }
  return false;
}

} // namespace

void checkBlockLimits(CheckContext &Context, const Launch &Call, Failures Wanted) {
  const Arch &Limits = Context.limits();
  std::optional<Violation> Found =
      findTooManyThreads(Context, Call, Limits.MaxThreadsPerBlock, Wanted);
  // Of two failures that need inputs, that of block.z comes at the smaller ones.
  if ((!Found || Found->Severity != Level::Error) &&
      checkDimensions(Context, Call, Call.Block, "block", Limits.MaxBlockDims, Wanted, 2))
    return;
  if (!Found)
    return;
  Draft &Made = report(Context, Call, *Found, Call.Block.Where,
                       formatv("block of {0} threads exceeds the limit of %limit", Found->Measured))
                    .limit(Limits.MaxThreadsPerBlock);
  noteShape(Made, Call, Call.Block, "block", Found->Values);
  Made.advise(kernelText(Context, Call) + " will not run; use more blocks of fewer threads");
}

bool checkBounds(CheckContext &Context, const Launch &Call, Failures Wanted) {
  const Kernel *Launched = Context.kernelOf(Call);
  if (!Launched)
    return false;
  const AttributeValue *Own = Launched->Effective && Launched->Effective->MaxThreads
                                  ? &*Launched->Effective->MaxThreads
                                  : nullptr;
  std::optional<int64_t> Bound = Own                   ? Own->Value
                                 : Launched->IsDefined ? Context.On.DefaultBound
                                                       : std::nullopt;
  // A bound that the hardware's limit makes idle is left to that limit's check.
  if (!Bound || *Bound <= 0 || *Bound >= Context.limits().MaxThreadsPerBlock)
    return false;
  std::optional<Violation> Found = findTooManyThreads(Context, Call, *Bound, Wanted);
  if (!Found)
    return false;
  Draft &Made = report(Context, Call, *Found, Call.Block.Where,
                       formatv("block of {0} threads exceeds the {1} that '{2}' allows",
                               Found->Measured, *Bound, Launched->Name));
  noteShape(Made, Call, Call.Block, "block", Found->Values);
  if (Own) {
    Made.note(Own->Where, "bound declared here; raise it, or launch smaller blocks");
    for (const Note &Step : Own->Macro)
      Made.note(Step.Where, Step.Message);
  } else {
    Made.note(Launched->Where,
              "it has no __launch_bounds__, so --gpu-max-threads-per-block applies");
  }
  return true;
}

void checkGridLimits(CheckContext &Context, const Launch &Call, Failures Wanted) {
  const Arch &Limits = Context.limits();
  // No 32-bit count is too large for grid.x unless it overflows, which has a check of its own.
  unsigned First = Wanted == Failures::Unchecked;
  if (checkDimensions(Context, Call, Call.Grid, "grid", Limits.MaxGridDims, Wanted, First) ||
      !Limits.MaxThreadsPerGridDim)
    return;
  for (unsigned D = First; D < 3; ++D)
    if (std::optional<Violation> Found =
            findViolation(Context, Call,
                          {.Values = {Call.Grid.Dim[D], Call.Block.Dim[D]},
                           .Limit = Number(*Limits.MaxThreadsPerGridDim)},
                          Wanted)) {
      report(Context, Call, *Found, Call.Grid.Where,
             formatv("{0} times {1} is {2} threads, above the limit of %limit",
                     dimensionName("grid", D), dimensionName("block", D), Found->Measured))
          .limit(*Limits.MaxThreadsPerGridDim)
          .advise("cap the grid and let the kernel loop");
      return;
    }
}

} // namespace launchlint
