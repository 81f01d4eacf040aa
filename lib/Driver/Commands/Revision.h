#pragma once

#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Error.h"
#include <map>
#include <set>

namespace launchlint {

/// A git revision, as far as it differs from the files in the checkout. Paths are absolute.
struct Revision {
  std::string Checkout;
  /// Every file that it has.
  llvm::StringSet<> Files;
  /// The decoded text of those that have since been changed or removed.
  std::map<std::string, std::string> Texts;
  /// The files that have come since, but for those that git ignores.
  std::set<std::string> Added;
  /// By old path, the new one, where git can tell.
  std::map<std::string, std::string> RenamedTo;
  std::vector<std::string> Warnings;
};

/// Asks git, and writes nothing into the checkout. `main...` is where HEAD parted from `main`.
llvm::Expected<Revision> readRevision(llvm::StringRef Name, llvm::StringRef Checkout);

} // namespace launchlint
