#pragma once

#include "Arch/Database.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MemoryBuffer.h"

namespace launchlint {

inline const ArchDatabase &database() {
  static const ArchDatabase Builtin = ArchDatabase::builtin();
  return Builtin;
}

/// One row of a table in test/data, by column name.
struct RecordedRow : std::map<std::string, std::string> {
  int64_t number(const std::string &Column) const { return std::stoll(at(Column)); }
};

inline std::vector<RecordedRow> recorded(llvm::StringRef Name) {
  auto File = llvm::cantFail(
      llvm::errorOrToExpected(llvm::MemoryBuffer::getFile(TEST_DATA_DIR "/" + Name)));
  auto [Header, Body] = File->getBuffer().rtrim('\n').split('\n');
  std::vector<RecordedRow> Rows;
  for (llvm::StringRef Line : llvm::split(Body, '\n')) {
    RecordedRow &Row = Rows.emplace_back();
    for (llvm::StringRef Column : llvm::split(Header, '\t')) {
      Row[Column.str()] = Line.split('\t').first;
      Line = Line.split('\t').second;
    }
  }
  return Rows;
}

} // namespace launchlint
