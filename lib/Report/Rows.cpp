#include "Report/Rows.h"
#include "Arch/Database.h"
#include "Solver/Footprint.h"
#include "Solver/Solver.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;

namespace launchlint {
namespace {

Count countOf(const Amount &Size) {
  if (!Size || Size->Least < Number(INT64_MIN) || Size->Most > Number(INT64_MAX))
    return std::nullopt;
  return CountRange{int64_t(Size->Least), int64_t(Size->Most)};
}

int64_t cudaArchOf(const Target &On) {
  int64_t Value = 0;
  for (const std::string &Macro : On.macros())
    if (auto [Name, Digits] = StringRef(Macro).split('='); Name == "__CUDA_ARCH__")
      to_integer(Digits, Value);
  return Value;
}

KernelRow kernelRow(const Kernel *Callee, const Footprint &Needs, const Target &On,
                    int64_t CudaArch) {
  KernelRow Row{.Kernel = Callee ? Callee->Name : "",
                .BaseName = Callee ? Callee->BaseName : "",
                .Where = Callee ? Callee->Where : Location(),
                .IsDefined = Callee && Callee->IsDefined,
                .Target = On.Name,
                .ArchName = On.Limits->Name,
                .CudaArch = CudaArch,
                .WarpSize = On.Limits->WarpSize,
                .MaxThreadsPerSM = On.Limits->MaxThreadsPerSM,
                .MaxThreads = Needs.MaxThreads,
                .MinBlocks = Needs.MinBlocks,
                .MaxClusterBlocks = Needs.MaxClusterBlocks,
                .RegisterCap = Needs.RegisterCap,
                .Barriers = Needs.Barriers,
                .DeclaredShared = Callee ? Callee->Body.StaticShared : 0};
  Row.MinBlocksIgnored = Needs.MaxThreads && Needs.MinBlocks > 0 &&
                         !honoursMinBlocks(*On.Limits, *Needs.MaxThreads, *Needs.MinBlocks);
  if (Needs.StaticSharedIsExact)
    Row.StaticShared = Needs.StaticShared;
  if (Needs.Usage) {
    Row.Registers = Needs.Usage->Registers;
    Row.SpillStores = Needs.Usage->SpillStores;
    Row.SpillLoads = Needs.Usage->SpillLoads;
    Row.LocalBytes = Needs.Usage->LocalBytes;
    if (Needs.Usage->TargetName != On.Name)
      Row.BuiltFor = Needs.Usage->TargetName;
  }
  return Row;
}

std::string reasonUnlessExact(const Count &Size, ArrayRef<const Term *> Values) {
  return Size && Size->isExact() ? "" : reasonFor(Values);
}

LaunchRow launchRow(const Launch &Call, KernelRow Callee, const Residency &Fill, const Target &On) {
  LaunchRow Row{.Spelled = Call.Spelled ? Call.Spelled : Call.Where,
                .Where = Call.Where,
                .Callee = std::move(Callee),
                .Product = On.Product,
                .BlockSize = countOf(Fill.Case.Threads),
                .GridSize = countOf(Fill.Case.Blocks),
                .DynamicShared = countOf(Fill.Case.Shared),
                .CacheConfig = Fill.CacheConfig,
                .MaxWarps = On.Limits->MaxThreadsPerSM / On.Limits->WarpSize,
                .Demand = Fill.Demand,
                .Multiprocessors = On.Multiprocessors};
  if (Row.Callee.Kernel.empty())
    Row.Callee.Kernel = Row.Callee.BaseName = Call.KernelName;
  transform(Fill.Case.Block, Row.Block.begin(), countOf);
  transform(Fill.Case.Grid, Row.Grid.begin(), countOf);
  Row.Reasons = {Fill.Resident ? "" : Fill.Case.Reason,
                 reasonUnlessExact(Row.GridSize, Call.Grid.Dim),
                 reasonUnlessExact(Row.DynamicShared, Call.Shared)};
  Row.IsIdle = !Row.BlockSize && Call.isIdle();
  if (Fill.Resident) {
    Row.BlocksPerSM = Fill.Resident->BlocksPerSM;
    Row.Warps = Fill.Resident->Warps;
    Row.LimitedBy = Fill.Resident->LimitedBy;
    Row.IsUpperBound = !Fill.isExact() && Row.BlocksPerSM > 0;
    if (Fill.SharedIsExact && Row.BlocksPerSM > 0)
      Row.SharedConfig = Fill.Resident->SharedConfig;
  }
  return Row;
}

/// So that sm_90 comes before sm_100, and k<32> before k<128>.
int naturally(StringRef A, StringRef B) { return A.compare_numeric(B); }

bool comesBefore(const KernelRow &A, const KernelRow &B) {
  if (A.Where != B.Where)
    return A.Where < B.Where;
  if (int Order = naturally(A.Kernel + ' ' + A.Target, B.Kernel + ' ' + B.Target))
    return Order < 0;
  return A < B;
}

bool comesBefore(const LaunchRow &A, const LaunchRow &B) {
  if (auto Order = std::tie(A.Spelled, A.Where) <=> std::tie(B.Spelled, B.Where); Order != 0)
    return Order < 0;
  if (int Order = naturally(A.Callee.Kernel, B.Callee.Kernel))
    return Order < 0;
  auto Sizes = [](const LaunchRow &Row) {
    return std::tie(Row.Block, Row.Grid, Row.DynamicShared);
  };
  if (Sizes(A) != Sizes(B))
    return Sizes(A) < Sizes(B);
  if (int Order = naturally(A.Callee.Target, B.Callee.Target))
    return Order < 0;
  return A < B;
}

/// Drops the lesser rows whose key another row has that is not.
void dropLesser(std::vector<LaunchRow> &Rows, function_ref<bool(const LaunchRow &)> IsLesser,
                auto KeyOf) {
  std::map<decltype(KeyOf(Rows.front())), bool> HasBetter;
  for (const LaunchRow &Row : make_filter_range(Rows, IsLesser))
    HasBetter[KeyOf(Row)] = false;
  if (HasBetter.empty())
    return;
  for (const LaunchRow &Row : make_filter_range(Rows, std::not_fn(IsLesser)))
    if (auto Known = HasBetter.find(KeyOf(Row)); Known != HasBetter.end())
      Known->second = true;
  erase_if(Rows, [&](const LaunchRow &Row) { return IsLesser(Row) && HasBetter[KeyOf(Row)]; });
}

} // namespace

Arch KernelRow::limitsIn(const ArchDatabase &Database) const {
  Arch Limits = *Database.find(ArchName);
  Limits.WarpSize = WarpSize;
  Limits.MaxThreadsPerSM = MaxThreadsPerSM;
  return Limits;
}

std::optional<double> LaunchRow::occupancy() const {
  if (!Warps || !MaxWarps)
    return std::nullopt;
  return double(*Warps) / double(MaxWarps);
}

std::optional<double> LaunchRow::waves() const {
  if (!GridSize || !GridSize->isExact() || !Multiprocessors || BlocksPerSM.value_or(0) == 0)
    return std::nullopt;
  return double(GridSize->Most) / double(*BlocksPerSM * *Multiprocessors);
}

Count LaunchRow::threadCount() const {
  CountRange Threads;
  if (!BlockSize || !GridSize || MulOverflow(BlockSize->Least, GridSize->Least, Threads.Least) ||
      MulOverflow(BlockSize->Most, GridSize->Most, Threads.Most))
    return std::nullopt;
  return Threads;
}

void ReportRows::append(ReportRows Other) {
  std::ranges::move(Other.Launches, std::back_inserter(Launches));
  std::ranges::move(Other.Kernels, std::back_inserter(Kernels));
}

void ReportRows::sortAndMerge() {
  auto Before = [](const auto &A, const auto &B) { return comesBefore(A, B); };
  sort(Kernels, Before);
  Kernels.erase(unique(Kernels), Kernels.end());
  // The file that defines a kernel knows more of its launches than one that only declares it.
  dropLesser(
      Launches, [](const LaunchRow &Row) { return !Row.Callee.IsDefined; },
      [](const LaunchRow &Row) {
        return std::tuple(Row.Where, Row.Spelled, Row.Callee.Kernel, Row.Callee.Target);
      });
  // So does one that runs a header's launch than one that only includes it.
  dropLesser(Launches, std::mem_fn(&LaunchRow::IsIdle), [](const LaunchRow &Row) {
    return std::tuple(Row.Where, Row.Spelled, Row.Callee.Target);
  });
  sort(Launches, Before);
  auto AreAlike = [](const LaunchRow &A, LaunchRow B) {
    B.Reasons = A.Reasons;
    B.Unjudged = A.Unjudged;
    return A == B;
  };
  Launches.erase(unique(Launches, AreAlike), Launches.end());
}

ReportRows reportRows(UnitFacts &Facts, ArrayRef<SiteCoverage> Sites, ArrayRef<Target> Targets,
                      const BuiltKernels *Built, std::optional<int64_t> MaxRegisters) {
  ReportRows Rows;
  Solver Solve(Facts.Terms);
  for (const Target &On : Targets) {
    int64_t CudaArch = cudaArchOf(On);
    for (const Kernel &Callee : make_second_range(Facts.passFor(On.Name).Kernels))
      if (Callee.IsDefined || Callee.Effective)
        Rows.Kernels.push_back(
            kernelRow(&Callee, footprintOf(&Callee, On, Built, MaxRegisters), On, CudaArch));
    for (const Launch &Call : Facts.Host.Launches) {
      const Kernel *Callee = Facts.kernelOf(Call, On.Name);
      Footprint Needs = footprintOf(Callee, On, Built, MaxRegisters);
      for (const Residency &Fill : residenciesOf(Facts, Solve, Call, On, Needs))
        Rows.Launches.push_back(launchRow(Call, kernelRow(Callee, Needs, On, CudaArch), Fill, On));
    }
  }
  std::map<std::pair<Location, Location>, std::string> Causes;
  for (const SiteCoverage &Site : Sites)
    if (Site.Unjudged != Gap::None)
      Causes[{Site.Where, Site.Spelled}] =
          Site.Cause + (Site.WayOut.empty() ? "" : ": " + Site.WayOut);
  for (LaunchRow &Row : Rows.Launches)
    if (auto Cause = Causes.find({Row.Where, Row.Spelled}); Cause != Causes.end())
      Row.Unjudged = Cause->second;
  Rows.sortAndMerge();
  return Rows;
}

} // namespace launchlint
