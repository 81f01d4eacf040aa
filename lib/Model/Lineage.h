#pragma once

#include "llvm/ADT/DenseSet.h"

namespace launchlint {

struct Term;

/// What a value was computed from. A term forgets that once it folds to a constant, and an opaque
/// symbol never shows it. Two values have a source in common if their lineages share a step.
struct Lineage {
  const Lineage *Left = nullptr, *Right = nullptr;
  /// A number that was read.
  const Term *Value = nullptr;
  /// The object that this is a part of. To read that is to read this.
  const Lineage *Whole = nullptr;
  /// It is an object from outside the source: an input, or something unseen.
  bool IsOutside = false;
  /// If another file's code gave the value its name: the position in `HostCode::Elsewhere`, plus
  /// one.
  unsigned Elsewhere = 0;
};

/// All that some values were computed from.
struct Ancestry {
  llvm::SmallDenseSet<const Lineage *, 8> Steps;
  llvm::SmallDenseSet<const Term *, 8> Symbols;
  /// Those above 1 that were read or compared shortly before.
  llvm::SmallDenseSet<int64_t, 8> Constants;
  /// It has something from outside the source, not counting inputs that are numbers.
  bool ReachesOutside = false;
  /// There was too much to list, so it may hold anything.
  bool IsEndless = false;

  void add(const Lineage *From);
  void add(const Term *Value);
};

} // namespace launchlint
