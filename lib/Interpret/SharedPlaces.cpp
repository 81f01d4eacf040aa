#include "Interpret/Interpreter.h"

namespace launchlint {
namespace {

constexpr size_t MaxAccesses = 96, MaxGuards = 64;

bool variesByThread(const Term *Value) {
  return Value->dependsOn(Symbol::ThreadIndex) || Value->dependsOn(Symbol::BlockIndex) ||
         Value->dependsOnOpaque();
}

/// Goes by the form of the condition alone.
bool implies(const Term *Condition, const Term *Test, bool Outcome = true) {
  if (Outcome ? Condition == Test : Test->Operation == Op::Not && Condition == Test->operand(0))
    return true;
  if (Condition->Operation == Op::Not)
    return implies(Condition->operand(0), Test, !Outcome);
  return Condition->Operation == (Outcome ? Op::And : Op::Or) &&
         llvm::any_of(Condition->operands(),
                      [&](const Term *Part) { return implies(Part, Test, Outcome); });
}

} // namespace

const Value *SharedPlaces::variable(const ir::Variable *Variable, const Node *Site) {
  if (!Run.isInKernel() || !Site)
    return Run.untracked(Site, "is data in shared memory");
  SharedValue Start;
  Start.Array = Variable;
  Start.Offset = Terms.constant(0, LongType);
  return move(&Start, nullptr, Variable->Type, Site);
}

const Value *SharedPlaces::move(const SharedValue *From, const Value *Count,
                                const ir::Type *Element, const Node *Access) {
  SharedValue *Moved = Make.make(*From);
  std::optional<int64_t> Size =
      Element ? *Run.Generic.resolve(Element, Current).Is->Size : std::nullopt;
  Moved->Access = Access;
  Moved->Size = Size.value_or(0);
  if (Count && From->Offset)
    Moved->Offset = !Size ? nullptr
                          : Terms.binary(Op::Add, From->Offset,
                                         Terms.binary(Op::Mul, Make.term(Count, LongType),
                                                      Terms.constant(*Size, LongType)));
  return Moved;
}

const Value *SharedPlaces::member(const SharedValue *From, const Node *Member) {
  const auto *Field = Member->refers<ir::Field>();
  SharedValue Start = *From;
  Start.Offset =
      Start.Offset && *Field->Offset
          ? Terms.binary(Op::Add, Start.Offset, Terms.constant(**Field->Offset, LongType))
          : nullptr;
  return move(&Start, nullptr, Field->Type, Member);
}

const Value *SharedPlaces::callThreadBlock(const Call &Made) {
  const Node *Member = is(Made.Site, Opcode::Call) ? Made.Site->operand(0) : nullptr;
  if (!is(Member, Opcode::Member) || bare(Member->operand(0))->Type->className() != "thread_block")
    return nullptr;
  if (Made.Name == "thread_index")
    return Run.Names.builtin("threadIdx");
  if (Made.Name != "thread_rank")
    return nullptr;
  const Term *Rank = Terms.constant(0, UnsignedType);
  for (StringRef Axis : {"z", "y", "x"}) {
    auto Of = [&](StringRef Name) {
      return Make.term(Make.part(Run.Names.builtin(Name), {Axis}), UnsignedType);
    };
    Rank = Terms.binary(Op::Add, Terms.binary(Op::Mul, Rank, Of("blockDim")), Of("threadIdx"));
  }
  return Make.number(Rank);
}

void SharedPlaces::noteAccess(const SharedValue *Place) {
  if (!Place->Access || !Run.isRecording() || Run.Found.Accesses.size() >= MaxAccesses)
    return;
  SharedAccess Made{Place->Access->At->whole(), Place->Array->Name.str()};
  if (!Place->Array->IsExtern) {
    Made.ArrayBytes = *Place->Array->Type->Size;
    if (!Made.ArrayBytes)
      return;
  }
  if (Place->Offset && Place->Size > 0)
    Made.End = Terms.binary(Op::Add, Place->Offset, Terms.constant(Place->Size, LongType));
  Made.Reached = Store.Now.Reached->Whole;
  if (llvm::none_of(Run.Found.Accesses, [&](const SharedAccess &Earlier) {
        return Earlier.End == Made.End && Earlier.Reached == Made.Reached &&
               Earlier.Array == Made.Array;
      }))
    Run.Found.Accesses.push_back(std::move(Made));
}

void SharedPlaces::noteIndexTests(const Term *Condition, const Node *Test) {
  if (Condition->Operation == Op::Not || Condition->Operation == Op::And ||
      Condition->Operation == Op::Or) {
    for (const Term *Part : Condition->operands())
      if (Run.Found.Guards.size() < MaxGuards && Part->Depth < MaxGuards)
        noteIndexTests(Part, Test);
    return;
  }
  if (Condition->Operation != Op::Less)
    return;
  const Term *Index = Condition->operand(0), *Size = Condition->operand(1);
  // `i > n - 1` is the opposite of `i < n`.
  if (const Term *Last = stripConversions(Index);
      !variesByThread(Last) && Last->Operation == Op::Sub && Last->operand(1)->is(1))
    Index = std::exchange(Size, Terms.convert(Last->operand(0), Size->Type));
  if (!variesByThread(Index) || variesByThread(Size) || !Run.isRecording())
    return;
  Run.Found.Guards.push_back({Test->written()->whole(), Index, Size});
  Passing.push_back(Index == Condition->operand(0) ? Condition : Terms.negate(Condition));
}

void SharedPlaces::noteStore(const Value *Target) {
  const auto *Lvalue = dyn_cast<ReferenceValue>(Target);
  if (!isa<SharedValue>(Target) && !(Lvalue && Lvalue->To.Root->IsScoped))
    noteWork();
}

void SharedPlaces::noteUnseenCall(const Call &Made) {
  auto IsAddress = [](const Node *Argument) {
    return Argument->IsUntyped || Argument->Type->is(ir::TypeKind::Pointer);
  };
  if (!Run.isInKernel())
    return;
  if (!Made.Callee || !Made.Callee->IsSystem || llvm::any_of(Made.Written, IsAddress) ||
      (Made.Site == Run.Flow.Discarded && !Made.Object && !Made.Arguments.empty()))
    noteWork();
  else if (Made.Object && !Made.Callee->IsConst && !Made.Callee->IsConstructor)
    noteStore(Made.Object);
}

void SharedPlaces::noteWork() {
  if (Run.isInKernel() && Store.Now.isLive())
    Working.insert(Store.Now.Reached->Whole);
}

void SharedPlaces::markGuardsOfAllWork() {
  for (auto [Guard, Passed] : llvm::zip(Run.Found.Guards, Passing))
    Guard.GuardsAllWork = !Working.empty() && llvm::all_of(Working, [&](const Term *Reached) {
      return implies(Reached, Passed);
    });
}

} // namespace launchlint
