#include "Analysis/Evaluator.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace launchlint {

const Value *Evaluator::evaluateLambda(const LambdaExpr *Lambda) {
  Frame &Captures = makeFrame(Current);
  llvm::SmallVector<const Value *> Reaches;
  auto Capture = [&](const ValueDecl *Variable, const Value *Source, bool ByCopy) {
    if (ByCopy)
      Source =
          Store.allocate(load(Source), {.Name = nameOf(Variable), .IsConst = !Lambda->isMutable()});
    Captures.Variables[Variable] = Source;
    Reaches.push_back(Source);
  };
  // In a template, Clang has not worked out what is captured implicitly.
  if (Lambda->getCaptureDefault() != LCD_None && Lambda->getLambdaClass()->isDependentContext())
    for (const Frame *Scope = Current; Scope; Scope = Scope->Enclosing)
      for (const auto &[Variable, Lvalue] : Scope->Variables)
        if (!Captures.Variables.contains(Variable))
          Capture(Variable, Lvalue, Lambda->getCaptureDefault() == LCD_ByCopy);
  for (const LambdaCapture &Each : Lambda->captures()) {
    if (Each.getCaptureKind() == LCK_StarThis)
      Captures.This = Store.addressOf(Store.allocate(Store.load(Store.dereference(thisPointer()))));
    if (Each.getCaptureKind() == LCK_This)
      Reaches.push_back(thisPointer());
    if (!Each.capturesVariable())
      continue;
    const ValueDecl *Variable = Each.getCapturedVar();
    Capture(Variable,
            Lambda->isInitCapture(&Each) ? evaluate(cast<VarDecl>(Variable)->getInit())
                                         : evaluateName(Variable, nullptr),
            Each.getCaptureKind() == LCK_ByCopy);
  }
  auto *Made = Make.make<ClosureValue>();
  Made->Lambda = Lambda;
  Made->Captures = &Captures;
  Made->Reaches = Make.keep<const Value *>(Reaches);
  return Made;
}

/// A `mutable` lambda and its copy change their captures apart.
const Value *Evaluator::copyClosure(const ClosureValue *Closure) {
  if (!Closure->Lambda->isMutable())
    return Closure;
  Frame &Captures = Frames.emplace_back(*Closure->Captures);
  llvm::SmallVector<const Value *> Reaches(Closure->Reaches);
  for (const LambdaCapture &Each : Closure->Lambda->captures()) {
    if (Each.getCaptureKind() != LCK_ByCopy)
      continue;
    const Value *&Lvalue = Captures.Variables[Each.getCapturedVar()];
    const Value *Original = std::exchange(
        Lvalue, Store.allocate(Store.load(Lvalue), {.Name = nameOf(Each.getCapturedVar())}));
    llvm::replace(Reaches, Original, Lvalue);
  }
  ClosureValue *Made = Make.make(*Closure);
  Made->Captures = &Captures;
  Made->Reaches = Make.keep<const Value *>(Reaches);
  return Made;
}

const Value *Evaluator::callClosure(Call Made, const ClosureValue *Closure) {
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Made.Callee);
  if (!Method || Method->getParent() != Closure->Lambda->getLambdaClass())
    Made.Callee = Closure->Lambda->getCallOperator();
  const FunctionDecl *Definition = definitionOf(Made.Callee);
  Made.Object = nullptr;
  Made.Bindings = Closure->Captures;
  if (Definition && shouldEnter(Made, Definition))
    return enter(Made, Definition);
  Store.forget(Closure, Symbol::Untracked, "is captured by a lambda that is not followed");
  return callUnseen(Made);
}

/// Code out of sight may call a lambda at any time, or never. It is run once for its launches.
void Evaluator::runEscapedClosure(const Call &Made, const ClosureValue *Closure) {
  constexpr llvm::StringLiteral Reason = "is captured by a lambda that code out of sight calls";
  auto ForgetWritable = [&] {
    for (const auto &[Declared, Lvalue] : Closure->Captures->Variables)
      if (const auto *Variable = dyn_cast<VarDecl>(Declared);
          !Variable || Variable->getType()->isReferenceType() || Code.Index.isWritten(Variable))
        Store.forget(Lvalue, Symbol::Untracked, Reason);
    for (const Value *Reached : Closure->Reaches)
      Store.forget(Store.load(Reached), Symbol::Untracked, Reason);
    Store.forgetEscaped(Symbol::Untracked, Reason, /*AndGlobals=*/true);
  };
  // An undeclared name that takes a lambda is a dispatch macro, which calls it here and now.
  bool RunsNow =
      !Made.Callee && !Made.Object && (!Made.Candidates || Made.Candidates->getNumDecls() == 0);
  llvm::SmallVector<const FunctionDecl *> Bodies;
  if (const FunctionTemplateDecl *Generic = Closure->Lambda->getDependentCallOperator())
    llvm::append_range(Bodies, Generic->specializations());
  if (Bodies.empty())
    Bodies.push_back(Closure->Lambda->getCallOperator());

  llvm::SmallSetVector<Object *, 8> Written;
  for (const FunctionDecl *Body : Bodies) {
    State Before = Store.Now;
    size_t AbortsBefore = Aborts;
    llvm::SaveAndRestore Uncaught(Catchers, {});
    if (!RunsNow)
      ForgetWritable();
    // Which of a generic lambda's bodies is called depends on the other arguments.
    if (Bodies.size() > 1 && !RunsNow) {
      const Lineage *Reads = nullptr;
      for (const Value *Argument : Made.Arguments)
        if (Store.load(Argument) != Closure)
          Reads = Terms.join(Reads, Make.lineageOf(Argument));
      mayStop(Symbol::Untracked, Made.Name, Made.Site, Reads);
    }
    Call Unknown{.Site = Made.Site, .Callee = Body};
    for (const ParmVarDecl *Parameter : Body->parameters())
      Unknown.Arguments.push_back(
          Make.unknown(Symbol::Unseen, nameOf(Parameter), "is passed by code out of sight"));
    size_t FirstWrite = Store.writes().size();
    callClosure(Unknown, Closure);
    Written.insert_range(Store.writes().drop_front(FirstWrite));
    Store.Now = std::move(Before);
    Aborts = AbortsBefore;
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
