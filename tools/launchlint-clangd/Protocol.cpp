#include "Protocol.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/LSP/Protocol.h"

using namespace llvm;

namespace launchlint::lsp {

const json::Value &member(const json::Value &Value, StringRef Path) {
  static const json::Value Null = nullptr;
  const json::Value *Current = &Value;
  for (StringRef Name : split(Path, '.')) {
    const json::Object *Object = Current->getAsObject();
    Current = Object ? Object->get(Name) : nullptr;
    if (!Current)
      return Null;
  }
  return *Current;
}

std::string stringMember(const json::Value &Value, StringRef Path) {
  return member(Value, Path).getAsString().value_or("").str();
}

const json::Array &arrayMember(const json::Value &Value, StringRef Path) {
  static const json::Array Empty;
  const json::Array *Array = member(Value, Path).getAsArray();
  return Array ? *Array : Empty;
}

static int64_t integerMember(const json::Value &Value, StringRef Path) {
  return member(Value, Path).getAsInteger().value_or(0);
}

std::string serialize(const json::Value &Value) {
  std::string Text;
  raw_string_ostream(Text) << Value;
  return Text;
}

std::string pathOf(StringRef Uri) {
  auto File = expectedToOptional(llvm::lsp::URIForFile::fromURI(Uri));
  return File && File->scheme() == "file" ? File->file().str() : "";
}

std::string uriOf(StringRef Path) {
  auto File = expectedToOptional(llvm::lsp::URIForFile::fromFile(Path));
  return File ? File->uri().str() : "";
}

StringRef lineOf(StringRef Text, int64_t Number) {
  for (; Number > 0 && !Text.empty(); --Number) {
    Text = Text.substr(Text.find_first_of("\r\n"));
    Text = Text.substr(Text.starts_with("\r\n") ? 2 : 1);
  }
  return Text.take_front(Text.find_first_of("\r\n"));
}

/// Removes the first character, or a byte that is not UTF-8, and says how many units that was.
static int64_t takeCharacter(StringRef &Text, Units Counting) {
  bool IsValid = isLegalUTF8Sequence(Text.bytes_begin(), Text.bytes_end());
  unsigned Bytes = IsValid ? getNumBytesForUTF8(Text.front()) : 1;
  Text = Text.drop_front(Bytes);
  if (Counting == Units::Utf8)
    return Bytes;
  return Counting == Units::Utf16 && Bytes == 4 ? 2 : 1;
}

json::Value rangeOf(const Location &Span, StringRef Text, Units Counting) {
  int64_t Number = std::max(Span.Line, 1U) - 1;
  StringRef Line = lineOf(Text, Number);
  // Columns leave out a byte order mark, which an editor may have kept in its buffer.
  constexpr StringLiteral Mark = "\xEF\xBB\xBF";
  size_t Start = std::max(Span.Column, 1U) - 1;
  if (Number == 0 && Line.starts_with(Mark))
    Start += Mark.size();

  auto PositionAt = [&](size_t Bytes) {
    int64_t Character = 0;
    for (StringRef Before = Line.take_front(Bytes); !Before.empty();)
      Character += takeCharacter(Before, Counting);
    return json::Object{{"line", Number}, {"character", Character}};
  };
  return json::Object{{"start", PositionAt(Start)}, {"end", PositionAt(Start + Span.Length)}};
}

bool shareLine(const json::Value &Left, const json::Value &Right) {
  return integerMember(Left, "start.line") <= integerMember(Right, "end.line") &&
         integerMember(Right, "start.line") <= integerMember(Left, "end.line");
}

bool holdsPosition(const json::Value &Range, const json::Value &Position) {
  auto Order = [](const json::Value &At) {
    return std::pair(integerMember(At, "line"), integerMember(At, "character"));
  };
  return Order(member(Range, "start")) <= Order(Position) &&
         Order(Position) <= Order(member(Range, "end"));
}

static size_t offsetOf(const json::Value &Position, StringRef Text, Units Counting) {
  StringRef Rest = lineOf(Text, integerMember(Position, "line"));
  for (int64_t Left = integerMember(Position, "character"); Left > 0 && !Rest.empty();)
    Left -= takeCharacter(Rest, Counting);
  return Rest.begin() - Text.begin();
}

void applyChange(std::string &Text, const json::Value &Change, Units Counting) {
  if (!member(Change, "range").getAsObject()) {
    Text = stringMember(Change, "text");
    return;
  }
  size_t Start = offsetOf(member(Change, "range.start"), Text, Counting);
  size_t End = std::max(Start, offsetOf(member(Change, "range.end"), Text, Counting));
  Text.replace(Start, End - Start, stringMember(Change, "text"));
}

} // namespace launchlint::lsp
