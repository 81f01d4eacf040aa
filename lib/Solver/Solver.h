#pragma once

#include "Arch/Arch.h"
#include "Solver/Paths.h"
#include "Solver/Witness.h"
#include <map>

namespace launchlint {

/// Answers questions about terms, and remembers its answers. Targets with equal limits ask equal
/// questions, so further targets cost next to nothing.
class Solver {
public:
  explicit Solver(TermPool &Terms) : Terms(Terms) {}

  TermPool &terms() const { return Terms; }

  /// The term with the target's device properties filled in.
  const Term *onTarget(const Term *Value, const Target &On);
  /// See `splitIntoPaths`.
  const std::vector<Path> &paths(const Term *Condition, llvm::ArrayRef<const Term *> Values,
                                 const Target &On);
  /// See `searchWitness`.
  std::optional<Witness> witness(const Term *Condition, Overflow Policy);
  /// False only where the condition is sure never to hold.
  bool isPossible(const Term *Condition);

private:
  TermPool &Terms;
  llvm::DenseMap<const Term *, bool> NamesDevice;
  std::map<std::vector<const Term *>, std::vector<Path>> Paths;
  std::map<std::pair<const Term *, Overflow>, std::optional<Witness>> Witnesses;
};

} // namespace launchlint
