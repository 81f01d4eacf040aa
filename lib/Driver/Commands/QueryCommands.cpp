#include "Driver/Commands/Commands.h"
#include "Driver/Suppression/Nolint.h"
#include "Project/Config/CheckSelection.h"
#include "Project/TargetChoice.h"
#include "Report/ArchTable.h"
#include "Report/Calculator.h"
#include "Support/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace launchlint {

/// The first file that was named, or a CUDA file in the first folder or in the working folder.
static std::string fileInQuestion(const Invocation &Asked) {
  const std::vector<std::string> &Paths = Asked.Inputs.Paths;
  std::string Path = absolutePath(Paths.empty() ? "." : Paths.front(), workingFolder());
  return sys::fs::is_directory(Path) ? joinPath(Path, "*.cu") : Path;
}

Error listChecks(const Invocation &Asked, Planner &Plans) {
  Expected<const Profile &> Under = Plans.profileFor(sys::path::parent_path(fileInQuestion(Asked)));
  if (!Under)
    return Under.takeError();
  size_t Width = 0;
  for (const CheckInfo &Check : allChecks())
    Width = std::max(Width, Check.Name.size());
  const Config &Settings = Under->Settings;
  for (const CheckInfo &Check : allChecks()) {
    auto Set = Settings.Levels.find(Check.Name);
    outs() << left_justify(Check.Name, Width + 2)
           << (Settings.Checks.contains(Check.Name) ? "on   " : "off  ")
           << left_justify(levelName(Set == Settings.Levels.end() ? Check.Severity : Set->second),
                           9)
           << Check.Summary << '\n';
  }
  return Error::success();
}

Error dumpConfig(const Invocation &Asked, Planner &Plans) {
  Expected<std::vector<Job>> Jobs = Plans.plan({.File = fileInQuestion(Asked)});
  if (!Jobs)
    return Jobs.takeError();
  const Job &Work = Jobs->front();
  Config Effective = Work.Under->Settings;
  std::string Names = targetList(Work.Checks.Targets);
  Effective.Gpu.clear();
  Effective.Parts.clear();
  for (const Target &On : Work.Checks.Targets)
    if (!On.Product.empty())
      Effective.Gpu = On.Product;
  // Naming the default targets would turn their remarks into errors.
  Effective.Targets = Work.Checks.TargetsAreDefaults ? "" : Names;
  Effective.Flags = flagsOf(Work.Request);
  outs() << "# file: " << (Effective.Path.empty() ? "none" : Effective.Path) << '\n'
         << "# targets from " << Work.TargetSource << ": " << Names << '\n';
  writeConfig(outs(), Effective);
  return Error::success();
}

/// Its findings come from the driver, so it has no page among the checks'.
static constexpr StringLiteral UnusedNolintPage = R"(# launch-unused-nolint

A NOLINT comment names a launchlint check that does not exist, or that found nothing to suppress.

Correct the name, or remove it from the comment. Before you remove it, lint with all your targets:
a comment that only another target or `#if` branch needs counts as unused.

This warning is turned on by `--report-unused-nolint`, not by `--checks`. It leaves alone checks
that are off, and comments without a list, which may be meant for clang-tidy.
)";

Error explain(const Invocation &Asked) {
  ListSeparator Blank("\n");
  for (StringRef Typed : Asked.Inputs.Paths) {
    StringRef Name = Typed.trim("[]");
    if (Name == UnusedNolintCheck || "launch-" + Name.str() == UnusedNolintCheck) {
      outs() << Blank << UnusedNolintPage;
      continue;
    }
    Expected<std::vector<const CheckInfo *>> Checks = findChecks(Name);
    if (!Checks)
      return Checks.takeError();
    for (const CheckInfo *Check : *Checks)
      outs() << Blank << Check->Page;
  }
  return Error::success();
}

Error listArchs(const Invocation &Asked, Planner &Plans) {
  Expected<const Profile &> Under = Plans.profileFor(workingFolder());
  if (!Under)
    return Under.takeError();
  writeArchs(outs(), Under->Database, Asked.AsJson);
  return Error::success();
}

Error calculateOccupancy(const Invocation &Asked, Planner &Plans) {
  Expected<const Profile &> Under = Plans.profileFor(workingFolder());
  if (!Under)
    return Under.takeError();
  std::vector<Target> Targets = Under->Requested.empty()
                                    ? configuredTargets(*Under, fileInQuestion(Asked))
                                    : Under->Requested;
  if (Targets.empty())
    Targets = chooseTargets(*Under, {}, Plans.Warnings).Targets;
  return writeOccupancy(outs(), Targets, Asked.Block, Asked.MinBlocks, Asked.AsJson);
}

} // namespace launchlint
