#include "Model/Lineage.h"
#include "Model/Term.h"
#include "llvm/ADT/STLExtras.h"

namespace launchlint {

void Ancestry::add(const Term *Value) {
  Lineage Read{.Value = Value};
  add(&Read);
  Steps.erase(&Read);
}

void Ancestry::add(const Lineage *From) {
  constexpr size_t MostSteps = 32'000;
  // Further back, a helper's tables hold every usual number.
  constexpr unsigned FurthestConstant = 5;
  std::deque<std::pair<const Lineage *, unsigned>> Open{{From, 0}};
  llvm::SmallDenseSet<const Term *, 32> Seen;
  auto AddConstant = [&](const Term *Part) {
    if (Part->isConstant() && Part->Value > 1 && Part->Value <= UnsignedType.max())
      Constants.insert(int64_t(Part->Value));
  };
  for (; !Open.empty() && !IsEndless; Open.pop_front()) {
    auto [Step, Distance] = Open.front();
    if (!Step || !Steps.insert(Step).second)
      continue;
    IsEndless = Steps.size() + Seen.size() > MostSteps;
    ReachesOutside |= Step->IsOutside;
    if (Step->Value && Distance <= FurthestConstant)
      AddConstant(Step->Value);
    Open.emplace_back(Step->Left, Distance + 1);
    Open.emplace_back(Step->Right, Distance + 1);
    for (llvm::SmallVector<const Term *, 16> Parts{Step->Value}; !Parts.empty();) {
      const Term *Part = Parts.pop_back_val();
      if (!Part || !Seen.insert(Part).second)
        continue;
      llvm::append_range(Parts, Part->operands());
      if (Distance <= FurthestConstant &&
          (Part->Operation == Op::Less || Part->Operation == Op::Equal))
        llvm::for_each(Part->operands(), AddConstant);
      const Symbol *Meaning = Part->Unknown;
      if (!Meaning || Meaning->Origin == Symbol::Device || !Symbols.insert(Part).second)
        continue;
      if (Meaning->isInput() && Meaning->From)
        Steps.insert(Meaning->From);
      else
        Open.emplace_back(Meaning->From, Distance);
      ReachesOutside |= !Meaning->isInput() && Meaning->Origin != Symbol::Untracked &&
                        Meaning->Origin != Symbol::Choice;
    }
  }
}

} // namespace launchlint
