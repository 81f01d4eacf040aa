#include "../unit/IR/Sample.h"
#include "IR/Forms.h"

using namespace launchlint;

/// Whatever is read as a module has to survive both forms unchanged.
static void check(llvm::Expected<std::unique_ptr<ir::Module>> Read) {
  auto Pass = llvm::expectedToOptional(std::move(Read));
  if (!Pass)
    return;
  std::string Text = ir::print(**Pass);
  auto FromBytes = llvm::expectedToOptional(ir::decode(ir::encode(**Pass)));
  auto FromText = llvm::expectedToOptional(ir::parse(Text));
  if (!FromBytes || !FromText || ir::print(**FromBytes) != Text || ir::print(**FromText) != Text)
    std::abort();
}

/// Each part must be either sound or lacking, whatever the others are.
static void readOnDemand(llvm::StringRef Bytes) {
  auto Pass = llvm::expectedToOptional(ir::decodeOnDemand(Bytes));
  if (!Pass)
    return;
  for (const ir::Launcher &Each : *(*Pass)->Launchers)
    if (Each.Definition) {
      *Each.Definition->At;
      *Each.Definition->Body;
    }
  check(std::move(*Pass));
}

/// Random input seldom gets past the first record, so it also says where to damage a sound one.
static std::string damaged(std::string Sound, llvm::ArrayRef<uint8_t> Edits) {
  for (; Edits.size() >= 3; Edits = Edits.drop_front(3))
    Sound[(Edits[0] << 8 | Edits[1]) % Sound.size()] = char(Edits[2]);
  return Sound;
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  static const std::string Bytes = ir::encode(*llvm::cantFail(ir::parse(Sample)));
  llvm::StringRef Input(reinterpret_cast<const char *>(Data), Size);
  check(ir::decode(Input));
  check(ir::parse(Input));
  check(ir::decode(damaged(Bytes, {Data, Size})));
  readOnDemand(Input);
  readOnDemand(damaged(Bytes, {Data, Size}));
  check(ir::parse(damaged(Sample.str(), {Data, Size})));
  return 0;
}
