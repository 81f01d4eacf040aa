#include "BuildFiles/ConfigValues.h"
#include "BuildFiles/Description.h"
#include "Support/Files.h"
#include "Support/Paths.h"
#include "llvm/Support/FileSystem.h"

using namespace launchlint;

// The first byte says which kind of build file the rest is.
extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  static const std::string Root = [] {
    llvm::SmallString<64> Folder;
    std::ignore = llvm::sys::fs::createUniqueDirectory("launchlint-fuzz", Folder);
    return std::string(Folder);
  }();
  constexpr const char *Names[] = {"CMakeLists.txt", "Makefile", "setup.py", "build.sh",
                                   "pyproject.toml"};
  if (Size == 0)
    return 0;
  std::string File = joinPath(Root, Names[Data[0] % std::size(Names)]);
  llvm::cantFail(replaceFile(File, {reinterpret_cast<const char *>(Data + 1), Size - 1}));
  build::Description Read{Root};
  build::readBuildFiles(File, Read);
  for (const build::Compilation &Each : Read.Compilations)
    build::configValuesIn(Each.Flags, Each.Folder);
  std::ignore = llvm::sys::fs::remove(File);
  return 0;
}
