#include "Analysis/CallNames.h"
#include "Analysis/Evaluator.h"
#include "Analysis/Refusals.h"
#include "models/guards.h"

// The tests that stop a program: which paths they end, and what having passed them tells.

using namespace clang;

namespace launchlint {
namespace {

bool holdsText(const Stmt *Code) {
  return Code && (isa<StringLiteral>(Code) || llvm::any_of(Code->children(), holdsText));
}

/// `NOT_IMPLEMENTED;`, `stop("too wide");` or `ERR << "too wide";`, of which nothing is known.
bool mayComplainAndStop(const Expr *Statement) {
  const Expr *Head = withoutMessage(Statement);
  std::optional<CallSyntax> Call = asCall(Head);
  if (!Call)
    return isUndeclared(Head) && !named::prints(nameIn(Head));
  bool IsUnknown = isUndeclared(Call->Callee) || isa<CXXDependentScopeMemberExpr>(Call->Callee);
  return IsUnknown && !named::prints(Call->Name) && !models::NoComplaintWords.matches(Call->Name) &&
         (holdsText(Statement) || (Call->Arguments.empty() && named::isMacro(Call->Name)));
}

bool isFatal(const Call &Made) {
  return !Made.Written.empty() && nameIn(Made.Written[0]) == "FATAL";
}

} // namespace

void Evaluator::require(const Term *Condition) {
  Aborts += !Condition->is(1);
  StoppedCleanly = false;
  Store.assume(Condition);
}

void Evaluator::mayStop(Symbol::Kind Origin, StringRef Name, const Stmt *Where,
                        const Lineage *Reads) {
  const Term *GoesOn = freshCondition(Origin, Name, Reads);
  noteTest(GoesOn, Where, Current->Steering);
  require(GoesOn);
  MayHaveStopped = Store.Now.Reached;
}

void Evaluator::accountForComplaint(const Stmt *Arm) {
  const auto *Block = dyn_cast<CompoundStmt>(Arm);
  const auto *Last = dyn_cast_or_null<Expr>(Block ? Block->body_back() : Arm);
  // A longer arm does the program's work, and its last call is part of that.
  bool IsShort =
      !Block || Block->size() == 1 || (Block->size() == 2 && asCall(Block->body_front()));
  if (Last && IsShort && !InKernel && mayComplainAndStop(Last))
    mayStop(Symbol::Untracked, "code out of sight", Last, nullptr);
}

bool Evaluator::requireNamedCondition(const Call &Made, const Lineage *Reads) {
  auto Argument = [&](size_t Position) { return Store.load(Made.Arguments[Position]); };
  auto Require = [&](const Term *Holds) {
    noteTest(Holds, Made.Site, Terms.join(Reads, Current->Steering));
    letOn(Holds);
    // What only sounds like a guard may keep a witness out, but must not pass for a bound.
    if (Made.Callee || !named::isKnownGuard(Made.Name))
      Holds = Terms.either(Holds, freshCondition(Symbol::Untracked, Made.Name));
    require(Holds);
    return true;
  };
  if (std::optional<BinaryOperatorKind> Comparison = named::comparisonIn(Made.Name);
      named::asserts(Made.Name) && Comparison && Made.Arguments.size() >= 2)
    return Require(
        Make.truth(applyBinary(*Comparison, Argument(0), Argument(1), Made.Site, QualType())));
  std::optional<bool> GoesOn = named::goesOnIf(Made.Name, isFatal(Made));
  // A context or a severity may come first.
  for (size_t Position = 0; GoesOn && Position < std::min<size_t>(Made.Arguments.size(), 2);
       ++Position)
    if (Make.typeOf(Argument(Position)) == BoolType &&
        (Position == 0 || (!Made.Callee && Position < Made.Written.size() &&
                           !isa<CXXBoolLiteralExpr>(Made.Written[Position])))) {
      const Term *Test = Make.truth(Argument(Position));
      return Require(*GoesOn ? Test : Terms.negate(Test));
    }
  return false;
}

void Evaluator::restrictByName(const Call &Made, const Lineage *Reads) {
  llvm::SmallVector<const Term *> Numbers;
  for (const Value *Argument : Made.Arguments)
    collectTerms(Store.load(Argument), Numbers);
  // A check of a runtime call's status is about that call alone.
  auto IsStatus = [&](const Term *Each) {
    return Each->dependsOn(Symbol::Status) && testsOnlyStatus(Terms.convert(Each, BoolType));
  };
  if (llvm::any_of(Numbers, IsStatus) || requireNamedCondition(Made, Reads))
    return;
  bool WrapsCall = Made.Written.size() == 1 && asCall(Made.Written[0]->IgnoreImplicit());
  if (WrapsCall && named::mayCheckStatus(Made.Name))
    return;
  bool IsMacro = !Made.Callee && named::isMacro(Made.Name);
  if (named::mayEndProgram(Made.Name) || isFatal(Made) ||
      (IsMacro && InKernel && hasWord(Made.Name, {"return"})))
    return mayStop(Symbol::Unseen, Made.Name, Made.Site, Reads);
  // `validate(shape)` may refuse all that it gets; any other macro, or a call in a `try` block, the
  // numbers.
  bool Validates = named::asserts(Made.Name) || models::ValidateWords.matches(Made.Name);
  bool ReadsAll = Validates && !IsMacro && Made.Site == Discarded;
  bool MayRefuse = !Catchers.empty() || (Made.Site == Discarded && IsMacro &&
                                         (Validates || !symbolsIn(Numbers).empty()));
  if (named::prints(Made.Name) || (ReadsAll ? !Reads : Numbers.empty() || !MayRefuse))
    return;
  const Lineage *Judged = ReadsAll ? Reads : nullptr;
  for (const Value *Argument : Made.Arguments)
    if (const Value *Held = Store.load(Argument); isa<NumberValue, RecordValue>(Held))
      Judged = Terms.join(Judged, Make.lineageOf(Held));
  const Term *Accepts = freshCondition(Symbol::Unseen, Made.Name, Judged);
  noteTest(Accepts, Made.Site, nullptr);
  letOn(Accepts);
  require(Accepts);
}

} // namespace launchlint
