#include "Frontend/Parse.h"
#include "Frontend/ClangRun.h"
#include "Frontend/ParsedUnit.h"
#include "Frontend/Preamble/Preamble.h"
#include "Frontend/Preamble/PreambleCache.h"
#include "Frontend/Slicing/Slice.h"
#include "Frontend/Workspace.h"

using namespace llvm;

namespace launchlint {
namespace {

/// With this many device passes to parse, precompiling their headers costs less than reading them.
constexpr size_t PassesWorthPrecompiling = 4;

/// Targets that share a device pass.
struct Group {
  const Target *First = nullptr;
  std::vector<std::string> Targets;
  /// Of the slices of its kernels and of its launches.
  std::pair<uint64_t, uint64_t> Hashes;
  SparedBodies Spared;
  bool HasHostsCode = false;
  std::string LaunchesAsOn;
  /// Absent if the whole pass must be parsed.
  std::optional<BraceEnds> Unneeded;
  /// See `Slice::hashOfInstantiators`.
  std::optional<uint64_t> Instantiators;
  /// What its pass adds to the preamble.
  std::set<std::string> OwnHeaders;
};

class UnitParser {
public:
  UnitParser(Workspace &Shared, PassVisitor &Visitor, Effort &Spent)
      : Shared(Shared), Request(Shared.Request), Cache(Shared), Visitor(Visitor), Spent(Spent) {}

  Expected<ParseOutcome> run() {
    {
      PhaseTimer Timer(Spent, Phase::Headers);
      planPreamble(Shared);
    }
    if (Error Failure = Request.IsNeighbour ? runNeighbourPass() : runHostPass())
      return Failure;
    for (Group &Each : Groups)
      if (Error Failure = runDevicePass(Each))
        return Failure;

    const SourceFiles::Dependencies &Asked = Shared.Files->dependencies();
    Outcome.FilesRead.assign(Asked.Read.begin(), Asked.Read.end());
    Outcome.FilesMissed.assign(Asked.Missed.begin(), Asked.Missed.end());
    Outcome.FoldersListed.assign(Asked.Listed.begin(), Asked.Listed.end());
    append_range(Outcome.Searches, Shared.Headers.Searches);
    return std::move(Outcome);
  }

private:
  Expected<ClangRun> begin(const Target *Device, BraceEnds Unneeded) {
    PhaseTimer Timer(Spent, Phase::Preprocess);
    ++Spent.Read;
    return ClangRun::begin(Shared, Device, std::move(Unneeded));
  }

  Expected<ClangRun> beginHostPass() {
    PhaseTimer Timer(Spent, Phase::Headers);
    while (true) {
      Cache.prepare();
      Expected<ClangRun> Host = begin(nullptr, BraceEnds());
      if (!Host)
        return Host;
      constexpr StringLiteral Cxx20 = "gnu++20";
      if (Host->isMisread()) {
        setTentative(Shared, {});
      } else if (Shared.HasExtraHeaders && Host->opensStd()) {
        Shared.OpensStd = true;
        planPreamble(Shared);
      } else if (Request.Standard.empty() && Shared.Standard != Cxx20 && Host->needsCxx20()) {
        Shared.Standard = Cxx20;
        Shared.PrecompiledParts = 0;
      } else {
        Shared.Tentative.clear();
        return Host;
      }
    }
  }

  Expected<ClangRun> beginDevicePass(Group &For, const BraceEnds &Unneeded) {
    PhaseTimer Timer(Spent, Phase::Headers);
    while (true) {
      if (&For == &Groups.front() || For.OwnHeaders != Shared.Tentative) {
        setTentative(Shared, For.OwnHeaders);
        Shared.HasDevicePart = !For.OwnHeaders.empty();
        auto Shares = [&](const Group &Each) { return Each.OwnHeaders == For.OwnHeaders; };
        size_t Passes = ArrayRef(&For, &Groups.back() + 1).take_while(Shares).size();
        Cache.prepare(Passes);
        if (Passes >= PassesWorthPrecompiling)
          Cache.require();
      }
      Expected<ClangRun> Device = begin(For.First, Unneeded);
      if (!Device || !Device->isMisread())
        return Device;
      for (Group &Each : Groups)
        if (Each.OwnHeaders == Shared.Tentative)
          Each.OwnHeaders.clear();
    }
  }

  /// One for each target, or none if the code cannot tell them from the host.
  Expected<std::vector<CodeMap>> mapTargets(ClangRun &Host) {
    PhaseTimer Timer(Spent, Phase::Preprocess);
    std::vector<CodeMap> Maps;
    if (Request.Shortcuts && Host.testsArchitecture())
      for (const Target &Each : Request.Targets) {
        ++Spent.Read;
        Expected<CodeMap> Map = Host.mapFor(Each);
        if (!Map)
          return Map.takeError();
        Maps.push_back(std::move(*Map));
      }
    return Maps;
  }

  Error runHostPass() {
    PhaseTimer Timer(Spent, Phase::Parse);
    Expected<ClangRun> Host = beginHostPass();
    if (!Host)
      return Host.takeError();
    Outcome.WantedMacro = Host->wantedMacro();
    Expected<std::vector<CodeMap>> Maps = mapTargets(*Host);
    if (!Maps)
      return Maps.takeError();
    if (Request.Shortcuts && Host->isWorthSlicing()) {
      if (!hasKernels(Host->map()) && none_of(*Maps, hasKernels) && !Host->hasLaunch()) {
        noteProblems(*Host);
        Outcome.Problems.push_back(Request.File + ": not parsed: it has no kernel and no launch");
        return Error::success();
      }
      HostHasBodies = Maps->empty() || hasHostsKernels(*Maps, Host->map());
      Host->keepOnly(Slice::ofHostPass(Host->map(), HostHasBodies, Request.IsLinked));
    }

    ++Spent.Parsed;
    Expected<ParsedUnit &> Unit = Host->parse();
    if (!Unit)
      return Unit.takeError();
    Demand = Visitor.visitHost(*Unit);
    SparedBodies Spared = sparedIn(*Host);
    if (groupTargets(*Host, Spared, *Maps))
      return finish(*Host, *Unit, Spared);
    noteProblems(*Host);
    return Error::success();
  }

  Error runNeighbourPass() {
    Expected<ClangRun> Host = beginHostPass();
    if (!Host)
      return Host.takeError();
    Outcome.WantedMacro = Host->weakenSwitchedCode();
    if (Request.Shortcuts && !Host->kernelsAffectHost()) {
      Host->dropUnusedHeaderCode();
      Host->keepOnly(Slice::ofNeighbour(Host->map()));
    }
    Expected<ParsedUnit &> Unit = Host->parse();
    if (!Unit)
      return Unit.takeError();
    // It has all the host's code.
    Unit->IsPartial = false;
    Visitor.visitHost(*Unit);
    Outcome.HasErrors = Host->hasErrorsInMainFile();
    return Host->failure();
  }

  SparedBodies sparedIn(ClangRun &Begun) {
    return Demand.Optional.empty() ? SparedBodies() : sparedIn(Begun.map());
  }

  /// Each kernel takes a slice of its own, which most targets can share.
  SparedBodies sparedIn(const CodeMap &Map) {
    constexpr size_t FewKernels = 2;
    if (Demand.Optional.size() <= FewKernels)
      return sparedBodies(Map, Demand);
    auto [Known, IsNew] = SparedByKernels.try_emplace(Slice::ofKernels(Map, {}).hash());
    if (IsNew)
      Known->second = sparedBodies(Map, Demand);
    return Known->second;
  }

  static bool hasKernels(const CodeMap &Map) {
    return any_of(Map.Pieces, [](const Piece &Each) { return Each.Head.DeclaresKernel; });
  }

  static bool hasHostsKernels(ArrayRef<CodeMap> Maps, const CodeMap &Host) {
    uint64_t OnHost = Slice::ofKernels(Host, {}).hash();
    return any_of(Maps,
                  [&](const CodeMap &Map) { return Slice::ofKernels(Map, {}).hash() == OnHost; });
  }

  /// A device pass's launches serve only to be compared with the host's.
  uint64_t hashOfLaunches(const CodeMap &Map) const {
    return Demand.ComparesLaunches || !Demand.NeedHostCode.empty()
               ? Slice::ofLaunches(Map, Idle).hash()
               : 0;
  }

  /// Whether the kernels that only host code can find need no description but the host's.
  bool canDoWithoutHostCode(const CodeMap &Map, const SparedBodies &Spared,
                            const CodeMap &Host) const {
    const std::set<std::string> &Names = Demand.NeedHostCode;
    auto IsSpared = [&](const std::string &Name) {
      return Spared.contains(Name) && Spared.at(Name).IsWhole;
    };
    return Names.empty() || (all_of(Names, IsSpared) && Slice::ofHeads(Map, Names).hash() ==
                                                            Slice::ofHeads(Host, Names).hash());
  }

  /// Returns whether any target is left to the host pass.
  bool groupTargets(ClangRun &Host, const SparedBodies &SparedOnHost, ArrayRef<CodeMap> Maps) {
    PhaseTimer Timer(Spent, Phase::Preprocess);
    if (!Request.Shortcuts)
      for (const Target &Each : Request.Targets)
        Groups.push_back({&Each, {Each.Name}});
    if (Maps.empty())
      return Groups.empty();

    Idle = Slice::idleIn(Host.map(), Visitor.unreadBodies(), HostHasBodies);
    std::pair OnHost(Slice::ofKernels(Host.map(), SparedOnHost).hash(), hashOfLaunches(Host.map()));
    bool ServesTarget = false;
    for (auto [Each, Map] : zip(Request.Targets, Maps)) {
      if (Map.IsMisread) {
        Groups.push_back({&Each, {Each.Name}});
        continue;
      }
      SparedBodies Spared = sparedIn(Map);
      Slice Kernels = Slice::ofKernels(Map, Spared);
      std::pair Hashes(Kernels.hash(), hashOfLaunches(Map));
      if (Hashes == OnHost && Spared == SparedOnHost && (HostHasBodies || !Kernels.runsKernels())) {
        ServesTarget = true;
        continue;
      }
      auto Alike = find_if(Groups, [&](const Group &Other) {
        return Other.Hashes == Hashes && Other.Spared == Spared;
      });
      if (Alike != Groups.end()) {
        Alike->Targets.push_back(Each.Name);
        continue;
      }
      auto Twin = find_if(Groups, [&](const Group &Other) {
        return Other.Hashes.second == Hashes.second && Hashes.second != OnHost.second;
      });
      std::string LaunchesAsOn = Twin == Groups.end() ? "" : Twin->First->Name;
      bool HasHostsCode = Hashes.second == OnHost.second || !LaunchesAsOn.empty();
      Group &Made = Groups.emplace_back(
          Group{&Each, {Each.Name}, Hashes, std::move(Spared), HasHostsCode, LaunchesAsOn});
      Made.OwnHeaders = Map.InstalledHeaders;
      Made.Instantiators = Slice::hashOfInstantiators(Map);
      if (Made.HasHostsCode && canDoWithoutHostCode(Map, Made.Spared, Host.map()))
        Made.Unneeded = Kernels.unneededBraces();
    }
    if (any_of(Groups, [](const Group &Each) { return Each.Unneeded.has_value(); }))
      rememberInstances(Slice::hashOfInstantiators(Host.map()));
    return ServesTarget;
  }

  void rememberInstances(std::optional<uint64_t> Instantiators) {
    auto CanUseThem = [&](const Group &Each) {
      return Each.Unneeded && Each.Instantiators == Instantiators;
    };
    if (Instantiators && !Instances.contains(Instantiators) && any_of(Groups, CanUseThem))
      Instances[Instantiators] = Visitor.kernelInstances();
  }

  Error runDevicePass(Group &For) {
    PhaseTimer Timer(Spent, Phase::Parse);
    auto Known = Instances.find(For.Instantiators);
    bool HasNames = Known != Instances.end() && Known->second;
    if (!HasNames && LaunchersLackKernels)
      For.Unneeded.reset();
    Expected<ClangRun> Device = beginDevicePass(For, For.Unneeded.value_or(BraceEnds()));
    if (!Device)
      return Device.takeError();
    bool NamesKernels =
        For.Unneeded && HasNames && Device->keepOnly(*Known->second, Demand.TypeNames, For.Spared);
    if (For.Unneeded && !NamesKernels)
      Device->keepOnly(Slice::ofKernels(Device->map(), For.Spared));
    ++Spent.Parsed;
    Expected<ParsedUnit &> Unit = Device->parse();
    if (!Unit)
      return Unit.takeError();
    Unit->Targets = For.Targets;
    Unit->HasHostsCode = For.HasHostsCode;
    Unit->LaunchesAsOn = For.LaunchesAsOn;
    if (For.Unneeded)
      append_range(Unit->KernelsAsOnHost, Demand.NeedHostCode);
    if (Device->lacksInstance() || !Visitor.visitDevice(*Unit)) {
      // The passes to come would lack the same.
      if (HasNames)
        Known->second.reset();
      LaunchersLackKernels |= !NamesKernels;
      return runDevicePass(For);
    }
    For.Unneeded.reset();
    rememberInstances(For.Instantiators);
    return finish(*Device, *Unit, Request.Shortcuts ? For.Spared : sparedIn(*Device));
  }

  Error finish(ClangRun &Parsed, const ParsedUnit &Unit, const SparedBodies &Spared) {
    PhaseTimer Timer(Spent, Phase::Kernels);
    Visitor.visitBodies(Unit, Spared);
    noteProblems(Parsed);
    return Parsed.failure();
  }

  void noteProblems(const ClangRun &Done) {
    for (std::string &Line : Done.problems())
      if (Reported.insert(Line).second)
        Outcome.Problems.push_back(std::move(Line));
  }

  Workspace &Shared;
  const ParseRequest &Request;
  PreambleCache Cache;
  PassVisitor &Visitor;
  Effort &Spent;
  BodyDemand Demand;
  Slice::Heads Idle;
  std::map<uint64_t, SparedBodies> SparedByKernels;
  bool HostHasBodies = true;
  /// It takes more code than the kernels' users to instantiate them, such as what calls a lambda.
  bool LaunchersLackKernels = false;
  std::vector<Group> Groups;
  /// What a pass has instantiated, by its `Instantiators`. Absent where naming them does not work.
  std::map<std::optional<uint64_t>, std::optional<KernelInstances>> Instances;
  ParseOutcome Outcome;
  std::set<std::string> Reported;
};

} // namespace

Expected<ParseOutcome> parse(const ParseRequest &Request, TreeIndex &Tree, PassVisitor &Visitor,
                             Effort &Spent) {
  auto Files = makeIntrusiveRefCnt<SourceFiles>(Request.Overlays);
  if (Error Failure = Files->text(Request.File).takeError())
    return Failure;
  Expected<SearchPath> Folders = findSearchPath(Request, *Files);
  if (!Folders)
    return Folders.takeError();
  replaceCompilerHeaders(*Folders, *Files);
  Workspace Shared(Request, Files, std::move(*Folders), Tree);
  return UnitParser(Shared, Visitor, Spent).run();
}

} // namespace launchlint
