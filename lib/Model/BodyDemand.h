#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>

namespace launchlint {

/// What the checks can hold against a kernel's body at one launch.
struct LaunchUse {
  /// The block is known, and is or is not made of whole warps.
  bool HasExactBlock = false, HasPartialWarp = false;
  /// Inputs size the block, and do not plainly make it whole warps.
  bool MayEndInPartialWarp = false;
  /// The block is so large that the kernel's registers may not fit.
  bool HasLargeBlock = false;
  bool HasSharedSize = false;
  /// The grid may cover less than the kernel's index is tested against; or it is computed from one
  /// of the kernel's arguments, and may cover far more.
  bool MayFallShort = false, MayOvershoot = false;

  /// The survey of the body is of use, even if the body is not run.
  bool needsSurvey() const { return HasPartialWarp || MayEndInPartialWarp || HasLargeBlock; }

  void add(const LaunchUse &Other) {
    HasExactBlock |= Other.HasExactBlock;
    HasPartialWarp |= Other.HasPartialWarp;
    MayEndInPartialWarp |= Other.MayEndInPartialWarp;
    HasLargeBlock |= Other.HasLargeBlock;
    HasSharedSize |= Other.HasSharedSize;
    MayOvershoot |= Other.MayOvershoot;
    MayFallShort |= Other.MayFallShort;
  }
};

/// When the launches of a kernel make its body matter. Static shared memory always does.
enum class BodyNeed : uint8_t { Never, IfExternShared, Always };

/// What the host pass asks of the passes that describe kernels.
struct BodyDemand {
  /// By a kernel's name without template arguments. Those with few instantiations are not listed,
  /// and are read in any case.
  std::map<std::string, BodyNeed> Optional;
  /// The names of the kernels that are known only by the way that they are launched.
  std::set<std::string> NeedHostCode;
  /// The names in the types that the launches give to the other templates which nothing
  /// instantiates.
  std::set<std::string> TypeNames;
  /// Enough is known of some launch to tell whether device code sees it differently.
  bool ComparesLaunches = true;

  /// Equal for equal demands.
  std::string key() const {
    std::string Key = ComparesLaunches ? "compares" : "";
    for (const auto &[Name, Need] : Optional)
      Key += " " + Name + "=" + std::to_string(int(Need));
    for (const std::string &Name : NeedHostCode)
      Key += " " + Name;
    for (const std::string &Name : TypeNames)
      Key += " :" + Name;
    return Key;
  }
};

/// A kernel that can reach no static shared memory, so that its body is read only for a launch.
struct Sparing {
  /// No launch needs it either.
  bool IsWhole = false;
  /// All the code that it can reach is in sight.
  bool IsInSight = false;

  bool operator==(const Sparing &) const = default;
};
/// By the kernel's name.
using SparedBodies = std::map<std::string, Sparing>;

} // namespace launchlint
