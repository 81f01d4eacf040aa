#pragma once

#include "Model/Finding.h"
#include "Output/Sources.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

namespace launchlint {

/// The findings that a project has accepted for now. They are known by their file, their check and
/// the text of their line, so they survive moved lines.
class Baseline {
public:
  static constexpr int Version = 1;

  /// `Path` is the baseline's own, and absolute. An error names it, and the cause.
  static llvm::Expected<Baseline> parse(llvm::StringRef Json, llvm::StringRef Path);
  static Baseline of(llvm::ArrayRef<Finding> Findings, llvm::StringRef Path, Sources &Files);
  std::string toText() const;

  /// Removes one finding for each entry, unless it has become more severe. Returns how many.
  size_t removeKnown(std::vector<Finding> &Findings, Sources &Files) const;

private:
  struct Entry {
    std::string File, Check, Fingerprint, Kernel, Message;
    Level Severity = Level::Error;
    auto operator<=>(const Entry &) const = default;
  };

  explicit Baseline(llvm::StringRef Path);
  Entry entryFor(const Finding &Found, Sources &Files) const;

  std::string Folder;
  std::vector<Entry> Entries;
};

} // namespace launchlint
