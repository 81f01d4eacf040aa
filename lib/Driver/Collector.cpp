#include "Driver/Collector.h"
#include "Project/Planner.h"
#include "Support/Files.h"
#include "Support/Paths.h"

using namespace llvm;

namespace launchlint {

/// NVIDIA's before AMD's, and sm_90 before sm_100.
static void addTargets(std::vector<std::string> &Names, ArrayRef<std::string> More) {
  append_range(Names, More);
  sort(Names, [](StringRef A, StringRef B) {
    return A.front() != B.front() ? A.front() > B.front() : A.compare_numeric(B) < 0;
  });
  Names.erase(unique(Names), Names.end());
}

static void noteOtherFiles(Finding &Found, const std::set<Location> &Callers) {
  constexpr size_t MostNoted = 8;
  size_t Noted = 0;
  for (const Location &Call : Callers)
    if (none_of(Found.Notes, [&](const Note &Each) { return Each.Where.File == Call.File; }) &&
        Noted++ < MostNoted)
      Found.Notes.push_back(otherCallerAt(Call));
}

void Collector::setText(StringRef File, StringRef Text) {
  std::string Real = realPath(File);
  Comments[Real].emplace(Real, Text);
}

NolintFile &Collector::commentsOf(StringRef File) {
  std::optional<NolintFile> &Known = Comments[File];
  if (!Known)
    Known.emplace(File, textOrNothing(File));
  return *Known;
}

bool Collector::isExcluded(StringRef File) {
  auto [Known, IsNew] = Excluded.try_emplace(File);
  if (IsNew)
    Known->second = Plans.isExcluded(File);
  return Known->second;
}

/// `Launches` are sorted by place.
bool Collector::isSuppressed(const Finding &Found, ArrayRef<SiteCoverage> Launches) {
  auto Hides = [&](NolintFile &File, LineRange Lines) {
    bool HidesTwin = !Found.Twin.empty() && File.suppresses(Found.Twin, Lines);
    return File.suppresses(Found.Check, Lines) || HidesTwin;
  };
  // A comment on any line of a launch, or of the macro that holds it, covers all of the launch.
  auto AtLaunch = [&](const Location &Where) {
    const SiteCoverage *After = partition_point(Launches, [&](const SiteCoverage &Site) {
      return std::tie(Site.Where.File, Site.Where.Line) <= std::tie(Where.File, Where.Line);
    });
    bool Suppressed = false;
    for (const SiteCoverage &Site : reverse(ArrayRef(Launches.begin(), After))) {
      if (Site.Where.File != Where.File || Site.Where.Line != After[-1].Where.Line ||
          !commentsOf(Where.File).launchAt(Site.Where.Line).contains(Where.Line))
        break;
      for (const Location &Start : {Site.Where, Site.Spelled}) {
        NolintFile &File = commentsOf(Start.File);
        Suppressed |= Hides(File, File.launchAt(Start.Line));
      }
    }
    return Suppressed;
  };
  // Every comment that applies counts as used.
  const Location &Where = Found.Where;
  bool Suppressed = Hides(commentsOf(Where.File), {Where.Line, Where.Line});
  Suppressed |= AtLaunch(Where);
  for (const Note &Detail : Found.Notes) {
    const Location &At = Detail.Where;
    Suppressed |= AtLaunch(At);
    // So does one where the value comes from. Any other call is only one of the ways there.
    if (At == Found.Supplier || (Found.IsAboutLaunch && At.File != Where.File && !Detail.IsCall))
      Suppressed |= Hides(commentsOf(At.File), {At.Line, At.Line});
  }
  return Suppressed;
}

void Collector::merge(Finding Found) {
  auto [Known, IsNew] = Findings.try_emplace(Found.identity(), Found);
  if (Found.Caller)
    Callers[Known->first].insert(Found.Caller);
  if (IsNew)
    return;
  Finding &Kept = Known->second;
  if (Kept.Fix != Found.Fix)
    Disputed.insert(Known->first);
  std::vector<std::string> Everywhere = Kept.Targets;
  addTargets(Everywhere, Found.Targets);
  // The choice must not depend on which job finished first.
  if (std::tie(Kept.Severity, Found.Message, Found.Notes, Found.Kernel) <
      std::tie(Found.Severity, Kept.Message, Kept.Notes, Kept.Kernel))
    Kept = std::move(Found);
  Kept.Targets = std::move(Everywhere);
}

void Collector::addRows(ReportRows More) {
  erase_if(More.Launches, [&](const LaunchRow &Row) { return isExcluded(Row.Where.File); });
  erase_if(More.Kernels, [&](const KernelRow &Row) { return isExcluded(Row.Where.File); });
  Rows.append(std::move(More));
}

/// A header that two files reach by different routes has to be one file when results are merged.
/// This comes after the cache, as links can change while the files behind them stay.
void Collector::resolveLinks(JobResult &Result) {
  auto Resolve = [&](Location &Where) {
    auto [Known, IsNew] = RealPaths.try_emplace(Where.File);
    if (IsNew)
      Known->second = realPath(Where.File);
    Where.File = Known->second;
  };
  for (Finding &Found : Result.Findings) {
    for (Location *Place : {&Found.Where, &Found.Supplier, &Found.Caller})
      Resolve(*Place);
    for (Note &Detail : Found.Notes)
      Resolve(Detail.Where);
    for (Edit &Change : Found.Fix)
      Resolve(Change.Where);
  }
  for (SiteCoverage &Site : Result.Sites) {
    Resolve(Site.Where);
    Resolve(Site.Spelled);
  }
  for (LaunchRow &Row : Result.Rows.Launches) {
    Resolve(Row.Where);
    Resolve(Row.Spelled);
    Resolve(Row.Callee.Where);
  }
  for (KernelRow &Row : Result.Rows.Kernels)
    Resolve(Row.Where);
  if (Result.InputLimits)
    for (InputLimit &Limit : *Result.InputLimits) {
      Resolve(Limit.EntryAt);
      for (std::optional<InputEnd> *End : {&Limit.Smallest, &Limit.Largest})
        if (*End)
          Resolve((*End)->Where);
    }
}

void Collector::add(const Job &Work, JobResult Result) {
  if (!Work.Wants.Report)
    Result.Rows = {};
  if (!Work.Wants.InputLimits)
    Result.InputLimits.reset();
  resolveLinks(Result);
  TargetSources.insert(Work.TargetSource);
  for (const Target &On : Work.Checks.Targets)
    if (!is_contained(Targets, On.Name))
      addTargets(Targets, On.Name);

  sort(Result.Sites,
       [](const SiteCoverage &A, const SiteCoverage &B) { return A.Where < B.Where; });
  for (const SiteCoverage &Site : Result.Sites)
    if (!isExcluded(Site.Where.File))
      Sites.try_emplace({Site.Where, Site.Spelled}, Site).first->second.mergeFile(Site);

  std::vector<SiteCoverage> Commented;
  if (!Result.Findings.empty() && any_of(Result.Sites, [&](const SiteCoverage &Site) {
        return !commentsOf(Site.Where.File).empty() || !commentsOf(Site.Spelled.File).empty();
      }))
    Commented = std::move(Result.Sites);
  const std::map<std::string, Level> &Levels = Work.Under->Settings.Levels;
  for (Finding &Found : Result.Findings) {
    if (isExcluded(Found.Where.File) || isSuppressed(Found, Commented))
      continue;
    // Other remarks are findings that may not hold, which no level should make fail.
    if (auto Set = Levels.find(Found.Check);
        Set != Levels.end() && (Found.Severity != Level::Remark || Found.Check == NotAnalysedCheck))
      Found.Severity = Set->second;
    if (Location Begin = commentsOf(Found.Where.File).unclosedBefore(Found.Check, Found.Where.Line))
      Found.Notes.push_back({Begin, "this NOLINTBEGIN has no NOLINTEND with the same checks"});
    merge(std::move(Found));
  }
  addRows(std::move(Result.Rows));
  if (Result.InputLimits)
    copy_if(*Result.InputLimits, std::back_inserter(Limits),
            [&](const InputLimit &Limit) { return !isExcluded(Limit.EntryAt.File); });
}

void Collector::addUnusedNolint(ArrayRef<const InputFile *> Linted) {
  for (const InputFile *Source : Linted)
    if (const Config *Settings = Plans.settingsOf(Source->File))
      for (Finding &Found : commentsOf(realPath(Source->File)).unused(Settings->Checks))
        merge(std::move(Found));
}

std::vector<Finding> Collector::findings(StringRef From, std::optional<StringRef> Before) const {
  Location First{From.str()};
  auto IsPast = [&](const Location &Where) { return Before && Where.File >= *Before; };
  std::set<Location> Reached, Lost;
  for (const auto &[Places, Site] : make_range(Sites.lower_bound({First, {}}), Sites.end())) {
    if (IsPast(Places.first))
      break;
    (Site.BlockSize == Knowledge::Lost ? Lost : Reached).insert(Places.first);
  }
  std::vector<Finding> Sorted;
  for (const auto &[Key, Found] :
       make_range(Findings.lower_bound({First, "", "", {}}), Findings.end())) {
    if (IsPast(Found.Where))
      break;
    // What one file lost, another may have analysed.
    if (Found.Check == NotAnalysedCheck && Reached.contains(Found.Where) &&
        !Lost.contains(Found.Where))
      continue;
    Sorted.push_back(Found);
    if (Disputed.contains(Key))
      Sorted.back().Fix.clear();
    if (auto Ways = Callers.find(Key); Ways != Callers.end())
      noteOtherFiles(Sorted.back(), Ways->second);
  }
  return Sorted;
}

Summary Collector::summary() const {
  Summary Run{.Targets = Targets, .TargetSources = {TargetSources.begin(), TargetSources.end()}};
  for (const auto &Site : Sites)
    Run.count(Site.second);
  return Run;
}

} // namespace launchlint
