#include "Interpret/Interpreter.h"
#include "Interpret/Wrappers.h"

namespace launchlint {
namespace {

constexpr llvm::StringLiteral LostReason = "is used in code that could not be parsed";
constexpr llvm::StringLiteral DestructorReason = "may be written by a destructor";

/// False for `if (verbose)`, and for a constant `if (mode == 1)`.
bool mayTestLimit(const ir::Node *Test, const Term *Holds) {
  if (!Holds->isConstant())
    return Holds->Operation == Op::Less || nameIn(Test).empty();
  const ir::Node *Binary = Test ? bare(Test) : nullptr;
  return is(Binary, ir::Opcode::Binary) &&
         (isLogical(Binary->Applies) ||
          (isComparison(Binary->Applies) && !isEquality(Binary->Applies)));
}

/// `if constexpr`, or a test of an undeclared trait.
bool isDecidedByCompiler(const ir::Node *If) {
  const ir::Node *Test = bare(If->operand(2));
  if (Test->Op == ir::Opcode::Unary)
    Test = Test->operand(0);
  StringRef Name = nameIn(Test);
  return If->IsConstexpr || (Test->IsUntyped && Test->Op != ir::Opcode::MemberNamed &&
                             (Name == "value" || Name.ends_with("_v")));
}

} // namespace

void Statements::execute(const Node *Statement) {
  for (; is(Statement, Opcode::Label); Statement = Statement->operand(0))
    arriveAt(Statement);
  // A block that no path enters may still hold a label at which some are waiting.
  if (!Statement ||
      (!Store.Now.isLive() &&
       (Current->Waiting.empty() || (Statement->Op != Opcode::Block && !Statement->HoldsLabel))))
    return;
  int64_t Surplus = std::exchange(Make.Handled, 0) - budget::FreeValuesPerStatement;
  Run.Steps += 1 + std::max<int64_t>(Surplus, 0) / budget::ValuesPerStep;
  Interpreter::Reading ByStatement(Run);
  size_t Outer = Current->ToDestroy.size();
  dispatch(Statement);
  if (Statement->Op == Opcode::Declare || Statement->Op == Opcode::Sequence)
    endExpression();
  else
    endScope(Outer);
}

void Statements::endExpression() {
  if (std::exchange(Current->HasTemporaries, false) && Store.Now.isLive())
    Run.Unseen.skipOwnCode(DestructorReason);
}

void Statements::endScope(size_t Outer) {
  accountForDestructors(Outer);
  Current->ToDestroy.truncate(Outer);
  Current->HasTemporaries = false;
}

void Statements::dispatch(const Node *Statement) {
  switch (Statement->Op) {
  case Opcode::Block:
    executeBlock(Statement);
    return;
  case Opcode::Sequence:
    for (const Node *Each : Statement->Operands)
      execute(Each);
    return;
  case Opcode::Declare:
    return Run.Names.declare(Statement);
  case Opcode::If:
    if (Store.Now.isLive())
      executeIf(Statement);
    return enterByLabels(Statement);
  case Opcode::Switch:
    return executeSwitch(Statement);
  case Opcode::Loop:
    return Run.Repeat.execute(Statement);
  case Opcode::Each:
    return Run.Repeat.executeEach(Statement);
  case Opcode::Try:
    return Run.Handlers.executeTry(Statement);
  case Opcode::Return:
    return executeReturn(Statement);
  case Opcode::Break:
  case Opcode::Continue:
    accountForDestructors();
    if (Statement->Op == Opcode::Continue)
      Run.Errors.noteContinue(Statement);
    if (auto *Exits = Statement->Op == Opcode::Break ? Current->Breaks : Current->Continues)
      Exits->push_back(Store.leave());
    return;
  case Opcode::Goto: {
    accountForDestructors();
    State &Waiting = Current->Waiting[Statement->Value];
    Store.join(std::move(Waiting));
    Waiting = Store.leave();
    ++Run.Paths.Aborts;
    return;
  }
  case Opcode::Abort:
    return Run.Paths.stop();
  case Opcode::Assembly:
    Run.Shared.noteWork();
    for (const Node *Operand : Statement->Operands)
      Store.forget(Run.evaluate(Operand), Symbol::Unseen, "is written by inline assembly");
    return;
  default:
    Discarded = withoutMessage(Statement);
    Run.Errors.noteStatement(Statement);
    Run.evaluate(Statement);
  }
}

const Value *Statements::executeBlock(const Node *Block) {
  unsigned FirstId = Store.nextId();
  const Value *Result = Make.zero();
  size_t Outer = Current->ToDestroy.size();
  const Node *Last = nullptr;
  for (const Node *Statement : Block->Operands.take_back(2))
    Last = Statement->Op == Opcode::Lost ? Last : Statement;
  for (const Node *Statement : Block->Operands) {
    if (Statement->Op == Opcode::Lost) {
      accountForLostCode(Statement);
    } else if (Statement == Last && Statement->isExpression() && Store.Now.isLive()) {
      Discarded = withoutMessage(Statement);
      Run.Errors.noteStatement(Statement);
      Result = Store.load(Run.evaluate(Statement));
    } else {
      execute(Statement);
    }
  }
  endScope(Outer);
  // A function's own block is released once its result has been read.
  if (!Current->Definition || Block != Current->Definition->Body->Code)
    Store.release(FirstId);
  return Result;
}

void Statements::executeIf(const Node *If) {
  const Node *Test = If->operand(2), *Else = If->operand(4);
  execute(If->operand(0));
  const Term *Holds = Run.Paths.condition(Test, If->operand(1));
  // It may be there to keep this very instantiation out of one arm.
  if (Holds->dependsOnOpaque() && !Run.isInKernel() && Current->Function &&
      Current->Function->IsInstantiation && isDecidedByCompiler(If))
    Holds = Run.Paths.freshCondition(Symbol::Untracked, "a trait");
  Holds = asSeenByCaller(Run, Test, Holds, {Else, If->operand(3)});
  Run.Paths.decide(Holds, {Else, If->operand(3)}, [&](const ir::Node *Arm) {
    if (Arm == Else)
      Run.Choices.noteElse(If);
    execute(Arm);
    if (Arm && mayTestLimit(Test, Holds) && (!Else || Arm == Else))
      Run.Guess.accountForComplaint(Arm);
    return Make.zero();
  });
}

/// An arm that the test let no path into may still be jumped into.
void Statements::enterByLabels(const Node *If) {
  for (const Node *Arm : {If->operand(3), If->operand(4)})
    if (If->HoldsLabel && !Current->Waiting.empty()) {
      State Others = Store.leave();
      execute(Arm);
      Store.join(std::move(Others));
    }
}

void Statements::executeSwitch(const Node *Switch) {
  execute(Switch->operand(0));
  if (const Node *Declared = Switch->operand(1))
    Run.Names.declare(Declared);
  const Value *Subject = Run.valueOf(Switch->operand(2));
  const Lineage *Reads = Terms.join(Read, Current->Steering);
  const auto *Known = dyn_cast<NumberValue>(Subject);
  llvm::SaveAndRestore Steered(Current->Steering,
                               Known && Known->Is->isConstant() ? Reads : Current->Steering);

  Nodes Cases = Switch->Operands.drop_front(std::min<size_t>(4, Switch->Operands.size()));
  const Node *Default = nullptr;
  auto Compare = [&](ir::Operator Operator, const ir::Node *Label) {
    return Make.truth(Run.applyBinary(Operator, Subject, Run.valueOf(Label), Label));
  };
  for (const Node *Case : Cases) {
    if (Case->Operands.empty()) {
      Default = Case;
    } else if (Store.Now.isLive()) {
      const Term *Matches = Case->operand(1)
                                ? Terms.both(Compare(ir::Operator::AtLeast, Case->operand(0)),
                                             Compare(ir::Operator::AtMost, Case->operand(1)))
                                : Compare(ir::Operator::Equal, Case->operand(0));
      Run.Paths.noteTest(Matches, Switch->operand(2), Reads);
      if (State Taken = Store.fork(Terms.negate(Matches)); Taken.isLive())
        Current->Waiting[Case->Value] = std::move(Taken);
    }
  }
  std::vector<State> Breaks;
  if (Store.Now.isLive() && Switch->HidesCases) {
    State Others = Store.fork(
        Run.Paths.freshCondition(Symbol::Unseen, "a case in a macro", Make.lineageOf(Subject)));
    Run.Names.forgetAll("may be set by a case in a macro that is not declared", Symbol::Unseen);
    Breaks.push_back(std::exchange(Store.Now, std::move(Others)));
  }
  Run.Choices.noteNoCase(Switch, Subject);
  State Unmatched = Store.leave();
  if (Default && Unmatched.isLive())
    Current->Waiting[Default->Value] = std::exchange(Unmatched, {});

  {
    llvm::SaveAndRestore InSwitch(Current->Breaks, &Breaks);
    execute(Switch->operand(3));
  }
  Breaks.push_back(std::exchange(Store.Now, std::move(Unmatched)));
  for (State &Left : llvm::reverse(Breaks))
    Store.join(std::move(Left));
  for (const Node *Each : Cases)
    Current->Waiting.erase(Each->Value);
}

void Statements::accountForDestructors(size_t Outliving) {
  if (Current->ToDestroy.size() > Outliving)
    accountForDestructorsOf(ArrayRef(Current->ToDestroy).drop_front(Outliving));
}

void Statements::accountForDestructorsOf(ArrayRef<const Value *> Objects) {
  if (Objects.empty() || !Store.Now.isLive())
    return;
  for (const Value *Each : Objects) {
    const Value *Held = Store.load(Each);
    // A smart pointer may have been handed on, so its object stays as it is.
    const Value *Owned = isa<PointerValue>(Held) ? Store.load(Store.dereference(Held)) : Held;
    Store.escape(isa<RecordValue>(Owned) ? Owned : Held);
  }
  Run.Unseen.skipOwnCode(DestructorReason);
}

void Statements::arriveAt(const ir::Node *Label) {
  if (auto Jumped = Current->Waiting.find(Label->Value); Jumped != Current->Waiting.end()) {
    State Arriving = std::move(Jumped->second);
    Current->Waiting.erase(Jumped);
    std::swap(Arriving, Store.Now);
    Store.join(std::move(Arriving));
  }
  if (Label->IsJumpedBackTo && Store.Now.isLive())
    Run.Names.forgetAll("may change before a 'goto' comes back");
}

void Statements::executeReturn(const Node *Return) {
  const Value *Result = Make.zero();
  if (const ir::Node *Returned = Return->operand(0); Returned && Current->Definition) {
    const ir::Type *Type = Current->Definition->Result;
    Result = Type->isReference()
                 ? Run.evaluate(Returned)
                 : Make.stamp(Run.Build.initialValue(Type, Returned), Returned->written());
    if (Type->IsDependent && !Type->HasAuto && !Current->Definition->IsDependent &&
        isa<NumberValue>(Result))
      Result = Run.untracked(Returned, "is returned as a type that is not known");
  }
  accountForDestructors();
  if (Store.Now.isLive())
    Current->Returns.push_back({Store.leave(), Result, Current->OpenLoops > 0});
}

void Statements::accountForLostCode(const Node *Lost) {
  if (!Store.Now.isLive())
    return;
  Run.Errors.noteStatement(Lost);
  llvm::SmallVector<const Value *> Used;
  for (const Frame *Scope = Current; Scope; Scope = Scope->Enclosing) {
    for (const auto &[Variable, Lvalue] : Scope->Variables)
      if (llvm::any_of(Lost->Operands,
                       [&](const Node *Each) { return Each->Name == Variable->Name; }))
        Used.push_back(Lvalue);
    if (Scope->This && !Lost->Operands.empty())
      Used.push_back(Scope->This);
  }
  const Lineage *Reads = nullptr;
  for (const Value *Each : Used)
    Reads = Terms.join(Reads, Make.lineageOf(Each));
  for (const Value *Each : Used)
    Store.forget(Each, Symbol::Unseen, LostReason, Reads);
  Run.Unseen.skipOwnCode(LostReason, Symbol::Unseen);
  if (Lost->MayLeave)
    Run.Paths.mayStop(Symbol::Unseen, "code that could not be parsed", nullptr, Reads);
}

} // namespace launchlint
