#pragma once

#include "Arch/Database.h"
#include "llvm/ADT/Twine.h"

namespace launchlint {

/// Applies one arch-db file, given as the text of its `Outline`, to a database.
class DatabaseReader {
public:
  /// One key of the file, with its value or the keys below it.
  struct Node {
    llvm::StringRef Line, Key, Value;
    std::vector<Node> Children;
  };

  DatabaseReader(ArchDatabase &Database, llvm::StringRef FileName)
      : Database(Database), FileName(FileName) {}

  /// After an error, the entries before the faulty one stay applied.
  llvm::Error read(llvm::StringRef OutlineText);

private:
  llvm::Error readArch(const Node &Entry);
  llvm::Error readProduct(const Node &Entry);
  llvm::Error readDefaults(const Node &Entry);
  llvm::Error readGroup(const Node &Entry);
  llvm::Expected<Arch> startingPoint(const Node &Entry);
  llvm::Error fail(const Node &At, const llvm::Twine &Cause) const;

  ArchDatabase &Database;
  llvm::StringRef FileName;
};

} // namespace launchlint
