#pragma once

#include "IR/Node.h"
#include "Interpret/Budgets.h"
#include "Model/Facts.h"

namespace launchlint {

/// A program may get to one launch in thousands of ways, which differ only in what is not known.
class AlikeLaunches {
public:
  /// Counts it. True once enough like it have been seen.
  bool isOneOfMany(const Launch &Made, const ir::Site *At) {
    std::vector<const void *> Known{At};
    for (const Term *Size : llvm::concat<const Term *const>(Made.Grid.Dim, Made.Block.Dim,
                                                            llvm::ArrayRef(Made.Shared)))
      Known.push_back(Size->isConstant() ? Size : nullptr);
    return ++Counts[{Made.KernelKey, std::move(Known)}] > budget::AlikeLaunches;
  }

private:
  std::map<std::pair<std::string, std::vector<const void *>>, unsigned> Counts;
};

} // namespace launchlint
