#include "Arch/PtxasLog.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  llvm::StringRef Text(reinterpret_cast<const char *>(Data), Size);
  launchlint::PtxasLog Log;
  Log.add(Text);
  Log.find("_ZL4statPf", "sm_80", "/src/k.cu");
  Log.find("_ZN12_GLOBAL__N_14anonEPf", "sm_80", "/src/k.cu");
  return 0;
}
