#pragma once

#include <string>
#include <vector>

namespace launchlint {

/// An implicit instantiation of a kernel template, in a form that outlives its pass.
struct KernelInstance {
  /// What names it at file scope.
  std::string Spelling;
  /// Where it was first needed, or else where it is declared.
  std::string File;
  unsigned Offset = 0;
  /// If not, only a template that nothing instantiates names it.
  bool IsUsed = true;
};
using KernelInstances = std::vector<KernelInstance>;

} // namespace launchlint
