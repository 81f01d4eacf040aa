#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace launchlint {

enum class Vendor : uint8_t { Nvidia, Amd };

/// What compiles a file. `Assumed` is nvcc over GCC for NVIDIA, with flags that are not known.
enum class Toolchain : uint8_t { Assumed, Nvcc, NvccOverClang, Clang };

/// The limits of one GPU architecture. On AMD a block is a workgroup, a warp a wavefront, shared
/// memory the LDS, and an SM what HIP counts as one multiprocessor.
struct Arch {
  std::string Name;
  Vendor Maker = Vendor::Nvidia;
  /// What the runtime reports as `major` and `minor`.
  int Major = 0, Minor = 0;
  /// "Hopper", "CDNA 3".
  std::string Generation;

  int64_t WarpSize = 0;
  int64_t MaxThreadsPerBlock = 0;
  std::array<int64_t, 3> MaxBlockDims{};
  /// The largest grid that a launch is known to get through with.
  std::array<int64_t, 3> MaxGridDims{};
  /// The `maxGridSize` that the runtime reports.
  std::array<int64_t, 3> ReportedGridDims{};
  /// The limit on grid x block in each dimension, where there is one.
  std::optional<int64_t> MaxThreadsPerGridDim;
  int64_t MaxThreadsPerSM = 0;
  int64_t MaxBlocksPerSM = 0;
  /// Zero where barriers never limit the resident blocks.
  int64_t BarriersPerSM = 0;
  /// AMD only: the limit on the second `__launch_bounds__` argument.
  int64_t MaxWavesPerUnit = 0;

  int64_t RegistersPerSM = 0;
  int64_t RegistersPerBlock = 0;
  int64_t MaxRegistersPerThread = 0;
  int64_t RegisterUnit = 0;
  int64_t SubPartitions = 0;
  /// The sub-partitions that ptxas assumes when it derives a register cap from bounds.
  int64_t CapSubPartitions = 0;
  /// The compiler raises a lower `__maxnreg__` or `-maxrregcount` to this.
  int64_t LeastRegisterCap = 0;

  int64_t SharedPerSM = 0;
  int64_t SharedPerBlock = 0;
  int64_t SharedPerBlockOptIn = 0;
  /// Zero where there is no oversized mode.
  int64_t SharedPerBlockOversized = 0;
  /// The most that a block gets in any mode; at least `SharedPerBlockOptIn`.
  int64_t SharedPerBlockMax = 0;
  /// The limit on static shared memory for a target with the `a` suffix.
  int64_t StaticSharedWithSuffix = 0;
  int64_t SharedReservedPerBlock = 0;
  int64_t SharedUnit = 0;
  /// In bytes, ascending; empty where the split is fixed.
  std::vector<int64_t> Carveouts;

  /// Zero where there are no clusters.
  int64_t MaxClusterPortable = 0;
  /// Absent where no source gives it.
  std::optional<int64_t> MaxClusterNonPortable;
  /// The blocks that an SM holds of a launch in clusters, and the largest cluster that can fill all
  /// SMs. Absent where they were not measured.
  std::optional<int64_t> MaxClusteredBlocksPerSM, MaxFillingCluster;

  std::string Suffixes;
  /// What the device pass defines, and what the suffixes `a` and `f` add. They hold placeholders,
  /// which `Target::macros` fills.
  std::vector<std::string> Macros, MacrosWithA, MacrosWithF;
  std::string Source;
};

/// One architecture that code is checked for. `Limits` points into the database.
struct Target {
  const Arch *Limits = nullptr;
  /// As users write it: `sm_90a`, `gfx942`.
  std::string Name;
  /// `a`, `f` or 0.
  char Suffix = 0;
  /// The build also embeds PTX, so newer GPUs can run this target's code.
  bool EmbedsPtx = false;
  /// Known when a product was named.
  std::optional<int64_t> Multiprocessors;
  std::string Product;

  Toolchain BuiltBy = Toolchain::Assumed;
  /// The architecture and suffix whose PTX the code is built from, if that is another's.
  const Arch *Virtual = nullptr;
  char VirtualSuffix = 0;
  /// The `-D` and `-U` flags in which this target's device pass differs from the host pass.
  std::vector<std::string> MacroFlags;
  /// The most threads that a kernel without bounds is compiled for, if the build lowers that.
  std::optional<int64_t> DefaultBound;
  /// It is checked in place of a target that the build names and the database lacks.
  bool StandsIn = false;

  /// The architecture that decides what the source may use.
  const Arch &compiledAs() const { return Virtual ? *Virtual : *Limits; }
  /// The macros in which this target's device pass differs from the host pass: `NAME=VALUE`, or
  /// `NAME` alone for one that only the host pass has.
  std::vector<std::string> macros() const;
};

} // namespace launchlint
