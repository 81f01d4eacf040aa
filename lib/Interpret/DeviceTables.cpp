#include "Interpret/DeviceTables.h"
#include "Interpret/Interpreter.h"
#include "models/calls.h"

// A loop over a number of GPUs that is not known leaves nothing known. So the initialiser is tried
// on one GPU and on two, and the numbers that it makes of the target's properties alone, and alike
// in both trials, are kept.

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

KnownParts numbersIn(const Value *Held) {
  KnownParts Found;
  if (const auto *Known = dyn_cast<NumberValue>(Held);
      Known && (Known->Is->Origins & ~(1 << Symbol::Device)) == 0)
    Found.Is = Known->Is;
  else if (const auto *Whole = dyn_cast<RecordValue>(Held))
    for (const auto &[Which, Part] : Whole->Parts)
      if (KnownParts Inner = numbersIn(Part); Inner != KnownParts())
        Found.Parts.emplace_back(Which, std::move(Inner));
  return Found;
}

/// Nothing if the initialiser does more than fill the variable.
KnownParts trial(Interpreter &Run, const ir::Node *Declaration, unsigned Gpus) {
  Interpreter Trial(Run.Code);
  Trial.TrialGpus = Gpus;
  Trial.Make.CallsSucceed = true;
  Trial.StepLimit = budget::HelperSteps;
  const Value *Held =
      Trial.Build.initialValue(Declaration->refers<ir::Variable>()->Type, Declaration->operand(0));
  auto IsNamedGlobal = [](const Object *Each) { return Each->IsGlobal && !Each->MayAlias; };
  return Trial.Store.Now.isLive() && !Trial.isOverBudget() && Trial.Found.Launches.empty() &&
                 Trial.Found.Settings.empty() && llvm::none_of(Trial.Store.writes(), IsNamedGlobal)
             ? numbersIn(Held)
             : KnownParts();
}

bool holdsProperty(const KnownParts &Whole) {
  return (Whole.Is && !Whole.Is->isConstant()) ||
         llvm::any_of(llvm::make_second_range(Whole.Parts), holdsProperty);
}

/// Whether it is an array with properties in its first elements, one for each GPU, and in no other.
bool hasOnePerGpu(const KnownParts &List, size_t Gpus) {
  size_t Filled = 0;
  for (const auto &[Which, Element] : List.Parts)
    if (holdsProperty(Element) && (!Which.Index || !Which.Index->is(Filled++)))
      return false;
  return Filled == Gpus;
}

KnownParts commonTo(const KnownParts &OnOne, const KnownParts &OnTwo, bool &IsTable) {
  KnownParts Common{OnOne.Is == OnTwo.Is ? OnOne.Is : nullptr};
  if (hasOnePerGpu(OnOne, 1) && hasOnePerGpu(OnTwo, 2)) {
    KnownParts Each = *llvm::find_if(llvm::make_second_range(OnOne.Parts), holdsProperty);
    for (const KnownParts &Other : llvm::make_second_range(OnTwo.Parts))
      if (holdsProperty(Other))
        Each = commonTo(Each, Other, IsTable);
    Common.Parts.emplace_back(Key(), std::move(Each));
    IsTable = true;
    return Common;
  }
  for (const auto &[Which, Inner] : OnOne.Parts)
    if (const KnownParts *Other = OnTwo.find(Which))
      Common.Parts.emplace_back(Which, commonTo(Inner, *Other, IsTable));
  return Common;
}

} // namespace

const Value *deviceTable(Interpreter &Run, const ir::Node *Declaration) {
  const auto *Variable = Declaration->refers<ir::Variable>();
  if (!Run.isOnHost() || !Variable->Type->Record)
    return nullptr;
  auto [Entry, IsNew] = Run.Code.DeviceTables.try_emplace(Variable);
  if (IsNew && countsGpus(Declaration->operand(0))) {
    bool IsTable = false;
    KnownParts OnOne = trial(Run, Declaration, 1);
    if (KnownParts Common = commonTo(OnOne, trial(Run, Declaration, 2), IsTable); IsTable)
      Entry->second = std::move(Common);
  }
  if (Entry->second.Parts.empty())
    return nullptr;
  const Value *&Table = Run.Names.Statics.Tables[Variable];
  if (!Table) {
    UnknownValue *Made =
        Run.Make.unknown(Symbol::Unseen, Variable->Name, "is set by a loop over the GPUs");
    Made->Known = &Entry->second;
    Table = Made;
  }
  return Table;
}

} // namespace launchlint
