#pragma once

#include <string>
#include <vector>

namespace launchlint {

/// A list or a table of a file in models/, in the pieces of C++ that declare and define it.
struct ModelEntry {
  std::string Name, Means;
  int Line = 0;
  /// `NameList::Kind` for a list, and empty for a table.
  std::string Kind;
  /// For a table: the type of its rows, and where that is declared.
  std::string Struct, Header;
  /// The initialiser of each name or row.
  std::vector<std::string> Items;
};

struct ModelFile {
  std::vector<ModelEntry> Entries;
  /// `LINE: CAUSE` of the first mistake, or empty.
  std::string Error;
};

ModelFile readModelFile(const std::string &Yaml);

} // namespace launchlint
