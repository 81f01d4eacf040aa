#include "Link/Callers.h"

namespace launchlint {

OuterCallers CallerSearch::find(const ir::Function *Definition, bool IsExported,
                                llvm::SmallVectorImpl<const ir::Function *> &Callers,
                                bool IsUnlikely) {
  NameAnswer Users = Link.usersOf(Definition, IsExported);
  OuterCallers Found;
  for (const NameHit &Hit : Users.Hits) {
    size_t MostFiles = Hit.IsTest || Hit.IsDoubtful ? MostForTests : MostForCallers;
    bool IsThroughBase = Definition->IsVirtual && !Hit.NamesScope;
    if (IsThroughBase && !MostIfUnlikely) {
      HasLeftOutUnlikely = true;
      continue;
    }
    // Only if all are read is it known what the arguments cannot be.
    if ((IsUnlikely || (IsThroughBase && Users.Hits.size() > MostForCallers)) &&
        *MostIfUnlikely < MostFiles) {
      MostFiles = *MostIfUnlikely;
      if (Link.filesRead() >= MostFiles)
        Link.noteCut();
    }
    if (!Hit.IsTest && !Hit.IsDoubtful && Link.filesRead() < MostFiles)
      Link.expectCaller(Hit.File, spellingOf(Definition));
    std::optional<ir::NameUsage> Used = Link.usageIn(Hit.File, spellingOf(Definition), MostFiles);
    bool IsExplained = false;
    for (const ir::Usage &Each : Used ? Used->Of : ir::List<ir::Usage>()) {
      const auto *Declared = llvm::dyn_cast<ir::Function>(Each.Is);
      if (!Declared || (Each.Users.empty() && !Each.IsAddressTaken))
        continue;
      IsExplained = true;
      if (Hit.IsTest)
        Tests.insert(Declared->In);
      // A call of a base's method may run this one.
      if (Definition->IsVirtual && Declared->IsVirtual)
        llvm::append_range(Callers, Each.Users);
      if (Declared->Definition || !mayBeSame(Declared, Definition) ||
          Link.definitionOf(Declared, /*NeedsLauncher=*/true) != Definition->Definition)
        continue;
      llvm::append_range(Callers, Each.Users);
      Found.AreInProject |= !Hit.IsTest && !Each.Users.empty();
      Found.MayBeAny |= Each.IsAddressTaken;
    }
    if (!IsExported || (IsExplained && !Used->IsInLostCode))
      continue;
    if (Definition->IsKernel || (Hit.Calls && !Hit.IsTest))
      Found.AreUnread = true;
    else if (!Hit.Calls && (!Used || Used->IsInLostCode))
      Found.MayBeAny = true;
  }
  // Outsiders may call an override that only tests do.
  Found.MayBeAny |=
      !IsExported && !Users.Hits.empty() && llvm::all_of(Users.Hits, std::mem_fn(&NameHit::IsTest));
  return Found;
}

} // namespace launchlint
