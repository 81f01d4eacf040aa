#include "Output/Display.h"
#include "Output/Formats.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"

using namespace llvm;

namespace launchlint {
namespace {

/// Of a longer line, so many characters around the caret are shown.
constexpr size_t LongestSnippet = 240;

// Written directly, since LLVM's own colours ask the environment a second time.
constexpr StringRef Bold = "\x1b[1m", Green = "\x1b[1;32m", Grey = "\x1b[1;90m", Reset = "\x1b[0m";
constexpr StringRef LevelColours[] = {"\x1b[1;34m", "\x1b[1;35m", "\x1b[1;31m"};

void paint(raw_ostream &OS, StringRef Colour, const Twine &Text) {
  if (OS.colors_enabled())
    OS << Colour << Text << Reset;
  else
    OS << Text;
}

void writePlace(raw_ostream &OS, const Location &Where, Sources &Files) {
  paint(OS, Bold,
        printable(Files.displayPath(Where.File)) + ":" + Twine(Where.Line) + ":" +
            Twine(Where.Column) + ": ");
}

void writeFinding(raw_ostream &OS, const Finding &Found, Sources &Files) {
  writePlace(OS, Found.Where, Files);
  paint(OS, LevelColours[size_t(Found.Severity)], levelName(Found.Severity) + ": ");
  paint(OS, Bold, printable(Found.Message));
  OS << " [" << Found.Check << "]\n";

  if (auto [Code, Marks] = snippetOf(Found.Where, Files); !Code.empty()) {
    unsigned Gutter = std::max<unsigned>(5, utostr(Found.Where.Line).size());
    OS << format_decimal(Found.Where.Line, Gutter) << " | " << Code << '\n';
    OS.indent(Gutter) << " | ";
    paint(OS, Green, Marks);
    OS << '\n';
  }
  for (const Note &Extra : Found.Notes) {
    writePlace(OS, placeOf(Extra, Found), Files);
    paint(OS, Grey, "note: ");
    OS << printable(Extra.Message) << '\n';
  }
}

} // namespace

std::pair<std::string, std::string> snippetOf(const Location &Where, Sources &Files) {
  // Enough bytes on either side for the longest characters, however long the line is.
  constexpr size_t Around = 5 * LongestSnippet;
  size_t Begin = std::max(Where.Column, 1U) - 1, Skipped = Begin - std::min(Begin, Around);
  Begin -= Skipped;
  std::vector<Glyph> Glyphs = glyphsOf(Files.line(Where).substr(Skipped, Begin + Around));
  if (Glyphs.empty())
    return {};
  size_t Caret = std::ranges::lower_bound(Glyphs, Begin, {}, &Glyph::Offset) - Glyphs.begin();
  size_t First = Glyphs.size() > LongestSnippet ? Caret - std::min(Caret, LongestSnippet / 4) : 0;
  size_t Last = std::min(Glyphs.size(), First + LongestSnippet);

  std::string Code = First ? "..." : "";
  size_t Before = Code.size(), Marked = 0;
  for (size_t I = First; I < Last; ++I) {
    Code += Glyphs[I].Shown;
    if (I < Caret)
      Before += Glyphs[I].Width;
    else if (Glyphs[I].Offset < Begin + Where.Length)
      Marked += Glyphs[I].Width;
  }
  if (Last < Glyphs.size())
    Code += "...";
  return {Code, std::string(Before, ' ') + '^' + std::string(Marked ? Marked - 1 : 0, '~')};
}

void writeText(raw_ostream &OS, const Results &Outcome, Sources &Files) {
  for (const Finding &Found : Outcome.Findings)
    writeFinding(OS, Found, Files);
}

} // namespace launchlint
