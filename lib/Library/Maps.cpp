#include "Library/Maps.h"
#include "Interpret/Budgets.h"
#include "Library/Containers.h"
#include "Library/Texts.h"

namespace launchlint {
namespace {

constexpr Key UsedKey{"#used"}, ItemKey{"#item"}, EndSlot{"#end"};

bool isSet(const ir::Class *Class) { return Class->Name.ends_with("set"); }
bool isOrdered(const ir::Class *Class) { return !Class->Name.starts_with("unordered_"); }

/// One that compares its keys in a way of its own is not followed.
bool isMap(const ir::Class *Class) {
  if (!Class || !Class->IsStandard ||
      !isOneOf(Class->Name, {"map", "set", "unordered_map", "unordered_set"}))
    return false;
  return llvm::any_of(llvm::drop_begin(elementTypesOf(Class)), [](const ir::Type *Each) {
    return Each->Record && Each->Record->IsStandard &&
           isOneOf(Each->Record->Name, {"less", "equal_to"});
  });
}

bool isIterator(StringRef Class) {
  return isOneOf(Class, {"_Rb_tree_iterator", "_Rb_tree_const_iterator", "_Node_iterator",
                         "_Node_const_iterator", "_Node_iterator_base"});
}

bool isTuple(const ir::Type *Type) {
  return Type->Record && Type->Record->IsStandard && isOneOf(Type->Record->Name, {"pair", "tuple"});
}

/// The paths on which all keys are known. On the others, it was merged with an unknown map.
const Term *followedIf(TermPool &Terms, const Value *Held) {
  if (const auto *Whole = dyn_cast<RecordValue>(Held))
    return followedIf(Terms, Whole->Rest);
  if (const auto *Choice = dyn_cast<ChoiceValue>(Held))
    return Terms.select(Choice->Condition, followedIf(Terms, Choice->Then),
                        followedIf(Terms, Choice->Else));
  return Terms.truth(isa<ZeroValue>(Held));
}

llvm::SmallVector<Key> slotsOf(const Value *Held) {
  llvm::SmallVector<Key> Found;
  if (const auto *Whole = dyn_cast<RecordValue>(Held))
    llvm::copy_if(llvm::make_first_range(Whole->Parts), std::back_inserter(Found),
                  [](const Key &Each) { return Each.Index; });
  return Found;
}

bool isFollowedIterator(const Value *Held) {
  if (const auto *Choice = dyn_cast<ChoiceValue>(Held))
    return isFollowedIterator(Choice->Then) || isFollowedIterator(Choice->Else);
  const auto *Pointer = dyn_cast<PointerValue>(Held);
  return Pointer && Pointer->To.Path.size() >= 2 && Pointer->To.Path.back() == ItemKey;
}

const Key &slotOf(const Value *Iterator) {
  return cast<PointerValue>(Iterator)->To.Path.drop_back().back();
}

bool isEnd(const Value *Iterator) {
  return isa<PointerValue>(Iterator) && isFollowedIterator(Iterator) && slotOf(Iterator) == EndSlot;
}

/// Nothing may read through the end, so it need not be told from the other alternatives.
const Value *withoutEnd(Values &Make, const Value *Iterator) {
  const auto *Choice = dyn_cast<ChoiceValue>(Iterator);
  if (!Choice)
    return Iterator;
  const Value *Then = withoutEnd(Make, Choice->Then), *Else = withoutEnd(Make, Choice->Else);
  return isEnd(Then) ? Else : isEnd(Else) ? Then : Make.merge(Choice->Condition, Then, Else);
}

} // namespace

bool Maps::addDigits(const Value *Given, const ir::Type *Type, Digits &Into) {
  if (isTuple(Type))
    return llvm::all_of(llvm::enumerate(elementTypesOf(Type->Record)), [&](const auto &Each) {
      return addDigits(Make.part(Given, Make.index(int64_t(Each.index()))), Each.value(), Into);
    });
  const Term *Digit = nullptr;
  if (std::optional<NumberType> Number = Type->number(); Number && !Number->Floating)
    Digit = cast<NumberValue>(Run.coerce(Given, Type))->Is;
  else if (isString(Type->Record))
    Digit = identityOfText(Run, Given, Type);
  Into.push_back(Digit);
  return Digit;
}

/// Null unless the conversion is one that keeps the value.
const Value *Maps::adapt(const Value *Given, const ir::Type *From, const ir::Type *To) {
  From = From->withoutReference();
  Given = Run.load(Store.load(Given));
  if (From->number() && (To->number() || ir::isDim3(To)))
    return Run.coerce(Run.coerce(Given, From), To);
  if (isString(To->Record))
    return textIn(Run, Given, From);
  return From->plain() == To->plain() ? Given : nullptr;
}

/// From a set's key, a pair, or a key and a value.
std::optional<Maps::Entry> Maps::entryOf(const ir::Class *Class, ArrayRef<const Value *> Given,
                                         ArrayRef<const ir::Type *> Types) {
  if (!isSet(Class) && Given.size() == 1 && Types[0]->className() == "pair" && isTuple(Types[0]))
    return entryOf(Class,
                   {Store.member(Given[0], Make.index(0)), Store.member(Given[0], Make.index(1))},
                   elementTypesOf(Types[0]->Record));
  if (Given.size() != (isSet(Class) ? 1 : 2))
    return std::nullopt;
  llvm::SmallVector<const ir::Type *> Own = elementTypesOf(Class);
  llvm::SmallVector<const Value *, 2> Parts;
  for (auto [Each, From, To] : llvm::zip(Given, Types, Own))
    Parts.push_back(adapt(Each, From, To));
  Entry Made;
  if (llvm::is_contained(Parts, nullptr) || !addDigits(Parts[0], Own[0], Made.Which))
    return std::nullopt;
  Made.Item = isSet(Class) ? Parts[0] : Make.array(Parts, Make.zero(), 2);
  return Made;
}

/// Null where it takes the order of a text that is not known.
const Term *Maps::isLess(const Digits &Left, const Digits &Right) {
  const Term *Result = Terms.truth(false);
  for (auto [A, B] : llvm::zip(llvm::reverse(Left), llvm::reverse(Right))) {
    if (A->Type == TextType && (!A->isConstant() || !B->isConstant()))
      return nullptr;
    const Term *Less = A->Type == TextType
                           ? Terms.truth(Terms.textOf(A->Value) < Terms.textOf(B->Value))
                           : Terms.binary(Op::Less, A, B);
    Result = Terms.either(Less, Terms.both(Terms.binary(Op::Equal, A, B), Result));
  }
  return Result;
}

const Term *Maps::isUsed(const Value *Held, const Key &Slot) {
  return Make.truth(Make.part(Make.part(Held, Slot), UsedKey));
}

/// Absent unless the keys are the same constants on every path.
std::optional<llvm::SmallVector<Key>> Maps::slotsInOrder(const Value *Held) {
  if (!followedIf(Terms, Held)->is(1))
    return std::nullopt;
  llvm::SmallVector<Key> Used = slotsOf(Held);
  llvm::erase_if(Used, [&](const Key &Slot) { return isUsed(Held, Slot)->is(0); });
  for (const Key &Slot : Used)
    if (!isUsed(Held, Slot)->is(1) || !llvm::all_of(keyIn(Slot), std::mem_fn(&Term::isConstant)))
      return std::nullopt;
  llvm::sort(Used, [&](const Key &A, const Key &B) { return isLess(keyIn(A), keyIn(B))->is(1); });
  return Used;
}

/// The slots that may hold the key. At most one does.
llvm::SmallVector<Maps::Match> Maps::lookUp(const Value *Map, const Digits &Wanted) {
  const Value *Held = Store.load(Map);
  llvm::SmallVector<Match> Matches;
  for (const Key &Slot : slotsOf(Held)) {
    const Term *Holds = isUsed(Held, Slot);
    for (auto [Its, Other] : llvm::zip(keyIn(Slot), Wanted))
      Holds = Terms.both(Holds, Terms.binary(Op::Equal, Its, Other));
    if (!Holds->is(0))
      Matches.push_back({Slot, Holds});
  }
  return Matches;
}

const Term *Maps::anyOf(ArrayRef<Match> Matches) {
  const Term *Any = Terms.truth(false);
  for (const Match &Each : Matches)
    Any = Terms.either(Any, Each.Holds);
  return Any;
}

const Value *Maps::itemIn(const Value *Map, const Key &Slot) {
  return Store.member(Store.member(Map, Slot), ItemKey);
}

/// The item of the first match, as an lvalue. Without `Otherwise`, one of them is sure to hold.
const Value *Maps::pick(const Value *Map, ArrayRef<Match> Matches, const Value *Otherwise) {
  for (const Match &Each : llvm::reverse(Matches)) {
    const Value *Item = itemIn(Map, Each.Slot);
    Otherwise = Otherwise ? Make.merge(Each.Holds, Item, Otherwise) : Item;
  }
  return Otherwise ? Otherwise : Make.zero();
}

const Value *Maps::iteratorTo(const Value *Map, ArrayRef<Match> Matches) {
  return Store.addressOf(pick(Map, Matches, itemIn(Map, EndSlot)));
}

const Value *Maps::empty() {
  return Make.record({{SizeKey, Make.integer(0, SizeType)}}, Make.zero());
}

void Maps::resize(const Value *Map, Op Change, const Term *Condition) {
  const Value *Size = Store.member(Map, SizeKey);
  const Term *Changed = Terms.binary(Change, Make.term(Store.load(Size), SizeType),
                                     Terms.convert(Condition, SizeType));
  Store.store(Size, Make.merge(followedIf(Terms, Store.load(Map)), Make.number(Changed),
                               Run.untracked(nullptr, "is the size of a map that is not known")));
}

/// Returns whether the key was new.
const Term *Maps::insert(const Value *Map, const Entry &New) {
  const Term *IsNew = Terms.negate(anyOf(lookUp(Map, New.Which)));
  if (IsNew->is(0))
    return IsNew;
  auto [Numbered, IsFirst] = Slots.try_emplace(New.Which, Keys.size());
  if (IsFirst)
    Keys.push_back(New.Which);
  Key Slot = Make.index(Numbered->second);
  const Term *WasUsed = isUsed(Store.load(Map), Slot);
  const Value *Item = Make.merge(WasUsed, Store.load(itemIn(Map, Slot)), New.Item);
  Store.store(Store.member(Map, Slot),
              Make.record({{UsedKey, Make.number(Terms.either(WasUsed, IsNew))}, {ItemKey, Item}},
                          Make.zero()));
  resize(Map, Op::Add, IsNew);
  return IsNew;
}

/// From nothing, or from a braced list.
const Value *Maps::construct(const Call &Made) {
  size_t Given = llvm::count_if(Made.Written, std::not_fn(&ir::Node::IsDefault));
  if (Given == 0)
    return empty();
  const auto *List = dyn_cast<RecordValue>(Store.load(Made.Arguments[0]));
  if (Given > 1 || Made.Written[0]->Type->className() != "initializer_list" || !List ||
      List->Length < 0 || List->Length >= budget::Elements)
    return nullptr;
  unsigned FirstId = Store.nextId();
  const Value *Map = Store.allocate(empty(), {.IsScoped = true});
  for (int64_t Position = 0; Map && Position < List->Length; ++Position) {
    if (std::optional<Entry> New = entryOf(Made.owner(), Make.part(List, Make.index(Position)),
                                           elementTypesOf(Made.Written[0]->Type->Record)))
      insert(Map, *New);
    else
      Map = nullptr;
  }
  const Value *Filled = Map ? Store.load(Map) : nullptr;
  Store.release(FirstId);
  return Filled;
}

const Value *Maps::callInsert(const Call &Made) {
  llvm::SmallVector<const ir::Type *, 2> Types;
  for (const ir::Node *Each : Made.Written) {
    // What is moved from is left in a state that is not known.
    if (Each->IsXvalue && Each->Op != ir::Opcode::Temporary && Each->Type->Record &&
        !Each->Type->Record->IsTriviallyCopyable)
      return nullptr;
    Types.push_back(Each->Type);
  }
  std::optional<Entry> New = entryOf(Made.owner(), Made.Arguments, Types);
  if (!New || Made.Site->Type->className() != "pair")
    return nullptr;
  New->Item = Make.stamp(New->Item, Made.Site->At);
  const Term *IsNew = insert(Made.Object, *New);
  const Value *Item = pick(Made.Object, lookUp(Made.Object, New->Which), nullptr);
  if (Made.Name == "insert_or_assign")
    Store.store(Store.member(Item, Make.index(1)), Make.part(New->Item, Make.index(1)));
  return Make.array({Store.addressOf(Item), Make.number(IsNew)}, Make.zero(), 2);
}

const Value *Maps::callBound(const Call &Made, const Digits &Wanted) {
  std::optional<llvm::SmallVector<Key>> Order = slotsInOrder(Store.read(Made.Object));
  if (!Order)
    return nullptr;
  bool IsUpper = Made.Name == "upper_bound";
  llvm::SmallVector<Match> Matches;
  for (const Key &Slot : *Order) {
    const Term *Less = IsUpper ? isLess(Wanted, keyIn(Slot)) : isLess(keyIn(Slot), Wanted);
    if (!Less)
      return nullptr;
    Matches.push_back({Slot, IsUpper ? Less : Terms.negate(Less)});
  }
  return iteratorTo(Made.Object, Matches);
}

const Value *Maps::callWithKey(const Call &Made, const Digits &Wanted) {
  const Value *Map = Made.Object;
  if (isOneOf(Made.Name, {"lower_bound", "upper_bound"}))
    return callBound(Made, Wanted);
  llvm::SmallVector<Match> Matches = lookUp(Map, Wanted);
  const Term *IsThere = anyOf(Matches);
  if (Made.Name == "find")
    return iteratorTo(Map, Matches);
  if (Made.Name == "erase") {
    for (const auto &[Slot, Holds] : Matches)
      Store.store(Store.member(Store.member(Map, Slot), UsedKey),
                  Make.number(Terms.both(isUsed(Store.load(Map), Slot), Terms.negate(Holds))));
    resize(Map, Op::Sub, IsThere);
  }
  if (isOneOf(Made.Name, {"contains", "count", "erase"}))
    return Run.coerce(Make.number(IsThere), Made.Site->Type);

  if (Made.Name == "at") {
    // It throws for a key that it lacks, but an opaque one is taken to be there.
    const Term *Followed = followedIf(Terms, Store.load(Map));
    const Term *GoesOn = Terms.select(Followed, IsThere, Terms.truth(true));
    if (!GoesOn->is(1))
      Run.countEffect();
    if (llvm::none_of(Wanted, std::mem_fn(&Term::dependsOnOpaque)))
      Run.require(GoesOn);
  } else if (!IsThere->is(1)) {
    llvm::SmallVector<const ir::Type *> Types = elementTypesOf(Made.owner());
    const Value *Fresh = isMap(Types[1]->Record) ? empty() : nullptr;
    if (!Fresh && (!Types[1]->Record || Types[1]->Record->IsDim3))
      Fresh = Run.constructFrom(Types[1], {.Site = Made.Site});
    if (!Fresh)
      Fresh = Run.untracked(Made.Site, "is made by a map for a new key");
    const Value *Which = adapt(Made.Arguments[0], Made.Written[0]->Type, Types[0]);
    insert(Map, {Wanted, Make.array({Which, Fresh}, Make.zero(), 2)});
    Matches = lookUp(Map, Wanted);
  }
  return Store.member(pick(Map, Matches, nullptr), Make.index(1));
}

const Value *Maps::callMethod(const Call &Made) {
  const ir::Class *Class = Made.owner();
  ir::Operator Operator = Made.Callee->Operator;
  if (Made.Name == "clear" || Operator == ir::Operator::Assign) {
    const Value *New = construct(Made);
    if (New)
      Run.store(Made.Object, New, Made.Site->At);
    return New ? Made.Object : nullptr;
  }
  const Value *Held = Store.read(Made.Object);
  if (!isa<RecordValue>(Held) || followedIf(Terms, Held)->is(0) ||
      cast<RecordValue>(Held)->Parts.size() >= budget::Elements)
    return nullptr;
  if (isOneOf(Made.Name, {"end", "cend"}) && Made.Arguments.empty())
    return iteratorTo(Made.Object, {});
  if (isOneOf(Made.Name, {"begin", "cbegin"}) && isOrdered(Class)) {
    std::optional<llvm::SmallVector<Key>> Order = slotsInOrder(Held);
    if (!Order)
      return nullptr;
    return Store.addressOf(itemIn(Made.Object, Order->empty() ? EndSlot : Order->front()));
  }
  if (isOneOf(Made.Name, {"emplace", "insert", "insert_or_assign", "try_emplace"}))
    return callInsert(Made);
  if (Made.Arguments.size() != 1 || (Operator != ir::Operator::Subscript &&
                                     !isOneOf(Made.Name, {"at", "contains", "count", "erase",
                                                          "find", "lower_bound", "upper_bound"})))
    return nullptr;
  const ir::Type *KeyType = elementTypesOf(Class).front(), *Given = Made.Written[0]->Type;
  // A transparent comparison takes a number of another type as it is.
  if (Given->number() != KeyType->number())
    return nullptr;
  const Value *Which = adapt(Made.Arguments[0], Given, KeyType);
  Digits Wanted;
  return Which && addDigits(Which, KeyType, Wanted) ? callWithKey(Made, Wanted) : nullptr;
}

/// Null unless the order of its map is known. Beyond either end, it is the end.
const Value *Maps::moved(const Value *Iterator, int64_t Step) {
  bool IsKnown = true;
  const Value *Result = Make.map(Iterator, [&](const Value *Each) {
    IsKnown &= isFollowedIterator(Each);
    if (!IsKnown)
      return Each;
    const Place &To = cast<PointerValue>(Each)->To;
    const Value *Map = Make.reference({To.Root, To.Path.drop_back(2)});
    std::optional<llvm::SmallVector<Key>> Order = slotsInOrder(Store.load(Map));
    if (!Order) {
      IsKnown = false;
      return Each;
    }
    auto Position = size_t(llvm::find(*Order, slotOf(Each)) - Order->begin() + Step);
    return Store.addressOf(itemIn(Map, Position < Order->size() ? (*Order)[Position] : EndSlot));
  });
  return IsKnown ? Result : nullptr;
}

const Value *Maps::callIterator(const Call &Made) {
  const Value *Iterator = Made.Object ? Made.Object : Made.Arguments[0];
  const Value *Held = Store.load(Iterator);
  if (!isFollowedIterator(Held))
    return nullptr;
  ir::Operator Operator = Made.Callee->Operator;
  if (Made.Callee->IsConstructor)
    return Held;
  if (Operator == ir::Operator::Mul || Operator == ir::Operator::Arrow) {
    Held = withoutEnd(Make, Held);
    return Operator == ir::Operator::Mul ? Store.dereference(Held) : Held;
  }
  if (Operator == ir::Operator::Increment || Operator == ir::Operator::Decrement) {
    const Value *Next = Made.owner()->Name.starts_with("_Rb_tree")
                            ? moved(Held, Operator == ir::Operator::Increment ? 1 : -1)
                            : nullptr;
    if (!Next)
      return nullptr;
    Store.store(Iterator, Next);
    return Made.Arguments.empty() ? Iterator : Held;
  }
  if (!ir::isEquality(Operator))
    return nullptr;
  const Value *Undecided =
      Run.coerce(Make.unknown(Symbol::Untracked, Make.describe(Made.Site),
                              "compares iterators that are not followed", Run.readsOf(Made)),
                 Made.Site->Type);
  return Make.map(Held, [&](const Value *Left) {
    return Make.map(Store.load(Made.Arguments.back()), [&](const Value *Right) {
      if (!isFollowedIterator(Left) || !isFollowedIterator(Right))
        return Undecided;
      return Make.number(
          Terms.truth(Values::same(Left, Right) == (Operator == ir::Operator::Equal)));
    });
  });
}

const Value *Maps::call(const Call &Made) {
  if (!Made.Callee || !Made.Site || Made.Arguments.size() != Made.Written.size())
    return nullptr;
  bool Constructs = Made.Callee->IsConstructor;
  if (Constructs ? Made.Object != nullptr : !Made.isResolved())
    return nullptr;
  const ir::Class *Class = Made.owner();
  if (Class
          ? isIterator(Class->Name) && (Made.Object || Made.Arguments.size() == 1)
          : ir::isEquality(Made.Callee->Operator) && isIterator(Made.Written[0]->Type->className()))
    return callIterator(Made);
  if (Made.Callee->IsStandard && isOneOf(Made.Name, {"next", "prev"}) && Made.Written.size() == 2 &&
      Made.Written[0]->Type->className().starts_with("_Rb_tree") &&
      Make.term(Store.load(Made.Arguments[1]), LongType)->is(1))
    return moved(Store.load(Made.Arguments[0]), Made.Name == "next" ? 1 : -1);
  if (!isMap(Class))
    return nullptr;
  if (Constructs)
    return construct(Made);
  const Value *Result = Made.Object ? callMethod(Made) : nullptr;
  if (!Result)
    return nullptr;
  const Term *Followed = followedIf(Terms, Store.read(Made.Object));
  if (Followed->is(1))
    return Result;
  return Make.merge(Followed, Result,
                    Make.unknown(Symbol::Untracked, Make.describe(Made.Site),
                                 "is read from a map that is not known", Run.readsOf(Made)));
}

std::optional<Traversal> Maps::traverse(const Value *Range, const ir::Class *Class) {
  const Value *Held = Store.load(Range);
  std::optional<llvm::SmallVector<Key>> Order =
      isMap(Class) && isa<RecordValue>(Held) ? slotsInOrder(Held) : std::nullopt;
  if (!Order)
    return std::nullopt;
  Traversal Made{.Length = Terms.constant(Order->size(), SizeType),
                 .IsOrdered = isOrdered(Class) || Order->size() < 2};
  for (const Key &Slot : *Order)
    Made.Items.push_back(itemIn(Range, Slot));
  return Made;
}

} // namespace launchlint
