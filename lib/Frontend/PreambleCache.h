#pragma once

#include "llvm/Support/MemoryBuffer.h"
#include <memory>

namespace launchlint {

struct Workspace;

/// Gives a workspace its preamble in precompiled form, from the cache folder where it can.
/// Whatever goes wrong here leaves the workspace without one, which costs time only.
/// It must outlive the workspace's passes.
class PreambleCache {
public:
  explicit PreambleCache(Workspace &Shared) : Shared(Shared) {}

  /// Loads the stored preamble, or builds it if it has been asked for before.
  void prepare();
  /// Builds the preamble unless there is one, for a unit that needs several passes.
  void require();

private:
  bool load();
  void build();
  std::string entryPath() const;

  Workspace &Shared;
  std::unique_ptr<llvm::MemoryBuffer> Entry;
};

} // namespace launchlint
