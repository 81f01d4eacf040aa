#include "Interpret/InPlace.h"
#include "Interpret/Interpreter.h"

namespace launchlint {
namespace {

using ir::Opcode;

constexpr const char *BrokenReason = "depends on a name that is not declared";

bool mayBeZeroed(const Value *Held) {
  const auto *Choice = dyn_cast<ChoiceValue>(Held);
  return Choice ? mayBeZeroed(Choice->Then) || mayBeZeroed(Choice->Else) : isa<ZeroValue>(Held);
}

/// Null unless a caller chooses where the data lies, or a model knows how it is aligned.
const Value *addressAsNumber(Machine &Run, const Value *Pointer) {
  const auto *Address = dyn_cast<UnknownValue>(Pointer);
  const Key Aligned{"#address"};
  if (!Address || (!Symbol::isInput(Address->Origin) && !Run.Make.wasAsked(Address, Aligned)))
    return nullptr;
  Run.Store.escape(Address);
  if (Run.Make.wasAsked(Address, Aligned))
    return Run.Make.part(Address, Aligned);
  const Value *Number = Run.Make.convert(Address, LongType);
  Run.Make.isSet(Address);
  return Number;
}

} // namespace

const Value *Interpreter::evaluate(const Node *Source) {
  if (!Source)
    return Make.unparsed();
  if (!Store.Now.isLive())
    return Make.zero();
  ++Steps;
  if (Nesting > budget::Nesting || Source->Op == Opcode::TooDeep) {
    Names.forgetAll("is used in an expression that is nested too deeply");
    return untracked(nullptr, "is nested too deeply");
  }
  llvm::SaveAndRestore Deeper(Nesting, Nesting + 1);
  Reading ByExpression(*this);
  return traced(dispatch(Source));
}

const Value *Interpreter::traced(const Value *Result) {
  constexpr Number LeastTelling = 16;
  const auto *Known = dyn_cast<NumberValue>(Result);
  if (InKernel || !Known || (Known->From && Known->From == Read))
    return Result;
  if (Known->From)
    Read = Terms.join(Read, Known->From);
  else if (!Known->Is->isConstant() || (!Read && Known->Is->Value >= LeastTelling))
    Read = Terms.keep(Lineage{.Left = Read, .Value = Known->Is});
  if (Known->From == Read)
    return Result;
  NumberValue *Made = Make.make(*Known);
  Made->From = Read;
  return Made;
}

const Value *Interpreter::evaluateInteger(const Node *Literal) {
  const Value *Result = literal(Literal->Value, Literal->Type);
  const auto *InMacro = Literal->refers<ir::MacroUse>();
  if (InKernel || !InMacro || !isa<NumberValue>(Result))
    return Result;
  const Lineage *&Step = MacroSteps[InMacro->Literal];
  if (!Step)
    Step = Terms.keep(Lineage{.Left = Make.stepOfConstant(InMacro->Literal),
                              .Value = cast<NumberValue>(Result)->Is});
  Read = Step;
  return Make.withLiteral(Result, InMacro);
}

const Value *Interpreter::dispatch(const Node *Source) {
  if (Source->isConversion())
    return evaluateConversion(Source);
  switch (Source->Op) {
  case Opcode::Unknown:
    return untracked(Source, Source->Name);
  case Opcode::Integer:
    return evaluateInteger(Source);
  case Opcode::Real:
    return coerce(Make.integer(Source->Real, DoubleType), Source->Type);
  case Opcode::Text:
    return Source->IsCut ? untracked(nullptr, "is text") : Make.text(Source->Name);
  case Opcode::Zero:
    return coerce(Make.zero(), Source->Type);
  case Opcode::This:
    return Names.thisPointer();
  case Opcode::Name:
    return Names.evaluateName(Source->Refers, Source);
  case Opcode::Member:
    return evaluateMember(Source);
  case Opcode::Index:
    return evaluateIndex(Source);
  case Opcode::Unary:
    return evaluateUnary(Source);
  case Opcode::Binary:
    return evaluateBinary(Source);
  case Opcode::Assign:
    return evaluateAssignment(Source);
  case Opcode::Choose:
    return evaluateChoice(Source);
  case Opcode::OrElse: {
    const Value *First = coerce(valueOf(Source->operand(0)), Source->Type);
    return Paths.branch(
        Make.truth(First), [&] { return First; }, [&] { return valueOf(Source->operand(1)); });
  }
  case Opcode::SizeOf:
    if (std::optional<int64_t> Bytes =
            *Generic.resolve(Source->refers<ir::Type>(), Current).Is->Size)
      return Make.integer(*Bytes, SizeType);
    return Make.convert(untracked(Source, "is the size of a type that is not known"), SizeType);
  case Opcode::Call:
    return Functions.evaluate(Source);
  case Opcode::Launch:
    return evaluateLaunch(Source);
  case Opcode::Lambda:
    return Lambdas.evaluate(Source);
  case Opcode::Scope:
    return Flow.executeBlock(Source->operand(0));
  case Opcode::Throw:
    Handlers.evaluateThrow(Source);
    return Make.zero();
  case Opcode::Construct:
    return Build.evaluateConstruct(Source);
  case Opcode::Inherit: {
    Call Made{.Site = Source, .Callee = Source->refers<ir::Function>()};
    for (const ir::Variable *Parameter : *Current->Definition->Parameters)
      Made.Arguments.push_back(Names.evaluateName(Parameter, Source));
    return Build.runConstructor(Made, nullptr, /*Zeroed=*/false);
  }
  case Opcode::List:
    return Build.evaluateList(Source);
  case Opcode::New:
    return Build.evaluateNew(Source);
  case Opcode::Overloads:
    return Source->IsMember ? evaluateOpaque(Source) : Generic.chooseOverload(Source, std::nullopt);
  case Opcode::MemberNamed:
    return evaluateMemberNamed(Source);
  case Opcode::ScopedName:
    return Generic.evaluateScopedName(Source);
  case Opcode::Build:
    return Build.evaluateBuild(Source);
  default:
    return evaluateOpaque(Source);
  }
}

const Value *Interpreter::evaluateOpaque(const Node *Source) {
  Call Made{.Site = Source};
  for (const Node *Operand : Source->Operands)
    Made.Arguments.push_back(evaluate(Operand));
  return opaqueResultOf(Made);
}

const Value *Interpreter::opaqueResultOf(const Call &Made) {
  const Node *Source = Made.Site;
  Unseen.forgetOperands(Made, Source->IsBroken ? Symbol::Unseen : Symbol::Untracked,
                        "is used in an expression that is not followed");
  if (Source->Op == Opcode::New)
    return Make.unknown(Symbol::Unseen, Make.describe(Source), "is new memory");
  return untracked(Source, Source->IsBroken ? BrokenReason : "is of a kind that is not followed");
}

const Value *Interpreter::evaluateLaunch(const Node *Chevrons) {
  // Nothing is computed from a launch's arguments.
  llvm::SaveAndRestore Unread(Read);
  Launch Made;
  auto ShapeIn = [&](const Node *Slot) {
    const Node *Written = Slot ? Slot->operand(0) : nullptr;
    return Record.shapeOf(Made, Written ? Build.initialValue(Slot->Type, Written) : Make.unparsed(),
                          Written);
  };
  Made.Grid = ShapeIn(Chevrons->operand(0));
  Made.Block = ShapeIn(Chevrons->operand(1));
  const Node *Slot = Chevrons->operand(2), *Bytes = Slot ? Slot->operand(0) : nullptr;
  Record.setShared(Made, Slot ? valueOf(Bytes) : Make.zero(), Bytes);

  const Node *Named = Chevrons->operand(3);
  ArrayRef<const Node *> Written =
      Chevrons->Operands.drop_front(std::min<size_t>(4, Chevrons->Operands.size()));
  const Value *Kernel = is(Named, Opcode::Overloads) && Chevrons->HasArguments &&
                                llvm::none_of(Written, std::mem_fn(&Node::Expands))
                            ? Generic.chooseOverload(Named, Written.size())
                            : valueOf(Named);
  // The defaults of the template's parameters are not what the lost arguments said.
  if (const auto *Function = dyn_cast<FunctionValue>(Kernel);
      Function && Function->Bindings && Chevrons->LacksTemplateArguments) {
    FunctionValue *Unbound = Make.make(*Function);
    Unbound->Bindings = &makeFrame();
    Kernel = Unbound;
  }
  if (Named)
    Made.KernelName = nameIn(Named);
  llvm::SmallVector<const Value *> Arguments;
  for (const Node *Argument : Written)
    Arguments.push_back(valueOf(Argument));
  Record.launch(std::move(Made), Kernel, Arguments, Chevrons->refers<ir::Site>());
  return Make.zero();
}

const Value *Interpreter::load(const Value *From) {
  if (!InKernel) {
    const Value *Held = Store.read(From);
    if (const auto *Known = dyn_cast<NumberValue>(Held))
      Read = Terms.join(Read, Known->From);
    else if (const auto *Unknown = dyn_cast<UnknownValue>(Held); Unknown && Unknown->Text)
      Read = Terms.join(Read, Make.stepOf(Unknown));
    return Held;
  }
  return Store.load(Make.map(From, [&](const Value *Each) {
    const auto *Place = dyn_cast<SharedValue>(Each);
    if (!Place || !Place->Access)
      return Each;
    if (Place->Access->Type->is(ir::TypeKind::Array))
      return Shared.move(Place, nullptr, nullptr, nullptr);
    Shared.noteAccess(Place);
    return untracked(nullptr, "is data in shared memory");
  }));
}

void Interpreter::store(const Value *Target, const Value *New, ir::Mark Where) {
  Shared.noteStore(Target);
  if (const auto *Place = dyn_cast<SharedValue>(Target))
    Shared.noteAccess(Place);
  else if (Store.Now.isLive())
    Store.store(Target, Make.passedOn(Make.stamp(New, Where)));
}

const Value *Interpreter::literal(int64_t Bits, const ir::Type *Type) {
  std::optional<NumberType> As = numberTypeOf(Type);
  if (!As && !Type->IsDependent)
    return untracked(nullptr, "is wider than 64 bits");
  if (As && Bits >= 0 && llvm::bit_width(uint64_t(Bits)) < As->Bits)
    return Make.integer(Bits, *As);
  return Make.number(Terms.convert(Terms.constant(Bits, LongType), As.value_or(IntType)));
}

const Value *Interpreter::evaluateConversion(const Node *Conversion) {
  const Node *From = Conversion->operand(0);
  if (Conversion->Op == Opcode::Cast) {
    const Value *Converted = Build.initialValue(Conversion->Type, From);
    return isa<NumberValue>(Converted) && !numberTypeOf(Conversion->Type)
               ? untracked(Conversion, "has a type that is not known")
               : Converted;
  }
  const Value *Operand = evaluate(From);
  switch (Conversion->Op) {
  case Opcode::Convert:
    return coerce(load(Operand), Conversion->Type);
  case Opcode::IsSet:
    return Make.number(Make.isSet(Operand));
  case Opcode::Discard:
    return Make.zero();
  case Opcode::Decay:
    if (isa<SharedValue, UnknownValue>(Operand))
      return load(Operand);
    return Store.addressOf(Store.member(Operand, Make.index(0)));
  case Opcode::Upcast:
    Outside.noteDerivedClass(Operand, Conversion);
    // No field of a library's stream is followed, so its bases cannot be mixed up.
    if (const auto *Derived = Conversion->refers<ir::Class>();
        !Derived || Derived->IsStandard || !*Derived->HasTangledFields)
      return Operand;
    break;
  case Opcode::Reinterpret:
    return reinterpret(Conversion, Operand);
  case Opcode::OtherCast:
    if (const Value *Address = From->Type->is(ir::TypeKind::Pointer) && Conversion->Type->IsInteger
                                   ? addressAsNumber(*this, Operand)
                                   : nullptr)
      return coerce(Address, Conversion->Type);
    break;
  case Opcode::Same:
    return Operand;
  case Opcode::Temporary:
    return Store.allocate(load(Operand), {.IsScoped = true});
  case Opcode::Destroy: {
    size_t Before = Current->ToDestroy.size();
    Build.watchDestructor(Conversion->Type, Operand, /*IsTemporary=*/true);
    Flow.accountForDestructors(Before);
    return Operand;
  }
  default:
    break;
  }
  Store.escape(Operand);
  Read = Terms.join(Read, Make.lineageOf(Operand));
  return untracked(Conversion, "is converted in a way that is not followed");
}

/// A pointer may go through `void *` and back; one that changes its type is followed only to an
/// object that was made there.
const Value *Interpreter::reinterpret(const Node *Conversion, const Value *Operand) {
  auto PointeeOf = [](const Node *Pointer) {
    return Pointer->Type->Pointee ? Pointer->Type->Pointee->plain() : nullptr;
  };
  const ir::Type *From = PointeeOf(Conversion->operand(0)), *To = PointeeOf(Conversion);
  return Make.map(Operand, [&](const Value *Each) -> const Value * {
    const auto *Pointer = dyn_cast<PointerValue>(Each);
    if (!Pointer)
      return To ? Each : untracked(Conversion, "is reinterpreted");
    const ir::Type *Original = Pointer->Pointee ? Pointer->Pointee : From;
    if (To &&
        (To->is(ir::TypeKind::Void) || To == Original ||
         (To->is(ir::TypeKind::Pointer) && Original && Original->is(ir::TypeKind::Pointer)))) {
      PointerValue *Made = Make.make(*Pointer);
      Made->Pointee = Original;
      return Made;
    }
    if (const Value *Placed = To ? objectIn(*this, Pointer, Original, To) : nullptr)
      return Placed;
    // Of an object that is known in part, the code may fix the very part that is read.
    if (Unknowns::of(Make.Behind(Each)).All)
      Read = Terms.join(Read, Make.lineageOf(Each));
    Store.forget(Each, Symbol::Untracked, "is reinterpreted");
    Store.escape(Each);
    return untracked(Conversion, "is reinterpreted");
  });
}

const Value *Interpreter::evaluateMember(const Node *Member) {
  const Value *Base = Member->IsArrow ? valueOf(Member->operand(0)) : evaluate(Member->operand(0));
  const auto *Field = Member->refers<ir::Field>();
  if (!Field)
    return Names.evaluateName(Member->Refers, Member);
  if (const auto *Place = dyn_cast<SharedValue>(Base))
    return Shared.member(Place, Member);
  const Value *Property = Models->property(Field->owner()->Name, Field->Name);
  if (Property && !Field->IsWritten)
    return Store.allocate(Property);
  if (Field->IsBitField || Field->IsInvalid)
    return untracked(Member, "is a bit-field, or has a type that is not known");
  const Value *Object = Member->IsArrow ? Store.dereference(Base) : Base;
  Outside.applyClass(Object, Field);
  const Value *Part = Store.member(Object, Make.keyOf(Field));
  // Where the code assigns to a device property, it holds only as the runtime left it.
  if (const auto *Held = Property ? dyn_cast<UnknownValue>(Store.load(Part)) : nullptr) {
    if (!Models->fillsProperties(Held->Writer))
      return untracked(Member, "is a device property that the code may have changed");
    if (!isa<ReferenceValue>(Part))
      return Property;
    Store.store(Part, Property);
  }
  if (const Value *Fixed =
          isa<UnknownValue>(Store.load(Part)) ? Outside.fixedValueOf(Field) : nullptr)
    return Store.allocate(Fixed, {.IsConst = true});
  if (!Field->Type->isReference())
    return Part;
  const Value *Referred = Store.load(Part);
  return isa<UnknownValue>(Referred) ? Store.dereference(Referred) : Referred;
}

const Value *Interpreter::evaluateMemberNamed(const Node *Member) {
  const Node *Written = Member->operand(0);
  const Value *Base = Written ? evaluate(Written) : Names.thisPointer();
  if (Member->IsArrow || !Written)
    Base = Store.dereference(load(Base));
  if (const Value *Property =
          Models->property(Member->refers<ir::Lookup>()->Scope->className(), Member->Name))
    return Store.allocate(Property);
  // Whatever wrote a member of a base that is not known is not in sight either.
  const auto *Given = dyn_cast<UnknownValue>(Store.load(Base));
  if (Given && (!Written || Written->Op == Opcode::This))
    if (const auto *Child = dyn_cast<UnknownValue>(Make.part(Given, {Member->Name}));
        Child && Symbol::isInput(Child->Origin))
      Make.settlePart(Given, {Member->Name},
                      Make.unknown(Symbol::Unseen, Member->Name,
                                   "is a member of a class that is not in sight"));
  // A pair is kept as an array of two.
  if (const auto *Pair = dyn_cast<RecordValue>(Store.load(Base));
      Pair && Pair->Length == 2 && (Member->Name == "first" || Member->Name == "second")) {
    const Value *Side = Store.member(Base, Make.index(Member->Name == "second"));
    return isa<ReferenceValue>(Store.load(Side)) ? Store.load(Side) : Side;
  }
  const Value *Part = Store.member(Base, {Member->Name}), *Held = Store.load(Part);
  // The name may be that of a static member, or of a field that is kept under another key.
  if (mayBeZeroed(Held) && !listsPart(Store.load(Base), {Member->Name})) {
    Store.escape(Base);
    return untracked(Member, BrokenReason);
  }
  return isa<ReferenceValue>(Held) ? Held : Part;
}

const Value *Interpreter::evaluateIndex(const Node *Element) {
  const Value *Base = evaluate(Element->operand(0)), *Index = valueOf(Element->operand(1));
  // Without types, an array comes without its `Decay`.
  const auto *Array = dyn_cast<RecordValue>(Store.load(Base));
  if (Array && Array->Length >= 0)
    return Store.member(Base, {"", Make.term(Index, LongType)});
  if (Array)
    Store.forget(Base, Symbol::Untracked, BrokenReason);
  return dereference(load(Base), Index, Element);
}

} // namespace launchlint
