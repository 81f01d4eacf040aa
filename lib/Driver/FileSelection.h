#pragma once

#include "Driver/Console.h"
#include "Project/Planner.h"

namespace launchlint {

struct InputOptions {
  /// Files and folders as the user typed them; `-` is standard input.
  std::vector<std::string> Paths;
  std::string StdinName;
  bool ThroughIncluders = false;
  bool Verbose = false;
};

/// The files of a run, each once.
struct FileSelection {
  std::vector<InputFile> Sources;
  /// Linted by themselves only if no other file turns out to include them.
  std::vector<InputFile> Headers;
  /// Files without GPU code, which matter only where another includes them.
  std::vector<InputFile> HostFiles;
  /// Sources that may include one of those or a header, and count only if they do.
  std::vector<InputFile> Includers;
  /// Sources of whose findings only those count that point into one of `Involved`, the real paths
  /// of all the above.
  std::vector<InputFile> Affected;
  std::set<std::string> Involved;
  /// By path, the text of files that are not read from the disk.
  std::unique_ptr<std::map<std::string, std::string>> Buffers =
      std::make_unique<std::map<std::string, std::string>>();
  /// The real paths of the folders that were named.
  std::vector<std::string> Folders;
  /// How the user wrote files and folders, by their real paths.
  std::map<std::string, std::string> Spellings;

  /// A real path in the terms of the closest path that the user wrote, if one holds it.
  std::optional<std::string> spell(llvm::StringRef File) const;
};

/// Without paths, the GPU sources of the planner's build. Paths that cannot be read are reported.
FileSelection selectInputs(const InputOptions &Options, Planner &Plans, Console &Log);

} // namespace launchlint
