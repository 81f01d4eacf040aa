#include "Interpret/Interpreter.h"
#include "llvm/ADT/SetVector.h"

namespace launchlint {

const Value *Closures::evaluate(const Node *Lambda) {
  Frame &Captures = Run.makeFrame(Current);
  llvm::SmallVector<const Value *> Reaches;
  auto Capture = [&](const ir::Variable *Variable, const Value *Source, bool ByCopy) {
    const ir::Class *Class = Variable->Type->withoutReference()->Record;
    if (ByCopy && Class && Class->Runs->Copies) {
      Store.escape(Store.load(Source));
      Source = Make.unknown(Symbol::Untracked, Variable->Name,
                            "is copied by code that is not followed", Make.lineageOf(Source));
    }
    if (ByCopy)
      Source =
          Store.allocate(Run.load(Source), {.Name = Variable->Name, .IsConst = !Lambda->IsMutable});
    Captures.Variables[Variable] = Source;
    Reaches.push_back(Source);
  };
  if (Lambda->Copies || Lambda->RefersToAll)
    for (const Frame *Scope = Current; Scope; Scope = Scope->Enclosing)
      for (const auto &[Variable, Lvalue] : Scope->Variables)
        if (!Captures.Variables.contains(Variable))
          Capture(Variable, Lvalue, Lambda->Copies);
  for (const Node *Each : Lambda->Operands) {
    if (const auto *Variable = Each->refers<ir::Variable>())
      Capture(Variable,
              Each->operand(0) ? Run.evaluate(Each->operand(0))
                               : Run.Names.evaluateName(Variable, nullptr),
              Each->Copies);
    else if (Each->Copies)
      Captures.This =
          Store.addressOf(Store.allocate(Store.load(Store.dereference(Run.Names.thisPointer()))));
    else
      Reaches.push_back(Run.Names.thisPointer());
  }
  auto *Made = Make.make<ClosureValue>();
  Made->Lambda = Lambda;
  Made->Captures = &Captures;
  Made->Reaches = Make.keep<const Value *>(Reaches);
  return Made;
}

/// A `mutable` lambda and its copy change their captures apart.
const Value *Closures::copy(const ClosureValue *Closure) {
  if (!Closure->Lambda->IsMutable)
    return Closure;
  Frame &Captures = Run.makeFrame() = *Closure->Captures;
  llvm::SmallVector<const Value *> Reaches(Closure->Reaches);
  for (const Node *Each : Closure->Lambda->Operands) {
    const auto *Variable = Each->refers<ir::Variable>();
    if (!Variable || !Each->Copies)
      continue;
    const Value *&Lvalue = Captures.Variables[Variable];
    const Value *Original =
        std::exchange(Lvalue, Store.allocate(Store.load(Lvalue), {.Name = Variable->Name}));
    llvm::replace(Reaches, Original, Lvalue);
  }
  ClosureValue *Made = Make.make(*Closure);
  Made->Captures = &Captures;
  Made->Reaches = Make.keep<const Value *>(Reaches);
  return Made;
}

const Value *Closures::call(Call Made, const ClosureValue *Closure) {
  const auto *Operator = Closure->Lambda->refers<ir::Function>();
  if (Made.owner() != Operator->owner())
    Made.Callee = Operator;
  const ir::Function *Definition = Made.Callee->Definition;
  Made.Object = nullptr;
  Made.Bindings = Closure->Captures;
  if (Definition && Run.Functions.shouldEnter(Made, Definition))
    return Run.Functions.enter(Made, Definition);
  Store.forget(Closure, Symbol::Untracked, "is captured by a lambda that is not followed");
  return Run.Unseen.call(Made);
}

void Closures::runEscaped(const Call &Made, const ClosureValue *Closure) {
  constexpr llvm::StringLiteral Reason = "is captured by a lambda that code out of sight calls";
  auto ForgetWritable = [&] {
    for (const auto &[Variable, Lvalue] : Closure->Captures->Variables)
      if (Variable->mayChange())
        Store.forget(Lvalue, Symbol::Untracked, Reason);
    for (const Value *Reached : Closure->Reaches)
      Store.forget(Store.load(Reached), Symbol::Untracked, Reason);
    Run.Unseen.skipOwnCode(Reason);
  };
  // An undeclared name that takes a lambda is a dispatch macro, which calls it here and now.
  bool RunsNow = !Made.Callee && !Made.Object && (!Made.Candidates || !Made.Candidates->IsDeclared);
  const auto *Operator = Closure->Lambda->refers<ir::Function>();
  ArrayRef<const ir::Function *> Bodies = *Operator->Specializations;
  if (Bodies.empty())
    Bodies = Operator;

  llvm::SmallSetVector<Object *, 8> Written;
  for (const ir::Function *Body : Bodies) {
    State Before = Store.Now;
    size_t AbortsBefore = Run.Paths.Aborts;
    llvm::SaveAndRestore Uncaught(Run.Handlers.Open, {});
    if (!RunsNow)
      ForgetWritable();
    // Which of a generic lambda's bodies is called depends on the other arguments.
    if (Bodies.size() > 1 && !RunsNow) {
      const Lineage *Reads = nullptr;
      for (const Value *Argument : Made.Arguments)
        if (Store.load(Argument) != Closure)
          Reads = Terms.join(Reads, Make.lineageOf(Argument));
      Run.Paths.mayStop(Symbol::Untracked, Made.Name, Made.Site, Reads);
    }
    Call Unknown{.Site = Made.Site, .Callee = Body};
    for (const ir::Variable *Parameter : *Body->Parameters)
      Unknown.Arguments.push_back(
          Make.unknown(Symbol::Unseen, Parameter->Name, "is passed by code out of sight"));
    size_t FirstWrite = Store.writes().size();
    call(Unknown, Closure);
    Written.insert_range(Store.writes().drop_front(FirstWrite));
    Store.Now = std::move(Before);
    Run.Paths.Aborts = AbortsBefore;
  }
  for (Object *Each : Written) {
    if (Store.hasEnded(Each))
      continue;
    const Value *Lvalue = Make.reference({Each, {}});
    Store.forget(Lvalue, Symbol::Unseen, Reason, Read);
    if (!RunsNow)
      Store.escape(Lvalue);
  }
}

} // namespace launchlint
