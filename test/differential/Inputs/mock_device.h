// What each GPU refuses. The figures are the vendors', and on purpose not taken from arch-db.
#pragma once
#include "mock_runtime.h"

namespace mock {

struct Device {
  const char *name;
  bool isAmd;
  int major, warp, threadsPerSm, blockDepth, sharedDefault, sharedMost;
  bool hasClusters;
};

inline const Device devices[] = {
    {"sm_75", false, 7, 32, 1024, 64, 48 << 10, 64 << 10, false},
    {"sm_86", false, 8, 32, 1536, 64, 48 << 10, 99 << 10, false},
    {"sm_90", false, 9, 32, 2048, 64, 48 << 10, 227 << 10, true},
    {"gfx90a", true, 9, 64, 2048, 1024, 64 << 10, 64 << 10, false},
};
constexpr int MostThreads = 1024, PortableCluster = 8, LargestCluster = 16;

/// What cudaFuncSetAttribute has done to a kernel. -1 is no opt-in.
struct Settings {
  int optIn = -1, refusedOptIn = 0;
  bool allowsLargeClusters = false;
};

struct Launch {
  dim3 grid, block;
  size_t bytes;
  /// The width that the launch's attribute gives, or 0.
  unsigned cluster;
};

/// Bit positions. runs.py has the same list.
enum Breach { Zero, Threads, Depth, Grid, Span, Bound, Shared, Cluster, Undivided, OptIn };

inline unsigned clusterOf(const Launch &launch, const Traits &kernel) {
  return launch.cluster ? launch.cluster : kernel.cluster;
}

inline unsigned breachesOf(const Launch &launch, const Traits &kernel, const Settings &set,
                           const Device &device) {
  unsigned found = 0;
  auto note = [&](Breach which, bool holds) { found |= unsigned(holds) << which; };
  const unsigned grid[] = {launch.grid.x, launch.grid.y, launch.grid.z};
  const unsigned block[] = {launch.block.x, launch.block.y, launch.block.z};
  double threads = 1;
  for (int axis = 0; axis < 3; ++axis) {
    note(Zero, grid[axis] == 0 || block[axis] == 0);
    note(Grid, !device.isAmd && grid[axis] > (axis == 0 ? 0x7fffffffu : 0xffffu));
    note(Span, device.isAmd && 1.0 * grid[axis] * block[axis] > 0xffffffffu);
    // An empty dimension does not excuse the others.
    threads *= std::max(block[axis], 1u);
  }
  note(Threads, threads > MostThreads);
  note(Depth, launch.block.z > unsigned(device.blockDepth));
  note(Bound, kernel.bound > 0 && threads > kernel.bound);

  bool hasOptedIn = set.optIn >= 0 && !device.isAmd;
  size_t room = hasOptedIn ? set.optIn : device.sharedDefault - kernel.staticBytes;
  note(Shared, launch.bytes > room);
  note(OptIn, set.refusedOptIn != 0);

  if (unsigned width = clusterOf(launch, kernel)) {
    unsigned widest = set.allowsLargeClusters ? LargestCluster : PortableCluster;
    note(Cluster, width > (device.hasClusters ? widest : 1));
    note(Cluster, kernel.cluster && width != unsigned(kernel.cluster));
    note(Cluster, kernel.clusterBound && width > unsigned(kernel.clusterBound));
    note(Undivided, launch.grid.x % width != 0);
  }
  return found;
}

} // namespace mock
