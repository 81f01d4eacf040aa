#pragma once

#include "Analysis/KernelSurvey.h"
#include "Model/BodyDemand.h"
#include "Model/Effort.h"

namespace launchlint {

struct FunctionValue;

/// Fills in `Kernel::Body`. That waits for `finish` wherever it can, since only then is it known
/// which bodies matter, and only then has Clang instantiated them.
class KernelBodies {
public:
  KernelBodies(const Program &Code, Effort &Spent) : Code(Code), Spent(Spent), Survey(Code) {}

  void describe(Kernel &Into, const FunctionValue &Function);
  /// Has the body of a launched kernel run too, if its accesses or its tests of the index are of
  /// use. `Use` may grow until `finish`.
  void follow(Kernel &Into, const FunctionValue &Function, const LaunchUse &Use);
  /// `Instantiate` gives kernels their bodies.
  void finish(const SparedBodies &Spared,
              llvm::function_ref<void(llvm::ArrayRef<const clang::FunctionDecl *>)> Instantiate);

private:
  void survey(Kernel &Into, const clang::FunctionDecl *Declared);
  void run(Kernel &Into, const FunctionValue &Function, const LaunchUse &Use);

  const Program &Code;
  Effort &Spent;
  KernelSurvey Survey;
  /// `Use` is null for a kernel that is not launched.
  struct Waiting {
    const clang::FunctionDecl *Declared = nullptr;
    const LaunchUse *Use = nullptr;
  };
  std::vector<std::pair<Kernel *, Waiting>> nextBatch(const SparedBodies &Spared, bool IsFirst);

  llvm::MapVector<Kernel *, Waiting> Unread;
  /// Those of them that are launched, in the order of their launches.
  llvm::SetVector<Kernel *> Launched;
  std::vector<Kernel *> All;
  llvm::DenseMap<const clang::FunctionDecl *, KernelBody> Surveyed;
  llvm::DenseSet<const Kernel *> Done;
  std::map<Location, unsigned> RunOfTemplate;
};

} // namespace launchlint
