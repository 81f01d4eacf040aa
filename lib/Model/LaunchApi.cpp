#include "Model/LaunchApi.h"
#include "models/launches.h"
#include <algorithm>

namespace launchlint {

const LaunchApi *findLaunchApi(llvm::StringRef FunctionName) {
  // Every identifier of a file comes here, and most are shorter.
  static const size_t Shortest =
      std::ranges::min(models::LaunchApis, {}, [](const LaunchApi &Each) {
        return Each.Name.size();
      }).Name.size();
  if (FunctionName.size() < Shortest)
    return nullptr;
  // The toolkit's macros rename some of them by version and by default stream.
  FunctionName.consume_back("_ptsz");
  FunctionName.consume_back("_v2");
  return models::LaunchApis.find(FunctionName);
}

} // namespace launchlint
