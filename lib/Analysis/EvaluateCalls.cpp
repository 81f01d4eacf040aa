#include "Analysis/Budgets.h"
#include "Analysis/Evaluator.h"
#include "Analysis/Library/Launches.h"
#include "Analysis/Library/Library.h"
#include "Analysis/Refusals.h"
#include "Model/LaunchApi.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace launchlint {
namespace {

const Expr *defaultArgumentOf(const FunctionDecl *Function, unsigned Position) {
  const FunctionDecl *Latest = Function->getMostRecentDecl();
  const ParmVarDecl *Parameter =
      Position < Latest->getNumParams() ? Latest->getParamDecl(Position) : nullptr;
  if (!Parameter || !Parameter->hasDefaultArg() || Parameter->hasUnparsedDefaultArg())
    return nullptr;
  return Parameter->hasUninstantiatedDefaultArg() ? Parameter->getUninstantiatedDefaultArg()
                                                  : Parameter->getDefaultArg();
}

/// One of a long list of `extern template` declarations, each of which another file instantiates.
/// It is checked there, and a file that only picks among them need not run them all.
bool isOneOfManyElsewhere(const FunctionDecl *Callee) {
  constexpr unsigned Few = 16;
  auto IsElsewhere = [](const FunctionDecl *Each) {
    return Each->getTemplateSpecializationKind() == TSK_ExplicitInstantiationDeclaration;
  };
  if (!Callee || !IsElsewhere(Callee) || !Callee->getPrimaryTemplate())
    return false;
  unsigned Found = 0;
  return llvm::any_of(Callee->getPrimaryTemplate()->specializations(),
                      [&](const FunctionDecl *Each) { return IsElsewhere(Each) && ++Found > Few; });
}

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
const CXXRecordDecl *Evaluator::dynamicClassOf(const Value *Object) {
  for (const Frame *Open = Current; Open; Open = Open->Caller)
    if (const auto *Constructor = dyn_cast_or_null<CXXConstructorDecl>(Open->Definition);
        Constructor && Open->This && Values::same(Store.dereference(Open->This), Object))
      return Constructor->getParent();
  const auto *Held = dyn_cast<RecordValue>(Store.load(Object));
  return Held ? Held->Class : nullptr;
}

/// Fills in the object that a method is called on, and returns what is called.
const Value *Evaluator::evaluateCallee(Call &Made, const CallSyntax &Syntax) {
  const Expr *Callee = Syntax.Callee->IgnoreParens();
  auto SetObject = [&](const Expr *Base, bool IsArrow) {
    Made.Object = !Base     ? Store.dereference(thisPointer())
                  : IsArrow ? Store.dereference(valueOf(Base))
                            : evaluate(Base);
  };
  auto MethodOf = [&](const CXXMethodDecl *Method, bool IsQualified) {
    if (!Method->isVirtual() || IsQualified)
      return evaluateName(Method, Callee);
    return Make.map(Made.Object, [&](const Value *Each) {
      const CXXRecordDecl *Class = dynamicClassOf(Each);
      const CXXMethodDecl *Override =
          Class ? Method->getCorrespondingMethodInClass(Class) : nullptr;
      return Override ? evaluateName(Override, Callee) : untracked(Callee, "is a virtual function");
    });
  };
  const auto *Operator = dyn_cast<CXXOperatorCallExpr>(Made.Site);
  if (const auto *Method =
          Operator ? dyn_cast_or_null<CXXMethodDecl>(Operator->getDirectCallee()) : nullptr) {
    SetObject(Made.Written.consume_front(), false);
    return MethodOf(Method, false);
  }
  if (const auto *Member = dyn_cast<MemberExpr>(Callee);
      Member && isa<CXXMethodDecl>(Member->getMemberDecl())) {
    SetObject(Member->getBase(), Member->isArrow());
    return MethodOf(cast<CXXMethodDecl>(Member->getMemberDecl()), Member->hasQualifier());
  }
  if (const auto *Member = dyn_cast<CXXDependentScopeMemberExpr>(Callee)) {
    SetObject(Member->isImplicitAccess() ? nullptr : Member->getBase(), Member->isArrow());
    QualType Base = Member->getBaseType();
    if (!Base.isNull() && Base->isPointerType())
      Base = Base->getPointeeType();
    auto [Method, Bindings] = Base.isNull()
                                  ? std::pair<const NamedDecl *, const Frame *>()
                                  : lookUpMember(resolve(Base, Current), Member->getMember());
    const auto *Direct =
        Method ? dyn_cast_or_null<CXXMethodDecl>(Method->getAsFunction()) : nullptr;
    return Direct && !Direct->isVirtual()
               ? functionNamed(Method, Bindings, Member->template_arguments())
               : untracked(Callee, "is a member of a type that is not known");
  }
  if (const auto *Overloads = dyn_cast<OverloadExpr>(Callee)) {
    if (const auto *Member = dyn_cast<UnresolvedMemberExpr>(Overloads))
      SetObject(Member->isImplicitAccess() ? nullptr : Member->getBase(), Member->isArrow());
    Made.Candidates = Overloads;
    // An operator's candidates leave out the members and the built-in meaning.
    return Operator ? untracked(Callee, "is an operator on a type that is not known")
                    : chooseOverload(Overloads, Made.Written.size());
  }
  Made.IsBroken = isa<RecoveryExpr>(Callee);
  return valueOf(Callee);
}

const Value *Evaluator::evaluateCall(const Expr *Site, const CallSyntax &Syntax) {
  // Clang writes an operator on dependent operands as a call if any overload of it is in sight.
  if (const auto *Operator = dyn_cast<CXXOperatorCallExpr>(Site);
      Operator && !Operator->getDirectCallee())
    if (const Value *Result = evaluateUnresolvedOperator(Operator))
      return Result;

  Call Made{.Site = Site, .Name = Syntax.Name, .Written = Syntax.Arguments};
  Made.LaunchesBefore = Found.Launches.size();
  const Value *Callee = evaluateCallee(Made, Syntax);
  for (const Expr *Argument : Made.Written)
    Made.Arguments.push_back(evaluate(Argument));
  if (!Store.Now.isLive())
    return Make.zero();
  if (const LaunchApi *Api = findLaunchApi(Made.Name)) {
    const Value *Status = callLaunchApi(*this, Made, *Api, Syntax.NameAt);
    Read = nullptr;
    return Status;
  }
  Errors->noteSequel(Site);
  return callValue(Made, Callee);
}

const Value *Evaluator::callValue(const Call &Made, const Value *Callee) {
  return forEachAlternative(Callee, [&](const Value *Each) {
    Call One = Made;
    if (const auto *Closure = dyn_cast<ClosureValue>(Each))
      return callClosure(One, Closure);
    const auto *Function = dyn_cast<FunctionValue>(Each);
    One.Callee = Function ? Function->Declaration : nullptr;
    One.Bindings = Function ? Function->Bindings : nullptr;
    if (Function)
      One.Name = nameOf(One.Callee);
    return call(One);
  });
}

const Value *Evaluator::call(Call &Made) {
  const FunctionDecl *Callee = Made.Callee;
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Callee);
  if (Method && Made.Object && Method->getParent()->isLambda()) {
    const Value *Held = Store.load(Made.Object);
    if (isa<CXXConversionDecl>(Method))
      return Held;
    if (const auto *Closure = dyn_cast<ClosureValue>(Held))
      return callClosure(Made, Closure);
  }
  if (Method && Made.Object && Method->getOverloadedOperator() == OO_Equal &&
      copiesMemberwise(Method) && Made.Arguments.size() == 1) {
    const Value *Source = load(Made.Arguments[0]);
    // Assigning to a base must leave the other fields alone.
    const auto *Old = dyn_cast<RecordValue>(Store.load(Made.Object));
    if (Old && Old->Class && !declaresSameEntity(Old->Class, Method->getParent()))
      Source = untracked(Made.Site, "is assigned through a base class");
    store(Made.Object, Source, Made.Site->getBeginLoc());
    return Made.Object;
  }

  const FunctionDecl *Definition = Callee ? definitionOf(Callee) : nullptr;
  bool IsLibrary = !Callee || Callee->isImplicit() ||
                   Code.Places.isSystem((Definition ? Definition : Callee)->getLocation());
  if (IsLibrary && (Callee || !namesProjectFunction(Made))) {
    if (const Value *Result = InKernel ? callThreadBlock(Made) : nullptr)
      return Result;
    if (const Value *Result = Libraries->call(Made))
      return Result;
  }
  // The library's code is followed only for arithmetic: its containers are kept in other shapes.
  bool IsFollowed = !IsLibrary || (Definition && Definition->isDefaulted()) ||
                    (Definition && !Definition->isDependentContext() &&
                     numberTypeOf(Definition->getReturnType()) && !Made.Object &&
                     llvm::all_of(Made.Arguments, llvm::IsaPred<NumberValue>));
  bool Expands =
      llvm::any_of(Made.Written, llvm::IsaPred<PackExpansionExpr>) && Definition &&
      !llvm::any_of(Definition->parameters(), [](auto *P) { return P->isParameterPack(); });
  // Where parsing lost an argument, the others may have moved up.
  bool MayLackOne = Definition && isa_and_nonnull<RecoveryExpr>(Made.Site) &&
                    Made.Arguments.size() < Definition->getNumParams() &&
                    !Code.Unit.LostBefore.empty();
  if (Definition && IsFollowed && !Expands && !MayLackOne && shouldEnter(Made, Definition))
    return enter(Made, Definition);
  return callUnseen(Made);
}

bool Evaluator::namesProjectFunction(const Call &Made) const {
  return Made.Candidates && llvm::any_of(Made.Candidates->decls(), [&](const NamedDecl *Each) {
           return !Code.Places.isSystem(Each->getUnderlyingDecl()->getLocation());
         });
}

bool Evaluator::takesOnlyConstants(const Call &Made) {
  return !Made.Arguments.empty() && llvm::all_of(Made.Arguments, [&](const Value *Argument) {
    const auto *Known = dyn_cast<NumberValue>(Store.load(Argument));
    return Known && Known->Is->isConstant();
  });
}

bool Evaluator::shouldEnter(const Call &Made, const FunctionDecl *Definition) {
  if (Costly.contains(Definition) && !takesOnlyConstants(Made))
    return false;
  if (isOverBudget() || Current->Depth >= budget::CallDepth || isKernel(Definition) ||
      Definition->isWeak())
    return false;
  if (isOneOfManyElsewhere(Made.Callee) &&
      llvm::none_of(Made.Arguments, [&](const Value *Each) { return mayBeSize(Store.load(Each)); }))
    return false;
  // Recursion is followed while constants steer it, and for one level where inputs do.
  unsigned Forked = 0;
  for (const Frame *Open = Current; Open; Open = Open->Caller)
    Forked += Open->Definition == Definition && Open->EnteredUnder != Store.Now.Reached;
  return Forked < 2;
}

const Value *Evaluator::enter(const Call &Made, const FunctionDecl *Definition) {
  const Frame *Bindings = Made.Bindings;
  if (!Bindings && Definition->isDependentContext())
    Bindings = bindingsOf(Made.Callee);
  Frame &Activation = makeFrame(Bindings);
  Activation.Function = Made.Callee;
  Activation.Definition = Definition;
  Activation.CalledAt = Made.Site;
  Activation.EnteredUnder = Store.Now.Reached;
  Activation.This = Made.Object ? Store.addressOf(Made.Object) : nullptr;
  llvm::SaveAndRestore InCallee(Current, &Activation);
  Found.Entered.insert(Definition);

  std::optional<llvm::SaveAndRestore<int64_t>> HelperLimit;
  // A function that is handed another may launch through it.
  if (!Code.Index.about(Definition).ReachesLaunch &&
      llvm::none_of(Made.Arguments, [&](const Value *Each) {
        return isa<FunctionValue, ClosureValue>(Store.load(Each));
      }))
    HelperLimit.emplace(StepLimit, std::min(StepLimit, Steps + budget::HelperSteps));
  // The caller learns only what it passed, and what the result is computed from.
  llvm::SaveAndRestore Unread(Read);
  unsigned FirstId = Store.nextId();
  bindParameters(Made);
  for (size_t Extra = Definition->getNumParams();
       Definition->isVariadic() && Extra < Made.Arguments.size(); ++Extra)
    Store.escape(Made.Arguments[Extra]);
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(Definition))
    initialiseMembers(Constructor);
  int64_t StepsBefore = Steps;
  const Value *Result = runBody();
  const auto *Known = dyn_cast<NumberValue>(Result);
  if (HelperLimit && Steps - StepsBefore > budget::CostlySteps &&
      !(Known && Known->Is->isConstant()) && !takesOnlyConstants(Made))
    Costly.insert(Definition);
  Store.release(FirstId);
  return Result;
}

void Evaluator::bindParameters(const Call &Made) {
  llvm::SmallVector<const Value *, 8> Given;
  for (const Value *Argument : Made.Arguments)
    Given.push_back(Store.load(Argument));
  const Lineage *Kin = InKernel ? nullptr : Make.kinshipOf(Given);
  for (auto [Position, Parameter] : llvm::enumerate(Current->Definition->parameters())) {
    if (Parameter->isParameterPack()) {
      QualType Each = Parameter->getType().getNonPackExpansionType();
      for (const Value *Packed :
           ArrayRef(Made.Arguments).drop_front(std::min(Position, Made.Arguments.size()))) {
        if (!isa<NumberValue>(Store.load(Packed)) || Each->isReferenceType())
          Store.escape(Packed);
        if (Each->isLValueReferenceType() && !Each->getPointeeType().isConstQualified())
          Store.forget(Packed, Symbol::Untracked, "is part of a pack of references");
      }
      return;
    }
    const Value *Argument = Position < Made.Arguments.size()
                                ? Make.derive(Made.Arguments[Position], Kin)
                                : evaluate(defaultArgumentOf(Made.Callee, Position));
    // A parameter of unknown type is declared `int`, which must not be taken at its word.
    if (Parameter->isInvalidDecl())
      Current->Variables[Parameter] = Store.allocate(
          isa<NumberValue>(load(Argument)) ? untracked(nullptr, "has a type that is not known")
                                           : load(Argument));
    else
      bind(Parameter, Argument,
           Position < Made.Written.size() ? placeOf(Made.Written[Position]) : SourceLocation());
  }
}

const Value *Evaluator::runBody() {
  const Guard *Before = Store.Now.Reached;
  size_t AbortsBefore = Aborts;
  execute(Current->Definition->getBody());
  const Value *Result = Make.uninitialised("a result");
  // Running off the end with a result owed means that a `return` was lost.
  if (Store.Now.isLive() && !Code.Unit.LostBefore.empty())
    Result = Make.unknown(Symbol::Unseen, nameOf(Current->Definition), "could not be parsed");
  for (Frame::Return &Each : llvm::reverse(Current->Returns))
    Result = Make.merge(Store.join(std::move(Each.Paths), Each.IsInLoop), Each.Result, Result);
  Current->Returns = {};
  if (Store.Now.isLive() && Aborts == AbortsBefore)
    Store.Now.Reached = Before;
  return Result;
}

} // namespace launchlint
