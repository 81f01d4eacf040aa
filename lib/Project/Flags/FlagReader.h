#pragma once

#include "Project/Flags/CompileFlags.h"
#include "Project/Flags/FlagTable.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringSet.h"

namespace launchlint {

/// Gathers one command's flags, and puts them in the order in which the preprocessor gets them.
class FlagReader {
public:
  /// Whose flags they are. Only nvcc reads a comma as the start of the next value.
  enum Syntax : uint8_t { Nvcc, Other, Unknown };

  explicit FlagReader(llvm::StringRef Directory) : Directory(Directory) {}

  void read(llvm::ArrayRef<std::string> Arguments, Syntax Whose);
  CompileFlags finish();

private:
  /// Where flags that are being read came from, and where they go.
  struct Source {
    Syntax Whose;
    CompileFlags &Into;
    unsigned Depth = 0;
    /// As in `PassFlag`; empty for all.
    llvm::StringRef Pass;

    Source nested(Syntax Inner) const { return {Inner, Into, Depth + 1, Pass}; }
  };

  void read(llvm::ArrayRef<std::string> Arguments, const Source &From);
  std::vector<std::string> valuesOf(const Flag &Entry, llvm::StringRef Value, Syntax Whose) const;
  void apply(const Flag &Entry, llvm::StringRef Value, const Source &From);
  void applyToTargets(const Flag &Entry, llvm::StringRef Value, const Source &From);
  void readFile(llvm::StringRef Name, const Source &From);
  void addCode(llvm::StringRef Code, llvm::StringRef Virtual);
  void addGeneratedCode(llvm::StringRef Specification);
  void settleTargets();
  void findForcedIncludes(CompileFlags &Flags) const;

  llvm::StringRef Directory;
  CompileFlags Own;
  /// The words for each later step. A flag and its value may be passed on one at a time.
  std::map<FlagMeaning, std::vector<std::string>> PassedOn;
  std::vector<std::string> LastFolders, MacrosFiles;
  llvm::MapVector<llvm::StringRef, bool> Switches;
  /// nvcc's `-arch`, `-code` and `-ccbin`.
  std::string VirtualArch, RealArchs, HostCompiler;
  llvm::StringSet<> FilesRead;
};

} // namespace launchlint
