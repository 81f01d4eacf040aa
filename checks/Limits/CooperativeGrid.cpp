#include "Arch/Occupancy.h"
#include "Common/Intent.h"
#include "Common/KernelSettings.h"
#include "Common/Violation.h"
#include "models/sizes.h"

using llvm::formatv;

namespace launchlint {
namespace {

/// An upper bound: what is not known about the block counts as the least it can be.
int64_t mostBlocksPerSM(const CheckContext &Context, const Launch &Call) {
  const Kernel *Launched = Context.kernelOf(Call);
  auto Least = [&](const Term *Value, int64_t Otherwise) {
    Value = Context.Solve.onTarget(Value, Context.On);
    return Value->isConstant() && Value->Value <= IntType.max() ? int64_t(Value->Value) : Otherwise;
  };
  return occupancyOf(
             Context.limits(),
             {.Threads = std::max<int64_t>(Least(Context.terms().product(Call.Block.Dim), 1), 1),
              .SharedBytes = Least(Call.Shared, 0) + (Launched ? Launched->Body.StaticShared : 0)})
      .BlocksPerSM;
}

/// An upper bound. A cluster lies within one group of SMs, and large ones leave some SMs empty.
int64_t mostResident(const CheckContext &Context, const Launch &Call, int64_t PerSM, int64_t SMs) {
  std::array<const Term *, 3> Cluster = clusterOfLaunch(Context, Call);
  const Term *Size =
      Cluster[0] ? Context.Solve.onTarget(Context.terms().product(Cluster), Context.On) : nullptr;
  if (!Size || !Size->isConstant() || Size->Value < 2 || Size->Value > Number(SMs))
    return PerSM * SMs;
  const Arch &Limits = Context.limits();
  auto Blocks = int64_t(Size->Value);
  int64_t Room = std::min(PerSM, Limits.MaxClusteredBlocksPerSM.value_or(PerSM)) * SMs;
  return (Room - (Blocks > Limits.MaxFillingCluster.value_or(Blocks))) / Blocks * Blocks;
}

void onLaunch(CheckContext &Context, const Launch &Call) {
  if (!Call.IsCooperative)
    return;
  // A grid that is handed over, whole or as a cap, was sized by code out of sight.
  for (const Term *Given : symbolsIn(Call.Grid.Dim))
    if (models::GivenGridWords.matches(Given->Unknown->Name) ||
        (Given == stripConversions(Call.Grid.Dim[0]) &&
         (Given->Unknown->Origin == Symbol::External ||
          llvm::StringRef(Given->Unknown->Name).ends_with(".x"))))
      return;
  // A block that does not fit at all is another check's finding.
  int64_t PerSM = mostBlocksPerSM(Context, Call);
  if (PerSM == 0)
    return;
  constexpr llvm::StringLiteral Advice =
      "size the grid as cudaOccupancyMaxActiveBlocksPerMultiprocessor x SMs, and let the kernel "
      "loop";

  // A multiple of the number of SMs is judged with that number filled in.
  Target Largest = Context.largestProduct();
  if (!Largest.Multiprocessors)
    return;
  CheckContext OnLargest = Context.trialOn(Largest);
  int64_t Resident = mostResident(Context, Call, PerSM, *Largest.Multiprocessors);
  for (Failures Wanted : {Failures::FromSource, Failures::Unchecked})
    if (std::optional<Violation> Found = findViolation(
            OnLargest, Call, {.Values = Call.Grid.Dim, .Limit = Number(Resident)}, Wanted)) {
      Context
          .report(Level::Warning, Call, Call.Grid.Where,
                  Wanted == Failures::Unchecked
                      ? "cooperative grid grows with the input, but all its blocks must be "
                        "resident, and there is room for at most %limit"
                      : formatv("{0}cooperative grid of {1} blocks must be resident, but there is "
                                "room for at most %limit",
                                Found->With, Found->Measured)
                            .str())
          .limit(Resident)
          .proven(Found->Claimed, Found->Proven)
          .advise(Wanted == Failures::Unchecked
                      ? Found->With + "it has " + Found->Measured + " blocks; " + Advice.str()
                      : Advice.str())
          .IsPlaceholder = Found->IsPlaceholder;
      lowerIfExpected(Context.Drafts.back(), Context, Call);
      return;
    }
}

} // namespace

const Check check::CooperativeGrid{.OnLaunch = onLaunch};

} // namespace launchlint
