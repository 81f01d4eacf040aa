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

  struct Entry {
    std::string File, Check, Fingerprint, Kernel, Message;
    Level Severity = Level::Error;
    /// Sorted. Entries of the first release have none, and hold for every target.
    std::vector<std::string> Targets;
    /// The fingerprint of the call that supplied the value, or empty. An entry without one stands
    /// for all the check's findings at one place, as earlier releases merged them.
    std::optional<std::string> Call;
    auto operator<=>(const Entry &) const = default;
  };

  /// Ways in which an entry may differ from the finding that it stands for.
  struct Leeway {
    /// Whether the finding's line may have come from that file, given by its absolute path.
    /// Without this, only a file that is gone can have been renamed.
    llvm::function_ref<bool(llvm::StringRef, const Finding &)> CameFrom;
    /// The line may have been edited, if the finding reads as it did.
    bool EditedLines = false;
  };

  /// `Path` is the baseline's own, and absolute. An error names it, and the cause.
  static llvm::Expected<Baseline> parse(llvm::StringRef Json, llvm::StringRef Path);
  static Baseline of(llvm::ArrayRef<Finding> Findings, llvm::StringRef Path, Sources &Files);
  std::string toText() const;
  /// Whether a file with this text is a baseline and nothing else, so that a new one loses nothing.
  static bool mayReplace(llvm::StringRef Text);

  /// Removes one finding for each entry, unless it has become more severe or holds on a further
  /// target. Returns the entries for which there was no finding at all.
  std::vector<const Entry *> removeKnown(std::vector<Finding> &Findings, Sources &Files,
                                         const Leeway &Allowed) const;

  /// The folder from which entries name this file, or the files in this folder.
  llvm::StringRef rootFor(llvm::StringRef Path, const Sources &Files) const;

private:
  class Matcher;

  explicit Baseline(llvm::StringRef Path);
  Entry entryFor(const Finding &Found, Sources &Files) const;

  std::string Folder;
  std::vector<Entry> Entries;
};

} // namespace launchlint
