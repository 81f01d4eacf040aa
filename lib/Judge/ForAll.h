#pragma once

#include "Solver/Solver.h"

namespace launchlint {

/// Rewrites a condition into one without the unruly symbols, which is true only where the original
/// is true for every value of theirs. The trusted comparisons are left as they are.
class ForAll {
public:
  using TermSet = llvm::SmallPtrSetImpl<const Term *>;

  ForAll(Solver &Solve, const TermSet &Unruly, const TermSet &Trusted)
      : Solve(Solve), Terms(Solve.terms()), Unruly(Unruly), Trusted(Trusted) {}

  /// Takes each comparison with an unruly symbol to come out wrong.
  const Term *roughly(const Term *Condition) { return atWorst(Condition, true); }
  /// Tries both outcomes of each, up to a budget, which also sees that `a || !a` holds.
  const Term *byCases(const Term *Condition) { return split(Condition, Terms.truth(true)); }
  /// Whether it holds with all but the unruly symbols as in the example.
  bool replays(const Term *Condition, const Witness &Example);

private:
  bool isUnruly(const Term *Part);
  const Term *atWorst(const Term *Condition, bool Wanted);
  const Term *nextCase(const Term *Condition);
  const Term *split(const Term *Condition, const Term *Given);

  Solver &Solve;
  TermPool &Terms;
  const TermSet &Unruly, &Trusted;
  llvm::DenseMap<const Term *, bool> Tainted;
  llvm::DenseMap<std::pair<const Term *, unsigned>, const Term *> Worst;
  /// Cases times the size of the formula.
  int64_t Budget = 6'000;
};

} // namespace launchlint
