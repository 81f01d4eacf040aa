#include "Interpret/Interpreter.h"

namespace launchlint {

/// It need not be declared so, if it ends by throwing.
static bool neverReturns(const ir::Function *Definition) {
  const ir::Node *Body = Definition->Body->Code;
  return Definition->NeverReturns ||
         (Body && !Body->Operands.empty() && is(Body->Operands.back(), ir::Opcode::Throw) &&
          !holds(Body, [](const ir::Node *Each) {
            return Each->Op == ir::Opcode::Return || Each->Op == ir::Opcode::Lost;
          }));
}

bool Helpers::isHandedFunction(const Call &Made) {
  return llvm::any_of(Made.Arguments, [&](const Value *Each) {
    return isa<FunctionValue, ClosureValue>(Store.load(Each));
  });
}

bool Helpers::isHelper(const Call &Made, const ir::Function *Definition) {
  return !Run.Code.leadsHere(Definition) && !isHandedFunction(Made);
}

bool Helpers::takesOnlyConstants(const Call &Made) {
  return !Made.Arguments.empty() && llvm::all_of(Made.Arguments, [&](const Value *Argument) {
    const auto *Known = dyn_cast<NumberValue>(Store.load(Argument));
    return Known && Known->Is->isConstant();
  });
}

bool Helpers::isCostly(const Call &Made, const ir::Function *Definition) {
  return Costly.contains(Definition) && !takesOnlyConstants(Made);
}

/// Zero may be the status that it exits with.
bool Helpers::isGivenZero(const Call &Made) {
  return llvm::any_of(Made.Arguments, [&](const Value *Argument) {
    const auto *Known = dyn_cast<NumberValue>(Store.load(Argument));
    return Known && Known->Is->is(0);
  });
}

bool Helpers::onlyStops(const Call &Made) {
  const ir::Function *Definition = Link.knownDefinitionOf(Made.Callee);
  return (Definition ? Failing.contains(Definition) : Made.Callee->NeverReturns) &&
         Run.Handlers.Open.empty() && !isGivenZero(Made) && !isHandedFunction(Made);
}

bool Helpers::isLate(const Call &Made) {
  const ir::Function *Caller = (Client ? Client : Current)->Definition;
  return Caller && !Link.isOwn(Caller) &&
         StepsForOthers + (Client ? Run.Steps - StepsAtCall : 0) > budget::OthersHelperSteps &&
         !takesOnlyConstants(Made);
}

const Value *Helpers::run(const Call &Made, llvm::function_ref<const Value *()> Body) {
  const ir::Function *Definition = Current->Definition;
  bool IsOutermost = !Client && Current->Caller->Definition;
  int64_t Before = Run.Steps;
  llvm::SaveAndRestore ForClient(Client, IsOutermost ? Current->Caller : Client);
  if (IsOutermost)
    StepsAtCall = Before;
  llvm::SaveAndRestore Limit(Run.StepLimit, std::min(Run.StepLimit, Before + budget::HelperSteps));
  const Value *Result = Body();

  if (!Store.Now.isLive() && neverReturns(Definition) && !Run.Paths.stoppedCleanly())
    Failing.insert(Definition);
  int64_t Taken = Run.Steps - Before;
  if (IsOutermost && !Link.isOwn(Client->Definition))
    StepsForOthers += Taken;
  const auto *Known = dyn_cast<NumberValue>(Result);
  if (Taken > budget::CostlySteps && !(Known && Known->Is->isConstant()) &&
      !takesOnlyConstants(Made))
    Costly.insert(Definition);
  return Result;
}

} // namespace launchlint
