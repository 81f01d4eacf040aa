#include "Interpret/CallNames.h"
#include "Interpret/Interpreter.h"
#include "Interpret/LibraryCalls.h"
#include "Model/Ancestry.h"
#include "models/calls.h"
#include "models/guards.h"

namespace launchlint {
namespace {

enum class Passing : uint8_t { Copy, ReadOnly, Writable };

bool hasMutableFields(const ir::Class *Class) { return Class && Class->HasMutableFields; }

Passing passingOf(const ir::Function *Function, size_t Position) {
  if (Position >= Function->Parameters->size())
    return Function->IsVariadic ? Passing::Copy : Passing::Writable;
  const ir::Variable *Parameter = (*Function->Parameters)[Position];
  const ir::Type *Pointee = Parameter->Type->Pointee;
  if (!Pointee)
    return Parameter->IsInvalid ? Passing::Writable : Passing::Copy;
  if (Pointee->IsConst && !hasMutableFields(Pointee->Record))
    return Passing::ReadOnly;
  return Parameter->Type->isReference() ? Passing::Writable : Passing::Copy;
}

bool takesReference(const ir::Function *Function, size_t Position) {
  return Position < Function->Parameters->size() &&
         (*Function->Parameters)[Position]->Type->isReference();
}

/// The project's own code may, and so may an object or an iterator that is made from one.
bool mayKeepReference(const Call &Made) {
  const ir::Function *Callee = Made.Callee;
  if (!Callee)
    return models::BindingWords.matches(Made.Name);
  return !Callee->IsSystem || Callee->IsConstructor || Callee->Result->is(ir::TypeKind::Record) ||
         Callee->Result->is(ir::TypeKind::Pointer);
}

ArrayRef<const ir::Function *> possibleCalleesOf(const Call &Made) {
  if (Made.Callee)
    return Made.Callee;
  return Made.Candidates ? Made.Candidates->Candidates : ArrayRef<const ir::Function *>();
}

/// Whether a library's function may give what the program did not put in.
bool looksOutside(const Call &Made) {
  if (!Made.Callee)
    return named::asksTheWorld(Made.Name);
  if (!Made.Callee->Library.empty() && !models::StandardNamespaces.matches(Made.Callee->Library))
    return true;
  if (const ir::Class *Class = Made.owner())
    return Made.Callee->Library.empty() || named::asksTheWorld(Class->Name);
  return Made.Arguments.empty() || named::asksTheWorld(Made.Name);
}

/// Whether an undeclared function is written as one of a library that knows no kernel of ours.
bool isFrameworkCall(const Call &Made) {
  const ir::Node *Callee = is(Made.Site, ir::Opcode::Call) ? Made.Site->operand(0) : nullptr;
  if (Made.Callee || !Callee)
    return false;
  const ir::Node *Object = Made.Object ? Callee->operand(0) : nullptr;
  if (const ir::Class *Class = Object ? Object->Type->Record : nullptr)
    return models::FrameworkNamespaces.matches(Class->Library);
  return models::FrameworkNamespaces.matches(Callee->At->Text.split("::").first);
}

const Lineage *kernelsIn(const Call &Made, Values &Make, Memory &Store) {
  const Lineage *All = nullptr;
  for (const Value *Argument : Made.Arguments)
    if (const Value *Held = Store.load(Argument); isa<FunctionValue>(Held))
      All = Make.Terms.join(All, Make.lineageOf(Held));
  return All;
}

/// What `scanf` or a stream reads from outside the program is an input like any other.
bool readsInput(const Call &Made, Symbol::Kind Origin, Values &Make) {
  bool Extracts = Made.Callee && Made.Callee->Operator == ir::Operator::Shr;
  if (Made.Arguments.empty() || (!Extracts && !Made.Name.ends_with("scanf")))
    return false;
  if (!Extracts && Made.Name != "sscanf")
    return Origin == Symbol::Unseen;
  return Ancestry::reachesOutside(Make.lineageOf(Made.Object ? Made.Object : Made.Arguments[0]));
}

} // namespace

const Value *UnseenCode::call(const Call &Made) {
  const ir::Function *Callee = Made.Callee;
  Run.countEffect();
  Run.Shared.noteUnseenCall(Made);
  if (const auto *Place =
          Made.Name.starts_with("atomic") && !Made.Arguments.empty() && !Made.Written.empty()
              ? dyn_cast<SharedValue>(Store.load(Made.Arguments[0]))
              : nullptr)
    Run.Shared.noteAccess(cast<SharedValue>(
        Run.Shared.move(Place, nullptr, Made.Written[0]->Type->Pointee, Made.Written[0])));
  if (Callee && Callee->NeverReturns) {
    bool IsClean = Made.Name.ends_with_insensitive("exit") && Made.Arguments.size() == 1 &&
                   Make.term(Store.load(Made.Arguments[0]), IntType)->is(0);
    Run.Paths.stop(IsClean);
    return Make.zero();
  }
  for (const ir::Function *Each : possibleCalleesOf(Made))
    if (const ir::Function *Definition = Link.knownDefinitionOf(Each); Definition || !Callee)
      Run.Found.Missed.insert(Definition);

  bool IsSystem = Callee
                      ? Callee->IsImplicit || Callee->IsSystem
                      : Made.Candidates && Made.Candidates->IsDeclared && !Made.Candidates->IsOwn;
  // A check whose arguments fit none of a library's declarations may be any other.
  IsSystem &= !Made.Site || !Made.Site->IsBroken || !named::asserts(Made.Name);
  Calls += !IsSystem;
  // A C function or one of the runtime's writes what it is handed, and keeps nothing.
  bool IsPlain = IsSystem && !Made.Object && (!Callee || !Callee->IsStandard) &&
                 llvm::none_of(Made.Arguments,
                               [&](const Value *Each) { return callbackIn(Store.load(Each)); });
  bool IsInSight = Callee && Callee->Definition;
  Symbol::Kind Origin = (IsSystem ? looksOutside(Made) : !IsInSight) && !Run.isInKernel()
                            ? Symbol::Unseen
                            : Symbol::Untracked;
  // What memory or a file gives does not depend on the numbers that it is asked with.
  const Lineage *Reads = IsPlain && Origin == Symbol::Unseen ? kernelsIn(Made, Make, Store)
                                                             : Terms.join(Read, Run.readsOf(Made));
  // `setBlock(n)` may decide what `isValid()` says.
  if (!IsSystem && !IsInSight && !Made.Object && Made.Arguments.empty())
    Reads = Terms.join(Reads, HandedOver);
  else if (Callee && !IsSystem && !IsInSight && Made.Site == Run.Flow.Discarded &&
           !named::prints(Made.Name))
    HandedOver = Terms.join(HandedOver, Reads);
  Read = Reads;
  if ((!IsSystem && !IsInSight && named::mayConfigure(Made.Name, Made.Site != Run.Flow.Discarded) &&
       !isFrameworkCall(Made)) ||
      llvm::any_of(Made.Arguments, [&](const Value *Each) {
        const ir::Function *Callback = callbackIn(Store.load(Each));
        return Callback && Callback->ReachesLaunch;
      })) {
    MayHaveConfigured = true;
    Run.Record.forgetOptIns();
  }
  const Value *Result = resultOf(Made, Origin, Reads);
  Run.Errors.noteCall(Made);
  if (!IsSystem || (Made.Name == "at" && !Run.Handlers.Open.empty()) ||
      (!Made.Object && models::StoppingFunctions.matches(Made.Name)))
    Run.Guess.restrictByName(Made, Reads);

  StringRef Reason =
      Make.keepText("is passed to " + (Made.Name.empty() || ir::isMadeUp(Made.Name)
                                           ? llvm::Twine("code out of sight")
                                           : "'" + Made.Name.split('#').first + "'"));
  forgetArguments(Made, IsPlain, Origin, Reason, Reads);
  Run.Errors.noteLaunchesIn(Made);
  // Waiting for the device lets in what kernels wrote.
  bool Waits = models::WaitingCalls.matches(Made.Name) || Made.Name.ends_with("Query") ||
               (!Run.isInKernel() && Made.Name.starts_with("__sync"));
  bool MayWrite = Callee || !named::onlyReadsArguments(Made.Name, Made.Site != Run.Flow.Discarded);
  bool IsLacking = MayWrite && !IsSystem && !IsInSight &&
                   (!Callee || !Run.isOnHost() || !Link.isInProject(Callee));
  (Callee ? RanMissing : RanUndeclared) |= IsLacking;
  if (!IsSystem)
    Run.Globals.noteSkipped(Made.Name, IsLacking);
  constexpr llvm::StringLiteral Written = "may be written by code out of sight";
  if (MayWrite && (!IsSystem || (!Run.isInKernel() && mayCallBack(Made, Store)))) {
    skipOwnCode(Written, Origin);
    // An undeclared name may be a method of a base that is not known.
    if (const ir::Function *Method = Current->Definition;
        !Callee && !Made.Object && !IsSystem && Method && Method->IsMethod && Current->This &&
        !Method->IsConst && *Method->owner()->HasUnknownBase)
      Store.forget(Current->This, Symbol::Unseen, "may be written by a base that is not known");
  } else if (MayWrite && (!IsPlain || Waits)) {
    Store.forgetEscaped(Origin, Written, /*AndGlobals=*/Waits);
  }
  if (Made.Name.ends_with("setjmp"))
    Run.Names.forgetAll("may change before a 'longjmp' comes back");
  return Result;
}

void UnseenCode::skipOwnCode(StringRef Reason, Symbol::Kind Origin) {
  SkippedOwnCode = true;
  Store.forgetEscaped(Origin, Reason, /*AndGlobals=*/true);
}

void UnseenCode::skipInitialiser(bool MayConfigure) {
  constexpr llvm::StringLiteral Reason = "may be written by the initialiser of a static";
  skipOwnCode(Reason);
  Run.Globals.forgetAll(Symbol::Untracked, Reason);
  Run.Found.Missed.insert(nullptr);
  if (MayConfigure) {
    MayHaveConfigured = true;
    Run.Record.forgetOptIns();
  }
}

void UnseenCode::forgetOperands(const Call &Made, Symbol::Kind Origin, StringRef Reason) {
  Read = Terms.join(Read, Run.readsOf(Made));
  forgetArguments(Made, /*IsPlain=*/false, Origin, Reason, Read);
}

void UnseenCode::forgetArguments(const Call &Made, bool IsPlain, Symbol::Kind Origin,
                                 StringRef Reason, const Lineage *Reads) {
  ArrayRef<const ir::Function *> Callees = possibleCalleesOf(Made);
  bool Scans = readsInput(Made, Origin, Make);
  auto Hand = [&](const Value *Over) {
    if (!IsPlain && !isa<ReferenceValue>(Over))
      Store.escape(Over);
    if (Scans)
      Store.forget(Over, Symbol::External, Reason);
    else if (IsPlain && Origin == Symbol::Unseen)
      Store.overwrite(Over, Reason, Reads, Made.Name);
    else
      Store.forget(Over, Origin, Reason, Reads, Made.Name);
  };

  for (auto [Position, Argument] : llvm::enumerate(Made.Arguments)) {
    Passing How =
        Callees.empty() && !named::onlyReadsArguments(Made.Name, Made.Site != Run.Flow.Discarded)
            ? Passing::Writable
            : Passing::Copy;
    for (const ir::Function *Each : Callees)
      How = std::max(How, passingOf(Each, Position));
    const Value *Held = Store.load(Argument);
    if (const auto *Closure = dyn_cast<ClosureValue>(Held))
      Run.Lambdas.runEscaped(Made, Closure);
    else if (IsPlain && isa<FunctionValue>(Held) &&
             cast<FunctionValue>(Held)->Declaration->IsKernel)
      continue;
    else if (How == Passing::ReadOnly && !takesReference(Callees.front(), Position))
      Hand(isa<PointerValue>(Held)   ? Store.load(Store.dereference(Held))
           : isa<UnknownValue>(Held) ? Make.zero()
                                     : Held);
    else if (How != Passing::Writable || (Callees.empty() && isa<UnknownValue>(Held)))
      Hand(Held);
    else
      Hand(Argument);
    if (How == Passing::Writable && mayKeepReference(Made))
      Store.escape(Argument);
  }

  const ir::Function *Method = Made.method();
  if (!Made.Object || (Method && Method->IsStatic))
    return;
  Scans = false;
  const Value *Object = Store.load(Made.Object);
  bool Reshapes =
      !Method && Made.Site == Run.Flow.Discarded && models::ReshapingWords.matches(Made.Name);
  if (Method ? Method->IsConst && !hasMutableFields(Method->owner())
             : isa<UnknownValue>(Object) && !Reshapes) {
    if (!isa<UnknownValue>(Object))
      Hand(Object);
    return;
  }
  Hand(Made.Object);
  if (!Method || !Method->IsSystem || Method->Result->Pointee ||
      Method->Result->is(ir::TypeKind::Record))
    Store.escape(Made.Object);
}

const Value *UnseenCode::resultOf(const Call &Made, Symbol::Kind Origin, const Lineage *Reads) {
  if (!Made.Site || Made.Site->Type->is(ir::TypeKind::Void) ||
      Made.Site->Type->is(ir::TypeKind::None))
    return Make.zero();
  if (const ir::Enum *Enum = Made.Site->Type->Enum;
      Enum && Made.Callee && Made.Callee->IsSystem &&
      (models::StatusEnums.matches(Enum->Name) ||
       models::StatusEnums.matches(Made.Callee->ResultAlias)))
    return Make.status();

  llvm::SmallVector<const void *, 8> Identity{Made.Callee,
                                              Made.Object ? Store.read(Made.Object) : nullptr};
  const Node *Named =
      Made.Site->Op == Opcode::Call && !Made.Site->IsRecovered ? Made.Site->operand(0) : nullptr;
  if ((Made.Name.empty() && !Made.Callee) ||
      (is(Named, Opcode::MemberNamed) && Named->refers<ir::Lookup>()->HasArguments))
    Identity.push_back(Made.Site);
  for (const Value *Argument : Made.Arguments) {
    const Value *Held = Store.load(Argument);
    const auto *Known = dyn_cast<NumberValue>(Held);
    Identity.push_back(Known ? static_cast<const void *>(Known->Is) : Held);
  }
  const UnknownValue *First = Results.lookup({Made.Name, Identity});
  const ir::Function *Method = Made.method();
  if (First && Made.Object && (!Method || Method->IsConst))
    return First;

  bool IsUndeclared = Named && isUndeclared(Named);
  StringRef Reason = "is computed by code that is not followed";
  if (IsUndeclared || (!Made.Callee && Made.Site->IsBroken))
    Reason = "depends on a name that is not declared";
  else if (Origin == Symbol::Unseen)
    Reason = Made.Callee && Run.isOnHost() && Link.isInProject(Made.Callee)
                 ? "is computed in another file, by code that is not followed"
                 : "is computed by code out of sight";
  UnknownValue *Result = Make.unknown(Origin, Make.describe(Made.Site), Reason, Reads);
  if (IsUndeclared && !ir::isMadeUp(Made.Name))
    Result->Undeclared = Made.Name;
  Result->Twin = First;
  if (!First)
    Results[{Made.Name, Make.keep<const void *>(Identity)}] = Result;
  return Result;
}

} // namespace launchlint
