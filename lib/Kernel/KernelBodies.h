#pragma once

#include "Interpret/Machine.h"
#include "Model/BodyDemand.h"
#include "Model/Effort.h"
#include "llvm/ADT/SetVector.h"

namespace launchlint {

/// Fills in `Kernel::Body`. That waits for `finish` wherever it can, since only then is it known
/// which bodies matter, and only then has the compiler instantiated them.
class KernelBodies {
public:
  KernelBodies(const Program &Code, Effort &Spent) : Code(Code), Spent(Spent) {}

  void describe(Kernel &Into, const FunctionValue &Function);
  /// In its place, for a kernel whose body the pass spares whole.
  void leaveUnread(Kernel &Spared) { All.push_back(&Spared); }
  /// Has the body of a launched kernel run too, if its accesses or its tests of the index are of
  /// use. `Use` may grow until `finish`.
  void follow(Kernel &Into, const FunctionValue &Function, const LaunchUse &Use);
  void finish();

private:
  /// Of one template's bodies: those that were asked for to be run, that were run, and that took
  /// too long.
  struct Tally {
    unsigned Tried = 0, Run = 0, Long = 0;

    /// How many more are sure to be within the budgets.
    unsigned room() const;
  };
  void survey(Kernel &Into, const ir::Function *Declared);
  void run(Kernel &Into, const FunctionValue &Function, const LaunchUse &Use);

  const Program &Code;
  Effort &Spent;
  /// `Use` is null for a kernel that is not launched.
  struct Waiting {
    const ir::Function *Declared = nullptr;
    const LaunchUse *Use = nullptr;
  };
  std::vector<std::pair<Kernel *, Waiting>> nextBatch(const SparedBodies &Spared);

  llvm::MapVector<Kernel *, Waiting> Unread;
  /// Those of them that are launched, in the order of their launches.
  llvm::SetVector<Kernel *> Launched;
  std::vector<Kernel *> All;
  llvm::DenseSet<const ir::Function *> Surveyed;
  llvm::DenseSet<const Kernel *> Done;
  std::map<Location, Tally> ByTemplate;
};

} // namespace launchlint
