#pragma once

#include "Driver/CompileFlags.h"
#include "Driver/SourceTree.h"
#include "llvm/Support/Error.h"

namespace launchlint {

/// A compile_commands.json. Its commands are only read, never run.
class CompileDatabase {
public:
  static constexpr llvm::StringLiteral FileName = "compile_commands.json";

  /// `Path` is absolute. An error names it, and the cause.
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

private:
  struct Entry {
    std::string File, Directory, Output;
    /// One of the two is given.
    std::string Command;
    std::vector<std::string> Arguments;

    /// Absent for a step that a compiler ran by itself, which Bear records too.
    std::optional<CompileFlags> flags() const;
    bool compilesGpuCode() const;
  };

  std::vector<Entry> Entries;
  /// Positions in `Entries`, by the last part of the file's path.
  llvm::StringMap<std::vector<size_t>> ByName;
};

} // namespace launchlint
