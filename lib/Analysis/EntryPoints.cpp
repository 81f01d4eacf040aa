#include "Analysis/EntryPoints.h"
#include "Interpret/Interpreter.h"
#include "Interpret/KernelKeys.h"

namespace launchlint {

EntryPoints::EntryPoints(const Linker &Link, const Routes &Ways, std::optional<Choices> OfHost)
    : Link(Link), Ways(Ways), OfHost(std::move(OfHost)) {
  if (llvm::any_of(Ways.all(),
                   [&](const Route &Each) { return !Link.isOwn(Each.About.Definition); }))
    Chosen.emplace();
}

EntryPoints::Start EntryPoints::startOf(const Route &Way) {
  const ir::Function *Function = Way.About.Definition;
  if (!Link.isOwn(Function))
    return OfHost ? OfHost->FromAfar.lookup(Function) : decide(Way);
  if (!Chosen)
    return decide(Way);
  std::pair Key(Function->At->start(), displayName(Function, nullptr));
  if (!OfHost || OfHost->Own[Key].empty())
    return Chosen->Own[Key].emplace_back(decide(Way));
  Start How = OfHost->Own[Key].front();
  OfHost->Own[Key].pop_front();
  return How;
}

EntryPoints::Start EntryPoints::decide(const Route &Way) const {
  const ir::Launcher &About = Way.About;
  const OuterCallers &Callers = Way.Callers;
  const ir::Function *Function = About.Definition;
  if (Function->IsKernel)
    return About.IsInstantiated ? Start::None : Start::OnInputs;
  if (Missed.contains(Function) || Function->IsMain)
    return Start::OnInputs;
  auto WasSkipped = [&](const ir::Function *User) {
    return Skipped.contains(User) || GivenUp.contains(User);
  };
  bool WasMissed = MissedFromAfar.contains(Function) || llvm::any_of(Way.Users, WasSkipped);
  bool WasEntered = Entered.contains(Function);
  if (Callers.MayBeAny && (WasMissed || !EnteredFromMain.contains(Function)))
    return Start::OnInputs;
  bool HasCallers = Callers.AreInProject || Callers.AreUnread;
  // A file with `main` is taken to be the only caller of its functions.
  if (About.IsExported && !HasCallers && !Function->In->HasMain &&
      !EnteredFromMain.contains(Function))
    return Start::OnInputs;
  if (WasMissed || Callers.AreUnread)
    return Start::OnOpaque;
  bool IsCalledFromAfar = About.IsExported ? HasCallers || EnteredFromMain.contains(Function)
                                           : About.MayBeCalledUnseen && WasEntered &&
                                                 !EnteredFromHere.contains(Function);
  if (IsCalledFromAfar && Link.isOwn(Function) && Function->ReachesLaunch)
    return Start::ForAnyCaller;
  if (WasEntered || Ways.isCalledAsCopy(Function) || wasPassedOver(Function))
    return Start::None;
  if (HasCallers)
    return Unresolved.contains(Function) ? Start::OnOpaque : Start::None;
  if (!About.IsInstantiated && About.MayBeCalledUnseen)
    return Start::OnInputs;
  // The calls of an instantiation that failed are likely to be lost too.
  return Function->StandsFor->empty() ? Start::None : Start::OnOpaque;
}

bool EntryPoints::givesUpOn(const Route &Way) {
  const ir::Function *Function = Way.About.Definition;
  if (!Function->IsInstantiation || Link.isOwn(Function) ||
      InVain[Function->At->start()] < budget::VainCallersPerTemplate)
    return false;
  GivenUp.insert(Function);
  return true;
}

bool EntryPoints::wasPassedOver(const ir::Function *Function) const {
  auto IsSibling = [&](const ir::Function *Other) {
    return Other->Name == Function->Name && Other->At->start() == Function->At->start();
  };
  return Function->IsInstantiation &&
         (llvm::any_of(PickedByMain, IsSibling) ||
          (Called.contains(Function->owner()) && llvm::any_of(Entered, IsSibling)));
}

void EntryPoints::noteRun(const Route *From, Start How, const Trace &Found) {
  if (How == Start::ForAnyCaller)
    return;
  bool IsOwn = !From || Link.isOwn(From->About.Definition);
  bool IsFromMain = From && From->About.Definition->IsMain && !From->IsTest;
  if (!IsOwn && !(Found.Launches.empty() && Found.Settings.empty()))
    Chosen->FromAfar[From->About.Definition] = How;
  Entered.insert_range(Found.Entered);
  if (IsOwn)
    EnteredFromHere.insert_range(Found.Entered);
  else if (IsFromMain)
    EnteredFromMain.insert_range(Found.Entered);
  if (IsFromMain)
    for (const Route &Each : Ways.all())
      if (Each.About.MayBeCalledUnseen && Found.Entered.contains(Each.About.Definition))
        PickedByMain.insert(Each.About.Definition);
  for (const ir::Function *Each : Found.Entered)
    if (Each->IsVirtual && From && Each->owner() != From->About.Definition->owner())
      Called.insert(Each->owner());
  for (const ir::Function *Each : Found.Missed)
    (Each && IsOwn && Link.isOwn(Each) && How == Start::OnInputs ? Missed : MissedFromAfar)
        .insert(Each);
  Missed.insert_range(Found.ToldNothing);
  Unresolved.insert_range(Found.Unresolved);
}

} // namespace launchlint
