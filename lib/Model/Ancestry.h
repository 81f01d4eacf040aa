#pragma once

#include "Model/IdSet.h"
#include "Model/Lineage.h"

namespace launchlint {

/// All that some values were computed from.
class Ancestry {
public:
  /// How much of it is listed. The nearest part often shows what is looked for, at a small cost.
  enum Extent : uint8_t { Nearest, Whole };

  explicit Ancestry(Extent Wanted = Whole) : Wanted(Wanted) {}
  /// Its `Constants`, without the work of listing all else.
  static llvm::SmallDenseSet<int64_t, 8> constantsOf(const Term *Value);
  /// Its `ReachesOutside`, in the same way.
  static bool reachesOutside(const Lineage *From);

  void add(const Lineage *From);
  void add(const Term *Value);
  /// These add nothing that it comes from.
  void addOnly(const Lineage *Step) { Steps.insert(Step->Id); }
  bool addOnly(const Term *Unknown);

  bool sharesStep(const Ancestry &Other) const { return Steps.meets(Other.Steps); }
  /// Whether the two may have a step, a symbol or a constant in common.
  bool overlaps(const Ancestry &Other) const;
  size_t bytes() const;

  llvm::SmallVector<const Term *, 4> Symbols;
  /// Those above 1 that were read or compared shortly before.
  llvm::SmallDenseSet<int64_t, 8> Constants;
  /// The steps' `Lineage::Elsewhere`.
  llvm::SmallDenseSet<unsigned, 4> Elsewhere;
  /// It has something from outside the source, not counting inputs that are numbers.
  bool ReachesOutside = false;
  /// It has the compute capability. No property of the device is among the `Symbols`.
  bool ReadsArchitecture = false;
  /// There was too much to list, so it may hold anything.
  bool IsEndless = false;
  /// There is more than the `Nearest` part.
  bool IsCut = false;

private:
  using Queue = std::vector<std::pair<const Lineage *, unsigned>>;

  void addParts(const Term *Value, unsigned Distance, IdSet &Seen, Queue &Open);
  void addConstant(const Term *Value);
  void follow(Queue &Open, IdSet &Seen);

  Extent Wanted;
  IdSet Steps, SymbolIds;
  size_t Work = 0;
  unsigned Furthest = ~0u;
};

} // namespace launchlint
