#pragma once

#include "Arch/Arch.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <deque>
#include <map>

namespace launchlint {

struct Product {
  std::string Name;
  std::string ArchName;
  int64_t Multiprocessors = 0;
  /// Further names that mean exactly this product.
  std::vector<std::string> Aliases;
  std::string Source;
};

/// The architectures and products that launchlint knows. Targets point into it, so it must
/// outlive them.
class ArchDatabase {
public:
  ArchDatabase() = default;
  ArchDatabase(const ArchDatabase &Other);
  ArchDatabase(ArchDatabase &&) = default;
  ArchDatabase &operator=(const ArchDatabase &Other) { return *this = ArchDatabase(Other); }
  ArchDatabase &operator=(ArchDatabase &&) = default;
  ~ArchDatabase() = default;

  /// The entries of arch-db/.
  static ArchDatabase builtin();

  /// Adds or overrides entries. An error names `FileName`, the line and the cause, and leaves
  /// the database as it was.
  llvm::Error merge(llvm::StringRef Yaml, llvm::StringRef FileName);

  const std::deque<Arch> &archs() const { return Archs; }
  const std::vector<Product> &products() const { return Products; }
  const Arch *find(llvm::StringRef Name) const;

  /// Reads a list in any spelling that `--arch`, CUDAARCHS or TORCH_CUDA_ARCH_LIST takes. `all` is
  /// every NVIDIA architecture, and `all-amd` every one of AMD's.
  llvm::Expected<std::vector<Target>> parseTargets(llvm::StringRef List) const;
  /// The target of a product, as `--gpu` names it.
  llvm::Expected<Target> targetOfProduct(llvm::StringRef Name) const;
  std::vector<Target> defaultTargets(Vendor Maker) const;

private:
  friend class DatabaseReader;

  llvm::Expected<std::vector<Target>> targetsOfWord(llvm::StringRef Word) const;
  llvm::Error unknownTarget(llvm::StringRef Word, llvm::StringRef ArchName) const;

  std::deque<Arch> Archs;
  std::vector<Product> Products;
  std::map<Vendor, std::vector<Target>> Defaults;
  /// Lists of targets that one name stands for.
  std::map<std::string, std::vector<Target>> Groups;
};

} // namespace launchlint
