#pragma once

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
  bool IsOutside : 1 = false;
  /// If another file's code gave the value its name: the position in `HostCode::Elsewhere`, plus
  /// one.
  unsigned Elsewhere : 31 = 0;
  /// Its position in the `TermPool`.
  unsigned Id = 0;
};

} // namespace launchlint
