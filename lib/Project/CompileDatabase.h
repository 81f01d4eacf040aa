#pragma once

#include "Project/Flags/CompileFlags.h"
#include "Project/SourceTree.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/FileSystem/UniqueID.h"

namespace launchlint {

/// A compile_commands.json. Its commands are only read, never run.
class CompileDatabase {
public:
  static constexpr llvm::StringLiteral FileName = "compile_commands.json";

  /// `Path` is absolute. An error names it, and the cause. An odd entry costs only itself.
  static llvm::Expected<CompileDatabase> load(llvm::StringRef Path);
  static llvm::Expected<CompileDatabase> parse(llvm::StringRef Json, llvm::StringRef Path);

  /// The databases in `Folder` and in its build folders, likeliest first.
  static std::vector<std::string> findIn(llvm::StringRef Folder);

  /// Each distinct way in which the file is compiled.
  std::vector<CompileFlags> flagsOf(llvm::StringRef File) const;
  /// The flags of the nearest GPU source that includes the file.
  std::optional<CompileFlags> borrowFlags(llvm::StringRef File, SourceTree &Tree) const;
  /// The files that hold GPU code, sorted.
  std::vector<std::string> gpuSources(SourceTree &Tree) const;

  /// What is wrong with the entries that were left out; empty if none was.
  std::string Problem;

private:
  struct Entry {
    size_t Number = 0;
    std::string File, Directory, Output;
    /// One of the two is given.
    std::string Command;
    std::vector<std::string> Arguments;

    /// One for each compiler that the command runs on the file.
    std::vector<CompileFlags> flags() const;
    bool compilesGpuCode() const;
  };

  /// The entries whose files have one name, by file. It is filled in when that name is asked for.
  struct Namesakes {
    std::vector<size_t> All;
    std::map<llvm::sys::fs::UniqueID, std::vector<size_t>> ByIdentity;
    llvm::StringMap<std::vector<size_t>> Absent;
  };

  llvm::ArrayRef<size_t> entriesOf(llvm::StringRef Name, llvm::StringRef File) const;
  void noteIncludesWithin(llvm::StringRef Folder, SourceTree &Tree) const;

  /// Sorted by file, so that a folder's are together.
  std::vector<Entry> Entries;
  /// By the last part of the file's path. Numbers are positions in `Entries`.
  mutable llvm::StringMap<Namesakes> ByName;
  /// By real path, the entries that include a file, of those whose includes have been followed.
  mutable llvm::StringMap<std::vector<size_t>> Includers;
  mutable std::vector<bool> IsFollowed;
  mutable llvm::StringSet<> FoldersFollowed;
};

} // namespace launchlint
