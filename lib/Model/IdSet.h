#pragma once

#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/DenseSet.h"

namespace launchlint {

/// A set of a pool's ids: hashed while they are few, and then a bit for each.
class IdSet {
public:
  /// False if it was there.
  bool insert(unsigned Id) {
    if (Many.empty() && Few.size() < MostHashed)
      return Few.insert(Id).second;
    if (Many.empty())
      for (unsigned Each : std::exchange(Few, {}))
        set(Each);
    return !contains(Id) && set(Id);
  }
  bool contains(unsigned Id) const { return Id < Many.size() ? Many.test(Id) : Few.contains(Id); }
  bool meets(const IdSet &Other) const {
    if (!Many.empty() && !Other.Many.empty())
      return Many.anyCommon(Other.Many);
    if (!Many.empty() || (Other.Many.empty() && Other.Few.size() < Few.size()))
      return Other.meets(*this);
    return llvm::any_of(Few, [&](unsigned Each) { return Other.contains(Each); });
  }
  size_t bytes() const { return Few.getMemorySize() + Many.getMemorySize(); }

private:
  static constexpr unsigned MostHashed = 1024;

  bool set(unsigned Id) {
    if (Id >= Many.size())
      Many.resize(Id + 1);
    Many.set(Id);
    return true;
  }

  llvm::SmallDenseSet<unsigned, 8> Few;
  llvm::BitVector Many;
};

} // namespace launchlint
