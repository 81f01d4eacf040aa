#include "Project/Flags/SameBuild.h"
#include "Frontend/GpuSwitch.h"
#include "llvm/ADT/SetOperations.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include <set>

using namespace llvm;

namespace launchlint {

using Settings = std::set<StringRef>;

/// A host compiler is told what HIP's knows by itself.
static constexpr StringLiteral ForAmd = "-D__HIP_PLATFORM_AMD__";

static Settings settingsOf(const CompileFlags &Flags) {
  Settings All;
  for (StringRef Each :
       concat<const std::string>(Flags.MacroFlags, Flags.QuoteFolders, Flags.IncludeFolders,
                                 Flags.SystemIncludeFolders, Flags.ForcedIncludes))
    All.insert(Each.ends_with("=1") ? Each.drop_back(2) : Each);
  if (Flags.Dialect == Vendor::Amd)
    All.insert(ForAmd);
  return All;
}

std::optional<size_t> commandOfSameBuild(const CompileFlags &Own, ArrayRef<CompileFlags> Variants,
                                         ArrayRef<CompileFlags> Others) {
  if (Variants.size() <= 1 && Others.size() == 1)
    return 0;
  auto Ways = map_to_vector(Variants.empty() ? ArrayRef(Own) : Variants, settingsOf);
  // A setting that the file never has says nothing: its target may just not need it.
  Settings Telling;
  for (const Settings &Each : Ways)
    set_union(Telling, Each);
  auto Distance = [&](const Settings &A, const Settings &B) {
    auto Differs = [&](StringRef Each) { return A.contains(Each) != B.contains(Each); };
    return count_if(Telling, Differs) + Differs(ForAmd);
  };
  // The user's own flags have been added to one of the variants.
  const Settings &Way =
      *std::ranges::min_element(Ways, {}, std::bind_front(Distance, settingsOf(Own)));
  Settings OfOtherWays = set_difference(Telling, Way), OfThisWay;
  for (const Settings &Each : Ways)
    set_union(OfThisWay, set_difference(Way, Each));
  auto TurnsOnGpus = [&](StringRef Each) {
    return Each.consume_front("-D") && isGpuSwitch(Each, Own.Dialect.value_or(Vendor::Nvidia));
  };
  auto TurnsOffGpus = [&](StringRef Each) { return Each.consume_back("=0") && TurnsOnGpus(Each); };
  auto Rank = [&](const CompileFlags &Command) {
    Settings Has = settingsOf(Command);
    return std::tuple(set_intersects(Has, OfOtherWays) && !set_intersects(Has, OfThisWay),
                      any_of(Has, TurnsOffGpus), Distance(Has, Way), none_of(Has, TurnsOnGpus));
  };
  const CompileFlags *Best = std::ranges::min_element(Others, {}, Rank);
  return std::get<0>(Rank(*Best)) ? std::nullopt : std::optional(Best - Others.begin());
}

} // namespace launchlint
