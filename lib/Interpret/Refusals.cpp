#include "models/refusals.h"
#include "Interpret/CallNames.h"
#include "Interpret/Interpreter.h"
#include "Interpret/Wrappers.h"
#include "models/calls.h"

namespace launchlint {
namespace {

/// How many tests back the one of an error is looked for.
constexpr unsigned Lookback = 8;

using ir::Opcode;

/// The codes with which CUDA and HIP refuse a configuration.
bool isRefusalCode(const Term *Code) {
  return Code->isConstant() && llvm::is_contained({1, 9, 701, 720, 912}, Code->Value);
}

bool says(const ir::Node *Code, const NameList &Words) {
  return holds(Code, [&](const ir::Node *Piece) {
    return Piece->Op == Opcode::Text && Words.matches(Piece->Name);
  });
}

bool isAssertion(StringRef Name) {
  return named::asserts(Name) || models::ExpectWords.matches(Name);
}

bool namesFailure(StringRef Name) {
  return named::prints(Name) || named::mayEndProgram(Name) || models::FailureWords.matches(Name);
}

/// Whether the statement does the work another way, rather than report the error, pass it on or
/// tidy up.
bool isFallback(const ir::Node *Code) {
  if (Code->Op == Opcode::Call) {
    const ir::Function *Callee = calleeOf(Code);
    bool IsOwn = Callee ? !Callee->IsSystem : models::FallbackWords.matches(Code->Name);
    bool Launches = Code->Refers != nullptr;
    return Launches || (IsOwn && !Code->Name.empty() && !namesFailure(Code->Name));
  }
  if (Code->Op == Opcode::Assign) {
    StringRef Name = nameIn(Code->operand(0));
    const ir::Type *Type = Code->Type;
    return models::CaughtWords.matches(Name) ||
           (Type->IsArithmetic && !Type->is(ir::TypeKind::Bool) && !Type->is(ir::TypeKind::Enum) &&
            !namesFailure(Name));
  }
  // A tuner gives a configuration that fails an endless time.
  return Code->Op == Opcode::Launch || Code->Op == Opcode::Continue ||
         (Code->Op == Opcode::Return && Code->operand(0) &&
          Code->operand(0)->Type->is(ir::TypeKind::Real));
}

bool fallsBack(const ir::Node *Arm) {
  return holds(Arm, isFallback) || says(Arm, models::FallbackMessageWords);
}

bool refersToOptInLimit(const Term *Value) {
  return llvm::any_of(symbolsIn(Value), [](const Term *Each) {
    return Each->Unknown->Origin == Symbol::Device &&
           Each->Unknown->Property == DeviceProperty::SharedPerBlockOptIn;
  });
}

} // namespace

bool returnsError(const ir::Node *Arm) {
  return holds(Arm, [](const ir::Node *Piece) {
    const ir::Node *Given = Piece->Op == Opcode::Return ? Piece->operand(0) : nullptr;
    if (!Given)
      return false;
    const ir::Node *Plain = withoutCasts(Given);
    if (Plain->Op == Opcode::Unary && Plain->Applies == ir::Operator::Negate)
      Plain = Plain->operand(0);
    if (const ir::Enum *Enum = Plain->Type->Enum)
      return models::StatusEnums.matches(Enum->Name) &&
             !models::NoFailureParts.matches(nameIn(Plain).lower());
    return Plain->Op == Opcode::Integer && Plain->Value != 0 &&
           !Plain->Type->is(ir::TypeKind::Bool);
  });
}

bool testsOnlyStatus(const Term *Condition) {
  return Condition->dependsOn(Symbol::Status) &&
         llvm::all_of(llvm::make_first_range(atomsOf(Condition)), [](const Term *Atom) {
           // The status of an opt-in holds the device's limit.
           return (Atom->dependsOn(Symbol::Device) && refersToOptInLimit(Atom)) ||
                  Atom->Origins == 1 << Symbol::Status;
         });
}

const Term *Refusals::statusOf(ArrayRef<size_t> Positions) {
  const Term *Status = Make.term(Make.status(), UnsignedType);
  if (!Positions.empty())
    LaunchesOf[Status] = Positions;
  noteProbe(Status);
  return Status;
}

void Refusals::noteProbe(const Term *Status) {
  const Frame *Library = libraryCallAround(Current);
  if (const ir::Function *Asks = (Library ? Library->Caller : Current)->Definition;
      Asks && models::ProbeWords.matches(nameOf(Asks)) && !namesFailure(nameOf(Asks)))
    react(Status, Reaction::Expects, Asks->At->start());
}

void Refusals::mayRead(size_t First) {
  for (size_t Next = std::max(First, Marked); Next < Pending.size(); ++Next)
    Run.Found.Launches[Pending[Next]].MayReadError = true;
  if (First <= Marked)
    Marked = Pending.size();
}

void Refusals::noteStatement(const Node *Statement) {
  if (Statement->Op == Opcode::Lost || isUndeclared(Statement) ||
      (Statement->IsBroken &&
       !holds(Statement, [](const Node *Piece) { return Piece->Op == Opcode::Launch; })))
    mayRead();
}

const Value *Refusals::statusSince(size_t Count, const Node *Site) {
  if (Site != Run.Flow.Discarded || libraryCallAround(Current))
    mayRead(Count);
  return Make.number(statusOf(ArrayRef(Pending).drop_front(std::min(Count, Pending.size()))));
}

/// Code that falls back when an opt-in is refused must be seen to do so.
const Term *Refusals::unlessRefused(const OptIn &Made, const Term *Status, const Term *Otherwise) {
  Run.Code.Host.OptIns[Status].emplace_back(Made.KernelKey, Made.Bytes);
  const Term *Limit =
      Terms.convert(Terms.device(DeviceProperty::SharedPerBlockOptIn), UnsignedType);
  return Terms.select(Terms.binary(Op::Less, Limit, Terms.convert(Made.Bytes, UnsignedType)),
                      Terms.constant(1, UnsignedType), Otherwise);
}

const Value *Refusals::noteOptIn(std::string KernelKey, const Term *Bytes) {
  const Term *Status = Make.term(Make.status(), UnsignedType);
  OptInAnswer &Answer = Answers[KernelKey];
  AnswerOf[Status] = &Answer;
  LaunchesOf.try_emplace(Status);
  Answer.IsByLibrary = libraryCallAround(Current) != nullptr;
  LibraryHasRun |= Answer.IsByLibrary;
  noteProbe(Status);
  // A library gives up if it is refused, which its caller sees as a launch that fails.
  if (Answer.IsByLibrary)
    return Make.number(Status);
  OptIn Made{Store.Now.Reached, std::move(KernelKey), Bytes};
  if (OptIns.size() < Lookback)
    OptIns.push_back(Made);
  return Make.number(unlessRefused(Made, Status, Status));
}

void Refusals::apply(const OptInAnswer &Answer, size_t Position) {
  Launch &Made = Run.Found.Launches[Position];
  if (Answer.IsByLibrary && Answer.ExpectedAt) {
    Made.OnRefusal = Reaction::Expects;
    Made.ReactsAt = Answer.ExpectedAt;
  }
  Made.OptInFailsAt = Answer.ExpectedAt ? Location() : Answer.PassedOnAt;
}

const Value *Refusals::lastError(bool Clears) {
  const Term *Own = statusOf(Pending), *Status = Own;
  for (const OptIn &Each : OptIns)
    if (isWithin(Store.Now.Reached, Each.Paths))
      Status = unlessRefused(Each, Own, Status);
  mayRead();
  if (Clears) {
    Marked = 0;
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

/// Takes every opt-in to have been granted, too. A library hands on the first of many statuses that
/// is bad, so after one has run, all the others are taken to be good.
const Term *Refusals::withStatus(const Term *Value, const Term *Status, Number Code) {
  llvm::SmallDenseMap<const Term *, const Term *> New{{Status, Terms.constant(Code, Status->Type)}};
  for (const Term *Piece : subterms(Value)) {
    if (!Piece->dependsOn(Symbol::Status))
      continue;
    llvm::SmallVector<const Term *, 3> Operands;
    for (const Term *Operand : Piece->operands())
      Operands.push_back(New.lookup_or(Operand, Operand));
    bool IsOptIn = Piece->Operation == Op::Select && Piece->operand(0)->dependsOn(Symbol::Device) &&
                   Piece->operand(2)->dependsOn(Symbol::Status);
    if (LibraryHasRun && Piece->Unknown && Piece->Unknown->Origin == Symbol::Status)
      New.try_emplace(Piece, Terms.constant(0, Piece->Type));
    New.try_emplace(Piece, IsOptIn ? Operands[2] : Terms.rebuild(Piece, Operands));
  }
  return New.lookup_or(Value, Value);
}

const Term *Refusals::impliedRefusal() {
  const Guard *Passed = LaunchesOf.empty() ? nullptr : Store.Now.Reached;
  for (unsigned Back = 0; Passed && Back < Lookback; ++Back, Passed = Passed->Outer) {
    auto [Known, IsNew] = RefusalOfTest.try_emplace(Passed->Test);
    if (IsNew) {
      // Where errors are handed up through many calls, one test holds hundreds of statuses.
      llvm::SmallVector<const Term *, 1> Statuses = launchStatusesIn(Passed->Test);
      for (const Term *Status : ArrayRef(Statuses).take_back(budget::StatusesInTest))
        if (withStatus(Passed->Test, Status, 0)->is(0))
          Known->second = Status;
    }
    if (Known->second)
      return Known->second;
  }
  return nullptr;
}

void Refusals::react(const Term *Status, Reaction How, const Location &At) {
  if (OptInAnswer *Answer = AnswerOf.lookup(Status);
      Answer && How != Reaction::None && !Answer->ExpectedAt) {
    // In a loop, the next round may ask for less.
    Answer->PassedOnAt = Location();
    Answer->ExpectedAt = How == Reaction::Expects ? At : Location();
    for (size_t Position : Answer->Launches)
      apply(*Answer, Position);
  }
  for (size_t Position : LaunchesOf.lookup(Status))
    if (Launch &Made = Run.Found.Launches[Position]; Made.OnRefusal < How) {
      Made.OnRefusal = How;
      Made.ReactsAt = At;
    }
}

Reaction Refusals::goingOn() const {
  for (const Frame *Open = Current; Open; Open = Open->Caller)
    if (Open->OpenLoops > 0)
      return Reaction::GoesOn;
  return Reaction::None;
}

void Refusals::noteLaunch(size_t Position, ArrayRef<const Term *> Sizes) {
  LibraryHasRun |= libraryCallAround(Current) != nullptr;
  if (auto Answer = Answers.find(Run.Found.Launches[Position].KernelKey); Answer != Answers.end()) {
    Answer->second.Launches.push_back(Position);
    apply(Answer->second, Position);
  }
  Location At = Run.Found.Launches[Position].Where;
  react(impliedRefusal(), Reaction::Expects, At);
  for (const Term *Status : launchStatusesIn(Sizes))
    react(Status, Reaction::Expects, At);
  Pending.push_back(Position);
}

void Refusals::noteLoopTest(const Term *Runs, const ir::Node *Loop) {
  for (const Term *Status : launchStatusesIn(Runs))
    if (withStatus(Runs, Status, 0)->is(0))
      react(Status, Reaction::Expects, Loop->At->start());
}

void Refusals::noteContinue(const ir::Node *Continue) {
  if (const Term *Status = impliedRefusal())
    react(Status, Reaction::Expects, Continue->At->start());
}

void Refusals::noteTest(const Term *Holds, std::array<const ir::Node *, 2> Arms,
                        std::array<ArmEnd, 2> Ends) {
  if (LaunchesOf.empty() || libraryCallAround(Current))
    return;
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
    const ir::Node *Arm = Arms[Bad] ? Arms[Bad] : Arms[!Bad];
    if (OptInAnswer *Answer = AnswerOf.lookup(Status); Answer && returnsError(Arms[Bad]))
      Answer->PassedOnAt = Arm->At->start();
    react(Status, IsDemanded || fallsBack(Arms[Bad]) ? Reaction::Expects : goingOn(),
          Arm->At->start());
  }
}

void Refusals::noteComparison(ArrayRef<const Value *> Operands, const ir::Node *Site) {
  llvm::SmallVector<const Term *> Given;
  if (!LaunchesOf.empty())
    for (const Value *Each : Operands)
      collectTerms(Each, Given);
  if (llvm::any_of(Given, isRefusalCode))
    for (const Term *Status : launchStatusesIn(Given))
      if (llvm::any_of(Given, [&](const Term *Each) {
            return withStatus(Each, Status, 9)->is(9) && !Each->isConstant();
          }))
        react(Status, Reaction::Expects, Site->At->start());
}

void Refusals::noteSequel(const ir::Node *Site) {
  if (const Term *Status = LeftIfGood.empty() ? nullptr : impliedRefusal();
      LeftIfGood.contains(Status) && isFallback(Site))
    react(Status, Reaction::Expects, Site->At->start());
}

void Refusals::reactIn(const ir::Node *Handler, const Term *Status) {
  bool Passes = holds(Handler, [](const ir::Node *Piece) {
    const Node *Given = Piece->Op == Opcode::Return ? Piece->operand(0) : nullptr;
    return Given && Given->IsLiteral && Given->Value;
  });
  react(Status, Passes || fallsBack(Handler) ? Reaction::Expects : goingOn(), Handler->At->start());
}

void Refusals::noteHandler(const ir::Node *Handler) {
  if (const Term *Status = impliedRefusal())
    reactIn(Handler, Status);
}

void Refusals::noteMayThrow(const Term *Status) {
  for (const Exceptions::Catcher *Open : Run.Handlers.Open)
    for (const Node *Handler : Open->Handlers)
      reactIn(Handler->operand(0), Status);
}

void Refusals::noteLaunchesIn(const Call &Made) {
  if (Made.Site && Made.LaunchesBefore < Run.Found.Launches.size() && isAssertion(Made.Name) &&
      models::ThrowWords.matches(Made.Name) && !models::DenialWords.matches(Made.Name))
    for (Launch &Each : llvm::drop_begin(Run.Found.Launches, Made.LaunchesBefore)) {
      Each.OnRefusal = Reaction::Expects;
      Each.ReactsAt = Made.Site->At->start();
    }
}

void Refusals::noteCall(const Call &Made) {
  if (!Made.Site || (Pending.empty() && LaunchesOf.empty()))
    return;
  llvm::SmallVector<const Term *> Given;
  for (const Value *Argument : Made.Arguments)
    collectTerms(Store.load(Argument), Given);
  llvm::SmallVector<const Term *, 1> Statuses = launchStatusesIn(Given);
  bool IsOwn = !Made.Callee || !Made.Callee->IsSystem;
  if (IsOwn)
    mayRead();
  // `launchFailed()` may fetch the error itself.
  if (IsOwn && Made.Arguments.empty() && !Made.Object && !Pending.empty()) {
    Statuses.push_back(statusOf(Pending.back()));
    if (!Made.Site->Type->is(ir::TypeKind::Void) && Made.Callee)
      react(Statuses.back(), goingOn(), Made.Site->At->start());
  }
  for (const Term *Status : IsOwn ? Statuses : ArrayRef<const Term *>())
    noteMayThrow(Status);
  if (!isAssertion(Made.Name))
    return;
  Location At = Made.Site->At->start();
  bool Denies = models::DenialWords.matches(Made.Name);
  for (const Term *Status : launchStatusesIn(Given)) {
    // What is demanded of a launch that succeeds: a condition, or two codes to be equal.
    const Term *IfGood = withStatus(Given[0], Status, 0);
    if (IfGood->Type != BoolType && Given.size() == 2 &&
        (models::EqualityWords.matches(Made.Name) ||
         (isRefusalCode(Given[1]) && Made.Written.size() == 2 &&
          Made.Written[1]->Type->is(ir::TypeKind::Enum))))
      IfGood = Terms.binary(Op::Equal, Terms.convert(IfGood, LongType),
                            Terms.convert(withStatus(Given[1], Status, 0), LongType));
    if (IfGood->Type == BoolType && IfGood->is(Denies) && !hasWord(Made.Name, {"if"}))
      react(Status, Reaction::Expects, At);
  }
}

} // namespace launchlint
