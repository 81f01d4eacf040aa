#include "Common/SettingIndex.h"

namespace launchlint {

static const Kernel *kernelWith(const PassFacts &Host, const std::string &Key) {
  auto Found = Host.Kernels.find(Key);
  return Found == Host.Kernels.end() ? nullptr : &Found->second;
}

static bool mayBeSame(const Kernel *A, const Kernel *B) {
  // A template that could not be instantiated may stand for any of its instantiations.
  return !A || !B || A == B || ((!A->IsCompiled || !B->IsCompiled) && A->BaseName == B->BaseName);
}

SettingIndex::SettingIndex(const PassFacts &Host) : Host(Host) {
  for (const SettingCall &Set : Host.Settings)
    Kernels.push_back(kernelWith(Host, Set.KernelKey));
}

llvm::ArrayRef<const SettingCall *> SettingIndex::of(const std::string &KernelKey) {
  auto [Known, IsNew] = ByKey.try_emplace(KernelKey);
  if (IsNew) {
    const Kernel *Wanted = kernelWith(Host, KernelKey);
    for (auto [Set, Its] : llvm::zip_equal(Host.Settings, Kernels))
      if (mayBeSame(Wanted, Its))
        Known->second.push_back(&Set);
  }
  return Known->second;
}

llvm::ArrayRef<const Term *> SettingIndex::testedBefore(const SettingCall &Set) {
  auto [Known, IsNew] = ByCondition.try_emplace(Set.Reached);
  if (IsNew)
    Known->second = symbolsIn(Set.Reached);
  return Known->second;
}

} // namespace launchlint
