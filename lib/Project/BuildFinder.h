#pragma once

#include "Project/CompileDatabase.h"
#include <set>

namespace launchlint {

/// Finds the compilation database that knows a file. Each is read once. Paths are absolute.
class BuildFinder {
public:
  /// If it `Searches`, it looks above each file, unless a database has been named. Entries that
  /// are left out are added to `Warnings`.
  BuildFinder(SourceTree &Tree, bool Searches, std::set<std::string> &Warnings)
      : Tree(Tree), Searches(Searches), Warnings(Warnings) {}

  /// Reads the database of `-p`, given as a file or as its folder.
  llvm::Error name(llvm::StringRef Path);
  /// Null without `-p`.
  const CompileDatabase *named() const { return Named ? &*Named : nullptr; }

  /// Empty if no database knows the file or one that includes it.
  std::vector<CompileFlags> flagsOf(llvm::StringRef File);
  /// The same for a file that is linked with `Beside`, whose database comes first. A file that none
  /// knows gets the flags of `Beside`.
  llvm::ArrayRef<CompileFlags> flagsBeside(llvm::StringRef File, llvm::StringRef Beside);
  /// The first that has an entry for the file itself, or null.
  const CompileDatabase *databaseOf(llvm::StringRef File);
  /// What is wrong with the databases that were found and passed over.
  const std::set<std::string> &errors() const { return Errors; }

  /// While it is set, the databases that are asked add no errors and no warnings.
  bool IsQuiet = false;

private:
  llvm::Error load(llvm::StringRef Path, std::optional<CompileDatabase> &Into);
  const CompileDatabase *database(llvm::StringRef Path);
  /// Asks the databases that may know the file, the nearest first, until one does.
  void search(llvm::StringRef File, llvm::function_ref<bool(const CompileDatabase &)> Ask);

  SourceTree &Tree;
  bool Searches;
  std::set<std::string> &Warnings;
  std::optional<CompileDatabase> Named;
  /// By folder.
  llvm::StringMap<std::vector<std::string>> DatabaseFiles;
  /// By file; absent for one that is broken.
  llvm::StringMap<std::optional<CompileDatabase>> Databases;
  llvm::StringMap<std::string> Failures;
  /// By source.
  llvm::StringMap<const CompileDatabase *> Builders;
  /// What `flagsBeside` has found: by the database that came first and the file, and by `Beside`.
  std::map<std::pair<const CompileDatabase *, std::string>, std::vector<CompileFlags>> Commands;
  llvm::StringMap<std::vector<CompileFlags>> Lent;
  std::set<std::string> Errors;
};

} // namespace launchlint
