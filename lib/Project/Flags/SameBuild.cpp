#include "Project/Flags/SameBuild.h"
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

SmallVector<size_t> commandsOfSameBuild(const CompileFlags &Own, ArrayRef<CompileFlags> Variants,
                                        ArrayRef<CompileFlags> Others) {
  if (Variants.size() <= 1 && Others.size() == 1)
    return {0};
  auto Ways = map_to_vector(Variants.empty() ? ArrayRef(Own) : Variants, settingsOf);
  auto Commands = map_to_vector(Others, settingsOf);
  // A setting that the file never has says nothing: its target may just not need it.
  Settings Telling{ForAmd};
  for (const Settings &Each : Ways)
    set_union(Telling, Each);
  auto Distance = [&](const Settings &A, const Settings &B) {
    return count_if(Telling, [&](StringRef Each) { return A.contains(Each) != B.contains(Each); });
  };
  auto Nearest = [&](ArrayRef<Settings> Among, const Settings &To) {
    return *std::ranges::min_element(Among, {},
                                     [&](const Settings &Each) { return Distance(Each, To); });
  };
  // The user's own flags have been added to one of the variants.
  Settings Way = Nearest(Ways, settingsOf(Own));
  auto Least = Distance(Nearest(Commands, Way), Way);
  SmallVector<size_t> Fitting;
  for (auto [Position, Each] : enumerate(Commands))
    if (Distance(Each, Way) == Least && Distance(Nearest(Ways, Each), Each) == Least)
      Fitting.push_back(Position);
  return Fitting;
}

} // namespace launchlint
