#include "Analysis/Analysis.h"
#include "Analysis/EntryPoints.h"
#include "Interpret/Interpreter.h"
#include "Interpret/KernelKeys.h"
#include "Kernel/BoundKernel.h"
#include "Kernel/KernelBodies.h"
#include "Kernel/KernelHead.h"
#include "Library/Library.h"
#include "llvm/ADT/StringSet.h"
#include <set>

namespace launchlint {

/// Whether a device pass could show it with another kernel, or with other numbers in its sizes.
static bool isWorthComparing(const Launch &Made) {
  llvm::SmallVector<const Term *> Sizes{Made.Shared};
  llvm::append_range(Sizes, llvm::concat<const Term *const>(Made.Grid.Dim, Made.Block.Dim));
  auto IsNumber = [](const Term *Each) { return Each->dependsOnlyOnDevice(); };
  return !Made.IsDormant && (!Made.KernelKey.empty() || llvm::any_of(subterms(Sizes), IsNumber));
}

/// A template is run with the arguments of each instantiation that it stands for.
static llvm::ArrayRef<const ir::Function *> versionsOf(const ir::Launcher &Each) {
  ir::List<const ir::Function *> Failed = *Each.Definition->StandsFor;
  return Failed.empty() ? llvm::ArrayRef(Each.Definition) : Failed;
}

/// What the next entry point gets.
static int64_t stepsAfter(int64_t Taken, int64_t OfPass) {
  return Taken > OfPass ? budget::LateEntrySteps : budget::EntrySteps;
}

struct FactFinder::Summary {
  /// By the kernel's key: the uses at all its launches.
  std::map<std::string, LaunchUse> Uses;
  /// By the targets of the pass that ran the host code, and by the kernel's key.
  std::map<std::vector<std::string>, std::map<std::string, BoundKernel>> Bound;
  std::optional<EntryPoints::Choices> Starts;
};

/// Chooses where evaluation starts, and gathers what it finds.
class FactFinder::Pass {
public:
  Pass(const ir::Module &Unit, PassFacts &Facts, FactFinder &Finder)
      : Link(Unit, Finder.Around),
        Code{Unit, Finder.Facts.Terms, Finder.Facts.Code, makeLibraries, Link}, Facts(Facts),
        Spent(Finder.Spent), UseOf(Finder.UseOf), Host(*Finder.OfHost), Bodies(Code, Spent) {
    Facts.Targets = Unit.Targets;
  }

  void run() {
    ++Spent.Evaluated;
    Code.Ways = &Ways.emplace(Code.Pass, Link);
    EntryPoints Entries(Link, *Ways, Host.Starts);
    for (const ir::Node *Initialiser : *Code.Pass.Setters) {
      Interpreter Run(Code);
      Run.evaluate(Initialiser);
      gather(Run.Found, Start::OnInputs);
      Entries.noteRun(nullptr, Start::OnInputs, Run.Found);
    }
    for (const Route &Each : Ways->all()) {
      Start How = Entries.startOf(Each);
      if (How == Start::None)
        continue;
      if (Each.IsUnlikely) {
        tryUnlikely(Each, How, Entries);
      } else if (StepsFromAfar > budget::DistantCallersSteps &&
                 Ways->isDistant(Each.About.Definition)) {
        Entries.noteSkipped(Each);
        Link.noteCut();
      } else if (!Entries.givesUpOn(Each) && !tellsNothing(Each, How, Entries)) {
        for (const ir::Function *Version : versionsOf(Each.About)) {
          Interpreter Run(Code);
          evaluateFrom(Each.About, Version, How, Run);
          Entries.noteRun(&Each, How, Run.Found);
          if (Run.isOverBudget() && Run.Found.Launches.empty() && Run.Found.Settings.empty())
            Entries.noteInVain(Each);
        }
      }
    }
    if (Facts.Targets.empty())
      Host.Starts = Entries.takeChoices();
    // What no path reaches is not judged, but the summary and the report still cover it.
    for (bool Templates : {false, true})
      for (const ir::Launcher &Each : *Code.Pass.Launchers)
        if (Each.Definition->IsDependent == Templates &&
            llvm::any_of(Each.Sites, [&](const ir::Site *At) { return !Reached.contains(At); })) {
          Interpreter Run(Code);
          evaluateFrom(Each, Each.Definition, Start::None, Run);
        }
    addUnreachedLaunches();
    addDeclaredKernels();
    if (Entries.hasSkipped())
      for (const std::string &Key : llvm::make_first_range(Facts.Kernels))
        addUnseenSettings(Key);
    explainUndeclaredBlocks();
    Spent.Steps += Steps + StepsFromAfar + StepsOfSkims + StepsOfUnlikely;
  }

  BodyDemand demand() const {
    struct Versions {
      unsigned All = 0;
      bool IsCompiled = false;
    };
    std::map<std::string, Versions> ByName;
    for (const Kernel &Each : llvm::make_second_range(Facts.Kernels)) {
      ++ByName[Each.BaseName].All;
      ByName[Each.BaseName].IsCompiled |= Each.IsCompiled;
    }
    BodyDemand Made{.NeedHostCode = NeedHostCode,
                    .ComparesLaunches = llvm::any_of(Facts.Launches, isWorthComparing)};
    for (const BoundKernel &Each : llvm::make_second_range(Host.Bound[Facts.Targets]))
      Each.addTypeNames(Made.TypeNames);
    for (const auto &[Name, Found] : ByName)
      if (Found.All > budget::BodiesForReport || !Found.IsCompiled)
        Made.Optional[Name] = BodyNeed::Never;
    for (const auto &[Key, Use] : Host.Uses) {
      auto Need = Made.Optional.find(Facts.Kernels.at(Key).BaseName);
      if (Need == Made.Optional.end())
        continue;
      if (Use.needsSurvey() || Use.MayFallShort)
        Need->second = BodyNeed::Always;
      else if (Use.HasSharedSize)
        Need->second = std::max(Need->second, BodyNeed::IfExternShared);
    }
    return Made;
  }

  void describeBodies() { Bodies.finish(); }

  /// Describes the kernels that the host pass found, without running the host code again. `Twin`
  /// is the pass that ran the same code, which may be the host's. Does nothing, and returns false,
  /// if one of them is known only by the way that it was launched.
  bool repeat(const PassFacts &OfHost, const PassFacts &Twin) {
    std::map<std::string, FunctionValue> Declared;
    for (const ir::DeclaredKernel &Each : *Code.Pass.Kernels) {
      FunctionValue Function;
      Function.Declaration = Each.Is;
      Declared.try_emplace(keyOfKernel(Function), Function);
    }
    Interpreter Owner(Code);
    for (const auto &[Key, Bound] : Host.Bound[Twin.Targets])
      if (auto Template = Declared.find(Bound.Key); Template != Declared.end())
        if (std::optional<FunctionValue> Same = Bound.in(Template->second.Declaration, Owner))
          Declared.try_emplace(Key, *Same);
    auto Shared = llvm::make_filter_range(
        OfHost.Kernels, [&](const auto &Each) { return Twin.Kernels.contains(Each.first); });
    auto IsMissing = [&](const auto &Each) {
      return !Declared.contains(Each.first) &&
             !llvm::is_contained(Code.Pass.KernelsAsOnHost, Each.second.BaseName);
    };
    if (llvm::any_of(Shared, IsMissing))
      return false;
    for (const auto &[Key, OnHost] : Shared) {
      if (!Declared.contains(Key)) {
        Bodies.leaveUnread(Facts.Kernels[Key] = OnHost);
        Described.insert(OnHost.BaseName);
        continue;
      }
      Kernel &Same = kernel(Key, Declared[Key]);
      Same.Name = OnHost.Name;
      // Its types are no longer spelt as they were at the launch.
      if (Declared[Key].Bindings)
        std::tie(Same.TemplateNumbers, Same.MangledName, Same.IsCompiled) =
            std::tie(OnHost.TemplateNumbers, OnHost.MangledName, OnHost.IsCompiled);
      // The host code that shows this may have been left out.
      Same.IsExternal = OnHost.IsExternal;
    }
    for (const Launch &Made : llvm::concat<const Launch>(OfHost.Launches, OfHost.ForAnyCaller))
      if (!Made.IsDormant && Declared.contains(Made.KernelKey) &&
          Facts.Kernels.contains(Made.KernelKey))
        Bodies.follow(Facts.Kernels.at(Made.KernelKey), Declared[Made.KernelKey],
                      Host.Uses[Made.KernelKey]);
    addDeclaredKernels();
    return true;
  }

private:
  using Start = EntryPoints::Start;

  /// Skims a caller in another file. False if it needs a full run.
  bool tellsNothing(const Route &From, Start How, EntryPoints &Entries) {
    const ir::Function *Function = From.About.Definition;
    if (Link.isOwn(Function) || Function->IsMain || !Ways->areEnteredWithObjects())
      return false;
    Interpreter Run(Code);
    Run.Skimming.begin();
    StepsOfSkims += Run.runEntry(Function, stepsAfter(StepsOfSkims, budget::OthersPassSteps),
                                 How == Start::OnOpaque);
    if (Run.Skimming.showsAll())
      Entries.noteRun(&From, How, Run.Found);
    return Run.Skimming.showsAll();
  }

  /// To leave one out is no worse than a virtual call that is not followed.
  void tryUnlikely(const Route &From, Start How, EntryPoints &Entries) {
    if (!MostFilesForUnlikely)
      MostFilesForUnlikely = Link.filesRead() + MoreForUnlikely;
    for (const ir::Function *Version : versionsOf(From.About)) {
      if (StepsOfUnlikely > budget::UnlikelySteps)
        return Link.noteCut();
      Interpreter Run(Code);
      Run.MostFiles = MostFilesForUnlikely;
      StepsOfUnlikely += Run.runEntry(Version, budget::UnlikelySteps, How == Start::OnOpaque);
      gatherFrom(From.About, Version, How, Run.Found);
      Entries.noteRun(&From, How, Run.Found);
    }
  }

  void evaluateFrom(const ir::Launcher &About, const ir::Function *Function, Start How,
                    Interpreter &Run) {
    bool IsOwn = Link.isOwn(Function);
    int64_t &Taken = IsOwn ? Steps : StepsFromAfar;
    Taken += Run.runEntry(Function,
                          stepsAfter(Taken, IsOwn ? budget::PassSteps : budget::OthersPassSteps),
                          How == Start::OnOpaque);
    gatherFrom(About, Function, How, Run.Found);
  }

  void gatherFrom(const ir::Launcher &About, const ir::Function *Function, Start How,
                  Trace &Found) {
    bool IsExtra = How == Start::None || How == Start::ForAnyCaller;
    // An attribute does not count that is set by what nothing can call.
    if (IsExtra || (Found.Launches.empty() && About.IsUnused))
      Found.Settings.clear();
    bool IsOfOwnObject =
        !About.IsExported &&
        (Function->IsInstantiation ? Function->IsVirtual || Function->IsConstructor
                                   : Function->IsConstructor && Function->In->HasMain);
    for (Launch &Made : Found.Launches) {
      Made.IsFromDevice = Function->IsKernel;
      Made.IsFromOwnObject = IsOfOwnObject;
    }
    gather(Found, How, /*IsFromAfar=*/!Link.isOwn(Function));
  }

  /// What starts nowhere is dormant.
  void gather(Trace &Found, Start How, bool IsFromAfar = false) {
    bool IsDormant = How == Start::None, IsForAny = How == Start::ForAnyCaller;
    for (auto [Made, At] : llvm::zip(Found.Launches, Found.Sites)) {
      if ((IsDormant && Reached.contains(At)) || (IsFromAfar && FromAfar.isOneOfMany(Made, At)))
        continue;
      Made.IsDormant |= IsDormant;
      Made.IsForAnyCaller = IsForAny;
      if (!Made.KernelKey.empty()) {
        const FunctionValue &Launched = *Found.Kernels.at(Made.KernelKey);
        Kernel &Described = kernel(Made.KernelKey, Launched);
        applyBlockSize(Made, Described);
        if (!Made.IsDormant && Facts.Targets.empty())
          Host.Uses[Made.KernelKey].add(UseOf(Made));
        // Only the host's launches are judged.
        if (auto Use = Host.Uses.find(Made.KernelKey); Use != Host.Uses.end())
          Bodies.follow(Described, Launched, Use->second);
      }
      (IsForAny ? Facts.ForAnyCaller : Facts.Launches).push_back(std::move(Made));
    }
    for (const auto &[Key, Function] : Found.Kernels)
      kernel(Key, *Function);
    if (!IsDormant && !IsForAny && Facts.Targets.empty())
      llvm::append_range(Code.Host.Dispatches, Found.Dispatches);
    if (!IsForAny)
      Reached.insert_range(Found.Sites);
    LinkedCalls.insert(Found.LinkedCalls.begin(), Found.LinkedCalls.end());
    for (const auto &[Call, IsWhole] : Found.CallsElsewhere)
      WereRunWhole.try_emplace(Call, true).first->second &= IsWhole;
    llvm::append_range(Facts.Settings, Found.Settings);
  }

  Kernel &kernel(const std::string &Key, const FunctionValue &Function) {
    auto [Entry, IsNew] = Facts.Kernels.try_emplace(Key);
    Kernel &Made = Entry->second;
    if (!IsNew)
      return Made;
    describeHead(Code, Function, Made);
    std::optional<bool> AreUsersRead =
        Ways ? Ways->areUsersRead(Function.Declaration) : std::nullopt;
    Made.IsPublished |= AreUsersRead == false;
    Made.AreUsersRead = AreUsersRead.value_or(Link.isLinked());
    if (Function.Bindings && !Code.Pass.HasHostsCode) {
      if (std::optional<BoundKernel> Portable = BoundKernel::of(Function, Code))
        Host.Bound[Facts.Targets].try_emplace(Key, std::move(*Portable));
      else
        NeedHostCode.insert(Made.BaseName);
    }
    Bodies.describe(Made, Function);
    Described.insert(Made.BaseName);
    if (Function.Declaration->Head->IsInLostCode)
      addUnseenSettings(Key);
    return Made;
  }

  /// Code that was not parsed or not run may have set the kernel's attributes.
  void addUnseenSettings(const std::string &Key) {
    for (Setting What : {Setting::MaxDynamicShared, Setting::NonPortableCluster})
      Facts.Settings.push_back({What, Key, nullptr, Code.Terms.truth(true)});
  }

  /// A kernel with `__block_size__` runs at that size when the launch gives 1 or nothing.
  void applyBlockSize(Launch &Made, const Kernel &Launched) const {
    if (!Launched.BlockSize || !Launched.BlockSize->Value ||
        (Made.Block.Where && !Code.Terms.product(Made.Block.Dim)->is(1)))
      return;
    for (unsigned D = 0; D < 3; ++D) {
      Made.Block.Dim[D] =
          Code.Terms.constant(uint32_t((*Launched.BlockSize->Value)[D]), UnsignedType);
      Made.Block.SetAt[D] = Launched.BlockSize->Where;
    }
  }

  void addDeclaredKernels() {
    // A template stands for itself only if it has no instantiation.
    for (bool Templates : {false, true})
      for (auto [Declared, IsOnlyACandidate] : *Code.Pass.Kernels) {
        if (Declared->IsDependent != Templates ||
            (Templates && Described.contains(Declared->Name)) || IsOnlyACandidate)
          continue;
        FunctionValue Function;
        Function.Declaration = Declared;
        kernel(keyOfKernel(Function), Function);
      }
  }

  void explainUndeclaredBlocks() {
    for (const Launch &Made : Facts.Launches)
      for (const Term *Each : symbolsIn(Made.Block.Dim))
        if (const std::string &Name = Each->Unknown->Undeclared;
            !Name.empty() && !Code.Host.WaysToDeclare.contains(Name))
          Code.Host.WaysToDeclare[Name] = Code.Pass.WaysToDeclare[Name];
  }

  /// Whether a call into another file led to a launch, or was always seen to lead to none.
  bool wasFollowed(const Location &Call) const {
    auto Runs = WereRunWhole.find(Call);
    return LinkedCalls.contains(Call) || (Runs != WereRunWhole.end() && Runs->second);
  }

  void addUnreachedLaunches() {
    for (const ir::Launcher &Each : *Code.Pass.Launchers)
      for (const ir::Site *At : Each.Sites) {
        if (!Reached.insert(At).second)
          continue;
        const Term *Unknown = Code.Terms.symbol(
            {.Name = "the launch", .Reason = "is in code that never runs"}, UnsignedType);
        Launch Made{At->Where->start(), At->Spelled->start()};
        Made.Reached = Code.Terms.truth(true);
        Made.Grid.Dim = Made.Block.Dim = {Unknown, Unknown, Unknown};
        Made.Shared = Unknown;
        Made.IsDormant = true;
        Facts.Launches.push_back(std::move(Made));
      }
    for (auto [Site, LikelyCause, Call] : *Code.Pass.Launches)
      if (!Reached.contains(Site) && !wasFollowed((Call ? Call : Site->At)->start()))
        Facts.Lost.push_back({Site->At->start(), Site->Spelled->start(), LikelyCause.str()});
  }

  Linker Link;
  std::optional<Routes> Ways;
  Program Code;
  PassFacts &Facts;
  Effort &Spent;
  llvm::function_ref<LaunchUse(const Launch &)> UseOf;
  Summary &Host;
  KernelBodies Bodies;
  int64_t Steps = 0, StepsFromAfar = 0, StepsOfSkims = 0, StepsOfUnlikely = 0;
  std::optional<size_t> MostFilesForUnlikely;
  std::set<std::string> NeedHostCode;
  llvm::DenseSet<const ir::Site *> Reached;
  std::set<Location> LinkedCalls;
  std::map<Location, bool> WereRunWhole;
  AlikeLaunches FromAfar;
  llvm::StringSet<> Described;
};

FactFinder::FactFinder(UnitFacts &Facts, std::function<LaunchUse(const Launch &)> UseOf,
                       Effort &Spent, Surroundings *Around)
    : Facts(Facts), UseOf(std::move(UseOf)), Spent(Spent), Around(Around),
      OfHost(std::make_unique<Summary>()) {}

FactFinder::~FactFinder() = default;

BodyDemand FactFinder::readHost(const ir::Module &Unit) {
  PhaseTimer Timer(Spent, Phase::Evaluate);
  Current = std::make_unique<Pass>(Unit, Facts.Host, *this);
  Current->run();
  return Current->demand();
}

bool FactFinder::readDevice(const ir::Module &Unit) {
  PhaseTimer Timer(Spent, Phase::Evaluate);
  Current = std::make_unique<Pass>(Unit, Facts.Device.emplace_back(), *this);
  const PassFacts &Twin = Facts.passFor(Unit.LaunchesAsOn);
  if (!Unit.HasHostsCode || !Current->repeat(Facts.Host, Twin)) {
    if (Unit.IsPartial) {
      Facts.Device.pop_back();
      return false;
    }
    Current->run();
  }
  // A second run of the same code was only for its kernels.
  if (PassFacts &Made = Facts.Device.back(); Unit.HasHostsCode)
    Made = {std::move(Made.Targets), std::move(Made.Kernels),
            Unit.LaunchesAsOn.empty() ? std::vector<Launch>() : Twin.Launches};
  return true;
}

void FactFinder::readBodies() {
  Current->describeBodies();
  Current.reset();
  // A check may ask about a GPU that is no target, and gets the host's kernels for it.
  if (std::exchange(HostHasBodies, true) || Facts.Device.empty())
    return;
  for (const auto &[Key, OnDevice] : Facts.Device.back().Kernels)
    if (auto OnHost = Facts.Host.Kernels.find(Key); OnHost != Facts.Host.Kernels.end())
      OnHost->second.Body = OnDevice.Body;
}

} // namespace launchlint
