#pragma once

#include "llvm/Support/MemoryBuffer.h"
#include <memory>
#include <set>

namespace launchlint {

struct Workspace;

/// Gives a workspace its preamble in precompiled form, from the cache folder where it can.
/// Whatever goes wrong here leaves the workspace without one, which costs time only.
/// It must outlive the workspace's passes.
class PreambleCache {
public:
  explicit PreambleCache(Workspace &Shared) : Shared(Shared) {}

  /// Provides as much of the preamble as is stored, or by now worth building for that many
  /// more passes.
  void prepare(size_t Passes = 1);
  /// Builds the preamble unless there is one, for a unit that needs several passes.
  void require();

private:
  bool load(size_t Parts);
  bool isInDemand(size_t Parts, size_t Passes);
  size_t passesNeeded(size_t Parts) const;
  /// Another worker may be building the same.
  bool buildOrAwait(size_t Parts);
  /// Goes on from the parts that are in use.
  bool build(size_t Parts);
  void use(size_t Parts);
  std::string entryPath(size_t Parts) const;

  Workspace &Shared;
  /// The last is in use. A pass that began with an earlier one may not have ended.
  std::vector<std::unique_ptr<llvm::MemoryBuffer>> Entries;
  /// The notes that this unit has added to.
  std::set<std::string> Asked;
  /// A header had just changed when it was read. Nothing that may be built on it is stored.
  bool HasRacyInput = false;
};

} // namespace launchlint
