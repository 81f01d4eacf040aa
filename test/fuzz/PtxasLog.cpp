#include "Resources/PtxasLog.h"
#include "Resources/UsageTable.h"

// Seeds: test/report/Inputs/*.log
extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  llvm::StringRef Text(reinterpret_cast<const char *>(Data), Size);
  launchlint::UsageTable Log(launchlint::readPtxasLog(Text));
  for (const char *Signature : {"stat(float*)", "(anonymous namespace)::anon(?)"})
    launchlint::agreedUsage(Log.entriesOf(Signature, "/src/k.cu"), "sm_80");
  return 0;
}
