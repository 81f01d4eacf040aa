#include "Model/Ancestry.h"
#include "Model/Term.h"
#include "llvm/ADT/SetOperations.h"

namespace launchlint {

static constexpr size_t MostWork = 256'000, NearestWork = 1000;
/// Further back, a helper's tables hold every usual number.
static constexpr unsigned FurthestConstant = 5;

llvm::SmallDenseSet<int64_t, 8> Ancestry::constantsOf(const Term *Value) {
  Ancestry Near;
  Near.Furthest = FurthestConstant;
  Near.add(Value);
  return std::move(Near.Constants);
}

bool Ancestry::reachesOutside(const Lineage *From) {
  Ancestry Near(Nearest), All;
  Near.add(From);
  if (Near.ReachesOutside || !Near.IsCut)
    return Near.ReachesOutside;
  All.add(From);
  return All.ReachesOutside;
}

void Ancestry::add(const Term *Value) {
  Queue Open;
  IdSet Seen;
  addParts(Value, 0, Seen, Open);
  follow(Open, Seen);
}

void Ancestry::add(const Lineage *From) {
  if (!From || Steps.contains(From->Id))
    return;
  Queue Open{{From, 0}};
  IdSet Seen;
  follow(Open, Seen);
}

bool Ancestry::addOnly(const Term *Unknown) {
  bool IsNew = SymbolIds.insert(Unknown->Id);
  if (IsNew)
    Symbols.push_back(Unknown);
  return IsNew;
}

void Ancestry::addConstant(const Term *Value) {
  if (Value->isConstant() && Value->Value > 1 && Value->Value <= UnsignedType.max())
    Constants.insert(int64_t(Value->Value));
}

void Ancestry::addParts(const Term *Value, unsigned Distance, IdSet &Seen, Queue &Open) {
  if (Distance <= FurthestConstant)
    addConstant(Value);
  for (llvm::SmallVector<const Term *, 16> Parts{Value}; !Parts.empty();) {
    const Term *Part = Parts.pop_back_val();
    if (!Seen.insert(Part->Id))
      continue;
    ++Work;
    llvm::append_range(Parts, Part->operands());
    if (Distance <= FurthestConstant &&
        (Part->Operation == Op::Less || Part->Operation == Op::Equal))
      for (const Term *Side : Part->operands())
        addConstant(Side);
    const Symbol *Meaning = Part->Unknown;
    bool IsOfDevice = Meaning && Meaning->Origin == Symbol::Device;
    ReadsArchitecture |= IsOfDevice && Meaning->Property == DeviceProperty::Major;
    if (!Meaning || IsOfDevice || !addOnly(Part))
      continue;
    if (Meaning->From && Meaning->isInput())
      addOnly(Meaning->From);
    else if (Meaning->From)
      Open.emplace_back(Meaning->From, Distance);
    ReachesOutside |= !Meaning->isInput() && Meaning->Origin != Symbol::Untracked &&
                      Meaning->Origin != Symbol::Choice;
  }
}

void Ancestry::follow(Queue &Open, IdSet &Seen) {
  for (size_t Next = 0; Next < Open.size() && !IsEndless && !IsCut; ++Next) {
    auto [Step, Distance] = Open[Next];
    if (!Steps.insert(Step->Id))
      continue;
    IsEndless = ++Work > MostWork;
    IsCut = Wanted == Nearest && Work > NearestWork;
    ReachesOutside |= Step->IsOutside;
    if (Step->Elsewhere)
      Elsewhere.insert(Step->Elsewhere);
    // To pass through another file is no computation.
    bool OnlyPasses = Step->Elsewhere && !Step->Value;
    for (const Lineage *Parent : {Step->Left, Step->Right})
      if (Parent && (Distance < Furthest || OnlyPasses))
        Open.emplace_back(Parent, Distance + !OnlyPasses);
    if (Step->Value)
      addParts(Step->Value, Distance, Seen, Open);
  }
}

bool Ancestry::overlaps(const Ancestry &Other) const {
  return IsEndless || Other.IsEndless || sharesStep(Other) || SymbolIds.meets(Other.SymbolIds) ||
         llvm::set_intersects(Constants, Other.Constants);
}

size_t Ancestry::bytes() const {
  return Steps.bytes() + SymbolIds.bytes() + llvm::capacity_in_bytes(Symbols);
}

} // namespace launchlint
