#include "Interpret/Values.h"
#include "llvm/ADT/SetVector.h"

namespace launchlint {

const Lineage *Values::stepOf(const UnknownValue *Of) {
  if (!Of->Step)
    Of->Step = Terms.keep(Lineage{.Left = Of->Reads,
                                  .Whole = Of->Whole ? stepOf(Of->Whole) : nullptr,
                                  .IsOutside = Of->Origin != Symbol::Untracked});
  return Of->Step;
}

const Lineage *Values::lineageOf(const Value *Of) {
  constexpr size_t MostValues = 512;
  const Lineage *All = nullptr;
  llvm::SmallSetVector<const Value *, 16> Reached;
  Reached.insert(Of);
  for (size_t Next = 0; Next < std::min(Reached.size(), MostValues); ++Next) {
    const Value *Each = Reached[Next];
    if (const auto *Known = dyn_cast<NumberValue>(Each)) {
      All = Known->From && Known->From->Value == Known->Is
                ? Terms.join(All, Known->From)
                : Terms.keep(Lineage{All, Known->From, Known->Is});
    } else if (const auto *Choice = dyn_cast<ChoiceValue>(Each)) {
      All = Terms.keep(Lineage{.Left = All, .Value = Choice->Condition});
      Reached.insert_range(std::array{Choice->Then, Choice->Else});
    } else if (const auto *Function = dyn_cast<FunctionValue>(Each)) {
      const Lineage *&Step = FunctionSteps[Function->Declaration];
      All = Terms.join(All, Step ? Step : Step = Terms.keep(Lineage()));
    } else if (const auto *Whole = dyn_cast<RecordValue>(Each)) {
      Reached.insert_range(llvm::make_second_range(Whole->Parts));
      Reached.insert(Whole->Rest);
    } else if (const auto *Closure = dyn_cast<ClosureValue>(Each)) {
      Reached.insert_range(Closure->Reaches);
    } else {
      if (const auto *Unknown = dyn_cast<UnknownValue>(Each))
        All = Terms.join(All, stepOf(Unknown));
      Reached.insert(Behind(Each));
    }
  }
  Handled += int64_t(Reached.size());
  return All;
}

const Value *Values::derive(const Value *Of, const Lineage *More) {
  if (const auto *Known = dyn_cast<NumberValue>(Of); Known && More) {
    NumberValue *Made = make(*Known);
    Made->From = Terms.join(Known->From, More);
    return Made;
  }
  const auto *Whole = dyn_cast<RecordValue>(Of);
  if (!Whole || !More)
    return Of;
  llvm::SmallVector<RecordValue::Part, 8> Derived(Whole->Parts);
  for (auto &[Which, Held] : Derived)
    Held = derive(Held, More);
  RecordValue *Made = make(*Whole);
  Made->Parts = keep<RecordValue::Part>(Derived);
  return Made;
}

const Lineage *Values::stepOfConstant(int64_t Key) {
  const Lineage *&Step = ConstantSteps[Key];
  return Step ? Step : Step = Terms.keep(Lineage());
}

const Value *Values::named(const Value *Of, llvm::StringRef Name, llvm::ArrayRef<int64_t> Sources) {
  const auto *Known = dyn_cast<NumberValue>(Of);
  const Lineage *All = nullptr;
  if (isa<RecordValue>(Of))
    All = stepOfConstant(ir::keyOfConstant(Name, 0));
  else if (Known && Known->Is->isConstant() && !Known->Is->Type.Floating && Known->Is->Value > 1 &&
           Known->Is->Value <= LongType.max())
    All = stepOfConstant(ir::keyOfConstant(Name, int64_t(Known->Is->Value)));
  for (int64_t Key : Sources)
    All = Terms.join(All, stepOfConstant(Key));
  return derive(Of, All);
}

const Lineage *Values::kinshipOf(llvm::ArrayRef<const Value *> Together) {
  auto IsFixed = [](const Value *Each) {
    const auto *Known = dyn_cast<NumberValue>(Each);
    const auto *Unknown = dyn_cast<UnknownValue>(Each);
    return Known ? Known->Is->isConstant() : Unknown && Unknown->Text;
  };
  if (llvm::count_if(Together, IsFixed) < 2)
    return nullptr;
  const Lineage *Kin = Terms.keep(Lineage());
  for (const Value *Each : Together)
    if (const auto *Unknown = dyn_cast<UnknownValue>(Each); Unknown && Unknown->Text)
      Kin = Terms.join(Kin, stepOf(Unknown));
  return Kin;
}

const Value *Values::relate(const Value *Whole) {
  const auto *Record = dyn_cast<RecordValue>(Whole);
  return Record ? derive(Whole, kinshipOf(llvm::to_vector(llvm::make_second_range(Record->Parts))))
                : Whole;
}

} // namespace launchlint
