#pragma once

#include "Arch/Arch.h"
#include "Solver/Precedents.h"
#include "llvm/ADT/SmallPtrSet.h"
#include <map>
#include <unordered_map>

namespace launchlint {

/// Answers questions about terms, and remembers its answers. Targets with equal limits ask equal
/// questions, so further targets cost next to nothing.
class Solver {
public:
  explicit Solver(TermPool &Terms) : Terms(Terms), Earlier(Terms) {}

  TermPool &terms() const { return Terms; }

  /// The term with the target's device properties filled in.
  const Term *onTarget(const Term *Value, const Target &On);
  /// See `splitIntoPaths`.
  const std::vector<Path> &paths(const Term *Condition, llvm::ArrayRef<const Term *> Values,
                                 const Target &On);
  /// See `spansOnPath`.
  const Spans &spansOf(const Path &Way);
  /// See `searchWitness`.
  std::optional<Witness> witness(const Term *Condition, Overflow Policy);
  /// False only where the condition is sure never to hold.
  bool isPossible(const Term *Condition);
  /// See `isBoundedBySource`.
  bool isBounded(const Term *Condition, const Term *Value);
  /// Gives all results of one call the same value, as a witness must.
  const Term *withEqualTwins(const Term *Condition);

  /// A piece of a condition that has no symbol in common with the other pieces.
  struct Part {
    const Term *Condition = nullptr;
    llvm::SmallPtrSet<const Term *, 4> Symbols;
  };
  /// The pieces can be solved one by one, and most are the same for every launch in a function.
  llvm::ArrayRef<const Part *> partsOf(const Term *Condition);
  /// The whole of a short part; of a long one, the latest tests and those of the symbols alone.
  const Term *nearestTests(const Part &Of, llvm::ArrayRef<const Term *> Symbols);

private:
  using TermList = llvm::SmallVector<const Term *, 5>;
  struct HashOfTerms {
    size_t operator()(const TermList &Key) const { return llvm::hash_combine_range(Key); }
  };

  TermPool &Terms;
  Precedents Earlier;
  llvm::DenseMap<const Term *, bool> Possible;
  llvm::DenseMap<std::pair<const Term *, const Term *>, bool> Bounded;
  llvm::DenseMap<std::tuple<const Term *, const Arch *, int64_t>, const Term *> OnTarget;
  llvm::DenseMap<const Term *, std::vector<const Term *>> SymbolsOfTest;
  std::map<std::pair<const Term *, std::vector<const Term *>>, const Term *> Nearest;
  std::deque<Part> AllParts;
  std::unordered_map<const Term *, std::vector<const Part *>> Parts;
  std::unordered_map<TermList, std::vector<Path>, HashOfTerms> Paths;
  std::unordered_map<TermList, Spans, HashOfTerms> SpansOfPaths;
  std::map<std::pair<const Term *, Overflow>, std::optional<Witness>> Witnesses;
};

} // namespace launchlint
