#include "Analysis/Refusals.h"
#include "Analysis/CallNames.h"
#include "Analysis/Library/Runtime.h"
#include "models/refusals.h"

using namespace clang;

namespace launchlint {
namespace {

/// How many tests back the one of an error is looked for.
constexpr unsigned Lookback = 8;

bool holds(const Stmt *Code, llvm::function_ref<bool(const Stmt *)> IsMeant) {
  return Code && (IsMeant(Code) || llvm::any_of(Code->children(), [&](const Stmt *Part) {
                    return holds(Part, IsMeant);
                  }));
}

/// The codes with which CUDA and HIP refuse a configuration.
bool isRefusalCode(const Term *Code) {
  return Code->isConstant() && llvm::is_contained({1, 9, 701, 720, 912}, Code->Value);
}

bool says(const Stmt *Code, const NameList &Words) {
  return holds(Code, [&](const Stmt *Part) {
    const auto *Text = dyn_cast<StringLiteral>(Part);
    return Text && Text->getCharByteWidth() == 1 && Words.matches(Text->getString());
  });
}

bool namesFailure(StringRef Name) {
  return named::prints(Name) || named::mayEndProgram(Name) || models::FailureWords.matches(Name);
}

/// Whether the statement does the work another way, rather than report the error, pass it on or
/// tidy up.
bool isFallback(const Stmt *Code, const SourceMap &Places) {
  if (std::optional<CallSyntax> Call = asCall(Code)) {
    const auto *Resolved = dyn_cast<CallExpr>(Code);
    const FunctionDecl *Callee = Resolved ? Resolved->getDirectCallee() : nullptr;
    bool IsOwn = Callee ? !Places.isSystem(Callee->getLocation())
                        : models::FallbackWords.matches(Call->Name);
    return IsOwn && !Call->Name.empty() && !namesFailure(Call->Name);
  }
  if (const auto *Sets = dyn_cast<BinaryOperator>(Code); Sets && Sets->isAssignmentOp()) {
    StringRef Name = nameIn(Sets->getLHS());
    QualType Type = Sets->getType();
    return models::CaughtWords.matches(Name) ||
           (Type->isArithmeticType() && !Type->isBooleanType() && !Type->isEnumeralType() &&
            !namesFailure(Name));
  }
  // A tuner gives a configuration that fails an endless time.
  const auto *Return = dyn_cast<ReturnStmt>(Code);
  return asChevrons(Code) || isa<ContinueStmt>(Code) ||
         (Return && Return->getRetValue() && Return->getRetValue()->getType()->isFloatingType());
}

bool fallsBack(const Stmt *Arm, const SourceMap &Places) {
  return holds(Arm, [&](const Stmt *Part) { return isFallback(Part, Places); }) ||
         says(Arm, models::FallbackMessageWords);
}

bool refersToOptInLimit(const Term *Value) {
  return llvm::any_of(symbolsIn(Value), [](const Term *Each) {
    return Each->Unknown->Origin == Symbol::Device &&
           Each->Unknown->Property == DeviceProperty::SharedPerBlockOptIn;
  });
}

} // namespace

bool testsOnlyStatus(const Term *Condition) {
  return Condition->dependsOn(Symbol::Status) &&
         llvm::all_of(llvm::make_first_range(atomsOf(Condition)), [](const Term *Atom) {
           // The status of an opt-in holds the device's limit.
           return (Atom->dependsOn(Symbol::Device) && refersToOptInLimit(Atom)) ||
                  Atom->Origins == 1 << Symbol::Status;
         });
}

const Term *Refusals::statusOf(ArrayRef<size_t> Positions) {
  const Term *Status = Make.term(runtimeStatus(Make), UnsignedType);
  if (!Positions.empty())
    LaunchesOf[Status] = Positions;
  // A function that asks whether something works expects that it may not.
  if (const FunctionDecl *Asks = Run.currentFrame()->Definition;
      Asks && models::ProbeWords.matches(nameOf(Asks)) && !namesFailure(nameOf(Asks)))
    react(Status, Reaction::Expects, Code.Places.locate(Asks->getLocation()));
  return Status;
}

const Value *Refusals::statusSince(size_t Count) {
  return Make.number(statusOf(ArrayRef(Pending).drop_front(std::min(Count, Pending.size()))));
}

/// Code that falls back when an opt-in is refused must be seen to do so.
const Term *Refusals::unlessRefused(const OptIn &Made, const Term *Status, const Term *Otherwise) {
  Code.Host.OptIns[Status].emplace_back(Made.KernelKey, Made.Bytes);
  const Term *Limit =
      Terms.convert(Terms.device(DeviceProperty::SharedPerBlockOptIn), UnsignedType);
  return Terms.select(Terms.binary(Op::Less, Limit, Terms.convert(Made.Bytes, UnsignedType)),
                      Terms.constant(1, UnsignedType), Otherwise);
}

const Value *Refusals::noteOptIn(std::string KernelKey, const Term *Bytes) {
  OptIn Made{Store.Now.Reached, std::move(KernelKey), Bytes};
  if (OptIns.size() < Lookback)
    OptIns.push_back(Made);
  const Term *Status = statusOf({});
  return Make.number(unlessRefused(Made, Status, Status));
}

const Value *Refusals::lastError(bool Clears) {
  const Term *Own = statusOf(Pending), *Status = Own;
  for (const OptIn &Each : OptIns)
    if (isWithin(Store.Now.Reached, Each.Paths))
      Status = unlessRefused(Each, Own, Status);
  if (Clears) {
    Pending.clear();
    OptIns.clear();
  }
  return Make.number(Status);
}

llvm::SmallVector<const Term *, 1> Refusals::launchStatusesIn(ArrayRef<const Term *> Values) const {
  llvm::SmallVector<const Term *, 1> Found;
  if (!LaunchesOf.empty() &&
      llvm::any_of(Values, [](const Term *Each) { return Each->dependsOn(Symbol::Status); }))
    llvm::copy_if(symbolsIn(Values), std::back_inserter(Found),
                  [&](const Term *Each) { return LaunchesOf.contains(Each); });
  return Found;
}

/// Takes every opt-in to have been granted, too.
const Term *Refusals::withStatus(const Term *Value, const Term *Status, Number Code) {
  llvm::SmallDenseMap<const Term *, const Term *> New{{Status, Terms.constant(Code, Status->Type)}};
  for (const Term *Part : subterms(Value)) {
    llvm::SmallVector<const Term *, 3> Operands;
    for (const Term *Operand : Part->operands())
      Operands.push_back(New.lookup(Operand));
    bool IsOptIn = Part->Operation == Op::Select && Part->operand(0)->dependsOn(Symbol::Device) &&
                   Part->operand(2)->dependsOn(Symbol::Status);
    New.try_emplace(Part, IsOptIn ? Operands[2] : Terms.rebuild(Part, Operands));
  }
  return New[Value];
}

const Term *Refusals::impliedRefusal() {
  const Guard *Passed = LaunchesOf.empty() ? nullptr : Store.Now.Reached;
  for (unsigned Back = 0; Passed && Back < Lookback; ++Back, Passed = Passed->Outer) {
    auto [Known, IsNew] = RefusalOfTest.try_emplace(Passed->Test);
    if (IsNew)
      for (const Term *Status : launchStatusesIn(Passed->Test))
        if (withStatus(Passed->Test, Status, 0)->is(0))
          Known->second = Status;
    if (Known->second)
      return Known->second;
  }
  return nullptr;
}

void Refusals::react(const Term *Status, Reaction How, const Location &At) {
  for (size_t Position : LaunchesOf.lookup(Status))
    if (Launch &Made = Run.Found.Launches[Position]; Made.OnRefusal < How) {
      Made.OnRefusal = How;
      Made.ReactsAt = At;
    }
}

Reaction Refusals::goingOn() const {
  for (const Frame *Open = Run.currentFrame(); Open; Open = Open->Caller)
    if (Open->OpenLoops > 0)
      return Reaction::GoesOn;
  return Reaction::None;
}

void Refusals::noteLaunch(size_t Position, ArrayRef<const Term *> Sizes) {
  Location At = Run.Found.Launches[Position].Where;
  react(impliedRefusal(), Reaction::Expects, At);
  for (const Term *Status : launchStatusesIn(Sizes))
    react(Status, Reaction::Expects, At);
  Pending.push_back(Position);
}

void Refusals::noteLoopTest(const Term *Runs, const Stmt *Loop) {
  for (const Term *Status : launchStatusesIn(Runs))
    if (withStatus(Runs, Status, 0)->is(0))
      react(Status, Reaction::Expects, Code.Places.locate(Loop->getBeginLoc()));
}

void Refusals::noteContinue(const Stmt *Continue) {
  if (const Term *Status = impliedRefusal())
    react(Status, Reaction::Expects, Code.Places.locate(Continue->getBeginLoc()));
}

void Refusals::noteTest(const Term *Holds, std::array<const Stmt *, 2> Arms,
                        std::array<ArmEnd, 2> Ends) {
  for (const Term *Status : launchStatusesIn(Holds)) {
    const Term *IfGood = withStatus(Holds, Status, 0), *IfBad = withStatus(Holds, Status, 1);
    bool Bad = IfGood->isConstant()  ? IfGood->is(0)
               : IfBad->isConstant() ? IfBad->is(1)
                                     : Ends[false] > Ends[true];
    if (Ends[Bad] >= ArmEnd::Finishes)
      continue;
    bool IsDemanded = IfGood->isConstant() && (Ends[!Bad] == ArmEnd::Fails ||
                                               says(Arms[!Bad], models::UnexpectedSuccessWords));
    if (Ends[!Bad] == ArmEnd::Leaves && !Arms[Bad])
      LeftIfGood.insert(Status);
    const Stmt *Arm = Arms[Bad] ? Arms[Bad] : Arms[!Bad];
    react(Status, IsDemanded || fallsBack(Arms[Bad], Code.Places) ? Reaction::Expects : goingOn(),
          Code.Places.locate(Arm->getBeginLoc()));
  }
}

void Refusals::noteComparison(ArrayRef<const Value *> Operands, const Stmt *Site) {
  llvm::SmallVector<const Term *> Given;
  if (!LaunchesOf.empty())
    for (const Value *Each : Operands)
      collectTerms(Each, Given);
  if (llvm::any_of(Given, isRefusalCode))
    for (const Term *Status : launchStatusesIn(Given))
      if (llvm::any_of(Given, [&](const Term *Each) {
            return withStatus(Each, Status, 9)->is(9) && !Each->isConstant();
          }))
        react(Status, Reaction::Expects, Code.Places.locate(Site->getBeginLoc()));
}

void Refusals::noteSequel(const Stmt *Site) {
  if (const Term *Status = LeftIfGood.empty() ? nullptr : impliedRefusal();
      LeftIfGood.contains(Status) && isFallback(Site, Code.Places))
    react(Status, Reaction::Expects, Code.Places.locate(Site->getBeginLoc()));
}

void Refusals::reactIn(const Stmt *Handler, const Term *Status) {
  bool Passes = holds(Handler, [](const Stmt *Part) {
    const auto *Return = dyn_cast<ReturnStmt>(Part);
    const auto *Given =
        Return ? dyn_cast_or_null<CXXBoolLiteralExpr>(Return->getRetValue()) : nullptr;
    return Given && Given->getValue();
  });
  react(Status, Passes || fallsBack(Handler, Code.Places) ? Reaction::Expects : goingOn(),
        Code.Places.locate(Handler->getBeginLoc()));
}

void Refusals::noteHandler(const Stmt *Handler) {
  if (const Term *Status = impliedRefusal())
    reactIn(Handler, Status);
}

void Refusals::noteCall(const Call &Made) {
  if (!Made.Site || (Pending.empty() && LaunchesOf.empty()))
    return;
  llvm::SmallVector<const Term *> Given;
  for (const Value *Argument : Made.Arguments)
    collectTerms(Store.load(Argument), Given);
  llvm::SmallVector<const Term *, 1> Statuses = launchStatusesIn(Given);
  bool IsOwn = !Made.Callee || !Code.Places.isSystem(Made.Callee->getLocation());
  // `launchFailed()` may fetch the error itself.
  if (IsOwn && Made.Arguments.empty() && !Made.Object && !Pending.empty()) {
    Statuses.push_back(statusOf(Pending.back()));
    if (!Made.Site->getType()->isVoidType() && Made.Callee)
      react(Statuses.back(), goingOn(), Code.Places.locate(Made.Site->getBeginLoc()));
  }
  for (const Term *Status : IsOwn ? Statuses : ArrayRef<const Term *>())
    for (const Stmt *Handler : Run.openHandlers())
      reactIn(Handler, Status);
  if (!named::asserts(Made.Name) && !models::ExpectWords.matches(Made.Name))
    return;
  Location At = Code.Places.locate(Made.Site->getBeginLoc());
  bool Denies = models::DenialWords.matches(Made.Name);
  if (models::ThrowWords.matches(Made.Name) && !Denies)
    for (size_t Next = Made.LaunchesBefore; Next < Run.Found.Launches.size(); ++Next) {
      Run.Found.Launches[Next].OnRefusal = Reaction::Expects;
      Run.Found.Launches[Next].ReactsAt = At;
    }
  for (const Term *Status : launchStatusesIn(Given)) {
    // What is demanded of a launch that succeeds: a condition, or two codes to be equal.
    const Term *IfGood = withStatus(Given[0], Status, 0);
    if (IfGood->Type != BoolType && Given.size() == 2 &&
        (models::EqualityWords.matches(Made.Name) ||
         (isRefusalCode(Given[1]) && Made.Written.size() == 2 &&
          Made.Written[1]->getType()->isEnumeralType())))
      IfGood = Terms.binary(Op::Equal, Terms.convert(IfGood, LongType),
                            Terms.convert(withStatus(Given[1], Status, 0), LongType));
    if (IfGood->Type == BoolType && IfGood->is(Denies) && !hasWord(Made.Name, {"if"}))
      react(Status, Reaction::Expects, At);
  }
}

} // namespace launchlint
