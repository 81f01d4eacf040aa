#pragma once

#include "Model/Ancestry.h"
#include "Model/Facts.h"
#include "Solver/Solver.h"

namespace launchlint {

/// Whether a witness may give the symbol any value that the code's own tests allow.
bool isFree(const Term *Unknown);

/// Whether the value is opaque on every path, so that no failure of it could be proven.
bool isBeyondJudging(const Term *Value);

/// A way for a launch to go wrong.
struct Claim {
  /// The sizes that it is about, as they stand in the launch.
  llvm::SmallVector<const Term *, 4> Sizes;
  /// The launch is reached and goes wrong, on the target in question.
  const Term *Holds = nullptr;
  /// What the finding quotes. It may hold only inputs, and those must be positive.
  llvm::SmallVector<const Term *, 2> Quoted;
  Overflow Policy = Overflow::Wraps;
  /// The one input that must be zero instead.
  const Term *Empty = nullptr;
};

struct Proof {
  Witness Inputs;
  /// The conditions on something opaque that are taken to hold, the earliest first.
  llvm::SmallVector<const Term *, 2> Assumed;
};

/// The one rule of certainty: a finding needs inputs under which the launch fails for every value
/// of everything opaque. The only thing assumed is that a test which reads nothing that the sizes
/// come from lets some run through, and only where something outside the source has a say in it,
/// or its other outcome stops the program.
class Judge {
public:
  Judge(const UnitFacts &Facts, Solver &Solve) : Facts(Facts), Solve(Solve), Terms(Solve.terms()) {}

  Solver &solver() const { return Solve; }
  std::optional<Proof> prove(const Launch &Call, const Target &On, const Claim &Made);
  /// Whether one of `PassFacts::ForAnyCaller` counts: its callers may get to it on that target, and
  /// it cannot be decided whether they do.
  bool areCallersUndecided(const Launch &ForAny, const Target &On);
  /// Whether something opaque that they test comes from the compute capability.
  bool mayCallersTestArchitecture(const Launch &ForAny, const Target &On);
  /// Asking about each of many launches whose tests are all tied together would take quadratic
  /// time.
  bool isTractable(const Term *Path);
  /// Null for a comparison that host code does not test.
  const TestFacts *factsOf(const Term *Atom) const;

  /// Launches that break a limit for some value of something opaque but not for all, and when.
  std::map<std::pair<Location, Location>, const Term *> InDoubt;

private:
  /// Which opaque tests must come out right whatever their value.
  enum class Demand : uint8_t { Decided, AllButStatus, All };

  /// What is found out once about a part of a condition.
  struct Study {
    /// It has an opaque symbol other than a runtime call's status.
    bool NeedsCare = false;
    /// By `Ancestry::Extent`.
    std::array<std::optional<Ancestry>, 2> Reads;
  };

  /// What a claim's sizes come from: what is the same for many claims, and the rest.
  struct Sources {
    const Ancestry &Shared;
    Ancestry Own;

    bool overlaps(const Ancestry &Other) const;
  };

  void addTestsOn(const Target &On);
  void trimAncestries();
  Study &studyOf(const Solver::Part &Part);
  const Ancestry &readsOf(const Solver::Part &Part, Ancestry::Extent Wanted);
  const Ancestry &ancestryOf(const Term *Unknown, Ancestry::Extent Wanted);
  const llvm::SmallDenseSet<int64_t, 8> &constantsOf(const Term *Unknown);
  const Ancestry &ancestryOf(llvm::ArrayRef<const Lineage *> Origins,
                             llvm::ArrayRef<const Term *> Sizes, Ancestry::Extent Wanted);
  Sources sourcesOf(const Launch &Call, const Target &On, const Claim &Made,
                    llvm::ArrayRef<const Solver::Part *> Parts, Ancestry::Extent Wanted);
  const Term *withRefusedOptIns(const Term *Goal, const Target &On);
  bool mayGoEitherWay(const Term *Unknown, llvm::ArrayRef<const Solver::Part *> Parts);
  std::vector<const Term *> pathsOfCallers(const Launch &ForAny, const Target &On);
  bool letsOn(const Term *Atom, bool Outcome) const;
  std::optional<Witness> satisfy(const Solver::Part &Part, Demand Strictness, Overflow Policy,
                                 llvm::ArrayRef<const Solver::Part *> Parts);

  const UnitFacts &Facts;
  Solver &Solve;
  TermPool &Terms;
  llvm::DenseSet<std::pair<const Arch *, int64_t>> TargetsSeen;
  llvm::DenseMap<const Term *, TestFacts> TestsOnTargets;
  /// By the paths of a launch's callers on some target.
  std::map<std::vector<const Term *>, bool> Undecided;
  std::unordered_map<const Term *, Study> Studies;
  std::map<std::pair<const Term *, Ancestry::Extent>, Ancestry> Ancestries;
  llvm::DenseMap<const Term *, llvm::SmallDenseSet<int64_t, 8>> Constants;
  /// By the origins and then the sizes.
  std::map<std::pair<std::vector<const void *>, Ancestry::Extent>, Ancestry> OfSizes;
  size_t AncestryBytes = 0;
  std::map<std::pair<std::vector<const Term *>, Overflow>, std::optional<Witness>> Witnesses;
};

} // namespace launchlint
