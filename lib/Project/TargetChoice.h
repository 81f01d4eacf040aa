#pragma once

#include "Project/Job.h"

namespace launchlint {

struct TargetChoice {
  std::vector<Target> Targets;
  /// As the summary names it.
  std::string Source;
  /// Nothing named a target.
  bool IsDefault = false;
};

/// What the choice of one file's targets depends on.
struct TargetQuery {
  llvm::StringRef File;
  Vendor Dialect = Vendor::Nvidia;
  /// It gets AMD's part of a mixed list and AMD's defaults, whatever its dialect.
  bool PrefersAmd = false;
  /// The file was named itself, not found in a folder.
  bool IsNamed = false;
  /// `--arch` or `--gpu`, whichever gave `Profile::Requested`.
  llvm::StringRef RequestedBy;
  /// `CompileFlags::Archs`, and where the flags came from.
  llvm::ArrayRef<std::string> Built;
  llvm::StringRef BuiltBy;
};

/// The first of the command line, the configuration, the compile command, the environment and the
/// defaults that has a target for the file. Names that are not known are added to `Warnings`.
TargetChoice chooseTargets(const Profile &Under, const TargetQuery &Query,
                           std::set<std::string> &Warnings);

/// Those that the configuration names for the file, of any vendor.
std::vector<Target> configuredTargets(const Profile &Under, llvm::StringRef File);

/// Tells targets how a command builds for them. They may then point into it.
class TargetBuilder {
public:
  void apply(Target &On, const CompileFlags &Flags, Vendor Dialect, const ArchDatabase &Database,
             std::set<std::string> &Warnings);

private:
  const Arch &inWave64(const Arch &Limits);

  std::map<const Arch *, Arch> Wave64Archs;
};

/// The targets of a list and of products, which commas separate. Either may be empty.
llvm::Expected<std::vector<Target>> namedTargets(const ArchDatabase &Database, llvm::StringRef List,
                                                 llvm::StringRef Gpu);

} // namespace launchlint
