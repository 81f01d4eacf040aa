#include "Driver/Suppression/Baselines.h"
#include "Driver/Console.h"
#include "Project/Planner.h"
#include "Support/Files.h"
#include "Support/Paths.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;
namespace fs = llvm::sys::fs;

namespace launchlint {

Error Baselines::add(const std::string &Path) {
  if (ByPath.contains(Path))
    return Error::success();
  Expected<SourceText> File = readText(Path);
  if (!File)
    return errorAt(Path, File.takeError());
  Expected<Baseline> Read = Baseline::parse(File->Text, Path);
  if (!Read)
    return Read.takeError();
  ByPath.emplace(Path, Loaded{std::move(*Read)});
  return Error::success();
}

Error Baselines::addConfigured(StringRef Source, Planner &Plans) {
  const Config *Settings = Plans.settingsOf(Source);
  if (!Settings || Settings->Baseline.empty())
    return Error::success();
  if (!fs::exists(Settings->Baseline))
    return createStringError(Settings->Path + ": the baseline " + Settings->Baseline +
                             " does not exist; --write-baseline makes it");
  return add(Settings->Baseline);
}

size_t Baselines::removeKnown(std::vector<Finding> &Findings, Sources &Files) {
  size_t Before = Findings.size();
  for (Loaded &Each : make_second_range(ByPath))
    Each.Unmatched = Each.Accepted.removeKnown(Findings, Files, {});
  return Before - Findings.size();
}

void Baselines::reportUnmatched(const Scope &Linted, const Sources &Files, Planner &Plans,
                                Console &Log) const {
  auto WouldBeFound = [&](const Baseline::Entry &Known, StringRef File) {
    const Config *Settings = Plans.settingsOf(File);
    return Settings && Settings->Checks.contains(Known.Check) &&
           (Linted.Targets.empty() || all_of(Known.Targets, [&](const std::string &Name) {
              return is_contained(Linted.Targets, Name);
            }));
  };
  for (const auto &[Path, Each] : ByPath) {
    if (Each.Unmatched.empty())
      continue;
    std::set<StringRef> Roots;
    for (StringRef Place : concat<const std::string>(Linted.Files, Linted.Folders))
      Roots.insert(Each.Accepted.rootFor(Place, Files));
    for (const Baseline::Entry *Known : Each.Unmatched)
      for (StringRef Root : Roots) {
        std::string File = absolutePath(Known->File, Root);
        auto Holds = [&](StringRef Folder) { return isWithin(File, Folder); };
        // A folder does not yield a source that has lost its last launch.
        bool IsEmptied =
            !fs::exists(File) || (!kindOf(File).IsHeader && !Plans.tree().holdsGpuCode(File));
        if (is_contained(Linted.Files, File) ? WouldBeFound(*Known, File)
                                             : IsEmptied && any_of(Linted.Folders, Holds))
          Log.note(Path + ": this entry matches nothing, and --write-baseline drops it: " +
                   Known->File + ": " + Known->Message + " [" + Known->Check + "]");
      }
  }
}

Error saveBaseline(ArrayRef<Finding> Findings, StringRef Path, Sources &Files) {
  // A slip such as `--write-baseline *.cu` must not cost a file.
  if (kindOf(Path).IsCode)
    return createStringError("--write-baseline: " + Path + " is a source file");
  if (fs::is_regular_file(Path))
    if (auto Old = expectedToOptional(readText(Path)); !Old || !Baseline::mayReplace(Old->Text))
      return createStringError("--write-baseline: " + Path +
                               " is no baseline; remove it first if it is to be replaced");
  if (Error Failure = replaceFile(Path, Baseline::of(Findings, Path, Files).toText()))
    return errorAt(Path, std::move(Failure));
  return Error::success();
}

} // namespace launchlint
