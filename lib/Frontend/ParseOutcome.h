#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace launchlint {

/// A search for a file name below a folder, and a hash of what it found.
struct TreeSearch {
  std::string Folder, Name;
  uint64_t Found = 0;

  auto operator<=>(const TreeSearch &) const = default;
};

/// By a switch for GPU support: the names in the code that is left out for want of it, sorted.
using NamesBySwitch = std::map<std::string, std::vector<std::string>>;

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
  /// Those that the project's code tests and nothing has set. Only a neighbour's have names.
  NamesBySwitch UnsetSwitches;
};

} // namespace launchlint
