#include "Driver/UnitResources.h"
#include "Model/Facts.h"
#include "Project/BuiltFile.h"
#include "Project/Job.h"
#include "Resources/Binaries.h"
#include "Resources/KernelSymbol.h"
#include "Support/Files.h"
#include "Support/Stamps.h"
#include "Support/Text.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace launchlint {
namespace {

/// Files that are checked out or copied together get their times in any order.
constexpr int64_t LogSlackNanoseconds = 2'000'000'000;

using Entries = std::vector<const ResourceUsage *>;

/// The names that a build may give the code which runs as this target, the likeliest first. An H100
/// runs sm_90a, and a cubin for sm_100f calls itself sm_100. What another target is checked under
/// is that one's alone.
std::vector<std::string> namesInBuild(const Target &On, ArrayRef<Target> All) {
  const std::string &Plain = On.Limits->Name;
  std::vector<std::string> Names;
  if (On.Suffix == 0)
    Names = {Plain + "a", Plain + "f"};
  else if (On.Suffix == 'f')
    Names = {Plain};
  for (const Target &Other : All)
    erase(Names, Other.Name);
  Names.insert(Names.begin(), On.Name);
  return Names;
}

class Matcher {
public:
  Matcher(const Job &Work, const UnitFacts &Facts, ArrayRef<std::string> Sources)
      : Work(Work), Places(Work.Resources), Facts(Facts) {
    for (const std::string &Source : Sources)
      if (int64_t Modified = stampOf(Source).Modified; Modified > NewestTime) {
        NewestTime = Modified;
        Newest = Source;
      }
    for (const auto &[Source, Text] : Work.Request.Overlays)
      if (Text != textOrNothing(Source)) {
        NewestTime = INT64_MAX;
        Newest = "the unsaved " + Source;
      }
  }

  BuiltKernels run() {
    readOwnObject();
    if (!Own && !Places.Named)
      return {};
    for (const Target &On : Work.Checks.Targets) {
      std::vector<std::string> Names = namesInBuild(On, Work.Checks.Targets);
      for (const Kernel &Function : make_second_range(Facts.passFor(On.Name).Kernels))
        match(Function, On, Names);
    }
    nameUnmatchedTargets();
    nameUnmatchedKernels();
    return std::move(Matched);
  }

  std::set<std::string> Warnings;

private:
  /// A kernel's entries, from the most trusted files to the least.
  struct Candidates {
    Entries Named, OwnObject, OldLogs;
    /// Some file has the kernel, if only a stale one.
    bool IsBuilt = false;
  };

  void warnOfStale(StringRef Path) {
    Warnings.insert(
        formatv("registers were not read from {0}: it is stale, older than {1}", Path, Newest));
  }

  void readOwnObject() {
    if (!isBinary(Places.Object))
      return;
    int64_t Modified = stampOf(Places.Object).Modified;
    if (Modified < NewestTime)
      return warnOfStale(Places.Object);
    Expected<std::vector<ResourceUsage>> Kernels = readBinary(Places.Object, Places.Cuobjdump);
    if (!Kernels)
      Warnings.insert(unreadable(Places.Object, "the build's objects", Kernels.takeError()));
    else if (!Kernels->empty())
      Own.emplace(std::move(*Kernels));
  }

  const Candidates &candidatesFor(const Kernel &Function) {
    auto [Known, IsNew] = ByKernel.try_emplace({Function.MangledName, Function.Where.File});
    Candidates &Found = Known->second;
    if (!IsNew || Function.MangledName.empty())
      return Found;
    std::string Signature = signatureOf(Function.MangledName);
    if (Own)
      Found.OwnObject = Own->entriesOf(Signature, Function.Where.File);
    Found.IsBuilt = !Found.OwnObject.empty();
    for (const BuiltFile &File :
         Places.Named ? ArrayRef(Places.Named->Files) : ArrayRef<BuiltFile>()) {
      Entries More = File.Kernels.entriesOf(Signature, Function.Where.File);
      if (More.empty())
        continue;
      Found.IsBuilt = true;
      if (File.Modified >= NewestTime - (File.IsLog ? LogSlackNanoseconds : 0)) {
        append_range(Found.Named, More);
      } else if (File.IsLog) {
        append_range(Found.OldLogs, More);
        Warnings.insert(formatv("{0} may be stale: it is older than {1}", File.Path, Newest));
      } else {
        warnOfStale(File.Path);
      }
    }
    return Found;
  }

  void match(const Kernel &Function, const Target &On, ArrayRef<std::string> Names) {
    const Candidates &Found = candidatesFor(Function);
    bool Disagree = false;
    for (const Entries *Rank : {&Found.Named, &Found.OwnObject, &Found.OldLogs}) {
      for (const ResourceUsage *Entry : *Rank)
        BuiltTargets.insert(Entry->TargetName);
      const std::string *Name = find_if(Names, [&](StringRef Each) {
        return any_of(*Rank, [&](const ResourceUsage *Entry) { return Entry->TargetName == Each; });
      });
      if (Name == Names.end())
        continue;
      CoveredTargets.insert(On.Name);
      if (std::optional<ResourceUsage> Usage = agreedUsage(*Rank, *Name)) {
        Matched[{&Function, On.Name}] = std::move(*Usage);
        return;
      }
      Disagree = true;
    }
    if (Disagree)
      Warnings.insert(formatv("the figures for '{0}' in {1} disagree, so none is used",
                              Function.BaseName, origin()));
  }

  std::string origin() const { return Places.Named ? listed(Places.Named->Paths) : Places.Object; }

  /// That a build lacks some targets is news only to one who named both.
  void nameUnmatchedTargets() {
    BuiltTargets.erase("");
    std::vector<std::string> Lacking;
    for (const Target &On : Work.Checks.Targets)
      if (!CoveredTargets.contains(On.Name))
        Lacking.push_back(On.Name);
    if (BuiltTargets.empty() || Lacking.empty() ||
        (!CoveredTargets.empty() && (!Places.Named || Work.Checks.TargetsAreDefaults)))
      return;
    Warnings.insert(formatv("no registers for {0} in {1}, only for {2}", listed(Lacking), origin(),
                            listed(std::vector(BuiltTargets.begin(), BuiltTargets.end()))));
  }

  /// Compilers drop kernels that nothing launches, so those count only if no other was found.
  void nameUnmatchedKernels() {
    bool FoundAny = any_of(ByKernel, [](const auto &Entry) { return Entry.second.IsBuilt; });
    if (FoundAny && !Places.Named)
      return;
    std::set<StringRef> Launched;
    for (const Launch &Call : Facts.Host.Launches)
      if (!Call.IsDormant)
        Launched.insert(Call.KernelKey);
    SetVector<StringRef> Missing;
    for (const auto &[Key, Function] : Facts.passFor(Work.Checks.Targets.front().Name).Kernels)
      if (Function.IsDefined && !candidatesFor(Function).IsBuilt &&
          (Launched.contains(Key) || (!FoundAny && !Function.MangledName.empty())))
        Missing.insert(Function.Name);
    if (!Missing.empty())
      Warnings.insert(formatv(
          "no match in {0} for '{1}'{2} of {3}", origin(), Missing.front(),
          Missing.size() > 1 ? " and " + counted(int64_t(Missing.size()) - 1, "other kernel") : "",
          Work.Request.File));
  }

  const Job &Work;
  const ResourcePlaces &Places;
  const UnitFacts &Facts;
  /// The source that was changed last.
  std::string Newest;
  int64_t NewestTime = 0;

  std::optional<UsageTable> Own;
  /// By mangled name and file.
  std::map<std::pair<StringRef, StringRef>, Candidates> ByKernel;
  std::set<std::string> BuiltTargets, CoveredTargets;
  BuiltKernels Matched;
};

} // namespace

BuiltKernels matchBuiltKernels(const Job &Work, const UnitFacts &Facts,
                               ArrayRef<std::string> Sources, std::vector<std::string> &Warnings) {
  if (Work.Resources.Digest.empty() || none_of(Work.Checks.Targets, [&](const Target &On) {
        return !Facts.passFor(On.Name).Kernels.empty();
      }))
    return {};
  Matcher Search(Work, Facts, Sources);
  BuiltKernels Matched = Search.run();
  append_range(Warnings, Search.Warnings);
  return Matched;
}

} // namespace launchlint
