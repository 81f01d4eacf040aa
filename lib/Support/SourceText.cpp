#include "Support/SourceText.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/Endian.h"

using namespace llvm;

namespace launchlint {
namespace {

/// How much of a file decides what kind it is.
constexpr size_t SampleSize = 4096;

StringRef byteOrderMark(Encoding Kind) {
  switch (Kind) {
  case Encoding::Plain:
    return "";
  case Encoding::Utf8:
    return "\xEF\xBB\xBF";
  case Encoding::Utf16Little:
    return "\xFF\xFE";
  case Encoding::Utf16Big:
    return "\xFE\xFF";
  }
  llvm_unreachable("unknown encoding");
}

bool isUtf16(Encoding Kind) { return Kind == Encoding::Utf16Little || Kind == Encoding::Utf16Big; }

endianness byteOrder(Encoding Kind) {
  return Kind == Encoding::Utf16Big ? endianness::big : endianness::little;
}

bool isControl(unsigned char Byte) { return Byte < '\t' || (Byte > '\r' && Byte < 0x1A); }

/// Without a byte order mark, UTF-16 shows in the zero bytes of its first two characters.
Encoding encodingOf(StringRef Bytes) {
  for (Encoding Kind : {Encoding::Utf8, Encoding::Utf16Little, Encoding::Utf16Big})
    if (Bytes.starts_with(byteOrderMark(Kind)))
      return Kind;
  if (Bytes.size() < 4 || !Bytes[0] == !Bytes[1] || !Bytes[0] != !Bytes[2] ||
      !Bytes[1] != !Bytes[3])
    return Encoding::Plain;
  return Bytes[0] ? Encoding::Utf16Little : Encoding::Utf16Big;
}

/// Compilers put up with a stray control character, so one or two do not make a file binary.
bool isBinary(StringRef Text) {
  StringRef Sample = Text.take_front(SampleSize);
  size_t Controls = count_if(Sample, isControl);
  return Controls > 2 && Controls * 50 > Sample.size();
}

} // namespace

bool isPlainText(StringRef Bytes) {
  return encodingOf(Bytes) == Encoding::Plain && !isBinary(Bytes);
}

Expected<SourceText> decodeSource(StringRef Bytes) {
  SourceText Source;
  Source.SavedAs = encodingOf(Bytes);
  Source.HasByteOrderMark =
      Source.SavedAs != Encoding::Plain && Bytes.consume_front(byteOrderMark(Source.SavedAs));
  if (isUtf16(Source.SavedAs)) {
    std::string Marked = (byteOrderMark(Source.SavedAs) + Bytes).str();
    if (Bytes.size() % 2)
      return createStringError("is UTF-16 but ends in the middle of a character");
    if (!convertUTF16ToUTF8String(ArrayRef(Marked.data(), Marked.size()), Source.Text))
      return createStringError("is UTF-16 but holds an invalid character");
    Bytes = Source.Text;
  }
  if (isBinary(Bytes))
    return createStringError("is a binary file, not text");
  if (!isUtf16(Source.SavedAs))
    Source.Text = Bytes;
  return Source;
}

std::string SourceText::encode(StringRef Edited) const {
  std::string Bytes = HasByteOrderMark ? byteOrderMark(SavedAs).str() : "";
  if (!isUtf16(SavedAs))
    return Bytes + Edited.str();
  SmallVector<UTF16> Units;
  convertUTF8ToUTF16String(Edited, Units);
  for (UTF16 Unit : Units) {
    char Pair[2];
    support::endian::write16(Pair, Unit, byteOrder(SavedAs));
    Bytes.append(Pair, 2);
  }
  return Bytes;
}

std::string withLineFeeds(StringRef Text) {
  std::string Result = Text.str();
  for (size_t At = 0; (At = Result.find('\r', At)) != std::string::npos; ++At)
    if (Result[At + 1] != '\n')
      Result[At] = '\n';
  return Result;
}

} // namespace launchlint
