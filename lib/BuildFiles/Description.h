#pragma once

#include "BuildFiles/Words.h"
#include <set>

namespace launchlint::build {

/// Where several build the same sources, the earlier one is believed.
enum class System : uint8_t { CMake, SetupPy, Make, Script };

/// Some sources, and the flags that compile them: a CMake target, an extension, a recipe.
struct Compilation {
  System By = System::CMake;
  /// Where relative paths start.
  std::string Folder;
  /// Absolute paths of files, and of folders that stand for all the sources below them.
  std::vector<std::string> Sources;
  /// In a compiler's spelling; but `-arch=` takes any list of targets.
  Words Flags;
  /// The branches in which it is declared.
  Conditions Needs;
  /// It spells its targets out where no list for the whole project can change them.
  bool HasFixedTargets = false;
};

/// What a project's build files say. None of them is run.
struct Description {
  std::string Root;
  /// Most of its GPU code is HIP.
  bool IsHip = false;
  /// The project's sources and headers, by absolute path.
  std::set<std::string> CodeFiles;

  std::vector<Compilation> Compilations;
  /// Lists of targets that are named for the project as a whole.
  Words Targets;
  /// Build files that could not be read.
  std::vector<std::string> Warnings;

  /// Whether a variable of this name, such as `USE_CUDA`, says that the GPU code is built. Since
  /// that is the code to lint, such a switch is taken to be on.
  bool isGpuSwitch(llvm::StringRef Name) const;
  /// The sources that these words name, directly or by a pattern.
  std::vector<std::string> sourcesAmong(llvm::ArrayRef<Word> List, llvm::StringRef Folder) const;
  /// Adds the value of a variable such as `TORCH_CUDA_ARCH_LIST` to `Targets`; ignores any other.
  void noteTargets(llvm::StringRef Variable, const Words &Value);
  /// Empty, with a warning, if the file cannot be read.
  std::string textOf(llvm::StringRef File);
};

bool namesTargets(llvm::StringRef Variable);
/// The value of such a variable, as flags.
Words asTargetFlags(llvm::StringRef Variable, const Words &Value);
/// Whether a variable of this name, such as `NVCCFLAGS`, holds a GPU compiler's flags.
bool namesGpuFlags(llvm::StringRef Variable);
bool isGpuCompiler(llvm::StringRef Program);

/// Reads the build files among `Files`, which are absolute and have outer folders first.
void readBuildFiles(llvm::ArrayRef<std::string> Files, Description &Into);

} // namespace launchlint::build
