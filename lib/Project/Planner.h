#pragma once

#include "Project/BuildFinder.h"
#include "Project/BuildResources.h"
#include "Project/Job.h"
#include "Project/TargetChoice.h"
#include "Support/SourceText.h"

namespace launchlint {

/// What the user asked for that decides how files are linted. Paths are absolute.
struct PlanOptions {
  /// `--arch`, `--gpu` and `--checks`.
  std::string Archs, Gpu, Checks;
  /// In place of the .launchlint.yaml above each file.
  std::string ConfigFile;
  std::vector<std::string> ArchFiles;
  ResourceOptions Resources;
  /// `-p`: a compilation database or its folder.
  std::string Build;
  /// Look for a compilation database above each file, unless `Build` names one.
  bool FindsBuild = true;
  /// Added to those of every file.
  CompileFlags Flags;
  bool Shortcuts = true, Links = true;
  bool Strict = false;
  JobWants Wants;
  /// By real path, the text of configurations and arch-db files in place of what is on disk.
  const std::map<std::string, std::string> *SettingsTexts = nullptr;
  /// Files that have come since those texts. A configuration among them counts only where there
  /// was none before.
  const std::set<std::string> *AddedFiles = nullptr;
};

/// A file to lint.
struct InputFile {
  /// Absolute.
  std::string File;
  /// The folder in which it was found; empty if it was named.
  std::string Folder;
  /// In place of what is on disk.
  std::optional<std::string> Text;
  /// In place of those in a compilation database.
  std::optional<CompileFlags> Flags;
  /// By path, the text of any files in place of what is on disk.
  const std::map<std::string, std::string> *Overlays = nullptr;
  /// It is read to be linked with HIP code for AMD's GPUs.
  bool JoinsHip = false;
  /// It is read to be linked with code for this vendor's GPUs.
  std::optional<Vendor> JoinsPlatform;
};

/// Works out each file's configuration, flags and targets. Jobs point into it.
class Planner {
public:
  explicit Planner(PlanOptions Options);
  Planner(const Planner &) = delete;

  /// Reads what the options name, so that a mistake in them ends the run before it starts.
  llvm::Error load();

  /// One job for each way in which the file is compiled.
  llvm::Expected<std::vector<Job>> plan(const InputFile &Source);
  llvm::Expected<const Profile &> profileFor(llvm::StringRef Folder);
  /// The configuration that a file is under; null if that is wrong, which `plan` reports.
  const Config *settingsOf(llvm::StringRef File);
  bool isExcluded(llvm::StringRef Path);
  /// The tree that a file belongs to, or an empty string if that would be a huge one.
  std::string projectRoot(const InputFile &Source);

  /// Whether the file is read together with the rest of its project.
  bool links(const InputFile &Source);

  /// The architectures of every configuration that has been loaded.
  ArchDatabase allArchs() const;
  SourceTree &tree() { return Tree; }
  BuildFinder &builds() { return Builds; }

  /// Trouble that did not stop a file from being planned.
  std::set<std::string> Warnings;

private:
  llvm::Expected<std::unique_ptr<Profile>> loadProfile(llvm::StringRef ConfigFile);
  llvm::Expected<SourceText> readSettings(llvm::StringRef Path) const;
  const std::string &configFileFor(llvm::StringRef Folder);
  Job makeJob(const InputFile &Source, const Profile &Under, CompileFlags Flags);

  PlanOptions Options;
  SourceTree Tree;
  BuildFinder Builds;
  BuildResources Resources;
  /// The path and text of each arch-db file that was merged.
  std::vector<std::pair<std::string, std::string>> ArchTexts;
  TargetBuilder Targets;

  /// By folder.
  llvm::StringMap<std::string> ConfigFiles;
  /// By file; null for one that is broken.
  llvm::StringMap<std::unique_ptr<Profile>> Profiles;
  llvm::StringMap<std::string> ProfileErrors;
};

/// The check whose remarks `--strict` makes fail.
constexpr llvm::StringLiteral NotAnalysedCheck = "launch-not-analysed";

} // namespace launchlint
