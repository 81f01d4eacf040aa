#include "Interpret/CallNames.h"
#include "Interpret/Interpreter.h"
#include "Interpret/Wrappers.h"
#include "models/guards.h"
#include "models/inputs.h"
#include "llvm/ADT/SmallVectorExtras.h"

namespace launchlint {
namespace {

using ir::Opcode;

/// `NOT_IMPLEMENTED;`, `stop("too wide");` or `ERR << "too wide";`, of which nothing is known.
bool mayComplainAndStop(const ir::Node *Statement, Linker &Link) {
  const ir::Node *Head = withoutMessage(Statement);
  if (Head->Op != Opcode::Call)
    return isUndeclared(Head) && !named::prints(nameIn(Head));
  const ir::Node *Callee = Head->operand(0);
  bool HoldsText = holds(Statement, [](const ir::Node *Each) { return Each->Op == Opcode::Text; });
  const ir::Function *Declared = calleeOf(Head);
  bool IsLacking = Declared && !Declared->IsSystem && !Declared->IsMethod &&
                   !Declared->Definition && Declared->Result->is(ir::TypeKind::Void) && HoldsText &&
                   !Link.isInProject(Declared);
  return (isUndeclared(Callee) || Callee->Op == Opcode::MemberNamed || IsLacking) &&
         !named::prints(Head->Name) && !models::NoComplaintWords.matches(Head->Name) &&
         (HoldsText || (Head->Operands.size() == 1 && named::isMacro(Head->Name)));
}

bool isFatal(const Call &Made) {
  return !Made.Written.empty() && nameIn(Made.Written[0]) == "FATAL";
}

/// Whether an argument is the condition of a guard. A context or a severity may come first.
bool isCondition(const Call &Made, size_t Position, std::optional<NumberType> Type) {
  const ir::Node *Written = Position < Made.Written.size() ? Made.Written[Position] : nullptr;
  if (Position > 0 && (Made.Callee || !Written || Written->IsLiteral))
    return false;
  return Type ? Type == BoolType : Written && Written->Type->is(ir::TypeKind::Bool);
}

/// Whether it is one of a few codes, as a helper gives that tests what it is passed.
bool isVerdict(const Value *Held) {
  const auto *Known = dyn_cast<NumberValue>(Held);
  const Term *Code = Known ? stripConversions(Known->Is) : nullptr;
  return Code ? Code->Operation == Op::Select : isa<ChoiceValue>(Held);
}

} // namespace

void Guesses::accountForComplaint(const ir::Node *Arm) {
  llvm::SmallVector<const Node *> Written{Arm};
  if (Arm->Op == Opcode::Block)
    Written = llvm::filter_to_vector<6>(Arm->Operands,
                                        [](const Node *Each) { return Each->Op != Opcode::Lost; });
  // A longer arm does the program's work, and its last call is part of that.
  bool IsShort = Written.size() == 1 ||
                 (Written.size() == 2 && (Written[0]->Op == Opcode::Call ||
                                          withoutMessage(Written[0]) != bare(Written[0])));
  const Node *Last = IsShort ? Written.back() : nullptr;
  if (Last && Last->isExpression() && !Run.isInKernel() && mayComplainAndStop(Last, Link))
    Run.Paths.mayStop(Symbol::Untracked, "code out of sight", Last, nullptr);
}

bool Guesses::requireNamedCondition(const Call &Made, const Lineage *Reads) {
  auto Argument = [&](size_t Position) { return Store.load(Made.Arguments[Position]); };
  auto Require = [&](const Term *Holds) {
    if (checksLaunchLimit(Run, Made.Site, Holds))
      return true;
    Run.Paths.noteTest(Holds, Made.Site, Terms.join(Reads, Current->Steering));
    Run.Paths.letOn(Holds);
    // What only sounds like a guard may keep a witness out, but must not pass for a bound.
    if (Made.Callee || !named::isKnownGuard(Made.Name))
      Holds = Terms.either(Holds, Run.Paths.freshCondition(Symbol::Untracked, Made.Name));
    Run.Paths.require(Holds);
    return true;
  };
  if (std::optional<ir::Operator> Comparison = named::comparisonIn(Made.Name);
      named::asserts(Made.Name) && Comparison && Made.Arguments.size() >= 2)
    return Require(Make.truth(Run.applyBinary(*Comparison, Argument(0), Argument(1), Made.Site)));
  std::optional<bool> GoesOn = named::goesOnIf(Made.Name, isFatal(Made));
  for (size_t Position = 0; GoesOn && Position < std::min<size_t>(Made.Arguments.size(), 2);
       ++Position)
    if (isCondition(Made, Position, Make.typeOf(Argument(Position)))) {
      const Term *Test = Make.truth(Argument(Position));
      return Require(*GoesOn ? Test : Terms.negate(Test));
    }
  return false;
}

/// What a call that is a statement of its own may be there to check: the answer of another call, or
/// the shape of an object.
const Lineage *Guesses::checkedBy(const Call &Made) {
  if (Made.Callee || Made.Object || Made.Site != Run.Flow.Discarded || named::prints(Made.Name))
    return nullptr;
  bool IsMacro = named::isMacro(Made.Name);
  bool IsGuard = named::isKnownGuard(Made.Name) && !models::StatusGuards.matches(Made.Name);
  bool ChecksShape = named::asserts(Made.Name) && models::ShapeWords.matches(Made.Name);
  const Lineage *Checked = nullptr;
  for (auto [Written, Argument] : llvm::zip(Made.Written, Made.Arguments)) {
    const Value *Held = Store.load(Argument);
    const Node *Inner = bare(Written);
    bool IsCall = Inner->Op == Opcode::Call;
    bool IsAnswer = IsCall && (IsGuard || models::ValidateWords.matches(Inner->Name));
    bool MayBeStatus = (IsMacro || (IsCall && Made.Written.size() == 1)) && isVerdict(Held) &&
                       !Written->Type->is(ir::TypeKind::Pointer);
    if (ChecksShape || IsAnswer || MayBeStatus)
      Checked = Terms.join(Checked, Make.lineageOf(Held));
  }
  return Checked;
}

void Guesses::mayRefuse(const Call &Made, const Lineage *Judged) {
  for (const Value *Argument : Made.Arguments)
    if (const Value *Held = Store.load(Argument); isa<NumberValue, RecordValue>(Held))
      Judged = Terms.join(Judged, Make.lineageOf(Held));
  const Term *Accepts = Run.Paths.freshCondition(Symbol::Unseen, Made.Name, Judged);
  Run.Paths.noteTest(Accepts, Made.Site, nullptr);
  Run.Paths.letOn(Accepts);
  Run.Paths.require(Accepts);
}

void Guesses::restrictByName(const Call &Made, const Lineage *Reads) {
  llvm::SmallVector<const Term *> Numbers;
  for (const Value *Argument : Made.Arguments)
    collectTerms(Store.load(Argument), Numbers);
  // A check of a runtime call's status is about that call alone.
  auto IsStatus = [&](const Term *Each) {
    return Each->dependsOn(Symbol::Status) && testsOnlyStatus(Terms.convert(Each, BoolType));
  };
  if (llvm::any_of(Numbers, IsStatus) || requireNamedCondition(Made, Reads))
    return;
  if (const Lineage *Checked = Run.isInKernel() ? nullptr : checkedBy(Made))
    return mayRefuse(Made, Checked);
  bool WrapsCall = Made.Written.size() == 1 && bare(Made.Written[0])->Op == Opcode::Call;
  if (WrapsCall && named::mayCheckStatus(Made.Name))
    return;
  bool IsMacro = !Made.Callee && named::isMacro(Made.Name);
  if (named::mayEndProgram(Made.Name) || isFatal(Made) ||
      (IsMacro && Run.isInKernel() && hasWord(Made.Name, {"return"})))
    return Run.Paths.mayStop(Symbol::Unseen, Made.Name, Made.Site, Reads);
  // `validate(shape)` may refuse all that it gets; any other macro, a call in a `try` block, or
  // code that is left out, the numbers.
  bool Validates = named::asserts(Made.Name) || models::ValidateWords.matches(Made.Name);
  bool ReadsAll = Validates && !IsMacro && Made.Site == Run.Flow.Discarded;
  bool MayRefuse =
      Made.IsSpared || !Run.Handlers.Open.empty() ||
      (Made.Site == Run.Flow.Discarded && IsMacro && (Validates || !symbolsIn(Numbers).empty()));
  // `requireHopper()` needs no arguments.
  bool ChecksGpu = Validates && Made.Site == Run.Flow.Discarded && Made.Arguments.empty() &&
                   models::GpuModelWords.matches(Made.Name);
  if (!named::prints(Made.Name) &&
      (ChecksGpu || (ReadsAll ? Reads != nullptr : !Numbers.empty() && MayRefuse)))
    mayRefuse(Made, ReadsAll ? Reads : nullptr);
}

} // namespace launchlint
