#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/raw_ostream.h"
#include <string>
#include <vector>

namespace launchlint {

struct TableColumn {
  std::string Title;
  bool IsNumeric = false;
  /// In a table that is too wide, columns move into a heading above their rows, the lowest rank
  /// first. There, those of rank 0 go without their title.
  unsigned Rank = 0;
};

using TableRow = std::vector<std::string>;

/// Writes aligned columns in lines of at most `Width` (0 for no limit), leaving nothing out.
void writeTable(llvm::raw_ostream &OS, llvm::ArrayRef<TableColumn> Columns,
                llvm::ArrayRef<TableRow> Rows, unsigned Width = 0);

/// Writes the pieces with `Gap` between them, and breaks lines between pieces where it can.
void writeWrapped(llvm::raw_ostream &OS, llvm::ArrayRef<std::string> Pieces, llvm::StringRef Gap,
                  unsigned Width);

/// Breaks lines between words.
void writeSentence(llvm::raw_ostream &OS, llvm::StringRef Text, unsigned Width);

/// "48 KiB", "1000 B".
std::string byteSize(int64_t Bytes);

} // namespace launchlint
