#include "Arch/Database.h"
#include "Arch/Occupancy.h"

using namespace launchlint;

// Seeds: arch-db/*.yaml
extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  static const ArchDatabase Builtin = ArchDatabase::builtin();
  ArchDatabase Database = Builtin;
  if (llvm::errorToBool(Database.merge({reinterpret_cast<const char *>(Data), Size}, "f.yaml")))
    return 0;
  // Whatever is accepted must be safe to compute with.
  for (const Arch &Limits : Database.archs()) {
    occupancyOf(Limits, {256, 64, 4096, 1, 50});
    registerCap(Limits, 256, 2);
    mostThreadsWith(Limits, 64);
    Target{.Limits = &Limits, .Suffix = 'a'}.macros();
  }
  for (const Product &Card : Database.products())
    llvm::consumeError(Database.targetOfProduct(Card.Name).takeError());
  return 0;
}
