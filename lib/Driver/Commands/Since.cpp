#include "Driver/Commands/Since.h"
#include "Support/Files.h"
#include "Support/Paths.h"
#include "Support/Text.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;
namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

namespace launchlint {

Expected<Since> Since::start(const Invocation &Asked) {
  std::string Working = workingFolder();
  const std::vector<std::string> &Paths = Asked.Inputs.Paths;
  std::string First = Paths.empty() ? Working : realPath(absolutePath(Paths.front(), Working));
  StringRef Checkout = checkoutOf(Working);
  if (!isWithin(First, Checkout))
    Checkout = checkoutOf(First);
  if (Checkout.empty())
    return createStringError("--since: " + First + " is not in a git checkout");
  Expected<Revision> Earlier = readRevision(Asked.Since, Checkout);
  if (!Earlier)
    return errorAt("--since", Earlier.takeError());
  return Since(Asked, std::move(*Earlier));
}

Since::Since(const Invocation &Asked, Revision Given)
    : Asked(&Asked), Earlier(std::move(Given)), Overlays(Earlier.Texts) {
  StringMap<std::string> Removed;
  for (const auto &[Path, Text] : Earlier.Texts)
    if (!fs::exists(Path))
      Removed[path::filename(Path)] = Text;
  // A header that has moved is found at its new place, by the tree or by today's include folders.
  for (const std::string &Path : Earlier.Added)
    if (kindOf(Path).IsCode || Removed.contains(path::filename(Path)))
      Overlays[Path] = Removed.lookup(path::filename(Path));
  for (const std::string &Path : make_first_range(Overlays))
    ChangedNames.insert(path::filename(Path));
}

void Since::notice(const InputFile &Source, const JobResult &Result) {
  if (Result.Findings.empty())
    return;
  const ParseOutcome &Parsed = Result.Parsed;
  bool &Reached = IsReached[Source.File];
  // Any change may have given a name another definition, or another caller.
  Reached |= !Result.Links.Asked.empty();
  for (StringRef Read : Parsed.FilesRead) {
    std::string Real = realPath(Read);
    if (Earlier.Added.contains(Real))
      Overlays.try_emplace(Real);
    if (auto Changed = Overlays.find(Real); Changed != Overlays.end()) {
      Reached = true;
      // The parse may spell it through a link.
      Overlays.try_emplace(absolutePath(Read, "/"), Changed->second);
    }
  }
  for (StringRef Missed : Parsed.FilesMissed)
    Reached |= ChangedNames.contains(path::filename(Missed));
}

FileSelection Since::earlierInputs(const FileSelection &Chosen, ArrayRef<Finding> Findings,
                                   Planner &Plans) const {
  StringSet<> Faulty;
  for (const Finding &Found : Findings)
    Faulty.insert(Found.Where.File);
  FileSelection Past;
  auto Add = [&](InputFile Source) {
    bool IsHeader = kindOf(Source.File).IsHeader || any_of(Chosen.Headers, [&](const auto &Each) {
                      return Each.File == Source.File;
                    });
    (IsHeader ? Past.Headers : Past.Sources).push_back(std::move(Source));
  };
  for (const InputFile &Source :
       concat<const InputFile>(Chosen.Sources, Chosen.Includers, Chosen.Headers)) {
    std::string Real = realPath(Source.File);
    bool HasChanged = Earlier.Texts.contains(Real);
    // A changed file without findings may be where one came from.
    if (!Earlier.Files.contains(Real) ||
        !(HasChanged || IsReached.contains(Source.File) || Faulty.contains(Real)))
      continue;
    // Without overlays, the result is in the cache.
    bool IsAsToday = !HasChanged && IsReached.contains(Source.File) && !IsReached.at(Source.File);
    Add({.File = Source.File,
         .Folder = Source.Folder,
         .Overlays = IsAsToday ? nullptr : &Overlays});
  }

  Past.Involved = Chosen.Involved;
  for (const InputFile &Source : Chosen.Affected)
    if (IsReached.contains(Source.File) && Earlier.Files.contains(realPath(Source.File)))
      Past.Affected.push_back(
          {.File = Source.File, .Folder = Source.Folder, .Overlays = &Overlays});

  for (const std::string &Path : make_first_range(Earlier.Texts)) {
    if (fs::exists(Path) || !kindOf(Path).IsCode || !Plans.tree().holdsGpuCode(Path) ||
        Plans.isExcluded(Path))
      continue;
    InputFile Removed{.File = Path, .Folder = Earlier.Checkout, .Overlays = &Overlays};
    // Today's build knows a renamed file by its new name.
    auto Renamed = Earlier.RenamedTo.find(Path);
    std::vector<CompileFlags> Commands;
    if (Renamed != Earlier.RenamedTo.end() && !kindOf(Path).IsHeader)
      Commands = Plans.builds().flagsOf(Renamed->second);
    if (Commands.empty())
      Add(Removed);
    for (CompileFlags &Flags : Commands) {
      Removed.Flags = std::move(Flags);
      Add(Removed);
    }
  }
  return Past;
}

std::vector<Finding> Since::lintEarlier(const FileSelection &Chosen, ArrayRef<Finding> Findings,
                                        Console &Log) const {
  PlanOptions Options = Asked->Plan;
  Options.SettingsTexts = &Earlier.Texts;
  Options.AddedFiles = &Earlier.Added;
  Planner Plans(std::move(Options));
  // The first run has loaded the same.
  consumeError(Plans.load());
  Collector Results(Plans);
  for (const auto &[Path, Text] : Overlays) {
    Plans.tree().setText(Path, Text);
    Results.setText(Path, Text);
  }
  Console Silent(/*IsSilent=*/true);
  FileSelection Past = earlierInputs(Chosen, Findings, Plans);
  std::vector<const InputFile *> Linted = Runner(Asked->Run, Plans, Results, Silent).run(Past);
  if (Asked->ReportUnusedNolint)
    Results.addUnusedNolint(Linted);
  for (const std::string &Message : Silent.errors())
    Log.warning("old findings may count as new, because in " + Asked->Since + ": " + Message);
  return Results.findings();
}

static bool holdsLine(StringRef Text, StringRef Line) {
  return any_of(split(Text, '\n'), [&](StringRef Each) { return Each.trim() == Line.trim(); });
}

void Since::removeOld(std::vector<Finding> &Findings, const FileSelection &Chosen, Sources &Files,
                      Baselines Accepted, Console &Log) const {
  if (Findings.empty())
    return;
  Log.reportAll({}, {Earlier.Warnings.begin(), Earlier.Warnings.end()});
  Sources OldFiles = Sources::forCurrentFolder();
  for (const auto &[Path, Text] : Overlays)
    OldFiles.setText(Path, Text);
  std::vector<Finding> Old = lintEarlier(Chosen, Findings, Log);
  raiseUnanalysed(Old, *Asked);
  // Otherwise one old mistake would hide two of today's.
  Accepted.removeKnown(Old, OldFiles);

  auto CameFrom = [&](StringRef From, const Finding &Found) {
    const std::string &To = Found.Where.File;
    auto Before = Earlier.Texts.find(To);
    StringRef Line = Files.line(Found.Where);
    return !holdsLine(textOrNothing(From), Line) &&
           (Before == Earlier.Texts.end() ? !Earlier.Files.contains(To)
                                          : !holdsLine(Before->second, Line));
  };
  size_t All = Findings.size();
  Baseline::of(Old, joinPath(Earlier.Checkout, ".git"), OldFiles)
      .removeKnown(Findings, Files, {.CameFrom = CameFrom, .EditedLines = true});
  if (All > Findings.size() && !Asked->Quiet)
    Log.note("leaving out " + counted(All - Findings.size(), "finding") + " that " + Asked->Since +
             " has too");
}

} // namespace launchlint
