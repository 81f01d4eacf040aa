#include "Interpret/Interpreter.h"
#include "llvm/ADT/SmallVectorExtras.h"

namespace launchlint {
namespace {

/// Those that the project wrote, but for copies and moves.
llvm::SmallVector<const ir::Function *> methodsOf(const ir::Class *Class) {
  return llvm::filter_to_vector<6>(*Class->Methods, [](const ir::Function *Each) {
    return !Each->IsImplicit && !Each->IsDeleted && !Each->IsStatic && !Each->IsDestructor &&
           !Each->IsMemberwise;
  });
}

bool isInSight(const ir::Function *Method) {
  const ir::Function *Definition = Method->Definition;
  return Method->IsDefaulted || (Definition && !Definition->IsDependent);
}

bool areWritersInSight(const ir::Field *Field, const ir::Class *Class) {
  bool IsConst = Field->Type->IsConst;
  return !Class->IsDependent && !Class->InheritsConstructor &&
         (IsConst || (!Class->HasFriends && Field->Access != ir::Access::Protected)) &&
         llvm::all_of(methodsOf(Class), [&](const ir::Function *Method) {
           bool MayWrite =
               Method->IsConstructor || (!IsConst && (!Method->IsConst || Field->IsMutable));
           return !MayWrite || isInSight(Method);
         });
}

/// An address would lead into a state that no path has.
bool holdsNoAddress(const Value *Of) {
  if (const auto *Whole = dyn_cast<RecordValue>(Of))
    return llvm::all_of(llvm::make_second_range(Whole->Parts), holdsNoAddress);
  if (const auto *Choice = dyn_cast<ChoiceValue>(Of))
    return holdsNoAddress(Choice->Then) && holdsNoAddress(Choice->Else);
  const auto *Unknown = dyn_cast<UnknownValue>(Of);
  return Unknown ? !Unknown->IsUninitialised : isa<NumberValue>(Of);
}

/// The value that an object had before parts of it were written.
const Value *restOf(const Value *Held) {
  while (const auto *Whole = dyn_cast<RecordValue>(Held))
    Held = Whole->Rest;
  return Held;
}

bool dependsOnInput(const Value *Of) {
  llvm::SmallVector<const Term *> Numbers;
  collectTerms(Of, Numbers);
  return isa<UnknownValue>(Of) ? Symbol::isInput(cast<UnknownValue>(Of)->Origin)
                               : llvm::any_of(Numbers, [](const Term *Each) {
                                   return Each->dependsOn(Symbol::Parameter);
                                 });
}

} // namespace

const Value *Outsiders::fixedValueOf(const ir::Field *Field) {
  const ir::Type *Type = Field->Type;
  if (!Type->IsInteger && !(Type->is(ir::TypeKind::Record) && Type->className() == "dim3"))
    return nullptr;
  if (auto [Entry, IsNew] = FixedFields.try_emplace(Field); !IsNew)
    return Entry->second;
  const Node *Initialiser = Field->Fixed->Value;
  const Value *Initial =
      Initialiser ? Run.Names.evaluateApart(Type, Initialiser, nullptr) : nullptr;
  llvm::SmallVector<const Term *> Numbers;
  if (Initial)
    collectTerms(Initial, Numbers);
  if (Numbers.empty() || !symbolsIn(Numbers).empty())
    return nullptr;
  return FixedFields[Field] = Make.stamp(Initial, Field->Fixed->At);
}

void Outsiders::applyClass(const Value *Object, const ir::Field *Field) {
  if (Run.isInKernel())
    return;
  const Value *Held = restOf(Store.load(Object));
  if (const auto *Choice = dyn_cast<ChoiceValue>(Held)) {
    applyClass(Choice->Then, Field);
    applyClass(Choice->Else, Field);
  }
  const auto *Input = dyn_cast<UnknownValue>(Held);
  if (!Input || !Symbol::isInput(Input->Origin) || !Settled.insert({Input, Field->Name}).second)
    return;
  if (Field->owner()->IsSystem || *Field->IsPlainData)
    return;
  const Value *Given = valueByClass(Input, Field);
  Make.settlePart(Input, Make.keyOf(Field), Given);
}

void Outsiders::noteDerivedClass(const Value *Object, const Node *Upcast) {
  bool IsPointer = Upcast->operand(0)->Type->is(ir::TypeKind::Pointer);
  if (Run.isInKernel() || (IsPointer && !isa<PointerValue, UnknownValue>(Object)))
    return;
  if (const Value *Held = restOf(Store.load(IsPointer ? Store.dereference(Object) : Object));
      isa<UnknownValue>(Held))
    DerivedClasses.try_emplace(Held, Upcast->refers<ir::Class>());
}

const Value *Outsiders::valueByClass(const UnknownValue *Object, const ir::Field *Field) {
  const ir::Class *Owner = Field->owner();
  const ir::Class *Derived = DerivedClasses.lookup(Object);
  const ir::Class *Class = Derived && Derived->IsDefined ? Derived : Owner;
  auto Opaque = [&](StringRef Reason) { return Make.unknown(Symbol::Unseen, Field->Name, Reason); };
  if (!areWritersInSight(Field, Owner) ||
      !llvm::all_of(methodsOf(Class), [](const ir::Function *Each) {
        return !Each->IsConstructor || isInSight(Each);
      }))
    return Opaque("is a member whose writers are not all in sight");
  auto [Entry, IsNew] = Known.try_emplace({Object, Class});
  // Setters take further objects as inputs, often of their own class, and each of those has
  // setters.
  if (IsNew && (Open.empty() || !Run.isOverBudget()) && Open.insert(Class).second) {
    Entry->second = constructOnInputs(Class);
    Open.erase(Class);
  }
  const Constructed &Made = Entry->second;
  const Value *Otherwise = Opaque("is a member that other calls may have set");
  if (!Made.Fresh)
    return Otherwise;

  ArrayRef<const ir::Function *> Writers = *Field->Exposers;
  bool IsFinal =
      Field->Type->IsConst ||
      (Field->Access == ir::Access::Private && llvm::all_of(Writers, [](const auto *Each) {
         return Each && (Each->IsConstructor || Each->IsDestructor);
       }));
  const Value *Held = Make.part(IsFinal ? Made.Fresh : Made.AfterSetters, Make.keyOf(Field));
  if (!holdsNoAddress(Held))
    return Otherwise;
  if (IsFinal)
    return Held;
  // A constant may be a default that every caller replaces, and a writer that was not run may be
  // one that every caller must call.
  auto IsAccountedFor = [&](const ir::Function *Writer) {
    return Writer == Run.Entry || Made.Ran.contains(Writer) ||
           (Writer && (Writer->IsDestructor || !Writer->IsMethod));
  };
  return dependsOnInput(Held) && llvm::all_of(Writers, IsAccountedFor)
             ? Make.merge(Made.WasJustSet, Held, Otherwise)
             : Otherwise;
}

void Outsiders::addInputsFor(Call &Made) {
  StringRef Name = Made.Callee->IsConstructor ? Made.owner()->Name : Made.Callee->Name;
  StringRef Reason = Make.keepText("is a parameter of '" + Name + "'");
  for (const ir::Variable *Parameter : *Made.Callee->Definition->Parameters)
    Made.Arguments.push_back(Make.unknown(Symbol::Parameter, Parameter->Name, Reason));
}

/// Runs any one of the public constructors, and then each setter once, all on new inputs.
Outsiders::Constructed Outsiders::constructOnInputs(const ir::Class *Class) {
  llvm::SmallVector<const ir::Function *> Constructors, Setters;
  for (const ir::Function *Method : methodsOf(Class)) {
    const ir::Function *Definition = Method->Definition;
    if (Method->Access != ir::Access::Public || Method->Copies)
      continue;
    if (Method->IsConstructor)
      Constructors.push_back(Method);
    else if (Definition && isInSight(Method) && !Method->IsConst && Method->Arity > 0 &&
             Method->Operator == ir::Operator::None && !Definition->ReachesLaunch &&
             Setters.size() < budget::Setters)
      Setters.push_back(Method);
  }
  if (Constructors.empty() && !Class->DeclaresConstructor)
    Constructors.push_back(nullptr);
  if (Constructors.empty() || Class->IsAbstract || Current->Depth > budget::CallDepth / 2)
    return {};

  Interpreter::Aside Apart(Run, nullptr);
  llvm::SaveAndRestore Unread(Read);
  llvm::SaveAndRestore NotEntered(Run.Found.Entered, {});
  const Value *Object = Store.allocate(Make.uninitialised(Class->Name), {.Name = Class->Name});
  Current->This = Store.addressOf(Object);
  std::vector<State> Ways;
  for (const ir::Function *Constructor : Constructors) {
    State Others = Store.fork(Constructor == Constructors.back()
                                  ? Terms.truth(true)
                                  : Run.Paths.freshCondition(Symbol::Choice, "a constructor"));
    if (Constructor && !Constructor->IsDefaulted) {
      Call Made{.Callee = Constructor};
      addInputsFor(Made);
      Run.Build.runConstructor(Made, Object, /*Zeroed=*/false);
    } else {
      for (const ir::Field *Field : *Class->Fields)
        if (const Node *Given = Field->Default->Value)
          Run.store(Store.member(Object, Make.keyOf(Field)),
                    Run.Build.initialValue(Field->Type, Given), Given->written());
    }
    Ways.push_back(std::exchange(Store.Now, std::move(Others)));
  }
  for (State &Way : llvm::reverse(Ways))
    Store.join(std::move(Way));
  if (!Store.Now.isLive() || *Class->HasTangledFields)
    return {};

  Constructed Made{Store.load(Object), nullptr,
                   Run.Paths.freshCondition(Symbol::Choice, "a setter")};
  Invariants = Terms.both(Invariants, std::exchange(Store.Now.Reached, Run.Unconditional)->Whole);
  for (const ir::Function *Setter : Setters) {
    Call Sets{.Callee = Setter, .Object = Object};
    addInputsFor(Sets);
    if (Store.Now.isLive())
      Run.Functions.enter(Sets, Setter->Definition);
  }
  Made.AfterSetters = Store.Now.isLive() ? Store.load(Object) : Make.uninitialised(Class->Name);
  if (Store.Now.isLive())
    Invariants = Terms.both(Invariants,
                            Terms.either(Terms.negate(Made.WasJustSet), Store.Now.Reached->Whole));
  Made.Ran = Run.Found.Entered;
  return Made;
}

} // namespace launchlint
