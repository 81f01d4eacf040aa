#include "Kernel/KernelBodies.h"
#include "Interpret/Interpreter.h"
#include "llvm/ADT/SmallVectorExtras.h"

namespace launchlint {

unsigned KernelBodies::Tally::room() const {
  return std::min(budget::BodiesPerTemplate - Run, budget::VainBodiesPerTemplate - Long);
}

// A kernel with bindings cannot wait, as those end with the evaluation that found it. Nor need it:
// it is read from its template.

void KernelBodies::describe(Kernel &Into, const FunctionValue &Function) {
  All.push_back(&Into);
  if (Function.Bindings)
    survey(Into, Function.Declaration);
  else
    Unread[&Into].Declared = Function.Declaration;
}

void KernelBodies::follow(Kernel &Into, const FunctionValue &Function, const LaunchUse &Use) {
  if (Function.Bindings)
    return run(Into, Function, Use);
  Unread[&Into] = {Function.Declaration, &Use};
  Launched.insert(&Into);
}

void KernelBodies::survey(Kernel &Into, const ir::Function *Declared) {
  PhaseTimer Timer(Spent, Phase::Kernels);
  Spent.Bodies += Surveyed.insert(Declared).second && Into.IsDefined;
  Into.Body = *Declared->Survey;
}

void KernelBodies::run(Kernel &Into, const FunctionValue &Function, const LaunchUse &Use) {
  KernelBody &Body = Into.Body;
  bool HasGuardedIndex = Body.Complete && llvm::is_contained(Body.ReadsBlockIndex, true) &&
                         !llvm::is_contained(Body.ReadsGridDim, true);
  bool IsOfUse = (Body.ExternShared && Use.HasSharedSize) ||
                 (Body.HasStaticShared && Use.HasExactBlock) ||
                 (HasGuardedIndex && (Use.MayFallShort || Use.MayOvershoot));
  Tally &Spending = ByTemplate[Into.Where];
  if (!IsOfUse || !Done.insert(&Into).second || !Spending.room())
    return;
  PhaseTimer Timer(Spent, Phase::Kernels);
  Interpreter Run(Code);
  Spent.Steps += Run.runKernel(Function);
  ++Spending.Run;
  if (Run.isOverBudget())
    ++Spending.Long;
  else
    Run.Shared.markGuardsOfAllWork();
  Body.Accesses = std::move(Run.Found.Accesses);
  Body.Guards = std::move(Run.Found.Guards);
}

/// Takes from `Unread` all that must be read, and as many of each template as may still be run.
auto KernelBodies::nextBatch(const SparedBodies &Spared)
    -> std::vector<std::pair<Kernel *, Waiting>> {
  std::vector<std::pair<Kernel *, Waiting>> Batch;
  auto Take = [&](Kernel *Each) { Batch.emplace_back(Each, std::exchange(Unread[Each], {})); };
  std::map<Location, unsigned> Planned;
  for (Kernel *Each : Launched) {
    const LaunchUse *Use = Unread[Each].Use;
    auto How = Spared.find(Each->BaseName);
    if (!Use || (How != Spared.end() && How->second.IsWhole))
      continue;
    // A template none of whose first bodies was of use is not tried further.
    Tally &Spending = ByTemplate[Each->Where];
    bool IsTried = (Use->HasSharedSize || Use->MayFallShort) &&
                   (Spending.Run > 0 || Spending.Tried < budget::VainBodiesPerTemplate) &&
                   Planned[Each->Where]++ < Spending.room();
    Spending.Tried += IsTried;
    if (How == Spared.end() || Use->needsSurvey() || IsTried)
      Take(Each);
  }
  for (const auto &[Each, Waits] : Unread)
    if (Waits.Declared && !Spared.contains(Each->BaseName))
      Take(Each);
  return Batch;
}

void KernelBodies::finish() {
  SparedBodies Spared;
  for (const auto &[Name, How] : *Code.Pass.Spared)
    Spared[Name.str()] = How;
  for (Kernel *Each : All)
    if (auto How = Spared.find(Each->BaseName);
        How != Spared.end() && (How->second.IsWhole || Unread.contains(Each)))
      Each->Body = {.StaticSharedIsExact =
                        How->second.IsInSight && Each->IsDefined && Each->IsCompiled};
  while (true) {
    std::vector<std::pair<Kernel *, Waiting>> Batch = nextBatch(Spared);
    if (Batch.empty())
      return;
    Code.Pass.Instantiate(
        llvm::map_to_vector(Batch, [](const auto &Each) { return Each.second.Declared; }));
    for (auto [Into, Waits] : Batch) {
      FunctionValue Function;
      Function.Declaration = *Waits.Declared->WithBody;
      if (Code.Pass.WasLacking)
        return;
      survey(*Into, Function.Declaration);
      if (Waits.Use)
        run(*Into, Function, *Waits.Use);
    }
  }
}

} // namespace launchlint
