#include "Link/Routes.h"
#include "llvm/ADT/StringSet.h"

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

Routes::Routes(const ir::Module &Own, Linker &Link) : Link(Link), Search(Link) {
  llvm::SmallVector<const ir::Function *> Starts;
  for (const ir::Launcher &Each : *Own.Launchers) {
    Waiting.push_back(&(Met[Each.Definition] = {{.About = Each}, /*IsListed=*/true}));
    Starts.push_back(Each.Definition);
  }
  climbOneLevel();
  bool HandsOutKernel = Link.isLinked() && addKernelUsers(Own, Starts);
  climbToTop();
  if (Search.hasLeftOutUnlikely()) {
    // Whoever gets a kernel out of an override may opt it in, which must not be missed.
    Search.includeUnlikely(HandsOutKernel ? MostForCallers : Link.filesRead() + MoreForUnlikely);
    AreNewOnesUnlikely = !HandsOutKernel;
    Waiting = Overrides;
    climbToTop();
  }
  for (const ir::Function *Each : Starts)
    order(Each);
}

bool Routes::addKernelUsers(const ir::Module &Own,
                            llvm::SmallVectorImpl<const ir::Function *> &Users) {
  bool HandsOutOne = false;
  size_t First = Users.size();
  llvm::StringSet<> Names;
  for (const ir::DeclaredKernel &Each : *Own.Kernels) {
    const ir::Function *Kernel = Each.Is->Definition;
    // Code that only names a kernel may hand it to another file's launcher.
    if (Kernel && Names.insert(Kernel->Name).second)
      for (const ir::Usage &Named : Own.Usages[Kernel->Name]->Of)
        if (const auto *Namesake = llvm::dyn_cast<ir::Function>(Named.Is);
            Namesake && Namesake->IsKernel)
          llvm::append_range(Users, Named.Users);
    if (!Kernel || !Each.Is->IsVisible || Each.Is->IsDependent || Each.IsOnlyACandidate)
      continue;
    llvm::SmallVector<const ir::Function *> Others;
    OuterCallers Found = Search.find(Each.Is, /*IsExported=*/true, Others);
    if (Found.AreUnread || Found.MayBeAny || !Others.empty())
      Kernels[Each.Is] = !Found.AreUnread && !Found.MayBeAny;
    AreEnteredWithObjects &= Others.empty();
    Direct.insert_range(Others);
    llvm::append_range(Users, Others);
  }
  for (const ir::Function *User : llvm::drop_begin(Users, First)) {
    HandsOutOne |= !User->ReachesLaunch && !User->IsKernel;
    meet(User, /*Level=*/0);
  }
  return HandsOutOne;
}

void Routes::meet(const ir::Function *Definition, unsigned Level) {
  if (Definition->IsKernel)
    return;
  auto [Known, IsNew] = Met.try_emplace(Definition);
  if (IsNew)
    Waiting.push_back(&(Known->second = {{.About = {Definition}, .IsUnlikely = AreNewOnesUnlikely},
                                         /*IsListed=*/false,
                                         Level}));
}

void Routes::climbOneLevel() {
  for (Step *Next : std::exchange(Waiting, {})) {
    findCallers(*Next);
    if (Next->Level >= MostLevels)
      Next->Way.Callers.AreUnread = !Next->Way.Users.empty();
    else
      for (const ir::Function *Caller : Next->Way.Users)
        meet(Caller, Next->Level + 1);
  }
}

void Routes::climbToTop() {
  while (!Waiting.empty())
    climbOneLevel();
}

void Routes::findCallers(Step &Of) {
  Route &Way = Of.Way;
  const ir::Function *Definition = Way.About.Definition;
  Way.Users.clear();
  bool IsBound = false;
  if (!Of.IsListed) {
    ir::NameUsage Used = Link.usageIn(Definition->In, spellingOf(Definition));
    for (const ir::Usage &Each : Used.Of) {
      const auto *Other = llvm::dyn_cast<ir::Function>(Each.Is);
      Way.About.IsInstantiated |=
          Definition->IsDependent && Other && Other->IsInstantiation && Other->Definition == Other;
      if (Other != Definition)
        continue;
      llvm::append_range(Way.Users, Each.Users);
      Way.About.IsExported = Each.IsExported;
      IsBound = Each.IsExported && Each.IsAddressTaken;
      Way.About.MayBeCalledUnseen =
          Each.IsAddressTaken || Used.IsInLostCode || Definition->IsVirtual || Each.Users.empty();
    }
  }
  size_t InItsFile = Way.Users.size();
  Way.IsTest = Search.isTest(Definition->In);
  if (!Definition->IsKernel)
    Way.Callers = Search.find(Definition, Way.About.IsExported, Way.Users, Way.IsUnlikely);
  if (Definition->IsVirtual)
    Overrides.push_back(&Of);
  // A binding often lies in the file of the wrapper that it binds.
  Way.Callers.MayBeAny |= IsBound;
  if (Link.isOwn(Definition) && Way.Users.size() > InItsFile)
    AreEnteredWithObjects &=
        Definition->ReachesLaunch && !Definition->Result->Pointee && takesOnlyObjects(Definition);
  if (Link.isOwn(Definition))
    Direct.insert_range(Way.Users);
}

void Routes::order(const ir::Function *Definition) {
  auto Found = Met.find(Definition);
  if (Found == Met.end() || std::exchange(Found->second.IsOrdered, true))
    return;
  for (const ir::Function *Caller : Found->second.Way.Users)
    order(Caller);
  Ordered.push_back(Found->second.Way);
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
