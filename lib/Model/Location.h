#pragma once

#include <compare>
#include <string>

namespace launchlint {

/// A span on one line of a file. Lines and columns start at 1; columns count bytes of the file's
/// text as UTF-8 without a byte-order mark.
struct Location {
  /// An absolute path.
  std::string File;
  unsigned Line = 0;
  unsigned Column = 0;
  unsigned Length = 0;

  explicit operator bool() const { return Line != 0; }
  auto operator<=>(const Location &) const = default;
};

} // namespace launchlint
