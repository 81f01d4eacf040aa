#pragma once

#include "Interpret/Part.h"

namespace launchlint {

/// Keeps the work on helpers in bounds. Those are the functions that lead to no launch.
class Helpers : Part {
public:
  using Part::Part;

  /// A function that is handed another may launch through it, and so is no helper.
  bool isHelper(const Call &Made, const ir::Function *Definition);
  bool isHandedFunction(const Call &Made);

  /// Whether it took too long before to be run again on these arguments.
  bool isCostly(const Call &Made, const ir::Function *Definition);
  /// Whether it never returns, and nothing more is to be learnt of how it ends.
  bool onlyStops(const Call &Made);
  /// Whether other files' code makes the call, and has spent `OthersHelperSteps` on helpers.
  bool isLate(const Call &Made);

  /// Gives `Body` a helper's steps, and notes what it took. The helper's frame is the current one.
  const Value *run(const Call &Made, llvm::function_ref<const Value *()> Body);

private:
  bool takesOnlyConstants(const Call &Made);
  bool isGivenZero(const Call &Made);

  /// Those that took long on arguments that were not constants.
  llvm::DenseSet<const ir::Function *> Costly;
  /// Those that never return, and were seen to end the program with a failure.
  llvm::DenseSet<const ir::Function *> Failing;
  /// The frame that called the outermost helper which is running, and the steps taken until then.
  const Frame *Client = nullptr;
  int64_t StepsAtCall = 0;
  /// Taken for other files' code before that.
  int64_t StepsForOthers = 0;
};

} // namespace launchlint
