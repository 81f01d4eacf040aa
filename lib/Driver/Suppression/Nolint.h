#pragma once

#include "Model/Finding.h"
#include "llvm/ADT/StringRef.h"
#include <set>

namespace launchlint {

/// The name under which `--report-unused-nolint` reports.
constexpr llvm::StringLiteral UnusedNolintCheck = "launch-unused-nolint";

/// The lines `First` to `Last` of a file.
struct LineRange {
  unsigned First = 0, Last = 0;
  bool contains(unsigned Line) const { return First <= Line && Line <= Last; }
};

/// The suppression comments of one file, which work as clang-tidy's do.
class NolintFile {
public:
  NolintFile(llvm::StringRef File, llvm::StringRef Saved);

  /// The lines of the launch that begins on `Line`.
  LineRange launchAt(unsigned Line) const;
  /// Whether a comment covers the check on one of the lines. It then counts as used.
  bool suppresses(llvm::StringRef Check, LineRange Lines);
  /// A NOLINTBEGIN that would cover the check on that line, if it had its NOLINTEND.
  Location unclosedBefore(llvm::StringRef Check, unsigned Line) const;
  /// A finding for each launchlint check that a comment names in vain. Checks that did not run are
  /// left alone, and so is a comment without a list, which may be meant for clang-tidy.
  std::vector<Finding> unused(const std::set<std::string> &Enabled) const;
  bool empty() const { return Comments.empty(); }

private:
  struct Pattern {
    std::string Text;
    bool Used = false;
  };
  struct Comment {
    Location Where;
    /// Empty for a NOLINTBEGIN that has no end.
    LineRange Covers;
    std::vector<Pattern> Patterns;
  };

  std::vector<Comment> Comments;
  /// Without comments, and only if there are any to apply.
  std::string Code;
  std::vector<size_t> LineStarts;
};

} // namespace launchlint
