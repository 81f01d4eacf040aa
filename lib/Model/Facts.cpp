#include "Model/Facts.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringRef.h"

namespace launchlint {

const PassFacts &UnitFacts::passFor(llvm::StringRef TargetName) const {
  for (const PassFacts &Pass : Device)
    if (llvm::is_contained(Pass.Targets, TargetName))
      return Pass;
  return Host;
}

const Kernel *UnitFacts::kernelOf(const Launch &Call, llvm::StringRef TargetName) const {
  const PassFacts &Pass = passFor(TargetName);
  auto Found = Pass.Kernels.find(Call.KernelKey);
  return Found == Pass.Kernels.end() ? nullptr : &Found->second;
}

} // namespace launchlint
