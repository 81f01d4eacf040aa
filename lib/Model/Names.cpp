#include "Model/Names.h"
#include "models/sizes.h"

namespace launchlint {

bool namesGpu(llvm::StringRef Name) { return models::GpuWords.matches(Name); }

bool namesDeviceLimit(llvm::StringRef Name) {
  return (models::LimitWords.matches(Name) && models::ResourceWords.matches(Name)) ||
         (models::ProcessorWords.matches(Name) && models::ProcessorCountWords.matches(Name) &&
          !models::SequenceWords.matches(Name)) ||
         (hasWord(Name, {"compute"}) && hasWord(Name, {"units"})) ||
         models::DeviceWords.matches(Name);
}

} // namespace launchlint
