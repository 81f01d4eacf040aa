#include "Interpret/Interpreter.h"
#include "Interpret/KernelKeys.h"

namespace launchlint {

Part::Part(Interpreter &Run)
    : Run(Run), Link(Run.Code.Link), Terms(Run.Terms), Make(Run.Make), Store(Run.Store),
      Current(Run.Current), Read(Run.Read) {}

Interpreter::Interpreter(const Program &Code)
    : Machine(Code.Terms), Code(Code), Models(Code.MakeLibraries(*this)) {
  Current = &makeFrame();
  Store.OnEscape = [this](const FunctionValue *Function) { Record.noteEscape(Function); };
  Store.MayBePointedTo = [this](const ir::Variable *Global) {
    return Globals.mayBePointedTo(Global);
  };
}

int64_t Interpreter::runEntry(const ir::Function *Function, int64_t Budget, bool HasOwnCallers) {
  const ir::Function *Definition = Function->Definition;
  StepLimit = Budget;
  Entry = Definition;
  StringRef Name = Definition->Name;
  StringRef Reason =
      Make.keepText("is a parameter of " + (Name.empty() ? "this function" : "'" + Name + "'") +
                    (HasOwnCallers ? ", whose callers were not all followed" : ""));
  Call Made{.Callee = Function};
  if (Definition->IsMethod && !Definition->IsStatic && !Definition->owner()->IsLambda) {
    // A framework calls an override back on an object that this very program made.
    bool IsOwn = HasOwnCallers || (Function->IsVirtual && Function->In->HasMain);
    UnknownValue *This =
        Make.unknown(IsOwn ? Symbol::Unseen : Symbol::Parameter, "this", "is a data member");
    This->IsThis = true;
    Made.Object = Store.dereference(This);
  }
  for (const ir::Variable *Parameter : *Definition->Parameters)
    Made.Arguments.push_back(
        Make.unknown(HasOwnCallers ? Symbol::Unseen : Symbol::Parameter, Parameter->Name, Reason));
  Functions.enter(Made, Definition);
  return Steps;
}

int64_t Interpreter::runKernel(const FunctionValue &Kernel) {
  InKernel = true;
  StepLimit = budget::KernelSteps;
  const ir::Function *Definition = Kernel.Declaration->Definition;
  Call Made{.Callee = Kernel.Declaration, .Bindings = Kernel.Bindings};
  auto Passed = [&](const ir::Type *Declared, const llvm::Twine &Name,
                    unsigned Index) -> const Value * {
    if (std::optional<NumberType> Type = numberTypeOf(Declared))
      return Make.number(Terms.symbol(
          {.Origin = Symbol::KernelParameter, .Name = Name.str(), .Index = Index}, *Type));
    return Make.unknown(Symbol::Untracked, Make.keepText(Name), "is data in device memory");
  };
  unsigned NextField = Definition->Arity;
  for (auto [Position, Parameter] : llvm::enumerate(*Definition->Parameters)) {
    const Value *Argument = Passed(Parameter->Type, Parameter->Name, Position);
    for (const ir::Field *Field : sizeFieldsOf(Parameter))
      Argument = Make.with(Argument, Make.keyOf(Field),
                           Passed(Field->Type, Parameter->Name + "." + Field->Name, NextField++));
    Made.Arguments.push_back(Argument);
  }
  Functions.enter(Made, Definition);
  return Steps;
}

std::optional<int64_t> Interpreter::constantIn(const Node *Argument, const FunctionValue &Kernel) {
  llvm::SaveAndRestore InScope(
      Current,
      &makeFrame(Kernel.Bindings ? Kernel.Bindings : Generic.bindingsOf(Kernel.Declaration)));
  const auto *Known = dyn_cast<NumberValue>(valueOf(Argument));
  if (!Known || !Known->Is->isConstant() || Known->Is->Type.Floating)
    return std::nullopt;
  return int64_t(Terms.convert(Known->Is, LongType)->Value);
}

Frame &Interpreter::makeFrame(const Frame *Enclosing) {
  Frame &Made = *new (Frames.Allocate()) Frame;
  Made.Enclosing = Enclosing;
  Made.Caller = Current;
  Made.Depth = Current ? Current->Depth + 1 : 0;
  return Made;
}

llvm::SaveAndRestore<unsigned> Interpreter::visit(const ir::Declaration *Source) {
  if (Code.Link.isOwn(Source))
    return {Make.Elsewhere, 0};
  if (Source->IsSystem || Source->IsImplicit)
    return {Make.Elsewhere};
  unsigned &Position = Code.Elsewhere[Source];
  if (!Position) {
    const auto *Function = dyn_cast<ir::Function>(Source);
    StringRef Name = Function ? spellingOf(Function) : Source->Name;
    // A variable's own place is that of its first declaration.
    const auto *Variable = dyn_cast<ir::Variable>(Source);
    ir::Mark At = Variable && Variable->Initial->At ? Variable->Initial->At : Source->At;
    Code.Host.Elsewhere.push_back({At->start(), ("the value comes through '" + Name + "'").str()});
    Position = Code.Host.Elsewhere.size();
  }
  return {Make.Elsewhere, Position};
}

const Value *Interpreter::untracked(const Node *Source, StringRef Reason) {
  return Make.unknown(Source && Source->IsIncomplete ? Symbol::Unseen : Symbol::Untracked,
                      Make.describe(Source), Reason, Read);
}

std::optional<NumberType> Interpreter::numberTypeOf(const ir::Type *Type) {
  return (Type->IsDependent ? Generic.resolve(Type, Current).Is : Type)->number();
}

bool Interpreter::isRecording() {
  Withheld += IsMuted;
  return !IsMuted && Store.Now.isLive();
}

} // namespace launchlint
