#include "Interpret/Wrappers.h"
#include "Interpret/Interpreter.h"
#include "models/launchers.h"

namespace launchlint {
namespace {

using ir::Opcode;

bool isLibrarys(const Frame &Open) {
  return Open.Definition->IsSystem && !Open.Definition->HasSystemCode &&
         models::FollowedNamespaces.matches(Open.Definition->Library);
}

bool isLambda(const Frame &Open) {
  return Open.Definition->IsMethod && Open.Definition->owner()->IsLambda;
}

/// What the parameters hold, and the fields of the object.
llvm::SmallVector<const Value *> givenTo(const Frame &Open, Interpreter &Run) {
  llvm::SmallVector<const Value *> Given;
  for (const auto &[Variable, Lvalue] : Open.Variables)
    if (Variable->IsParameter)
      Given.push_back(Run.Store.load(Lvalue));
  if (llvm::isa_and_nonnull<PointerValue>(Open.This))
    if (const auto *Object =
            dyn_cast<RecordValue>(Run.Store.load(Run.Store.dereference(Open.This))))
      llvm::append_range(Given, llvm::make_second_range(Object->Parts));
  return Given;
}

/// As in `template <auto Kernel> void launch(...)`.
bool isBuiltFor(const Frame &Open, llvm::function_ref<bool(const ir::Function *)> IsMeant) {
  return llvm::any_of(Open.Function->Binds->Arguments, [&](const ir::Argument &Each) {
    const auto *Named = Each.Value ? Each.Value->refers<ir::Function>() : nullptr;
    return Named && IsMeant(Named);
  });
}

bool takesKernelAndBlock(const Frame &Open, Interpreter &Run, const Launch &Made,
                         const Value *Kernel) {
  llvm::SmallVector<const Value *> Given = givenTo(Open, Run);
  const auto *Known = dyn_cast<FunctionValue>(Kernel);
  if (llvm::none_of(Given, [&](const Value *Each) { return Values::same(Each, Kernel); }) &&
      !(Known &&
        isBuiltFor(Open, [&](const ir::Function *Each) { return Each == Known->Declaration; })))
    return false;
  const Term *Width = stripConversions(Made.Block.Dim[0]);
  llvm::SmallVector<const Term *> Numbers;
  for (const Value *Each : Given) {
    collectTerms(Each, Numbers);
    if (const auto *Whole = dyn_cast<UnknownValue>(Each); Whole && Run.Make.wasAsked(Whole, {"x"}))
      Numbers.push_back(Run.Make.term(Run.Make.part(Whole, {"x"}), UnsignedType));
  }
  return llvm::any_of(Numbers, [&](const Term *Each) {
    return stripConversions(Each) == Width || (Width->isConstant() && Each->is(Width->Value));
  });
}

bool mayBeKernel(const Value *Held) {
  if (const auto *Choice = dyn_cast<ChoiceValue>(Held))
    return mayBeKernel(Choice->Then) || mayBeKernel(Choice->Else);
  const auto *Function = dyn_cast<FunctionValue>(Held);
  return Function && Function->Declaration->IsKernel;
}

/// Whether a function that was handed a kernel is running, and holds a launch.
bool isInWrapper(Interpreter &Run) {
  for (const Frame *Open = Run.Current; Open; Open = Open->Caller)
    if (Open->CalledAt && Open->Definition->ReachesLaunch &&
        (llvm::any_of(givenTo(*Open, Run), mayBeKernel) ||
         isBuiltFor(*Open, std::mem_fn(&ir::Function::IsKernel))) &&
        holds(Open->Definition->Body->Code,
              [](const ir::Node *Each) { return Each->refers<ir::Site>() != nullptr; }))
      return true;
  return false;
}

bool isLaunchLimit(const Term *Each) {
  using enum DeviceProperty;
  return Each->Unknown->Origin == Symbol::Device &&
         llvm::is_contained({MaxThreadsPerBlock, MaxBlockX, MaxBlockY, MaxBlockZ, MaxGridX,
                             MaxGridY, MaxGridZ, SharedPerBlockOptIn},
                            Each->Unknown->Property);
}

bool namesShapeOrLimit(const ir::Node *Part) {
  return isDim3(Part->Type) ||
         (Part->Op == Opcode::Integer && llvm::is_contained({1024, 65535, 65536}, Part->Value));
}

bool stops(const ir::Node *Arm) {
  if (is(Arm, Opcode::Block))
    return llvm::any_of(Arm->Operands, stops);
  const ir::Node *Plain = Arm ? withoutCasts(Arm) : nullptr;
  const ir::Function *Callee = Plain ? calleeOf(Plain) : nullptr;
  return is(Plain, Opcode::Throw) || is(Plain, Opcode::Abort) || (Callee && Callee->NeverReturns);
}

} // namespace

const Frame *libraryCallAround(const Frame *Innermost) {
  const Frame *Outermost = nullptr;
  for (const Frame *Open = Innermost; Open; Open = Open->Caller) {
    if (!Open->Definition)
      continue;
    if (!Open->CalledAt || !isLibrarys(*Open))
      break;
    Outermost = Open;
  }
  return Outermost;
}

const Frame *wrapperOf(Interpreter &Run, const Launch &Made, const Value *Kernel) {
  const Frame *Wrapper = libraryCallAround(Run.Current);
  for (const Frame *Open = Wrapper ? Wrapper->Caller : Run.Current; Open; Open = Open->Caller) {
    if (!Open->Definition)
      continue;
    if (Open->CalledAt && takesKernelAndBlock(*Open, Run, Made, Kernel))
      Wrapper = Open;
    else if (!isLambda(*Open))
      break;
  }
  return Wrapper;
}

bool checksLaunchLimit(Interpreter &Run, const ir::Node *Test, const Term *Holds) {
  // A caller that catches the exception may be trying what fits.
  return Test && !Run.isInKernel() && Run.Handlers.Open.empty() &&
         (holds(Test, namesShapeOrLimit) ||
          (Holds->dependsOn(Symbol::Device) && llvm::any_of(symbolsIn(Holds), isLaunchLimit))) &&
         isInWrapper(Run);
}

const Term *asSeenByCaller(Interpreter &Run, const ir::Node *Test, const Term *Holds,
                           std::array<const ir::Node *, 2> Arms) {
  if (!Holds->isConstant() && libraryCallAround(Run.Current) && !testsOnlyStatus(Holds)) {
    const Term *IsGood = Run.Terms.equals(Run.Make.term(Run.Make.status(), UnsignedType), 0);
    return returnsError(Arms[false]) ? IsGood : Run.Terms.negate(IsGood);
  }
  bool Passing = stops(Arms[false]);
  return Passing != stops(Arms[true]) && !Holds->is(Passing) && checksLaunchLimit(Run, Test, Holds)
             ? Run.Terms.truth(Passing)
             : Holds;
}

} // namespace launchlint
