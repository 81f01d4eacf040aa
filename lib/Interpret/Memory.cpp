#include "Interpret/Memory.h"
#include "Interpret/Budgets.h"
#include "llvm/ADT/STLExtras.h"

namespace launchlint {
namespace {

/// How many tests back `assume` looks for the same one. The solver finds the rest.
constexpr unsigned Lookback = 32;

constexpr llvm::StringLiteral AliasReason = "may be written through a pointer";

template <class List> auto positionOf(List &Written, unsigned Id) {
  return llvm::partition_point(Written, [&](const auto &Entry) { return Entry.first->Id < Id; });
}

/// A pointer to an element reaches the whole array.
Place wholeArrayOf(Place Element) {
  while (!Element.Path.empty() && Element.Path.back().Index)
    Element.Path = Element.Path.drop_back();
  return Element;
}

bool isUnknown(const Value *Held) {
  return isa<UnknownValue>(Held) && cast<UnknownValue>(Held)->isWhollyUnknown();
}

} // namespace

bool isWithin(const Guard *Inner, const Guard *Outer) {
  while (Inner->Depth > Outer->Depth)
    Inner = Inner->Outer;
  return Inner == Outer;
}

const Value *State::read(const Object *Of) const {
  const auto *Found = positionOf(Written, Of->Id);
  return Found != Written.end() && Found->first == Of ? Found->second : Of->Initial;
}

void State::write(Object *Of, const Value *New) {
  auto *Found = positionOf(Written, Of->Id);
  if (Found != Written.end() && Found->first == Of)
    Found->second = New;
  else
    Written.insert(Found, {Of, New});
}

Memory::Memory(Values &Make)
    : Make(Make), Terms(Make.Terms),
      Expired(Make.unknown(Symbol::Untracked, "an object", "has reached the end of its life")) {
  Now.Reached = Make.make(Guard{nullptr, Terms.truth(true), Terms.truth(true)});
  Make.OnLost = [this](const Value *Lost) { escape(Lost); };
  Make.Behind = [this](const Value *From) {
    if (const auto *Unknown = dyn_cast<UnknownValue>(From))
      return contentsOf(Unknown);
    if (!isa<PointerValue, ReferenceValue>(From))
      return From;
    auto [Root, Path] = isa<PointerValue>(From) ? wholeArrayOf(cast<PointerValue>(From)->To)
                                                : cast<ReferenceValue>(From)->To;
    // A part of a choice would be a new choice each time, so the whole stands for it.
    const Value *Held = Now.read(Root);
    for (; !Path.empty() && !isa<ChoiceValue>(Held); Path = Path.drop_front())
      Held = this->Make.part(Held, Path.front());
    return Held;
  };
}

const Value *Memory::allocate(const Value *Initial, Object Traits) {
  Traits.Id = Objects++;
  Traits.Initial = Initial;
  Object *Made = Make.make(Traits);
  if (Made->IsScoped)
    Scoped.push_back(Made);
  return Make.reference({Made, {}});
}

void Memory::release(unsigned FirstId) {
  for (; !Scoped.empty() && Scoped.back()->Id >= FirstId; Scoped.pop_back())
    Scoped.back()->Initial = Expired;
  auto IsScoped = [](const auto &Entry) { return Entry.first->IsScoped; };
  Now.Written.erase(std::remove_if(positionOf(Now.Written, FirstId), Now.Written.end(), IsScoped),
                    Now.Written.end());
}

Place Memory::extend(Place From, const Key &Step) {
  llvm::SmallVector<Key, 4> Path(From.Path);
  Path.push_back(Step);
  return {From.Root, Make.keep<Key>(Path)};
}

const Value *Memory::load(const Value *From) {
  if (Unknowns::of(From).All)
    return From;
  return Make.map(From, [&](const Value *Each) {
    const auto *Lvalue = dyn_cast<ReferenceValue>(Each);
    if (!Lvalue)
      return Each;
    const Value *Held = Now.read(Lvalue->To.Root);
    for (const Key &Step : Lvalue->To.Path)
      Held = Make.part(Held, Step);
    return Held;
  });
}

/// To replace them all at each call would leave a choice for each at every join.
const Value *Memory::read(const Value *From) {
  const Value *Held = load(From);
  const auto *Lvalue = dyn_cast<ReferenceValue>(From);
  const Object *Root = Lvalue ? Lvalue->To.Root : nullptr;
  const auto *Unknown = dyn_cast<UnknownValue>(Held);
  if (!OutsideWrites || !Root || Root->IsConst || !(Root->IsGlobal || Root->Escaped) ||
      !Unknowns::of(Held).AllOpaque || (Unknown && Unknown->IsUninitialised))
    return Held;
  auto [Last, Since] = LastReads.lookup(Held);
  if (Since != OutsideWrites)
    LastReads[Held] = {Last = Make.another(Held, Make.lineageOf(Held)), OutsideWrites};
  return Last;
}

void Memory::store(const Value *Target, const Value *New) {
  if (const auto *Choice = dyn_cast<ChoiceValue>(Target)) {
    store(Choice->Then, Make.merge(Choice->Condition, New, load(Choice->Then)));
    store(Choice->Else, Make.merge(Choice->Condition, load(Choice->Else), New));
    return;
  }
  const auto *Lvalue = dyn_cast<ReferenceValue>(Target);
  Object *Root = Lvalue ? Lvalue->To.Root : nullptr;
  const Value *Whole = Root ? Make.with(Now.read(Root), Lvalue->To.Path, New) : nullptr;
  if (!Root || Root->MayAlias) {
    forgetEscaped(Symbol::Untracked, AliasReason, /*AndGlobals=*/false);
    forgetWritten(
        [&](const Object *Each) {
          return Each->IsGlobal && Each->Variable && !Each->HasKnownWriters &&
                 MayBePointedTo(Each->Variable);
        },
        Symbol::Untracked, AliasReason);
  } else if (Root->IsGlobal) {
    forgetWritten(
        [&](const Object *Each) { return Each->IsCallers || (Root->IsCallers && Each->IsGlobal); },
        Symbol::Untracked, AliasReason);
  }
  if (Root && Root->MayReferTo)
    forget(Root->MayReferTo, Symbol::Untracked, AliasReason);
  if (!Root || Root->Escaped || Root->IsGlobal)
    escape(New);
  if (!Root)
    return;
  Now.write(Root, Whole);
  Writes.push_back(Root);
}

const Value *Memory::member(const Value *Base, const Key &Which) {
  return Make.map(Base, [&](const Value *Each) {
    const auto *Lvalue = dyn_cast<ReferenceValue>(Each);
    return Lvalue ? Make.reference(extend(Lvalue->To, Which)) : Make.part(Each, Which);
  });
}

const Value *Memory::advance(const Value *Pointer, const Term *Offset) {
  if (!Offset || Offset->is(0))
    return Pointer;
  return Make.map(Pointer, [&](const Value *Each) -> const Value * {
    const auto *Known = dyn_cast<PointerValue>(Each);
    if (Known && !Known->To.Path.empty() && Known->To.Path.back().Index) {
      const Term *Index = Terms.binary(Op::Add, Known->To.Path.back().Index, Offset);
      return Make.pointer(extend({Known->To.Root, Known->To.Path.drop_back()}, {"", Index}));
    }
    if (isa<UnknownValue>(Each))
      return addressOf(dereference(Each, Offset));
    escape(Each);
    return Make.unknown(Symbol::Untracked, "a pointer", "is computed by pointer arithmetic",
                        Make.lineageOf(Each));
  });
}

const Value *Memory::dereference(const Value *Pointer, const Term *Offset) {
  return Make.map(Pointer, [&](const Value *Each) -> const Value * {
    if (isa<FunctionValue, ClosureValue>(Each))
      return Each;
    if (isa<PointerValue>(Each))
      if (const auto *Moved = dyn_cast<PointerValue>(advance(Each, Offset)))
        return Make.reference(Moved->To);
    const auto *Unknown = dyn_cast<UnknownValue>(Each);
    if (!Unknown || Unknown->IsUninitialised)
      return Make.unknown(Symbol::Untracked, "a value", "is read through an unknown pointer",
                          Make.lineageOf(Each));
    Object *&Pointee = Pointees[Unknown];
    if (!Pointee) {
      Object Traits{.Name = Unknown->Name,
                    .IsGlobal = true,
                    .MayAlias = Unknown->Origin != Symbol::Parameter,
                    .IsCallers = Unknown->Origin == Symbol::Parameter && !Unknown->IsThis};
      Pointee = llvm::cast<ReferenceValue>(allocate(Unknown, Traits))->To.Root;
    }
    return Make.reference(extend({Pointee, {}}, Offset ? Key{"", Offset} : Make.index(0)));
  });
}

const Value *Memory::addressOf(const Value *Lvalue) {
  return Make.map(Lvalue, [&](const Value *Each) -> const Value * {
    if (const auto *Known = dyn_cast<ReferenceValue>(Each))
      return Make.pointer(Known->To);
    if (isa<FunctionValue>(Each))
      return Each;
    if (const auto *Unknown = dyn_cast<UnknownValue>(Each))
      return Make.unknown(Symbol::Untracked, Unknown->Name, Unknown->Reason, Make.stepOf(Unknown));
    return addressOf(allocate(Each));
  });
}

void Memory::visitReachable(const Value *From, llvm::SmallDenseSet<const void *, 16> &Seen,
                            llvm::function_ref<void(const Place &)> Visit) {
  if (isa<NumberValue, ZeroValue>(From) || !Seen.insert(From).second)
    return;
  auto Follow = [&](const Value *Next) { visitReachable(Next, Seen, Visit); };
  auto Enter = [&](Place To) {
    if (To.Path.empty() && !Seen.insert(To.Root).second)
      return;
    Follow(load(Make.reference(To)));
    Visit(To);
  };
  if (const auto *Lvalue = dyn_cast<ReferenceValue>(From)) {
    Enter(Lvalue->To);
  } else if (const auto *Pointer = dyn_cast<PointerValue>(From)) {
    Enter(wholeArrayOf(Pointer->To));
  } else if (const auto *Unknown = dyn_cast<UnknownValue>(From)) {
    if (Object *Pointee = Pointees.lookup(Unknown); Pointee && Seen.insert(Pointee).second) {
      Follow(Now.read(Pointee));
      Visit({Pointee, {}});
    }
  } else if (const auto *Whole = dyn_cast<RecordValue>(From)) {
    llvm::for_each(llvm::make_second_range(Whole->Parts), Follow);
    Follow(Whole->Rest);
  } else if (const auto *Choice = dyn_cast<ChoiceValue>(From)) {
    Follow(Choice->Then);
    Follow(Choice->Else);
  } else if (const auto *Closure = dyn_cast<ClosureValue>(From)) {
    llvm::for_each(Closure->Reaches, Follow);
  } else if (const auto *Function = dyn_cast<FunctionValue>(From)) {
    OnEscape(Function);
  }
}

void Memory::escape(const Value *Of) {
  llvm::SmallDenseSet<const void *, 16> Seen;
  visitReachable(Of, Seen, [&](const Place &To) {
    if (!To.Root->IsConst && !std::exchange(To.Root->Escaped, true))
      Exposed.push_back(To.Root);
  });
}

const Value *Memory::contentsOf(const UnknownValue *Pointer) const {
  const Object *Pointee = Pointees.lookup(Pointer);
  return Pointee ? Now.read(Pointee) : Pointer;
}

void Memory::replaceReachable(
    const Value *Of, StringRef Writer,
    llvm::function_ref<UnknownValue *(llvm::StringRef, const Value *)> Replace) {
  llvm::SmallDenseSet<const void *, 16> Seen;
  llvm::SmallVector<Place> Reached;
  visitReachable(Of, Seen, [&](const Place &To) { Reached.push_back(To); });
  for (const auto &[Root, Path] : Reached) {
    if (Root->IsConst)
      continue;
    // What is forgotten may hold the only address of another object.
    const Value *Old = load(Make.reference({Root, Path}));
    escape(Old);
    llvm::StringRef Name =
        Path.empty() || Path.back().Field.empty() ? Root->Name : Path.back().Field;
    UnknownValue *New = Replace(Name, Old);
    New->Writer = Writer;
    Now.write(Root, Make.with(Now.read(Root), Path, New));
    Writes.push_back(Root);
  }
}

void Memory::forget(const Value *Of, Symbol::Kind Origin, llvm::StringRef Reason,
                    const Lineage *Reads, StringRef Writer) {
  replaceReachable(Of, Writer, [&](llvm::StringRef Name, const Value *Old) {
    return Make.unknown(Origin, Name, Reason,
                        Symbol::isInput(Origin) ? nullptr : Terms.join(Make.lineageOf(Old), Reads));
  });
}

void Memory::overwrite(const Value *Of, llvm::StringRef Reason, const Lineage *Reads,
                       StringRef Writer) {
  replaceReachable(Of, Writer, [&](llvm::StringRef Name, const Value *) {
    return Make.unknown(Symbol::Unseen, Name, Reason, Reads);
  });
}

void Memory::forgetWritten(llvm::function_ref<bool(const Object *)> IsMeant, Symbol::Kind Origin,
                           llvm::StringRef Reason) {
  // A value that is unknown already stays the same input. Paths that each forgot an object leave a
  // choice among opaque values, and to forget that again would leave another at the next join.
  for (auto &[Each, Held] : Now.Written)
    if (!isUnknown(Held) && !Unknowns::of(Held).AllOpaque && IsMeant(Each)) {
      Held = Make.unknown(Origin, Each->Name, Reason, Make.lineageOf(Held));
      Writes.push_back(Each);
    }
}

void Memory::forgetEscaped(Symbol::Kind Origin, llvm::StringRef Reason, bool AndGlobals) {
  OutsideWrites += AndGlobals;
  // Those that began unknown matter only once they are written.
  llvm::erase_if(Exposed, [](const Object *Each) { return isUnknown(Each->Initial); });
  for (Object *Each : Exposed)
    Now.write(Each, Now.read(Each));
  forgetWritten(
      [&](const Object *Each) {
        return Each->Escaped || Each->MayAlias ||
               (AndGlobals && Each->IsGlobal && !Each->HasKnownWriters);
      },
      Origin, Reason);
}

void Memory::forgetForeign(llvm::StringRef Reason) {
  forgetWritten([](const Object *Each) { return Each->MayAlias; }, Symbol::Unseen, Reason);
}

const Guard *Memory::push(const Guard *Outer, const Term *Test) {
  if (Test->is(1))
    return Outer;
  return Make.make(Guard{Outer, Test, Terms.both(Outer->Whole, Test), Outer->Depth + 1});
}

/// Goes by the tests' forms alone. After `if (a && b) ... else if (a)`, it knows that `b` is false.
static bool isRuledOut(const Term *Condition, ArrayRef<const Term *> Passed) {
  auto Denies = [&](const Term *Test, const Term *Part) {
    if (Part->Operation == Op::Not && Part->operand(0) == Test)
      return true;
    const Term *Failed = Test->Operation == Op::Not ? Test->operand(0) : nullptr;
    return Failed &&
           (Failed == Part ||
            (Failed->Operation == Op::And && llvm::is_contained(Failed->operands(), Part) &&
             llvm::is_contained(Passed, Failed->operand(Failed->operand(0) == Part))));
  };
  auto IsDenied = [&](const Term *Part) {
    return llvm::any_of(Passed, [&](const Term *Test) { return Denies(Test, Part); });
  };
  return IsDenied(Condition) ||
         (Condition->Operation == Op::And && llvm::any_of(Condition->operands(), IsDenied));
}

void Memory::assume(const Term *Condition) {
  if (!Now.isLive() || Condition->is(1))
    return;
  llvm::SmallVector<const Term *, Lookback> Passed;
  for (const Guard *Each = Now.Reached; Each && Passed.size() < Lookback; Each = Each->Outer)
    Passed.push_back(Each->Test);
  if (llvm::is_contained(Passed, Condition))
    return;
  if (Condition->is(0) || isRuledOut(Condition, Passed))
    Now = {};
  else
    Now.Reached = push(Now.Reached, Condition);
}

State Memory::fork(const Term *Condition) {
  if (Condition->isConstant())
    return Condition->is(0) ? leave() : State();
  State Kept = Now;
  assume(Terms.negate(Condition));
  State Others = std::exchange(Now, std::move(Kept));
  assume(Condition);
  return Others;
}

const Term *Memory::join(State Other, bool EndsLoop) {
  if (!Other.isLive())
    return Terms.truth(false);
  if (!Now.isLive()) {
    Now = std::move(Other);
    return Terms.truth(true);
  }

  llvm::SmallVector<const Term *> Theirs, Ours;
  const Guard *A = Other.Reached, *B = Now.Reached;
  while (A != B) {
    bool IsTheirs = A->Depth >= B->Depth;
    const Guard *&Deeper = IsTheirs ? A : B;
    (IsTheirs ? Theirs : Ours).push_back(Deeper->Test);
    Deeper = Deeper->Outer;
  }
  auto AllOf = [&](llvm::ArrayRef<const Term *> Tests) {
    const Term *All = Terms.truth(true);
    for (const Term *Test : llvm::reverse(Tests))
      All = Terms.both(All, Test);
    return All;
  };
  const Term *There = AllOf(Theirs), *Here = AllOf(Ours), *Picks = There;
  if (!Theirs.empty() && !Ours.empty() && Theirs.back() == Terms.negate(Ours.back()))
    Picks = Theirs.back();
  else if (Theirs.empty())
    Picks = Terms.negate(Here);
  if (EndsLoop)
    Picks = Terms.unary(Op::LoopEnds, Picks);

  const Term *Either = Terms.either(There, Here);
  if (Either->Depth > budget::ConditionDepth)
    Either = Terms.symbol({.Name = "a path",
                           .Reason = "has too many branches",
                           .From = Terms.keep(Lineage{.Value = Either})},
                          BoolType);
  State Merged{push(A, Either)};
  const auto *Left = Other.Written.begin(), *Right = Now.Written.begin();
  while (Left != Other.Written.end() || Right != Now.Written.end()) {
    bool HasLeft = Left != Other.Written.end(), HasRight = Right != Now.Written.end();
    Object *Next =
        !HasRight || (HasLeft && Left->first->Id < Right->first->Id) ? Left->first : Right->first;
    const Value *Then = HasLeft && Left->first == Next ? (Left++)->second : Next->Initial;
    const Value *Else = HasRight && Right->first == Next ? (Right++)->second : Next->Initial;
    Merged.Written.emplace_back(Next, Make.merge(Picks, Then, Else));
  }
  Now = std::move(Merged);
  return Picks;
}

} // namespace launchlint
