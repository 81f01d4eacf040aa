#pragma once

#include "Arch/Arch.h"
#include "Model/LauncherRow.h"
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
  std::vector<std::string> QuoteFolders, IncludeFolders, SystemIncludeFolders, ForcedIncludes;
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
  /// The user's own.
  LauncherRows Launchers;
  /// Other files may call any function that the file defines.
  bool IsLinked = false;
  /// Only the host pass is parsed, without the bodies of device code, for other files to use.
  bool IsNeighbour = false;
  /// Neither its command nor its own text asks for a GPU compiler.
  bool IsPlainCxx = false;
  /// No build has settled the switches for GPU support, so the file is not parsed if it needs one.
  bool StopsForSwitch = false;

  /// Whose compiler builds it, which for ported code is not the dialect's.
  Vendor platform() const { return Targets.empty() ? Dialect : Targets.front().Limits->Maker; }
  Toolchain toolchain() const {
    return Targets.empty() ? Toolchain::Assumed : Targets.front().BuiltBy;
  }
};

} // namespace launchlint
