#include "Arch/Database.h"

using namespace launchlint;

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  static const ArchDatabase Database = ArchDatabase::builtin();
  llvm::StringRef Text(reinterpret_cast<const char *>(Data), Size);
  llvm::consumeError(Database.targetOfProduct(Text).takeError());
  // A target's own name must lead back to it.
  if (auto Targets = llvm::expectedToOptional(Database.parseTargets(Text)))
    for (const Target &On : *Targets)
      if (llvm::cantFail(Database.parseTargets(On.Name)).front().macros() != On.macros())
        std::abort();
  return 0;
}
