#pragma once

#include "Solver/PathSplit.h"
#include "Solver/Witness.h"
#include <map>

namespace launchlint {

/// The instantiations of a template ask the same questions, each about symbols of its own. This
/// answers the first, and gives the others that answer with their symbols put in.
class Precedents {
public:
  explicit Precedents(TermPool &Terms) : Terms(Terms) {}

  /// See `searchWitness`.
  std::optional<Witness> witness(const Term *Condition, Overflow Policy);
  /// See `splitIntoPaths`.
  std::vector<Path> paths(const Term *Condition, llvm::ArrayRef<const Term *> Values);

  /// How many questions had no precedent.
  size_t solved() const { return Witnesses.size() + Paths.size(); }

private:
  /// A digest of all that an answer depends on.
  using Form = std::pair<uint64_t, uint64_t>;
  using Symbols = llvm::SmallVector<const Term *, 0>;

  /// The symbols of two questions with one form correspond in order.
  static std::pair<Form, Symbols> formOf(llvm::ArrayRef<const Term *> Roots);

  TermPool &Terms;
  std::map<std::pair<Form, Overflow>, std::pair<Symbols, std::optional<Witness>>> Witnesses;
  std::map<Form, std::pair<Symbols, std::vector<Path>>> Paths;
};

} // namespace launchlint
