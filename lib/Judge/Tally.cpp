#include "Judge/Tally.h"
#include "Judge/Judge.h"
#include "Solver/LaunchCases.h"

namespace launchlint {
namespace {

/// The ways to one launch, over its callers and targets, that the judge is asked about.
constexpr unsigned MostTries = 4;

Gap gapOf(const Term *Unknown) {
  const Symbol &Meaning = *Unknown->Unknown;
  if (!Meaning.Undeclared.empty())
    return Gap::Undeclared;
  if (Meaning.isInput())
    return Gap::Input;
  return Meaning.Origin == Symbol::Untracked ? Gap::Untracked : Gap::Unseen;
}

const Term *lastOpaqueIn(const Term *Condition) {
  std::vector<const Term *> Symbols = symbolsIn(Condition);
  return *llvm::find_if(llvm::reverse(Symbols),
                        [](const Term *Each) { return Each->Unknown->isOpaque(); });
}

void blameBlock(SiteCoverage &Site, const Launch &Call, const HostCode &Code) {
  std::vector<const Term *> Symbols = symbolsIn(Call.Block.Dim);
  // An input in a test only picks among the sizes, so anything else is the likelier cause.
  const Term *Cause = *llvm::min_element(Symbols, [](const Term *A, const Term *B) {
    auto Rank = [](const Term *Each) {
      return std::pair(gapOf(Each) != Gap::Undeclared,
                       Each->Unknown->isOpaque() ? 0 : 2 - int(Each->Unknown->isInput()));
    };
    return Rank(A) < Rank(B);
  });
  const std::string &Name = Cause->Unknown->Undeclared;
  Site.Unjudged = gapOf(Cause);
  Site.Cause = Name.empty() ? reasonFor(Cause) : "'" + Name + "' is not declared";
  if (auto Way = Code.WaysToDeclare.find(Name); Way != Code.WaysToDeclare.end())
    Site.WayOut = Way->second;
}

void blamePath(SiteCoverage &Site, const Launch &Call, llvm::ArrayRef<Target> Targets, Judge &Rule,
               unsigned &Tries) {
  Solver &Solve = Rule.solver();
  Site.Unjudged = Gap::Unreached;
  Site.Cause = "no run on these targets gets to it";
  for (const Target &On : Targets) {
    const Term *Reached = Solve.onTarget(Call.Reached, On);
    if (!Rule.isTractable(Reached)) {
      Site.Unjudged = Gap::Undecided;
      Site.Cause = "too many tests on the way depend on each other";
      return;
    }
    if (Reached->is(0) || (Tries < MostTries && !Solve.isPossible(Reached)))
      continue;
    if (Tries++ < MostTries &&
        Rule.prove(Call, On, {{Call.Block.Dim.begin(), Call.Block.Dim.end()}, Reached})) {
      Site.Unjudged = Gap::None;
      Site.Cause.clear();
      return;
    }
    Site.Unjudged = Gap::Undecided;
    Site.Cause = Reached->dependsOnOpaque()
                     ? "a test on the way cannot be decided: " + reasonFor(lastOpaqueIn(Reached))
                     : "no inputs were found that get to it";
  }
}

} // namespace

std::vector<SiteCoverage> coverageOf(const UnitFacts &Facts, llvm::ArrayRef<Target> Targets,
                                     Judge &Rule) {
  std::map<std::pair<Location, Location>, SiteCoverage> Sites;
  std::map<std::pair<Location, Location>, unsigned> Tries;
  auto IsCompiled = [&](const Launch &Call) {
    return !Call.KernelKey.empty() && Facts.Host.Kernels.at(Call.KernelKey).IsCompiled;
  };
  // The places that the file runs, each with whether a kernel of it is compiled there.
  std::map<std::pair<Location, Location>, bool> Live;
  for (const Launch &Call :
       llvm::make_filter_range(Facts.Host.Launches, std::not_fn(&Launch::isIdle)))
    Live[{Call.Where, Call.Spelled}] |= IsCompiled(Call);
  for (const Launch &Call : Facts.Host.Launches) {
    std::pair Place(Call.Where, Call.Spelled);
    // A template that nothing instantiates takes nothing from what its instantiations show.
    if (auto Runs = Live.find(Place);
        Runs != Live.end() &&
        (Call.IsFromTemplate ? !symbolsIn(Call.Block.Dim).empty()
                             : Runs->second && !Call.KernelKey.empty() && !IsCompiled(Call) &&
                                   dependsOn(Call.Block.Dim, Symbol::Unseen)))
      continue;
    auto Known = Sites.find(Place);
    if (Known != Sites.end() && Known->second.BlockSize == Knowledge::Unknown) {
      Known->second.IsIdle &= Call.isIdle();
      continue;
    }
    const auto &[X, Y, Z] = Call.Block.Dim;
    llvm::ArrayRef<Target> Distinct =
        Targets.take_front(dependsOn({Call.Reached, X, Y, Z}, Symbol::Device) ? Targets.size() : 1);
    SiteCoverage Site{Call.Where, Call.Spelled, Knowledge::Known};
    Site.IsIdle = Call.isIdle();
    if (!X->isConstant() || !Y->isConstant() || !Z->isConstant())
      for (const Target &On : Distinct)
        Site.BlockSize = std::max(Site.BlockSize, knowledgeOf(Rule.solver(), Call, On));

    if (Call.IsDormant) {
      Site.Unjudged = Gap::Unreached;
      Site.Cause = "no caller gets to it";
    } else if (Site.BlockSize == Knowledge::Unknown) {
      blameBlock(Site, Call, Facts.Code);
    } else if (Rule.InDoubt.contains(Place)) {
      Site.Unjudged = Gap::Undecided;
      Site.Cause = "it may break a limit, but " + reasonFor(lastOpaqueIn(Rule.InDoubt.at(Place)));
      Site.IsInDoubt = true;
    } else if (Known == Sites.end() || Known->second.Unjudged != Gap::None) {
      blamePath(Site, Call, Distinct, Rule, Tries[Place]);
    }
    Sites.try_emplace(Place, Site).first->second.merge(Site);
  }
  for (const Launch &Call : Facts.Host.ForAnyCaller) {
    auto Known = Sites.find({Call.Where, Call.Spelled});
    if (Known == Sites.end() || Known->second.Unjudged != Gap::Undecided ||
        Known->second.IsInDoubt ||
        !llvm::all_of(Call.Block.Dim, std::mem_fn(&Term::dependsOnlyOnDevice)))
      continue;
    std::vector<Target> Open;
    llvm::copy_if(Targets, std::back_inserter(Open),
                  [&](const Target &On) { return Rule.areCallersUndecided(Call, On); });
    SiteCoverage Site = Known->second;
    unsigned Tried = 0;
    blamePath(Site, Call, Open, Rule, Tried);
    Known->second.merge(Site);
  }
  for (const LostLaunch &Lost : Facts.Host.Lost)
    Sites.try_emplace({Lost.Where, Lost.Spelled},
                      SiteCoverage{Lost.Where, Lost.Spelled, Knowledge::Lost, Gap::Lost,
                                   "it was lost in parsing"});
  auto All = llvm::make_second_range(Sites);
  return {All.begin(), All.end()};
}

} // namespace launchlint
