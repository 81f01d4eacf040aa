#include "Project/Flags/SameBuild.h"
#include "llvm/ADT/STLExtras.h"
#include <set>

using namespace llvm;

namespace launchlint {

static std::set<StringRef> macrosOf(const CompileFlags &Flags) {
  std::set<StringRef> Macros;
  for (StringRef Each : Flags.MacroFlags)
    Macros.insert(Each.ends_with("=1") ? Each.drop_back(2) : Each);
  // A host compiler is told what HIP's knows by itself.
  if (Flags.Dialect == Vendor::Amd)
    Macros.insert("-D__HIP_PLATFORM_AMD__");
  return Macros;
}

/// How many macros only one of the two has.
static size_t distance(const CompileFlags &A, const CompileFlags &B) {
  std::vector<StringRef> Differing;
  std::ranges::set_symmetric_difference(macrosOf(A), macrosOf(B), std::back_inserter(Differing));
  return Differing.size();
}

static const CompileFlags &nearest(ArrayRef<CompileFlags> Among, const CompileFlags &To) {
  if (Among.size() == 1)
    return Among.front();
  return *std::ranges::min_element(Among, {},
                                   [&](const CompileFlags &Each) { return distance(Each, To); });
}

std::optional<size_t> commandOfSameBuild(const CompileFlags &Own, ArrayRef<CompileFlags> Variants,
                                         ArrayRef<CompileFlags> Others) {
  // The user's own flags have been added to one of them.
  const CompileFlags &Variant = Variants.empty() ? Own : nearest(Variants, Own);
  const CompileFlags &Chosen = nearest(Others, Variant);
  if (Variants.size() > 1 &&
      distance(nearest(Variants, Chosen), Chosen) < distance(Variant, Chosen))
    return std::nullopt;
  return &Chosen - Others.data();
}

} // namespace launchlint
