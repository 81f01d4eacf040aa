#pragma once

#include "Model/Location.h"
#include "llvm/Support/JSON.h"

namespace launchlint::lsp {

/// What the `character` of a position counts.
enum class Units : uint8_t { Utf8, Utf16, Utf32 };

/// What the editor and clangd agreed on when they met.
struct Capabilities {
  Units Counting = Units::Utf16;
  bool RelatedInformation = false;
  bool CodeActionLiterals = false;
  bool MarkdownHovers = false;
  bool RefreshesHints = false;
};

/// clangd's command that applies the edit in its argument.
constexpr llvm::StringLiteral FixCommand = "clangd.applyFix";

/// The member at a path such as `textDocument.uri`; null where there is none.
const llvm::json::Value &member(const llvm::json::Value &Value, llvm::StringRef Path);
/// Empty where there is no such string.
std::string stringMember(const llvm::json::Value &Value, llvm::StringRef Path);
/// Empty where there is no such array.
const llvm::json::Array &arrayMember(const llvm::json::Value &Value, llvm::StringRef Path);

std::string serialize(const llvm::json::Value &Value);

/// Empty for a URI that names no local file.
std::string pathOf(llvm::StringRef Uri);
std::string uriOf(llvm::StringRef Path);

/// A line without its end, counted from 0. Past the last one it is empty, at the text's end.
llvm::StringRef lineOf(llvm::StringRef Text, int64_t Number);

/// The range of a span in its file's text.
llvm::json::Value rangeOf(const Location &Span, llvm::StringRef Text, Units Counting);

/// Whether two ranges have a line in common.
bool shareLine(const llvm::json::Value &Left, const llvm::json::Value &Right);

/// Whether a position is in a range or at one of its ends.
bool holdsPosition(const llvm::json::Value &Range, const llvm::json::Value &Position);

/// Applies one of the `contentChanges` of a `didChange` notification.
void applyChange(std::string &Text, const llvm::json::Value &Change, Units Counting);

} // namespace launchlint::lsp
