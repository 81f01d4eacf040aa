#pragma once

#include "Arch/Arch.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <map>

namespace launchlint {

/// A `-D`, `-U` or wavefront flag that holds only in some passes.
struct PassFlag {
  /// `host`, `device`, or a target's name.
  std::string Pass;
  std::string Text;

  bool operator==(const PassFlag &) const = default;
};

/// What a command for nvcc, hipcc, clang or gcc says about how a file is read. Everything else in
/// the command is dropped, so that nothing in it can load a plugin, write a file or run a program.
struct CompileFlags {
  /// CUDA or HIP, where the compiler's name or `-x` tells.
  std::optional<Vendor> Dialect;
  /// `-x`, `-cuda` or a wrapper tells it. Otherwise nvcc hands a `.cpp` file to the host compiler.
  bool NamesDialect = false;
  /// The compiler is nvcc, whose flags no other tool understands.
  bool IsNvcc = false;
  Toolchain BuiltBy = Toolchain::Assumed;
  /// Absolute paths, in search order.
  std::vector<std::string> QuoteFolders, IncludeFolders, SystemIncludeFolders, ForcedIncludes;
  /// In order: `-DNAME`, `-DNAME=VALUE`, `-UNAME`.
  std::vector<std::string> MacroFlags;
  /// In order, after `MacroFlags`.
  std::vector<PassFlag> PassFlags;
  /// `c++17`; empty when none is named.
  std::string Standard;
  /// As `--arch` spells them: `sm_86`, `sm_90a+PTX`, `gfx942`, `all`; also `all-major`, `native`.
  std::vector<std::string> Archs;
  /// For a target whose source is compiled as another's: `sm_86` to `sm_80`, given
  /// `arch=compute_80,code=sm_86`.
  std::map<std::string, std::string> CompiledAs;
  /// nvcc's `-maxrregcount`.
  std::optional<int64_t> MaxRegisters;
  /// Clang's `--gpu-max-threads-per-block`.
  std::optional<int64_t> DefaultBound;
  /// The toolkit that `--cuda-path` names, or that nvcc's own path lies in.
  std::string ToolkitPath;
  /// The absolute path of the object that the command writes; empty when none is named.
  std::string Output;
  /// Options files that could not be read.
  std::vector<std::string> Problems;

  /// Adds the flags of a later source. Its folders are searched last, and its values win. A folder
  /// or macro that changes nothing is left out, so that saying it twice gives the same job.
  void append(const CompileFlags &Later);
  /// Adds a `-D` or `-U` for all passes.
  void addMacro(const std::string &Flag);
  std::vector<std::string> hostMacroFlags() const;
  /// What turns the host pass's macros into those of the target's device pass.
  std::vector<std::string> deviceMacroFlags(llvm::StringRef TargetName) const;
  bool asksForWave64(llvm::StringRef TargetName) const;
  /// Whether the last flag that names the macro defines it.
  bool defines(llvm::StringRef Macro) const;

  /// The include folders, macros and standard as Clang spells them.
  std::vector<std::string> forClang() const;
  /// Whether the two differ in nothing but their output.
  bool compilesLike(CompileFlags Other) const;

  bool operator==(const CompileFlags &) const = default;
};

/// Splits a command into words as a shell would, without expanding anything.
std::vector<std::string> splitCommand(llvm::StringRef Command);

/// Reads a whole command: launchers such as ccache, the compiler, and its arguments. Relative
/// paths start at `Directory`, which is absolute. The flags that the compiler takes from
/// the environment count too.
CompileFlags readCompileCommand(llvm::ArrayRef<std::string> Words, llvm::StringRef Directory);

/// Reads each compiler's command for `File` in a line for the shell, or in the words of one
/// program. Other programs, and the steps that a compiler runs by itself, are left out.
std::vector<CompileFlags> readCompileLine(llvm::StringRef Line, llvm::ArrayRef<std::string> Words,
                                          llvm::StringRef Directory, llvm::StringRef File);

/// Reads arguments that come without a compiler, in any compiler's spelling.
CompileFlags readCompileFlags(llvm::ArrayRef<std::string> Arguments, llvm::StringRef Directory);

/// The macro that a `-D` or `-U` is about; empty for any other flag.
llvm::StringRef macroOf(llvm::StringRef Flag);

} // namespace launchlint
