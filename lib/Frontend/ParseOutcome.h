#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace launchlint {

/// A search for a file name below a folder, and a hash of what it found.
struct TreeSearch {
  std::string Folder, Name;
  uint64_t Found = 0;

  auto operator<=>(const TreeSearch &) const = default;
};

/// What a file's reading shows of the switches for GPU support, such as `WITH_CUDA`.
struct GpuSwitches {
  /// Sorted, like the next.
  std::vector<std::string> Tested;
  /// For a neighbour: the names in the code that their conditionals leave out.
  std::vector<std::string> LeftOut;
  /// The file or its flags define one of them.
  bool IsOneSet = false;
  /// One that it `lacksOnly`, if that leaves out a launch or a kernel and the request
  /// `StopsForSwitch`.
  std::string Needed;

  /// Whether it tests this one and no other, and nothing sets it.
  bool lacksOnly(const std::string &Switch) const {
    return !IsOneSet && Tested == std::vector{Switch};
  }
  /// Whether it is as a build with that switch makes it, however the others are set.
  bool fits(const std::string &Switch, bool WasAdded) const {
    return Tested.empty() || (WasAdded && IsOneSet && Tested == std::vector{Switch});
  }
};

/// What a parse depended on, and what went wrong in it.
struct ParseOutcome {
  /// Every file that was read, headers served from the cache included.
  std::vector<std::string> FilesRead;
  /// Paths that were tried and did not exist: the result is stale once one does.
  std::vector<std::string> FilesMissed;
  /// Folders whose listing was used: the result is stale once an entry comes or goes.
  std::vector<std::string> FoldersListed;
  /// The result is stale once one of these finds other files.
  std::vector<TreeSearch> Searches;
  /// Missing headers and parse errors as `file:line:col: message`, for `--verbose`.
  std::vector<std::string> Problems;
  /// For a neighbour, in place of those: its own text has parse errors.
  bool HasErrors = false;
  /// A macro for want of which every launch of the file was left out, or a neighbour is in doubt;
  /// usually empty.
  std::string WantedMacro;
  GpuSwitches Switches;
};

} // namespace launchlint
