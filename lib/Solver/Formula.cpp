#include "Solver/Formula.h"
#include "llvm/ADT/STLExtras.h"

namespace launchlint {

Formula::Formula(llvm::ArrayRef<const Term *> Roots) {
  std::vector<const Term *> Parts = subterms(Roots);
  // By `Id`. Only the entries of this formula's terms mean anything.
  thread_local std::vector<unsigned> Positions;
  if (!Parts.empty() && Parts.back()->Id >= Positions.size())
    Positions.resize(2 * size_t(Parts.back()->Id) + 1);
  Nodes.reserve(Parts.size());
  for (const Term *Part : Parts) {
    Positions[Part->Id] = size();
    const Term *First = Part->operand(0) ? Part->operand(0) : Part;
    Node &Next = Nodes.emplace_back(Node{Part});
    for (auto [Position, Operand] : llvm::zip(Next.Operands, Part->Slots))
      Position = Positions[(Operand ? Operand : First)->Id];
  }
}

unsigned Formula::positionOf(const Term *Part) const {
  return llvm::partition_point(Nodes, [&](const Node &N) { return N.Of->Id < Part->Id; }) -
         Nodes.begin();
}

std::vector<Computed> Formula::evaluate(llvm::function_ref<Number(unsigned)> ValueOfSymbol) const {
  std::vector<Computed> Results(size());
  for (unsigned Position = 0; Position < size(); ++Position) {
    const auto &[Of, Operands] = Nodes[Position];
    Computed &Result = Results[Position];
    if (Of->operands().empty()) {
      Result.Value = Of->isConstant() ? Of->Value : ValueOfSymbol(Position);
      continue;
    }
    const Computed &First = Results[Operands[0]];
    Computed Second = Of->operand(1) ? Results[Operands[1]] : Computed{};
    if (Of->Operation == Op::Select)
      Second = Result = Results[Operands[First.Value != 0 ? 1 : 2]];
    else if (Of->Operation == (First.Value == 0 ? Op::And : Op::Or))
      Second = Result = First;
    else
      Result = compute(Of->Operation, Of->Type, First.Value, Second.Value);
    Result.Overflowed |= First.Overflowed || Second.Overflowed;
    Result.Undefined |= First.Undefined || Second.Undefined;
  }
  return Results;
}

std::vector<const Term *>
Formula::rewrite(TermPool &Terms, llvm::function_ref<const Term *(unsigned)> Replace) const {
  std::vector<const Term *> Results(size());
  for (unsigned Position = 0; Position < size(); ++Position) {
    const auto &[Of, Operands] = Nodes[Position];
    std::array<const Term *, 3> Rewritten = {Results[Operands[0]], Results[Operands[1]],
                                             Results[Operands[2]]};
    const Term *Replacement = Replace(Position);
    Results[Position] =
        Replacement
            ? Replacement
            : Terms.rebuild(Of, llvm::ArrayRef(Rewritten).take_front(Of->operands().size()));
  }
  return Results;
}

llvm::SmallVector<const Term *> conjuncts(const Term *Condition) {
  llvm::SmallVector<const Term *> Found, Pending{Condition};
  while (!Pending.empty()) {
    const Term *Next = Pending.pop_back_val();
    if (Next->Operation == Op::And)
      Pending.append({Next->operand(1), Next->operand(0)});
    else
      Found.push_back(Next);
  }
  return Found;
}

bool shareSymbols(llvm::ArrayRef<const Term *> A, llvm::ArrayRef<const Term *> B) {
  std::vector<const Term *> OfA = symbolsIn(A);
  return !OfA.empty() &&
         llvm::any_of(symbolsIn(B), [&](const Term *S) { return llvm::is_contained(OfA, S); });
}

bool dependsOn(llvm::ArrayRef<const Term *> Terms, Symbol::Kind Origin) {
  return llvm::any_of(Terms, [&](const Term *Each) { return Each && Each->dependsOn(Origin); });
}

} // namespace launchlint
