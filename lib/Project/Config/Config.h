#pragma once

#include "Model/Finding.h"
#include "Model/LauncherRow.h"
#include "Model/StatedInput.h"
#include "Project/Flags/CompileFlags.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/raw_ostream.h"
#include <map>
#include <set>

namespace launchlint {

/// The contents of a .launchlint.yaml.
struct Config {
  static constexpr int Version = 1;

  /// Absolute; empty where there is no file.
  std::string Path;
  /// As `--arch` and `--gpu` take them. They can only be judged once the database is loaded.
  std::string Targets, Gpu;
  unsigned TargetsLine = 0, GpuLine = 0;
  /// The targets of the files that a pattern matches, in place of those two.
  struct PartTargets {
    std::string Pattern, Targets;
    unsigned Line = 0;
  };
  std::vector<PartTargets> Parts;
  /// The default checks, as the file changes them.
  std::set<std::string> Checks;
  std::map<std::string, Level> Levels;
  /// By check name and option name.
  std::map<std::pair<std::string, std::string>, double> Options;
  CompileFlags Flags;
  std::vector<std::string> Excludes;
  /// Absolute paths.
  std::vector<std::string> ArchFiles;
  /// Absolute; empty if none is named.
  std::string Baseline;
  bool Links = true;
  LauncherRows Launchers;
  std::vector<StatedInput> Inputs;
  /// What may have been misread, with its file and line.
  std::vector<std::string> Warnings;

  /// Whether the patterns exclude the file or one of its folders. `File` is absolute.
  bool excludes(llvm::StringRef File) const;
  /// The last that matches the file, or null.
  const PartTargets *partOf(llvm::StringRef File) const;
};

/// The configuration file in `Folder`, or an empty string.
std::string configFileIn(llvm::StringRef Folder);

/// Relative paths start at the folder of `Path`. An error names the file, the line and the cause.
llvm::Expected<Config> parseConfig(llvm::StringRef Yaml, llvm::StringRef Path);

/// Writes a file that `parseConfig` reads.
void writeConfig(llvm::raw_ostream &OS, const Config &Settings);

} // namespace launchlint
