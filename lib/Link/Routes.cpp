#include "Link/Routes.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/SaveAndRestore.h"

namespace launchlint {

/// No run goes deeper than this in calls.
static constexpr unsigned MostLevels = 64;

bool takesOnlyObjects(const ir::Function *Definition) {
  bool HasObject = false;
  for (const ir::Variable *Parameter : *Definition->Parameters) {
    const ir::Type *Pointee = Parameter->Type->Pointee;
    if (!Pointee || (Parameter->Type->isReference() && !Pointee->Record))
      return false;
    HasObject |= Pointee->Record && Pointee->Record->IsDefined;
  }
  return HasObject;
}

Routes::Routes(const ir::Module &Own, Linker &Link) : Link(Link) {
  for (const ir::Launcher &Each : *Own.Launchers)
    OwnLaunchers[Each.Definition] = &Each;
  for (const ir::Launcher &Each : *Own.Launchers)
    climb(Each.Definition);
  if (!Link.isLinked())
    return;
  llvm::StringSet<> Names;
  for (const ir::DeclaredKernel &Each : *Own.Kernels) {
    const ir::Function *Kernel = Each.Is->Definition;
    // Code that only names a kernel may hand it to another file's launcher.
    if (Kernel && Names.insert(Kernel->Name).second)
      for (const ir::Usage &Named : Own.Usages[Kernel->Name]->Of)
        if (const auto *Namesake = llvm::dyn_cast<ir::Function>(Named.Is);
            Namesake && Namesake->IsKernel)
          for (const ir::Function *User : Named.Users)
            climb(User);
    if (!Kernel || !Each.Is->IsVisible || Each.Is->IsDependent || Each.IsOnlyACandidate)
      continue;
    llvm::SmallVector<const ir::Function *> Users;
    OuterCallers Found = findOuterCallers(Link, Each.Is, /*IsExported=*/true, Users, Tests);
    if (Found.AreUnread || Found.MayBeAny || !Users.empty())
      Kernels[Each.Is] = !Found.AreUnread && !Found.MayBeAny;
    AreEnteredWithObjects &= Users.empty();
    Direct.insert_range(Users);
    for (const ir::Function *User : Users)
      climb(User);
  }
}

void Routes::climb(const ir::Function *Definition) {
  const ir::Launcher *Own = OwnLaunchers.lookup(Definition);
  if ((Definition->IsKernel && !Own) || !Seen.insert(Definition).second)
    return;
  Route Made{Own ? *Own : ir::Launcher{Definition}, {}, Tests.contains(Definition->In)};
  // A pass lists its own launchers' callers before them.
  llvm::SmallVector<const ir::Function *> Callers;
  bool IsBound = false;
  if (!Own) {
    ir::NameUsage Used = Link.usageIn(Definition->In, spellingOf(Definition));
    for (const ir::Usage &Each : Used.Of) {
      const auto *Other = llvm::dyn_cast<ir::Function>(Each.Is);
      Made.About.IsInstantiated |=
          Definition->IsDependent && Other && Other->IsInstantiation && Other->Definition == Other;
      if (Other != Definition)
        continue;
      llvm::append_range(Callers, Each.Users);
      Made.About.IsExported = Each.IsExported;
      IsBound = Each.IsExported && Each.IsAddressTaken;
      Made.About.MayBeCalledUnseen =
          Each.IsAddressTaken || Used.IsInLostCode || Definition->IsVirtual || Each.Users.empty();
    }
  }
  size_t InItsFile = Callers.size();
  if (!Definition->IsKernel)
    Made.Callers = findOuterCallers(Link, Definition, Made.About.IsExported, Callers, Tests);
  // A binding often lies in the file of the wrapper that it binds.
  Made.Callers.MayBeAny |= IsBound;
  if (Link.isOwn(Definition) && Callers.size() > InItsFile)
    AreEnteredWithObjects &=
        Definition->ReachesLaunch && !Definition->Result->Pointee && takesOnlyObjects(Definition);
  if (Link.isOwn(Definition))
    Direct.insert_range(Callers);
  Made.Users = Callers;
  llvm::SaveAndRestore Higher(Depth, Depth + 1);
  if (Depth > MostLevels)
    Made.Callers.AreUnread = !Callers.empty();
  else
    for (const ir::Function *Caller : Callers)
      climb(Caller);
  Ordered.push_back(Made);
}

bool Routes::startAtMain() const {
  return llvm::any_of(
      Ordered, [](const Route &Each) { return Each.About.Definition->IsMain && !Each.IsTest; });
}

std::optional<bool> Routes::areUsersRead(const ir::Function *Kernel) const {
  auto Known = Kernels.find(Kernel);
  return Known == Kernels.end() ? std::nullopt : std::optional(Known->second);
}

bool Routes::isCalledAsCopy(const ir::Function *Definition) const {
  return llvm::any_of(Ordered, [&](const Route &Each) {
    const ir::Function *Other = Each.About.Definition;
    return Other->In != Definition->In && !Each.About.IsExported && !Each.About.MayBeCalledUnseen &&
           Other->Name == Definition->Name && Other->At->File == Definition->At->File &&
           Other->At->Line == Definition->At->Line;
  });
}

} // namespace launchlint
