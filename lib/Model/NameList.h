#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

namespace launchlint {

/// Whether a word of a name in any style, such as `gpuAssert` or `TORCH_CHECK`, is one of `Words`,
/// which are in lower case. Digits are not part of a word.
bool hasWord(llvm::StringRef Name, llvm::ArrayRef<llvm::StringLiteral> Words);

/// A list from models/*.yaml.
struct NameList {
  /// What of a name an entry stands for. In the YAML it is the key of the entries.
  enum Kind : uint8_t { Names, Words, Prefixes, Suffixes, Parts };

  Kind Holds;
  llvm::ArrayRef<llvm::StringLiteral> Entries;

  bool matches(llvm::StringRef Name) const;
};

/// A table from models/*.yaml. A row's first member is its `Name`.
template <class Row> struct NameTable : llvm::ArrayRef<Row> {
  /// Null if no row has the name.
  const Row *find(llvm::StringRef Name) const {
    for (const Row &Each : *this)
      if (Each.Name == Name)
        return &Each;
    return nullptr;
  }
  bool matches(llvm::StringRef Name) const { return find(Name) != nullptr; }
};

} // namespace launchlint
