#pragma once

#include "Arch/Arch.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <deque>

namespace launchlint {

struct Product {
  std::string Name;
  std::string ArchName;
  int64_t Multiprocessors = 0;
  std::string Source;
};

/// The architectures and products that launchlint knows. Targets point into it, so it must
/// outlive them.
class ArchDatabase {
public:
  /// The entries of arch-db/.
  static ArchDatabase builtin();

  /// Adds or overrides entries. An error names `FileName`, the line and the cause.
  llvm::Error merge(llvm::StringRef Yaml, llvm::StringRef FileName);

  const std::deque<Arch> &archs() const { return Archs; }
  const std::vector<Product> &products() const { return Products; }
  const Arch *find(llvm::StringRef Name) const;

  /// Reads a list in any spelling that `--arch`, CUDAARCHS or TORCH_CUDA_ARCH_LIST takes.
  llvm::Expected<std::vector<Target>> parseTargets(llvm::StringRef List) const;
  /// The target of a product, as `--gpu` names it.
  llvm::Expected<Target> targetOfProduct(llvm::StringRef Name) const;
  std::vector<Target> defaultTargets(Vendor Maker) const;

private:
  std::deque<Arch> Archs;
  std::vector<Product> Products;
};

} // namespace launchlint
