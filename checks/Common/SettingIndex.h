#pragma once

#include "Model/Facts.h"
#include "llvm/ADT/StringMap.h"

namespace launchlint {

/// Finds the calls that may set an attribute of a kernel. A file can have thousands of each.
class SettingIndex {
public:
  explicit SettingIndex(const PassFacts &Host);

  /// In the order of the calls. An empty key stands for any kernel.
  llvm::ArrayRef<const SettingCall *> of(const std::string &KernelKey);
  /// The symbols in the condition under which the call is made.
  llvm::ArrayRef<const Term *> testedBefore(const SettingCall &Set);

private:
  const PassFacts &Host;
  /// For each of the host's settings; null if its kernel is not known.
  std::vector<const Kernel *> Kernels;
  llvm::StringMap<std::vector<const SettingCall *>> ByKey;
  llvm::DenseMap<const Term *, std::vector<const Term *>> ByCondition;
};

} // namespace launchlint
