#include "Resources/UsageTable.h"
#include "Resources/KernelSymbol.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace launchlint {
namespace {

using Figure = std::optional<int64_t> ResourceUsage::*;
constexpr Figure Figures[] = {&ResourceUsage::Barriers, &ResourceUsage::StaticShared,
                              &ResourceUsage::SpillStores, &ResourceUsage::SpillLoads,
                              &ResourceUsage::LocalBytes};

/// Each figure from whichever entries have it.
std::optional<ResourceUsage> merged(ArrayRef<const ResourceUsage *> Entries) {
  if (Entries.empty())
    return std::nullopt;
  ResourceUsage All = *Entries.front();
  for (const ResourceUsage *Entry : Entries.drop_front()) {
    if (Entry->Registers != All.Registers)
      return std::nullopt;
    for (Figure Each : Figures) {
      if (!(All.*Each))
        All.*Each = Entry->*Each;
      else if (Entry->*Each && Entry->*Each != All.*Each)
        return std::nullopt;
    }
  }
  return All;
}

} // namespace

UsageTable::UsageTable(std::vector<ResourceUsage> Entries) {
  for (ResourceUsage &Entry : Entries) {
    std::string Signature = signatureOf(Entry.Symbol);
    BySignature.emplace(std::move(Signature), std::move(Entry));
  }
}

std::vector<const ResourceUsage *> UsageTable::entriesOf(StringRef Signature,
                                                         StringRef File) const {
  std::vector<const ResourceUsage *> Found;
  StringRef Known = Signature.split('?').first;
  for (const auto &[Name, Entry] :
       make_range(BySignature.lower_bound(std::string_view(Known)), BySignature.end())) {
    if (!StringRef(Name).starts_with(Known))
      break;
    if (fitsSignature(Signature, Name) && mayComeFrom(Entry.Symbol, File))
      Found.push_back(&Entry);
  }
  return Found;
}

std::optional<ResourceUsage> agreedUsage(ArrayRef<const ResourceUsage *> Entries,
                                         StringRef TargetName) {
  auto IsFor = [&](const ResourceUsage *Entry) { return Entry->TargetName == TargetName; };
  auto MayBeFor = [&](const ResourceUsage *Entry) {
    return IsFor(Entry) || Entry->TargetName.empty();
  };
  bool IsOnlyTarget = any_of(Entries, IsFor) && all_of(Entries, MayBeFor);
  SmallVector<const ResourceUsage *> Linked, Compiled;
  for (const ResourceUsage *Entry : Entries)
    if (IsOnlyTarget || IsFor(Entry))
      (Entry->IsLinked ? Linked : Compiled).push_back(Entry);

  std::optional<ResourceUsage> Early = merged(Compiled);
  std::optional<ResourceUsage> Final = Linked.empty() ? Early : merged(Linked);
  if (!Final)
    return std::nullopt;
  Final->TargetName = TargetName;
  // Only ptxas reports spills, and binaries do not give barriers.
  if (Early)
    for (Figure Each :
         {&ResourceUsage::SpillStores, &ResourceUsage::SpillLoads, &ResourceUsage::Barriers})
      if (!(*Final.*Each))
        *Final.*Each = *Early.*Each;
  // With no local memory there is nowhere to spill to.
  if (!Final->SpillStores && Final->LocalBytes == 0)
    Final->SpillStores = Final->SpillLoads = 0;
  return Final;
}

} // namespace launchlint
