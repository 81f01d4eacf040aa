#include "Driver/Suppression/Baseline.h"

using namespace launchlint;

// Whatever is read as a baseline has to survive being written and read again.
// Seeds: test/driver/Inputs/first-release-baseline.json
extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  llvm::StringRef Text(reinterpret_cast<const char *>(Data), Size), Path = "/nonexistent/baseline";
  auto Read = llvm::expectedToOptional(Baseline::parse(Text, Path));
  if (!Read)
    return 0;
  auto Again = llvm::expectedToOptional(Baseline::parse(Read->toText(), Path));
  if (!Again || Again->toText() != Read->toText())
    std::abort();
  return 0;
}
