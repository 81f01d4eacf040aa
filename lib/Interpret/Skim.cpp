#include "Interpret/Interpreter.h"

namespace launchlint {
namespace {

/// Numbers, texts, functions and the standard library's classes of those do not.
bool mayHoldObject(const ir::Type *Type) {
  if (const ir::Type *Inner = Type->Pointee ? Type->Pointee : Type->Element)
    return Inner->is(ir::TypeKind::Void) || mayHoldObject(Inner);
  if (!Type->Record)
    return Type->IsDependent;
  return !Type->Record->IsStandard ||
         llvm::any_of(*Type->Record->Arguments, [](const ir::Argument &Each) {
           return Each.Type && mayHoldObject(Each.Type);
         });
}

/// Whether it is, or points to, something that the run has made.
bool isLocal(const Value *Handed) {
  if (const auto *Choice = dyn_cast<ChoiceValue>(Handed))
    return isLocal(Choice->Then) || isLocal(Choice->Else);
  if (const auto *Lvalue = dyn_cast<ReferenceValue>(Handed))
    return !Lvalue->To.Root->IsGlobal;
  return isa<PointerValue>(Handed) && !cast<PointerValue>(Handed)->To.Root->IsGlobal;
}

} // namespace

bool Skim::leavesOut(const Call &Made) {
  const ir::Function *Callee = Made.Callee;
  if (!IsOn || !Made.Site || Callee->IsConstructor || Callee->NeverReturns ||
      mayHoldObject(Callee->Result) || (Made.Object && isLocal(Made.Object)))
    return false;
  for (auto [Parameter, Argument] : llvm::zip(*Callee->Parameters, Made.Arguments))
    if (const ir::Type *Type = Parameter->Type;
        Type->Pointee && !Type->Pointee->IsConst && mayHoldObject(Type) &&
        isLocal(Type->isReference() ? Argument : Store.load(Argument)))
      return false;
  const ir::Function *Definition = Link.knownDefinitionOf(Callee);
  return Definition ? Run.Helping.isHelper(Made, Definition) : !Run.Helping.isHandedFunction(Made);
}

void Skim::noteGlobal(const ir::Variable *Variable) {
  if (IsOn && !Variable->IsSystem && !Variable->IsConstant && mayHoldObject(Variable->Type))
    giveUp();
}

void Skim::giveUp() {
  if (!IsOn)
    return;
  HasGivenUp = true;
  Run.StepLimit = 0;
}

bool Skim::showsAll() const {
  const Trace &Found = Run.Found;
  return !HasGivenUp && !Run.isOverBudget() && !Found.ToldNothing.empty() &&
         Found.Launches.empty() && Found.Settings.empty();
}

} // namespace launchlint
