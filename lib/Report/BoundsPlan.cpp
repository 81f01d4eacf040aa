#include "Report/BoundsPlan.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include <set>

using namespace llvm;

namespace launchlint {
namespace {

constexpr int64_t BytesPerRegister = 4;

/// On AMD the second argument counts waves per execution unit.
int64_t residentIn(const Arch &Limits, const Occupancy &Resident) {
  return Limits.Maker == Vendor::Amd ? Resident.Warps / Limits.CapSubPartitions
                                     : Resident.BlocksPerSM;
}

void listOptions(TargetPlan &Plan, const Arch &Limits, BlockDemand Block) {
  Occupancy Most = occupancyOf(Limits, Block);
  Plan.LimitedBy = Most.LimitedBy;
  for (int64_t Blocks = 1;
       Blocks <= residentIn(Limits, Most) && honoursMinBlocks(Limits, Block.Threads, Blocks);
       ++Blocks) {
    int64_t Cap = registerCap(Limits, Block.Threads, Blocks);
    Block.Registers = Cap;
    if (Plan.Options.empty() || Plan.Options.back().Cap != Cap)
      Plan.Options.push_back({{Blocks, Blocks}, Cap, occupancyOf(Limits, Block).fraction()});
    Plan.Options.back().MinBlocks.Most = Blocks;
  }
}

/// The most blocks that leave the kernel the registers it wants. With those unknown, the author's
/// number stays as far as it can.
int64_t suggestedBlocks(const TargetPlan &Plan) {
  if (Plan.Options.empty())
    return 0;
  if (!Plan.Today->Registers)
    return std::clamp<int64_t>(Plan.Today->MinBlocks.value_or(0), 0,
                               Plan.Options.back().MinBlocks.Most);
  int64_t Blocks = 1;
  for (const BoundsOption &Option : Plan.Options)
    if (Option.Cap >= registersWanted(*Plan.Today))
      Blocks = Option.MinBlocks.Most;
  return Blocks;
}

TargetPlan planTarget(ArrayRef<const KernelRow *> Kernels, ArrayRef<const LaunchRow *> Launches,
                      const Arch &Limits, int64_t Threads) {
  TargetPlan Plan{.Today = Kernels.front(), .Threads = Threads};
  BlockDemand Block{.Threads = Threads};
  std::set<StringRef> Names;
  for (const KernelRow *Row : Kernels) {
    Names.insert(Row->Kernel);
    if (registersWanted(*Row) > registersWanted(*Plan.Today))
      Plan.Today = Row;
    Block.SharedBytes =
        std::max({Block.SharedBytes, Row->StaticShared.value_or(0), Row->DeclaredShared});
    Block.Barriers = std::max(Block.Barriers, Row->Barriers.value_or(0));
    Plan.IsUpperBound |= !Row->StaticShared;
  }
  for (const LaunchRow *Row : Launches)
    if (Row->Callee.Target == Plan.Today->Target && Names.contains(Row->Callee.Kernel)) {
      Block.SharedBytes = std::max(Block.SharedBytes, Row->Demand.SharedBytes);
      Plan.IsUpperBound |= !Row->DynamicShared || !Row->DynamicShared->isExact();
    }
  listOptions(Plan, Limits, Block);
  Plan.MinBlocks = suggestedBlocks(Plan);
  return Plan;
}

/// 0 unless the kernel has a bound that a block can have.
int64_t declaredThreads(const KernelRow &Row, const ArchDatabase &Database) {
  int64_t Bound = Row.MaxThreads.value_or(0);
  return Bound > 0 && Bound <= Database.find(Row.ArchName)->MaxThreadsPerBlock ? Bound : 0;
}

bool boundsVary(ArrayRef<const KernelRow *> Kernels, const ArchDatabase &Database) {
  std::map<StringRef, int64_t> ByTarget;
  bool Vary = false;
  for (const KernelRow *Row : Kernels) {
    int64_t Bound = declaredThreads(*Row, Database);
    if (Bound == 0)
      return false;
    Vary |= ByTarget.try_emplace(Row->Target, Bound).first->second != Bound;
  }
  return Vary;
}

} // namespace

int64_t spilledBytes(const KernelRow &Row) {
  if (Row.SpillStores)
    return Row.LocalBytes > 0 ? std::min(*Row.SpillStores, *Row.LocalBytes) : *Row.SpillStores;
  // Below the cap, local memory is more likely to hold an array.
  return Row.Registers && Row.Registers == Row.RegisterCap ? Row.LocalBytes.value_or(0) : 0;
}

int64_t registersWanted(const KernelRow &Row) {
  return Row.Registers ? *Row.Registers + divideCeilSigned(spilledBytes(Row), BytesPerRegister) : 0;
}

std::string conditionOf(const KernelRow &Row) {
  return Row.CudaArch ? "__CUDA_ARCH__ == " + itostr(Row.CudaArch)
                      : "defined(__" + Row.ArchName + "__)";
}

BoundsPlan planBounds(ArrayRef<const KernelRow *> Kernels, ArrayRef<const LaunchRow *> Launches,
                      const ArchDatabase &Database, std::optional<int64_t> Block) {
  BoundsPlan Plan{.KeepsThreads = !Block && boundsVary(Kernels, Database)};
  // Files out of sight may launch up to the declared bound, so it is never lowered unasked.
  std::map<std::string, int64_t> Needed;
  for (const LaunchRow *Row : Launches)
    if (Row->BlockSize) {
      int64_t &Threads = Needed[conditionOf(Row->Callee)];
      Threads = std::max(Threads, Row->BlockSize->Most);
      Plan.LargestLaunch = std::max(Plan.LargestLaunch, Threads);
    }
  bool KnowsLaunches =
      !Launches.empty() && all_of(Launches, [](const LaunchRow *Row) { return Row->BlockSize; });
  for (const KernelRow *Row : Kernels) {
    int64_t Declared = declaredThreads(*Row, Database), &Threads = Needed[conditionOf(*Row)];
    if (!Block && !Declared && !KnowsLaunches)
      return Plan;
    Threads = std::max(Threads, Declared);
  }

  std::map<std::pair<int64_t, StringRef>, std::vector<const KernelRow *>> Sharing;
  for (const KernelRow *Row : Kernels) {
    int64_t Threads = Plan.KeepsThreads ? *Row->MaxThreads : Needed[conditionOf(*Row)];
    Threads = std::min(Block.value_or(Threads > 0 ? Threads : Plan.LargestLaunch),
                       Database.find(Row->ArchName)->MaxThreadsPerBlock);
    if (Threads > 0)
      Sharing[{Threads, Row->Target}].push_back(Row);
  }
  for (const auto &[Key, Rows] : Sharing)
    Plan.Targets.push_back(planTarget(Rows, Launches, Rows.front()->limitsIn(Database), Key.first));
  sort(Plan.Targets, [](const TargetPlan &A, const TargetPlan &B) {
    return A.Threads != B.Threads ? A.Threads < B.Threads
                                  : StringRef(A.Today->Target).compare_numeric(B.Today->Target) < 0;
  });
  return Plan;
}

} // namespace launchlint
