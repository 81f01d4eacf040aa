#include "Frontend/Identity.h"
#include "Support/EmbeddedFile.h"
#include "clang/Basic/Version.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"

using namespace llvm;

namespace launchlint {

/// One file, which the build writes.
ArrayRef<EmbeddedFile> sourceDigest();

std::string codeIdentity() {
  return sourceDigest().front().Text.str() + clang::getClangFullVersion();
}

std::string environmentIdentity() {
  std::string Identity;
  for (StringRef Name : {"CUDA_HOME", "CUDA_PATH", "LAUNCHLINT_NO_SYSTEM_HEADERS"}) {
    if (std::optional<std::string> Value = sys::Process::GetEnv(Name))
      Identity += "=" + *Value;
    Identity += '\0';
  }
  // An editor's PATH is seldom the shell's, and only the toolkits that it leads to matter.
  std::string Folders = sys::Process::GetEnv("PATH").value_or("");
  for (StringRef Folder : split(Folders, sys::EnvPathSeparator))
    if (SmallString<256> Nvcc;
        sys::path::is_absolute(Folder) && !sys::fs::real_path(Folder + "/nvcc", Nvcc))
      Identity += std::string(Nvcc) + '\0';
  return Identity;
}

} // namespace launchlint
