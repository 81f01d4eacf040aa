#include "IR/Forms.h"

using namespace launchlint;

// Whatever is read as a module, from bytes or from text, has to survive both forms unchanged.
extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  llvm::StringRef Input(reinterpret_cast<const char *>(Data), Size);
  for (auto Read : {ir::decode, ir::parse}) {
    auto Pass = llvm::expectedToOptional(Read(Input));
    if (!Pass)
      continue;
    std::string Text = ir::print(**Pass);
    auto FromBytes = llvm::expectedToOptional(ir::decode(ir::encode(**Pass)));
    auto FromText = llvm::expectedToOptional(ir::parse(Text));
    if (!FromBytes || !FromText || ir::print(**FromBytes) != Text || ir::print(**FromText) != Text)
      std::abort();
  }
  return 0;
}
