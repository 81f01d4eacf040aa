#include "Frontend/GpuSwitch.h"
#include "models/parsing.h"

using namespace llvm;

namespace launchlint {

bool isGpuSwitch(StringRef Macro, Vendor Platform) {
  const NameList &Gpus =
      Platform == Vendor::Amd ? models::AmdSwitchParts : models::NvidiaSwitchParts;
  SmallVector<StringRef> Parts;
  Macro.split(Parts, '_', /*MaxSplit=*/-1, /*KeepEmpty=*/false);
  if (Parts.size() < 2)
    return Gpus.matches(Macro);
  StringRef Last = Parts.pop_back_val(), Before = Parts.back();
  return (Gpus.matches(Last) && models::SwitchParts.matches(Before)) ||
         (Gpus.matches(Before) && models::SwitchParts.matches(Last));
}

} // namespace launchlint
