#pragma once

#include "llvm/ADT/StringRef.h"
#include <string>
#include <vector>

namespace launchlint {

/// One character of untrusted text, as a terminal may be given it.
struct Glyph {
  /// Where it starts in the text, in bytes.
  size_t Offset = 0;
  /// Itself; spaces for a tab; `<U+001B>` for a control character; `<E9>` for a byte that is no
  /// UTF-8.
  std::string Shown;
  unsigned Width = 0;
};

std::vector<Glyph> glyphsOf(llvm::StringRef Text);

/// The glyphs of the text, joined.
std::string printable(llvm::StringRef Text);

/// The terminal columns that `printable(Text)` takes.
unsigned displayWidth(llvm::StringRef Text);

/// The text with U+FFFD for each byte that is no UTF-8, as JSON and HTML need it.
std::string validUtf8(llvm::StringRef Text);

} // namespace launchlint
