#include "Analysis/CallNames.h"
#include "Analysis/Evaluator.h"
#include "Analysis/Library/Runtime.h"
#include "Analysis/Recorder.h"
#include "Analysis/Refusals.h"
#include "models/calls.h"

using namespace clang;

namespace launchlint {
namespace {

bool isCallback(const Value *Argument) {
  const auto *Function = dyn_cast<FunctionValue>(Argument);
  return Function && !isKernel(Function->Declaration);
}

enum class Passing : uint8_t { Copy, ReadOnly, Writable };

Passing passingOf(const FunctionDecl *Function, size_t Position) {
  if (Position >= Function->getNumParams())
    return Function->isVariadic() ? Passing::Copy : Passing::Writable;
  QualType Type = Function->getParamDecl(Position)->getType().getNonPackExpansionType();
  if (Type->getPointeeType().isNull())
    return Function->getParamDecl(Position)->isInvalidDecl() ? Passing::Writable : Passing::Copy;
  if (Type->getPointeeType().isConstQualified() && !hasMutableFields(Type->getPointeeType()))
    return Passing::ReadOnly;
  return Type->isReferenceType() ? Passing::Writable : Passing::Copy;
}

bool takesReference(const FunctionDecl *Function, size_t Position) {
  return Position < Function->getNumParams() &&
         Function->getParamDecl(Position)->getType()->isReferenceType();
}

/// Whether a library's function may give what the program did not put in.
bool looksOutside(const Call &Made) {
  if (!Made.Callee)
    return named::asksTheWorld(Made.Name);
  const NamespaceDecl *Outermost = nullptr;
  for (const DeclContext *Scope = Made.Callee->getDeclContext(); Scope; Scope = Scope->getParent())
    if (const auto *Space = dyn_cast<NamespaceDecl>(Scope))
      Outermost = Space;
  if (Outermost && !models::StandardNamespaces.matches(nameOf(Outermost)))
    return true;
  if (const auto *Method = dyn_cast<CXXMethodDecl>(Made.Callee))
    return !Outermost || named::asksTheWorld(nameOf(Method->getParent()));
  return Made.Arguments.empty() || named::asksTheWorld(Made.Name);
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
  bool Extracts = Made.Callee && Made.Callee->getOverloadedOperator() == OO_GreaterGreater;
  if (Made.Arguments.empty() || (!Extracts && !Made.Name.ends_with("scanf")))
    return false;
  if (!Extracts && Made.Name != "sscanf")
    return Origin == Symbol::Unseen;
  Ancestry OfSource;
  OfSource.add(Make.lineageOf(Made.Object ? Made.Object : Made.Arguments[0]));
  return OfSource.ReachesOutside;
}

} // namespace

const Value *Evaluator::callUnseen(const Call &Made) {
  const FunctionDecl *Callee = Made.Callee;
  countEffect();
  if (const auto *Place =
          Made.Name.starts_with("atomic") && !Made.Arguments.empty() && !Made.Written.empty()
              ? dyn_cast<SharedValue>(Store.load(Made.Arguments[0]))
              : nullptr)
    noteAccess(cast<SharedValue>(moveInShared(
        Place, nullptr, Made.Written[0]->getType()->getPointeeType(), Made.Written[0])));
  if (Callee && Callee->isNoReturn()) {
    bool IsClean = Made.Name.ends_with_insensitive("exit") && Made.Arguments.size() == 1 &&
                   Make.term(Store.load(Made.Arguments[0]), IntType)->is(0);
    require(Terms.truth(false));
    StoppedCleanly = IsClean;
    return Make.zero();
  }
  if (const FunctionDecl *Definition = Callee ? definitionOf(Callee) : nullptr)
    Found.Missed.insert(Definition);
  if (!Callee && Made.Candidates)
    for (const NamedDecl *Each : Made.Candidates->decls())
      if (const FunctionDecl *Function = Each->getUnderlyingDecl()->getAsFunction())
        Found.Missed.insert(definitionOf(Function));

  bool IsSystem =
      Callee ? Callee->isImplicit() || Code.Places.isSystem(Callee->getLocation())
             : Made.Candidates && Made.Candidates->getNumDecls() > 0 && !namesProjectFunction(Made);
  // A C function or one of the runtime's writes what it is handed, and keeps nothing.
  bool IsPlain = IsSystem && !Made.Object && (!Callee || !Callee->isInStdNamespace()) &&
                 llvm::none_of(Made.Arguments,
                               [&](const Value *Each) { return isCallback(Store.load(Each)); });
  bool IsInSight = Callee && definitionOf(Callee);
  Symbol::Kind Origin = (IsSystem ? looksOutside(Made) : !IsInSight) && !InKernel
                            ? Symbol::Unseen
                            : Symbol::Untracked;
  // What memory or a file gives does not depend on the numbers that it is asked with.
  const Lineage *Reads = IsPlain && Origin == Symbol::Unseen ? kernelsIn(Made, Make, Store)
                                                             : Terms.join(Read, readsOf(Made));
  // `setBlock(n)` may decide what `isValid()` says.
  if (!IsSystem && !IsInSight && !Made.Object && Made.Arguments.empty())
    Reads = Terms.join(Reads, HandedOver);
  else if (Callee && !IsSystem && !IsInSight && Made.Site == Discarded && !named::prints(Made.Name))
    HandedOver = Terms.join(HandedOver, Reads);
  Read = Reads;
  if (!IsSystem && !IsInSight && named::mayConfigure(Made.Name, Made.Site != Discarded)) {
    HasCalledUnseen = true;
    Record->forgetOptIns();
  }
  const Value *Result = unseenResult(Made, Origin, Reads);
  Errors->noteCall(Made);
  if (!IsSystem || (Made.Name == "at" && !Catchers.empty()))
    restrictByName(Made, Reads);

  StringRef Reason =
      Make.keepText("is passed to " + (Made.Name.empty() || Made.Name.starts_with(marker::Prefix)
                                           ? Twine("code out of sight")
                                           : "'" + Made.Name.split('#').first + "'"));
  forgetArguments(Made, IsPlain, Origin, Reason, Reads);
  // Waiting for the device lets in what kernels wrote.
  bool Waits = models::WaitingCalls.matches(Made.Name) || Made.Name.ends_with("Query") ||
               (!InKernel && Made.Name.starts_with("__sync"));
  if ((!IsPlain || Waits) &&
      (Callee || !named::onlyReadsArguments(Made.Name, Made.Site != Discarded))) {
    Store.forgetEscaped(Origin, "may be written by code out of sight",
                        /*AndGlobals=*/!IsSystem || Waits);
    // An undeclared name may be a method of a base that is not known.
    if (const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Current->Definition);
        !Callee && !Made.Object && !IsSystem && Method && Current->This && !Method->isConst() &&
        hasUnknownBase(Method->getParent()))
      Store.forget(Current->This, Symbol::Unseen, "may be written by a base that is not known");
  }
  if (Made.Name.ends_with("setjmp"))
    forgetVariables("may change before a 'longjmp' comes back");
  return Result;
}

const Lineage *Evaluator::readsOf(const Call &Made) {
  if (InKernel)
    return nullptr;
  const Lineage *All = Made.Object ? Make.lineageOf(Made.Object) : nullptr;
  for (const Value *Argument : Made.Arguments)
    All = Terms.join(All, Make.lineageOf(Argument));
  if (const TemplateArgumentList *Given =
          Made.Callee ? Made.Callee->getTemplateSpecializationArgs() : nullptr)
    for (const TemplateArgument &Each : Given->asArray())
      if (Each.getKind() == TemplateArgument::Integral)
        All = Terms.join(All, Make.lineageOf(evaluateArgument(Each)));
  return All;
}

void Evaluator::forgetArguments(const Call &Made, bool IsPlain, Symbol::Kind Origin,
                                StringRef Reason, const Lineage *Reads) {
  llvm::SmallVector<const FunctionDecl *, 4> Callees;
  if (Made.Callee)
    Callees.push_back(Made.Callee);
  else if (Made.Candidates)
    for (const NamedDecl *Each : Made.Candidates->decls())
      if (const FunctionDecl *Function = Each->getUnderlyingDecl()->getAsFunction())
        Callees.push_back(Function);
  bool Scans = readsInput(Made, Origin, Make);
  auto Hand = [&](const Value *Over) {
    if (!IsPlain && !isa<ReferenceValue>(Over))
      Store.escape(Over);
    if (Scans)
      Store.forget(Over, Symbol::External, Reason);
    else if (IsPlain && Origin == Symbol::Unseen)
      Store.overwrite(Over, Reason, Reads);
    else
      Store.forget(Over, Origin, Reason, Reads);
  };

  for (auto [Position, Argument] : llvm::enumerate(Made.Arguments)) {
    Passing How = Callees.empty() && !named::onlyReadsArguments(Made.Name, Made.Site != Discarded)
                      ? Passing::Writable
                      : Passing::Copy;
    for (const FunctionDecl *Each : Callees)
      How = std::max(How, passingOf(Each, Position));
    const Value *Held = Store.load(Argument);
    if (const auto *Closure = dyn_cast<ClosureValue>(Held))
      runEscapedClosure(Made, Closure);
    else if (IsPlain && isa<FunctionValue>(Held) &&
             isKernel(cast<FunctionValue>(Held)->Declaration))
      continue;
    else if (How == Passing::ReadOnly && !takesReference(Callees.front(), Position))
      Hand(isa<PointerValue>(Held)   ? Store.load(Store.dereference(Held))
           : isa<UnknownValue>(Held) ? Make.zero()
                                     : Held);
    else if (How != Passing::Writable || (Callees.empty() && isa<UnknownValue>(Held)))
      Hand(Held);
    else
      Hand(Argument);
    // The project's own code, and an object or an iterator made from a reference, may keep it.
    if (How == Passing::Writable && Made.Callee &&
        (!Code.Places.isSystem(Made.Callee->getLocation()) ||
         isa<CXXConstructorDecl>(Made.Callee) || Made.Callee->getReturnType()->isRecordType() ||
         Made.Callee->getReturnType()->isPointerType()))
      Store.escape(Argument);
  }

  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Made.Callee);
  if (!Made.Object || (Method && Method->isStatic()))
    return;
  Scans = false;
  const Value *Object = Store.load(Made.Object);
  if (Method ? Method->isConst() && !hasMutableFields(Method->getFunctionObjectParameterType())
             : isa<UnknownValue>(Object)) {
    if (!isa<UnknownValue>(Object))
      Hand(Object);
    return;
  }
  Hand(Made.Object);
  if (!Method || !Code.Places.isSystem(Method->getLocation()) ||
      !Method->getReturnType()->getPointeeType().isNull() ||
      Method->getReturnType()->isRecordType())
    Store.escape(Made.Object);
}

const Value *Evaluator::unseenResult(const Call &Made, Symbol::Kind Origin, const Lineage *Reads) {
  QualType Type = Made.Site ? Made.Site->getType() : QualType();
  if (Type.isNull() || Type->isVoidType())
    return Make.zero();
  if (const EnumDecl *Enum = Type->getAsEnumDecl();
      Enum && Made.Callee && Code.Places.isSystem(Made.Callee->getLocation()) &&
      (models::StatusEnums.matches(nameOf(Enum)) || Type.getAsString().ends_with("Status_t")))
    return runtimeStatus(Make);

  std::vector<const void *> Identity{Made.Callee, Made.Name.data(),
                                     Made.Object ? Store.load(Made.Object) : nullptr};
  const auto *Source = dyn_cast<CallExpr>(Made.Site);
  const auto *Member =
      Source ? dyn_cast<CXXDependentScopeMemberExpr>(Source->getCallee()) : nullptr;
  if ((Made.Name.empty() && !Made.Callee) || (Member && Member->hasExplicitTemplateArgs()))
    Identity.push_back(Made.Site);
  for (const Value *Argument : Made.Arguments) {
    const Value *Held = Store.load(Argument);
    const auto *Known = dyn_cast<NumberValue>(Held);
    Identity.push_back(Known ? static_cast<const void *>(Known->Is) : Held);
  }
  const UnknownValue *&First = UnseenResults[Identity];
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Made.Callee);
  if (First && Made.Object && (!Method || Method->isConst()))
    return First;

  bool IsUndeclared = Source && isUndeclared(Source->getCallee());
  UnknownValue *Result =
      Make.unknown(Origin, describe(Made.Site),
                   IsUndeclared || (!Made.Callee && Made.Site->containsErrors())
                       ? "depends on a name that is not declared"
                   : Origin == Symbol::Unseen ? "is computed by code out of sight"
                                              : "is computed by code that is not followed",
                   Reads);
  if (IsUndeclared && !Made.Name.starts_with(marker::Prefix))
    Result->Undeclared = Made.Name;
  Result->Twin = First;
  if (!First)
    First = Result;
  return Result;
}

} // namespace launchlint
