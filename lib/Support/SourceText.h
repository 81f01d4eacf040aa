#pragma once

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <string>

namespace launchlint {

/// How a text file was saved. `Plain` is UTF-8 or any other 8-bit encoding.
enum class Encoding : uint8_t { Plain, Utf8, Utf16Little, Utf16Big };

/// A file's text as the parser sees it. Lines, columns and offsets refer to `Text`.
struct SourceText {
  /// UTF-8 without a byte order mark. 8-bit text and line ends are left as they were.
  std::string Text;
  Encoding SavedAs = Encoding::Plain;
  bool HasByteOrderMark = false;

  /// `Edited` as bytes in this file's encoding.
  std::string encode(llvm::StringRef Edited) const;
};

/// Whether `decodeSource` would return these bytes unchanged.
bool isPlainText(llvm::StringRef Bytes);

/// Fails for a binary file and for broken UTF-16. The message does not name the file.
llvm::Expected<SourceText> decodeSource(llvm::StringRef Bytes);

/// `Text` with a line feed in place of each carriage return that ends a line by itself.
std::string withLineFeeds(llvm::StringRef Text);

} // namespace launchlint
