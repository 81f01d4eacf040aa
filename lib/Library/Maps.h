#pragma once

#include "Library/LibraryModel.h"

namespace launchlint {

/// `std::map`, `std::set` and their unordered twins. One is kept as a record with a slot for each
/// key that it was ever given, and zero for the rest. A slot says whether it is in use, so maps
/// merge like any record. An iterator points into a slot, and one slot marks the end.
class Maps : LibraryModel {
public:
  using LibraryModel::LibraryModel;

  /// Null for what it does not know.
  const Value *call(const Call &Made);
  std::optional<Traversal> traverse(const Value *Range, const ir::Class *Class);

private:
  /// One number for each part of a pair or a tuple.
  using Digits = llvm::SmallVector<const Term *, 2>;
  struct Match {
    Key Slot;
    const Term *Holds = nullptr;
  };
  /// A key and what goes with it, in the map's own types.
  struct Entry {
    Digits Which;
    const Value *Item = nullptr;
  };

  bool addDigits(const Value *Given, const ir::Type *Type, Digits &Into);
  const Value *adapt(const Value *Given, const ir::Type *From, const ir::Type *To);
  std::optional<Entry> entryOf(const ir::Class *Class, ArrayRef<const Value *> Given,
                               ArrayRef<const ir::Type *> Types);
  const Term *isLess(const Digits &Left, const Digits &Right);
  const Term *isUsed(const Value *Held, const Key &Slot);
  const Digits &keyIn(const Key &Slot) const { return Keys[size_t(Slot.Index->Value)]; }
  std::optional<llvm::SmallVector<Key>> slotsInOrder(const Value *Held);
  llvm::SmallVector<Match> lookUp(const Value *Map, const Digits &Wanted);
  const Term *anyOf(ArrayRef<Match> Matches);
  const Value *itemIn(const Value *Map, const Key &Slot);
  const Value *pick(const Value *Map, ArrayRef<Match> Matches, const Value *Otherwise);
  const Value *iteratorTo(const Value *Map, ArrayRef<Match> Matches);
  const Value *empty();
  void resize(const Value *Map, Op Change, const Term *Condition);
  const Term *insert(const Value *Map, const Entry &New);

  const Value *construct(const Call &Made);
  const Value *callMethod(const Call &Made);
  const Value *callWithKey(const Call &Made, const Digits &Wanted);
  const Value *callBound(const Call &Made, const Digits &Wanted);
  const Value *callInsert(const Call &Made);
  const Value *callIterator(const Call &Made);
  const Value *moved(const Value *Iterator, int64_t Step);

  /// By the number of their slot, which all maps share.
  std::vector<Digits> Keys;
  std::map<Digits, int64_t> Slots;
};

} // namespace launchlint
