#pragma once

#include "Cache/CacheFolder.h"
#include "Cache/JobResult.h"
#include "Project/Job.h"
#include "Support/Stamps.h"
#include "llvm/ADT/StringMap.h"

namespace launchlint {

class TreeIndex;

/// Results by job. One is served only while every path that its parse looked at is as it was then.
/// Its links are left to the caller. Whatever goes wrong in here is a miss.
class ResultCache {
public:
  ResultCache(const CacheFolder &Folder, TreeIndex &Tree);

  /// An entry of `IR` has only `Parsed` and `Passes`, and serves any checks, options and registers.
  enum class Entry : uint8_t { Result, IR };

  std::optional<JobResult> find(const Job &Work, Entry Kind = Entry::Result);
  /// `Started` is `fileClockNow()` from before anything was read. A result is not kept if one of
  /// its files may have changed since, or if the parse had text in place of one.
  void keep(const Job &Work, const JobResult &Result, int64_t Started, Entry Kind = Entry::Result);
  std::string pathOf(const Job &Work, Entry Kind) const;

private:
  const Stamp &stamp(llvm::StringRef Path);
  std::string stateOfFiles(const ParseOutcome &Parsed);
  std::string stateOfFolders(const ParseOutcome &Parsed);
  std::string namesInFolders(const ParseOutcome &Parsed);

  const CacheFolder &Folder;
  TreeIndex &Tree;
  /// Of the code and the environment.
  std::string Identity;
  /// Each path is looked at once after this time.
  int64_t NotedSince = 0;
  llvm::StringMap<Stamp> Stamps;
  llvm::StringMap<std::string> Listings;
};

} // namespace launchlint
