#include "Project/Config/Config.h"

using namespace launchlint;

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  llvm::StringRef Text(reinterpret_cast<const char *>(Data), Size);
  if (auto Read = llvm::expectedToOptional(parseConfig(Text, "/nonexistent/.launchlint.yaml"))) {
    Read->excludes("/nonexistent/src/a.cu");
    writeConfig(llvm::nulls(), *Read);
  }
  return 0;
}
