#include "Interpret/DeviceCaches.h"
#include "Interpret/Interpreter.h"
#include "Interpret/LibraryCalls.h"

namespace launchlint {
namespace {

/// A number that the caller has chosen or worked out, or a `dim3`.
bool mayBeSize(const Value *Argument) {
  const auto *Known = dyn_cast<NumberValue>(Argument);
  const auto *Whole = dyn_cast<RecordValue>(Argument);
  return Known ? !stripConversions(Known->Is)->Unknown
               : Whole && !Whole->Parts.empty() && Whole->Parts.front().first.Field == "x" &&
                     isa<NumberValue>(Whole->Parts.front().second);
}

} // namespace

/// While a constructor runs, its object is of that constructor's class.
const ir::Class *Calls::dynamicClassOf(const Value *Object) {
  for (const Frame *Open = Current; Open; Open = Open->Caller)
    if (Open->Definition && Open->Definition->IsConstructor && Open->This &&
        Values::same(Store.dereference(Open->This), Object))
      return Open->Definition->owner();
  const auto *Held = dyn_cast<RecordValue>(Store.load(Object));
  return Held ? Held->Class : nullptr;
}

const Value *Calls::methodOf(const Call &Made, const ir::Function *Method, const Node *Callee) {
  if (!Method->IsVirtual || Callee->IsQualified)
    return Run.Names.evaluateName(Method, Callee);
  return Make.map(Made.Object, [&](const Value *Each) {
    const ir::Class *Class = dynamicClassOf(Each);
    const ir::Function *Override = overriderIn(Class, Method);
    if (!Override && Store.Now.isLive() && !Store.Now.Reached->Whole->dependsOn(Symbol::Device))
      Run.Found.Unresolved.insert(Link.knownDefinitionOf(Method));
    return Override ? Run.Names.evaluateName(Override, Callee)
                    : Run.untracked(Callee, "is a virtual function");
  });
}

/// Fills in the object that a method is called on, and returns what is called.
const Value *Calls::evaluateCallee(Call &Made) {
  const Node *Callee = Made.Site->operand(0);
  auto SetObject = [&](const Node *Base) {
    Made.Object = !Base             ? Store.dereference(Run.Names.thisPointer())
                  : Callee->IsArrow ? Store.dereference(Run.valueOf(Base))
                                    : Run.evaluate(Base);
  };
  bool IsOperator = Made.Site->Applies != ir::Operator::None;
  if (const auto *Method = Callee->refers<ir::Function>();
      Method && Method->IsMethod &&
      (IsOperator || (Callee->Op == Opcode::Member && !Method->IsStatic))) {
    SetObject(IsOperator ? Made.Written.consume_front() : Callee->operand(0));
    return methodOf(Made, Method, Callee);
  }
  const auto *Named = Callee->refers<ir::Lookup>();
  if (Callee->Op == Opcode::MemberNamed) {
    SetObject(Callee->operand(0));
    const ir::Type *Base =
        Named->Scope->is(ir::TypeKind::Pointer) ? Named->Scope->Pointee : Named->Scope;
    auto [Member, Bindings] =
        Run.Generic.lookUpMember(Run.Generic.resolve(Base, Current), Named->Name);
    const auto *Method = dyn_cast_or_null<ir::Function>(Member);
    return Method && !Method->IsVirtual
               ? Run.Generic.functionNamed(Method, Bindings, Named->Arguments)
               : Run.untracked(Callee, "is a member of a type that is not known");
  }
  if (Callee->Op != Opcode::Overloads)
    return Run.valueOf(Callee);
  if (Callee->IsMember)
    SetObject(Callee->operand(0));
  Made.Candidates = Named;
  // An operator's candidates leave out the members and the built-in meaning.
  return IsOperator ? Run.untracked(Callee, "is an operator on a type that is not known")
                    : Run.Generic.chooseOverload(Callee, Made.Written.size());
}

const Value *Calls::evaluate(const Node *Site) {
  Call Made{.Site = Site, .Name = Site->Name, .Written = Site->Operands.drop_front()};
  Made.LaunchesBefore = Run.Found.Launches.size();
  const Value *Callee = evaluateCallee(Made);
  for (const Node *Argument : Made.Written)
    Made.Arguments.push_back(Run.evaluate(Argument));
  if (!Store.Now.isLive())
    return Make.zero();
  if (Site->Refers) {
    const Value *Status = Run.Models->launch(Made);
    Read = nullptr;
    return Status;
  }
  Run.Errors.noteSequel(Site);
  return callValue(Made, Callee);
}

const Value *Calls::callValue(const Call &Made, const Value *Callee) {
  return Run.Paths.forEachAlternative(Callee, [&](const Value *Each) {
    Call One = Made;
    if (const auto *Closure = dyn_cast<ClosureValue>(Each))
      return Run.Lambdas.call(One, Closure);
    const auto *Function = dyn_cast<FunctionValue>(Each);
    One.Callee = Function ? Function->Declaration : nullptr;
    One.Bindings = Function ? Function->Bindings : nullptr;
    if (Function)
      One.Name = nameOf(One.Callee);
    return call(One);
  });
}

const Value *Calls::call(Call &Made) {
  const ir::Function *Callee = Made.Callee;
  const ir::Class *Class = Made.Object ? Made.owner() : nullptr;
  if (Class && Class->IsLambda) {
    const Value *Held = Store.load(Made.Object);
    if (Callee->IsConversion)
      return Held;
    if (const auto *Closure =
            isa<ClosureValue>(Held) ? cast<ClosureValue>(Held) : closureIn(Held, Class))
      return Run.Lambdas.call(Made, Closure);
    // Its body runs without knowing which variables it captured.
    if (Unknowns::of(Held).AnyOpaque && Run.isOnHost())
      Store.forgetEscaped(Symbol::Untracked, "may be written by a lambda that is not known",
                          /*AndGlobals=*/false);
  }
  if (Class && Callee->Operator == ir::Operator::Assign && Callee->IsMemberwise &&
      Made.Arguments.size() == 1) {
    const Value *Source = Run.load(Made.Arguments[0]);
    // Assigning to a base must leave the other fields alone.
    const auto *Old = dyn_cast<RecordValue>(Store.load(Made.Object));
    if (Old && Old->Class && Old->Class != Class)
      Source = Run.untracked(Made.Site, "is assigned through a base class");
    else if (Class->IsPolymorphic)
      Source = Run.Build.withClass(Source, Old ? Old->Class : nullptr);
    if (!Made.Written.empty())
      noteMove(Run, Made.Arguments[0], Made.Written[0]);
    Run.store(Made.Object, Source, Made.Site->At);
    return Made.Object;
  }

  const ir::Function *Definition = Callee ? Callee->Definition : nullptr;
  bool IsInherited = Definition && Callee->IsConstructor && Callee->owner()->InheritsConstructor;
  bool IsLibrary = !Callee || (Callee->IsImplicit && !IsInherited) || Callee->HasSystemCode;
  if (IsLibrary && (Callee || !Made.Candidates || !Made.Candidates->IsOwn)) {
    if (const Value *Result = Run.isInKernel() ? Run.Shared.callThreadBlock(Made) : nullptr)
      return Result;
    if (const Value *Result = askModels(Run, Made))
      return Result;
  }
  if (!IsLibrary && Run.Helping.onlyStops(Made)) {
    Run.countEffect();
    Run.Paths.stop();
    return Make.zero();
  }
  if (!IsLibrary && Run.Skimming.leavesOut(Made))
    return Run.untracked(Made.Site, "is computed by code that is not followed");
  if (!IsLibrary && !Definition && Run.isOnHost()) {
    if (isNotWorthAFile(Made)) {
      Made.IsSpared = !Run.isOverBudget();
      return Run.Unseen.call(Made);
    }
    Definition = definitionElsewhere(Made);
  }
  if (const Value *Measure = !IsLibrary && !Definition ? Run.Models->measure(Made) : nullptr)
    return Measure;
  // The library's code is followed only for arithmetic: its containers are kept in other shapes.
  bool IsFollowed =
      !IsLibrary || (Definition && Definition->IsDefaulted) ||
      (Definition && !Definition->IsDependent && Run.numberTypeOf(Definition->Result) &&
       !Made.Object && llvm::all_of(Made.Arguments, llvm::IsaPred<NumberValue>));
  bool Expands =
      Definition && !Definition->HasPack && llvm::any_of(Made.Written, std::mem_fn(&Node::Expands));
  // Where parsing lost an argument, the others may have moved up.
  bool MayLackOne = Definition && Made.Site && Made.Site->IsRecovered &&
                    Made.Arguments.size() < Definition->Arity && Callee->In->HasLostCode;
  if (Definition && IsFollowed && !Expands && !MayLackOne && shouldEnter(Made, Definition)) {
    const Value *Cached = cachedDeviceValue(Run, Made, Definition);
    return Cached ? Cached : enter(Made, Definition);
  }
  return Run.Unseen.call(Made);
}

/// Whether the caller gets something that a size may come from.
bool Calls::givesBack(const Call &Made) const {
  const ir::Type *Result = Made.Callee->Result;
  return Made.Site != Run.Flow.Discarded && !Result->is(ir::TypeKind::Void) &&
         !Result->is(ir::TypeKind::Enum);
}

/// A program's `main` may call into every file there is before it gets to a launch.
bool Calls::isNotWorthAFile(const Call &Made) {
  return !Link.knownDefinitionOf(Made.Callee) &&
         (Run.isOverBudget() ||
          (Run.MostFiles && Link.filesRead() >= *Run.MostFiles && !Link.isRead(Made.Callee)) ||
          (!givesBack(Made) && Run.Helping.isLate(Made) && !Run.Helping.isHandedFunction(Made) &&
           (Made.Callee->IsConstructor || !Link.isOthersLauncher(Made.Callee)))) &&
         Link.isOnlyElsewhere(Made.Callee);
}

const ir::Function *Calls::definitionElsewhere(const Call &Made) {
  // What another file launches is judged there. Its launcher matters here for what it gives back.
  const ir::Function *Definition =
      Link.definitionOf(Made.Callee, Made.Callee->IsConstructor ||
                                         Run.Helping.isHandedFunction(Made) || givesBack(Made));
  if (!Definition || !Link.isOwn(Definition) || !Definition->ReachesLaunch)
    return Definition;
  // A run that is out of steps has forgotten what the caller does hand over.
  if (!Run.isOverBudget() && handsOverNothing(Made, Definition)) {
    Run.Found.ToldNothing.insert(Definition);
    return nullptr;
  }
  Run.Skimming.giveUp();
  return Definition;
}

/// A caller that only passes on the addresses of opaque objects says no more than none at all.
bool Calls::handsOverNothing(const Call &Made, const ir::Function *Definition) {
  if (!takesOnlyObjects(Definition))
    return false;
  bool HasObject = false;
  for (auto [Parameter, Argument] : llvm::zip(*Definition->Parameters, Made.Arguments)) {
    if (const ir::Class *Class = Parameter->Type->Pointee->Record; !Class || !Class->IsDefined)
      continue;
    const Value *Given = Store.load(Argument);
    // What `malloc` gave may have been filled in since.
    const auto *Pointer = dyn_cast<UnknownValue>(Given);
    Unknowns Held = Unknowns::of(Pointer ? Store.contentsOf(Pointer) : Given);
    HasObject |= Held.AnyOpaque;
    if (!Held.All)
      return false;
  }
  if (!HasObject || !Made.Object)
    return HasObject;
  Unknowns Own = Unknowns::of(Store.load(Made.Object));
  return Own.All && Own.AnyOpaque;
}

const Lineage *Calls::readsOf(const Call &Made) {
  if (Run.isInKernel())
    return nullptr;
  const Lineage *All = Made.Object ? Make.lineageOf(Made.Object) : nullptr;
  for (const Value *Argument : Made.Arguments)
    All = Terms.join(All, Make.lineageOf(Argument));
  return Made.Callee ? withNumbersOf(*Made.Callee->Binds, All) : All;
}

const Lineage *Calls::withNumbersOf(const ir::Instance &Bound, const Lineage *All) {
  for (const ir::Argument &Each : Bound.Arguments)
    if (Each.IsNumber)
      All = Terms.join(All, Make.lineageOf(Run.literal(Each.Value->Value, Each.Value->Type)));
  return All;
}

bool Calls::shouldEnter(const Call &Made, const ir::Function *Definition) {
  if (Run.Helping.isCostly(Made, Definition))
    return false;
  if (Run.isOverBudget() || Current->Depth >= budget::CallDepth || Definition->IsKernel ||
      Definition->MayBeReplaced)
    return false;
  // It is checked where it is instantiated, and a file that only picks among many need not run all.
  if (Made.Callee->IsOneOfManyElsewhere &&
      llvm::none_of(Made.Arguments, [&](const Value *Each) { return mayBeSize(Store.load(Each)); }))
    return false;
  // Recursion is followed while constants steer it, and for one level where inputs do.
  unsigned Forked = 0;
  for (const Frame *Open = Current; Open; Open = Open->Caller)
    Forked += Open->Definition == Definition && Open->EnteredUnder != Store.Now.Reached;
  return Forked < 2;
}

const Value *Calls::enter(const Call &Made, const ir::Function *Definition) {
  const Frame *Bindings = Made.Bindings;
  if (!Bindings && Definition->IsDependent)
    Bindings = Run.Generic.bindingsOf(Made.Callee);
  Frame &Activation = Run.makeFrame(Bindings);
  Activation.Function = Made.Callee;
  Activation.Definition = Definition;
  Activation.CalledAt = Made.Site;
  Activation.EnteredUnder = Store.Now.Reached;
  Activation.This = Made.Object ? Store.addressOf(Made.Object) : nullptr;
  llvm::SaveAndRestore InCallee(Current, &Activation);
  Run.Found.Entered.insert(Definition);

  if (Run.Helping.isHelper(Made, Definition))
    return Run.Helping.run(Made, [&] { return runFunction(Made); });
  Activation.Handed = Made.Site ? readsOf(Made) : nullptr;
  unsigned UnseenBefore = Run.Unseen.Calls;
  const Value *Result = runFunction(Made);
  if (Made.Site && !Made.Callee->Definition)
    Run.Found.CallsElsewhere.emplace_back(Made.Site->At->start(), Run.Unseen.Calls == UnseenBefore);
  return Result;
}

const Value *Calls::runFunction(const Call &Made) {
  const ir::Function *Definition = Current->Definition;
  // The caller learns only what it passed, and what the result is computed from.
  llvm::SaveAndRestore Unread(Read);
  unsigned FirstId = Store.nextId();
  bindParameters(Made);
  auto InItsFile = Run.visit(Definition);
  for (size_t Extra = Definition->Arity; Definition->IsVariadic && Extra < Made.Arguments.size();
       ++Extra)
    Store.escape(Made.Arguments[Extra]);
  if (Definition->IsConstructor)
    Run.Build.initialiseMembers(Definition->Body->Initialisers);
  const Value *Result = Make.passedOn(runBody());
  Store.release(FirstId);
  return Made.Arguments.empty() && isa<NumberValue>(Result) ? Run.Names.named(Result, Definition)
                                                            : Result;
}

void Calls::bindParameters(const Call &Made) {
  llvm::SmallVector<const Value *, 8> Given;
  for (const Value *Argument : Made.Arguments)
    Given.push_back(Store.load(Argument));
  const Lineage *Kin = Run.isInKernel() ? nullptr : Make.kinshipOf(Given);
  for (auto [Position, Parameter] : llvm::enumerate(*Current->Definition->Parameters)) {
    if (Parameter->IsPack) {
      const ir::Type *Each = Parameter->Type;
      for (const Value *Packed :
           ArrayRef(Made.Arguments).drop_front(std::min(Position, Made.Arguments.size()))) {
        if (!isa<NumberValue>(Store.load(Packed)) || Each->isReference())
          Store.escape(Packed);
        if (Each->is(ir::TypeKind::Reference) && !Each->Pointee->IsConst)
          Store.forget(Packed, Symbol::Untracked, "is part of a pack of references");
      }
      return;
    }
    const Value *Argument = Position < Made.Arguments.size()
                                ? Make.derive(Made.Arguments[Position], Kin)
                                : Run.evaluate(Position < Made.Callee->Defaults->size()
                                                   ? (*Made.Callee->Defaults)[Position]
                                                   : nullptr);
    // A parameter of unknown type is declared `int`, which must not be taken at its word.
    if (Parameter->IsInvalid)
      Current->Variables[Parameter] =
          Store.allocate(isa<NumberValue>(Run.load(Argument))
                             ? Run.untracked(nullptr, "has a type that is not known")
                             : Run.load(Argument));
    else
      Run.Names.bind(Parameter, Argument,
                     Position < Made.Written.size() ? Made.Written[Position]->written()
                                                    : ir::Mark());
  }
}

const Value *Calls::runBody() {
  const Guard *Before = Store.Now.Reached;
  size_t AbortsBefore = Run.Paths.Aborts;
  Run.Flow.execute(Current->Definition->Body->Code);
  const Value *Result = Make.uninitialised("a result");
  // Running off the end with a result owed means that a `return` was lost.
  if (Store.Now.isLive() && Current->Definition->In->HasLostCode)
    Result = Make.unknown(Symbol::Unseen, nameOf(Current->Definition), "could not be parsed");
  for (Frame::Return &Each : llvm::reverse(Current->Returns))
    Result = Make.merge(Store.join(std::move(Each.Paths), Each.IsInLoop), Each.Result, Result);
  Current->Returns = {};
  if (Store.Now.isLive() && Run.Paths.Aborts == AbortsBefore)
    Store.Now.Reached = Before;
  return Result;
}

} // namespace launchlint
