#include "Interpret/DeviceTables.h"
#include "Interpret/Interpreter.h"
#include "Link/Writers.h"
#include "Model/Names.h"
#include "models/calls.h"

namespace launchlint {

void Variables::declare(const Node *Declaration) {
  const auto *Variable = Declaration->refers<ir::Variable>();
  if (Variable->IsShared)
    return;
  if (Variable->IsStaticLocal && !Variable->IsConstexpr)
    return declareStatic(Declaration);
  const ir::Type *Type = Variable->Type;
  const Node *Initialiser = Declaration->operand(0);
  if (Variable->IsInvalid && !(Initialiser && Type->HasAuto)) {
    if (Initialiser)
      Run.evaluate(Initialiser);
    Current->Variables[Variable] = Store.allocate(Make.unknown(
        Symbol::Unseen, Variable->Name, "has a declaration that is not understood", Read));
    return;
  }
  if (Type->isReference()) {
    const Value *Referred = Run.evaluate(Initialiser);
    // `std::min` gives a reference to an argument, but is followed as a number.
    if (isa<NumberValue>(Referred) && Declaration->Varies)
      Referred = Run.untracked(Initialiser, "refers to a variable that changes");
    return bind(Variable, Referred, Variable->At);
  }

  // Constructed in place, since the object may point into itself.
  const Node *Construct = Initialiser ? bare(Initialiser) : nullptr;
  while (is(Construct, Opcode::Same))
    Construct = bare(Construct->operand(0));
  if (is(Construct, Opcode::Construct) && Variable->Parts.empty() &&
      !Construct->refers<ir::Function>()->IsSystem) {
    bind(Variable, Make.uninitialised(Variable->Name), Variable->At);
    const Value *Lvalue = Current->Variables[Variable];
    Object *Made = cast<ReferenceValue>(Lvalue)->To.Root;
    llvm::SaveAndRestore UnderConstruction(Made->IsConst, false);
    Run.store(Lvalue, Run.Build.evaluateConstruct(Construct, Lvalue), Variable->At);
    Run.Build.watchDestructor(Type, Lvalue);
    return;
  }
  const Value *Initial = Run.Build.initialValue(Type, Initialiser);
  // `T size = 256` may hold a float or a char for all that is known.
  bool HasUnknownType = Type->IsDependent && !Type->HasAuto && !Run.numberTypeOf(Type);
  if (HasUnknownType && isa<NumberValue>(Initial))
    Initial = Make.unknown(Symbol::Untracked, Variable->Name, "has a type that is not known",
                           Make.lineageOf(Initial));
  bind(Variable, Initial, Variable->At);
  Run.Build.watchDestructor(Type, Current->Variables[Variable]);
  if (Variable->IsCleanedUp) {
    Store.escape(Current->Variables[Variable]);
    Current->ToDestroy.push_back(Make.zero());
  }
  if (HasUnknownType && is(Initialiser, Opcode::Name))
    cast<ReferenceValue>(Current->Variables[Variable])->To.Root->MayReferTo =
        Run.evaluate(Initialiser);
}

void Variables::bind(const ir::Variable *Variable, const Value *Initial, ir::Mark Where) {
  const ir::Type *Type = Variable->Type;
  bool IsLvalue = isa<ReferenceValue, SharedValue>(Initial) ||
                  (isa<ChoiceValue>(Initial) && Store.load(Initial) != Initial);
  if (!Type->isReference() || !IsLvalue) {
    const ir::Type *Held = Type->withoutReference();
    // A reference to an object that is not followed may be one to any escaped object.
    bool MayAlias =
        Type->is(ir::TypeKind::Reference) && !Held->IsConst && isa<UnknownValue>(Initial);
    // A kernel's template arguments may name a constant, and are read after its block has ended.
    bool Lasts = Type->isReference() ||
                 (Variable->IsConstant && !Variable->IsParameter && isa<NumberValue>(Initial));
    Initial = Store.allocate(Make.stamp(Run.coerce(Run.load(Initial), Held), Where),
                             {.Name = Variable->Name,
                              .Variable = Variable,
                              .IsConst = Variable->IsConstant,
                              .IsScoped = !Lasts,
                              .MayAlias = MayAlias});
  }
  Current->Variables[Variable] = Initial;
  if (!Variable->Parts.empty())
    bindParts(Variable);
}

void Variables::bindParts(const ir::Variable *Whole) {
  const Value *Lvalue = Current->Variables[Whole];
  const auto *Held = dyn_cast<RecordValue>(Store.load(Lvalue));
  for (auto [Position, Binding] : llvm::enumerate(Whole->Parts)) {
    const Value *Each;
    if (const Node *Written = Binding->Initial->Value)
      Each = Run.evaluate(Written);
    else if ((Held && Held->Length >= 0) || isa<UnknownValue>(Store.load(Lvalue)))
      Each = Store.member(Lvalue, Make.index(int64_t(Position)));
    else
      Each = Make.unknown(Symbol::Untracked, Binding->Name, "is part of an unknown object",
                          Make.lineageOf(Lvalue));
    const Value *Referred = Store.load(Each);
    Current->Variables[Binding] = isa<ReferenceValue>(Referred) ? Referred : Each;
  }
}

void Variables::declareStatic(const Node *Declaration) {
  const auto *Variable = Declaration->refers<ir::Variable>();
  StringRef Name = Variable->Name;
  const Node *Initialiser = Declaration->operand(0);
  auto FirstValue = [&] {
    return Make.stamp(Initialiser ? Run.Build.initialValue(Variable->Type, Initialiser)
                                  : Run.coerce(Make.zero(), Variable->Type),
                      Variable->At);
  };
  if (Variable->Type->isReference()) {
    const Value *Referred = FirstValue();
    // Only the first call makes the object.
    if (Initialiser && holds(Initialiser, [](const Node *Each) { return Each->Op == Opcode::New; }))
      Referred = Make.unknown(Symbol::Untracked, Name, "is kept from an earlier call");
    return bind(Variable, Referred, Variable->At);
  }
  if (!Declaration->Varies && (!Variable->IsWritten || Variable->IsConstant)) {
    const Value *Table = deviceTable(Run, Declaration);
    bind(Variable, Table ? Table : FirstValue(), Variable->At);
    // It outlives its block, and a function may return a reference to it.
    const Value *&Lvalue = Current->Variables[Variable];
    Lvalue = Store.allocate(Store.load(Lvalue),
                            {.Name = Name, .Variable = Variable, .IsConst = Variable->IsConstant});
    return;
  }

  const ir::Variable *Shared = Link.identityOf(Variable);
  if (!Statics.IsSet.contains(Shared)) {
    const Value *Earlier = Make.unknown(Symbol::Untracked, Name, "is kept from an earlier call");
    Statics.Objects[Shared] = Store.allocate(
        Earlier,
        {.Name = Name, .Variable = Variable, .IsConst = Variable->IsConstant, .IsGlobal = true});
    Statics.IsSet[Shared] = Store.allocate(Make.number(Terms.negate(isFirstRun())));
  }
  const Value *Lvalue = Current->Variables[Variable] = Statics.Objects[Shared];
  const Value *IsSet = Statics.IsSet[Shared];
  Run.Paths.branch(
      Make.truth(Store.load(IsSet)), [&] { return Make.zero(); },
      [&] {
        bool MayHaveChanged =
            (Variable->IsWritten || Declaration->ReadsParameter || Variable->Type->Pointee ||
             models::OwningPointers.matches(Variable->Type->className())) &&
            mayHaveRunUnseen();
        Store.store(Lvalue, FirstValue());
        if (MayHaveChanged)
          Store.forget(Lvalue, Symbol::Unseen, "may have been changed by an earlier call");
        return Make.zero();
      });
  Store.store(IsSet, Make.number(Terms.truth(true)));
  if (Variable->IsWritten || !Declaration->ReadsParameter)
    return;
  llvm::SaveAndRestore Unchanged(Store.Now);
  llvm::SaveAndRestore Uncaught(Run.Handlers.Open, {});
  llvm::SaveAndRestore Muted(Run.IsMuted, true);
  noteFrozen(Variable, FirstValue());
}

/// Whether the current function may have been called before by code that was not followed. If it
/// leads to a launch, its first call is judged whoever makes it.
bool Variables::mayHaveRunUnseen() {
  const ir::Function *Function = Current->Definition;
  if (!Function || !Run.Entry || !Run.isOnHost() || Run.Code.leadsHere(Function))
    return false;
  if (Run.Unseen.SkippedOwnCode)
    return true;
  return Run.Entry->IsMain
             ? mayRunBeforeMain(Link, Function)
             : Run.Entry->In->HasMain || (Run.Code.Ways && Run.Code.Ways->startAtMain());
}

/// `Wanted` is what the static variable's initialiser gives in this call.
void Variables::noteFrozen(const ir::Variable *Variable, const Value *Wanted) {
  llvm::SmallVector<const Term *> Now, First, Kept;
  collectTerms(Wanted, Now);
  collectTerms(FirstWanted.try_emplace(Variable, Wanted).first->second, First);
  std::vector<const Term *> Inputs = symbolsIn(Now);
  // What comes from the device does not vary with the call, even if it arrives as a parameter.
  auto Varies = [](const Term *Each) {
    return Each->Unknown->isInput() && !namesDeviceLimit(Each->Unknown->Name);
  };
  if (Inputs.empty() ? Now == First : !llvm::all_of(Inputs, Varies))
    return;
  collectTerms(Store.load(Statics.Objects[Link.identityOf(Variable)]), Kept);
  for (const Term *Each : symbolsIn(Kept))
    if (Each->Unknown->isOpaque())
      Run.Record.freeze(Each, {Variable->At->start(), Variable->Name.str()});
}

const Term *Variables::isFirstRun() {
  if (!Statics.IsFirstRun)
    Statics.IsFirstRun = Run.Entry && Run.Entry->IsMain
                             ? Terms.truth(true)
                             : Run.Paths.freshCondition(Symbol::Choice, "the first call");
  return Statics.IsFirstRun;
}

const Value *Variables::named(const Value *Constant, const ir::Declaration *Declared,
                              ArrayRef<int64_t> Sources) {
  if (Run.isInKernel() || Declared->IsSystem)
    return Constant;
  // Whatever names a template's argument had where it was written, the instance has only its value.
  const auto *Owner = dyn_cast_or_null<ir::Class>(Declared->Within);
  const Lineage *OfArguments =
      Owner ? Run.Functions.withNumbersOf(*Owner->Binds, nullptr) : nullptr;
  return Make.derive(Make.named(Constant, Declared->Name, Sources), OfArguments);
}

const Value *Variables::evaluateName(const ir::Entity *Named, const Node *Site) {
  if (const auto *Function = dyn_cast_or_null<ir::Function>(Named))
    return Run.Generic.functionNamed(Function, Function->IsDependent ? Current : nullptr, {});
  if (const auto *Parameter = dyn_cast_or_null<ir::TemplateParameter>(Named)) {
    const Value *Bound = Run.Generic.argumentNamed(Parameter->Name, Current);
    return Bound ? Bound
                 : Make.unknown(Symbol::Unseen, Make.describe(Site), "is a template parameter");
  }
  const auto *Variable = dyn_cast_or_null<ir::Variable>(Named);
  if (Variable && Variable->IsEnumerator) {
    const ir::Initialiser &Given = *Variable->Initial;
    if (Given.Constant || Given.Value)
      return named(Given.Constant ? Run.literal(*Given.Constant, Variable->Type)
                                  : Run.coerce(Run.valueOf(Given.Value), Variable->Type),
                   Variable, Given.Sources);
  }
  for (const Frame *Scope = Current; Variable && Scope; Scope = Scope->Enclosing)
    if (const Value *Bound = Scope->Variables.lookup(Variable))
      return Bound;
  if (!Variable || Variable->IsEnumerator || Variable->IsBinding)
    return Run.untracked(Site, "is not understood");
  if (Variable->IsShared)
    return Run.Shared.variable(Variable, Site);
  // Its value depends on the bindings in force, so it cannot be kept for later uses.
  if (Variable->IsDependent && Variable->IsConstant && !Variable->IsParameter)
    return initialValueOf(Variable, Current);
  return Run.Globals.find(Variable);
}

const Value *Variables::initialValueOf(const ir::Variable *Variable, const Frame *Scope) {
  const ir::Initialiser &Given = *Variable->Initial;
  bool IsGiven = Given.Value || Given.Constant;
  if (const ir::Variable *Defined =
          !IsGiven && Run.isOnHost() && Run.Entry ? Link.definitionOf(Variable) : nullptr;
      Defined && Defined != Variable)
    return initialValueOf(Defined, nullptr);
  auto InItsFile = Run.visit(Variable);
  if (!IsGiven && Variable->IsAtFileScope && !Variable->IsInvalid && !Variable->IsConstant &&
      Variable->Type->IsArithmetic && !Variable->In->HasLostCode)
    return Run.coerce(Make.zero(), Variable->Type);
  if (!IsGiven || Current->Depth > budget::CallDepth)
    return Make.unknown(Symbol::Unseen, Variable->Name, "has no initialiser in sight");
  if (Given.Constant)
    return Make.stamp(
        named(Make.withLiteral(Run.literal(*Given.Constant, Variable->Type), Given.Macro), Variable,
              Given.Sources),
        Given.At);
  const Value *Initial = evaluateApart(Variable->Type, Given.Value,
                                       Given.IsPatterns ? Run.Generic.bindingsOf(Variable) : Scope);
  return Initial ? Make.stamp(named(Initial, Variable), Given.At)
                 : Make.unknown(Symbol::Untracked, Variable->Name,
                                "has an initialiser with side effects");
}

const Value *Variables::evaluateApart(const ir::Type *Type, const Node *Initialiser,
                                      const Frame *Scope) {
  Interpreter::Aside Apart(Run, Scope);
  const Value *Initial = Run.Build.boundValue(Type, Initialiser);
  return Store.Now.isLive() && (Store.Now.Written.empty() || isa<NumberValue, RecordValue>(Initial))
             ? Initial
             : nullptr;
}

const Value *Variables::builtin(StringRef Name) {
  if (const Value *Known = Builtins.lookup(Name))
    return Known;
  if (Name == "warpSize")
    return Make.number(Terms.device(DeviceProperty::WarpSize));
  static constexpr std::pair<llvm::StringLiteral, Symbol::Kind> Indices[] = {
      {"threadIdx", Symbol::ThreadIndex},
      {"blockIdx", Symbol::BlockIndex},
      {"blockDim", Symbol::BlockDim},
      {"gridDim", Symbol::GridDim}};
  for (auto [Spelling, Origin] : Indices) {
    if (Name != Spelling)
      continue;
    llvm::SmallVector<const Value *, 3> Dimensions;
    for (unsigned D = 0; D < 3; ++D)
      Dimensions.push_back(
          Make.number(Terms.symbol({.Origin = Origin,
                                    .Name = (Name + "." + llvm::Twine("xyz"[D])).str(),
                                    .Reason = "is set by the launch of the enclosing kernel",
                                    .Index = D},
                                   UnsignedType)));
    return Builtins[Name] = Make.dim3(Dimensions);
  }
  return nullptr;
}

const Value *Variables::thisPointer() {
  for (const Frame *Scope = Current; Scope; Scope = Scope->Enclosing)
    if (Scope->This)
      return Scope->This;
  return Make.unknown(Symbol::Unseen, "this", "is set outside the code that was followed");
}

void Variables::forgetAll(StringRef Reason, Symbol::Kind Origin) {
  for (const Frame *Scope = Current; Scope; Scope = Scope->Enclosing) {
    for (const auto &[Variable, Lvalue] : Scope->Variables)
      Store.forget(Variable->mayChange() ? Lvalue : Store.load(Lvalue), Origin, Reason, Read);
    if (Scope->This)
      Store.forget(Scope->This, Origin, Reason);
  }
  Run.Unseen.skipOwnCode(Reason, Origin);
  Run.Globals.forgetAll(Origin, Reason);
}

} // namespace launchlint
