#include "Project/Init/Parts.h"
#include "Project/Config/Excludes.h"
#include "llvm/ADT/SetOperations.h"
#include "llvm/Support/Path.h"

using namespace llvm;
namespace path = llvm::sys::path;

namespace launchlint {

using Names = std::set<std::string>;

/// Those of the project's targets that most of the vendor's sources may have, or that some get for
/// want of their own. The rest come from another build, so to lack them means nothing.
static Names usualFor(Vendor Maker, ArrayRef<SourceTargets> Sources, Names Taken) {
  std::erase_if(Taken, [&](const std::string &Target) {
    int Majority = 0;
    for (const SourceTargets &Each : Sources) {
      if (Each.Dialect != Maker)
        continue;
      if (Each.TakesCommonList && Each.Sure.contains(Target))
        return false;
      Majority += Each.Possible.contains(Target) ? 1 : -1;
    }
    return Majority <= 0;
  });
  return Taken;
}

/// Without a pattern; and without targets if the project's suit the source.
static ProposedPart ownList(const SourceTargets &Source, const Names &Taken, const Names &Usual) {
  ProposedPart Own;
  if (set_is_subset(Usual, Source.Possible) && set_is_subset(Source.Sure, Taken))
    return Own;
  for (const std::string &Target : Source.Possible)
    (Source.Sure.contains(Target) || Taken.contains(Target) ? Own.Targets : Own.Doubtful)
        .push_back(Target);
  // Even doubtful targets are nearer the truth than those that it surely lacks.
  if (Own.Targets.empty())
    std::swap(Own.Targets, Own.Doubtful);
  for (std::vector<std::string> *List : {&Own.Targets, &Own.Doubtful})
    sort(*List, [](StringRef A, StringRef B) { return A.compare_numeric(B) < 0; });
  return Own;
}

std::vector<ProposedPart> partsOf(ArrayRef<SourceTargets> Sources, ArrayRef<ProposedValue> ForAll,
                                  StringRef Root) {
  Names Taken;
  for (const ProposedValue &Each : ForAll)
    if (Each.Doubt.empty())
      Taken.insert(Each.Text);
  std::map<Vendor, Names> Usual;
  for (Vendor Maker : {Vendor::Nvidia, Vendor::Amd})
    Usual[Maker] = usualFor(Maker, Sources, Taken);
  // By each source and folder, the list that all in it have in place of the project's, if any.
  std::map<StringRef, ProposedPart> Shared;
  for (const SourceTargets &Each : Sources) {
    ProposedPart Own = ownList(Each, Taken, Usual[Each.Dialect]);
    for (StringRef Place = Each.File; Place != Root; Place = path::parent_path(Place))
      if (auto Known = Shared.try_emplace(Place, Own).first; Known->second != Own)
        Known->second = {};
  }
  std::vector<ProposedPart> Parts;
  for (const auto &[Place, Own] : Shared)
    if (auto Outer = Shared.find(path::parent_path(Place));
        !Own.Targets.empty() && (Outer == Shared.end() || Outer->second.Targets.empty()))
      Parts.push_back({patternFor(Root, Place), Own.Targets, Own.Doubtful});
  return Parts;
}

} // namespace launchlint
