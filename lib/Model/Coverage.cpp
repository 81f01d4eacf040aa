#include "Model/Coverage.h"
#include <algorithm>
#include <tuple>

namespace launchlint {

void SiteCoverage::merge(const SiteCoverage &Other) {
  // A launch is lost only if every way lost it, and known only if all the others know it. Then
  // one way that is judged is enough.
  auto Rank = [](const SiteCoverage &Site) {
    return std::tuple(Site.BlockSize == Knowledge::Lost, Site.BlockSize != Knowledge::Unknown,
                      !Site.IsInDoubt, Site.Unjudged, std::tie(Site.Cause, Site.WayOut));
  };
  Knowledge Worst = BlockSize == Knowledge::Lost || Other.BlockSize == Knowledge::Lost
                        ? std::min(BlockSize, Other.BlockSize)
                        : std::max(BlockSize, Other.BlockSize);
  bool AreIdle = IsIdle && Other.IsIdle;
  if (Rank(Other) < Rank(*this))
    *this = Other;
  BlockSize = Worst;
  IsIdle = AreIdle;
}

void SiteCoverage::mergeFile(const SiteCoverage &Other) {
  auto Rank = [](const SiteCoverage &Site) {
    return std::pair(Site.BlockSize == Knowledge::Lost, Site.IsIdle);
  };
  if (Rank(Other) == Rank(*this))
    merge(Other);
  else if (Rank(Other) < Rank(*this))
    *this = Other;
}

} // namespace launchlint
