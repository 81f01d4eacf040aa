#include "Report/Calculator.h"
#include "Output/Display.h"
#include "Report/Table.h"
#include "Report/Writers.h"
#include "Support/Text.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;

namespace launchlint {
namespace {

/// What `__launch_bounds__(Threads, MinBlocks)` does on one target.
struct Hint {
  int64_t MinBlocks = 0, Cap = 0;
  bool IsIgnored = false;
  /// Whether the given registers are within the cap.
  std::optional<bool> Fits;
};

std::optional<Hint> hintOf(const Arch &Limits, const BlockDemand &Block,
                           std::optional<int64_t> MinBlocks) {
  if (!MinBlocks)
    return std::nullopt;
  Hint Bounds{*MinBlocks, registerCap(Limits, Block.Threads, *MinBlocks),
              !honoursMinBlocks(Limits, Block.Threads, *MinBlocks)};
  if (Block.Registers)
    Bounds.Fits = *Block.Registers <= Bounds.Cap;
  return Bounds;
}

BlockDemand under(const std::optional<Hint> &Bounds, BlockDemand Block) {
  if (Bounds && Bounds->Fits != true)
    Block.Registers = Bounds->Cap;
  return Block;
}

/// The calculator's answer for one target.
struct Answer {
  Answer(const Target &On, const BlockDemand &Given, std::optional<int64_t> MinBlocks)
      : On(On), Limits(*On.Limits), Bounds(hintOf(Limits, Given, MinBlocks)),
        Block(under(Bounds, Given)), Resident(occupancyOf(Limits, Block)),
        BestSizes(
            bestBlockSizes(Limits, Block, Bounds ? Block.Threads : Limits.MaxThreadsPerBlock)) {
    BlockDemand Best = Block;
    Best.Threads = BestSizes.empty() ? 0 : BestSizes.front();
    BestFraction = occupancyOf(Limits, Best).fraction();
  }

  std::optional<int64_t> blocksPerWave() const {
    if (!On.Multiprocessors)
      return std::nullopt;
    return *On.Multiprocessors * Resident.BlocksPerSM;
  }

  const Target &On;
  const Arch &Limits;
  std::optional<Hint> Bounds;
  BlockDemand Block;
  Occupancy Resident;
  std::vector<int64_t> BestSizes;
  double BestFraction = 0;
};

std::string whyNothingFits(const Answer &A) {
  const Arch &Limits = A.Limits;
  if (A.Resident.ByWarps == 0)
    return "a block can have " + counted(Limits.MaxThreadsPerBlock, "thread");
  if (A.Block.Registers > Limits.MaxRegistersPerThread)
    return "a thread can have " + counted(Limits.MaxRegistersPerThread, "register");
  if (A.Resident.ByRegisters == 0)
    return "with " + counted(*A.Block.Registers, "register") + " a block can have " +
           counted(mostThreadsWith(Limits, *A.Block.Registers), "thread");
  return "a block can have " + itostr(Limits.SharedPerBlockMax) + " bytes of shared memory";
}

void writeLimits(raw_ostream &OS, const Answer &A) {
  const Occupancy &Resident = A.Resident;
  std::vector<TableRow> Rows;
  auto Add = [&](Limiter Resource, int64_t Takes, int64_t Has, std::optional<int64_t> Room) {
    Rows.push_back({limiterName(Resource), Room ? itostr(Takes) : "-", itostr(Has),
                    Room ? itostr(*Room) : "-"});
  };
  int64_t Warps =
      divideCeilSigned(std::min<int64_t>(A.Block.Threads, INT32_MAX), A.Limits.WarpSize);
  Add(Limiter::Warps, Warps, Resident.MaxWarps, Resident.ByWarps);
  Add(Limiter::Blocks, 1, A.Limits.MaxBlocksPerSM, Resident.ByBlocks);
  int64_t OfWarp = registersOfWarp(A.Limits, A.Block.Registers.value_or(0));
  Add(Limiter::Registers, int64_t(SaturatingMultiply<uint64_t>(Warps, OfWarp)),
      A.Limits.RegistersPerSM, Resident.ByRegisters);
  Add(Limiter::SharedMemory, std::max(Resident.SharedOfBlock, A.Block.SharedBytes),
      std::max(A.Limits.SharedPerSM, Resident.SharedConfig), Resident.BySharedMemory);
  if (Resident.ByBarriers)
    Add(Limiter::Barriers, std::max<int64_t>(A.Block.Barriers, 1), A.Limits.BarriersPerSM,
        Resident.ByBarriers);
  writeTable(OS, {{"Resource"}, {"A block takes", true}, {"An SM has", true}, {"Blocks", true}},
             Rows);
}

void writeHint(raw_ostream &OS, const Answer &A) {
  const auto &[MinBlocks, Cap, IsIgnored, Fits] = *A.Bounds;
  OS << "__launch_bounds__(" << A.Block.Threads << ", " << MinBlocks << ") caps the registers at "
     << Cap << ".\n";
  if (IsIgnored)
    OS << "The compiler ignores the " << MinBlocks << ", which " << A.On.Name << " cannot hold.\n";
  else if (A.Limits.Maker == Vendor::Nvidia && A.Resident.BlocksPerSM < MinBlocks)
    OS << "So many blocks are not resident, for want of " << limiterName(A.Resident.LimitedBy)
       << ".\n";
  if (!Fits)
    OS << "The figures are for a kernel that uses them all.\n";
  else if (*Fits)
    OS << "The given registers fit.\n";
  else
    OS << "The given registers do not fit, so the kernel may spill; the figures are for the cap.\n";
}

void writeAsText(raw_ostream &OS, const Answer &A) {
  const Occupancy &Resident = A.Resident;
  OS << A.On.Name << ": " << counted(Resident.BlocksPerSM, "block") << " per SM, " << Resident.Warps
     << " of " << Resident.MaxWarps << " warps, " << percent(Resident.fraction())
     << " occupancy, limited by " << limiterName(Resident.LimitedBy) << "\n\n";
  writeLimits(OS, A);
  OS << '\n';
  if (Resident.BlocksPerSM == 0)
    OS << "The block cannot be launched: " << whyNothingFits(A) << ".\n";
  else if (!Resident.ByRegisters)
    OS << "This is an upper bound, since --registers was not given.\n";
  if (A.Bounds)
    writeHint(OS, A);
  if (A.blocksPerWave() > 0)
    OS << "One wave on the " << printable(A.On.Product) << " is "
       << counted(*A.blocksPerWave(), "block") << ".\n";
  if (!A.BestSizes.empty())
    OS << "Best block sizes (" << percent(A.BestFraction)
       << "): " << join(map_range(A.BestSizes, itostr), ", ") << '\n';
}

void writeAsJson(json::OStream &J, const Answer &A) {
  const Occupancy &Resident = A.Resident;
  J.attribute("version", 1);
  J.attribute("arch", A.On.Name);
  J.attribute("block_size", A.Block.Threads);
  J.attribute("registers", A.Block.Registers);
  J.attribute("shared_mem", A.Block.SharedBytes);
  J.attribute("blocks_per_sm", Resident.BlocksPerSM);
  J.attribute("warps_per_sm", Resident.Warps);
  J.attribute("max_warps_per_sm", Resident.MaxWarps);
  J.attribute("occupancy", Resident.fraction());
  J.attribute("occupancy_is_upper_bound", !Resident.ByRegisters && Resident.BlocksPerSM > 0);
  J.attribute("limiter", limiterKey(Resident.LimitedBy));
  J.attributeObject("limits", [&] {
    J.attribute(limiterKey(Limiter::Warps), Resident.ByWarps);
    J.attribute(limiterKey(Limiter::Blocks), Resident.ByBlocks);
    J.attribute(limiterKey(Limiter::Registers), Resident.ByRegisters);
    J.attribute(limiterKey(Limiter::SharedMemory), Resident.BySharedMemory);
    J.attribute(limiterKey(Limiter::Barriers), Resident.ByBarriers);
  });
  J.attribute("blocks_per_wave", A.blocksPerWave());
  J.attribute("best_block_sizes", A.BestSizes);
  J.attribute("best_occupancy", A.BestFraction);
  if (!A.Bounds)
    return;
  J.attribute("min_blocks", A.Bounds->MinBlocks);
  J.attribute("min_blocks_ignored", A.Bounds->IsIgnored);
  J.attribute("register_cap", A.Bounds->Cap);
  J.attribute("registers_fit", A.Bounds->Fits);
}

} // namespace

Error writeOccupancy(raw_ostream &OS, ArrayRef<Target> Targets, const BlockDemand &Block,
                     std::optional<int64_t> MinBlocks, bool AsJson) {
  if (Block.Threads < 1)
    return createStringError("--block must be at least 1 thread");
  if (MinBlocks.value_or(1) < 1)
    return createStringError("--min-blocks must be at least 1");
  if (Block.Registers.value_or(0) < 0 || Block.SharedBytes < 0)
    return createStringError("--registers and --shared cannot be negative");

  if (!AsJson) {
    interleave(
        Targets, OS, [&](const Target &On) { writeAsText(OS, {On, Block, MinBlocks}); }, "\n");
    return Error::success();
  }
  json::OStream J(OS, 2);
  auto WriteAll = [&] {
    for (const Target &On : Targets)
      J.object([&] { writeAsJson(J, {On, Block, MinBlocks}); });
  };
  if (Targets.size() == 1)
    WriteAll();
  else
    J.array(WriteAll);
  OS << '\n';
  return Error::success();
}

} // namespace launchlint
