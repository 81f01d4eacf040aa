#pragma once

#include "Arch/Arch.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <map>

namespace launchlint {

/// What a command for nvcc, hipcc, clang or gcc says about how a file is read. Everything else in
/// the command is dropped, so that nothing in it can load a plugin, write a file or run a program.
struct CompileFlags {
  /// CUDA or HIP, where the compiler's name or `-x` tells.
  std::optional<Vendor> Dialect;
  /// The compiler is nvcc, whose flags no other tool understands.
  bool IsNvcc = false;
  /// Absolute paths, in search order.
  std::vector<std::string> IncludeFolders, SystemIncludeFolders, ForcedIncludes;
  /// In order: `-DNAME`, `-DNAME=VALUE`, `-UNAME`.
  std::vector<std::string> MacroFlags;
  /// `c++17`; empty when none is named.
  std::string Standard;
  /// As `--arch` spells them: `sm_86`, `sm_90a+PTX`, `gfx942`, `all`; also `all-major`, `native`.
  std::vector<std::string> Archs;
  /// For a target whose source is compiled as another's: `sm_86` to `sm_80`, given
  /// `arch=compute_80,code=sm_86`.
  std::map<std::string, std::string> CompiledAs;
  /// nvcc's `-maxrregcount`.
  std::optional<int64_t> MaxRegisters;
  /// The toolkit that `--cuda-path` names, or that nvcc's own path lies in.
  std::string ToolkitPath;
  /// The absolute path of the object that the command writes; empty when none is named.
  std::string Output;
  /// Options files that could not be read.
  std::vector<std::string> Problems;

  /// Adds the flags of a later source. Its folders are searched last, and its values win.
  void append(const CompileFlags &Later);
  /// The include folders, macros and standard as Clang spells them.
  std::vector<std::string> forClang() const;
  /// Whether the two differ in nothing but their output.
  bool compilesLike(CompileFlags Other) const;

  bool operator==(const CompileFlags &) const = default;
};

/// Splits a command into words as a shell would, without expanding anything.
std::vector<std::string> splitCommand(llvm::StringRef Command);

/// Reads a whole command: launchers such as ccache, the compiler, and its arguments. Relative
/// paths start at `Directory`, which is absolute. For nvcc, the flags that it takes from the
/// environment count too.
CompileFlags readCompileCommand(llvm::ArrayRef<std::string> Command, llvm::StringRef Directory);

/// Reads arguments that come without a compiler, in any compiler's spelling.
CompileFlags readCompileFlags(llvm::ArrayRef<std::string> Arguments, llvm::StringRef Directory);

} // namespace launchlint
