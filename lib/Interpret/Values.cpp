#include "Interpret/Values.h"
#include "Interpret/Budgets.h"
#include "Model/Arithmetic.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Twine.h"
#include "llvm/Support/SaveAndRestore.h"

namespace launchlint {
namespace {

bool isUninitialised(const Value *Of) {
  const auto *Unknown = dyn_cast<UnknownValue>(Of);
  return Unknown && Unknown->IsUninitialised;
}

unsigned alternativesOf(const Value *Of) {
  const auto *Choice = dyn_cast<ChoiceValue>(Of);
  return Choice ? Choice->Alternatives : 1;
}

/// Of a choice among opaque values: one that code in sight computes, if there is one.
const UnknownValue *nearestOf(const Value *Opaque) {
  const auto *Choice = dyn_cast<ChoiceValue>(Opaque);
  return Choice ? std::ranges::min(nearestOf(Choice->Then), nearestOf(Choice->Else), {},
                                   &UnknownValue::Origin)
                : cast<UnknownValue>(Opaque);
}

template <class T> bool samePlace(const Value *A, const Value *B) {
  const Place &Left = llvm::cast<T>(A)->To, &Right = llvm::cast<T>(B)->To;
  return Left.Root == Right.Root && Left.Path == Right.Path;
}

} // namespace

void collectTerms(const Value *Of, llvm::SmallVectorImpl<const Term *> &Into) {
  if (const auto *Known = dyn_cast<NumberValue>(Of))
    Into.push_back(Known->Is);
  else if (const auto *Whole = dyn_cast<RecordValue>(Of))
    for (const auto &[Which, Held] : Whole->Parts)
      collectTerms(Held, Into);
}

bool pointsInto(const Value *Of, const Object *Root) {
  if (const auto *Pointer = dyn_cast<PointerValue>(Of))
    return Pointer->To.Root == Root;
  if (const auto *Lvalue = dyn_cast<ReferenceValue>(Of))
    return Lvalue->To.Root == Root;
  if (const auto *Choice = dyn_cast<ChoiceValue>(Of))
    return pointsInto(Choice->Then, Root) || pointsInto(Choice->Else, Root);
  if (const auto *Closure = dyn_cast<ClosureValue>(Of))
    return llvm::any_of(Closure->Reaches,
                        [&](const Value *Each) { return pointsInto(Each, Root); });
  const auto *Whole = dyn_cast<RecordValue>(Of);
  return Whole && llvm::any_of(Whole->Parts,
                               [&](const auto &Part) { return pointsInto(Part.second, Root); });
}

const ClosureValue *closureIn(const Value *Of, const ir::Class *Class) {
  if (const auto *Whole = dyn_cast<RecordValue>(Of))
    for (const auto &[Which, Held] : Whole->Parts)
      if (const ClosureValue *Base =
              Which.Field.starts_with("#") ? closureIn(Held, Class) : nullptr)
        return Base;
  const auto *Closure = dyn_cast<ClosureValue>(Of);
  return Closure && Closure->Lambda->refers<ir::Function>()->owner() == Class ? Closure : nullptr;
}

const Value *Values::number(const Term *Is) {
  auto *Made = make<NumberValue>();
  Made->Is = Is;
  return Made;
}

const Value *Values::integer(Number N, NumberType Type) { return number(Terms.constant(N, Type)); }

UnknownValue *Values::unknown(Symbol::Kind Origin, llvm::StringRef Name, llvm::StringRef Reason,
                              const Lineage *Reads) {
  auto *Made = make<UnknownValue>();
  Made->Origin = Origin;
  Made->Name = Name;
  Made->Reason = Reason;
  Made->Reads = Reads;
  return Made;
}

const Value *Values::text(llvm::StringRef Text) {
  if (const Value *Known = Texts.lookup(Text))
    return Known;
  UnknownValue *Made = unknown(Symbol::Untracked, "a literal", "is text");
  Made->Text = keepText(Text);
  return Texts[*Made->Text] = Made;
}

const Value *Values::uninitialised(llvm::StringRef Name) {
  UnknownValue *Made = unknown(Symbol::Untracked, Name, "is not initialised");
  Made->IsUninitialised = true;
  return Made;
}

const Value *Values::unparsed() {
  return unknown(Symbol::Untracked, "an expression", "could not be parsed");
}

const Value *Values::status() {
  constexpr int LargestCode = 10000;
  if (CallsSucceed)
    return integer(0, UnsignedType);
  return number(Terms.symbol({.Origin = Symbol::Status,
                              .Name = "a runtime call",
                              .Reason = "may fail",
                              .Least = 0,
                              .Most = LargestCode},
                             UnsignedType));
}

Key Values::keyOf(const ir::Field *Field) {
  const ir::Class *Owner = Field->owner();
  if (Owner->IsStandard && Owner->Name == "pair")
    return index(Field->Position);
  return {Field->Name, nullptr, Owner->IsUnion};
}

RecordValue *Values::record(llvm::ArrayRef<RecordValue::Part> Listed, const Value *Rest) {
  auto *Made = make<RecordValue>();
  Made->Parts = keep(Listed);
  Made->Rest = Rest;
  return Made;
}

const Value *Values::array(llvm::ArrayRef<const Value *> Elements, const Value *Rest,
                           int64_t Length) {
  llvm::SmallVector<RecordValue::Part> Listed;
  for (const Value *Element : Elements)
    Listed.emplace_back(index(int64_t(Listed.size())), Element);
  RecordValue *Made = record(Listed, Rest);
  Made->Length = Length;
  return Made;
}

const Value *Values::dim3(llvm::ArrayRef<const Value *> Dimensions) {
  auto At = [&](size_t D) {
    return D < Dimensions.size() ? convert(Dimensions[D], UnsignedType) : integer(1, UnsignedType);
  };
  return record({{{"x"}, At(0)}, {{"y"}, At(1)}, {{"z"}, At(2)}}, uninitialised("dim3"));
}

const Value *Values::reference(Place To) {
  auto *Made = make<ReferenceValue>();
  Made->To = To;
  return Made;
}

const Value *Values::pointer(Place To) {
  auto *Made = make<PointerValue>();
  Made->To = To;
  return Made;
}

const Term *Values::symbolOf(const UnknownValue *Of, NumberType Type) {
  if (const Term *Known = Symbols.lookup(Of))
    return Known;
  Of->IsUninitialised = false;
  Symbol Meaning{Of->Origin, Of->Name.str(), Of->Reason.str()};
  Meaning.From = stepOf(Of);
  Meaning.Undeclared = Of->Undeclared;
  if (Of->Twin)
    if (const Term *First = symbolOf(Of->Twin, Type); First->Type == Type)
      Meaning.Twin = First;
  return Symbols[Of] = Terms.symbol(std::move(Meaning), Type);
}

const Term *Values::term(const Value *Of, NumberType Type) {
  if (const auto *Known = dyn_cast<NumberValue>(Of))
    return Terms.convert(Known->Is, Type);
  if (const auto *Unknown = dyn_cast<UnknownValue>(Of)) {
    if (Unknown->Text && Type == BoolType)
      return Terms.truth(true);
    // A symbol that was first needed as a truth value cannot stand for the number later.
    const Term *Stand = symbolOf(Unknown, Type == BoolType ? IntType : Type);
    return Terms.convert(Stand, Type);
  }
  if (const auto *Choice = dyn_cast<ChoiceValue>(Of))
    return Terms.select(Choice->Condition, term(Choice->Then, Type), term(Choice->Else, Type));
  if (isa<ZeroValue>(Of))
    return Terms.constant(0, Type);
  if (Type == BoolType && isa<PointerValue, FunctionValue, ClosureValue, SharedValue>(Of))
    return Terms.truth(true);
  OnLost(Of);
  return symbolOf(
      unknown(Symbol::Untracked, "a value", "is of a kind that is not followed", lineageOf(Of)),
      Type);
}

const Term *Values::truth(const Value *Of) { return term(Of, BoolType); }

const Term *Values::isSet(const Value *Pointer) {
  const Term *Is = truth(Pointer);
  if (const Term *Stand = Symbols.lookup(dyn_cast<UnknownValue>(Pointer)))
    Terms.meaningOf(Stand).IsAddress = true;
  return Is;
}

std::optional<NumberType> Values::typeOf(const Value *Of) const {
  if (const auto *Known = dyn_cast<NumberValue>(Of))
    return Known->Is->Type;
  if (const Term *Stand = Symbols.lookup(dyn_cast<UnknownValue>(Of)))
    return Stand->Type;
  return std::nullopt;
}

NumberType Values::commonType(const Value *Left, const Value *Right) const {
  auto Promoted = [&](const Value *Of) {
    NumberType Type = typeOf(Of).value_or(LongType);
    return !Type.Floating && Type.Bits < IntType.Bits ? IntType : Type;
  };
  auto Rank = [](NumberType Type) { return std::tuple(Type.Floating, Type.Bits, !Type.Signed); };
  return std::ranges::max(Promoted(Left), Promoted(Right), {}, Rank);
}

const Value *Values::convert(const Value *From, NumberType Type) {
  if (const auto *Unknown = dyn_cast<UnknownValue>(From);
      Unknown && !Unknown->Text && Type == BoolType)
    return number(Terms.convert(symbolOf(Unknown, BoolType), Type));
  const auto *Known = dyn_cast<NumberValue>(From);
  if (!Known)
    return number(term(From, Type));
  if (Known->Is->Type == Type)
    return From;
  NumberValue *Made = make(*Known);
  Made->Is = Terms.convert(Known->Is, Type);
  return Made;
}

const Value *Values::withLiteral(const Value *Of, const ir::MacroUse *Literal) {
  const auto *Known = dyn_cast<NumberValue>(Of);
  if (!Known || !Literal)
    return Of;
  NumberValue *Made = make(*Known);
  Made->Literal = Literal;
  return Made;
}

const Value *Values::passedOn(const Value *Of) {
  const auto *Known = dyn_cast<NumberValue>(Of);
  if (!Known || !Elsewhere || (Known->From && Known->From->Elsewhere == Elsewhere))
    return Of;
  NumberValue *Made = make(*Known);
  Made->From = Terms.keep(Lineage{.Left = Known->From, .Elsewhere = Elsewhere});
  return Made;
}

const Value *Values::stamp(const Value *Of, ir::Mark Where) {
  if (const auto *Known = dyn_cast<NumberValue>(Of); Known && !Known->SetAt) {
    NumberValue *Made = make(*Known);
    Made->SetAt = Where;
    // Whatever reads the variable shares this step.
    Made->From =
        Terms.keep(Lineage{.Left = Known->From, .Value = Known->Is, .Elsewhere = Elsewhere});
    return Made;
  }
  const auto *Whole = dyn_cast<RecordValue>(Of);
  if (!Whole)
    return Of;
  llvm::SmallVector<RecordValue::Part, 8> Stamped(Whole->Parts);
  bool Changed = false;
  for (auto &[Which, Held] : Stamped) {
    const Value *Before = std::exchange(Held, stamp(Held, Where));
    Changed |= Before != Held;
  }
  if (!Changed)
    return Of;
  RecordValue *Made = make(*Whole);
  Made->Parts = keep<RecordValue::Part>(Stamped);
  return Made;
}

/// As the count in `list[count++]` is after an `if` or two.
static bool isOneOfFew(const Term *Index, unsigned Tests = budget::TestsInIndex) {
  return Index && Tests && Index->Operation == Op::Select &&
         llvm::all_of(Index->operands().drop_front(), [&](const Term *Arm) {
           return Arm->isConstant() || isOneOfFew(Arm, Tests - 1);
         });
}

const Value *Values::elementAtUnknownIndex(const RecordValue *Of, const Key &Which) {
  if (Of->Length < 1 || Of->Length > budget::Elements) {
    OnLost(Of);
    return unknown(Symbol::Untracked, "an element", "is read at an index that is not known",
                   Terms.keep(Lineage{.Left = lineageOf(Of), .Value = Which.Index}));
  }
  const Value *Picked = part(Of, index(Of->Length - 1));
  for (int64_t Position = Of->Length - 1; Position-- > 0;)
    Picked = merge(Terms.equals(Which.Index, Position), part(Of, index(Position)), Picked);
  return Picked;
}

const Value *Values::partOfUnknown(const UnknownValue *Of, const Key &Which) {
  bool HasPosition = Which.Index && Which.Index->isConstant();
  if (Of->Text && HasPosition && Which.Index->Value >= 0 && Which.Index->Value < Of->Text->size())
    return integer(int8_t((*Of->Text)[size_t(Which.Index->Value)]), {8, true});
  const KnownParts *Known = Of->Known ? Of->Known->find(Which) : nullptr;
  if (Known && Known->Is)
    return number(Known->Is);
  std::string Step = HasPosition   ? "[" + toText(Which.Index->Value) + "]"
                     : Which.Index ? "[...]"
                                   : "." + Which.Field.str();
  // `p->n` reads better than `p[0].n`.
  llvm::StringRef Name = Of->Name;
  if (Which.Field.starts_with("#"))
    Step.clear();
  else if (!Which.Index && Name.consume_back("[0]"))
    Step = (Name.ends_with("->") ? "" : "->") + Which.Field.str();
  // `v[i]` and `v[j]` may be one number, so they cannot both be inputs; nor can a union's members.
  bool MayOverlap = (Which.InUnion || (Which.Index && !HasPosition)) &&
                    Symbol::isInput(Of->Origin) && !Overlapped.insert(Of).second;
  UnknownValue *Child =
      unknown(MayOverlap ? Symbol::Untracked : Of->Origin, keepText(Name + Step), Of->Reason);
  Child->IsUninitialised = Of->IsUninitialised;
  Child->Whole = Of;
  Child->Known = Known;
  Child->Undeclared = Of->Undeclared;
  Child->Writer = Of->Writer;
  if (Symbol::isOpaque(Child->Origin))
    Child->Reads = Terms.keep(Lineage{.Left = stepOf(Of), .Value = Which.Index});
  if (Of->Twin)
    Child->Twin = dyn_cast<UnknownValue>(part(Of->Twin, Which));
  return Child;
}

/// Without being kept, each read would make as many values as the choice has alternatives.
const Value *Values::partOfChoice(const ChoiceValue *Of, const Key &Which) {
  std::tuple Asked(static_cast<const Value *>(Of), Which.Field, Which.Index);
  auto [Made, Item] = PartsOfChoices.lookup(Asked);
  if (!Made) {
    llvm::SaveAndRestore Apart(FurthestItem, int64_t(-1));
    const Value *Then = part(Of->Then, Which), *Else = part(Of->Else, Which);
    Made = Then == Of->Then && Else == Of->Else ? Of : merge(Of->Condition, Then, Else);
    Item = FurthestItem;
    PartsOfChoices[Asked] = {Made, Item};
  }
  FurthestItem = std::max(FurthestItem, Item);
  return Made;
}

const Value *Values::part(const Value *Of, const Key &Which) {
  if (isa<ZeroValue>(Of))
    return Of;
  if (const auto *Choice = dyn_cast<ChoiceValue>(Of))
    return partOfChoice(Choice, Which);
  const auto *Whole = dyn_cast<RecordValue>(Of);
  if (Whole && Whole->Length >= 0 && Which == SizeKey)
    return integer(Whole->Length, SizeType);
  if (Whole && !(Which.Index && !Which.Index->isConstant())) {
    for (const auto &[Listed, Held] : Whole->Parts)
      if (Listed == Which)
        return Held;
    bool IsOutside = Which.Index && Whole->Length >= 0 &&
                     (Which.Index->Value < 0 || Which.Index->Value >= Whole->Length);
    return IsOutside ? uninitialised("an element") : part(Whole->Rest, Which);
  }

  if (const auto *List = dyn_cast<UnknownValue>(Of); List && Symbol::isInput(List->Origin) &&
                                                     !List->IsThis && Which.Index &&
                                                     Which.Index->isConstant())
    FurthestItem = std::max(FurthestItem, int64_t(Which.Index->Value));
  if (const Value *Known = Parts.lookup({Of, Which.Field, Which.Index}))
    return Known;
  const Value *Made;
  if (Whole) {
    Made = elementAtUnknownIndex(Whole, Which);
  } else if (const auto *Unknown = dyn_cast<UnknownValue>(Of)) {
    Made = partOfUnknown(Unknown, Which);
  } else {
    Made = unknown(Symbol::Untracked, Which.Field, "is part of a value that is not followed",
                   lineageOf(Of));
  }
  return Parts[{Of, Which.Field, Which.Index}] = Made;
}

const Value *Values::with(const Value *Of, llvm::ArrayRef<Key> Path, const Value *New) {
  if (Path.empty())
    return New;
  const Key &First = Path.front();
  const auto *Whole = dyn_cast<RecordValue>(Of);
  if (isOneOfFew(First.Index)) {
    auto WithAt = [&](const Term *Index) {
      llvm::SmallVector<Key> Exact(Path);
      Exact.front().Index = Index;
      return with(Of, Exact, New);
    };
    return merge(First.Index->operand(0), WithAt(First.Index->operand(1)),
                 WithAt(First.Index->operand(2)));
  }
  const Value *Inner = nullptr;
  if (!First.Index || First.Index->isConstant())
    Inner = with(part(Of, First), Path.drop_front(), New);
  if (!Inner || (Whole && First.Index && Whole->Parts.size() > budget::Elements)) {
    OnLost(Of);
    OnLost(New);
    return unknown(Symbol::Untracked, "an array", "is written at an index that is not followed",
                   Terms.keep(Lineage{lineageOf(Of), lineageOf(New), First.Index}));
  }
  if (First.InUnion) {
    // An address in it can be read back as another member.
    OnLost(New);
    return record({{First, Inner}}, unknown(Symbol::Untracked, "a union", "holds another member"));
  }
  if (!Whole)
    return record({{First, Inner}}, Of);

  llvm::SmallVector<RecordValue::Part, 8> Listed(Whole->Parts);
  llvm::erase_if(Listed,
                 [&](const auto &Each) { return Each.first.InUnion && Each.first != First; });
  auto *Found = llvm::find_if(Listed, [&](const auto &Each) { return Each.first == First; });
  if (Found == Listed.end())
    Listed.emplace_back(First, Inner);
  else
    Found->second = Inner;
  RecordValue *Made = make(*Whole);
  Made->Parts = keep<RecordValue::Part>(Listed);
  return Made;
}

bool Values::same(const Value *A, const Value *B) {
  if (A == B || A->Form != B->Form)
    return A == B;
  if (const auto *Left = dyn_cast<NumberValue>(A))
    return Left->Is == llvm::cast<NumberValue>(B)->Is;
  if (const auto *Left = dyn_cast<FunctionValue>(A)) {
    const auto *Right = llvm::cast<FunctionValue>(B);
    return Left->Declaration == Right->Declaration && Left->Bindings == Right->Bindings;
  }
  return (isa<PointerValue>(A) && samePlace<PointerValue>(A, B)) ||
         (isa<ReferenceValue>(A) && samePlace<ReferenceValue>(A, B));
}

const Value *Values::mergeRecords(const Term *Condition, const Value *Then, const Value *Else) {
  const auto *Left = dyn_cast<RecordValue>(Then), *Right = dyn_cast<RecordValue>(Else);
  llvm::SmallVector<RecordValue::Part, 8> Listed;
  for (const RecordValue *Side : {Left, Right})
    for (const auto &[Which, Held] : Side ? Side->Parts : llvm::ArrayRef<RecordValue::Part>())
      if (!llvm::is_contained(llvm::make_first_range(Listed), Which))
        Listed.emplace_back(Which, merge(Condition, part(Then, Which), part(Else, Which)));
  Handled += int64_t(Listed.size());
  int64_t LeftLength = Left ? Left->Length : -1, RightLength = Right ? Right->Length : -1;
  if (LeftLength != RightLength && !llvm::is_contained(llvm::make_first_range(Listed), SizeKey))
    Listed.emplace_back(SizeKey, merge(Condition, part(Then, SizeKey), part(Else, SizeKey)));
  RecordValue *Made =
      record(Listed, merge(Condition, Left ? Left->Rest : Then, Right ? Right->Rest : Else));
  if (Left && Right) {
    Made->Length = Left->Length == Right->Length ? Left->Length : -1;
    Made->Class = Left->Class == Right->Class ? Left->Class : nullptr;
  }
  return Made;
}

const Value *Values::merge(const Term *Condition, const Value *Then, const Value *Else) {
  if (Condition->isConstant())
    return Condition->is(0) ? Else : Then;
  if (same(Then, Else) || isUninitialised(Else))
    return Then;
  if (isUninitialised(Then))
    return Else;
  const auto *Left = dyn_cast<NumberValue>(Then), *Right = dyn_cast<NumberValue>(Else);
  bool HoldsLvalue =
      isa<ReferenceValue, SharedValue>(Then) || isa<ReferenceValue, SharedValue>(Else);
  if ((Left || Right) && !HoldsLvalue) {
    NumberValue *Made = make(Left ? *Left : *Right);
    NumberType Type = Made->Is->Type;
    if (Left && Right && Right->Is->Type.max() > Type.max())
      Type = Right->Is->Type;
    Made->Is = Terms.select(Condition, term(Then, Type), term(Else, Type));
    Made->From = Terms.join(Left ? Left->From : nullptr, Right ? Right->From : nullptr);
    // It may stand for "none", which the size that is computed from it no longer shows.
    if ((Left && Left->Is->is(-1)) || (Right && Right->Is->is(-1)))
      Made->From = Terms.keep(Lineage{.Left = Made->From, .Value = Made->Is});
    Made->Then = Left;
    Made->Else = Right;
    return Made;
  }
  if ((isa<RecordValue>(Then) || isa<RecordValue>(Else)) && !HoldsLvalue)
    return mergeRecords(Condition, Then, Else);

  return choose(Condition, Then, Else);
}

const Value *Values::choose(const Term *Condition, const Value *Then, const Value *Else) {
  ChoiceValue Both;
  Both.Condition = Condition;
  Both.Then = Then;
  Both.Else = Else;
  Both.Alternatives = alternativesOf(Then) + alternativesOf(Else);
  Unknowns One = Unknowns::of(Then), Other = Unknowns::of(Else);
  Both.Holds = {One.All && Other.All, One.AnyOpaque || Other.AnyOpaque,
                One.AllOpaque && Other.AllOpaque};
  if (Both.Alternatives <=
      (Both.Holds.AllOpaque ? budget::OpaqueAlternatives : budget::Alternatives))
    return make(Both);

  OnLost(Then);
  OnLost(Else);
  const Lineage *Reads = Terms.keep(Lineage{lineageOf(Then), lineageOf(Else), Condition});
  return Both.Holds.AllOpaque
             ? another(&Both, Reads)
             : unknown(Symbol::Untracked, "a value", "has too many alternatives", Reads);
}

const Value *Values::another(const Value *Opaque, const Lineage *Reads) {
  const UnknownValue *Model = nearestOf(Opaque);
  UnknownValue *Made = unknown(Model->Origin, Model->Name, Model->Reason, Reads);
  Made->Writer = Model->Writer;
  Made->Undeclared = Model->Undeclared;
  return Made;
}

const Value *Values::map(const Value *Of, llvm::function_ref<const Value *(const Value *)> Apply) {
  const auto *Choice = dyn_cast<ChoiceValue>(Of);
  if (!Choice)
    return Apply(Of);
  const Value *Then = map(Choice->Then, Apply), *Else = map(Choice->Else, Apply);
  return Then == Choice->Then && Else == Choice->Else ? Of : merge(Choice->Condition, Then, Else);
}

} // namespace launchlint
