#pragma once

#include "Model/Arithmetic.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/SmallVector.h"

namespace launchlint {

/// Some terms and all that they are made of, numbered so that operands come before their users.
/// Analyses keep their results in arrays of the same order.
class Formula {
public:
  struct Node {
    const Term *Of = nullptr;
    /// The slots that it lacks repeat the first; a term without operands has its own position.
    std::array<unsigned, 3> Operands{};
  };

  explicit Formula(llvm::ArrayRef<const Term *> Roots);

  unsigned size() const { return Nodes.size(); }
  const Node &operator[](unsigned Position) const { return Nodes[Position]; }
  /// The term must be part of the formula.
  unsigned positionOf(const Term *Part) const;

  /// Computes every node. An overflow or an undefined result marks the nodes that use it, except
  /// through an operand that C++ would not have evaluated.
  std::vector<Computed> evaluate(llvm::function_ref<Number(unsigned)> ValueOfSymbol) const;

  /// Builds every node anew, taking what `Replace` gives for a position unless that is null.
  std::vector<const Term *> rewrite(TermPool &Terms,
                                    llvm::function_ref<const Term *(unsigned)> Replace) const;

private:
  std::vector<Node> Nodes;
};

/// The conditions that must all hold for `Condition` to, from left to right.
llvm::SmallVector<const Term *> conjuncts(const Term *Condition);

/// Whether the two have a symbol in common.
bool shareSymbols(llvm::ArrayRef<const Term *> A, llvm::ArrayRef<const Term *> B);

/// Whether a symbol of that kind occurs in the terms.
bool dependsOn(llvm::ArrayRef<const Term *> Terms, Symbol::Kind Origin);

} // namespace launchlint
