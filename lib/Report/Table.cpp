#include "Report/Table.h"
#include "Output/Display.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace launchlint {
namespace {

constexpr unsigned GapWidth = 2;

/// Which columns stay in the table, and how wide they are.
class Layout {
public:
  Layout(ArrayRef<TableColumn> Columns, ArrayRef<TableRow> Rows, unsigned Width)
      : Columns(Columns) {
    for (size_t I = 0; I < Columns.size(); ++I) {
      Widths.push_back(displayWidth(Columns[I].Title));
      for (const TableRow &Row : Rows)
        Widths[I] = std::max(Widths[I], displayWidth(Row[I]));
      Kept.push_back(I);
    }
    while (Width && !Kept.empty() && width() > Width) {
      auto Rank = [&](size_t I) { return Columns[I].Rank; };
      unsigned Lowest = Rank(std::ranges::min(Kept, {}, Rank));
      erase_if(Kept, [&](size_t I) { return Rank(I) == Lowest; });
    }
  }

  std::vector<std::string> heading(const TableRow &Row) const {
    std::vector<std::string> Pieces;
    for (size_t I = 0; I < Columns.size(); ++I)
      if (!is_contained(Kept, I) && Row[I] != "-")
        Pieces.push_back(Columns[I].Rank ? StringRef(Columns[I].Title).lower() + ": " + Row[I]
                                         : Row[I]);
    return Pieces;
  }

  void writeLine(raw_ostream &OS, const TableRow &Row) const {
    if (Kept.empty())
      return;
    std::string Line(indent(), ' ');
    for (size_t I : Kept) {
      std::string Padding(Widths[I] - displayWidth(Row[I]), ' ');
      Line += Columns[I].IsNumeric ? Padding + printable(Row[I]) : printable(Row[I]) + Padding;
      Line.append(GapWidth, ' ');
    }
    OS << StringRef(Line).rtrim() << '\n';
  }

private:
  unsigned indent() const { return Kept.size() < Columns.size() ? GapWidth : 0; }
  unsigned width() const {
    unsigned Total = indent();
    for (size_t I : Kept)
      Total += Widths[I] + GapWidth;
    return Total - GapWidth;
  }

  ArrayRef<TableColumn> Columns;
  std::vector<unsigned> Widths;
  std::vector<size_t> Kept;
};

} // namespace

void writeTable(raw_ostream &OS, ArrayRef<TableColumn> Columns, ArrayRef<TableRow> Rows,
                unsigned Width) {
  Layout Fitted(Columns, Rows, Width);
  TableRow Titles;
  for (const TableColumn &Column : Columns)
    Titles.push_back(Column.Title);
  Fitted.writeLine(OS, Titles);

  std::vector<std::string> Previous;
  for (const TableRow &Row : Rows) {
    if (std::vector<std::string> Heading = Fitted.heading(Row); Heading != Previous) {
      OS << '\n';
      writeWrapped(OS, Heading, "  ", Width);
      Previous = std::move(Heading);
    }
    Fitted.writeLine(OS, Row);
  }
}

void writeWrapped(raw_ostream &OS, ArrayRef<std::string> Pieces, StringRef Gap, unsigned Width) {
  size_t Column = 0;
  auto BreakUnlessRoomFor = [&](size_t More) {
    if (Width && Column && Column + More > Width) {
      OS << '\n';
      Column = 0;
    }
  };
  for (const std::string &Piece : Pieces) {
    BreakUnlessRoomFor(Gap.size() + displayWidth(Piece));
    if (Column) {
      OS << Gap;
      Column += Gap.size();
    }
    for (const Glyph &Next : glyphsOf(Piece)) {
      BreakUnlessRoomFor(Next.Width);
      OS << Next.Shown;
      Column += Next.Width;
    }
  }
  OS << '\n';
}

void writeSentence(raw_ostream &OS, StringRef Text, unsigned Width) {
  SmallVector<StringRef> Words;
  SplitString(Text, Words, " ");
  writeWrapped(OS, std::vector<std::string>(Words.begin(), Words.end()), " ", Width);
}

std::string byteSize(int64_t Bytes) {
  if (Bytes == 0)
    return "0";
  return Bytes % 1024 ? itostr(Bytes) + " B" : itostr(Bytes / 1024) + " KiB";
}

} // namespace launchlint
