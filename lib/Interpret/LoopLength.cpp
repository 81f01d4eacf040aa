#include "Interpret/LoopLength.h"
#include "Interpret/Interpreter.h"

namespace launchlint {

bool LoopLength::mayLaunch(const Node *Code) const {
  if (Code->Op != Opcode::Call)
    return Code->Op == Opcode::Launch;
  const ir::Function *Callee = ir::calleeOf(Code);
  const ir::Function *Definition = Callee ? Link.knownDefinitionOf(Callee) : nullptr;
  return Code->Refers || !Callee || Callee->IsVirtual || Callee->Operator == ir::Operator::Call ||
         (Definition ? Run.Code.leadsHere(Definition) : !Callee->IsSystem && !Callee->IsImplicit);
}

/// Whether only a plain comparison ends it, and it launches nothing.
bool LoopLength::onlyCounts() const {
  const Node *Test =
      Whole->Op == Opcode::Loop && Whole->operand(2) ? bare(Whole->operand(2)) : nullptr;
  auto Acts = [](const Node *Each) {
    return Each->Op == Opcode::Call || Each->Op == Opcode::Assign ||
           Each->Applies == ir::Operator::Increment || Each->Applies == ir::Operator::Decrement;
  };
  auto Leaves = [&](const Node *Each) {
    return Each->Op == Opcode::Break || Each->Op == Opcode::Return || Each->Op == Opcode::Goto ||
           mayLaunch(Each);
  };
  return is(Test, Opcode::Binary) && isComparison(Test->Applies) && !Whole->operand(1) &&
         !holds(Test, Acts) && !holds(Whole->operand(4), Leaves);
}

/// How far apart the two sides of its test are, if they are constants.
std::optional<Number> LoopLength::distanceToEnd() {
  const Node *Test = bare(Whole->operand(2));
  const auto *Left = dyn_cast<NumberValue>(Run.valueOf(Test->operand(0))),
             *Right = dyn_cast<NumberValue>(Run.valueOf(Test->operand(1)));
  if (!Left || !Right || !Left->Is->isConstant() || !Right->Is->isConstant())
    return std::nullopt;
  return Right->Is->Value - Left->Is->Value;
}

bool LoopLength::isTooLong(int64_t StepsEach, int64_t StepsLeft) {
  // Later iterations may be cheaper.
  constexpr double Margin = 2;
  HasGivenUp = HasGivenUp || Distances.size() == budget::CountedIterations || Run.isInKernel() ||
               !Store.Now.isLive() || (Distances.empty() && !onlyCounts());
  std::optional<Number> Distance = HasGivenUp ? std::nullopt : distanceToEnd();
  HasGivenUp = !Distance;
  if (!Distance)
    return false;
  Distances.push_back(*Distance);
  if (Distances.size() < budget::CountedIterations)
    return false;
  Number Stride = Distances[0] - Distances[1];
  for (auto [Before, After] : llvm::zip(Distances, llvm::drop_begin(Distances)))
    if (Before - After != Stride)
      return false;
  return Stride != 0 &&
         double(*Distance) / double(Stride) * double(StepsEach) > Margin * double(StepsLeft);
}

} // namespace launchlint
