#include "Output/Display.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Unicode.h"

using namespace llvm;

namespace launchlint {
namespace {

constexpr unsigned TabStop = 8;

bool isPlain(StringRef Text) { return all_of(Text, isPrint); }

/// Takes one character from the front of `Rest`.
std::string takeShown(StringRef &Rest) {
  const UTF8 *Next = Rest.bytes_begin();
  UTF32 Code = 0;
  if (convertUTF8Sequence(&Next, Rest.bytes_end(), &Code, strictConversion) != conversionOK) {
    std::string Shown = "<" + toHex(Rest.take_front()) + ">";
    Rest = Rest.drop_front();
    return Shown;
  }
  StringRef Character = Rest.take_front(Next - Rest.bytes_begin());
  Rest = Rest.drop_front(Character.size());
  // Formatting characters can reorder a line on the screen.
  if (sys::unicode::isPrintable(int(Code)) && !sys::unicode::isFormatting(int(Code)))
    return Character.str();
  return "<U+" + utohexstr(Code, /*LowerCase=*/false, Code > 0xffff ? 0 : 4) + ">";
}

} // namespace

std::vector<Glyph> glyphsOf(StringRef Text) {
  std::vector<Glyph> Glyphs;
  unsigned Column = 0;
  for (StringRef Rest = Text; !Rest.empty();) {
    Glyph &Next = Glyphs.emplace_back(Glyph{.Offset = Text.size() - Rest.size()});
    Next.Shown =
        Rest.consume_front("\t") ? std::string(TabStop - (Column % TabStop), ' ') : takeShown(Rest);
    Next.Width = std::max(sys::unicode::columnWidthUTF8(Next.Shown), 0);
    Column += Next.Width;
  }
  return Glyphs;
}

std::string printable(StringRef Text) {
  if (isPlain(Text))
    return Text.str();
  std::string Result;
  for (const Glyph &Next : glyphsOf(Text))
    Result += Next.Shown;
  return Result;
}

unsigned displayWidth(StringRef Text) {
  if (isPlain(Text))
    return Text.size();
  unsigned Width = 0;
  for (const Glyph &Next : glyphsOf(Text))
    Width += Next.Width;
  return Width;
}

std::string validUtf8(StringRef Text) {
  return json::isUTF8(Text) ? Text.str() : json::fixUTF8(Text);
}

} // namespace launchlint
