#pragma once

#include "Interpret/Part.h"

namespace launchlint {

/// Follows a loop's iterations one by one while that tells something, and then all others at once.
class Loops : Part {
public:
  using Part::Part;

  void execute(const Node *Statement);
  void executeEach(const Node *For);
  bool isInLoop() const { return Limit.has_value(); }

private:
  class Loop;

  /// In steps. The outermost loop sets it.
  std::optional<int64_t> Limit;
  llvm::DenseSet<const Value *> Widened;
  llvm::DenseMap<const Node *, llvm::SmallVector<const ir::Variable *>> Counters;
};

} // namespace launchlint
