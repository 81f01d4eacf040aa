#include "Resources/AmdCode.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  llvm::StringRef Bytes(reinterpret_cast<const char *>(Data), Size);
  std::vector<launchlint::ResourceUsage> Kernels;
  llvm::consumeError(launchlint::isOffloadBundle(Bytes)
                         ? launchlint::readOffloadBundles(Bytes, Kernels)
                         : launchlint::readAmdCodeObject(Bytes, Kernels));
  return 0;
}
