#include "Interpret/DeviceTables.h"
#include "Interpret/Interpreter.h"
#include "models/calls.h"

// A loop over a number of GPUs that is not known leaves nothing known. So the initialiser is tried
// on two machines that differ in that number and in their environment. The numbers are kept that
// it makes of the target's properties alone, and alike on both.

namespace launchlint {
namespace {

bool countsGpus(const ir::Node *Code, unsigned CallsDeep = 3) {
  return holds(Code, [&](const ir::Node *Each) {
    const auto *Callee = Each->refers<ir::Function>();
    return (Each->Op == ir::Opcode::Call && models::GpuCounters.matches(Each->Name)) ||
           (CallsDeep > 0 && Callee && Callee->Definition && !Callee->HasSystemCode &&
            !Callee->IsKernel && countsGpus(Callee->Definition->Body->Code, CallsDeep - 1));
  });
}

bool isBlank(const Value *Held) {
  if (const auto *Whole = dyn_cast<RecordValue>(Held))
    return llvm::all_of(llvm::make_second_range(Whole->Parts), isBlank) && isBlank(Whole->Rest);
  if (const auto *Known = dyn_cast<NumberValue>(Held))
    return Known->Is->is(0);
  return isa<ZeroValue>(Held) ||
         (isa<UnknownValue>(Held) && cast<UnknownValue>(Held)->IsUninitialised);
}

/// Lists every field, and the elements that something was stored in.
KnownParts numbersIn(const Value *Held, const Key &Place = {}) {
  KnownParts Found{Place};
  if (const auto *Known = dyn_cast<NumberValue>(Held); Known && Known->Is->dependsOnlyOnDevice())
    Found.Is = Known->Is;
  else if (const auto *Whole = dyn_cast<RecordValue>(Held))
    for (const auto &[Which, Part] : Whole->Parts)
      if (!Which.Index || !isBlank(Part))
        Found.Parts.push_back(numbersIn(Part, Which));
  return Found;
}

/// Nothing if the initialiser launches a kernel or sets its attributes.
KnownParts trial(Interpreter &Run, const ir::Node *Declaration, unsigned Gpus, bool &MayConfigure) {
  Interpreter Trial(Run.Code);
  Trial.TrialGpus = Gpus;
  Trial.Make.CallsSucceed = true;
  Trial.StepLimit = budget::HelperSteps;
  const Value *Held =
      Trial.Build.initialValue(Declaration->refers<ir::Variable>()->Type, Declaration->operand(0));
  MayConfigure |= Trial.Unseen.MayHaveConfigured;
  return Trial.Store.Now.isLive() && !Trial.isOverBudget() && Trial.Found.Launches.empty() &&
                 Trial.Found.Settings.empty()
             ? numbersIn(Held)
             : KnownParts();
}

bool holdsProperty(const KnownParts &Whole) {
  return (Whole.Is && !Whole.Is->isConstant()) || llvm::any_of(Whole.Parts, holdsProperty);
}

/// Whether it is an array with an element of properties for each GPU, and nothing else.
bool hasOnePerGpu(const KnownParts &List, size_t Gpus) {
  size_t Position = 0;
  return List.Parts.size() == Gpus && llvm::all_of(List.Parts, [&](const KnownParts &Each) {
           return Each.Which.Index && Each.Which.Index->is(Position++) && holdsProperty(Each);
         });
}

KnownParts commonTo(const KnownParts &OnOne, const KnownParts &OnTwo, bool &IsTable) {
  KnownParts Common{OnOne.Which, OnOne.Is == OnTwo.Is ? OnOne.Is : nullptr};
  if (hasOnePerGpu(OnOne, 1) && hasOnePerGpu(OnTwo, 2)) {
    KnownParts &Any = Common.Parts.emplace_back(OnOne.Parts.front());
    for (const KnownParts &Other : OnTwo.Parts)
      Any = commonTo(Any, Other, IsTable);
    Any.Which = {};
    IsTable = true;
    return Common;
  }
  for (const KnownParts &Inner : OnOne.Parts)
    if (const KnownParts *Other = OnTwo.find(Inner.Which))
      Common.Parts.push_back(commonTo(Inner, *Other, IsTable));
  return Common;
}

} // namespace

const Value *deviceTable(Interpreter &Run, const ir::Node *Declaration) {
  const auto *Variable = Declaration->refers<ir::Variable>();
  if (!Run.isOnHost() || !Variable->Type->Record)
    return nullptr;
  auto [Entry, IsNew] = Run.Code.DeviceTables.try_emplace(Variable);
  auto &[Known, MayConfigure] = Entry->second;
  if (IsNew && countsGpus(Declaration->operand(0))) {
    bool IsTable = false;
    KnownParts OnOne = trial(Run, Declaration, 1, MayConfigure);
    if (KnownParts Common = commonTo(OnOne, trial(Run, Declaration, 2, MayConfigure), IsTable);
        IsTable)
      Known = std::move(Common);
  }
  if (Known.Parts.empty())
    return nullptr;
  Run.Unseen.skipInitialiser(MayConfigure);
  const Value *&Table = Run.Names.Statics.Tables[Variable];
  if (!Table) {
    UnknownValue *Made =
        Run.Make.unknown(Symbol::Unseen, Variable->Name, "is set by a loop over the GPUs");
    Made->Known = &Known;
    Table = Made;
  }
  return Table;
}

} // namespace launchlint
