#include "Frontend/Parse.h"
#include "Frontend/ClangRun.h"
#include "Frontend/ParsedUnit.h"
#include "Frontend/Preamble/Preamble.h"
#include "Frontend/Preamble/PreambleCache.h"
#include "Frontend/TargetGroups.h"
#include "Frontend/Workspace.h"

using namespace llvm;

namespace launchlint {
namespace {

/// With this many device passes to parse, precompiling their headers costs less than reading them.
constexpr size_t PassesWorthPrecompiling = 4;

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
    for (TargetGroup &Each : Groups)
      if (Error Failure = Each.Targets.empty() ? Error::success() : runDevicePass(Each))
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
        Outcome.Switches = Host->switches();
        return Host;
      }
    }
  }

  Expected<ClangRun> beginDevicePass(TargetGroup &For, const BraceEnds &Unneeded) {
    PhaseTimer Timer(Spent, Phase::Headers);
    while (true) {
      if (&For == &Groups.front() || For.OwnHeaders != Shared.Tentative) {
        setTentative(Shared, For.OwnHeaders);
        Shared.HasDevicePart = !For.OwnHeaders.empty();
        auto Shares = [&](const TargetGroup &Each) { return Each.OwnHeaders == For.OwnHeaders; };
        size_t Passes = ArrayRef(&For, &Groups.back() + 1).take_while(Shares).size();
        Cache.prepare(Passes);
        if (Passes >= PassesWorthPrecompiling)
          Cache.require();
      }
      Expected<ClangRun> Device = begin(For.Targets.front(), Unneeded);
      if (!Device || !Device->isMisread())
        return Device;
      for (TargetGroup &Each : Groups)
        if (Each.OwnHeaders == Shared.Tentative)
          Each.OwnHeaders.clear();
    }
  }

  Error runHostPass() {
    PhaseTimer Timer(Spent, Phase::Parse);
    Expected<ClangRun> Host = beginHostPass();
    if (!Host)
      return Host.takeError();
    if (!Outcome.Switches.Needed.empty())
      return Error::success();
    Outcome.WantedMacro = Host->wantedMacro();
    TargetGrouper Grouper(*Host);
    if (Request.Shortcuts)
      if (Error Failure = Grouper.read(Request.Targets, Spent))
        return Failure;
    if (Request.Shortcuts && Host->isWorthSlicing()) {
      if (!Grouper.haveKernels() && !Host->hasLaunch()) {
        noteProblems(*Host);
        Outcome.Problems.push_back(Request.File + ": not parsed: it has no kernel and no launch");
        return Error::success();
      }
      Grouper.sliceHostPass(Request.IsLinked);
    }

    ++Spent.Parsed;
    Expected<ParsedUnit &> Unit = Host->parse();
    if (!Unit)
      return Unit.takeError();
    Demand = Visitor.visitHost(*Unit);
    if (std::optional<SparedBodies> Spared = groupTargets(*Host, Grouper))
      return finish(*Host, *Unit, *Spared);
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
    Visitor.visitHost(*Unit);
    Outcome.HasErrors = Host->hasErrorsInMainFile();
    return Host->failure();
  }

  /// Gives the bodies that the host pass is spared, unless no target is left to it.
  std::optional<SparedBodies> groupTargets(ClangRun &Host, TargetGrouper &Grouper) {
    PhaseTimer Timer(Spent, Phase::Preprocess);
    TargetGrouper::Result Made = Grouper.group(Demand, Visitor);
    Groups = std::move(Made.Groups);
    if (!Request.Shortcuts && !Request.Targets.empty()) {
      for (const Target &Each : Request.Targets)
        Groups.push_back({{&Each}});
      return std::nullopt;
    }
    if (any_of(Groups, [](const TargetGroup &Each) { return Each.Unneeded.has_value(); }))
      rememberInstances(Slice::hashOfInstantiators(Host.map()));
    return Made.HostServesTarget ? std::optional(std::move(Made.SparedOnHost)) : std::nullopt;
  }

  void rememberInstances(std::optional<uint64_t> Instantiators) {
    auto CanUseThem = [&](const TargetGroup &Each) {
      return Each.Unneeded && Each.Instantiators == Instantiators;
    };
    if (Instantiators && !Instances.contains(Instantiators) && any_of(Groups, CanUseThem))
      Instances[Instantiators] = Visitor.kernelInstances();
  }

  /// Leaves the groups empty whose targets answer the pass's tests alike.
  void takeInEquals(TargetGroup &For, const ClangRun &Device) {
    for (TargetGroup &Later : MutableArrayRef(&For + 1, &Groups.back() + 1))
      if (Later.IsUncompared && !Later.Targets.empty() &&
          Device.sharesMap(*For.Targets.front(), *Later.Targets.front()))
        append_range(For.Targets, std::exchange(Later.Targets, {}));
  }

  Error runDevicePass(TargetGroup &For) {
    PhaseTimer Timer(Spent, Phase::Parse);
    auto Known = Instances.find(For.Instantiators);
    bool HasNames = Known != Instances.end() && Known->second;
    if (!HasNames && LaunchersLackKernels)
      For.Unneeded.reset();
    Expected<ClangRun> Device = beginDevicePass(For, For.Unneeded.value_or(BraceEnds()));
    if (!Device)
      return Device.takeError();
    if (For.IsUncompared)
      takeInEquals(For, *Device);
    bool NamesKernels =
        For.Unneeded && HasNames && Device->keepOnly(*Known->second, Demand.TypeNames, For.Spared);
    if (For.Unneeded && !NamesKernels)
      Device->keepOnly(Slice::ofKernels(Device->map(), For.Spared));
    else if (!For.Unneeded && Request.Shortcuts && Device->isWorthSlicing())
      Device->keepOnly(Slice::ofHostPass(Slice::ofKernels(Device->map(), {}), Request.IsLinked));
    ++Spent.Parsed;
    Expected<ParsedUnit &> Unit = Device->parse();
    if (!Unit)
      return Unit.takeError();
    for (const Target *Each : For.Targets)
      Unit->Targets.push_back(Each->Name);
    Unit->HasHostsCode = For.HasHostsCode;
    Unit->IsPartial = For.Unneeded.has_value();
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
    if (!Request.Shortcuts && !Demand.Optional.empty())
      For.Spared = sparedBodies(Device->map(), Demand);
    return finish(*Device, *Unit, For.Spared);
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
  /// It takes more code than the kernels' users to instantiate them, such as what calls a lambda.
  bool LaunchersLackKernels = false;
  std::vector<TargetGroup> Groups;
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
