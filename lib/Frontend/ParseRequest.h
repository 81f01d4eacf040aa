#pragma once

#include "Arch/Arch.h"
#include <map>
#include <string>
#include <vector>

namespace launchlint {

/// One translation unit to parse.
struct ParseRequest {
  /// An absolute path.
  std::string File;
  /// Text to use in place of what is on disk, by absolute path: editors' buffers, standard input.
  std::map<std::string, std::string> Overlays;
  /// CUDA or HIP.
  Vendor Dialect = Vendor::Nvidia;
  std::vector<Target> Targets;

  /// Absolute paths, in search order.
  std::vector<std::string> IncludeFolders, SystemIncludeFolders, ForcedIncludes;
  /// In order: `-DNAME`, `-DNAME=VALUE`, `-UNAME`.
  std::vector<std::string> MacroFlags;
  /// `c++17`; empty for the default.
  std::string Standard;
  /// The tree in which headers are looked for when the include folders lack them. May be empty.
  std::string ProjectRoot;
  /// `--cuda-path`: a folder, `builtin`, or empty to look in the usual places.
  std::string ToolkitPath;
  /// Where parsed headers are kept. Empty to keep nothing.
  std::string CacheFolder;
  /// Off, every function body is parsed and every target gets its own device pass.
  bool Shortcuts = true;
};

/// What a parse depended on, and what went wrong in it.
struct ParseOutcome {
  /// Every file that was read, headers served from the cache included.
  std::vector<std::string> FilesRead;
  /// Paths that were tried and did not exist: the result is stale once one does.
  std::vector<std::string> FilesMissed;
  /// Folders whose listing was used: the result is stale once an entry comes or goes.
  std::vector<std::string> FoldersListed;
  /// Missing headers and parse errors as `file:line:col: message`, for `--verbose`.
  std::vector<std::string> Problems;
  /// A macro for want of which every launch of the file was left out; usually empty.
  std::string WantedMacro;
};

} // namespace launchlint
