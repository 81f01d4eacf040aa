#include "Analysis/Evaluator.h"
#include "Analysis/Budgets.h"
#include "Analysis/Library/Library.h"
#include "Analysis/Recorder.h"
#include "Analysis/Refusals.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace launchlint {

Evaluator::Evaluator(const Program &Code)
    : Code(Code), Context(Code.Unit.Context), Terms(Code.Terms), Make(Terms), Store(Make),
      Record(std::make_unique<Recorder>(*this)), Errors(std::make_unique<Refusals>(*this)),
      Invariants(Terms.truth(true)), Libraries(std::make_unique<Library>(*this)),
      Current(&makeFrame()), Unconditional(Store.Now.Reached), StepLimit(budget::EntrySteps) {
  Store.OnEscape = [this](const FunctionValue *Function) { Record->noteEscape(Function); };
}

Evaluator::~Evaluator() = default;

int64_t Evaluator::runEntry(const FunctionDecl *Definition, int64_t Budget) {
  StepLimit = Budget;
  Entry = Definition;
  if (Definition->isMain())
    IsFirstRun = Terms.truth(true);
  StringRef Name = nameOf(Definition);
  StringRef Reason =
      Make.keepText("is a parameter of " + (Name.empty() ? "this function" : "'" + Name + "'"));
  Call Made{.Callee = Definition};
  if (const auto *Method = dyn_cast<CXXMethodDecl>(Definition);
      Method && Method->isInstance() && !Method->getParent()->isLambda()) {
    // A framework calls an override back on an object that this very program made.
    bool IsOwn = Method->isVirtual() && Code.Index.hasMain();
    Made.Object = Store.dereference(
        Make.unknown(IsOwn ? Symbol::Unseen : Symbol::Parameter, "this", "is a data member"));
  }
  for (const ParmVarDecl *Parameter : Definition->parameters())
    Made.Arguments.push_back(Make.unknown(Symbol::Parameter, nameOf(Parameter), Reason));
  enter(Made, Definition);
  return Steps;
}

int64_t Evaluator::runKernel(const FunctionValue &Kernel) {
  InKernel = true;
  StepLimit = budget::KernelSteps;
  const FunctionDecl *Definition = definitionOf(Kernel.Declaration);
  Call Made{.Callee = Kernel.Declaration, .Bindings = Kernel.Bindings};
  auto Passed = [&](QualType Declared, const Twine &Name, unsigned Index) -> const Value * {
    if (std::optional<NumberType> Type = numberTypeOf(Declared))
      return Make.number(Terms.symbol(
          {.Origin = Symbol::KernelParameter, .Name = Name.str(), .Index = Index}, *Type));
    return Make.unknown(Symbol::Untracked, Make.keepText(Name), "is data in device memory");
  };
  unsigned NextField = Definition->getNumParams();
  for (auto [Position, Parameter] : llvm::enumerate(Definition->parameters())) {
    const Value *Argument = Passed(Parameter->getType(), nameOf(Parameter), Position);
    for (const FieldDecl *Field : sizeFieldsOf(Parameter))
      Argument =
          Make.with(Argument, keyOf(Field),
                    Passed(Field->getType(), nameOf(Parameter) + "." + nameOf(Field), NextField++));
    Made.Arguments.push_back(Argument);
  }
  enter(Made, Definition);
  return Steps;
}

std::optional<int64_t> Evaluator::constantIn(const Expr *Argument, const FunctionValue &Kernel) {
  llvm::SaveAndRestore InScope(
      Current, &makeFrame(Kernel.Bindings ? Kernel.Bindings : bindingsOf(Kernel.Declaration)));
  const auto *Known = dyn_cast<NumberValue>(valueOf(Argument));
  if (!Known || !Known->Is->isConstant() || Known->Is->Type.Floating)
    return std::nullopt;
  return int64_t(Terms.convert(Known->Is, LongType)->Value);
}

Frame &Evaluator::makeFrame(const Frame *Enclosing) {
  Frame &Made = Frames.emplace_back();
  Made.Enclosing = Enclosing;
  if (Frames.size() > 1) {
    Made.Caller = Current;
    Made.Depth = Current->Depth + 1;
  }
  return Made;
}

StringRef Evaluator::describe(const Expr *Source) {
  StringRef Text = Source ? Code.Places.text(Source->getSourceRange()) : "";
  if (Text.empty() && Source)
    if (std::optional<CallSyntax> Syntax = asCall(Source); Syntax && !Syntax->Name.empty())
      return Make.keepText(Syntax->Name + "(...)");
  return Text.empty() ? "an expression" : Text;
}

const Value *Evaluator::untracked(const Expr *Source, StringRef Reason) {
  bool LacksCode = Source && (Source->containsErrors() || Source->isInstantiationDependent());
  return Make.unknown(LacksCode ? Symbol::Unseen : Symbol::Untracked, describe(Source), Reason,
                      Read);
}

const Term *Evaluator::freshCondition(Symbol::Kind Origin, StringRef Name, const Lineage *Reads) {
  return Terms.symbol(
      {.Origin = Origin, .Name = Name.str(), .Reason = "is not known", .From = Reads}, BoolType);
}

const Value *Evaluator::branch(const Term *Condition, llvm::function_ref<const Value *()> Then,
                               llvm::function_ref<const Value *()> Else) {
  State Others = Store.fork(Condition);
  const Value *First = Store.Now.isLive() ? Then() : Make.zero();
  State Taken = std::exchange(Store.Now, std::move(Others));
  const Value *Second = Store.Now.isLive() ? Else() : Make.zero();
  return Make.merge(Store.join(std::move(Taken)), First, Second);
}

const Value *Evaluator::forEachAlternative(const Value *Of,
                                           llvm::function_ref<const Value *(const Value *)> Apply) {
  const auto *Choice = dyn_cast<ChoiceValue>(Of);
  if (!Choice)
    return Apply(Of);
  return branch(
      Choice->Condition, [&] { return forEachAlternative(Choice->Then, Apply); },
      [&] { return forEachAlternative(Choice->Else, Apply); });
}

void Evaluator::rewardLaunch() {
  if (!LoopLimit && Found.Launches.size() < budget::RewardedLaunches)
    StepLimit += budget::StepsPerLaunch;
}

bool Evaluator::isRecording() {
  Withheld += IsMuted;
  return !IsMuted && Store.Now.isLive();
}

} // namespace launchlint
