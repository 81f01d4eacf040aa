#include "Interpret/InPlace.h"
#include "Interpret/Interpreter.h"
#include "Interpret/LibraryCalls.h"
#include "models/sizes.h"

namespace launchlint {
namespace {

constexpr llvm::StringLiteral UnknownType = "has a type that is not known";

bool isIdleComma(const ir::Node *Argument) { return Argument->IsIdle && Argument->IsParenthesised; }

/// The one constructor that takes so many arguments.
const ir::Function *onlyConstructor(const ir::Class *Class, size_t Arguments) {
  const ir::Function *Only = nullptr;
  for (const ir::Function *Each : *Class->Methods)
    if (Each->IsConstructor && !Each->Copies && Each->LeastArguments <= Arguments &&
        Arguments <= Each->Arity && std::exchange(Only, Each))
      return nullptr;
  return Only;
}

/// Whether a type that is not known, or one that it is an alias of, is named like `real`.
bool mayHoldFractions(const ir::Type *Type) {
  for (; Type && Type->IsDependent && !Type->HasAuto; Type = Type->Means)
    if (models::FractionWords.matches(Type->Name))
      return true;
  return false;
}

} // namespace

const Value *Objects::emptyObject(const ir::Class *Class, bool Zeroed) {
  RecordValue *Made = Make.record({}, Zeroed ? Make.zero() : Make.uninitialised(Class->Name));
  Made->Class = Class;
  return Made;
}

/// The same fields, all unknown. Each still tells whether anything outside has a say in it.
const Value *Objects::blurred(const Value *Known, StringRef Reason) {
  const auto *Whole = dyn_cast<RecordValue>(Known);
  UnknownValue *Any = Make.unknown(Symbol::Untracked, "an expression", Reason,
                                   Terms.join(Whole ? Read : nullptr, Make.lineageOf(Known)));
  for (const auto &[Which, Held] : Whole ? Whole->Parts : ArrayRef<RecordValue::Part>())
    Make.settlePart(Any, Which, blurred(Held, Reason));
  return Any;
}

/// Reads the object in which a value was built, and ends its life.
const Value *Objects::takeOut(const Value *Temporary, unsigned FirstId) {
  const Value *Built = Store.load(Temporary);
  const Object *Root = cast<ReferenceValue>(Temporary)->To.Root;
  if (Root->Escaped || pointsInto(Built, Root)) {
    Store.escape(Built);
    Built = blurred(Built, Root->Escaped ? "hands out its address while it is made"
                                         : "points into itself");
  }
  Store.release(FirstId);
  return Built;
}

const Value *Objects::initialValue(const ir::Type *Type, const Node *Initialiser) {
  if (!Initialiser) {
    if (Type->Length)
      return Make.array({}, Make.uninitialised("an element"), *Type->Length);
    return Type->IsDependent ? Make.unknown(Symbol::Unseen, "a variable", UnknownType)
                             : Make.uninitialised("a variable");
  }
  // It is made in its place, and ends with that.
  if (Initialiser->Op == Opcode::Destroy)
    Initialiser = Initialiser->operand(0);
  // These two have no meaning of their own when an operand or the type is not known.
  if (Initialiser->Op == Opcode::Arguments ||
      (Initialiser->Op == Opcode::List &&
       (Initialiser->Type->is(ir::TypeKind::Void) || Initialiser->IsUntyped)))
    return build(Type, Initialiser->Operands, Initialiser);
  const Value *Initial = Run.valueOf(Initialiser);
  return coerce(isDim3(Type) ? asDim3(Initial, Initialiser) : Initial, Type);
}

const Value *Objects::boundValue(const ir::Type *Type, const Node *Initialiser) {
  return Type->isReference() ? Run.evaluate(Initialiser) : initialValue(Type, Initialiser);
}

/// An input of unknown type may be a number, whose y and z are then no inputs.
const Value *Objects::asDim3(const Value *From, const Node *Written) {
  if (!isa<UnknownValue>(From) || !Written->IsUntyped)
    return From;
  if (Make.typeOf(From))
    return Make.dim3(From);
  auto Other = [&] { return Run.untracked(Written, "has a type that is not known"); };
  bool IsNamed = bare(Written)->Op == Opcode::Call || !cast<UnknownValue>(From)->Undeclared.empty();
  return Make.dim3({IsNamed ? From : Make.part(From, {"x"}), Other(), Other()});
}

void Objects::nameValues(const Value *Number, const ir::Enum *Enum) {
  const Term *Input = stripConversions(cast<NumberValue>(Number)->Is);
  if (!Input->Unknown || Input->Unknown->Named || !Enum || Enum->IsDependent)
    return;
  auto [Entry, IsNew] = Enums.try_emplace(Enum);
  if (IsNew) {
    Enumerators Named;
    std::string Scope = Enum->IsScoped ? Enum->Name.str() + "::" : "";
    for (const ir::Enumerator &Each : *Enum->Enumerators) {
      if (Each.IsUnknown)
        return;
      // No caller passes the mark that counts the others.
      bool IsMark = models::InvalidEnumeratorWords.matches(Each.Name) ||
                    (&Each == &Enum->Enumerators->back() && Named.size() > 1 &&
                     models::LastEnumeratorWords.matches(Each.Name));
      if (!IsMark)
        Named.emplace_back(Each.Value, Scope + Each.Name.str());
    }
    llvm::sort(Named);
    Entry->second = Named.empty() ? nullptr : Terms.keep(std::move(Named));
  }
  Terms.meaningOf(Input).Named = Entry->second;
}

const Value *Objects::coerce(const Value *From, const ir::Type *Type) {
  if (Type->is(ir::TypeKind::None))
    return From;
  if (std::optional<NumberType> Number = Run.numberTypeOf(Type)) {
    const Value *Converted = Make.convert(From, *Number);
    if (isa<UnknownValue>(From) && Type->is(ir::TypeKind::Enum))
      nameValues(Converted, Type->Enum);
    return Converted;
  }
  if (isDim3(Type) && isa<NumberValue>(From))
    return Make.dim3(From);
  // Without types, a braced list is kept as an array until it is known what it initialises.
  const auto *List = dyn_cast<RecordValue>(From);
  if (List && List->Length >= 0 && isDim3(Type))
    return Make.dim3(llvm::to_vector(llvm::make_second_range(List->Parts)));
  if (isa<NumberValue>(From) && !Type->IsUndeduced &&
      (!Type->IsDependent || Type->IsDependentClass || mayHoldFractions(Type)))
    return Type->is(ir::TypeKind::Pointer) && cast<NumberValue>(From)->Is->is(0)
               ? Make.zero()
               : Run.untracked(nullptr, UnknownType);
  return From;
}

const Value *Objects::makeDim3(Nodes Arguments) {
  llvm::SmallVector<const Value *, 3> Dimensions;
  for (const Node *Argument : Arguments.take_front(3))
    Dimensions.push_back(Run.valueOf(Argument));
  if (Dimensions.empty())
    return Make.dim3({});
  bool HasOne = Arguments.size() == 1 || Arguments[1]->IsDefault;
  // A lone argument that is no number is another dim3, or may be one.
  if (HasOne && !Make.typeOf(Dimensions[0]))
    return asDim3(Dimensions[0], Arguments[0]);
  if (const Node *Comma = bare(Arguments[0]); HasOne && isIdleComma(Comma)) {
    NumberValue *Marked = Make.make(*cast<NumberValue>(Make.convert(Dimensions[0], UnsignedType)));
    Marked->Comma = Comma;
    Dimensions[0] = Marked;
  }
  return Make.dim3(Dimensions);
}

const Value *Objects::evaluateBuild(const Node *Build) {
  const auto *Type = Build->refers<ir::Type>();
  return Build->IsBraced ? initialValue(Type, Build->operand(0))
                         : build(Type, Build->Operands, Build);
}

/// Initialises an object by the shape of the arguments alone, where the compiler did not.
const Value *Objects::build(const ir::Type *Type, Nodes Arguments, const Node *Site) {
  const ir::Type *Plain = Run.Generic.resolve(Type, Current).Is;
  bool Expands = llvm::any_of(Arguments, std::mem_fn(&Node::Expands));
  const ir::Class *Class = Plain->Record && Plain->Record->IsDefined ? Plain->Record : nullptr;
  if (!Expands && isDim3(Plain))
    return makeDim3(Arguments);
  if (Arguments.size() == 1 && !Class && !Plain->is(ir::TypeKind::Array) &&
      (!Plain->IsDependentClass || Arguments[0]->IsUntyped) &&
      (!Plain->IsDependent || Plain->HasAuto || Arguments[0]->isRvalue() ||
       Arguments[0]->Type->IsConst))
    return coerce(Run.valueOf(Arguments[0]),
                  Plain->IsDependent && mayHoldFractions(Type) ? Type : Plain);
  if (!Expands && Site->Op == Opcode::List && !Plain->IsDependent) {
    if (Plain->is(ir::TypeKind::Array))
      return makeArray(Plain, Arguments, nullptr, /*IsCut=*/false);
    if (Class && Class->IsAggregate && Class->Bases->empty() &&
        Arguments.size() == Class->Fields->size())
      return makeAggregate(Class, Arguments, nullptr);
  }

  Call Made{.Site = Site, .Written = Arguments};
  for (const Node *Argument : Arguments)
    Made.Arguments.push_back(Run.evaluate(Argument));
  if (const Value *Result = Class && !Expands ? constructFrom(Plain, Made) : nullptr)
    return Result;
  Run.Unseen.forgetOperands(Made, Symbol::Unseen, "is passed to a constructor that is not known");
  return Run.untracked(Site, UnknownType);
}

const Value *Objects::constructFrom(const ir::Type *Type, Call Made) {
  llvm::SmallVector<const Value *> Given;
  for (const Value *Argument : Made.Arguments)
    Given.push_back(Run.load(Argument));
  bool AreNumbers = llvm::all_of(Given, llvm::IsaPred<NumberValue>);
  const ir::Class *Class = Type->Record;
  if (!Class)
    return Given.size() > 1 ? nullptr : coerce(Given.empty() ? Make.zero() : Given[0], Type);
  if (Given.size() == 1 && Made.Written.size() == 1 && Made.Written[0]->Type->Record == Class &&
      Class->IsTriviallyCopyable)
    return Given[0];
  if (isDim3(Type) && AreNumbers)
    return Make.dim3(Given);
  if (!Class->IsDefined || Class->IsSystem || (Given.size() == 1 && !AreNumbers))
    return nullptr;
  if (Given.empty() && Class->NeedsDefaultConstructor) {
    llvm::SmallVector<RecordValue::Part> Constants;
    for (const ir::Field *Field : *Class->Fields)
      if (std::optional<int64_t> Constant = Field->Default->Constant)
        Constants.emplace_back(Make.keyOf(Field), Run.literal(*Constant, Field->Type));
    RecordValue *Object = Make.record(
        Constants, Run.untracked(Made.Site, "is set by a constructor that is not followed"));
    Object->Class = Class;
    return *Class->HasTangledFields ? nullptr : Object;
  }
  Made.Callee = onlyConstructor(Class, Given.size());
  Made.Bindings = nullptr;
  return Made.Callee
             ? onHeap(Class, runConstructor(Made, nullptr, /*Zeroed=*/Made.Callee->IsDefaulted))
             : nullptr;
}

/// Whatever comes to own such an object may destroy it, and so write what it points to.
const Value *Objects::onHeap(const ir::Class *Class, const Value *Object) {
  if (Class && Class->Runs->Destroys)
    Store.escape(Object);
  return Object;
}

/// Logging libraries stop the program in the destructor of a temporary.
bool Objects::mayStopWhenDestroyed(const ir::Class *Class, bool IsTemporary) {
  if (*Class->MayStopWhenDestroyed || !IsTemporary || !Run.isOnHost() || !Class->Runs->Destroys)
    return *Class->MayStopWhenDestroyed;
  const auto *Destructor = llvm::find_if(*Class->Methods, std::mem_fn(&ir::Function::IsDestructor));
  const ir::Function *Elsewhere = Destructor == Class->Methods->end() || (*Destructor)->Definition
                                      ? nullptr
                                      : Link.definitionOf(*Destructor, /*NeedsLauncher=*/false);
  return Elsewhere && *Elsewhere->owner()->MayStopWhenDestroyed;
}

/// A destructor is not run, so what it could reach is no longer safe.
void Objects::watchDestructor(const ir::Type *Type, const Value *Object, bool IsTemporary) {
  while (Type->Element)
    Type = Type->Element;
  const ir::Class *Class = Type->Record;
  if (!Class || !Class->HasDestructor || (Class->IsSystem && !Class->Runs->Destroys))
    return;
  Current->ToDestroy.push_back(Object);
  Current->HasTemporaries |= IsTemporary;
  if (Class->IsSystem)
    return;
  Store.escape(Store.load(Object));
  if (mayStopWhenDestroyed(Class, IsTemporary))
    Run.Paths.mayStop(Symbol::Unseen, "a destructor", nullptr, Make.lineageOf(Object));
}

const Value *Objects::evaluateList(const Node *List) {
  Nodes Items = List->Operands;
  const Node *Filler = List->IsFilled ? Items.consume_back() : nullptr;
  if (const ir::Class *Class = List->Type->Record)
    return makeAggregate(Class, Items, List->refers<ir::Field>());
  if (List->Type->IsScalar)
    return Items.empty() ? coerce(Make.zero(), List->Type) : initialValue(List->Type, Items[0]);
  return makeArray(List->Type, Items, Filler, List->IsCut);
}

const Value *Objects::makeArray(const ir::Type *Type, Nodes Items, const Node *Filler, bool IsCut) {
  llvm::SmallVector<const Value *> Elements;
  bool IsWhole = !IsCut && Items.size() <= 4 * budget::Elements &&
                 llvm::none_of(Items, std::mem_fn(&Node::Expands));
  for (const Node *Item : Items)
    Elements.push_back(Type->Length ? initialValue(Type->Element, Item) : Run.valueOf(Item));
  int64_t Length = Type->Length.value_or(Items.size());
  if (Filler) {
    IsWhole &= Length <= budget::Elements;
    Elements.resize(IsWhole ? Length : Elements.size(), Run.valueOf(Filler));
  }
  if (IsWhole)
    return Make.array(Elements, Make.zero(), Length);
  for (const Value *Element : Elements)
    Store.escape(Element);
  return Run.untracked(nullptr, "is a list that is too long to follow");
}

const Value *Objects::makeAggregate(const ir::Class *Class, Nodes Items,
                                    const ir::Field *UnionMember) {
  if (Class->IsStandard && Class->Name == "array" && Items.size() == 1) {
    const Value *Elements = Run.valueOf(Items[0]);
    std::optional<int64_t> Length = Items[0]->Type->Length;
    return Length && isa<ZeroValue>(Elements) ? Make.array({}, Elements, *Length) : Elements;
  }

  // Default member initialisers read the fields before them through `this`.
  unsigned FirstId = Store.nextId();
  const Value *Object = Store.allocate(emptyObject(Class, /*Zeroed=*/true), {.IsScoped = true});
  for (size_t Base = 0; Base < Class->Bases->size() && !Items.empty(); ++Base) {
    const Value *Inherited = Run.valueOf(Items.consume_front());
    if (const auto *Parts = dyn_cast<RecordValue>(Inherited))
      for (const auto &[Which, Held] : Parts->Parts)
        Store.store(Store.member(Object, Which), Held);
    else if (const auto *Closure = dyn_cast<ClosureValue>(Inherited))
      Store.store(Store.member(Object, {Make.keepText("#lambda" + llvm::Twine(Store.nextId()) +
                                                      "." + llvm::Twine(Base))}),
                  Closure);
    else if (!isa<ZeroValue>(Inherited))
      Store.store(Object, Inherited);
  }
  for (const ir::Field *Field : *Class->Fields) {
    if (Items.empty() || (Field->IsBitField && Field->Name.empty()) ||
        (UnionMember && Field != UnionMember))
      continue;
    const Node *Item = Items.consume_front();
    llvm::SaveAndRestore InObject(Current->This,
                                  Item->IsDefault ? Store.addressOf(Object) : Current->This);
    const Value *Held = boundValue(Field->Type, Item);
    Run.store(Store.member(Object, Make.keyOf(Field)), Held, Item->written());
  }
  const Value *Whole = Make.relate(takeOut(Object, FirstId));
  return *Class->HasTangledFields || Class->IsInvalid ? Run.untracked(nullptr, UnknownType) : Whole;
}

const Value *Objects::copyOf(const Node *Construct) {
  const ir::Class *Class = Construct->refers<ir::Function>()->owner();
  const Value *Source = Run.evaluate(Construct->operand(0)), *Copy = Run.load(Source);
  if (const auto *Closure = dyn_cast<ClosureValue>(Copy))
    return Run.Lambdas.copy(Closure);
  if (Construct->refers<ir::Function>()->Moves)
    noteMove(Run, Source, Construct->operand(0));
  // A copy of a base is of the base's class.
  return Class->IsPolymorphic ? withClass(Copy, Class) : Copy;
}

const Value *Objects::withClass(const Value *Copy, const ir::Class *Class) {
  return Make.map(Copy, [&](const Value *Each) -> const Value * {
    const auto *Whole = dyn_cast<RecordValue>(Each);
    if (!Whole)
      return Each;
    RecordValue *Sliced = Make.make(*Whole);
    Sliced->Class = Class;
    return Sliced;
  });
}

const Value *Objects::evaluateConstruct(const Node *Construct, const Value *Into) {
  const ir::Function *Constructor = Construct->refers<ir::Function>();
  const ir::Class *Class = Constructor->owner();
  Nodes Arguments = Construct->Operands;
  bool IsLibrary = Constructor->IsSystem;
  if (Constructor->Copies && (Constructor->IsMemberwise || (IsLibrary && !Class->Runs->Copies)))
    return copyOf(Construct);

  Call Made{.Site = Construct, .Name = Class->Name, .Callee = Constructor, .Written = Arguments};
  const Value *Result = nullptr;
  if (Class->IsDim3) {
    Result = makeDim3(Arguments);
  } else {
    for (const Node *Argument : Arguments)
      Made.Arguments.push_back(Run.evaluate(Argument));
    if (IsLibrary)
      Result = askModels(Run, Made);
  }
  std::optional<int64_t> Length = Construct->Type->Length;
  if (!Result)
    Result = runConstructor(Made, Length ? nullptr : Into, Construct->IsZeroed);
  if (!Length)
    return Result;
  if (*Length > budget::Elements || Construct->Type->Element->is(ir::TypeKind::Array) ||
      (!IsLibrary && !Constructor->IsDefaulted)) {
    // The constructor was run for one element only.
    if (!IsLibrary && !Constructor->IsTrivial)
      Run.Unseen.skipOwnCode("may be written by a constructor");
    return Run.untracked(Construct, "is an array of objects that is not followed");
  }
  llvm::SmallVector<const Value *> Elements(*Length, Result);
  return Make.array(Elements, Make.zero(), *Length);
}

const Value *Objects::runConstructor(Call &Made, const Value *Into, bool Zeroed) {
  const ir::Class *Class = Made.owner();
  unsigned FirstId = Store.nextId();
  Made.Object = Into ? Into : Store.allocate(Make.zero(), {.Name = Class->Name, .IsScoped = true});
  // A base's constructor adds to an object that is under way.
  const auto *Begun = dyn_cast<RecordValue>(Store.load(Made.Object));
  if (!Begun && !(Into && isa<UnknownValue>(Store.load(Into)) &&
                  !cast<UnknownValue>(Store.load(Into))->IsUninitialised))
    Store.store(Made.Object, emptyObject(Class, Zeroed));
  if (!Made.Callee->IsTrivial)
    Run.Functions.call(Made);
  const Value *Result = Into ? Store.load(Into) : takeOut(Made.Object, FirstId);
  return *Class->HasTangledFields ? Run.untracked(Made.Site, UnknownType) : Result;
}

void Objects::initialiseMembers(Nodes Initialisers) {
  const Value *Object = Store.dereference(Run.Names.thisPointer());
  for (const Node *Each : Initialisers) {
    const Node *Initialiser = Each->operand(0);
    if (const auto *Field = Each->refers<ir::Field>()) {
      Run.store(Store.member(Object, Make.keyOf(Field)), boundValue(Field->Type, Initialiser),
                Initialiser->written());
      Run.Flow.endExpression();
      continue;
    }
    const Node *Construct = bare(Initialiser);
    const Value *Base = Construct->Op == Opcode::Construct && !Each->IsMember
                            ? evaluateConstruct(Construct, Object)
                            : Run.valueOf(Initialiser);
    if (const auto *Parts = dyn_cast<RecordValue>(Base); Parts && !Each->IsMember)
      for (const auto &[Which, Held] : Parts->Parts)
        Store.store(Store.member(Object, Which), Held);
    else if (Base != Store.load(Object))
      Store.forget(Object, Symbol::Untracked, "is initialised in a way that is not followed");
    Run.Flow.endExpression();
  }
}

void Objects::constructAt(const Value *Object, const Node *New, const Node *Initialiser) {
  Run.store(Object,
            is(Initialiser, Opcode::Construct) ? evaluateConstruct(Initialiser, Object)
                                               : initialValue(New->refers<ir::Type>(), Initialiser),
            New->At);
}

const Value *Objects::evaluateNew(const Node *New) {
  if (New->IsInPlace)
    return constructInPlace(Run, New);
  const auto *Type = New->refers<ir::Type>();
  const Node *Initialiser = New->Operands.empty() ? nullptr : New->Operands.back();
  if (New->IsRaw && New->IsBraced && Type->IsScalar)
    if (const auto *Elements = dyn_cast<RecordValue>(Run.valueOf(Initialiser)))
      return Store.addressOf(
          Store.member(Store.allocate(Make.record(Elements->Parts, Make.zero())), Make.index(0)));
  if (New->IsRaw)
    return Run.evaluateOpaque(New);
  const Value *Object = Store.allocate(Make.uninitialised("an object"), {.Name = "an object"});
  constructAt(Object, New, Initialiser);
  onHeap(Type->Record, Store.load(Object));
  return Store.addressOf(Object);
}

} // namespace launchlint
