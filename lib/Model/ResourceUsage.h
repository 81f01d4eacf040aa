#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>

namespace launchlint {

struct Kernel;

/// What a compiler made of one kernel on one target. Sizes are in bytes, and absent where the
/// build does not tell.
struct ResourceUsage {
  std::string Symbol;
  /// Empty where a linker that had only one target left it unsaid.
  std::string TargetName;
  int64_t Registers = 0;
  std::optional<int64_t> Barriers, StaticShared;
  std::optional<int64_t> SpillStores, SpillLoads;
  /// Per thread: spills, arrays that are indexed at run time, and the stack of calls.
  std::optional<int64_t> LocalBytes;
  /// The figures are sure to include callees from other translation units.
  bool IsLinked = false;
};

/// The usage of one translation unit's kernels, by kernel and by the name of the checked target.
using BuiltKernels = std::map<std::pair<const Kernel *, std::string>, ResourceUsage>;

} // namespace launchlint
