#include "Frontend/FileKind.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace launchlint {

FileKind kindOf(StringRef Path) {
  // What `nvcc --keep` leaves behind is no source.
  if (sys::path::filename(Path).contains(".cudafe1."))
    return {};
  return StringSwitch<FileKind>(sys::path::extension(Path).lower())
      .Case(".cu", {true, false, Vendor::Nvidia})
      .Cases({".cuh", ".cui"}, {true, true, Vendor::Nvidia})
      .Case(".hip", {true, false, Vendor::Amd})
      .Cases({".cpp", ".cc", ".cxx", ".c++"}, {true, false, {}})
      .Cases({".h", ".hpp", ".hh", ".hxx", ".inl", ".ipp", ".tpp"}, {true, true, {}})
      .Case(".c", {.IsC = true})
      .Default({});
}

} // namespace launchlint
