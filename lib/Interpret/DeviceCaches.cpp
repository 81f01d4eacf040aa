#include "Interpret/DeviceCaches.h"
#include "Interpret/Interpreter.h"

namespace launchlint {
namespace {

bool declaresStatic(const ir::Node *Statement) {
  return is(Statement, ir::Opcode::Declare) && Statement->refers<ir::Variable>()->IsStaticLocal &&
         Statement->refers<ir::Variable>()->IsWritten;
}

bool asksDevice(const ir::Node *Code) {
  return Code->Op == ir::Opcode::Call &&
         (Code->Name.contains("DeviceGetAttribute") || Code->Name.contains("GetDeviceProperties"));
}

} // namespace

const Value *cachedDeviceValue(Interpreter &Run, const Call &Made, const ir::Function *Definition) {
  if (Definition->Arity > 0 || Made.Object || Made.Bindings || Definition->ReachesLaunch ||
      !Definition->Result->IsInteger || !Run.isOnHost())
    return nullptr;
  const ir::Node *Code = Definition->Body->Code;
  if (!Code || llvm::none_of(Code->Operands, declaresStatic) || !holds(Code, asksDevice))
    return nullptr;

  // If the second call gives and leaves what the first did, so does every later one.
  Memory &Store = Run.Store;
  Interpreter::Aside Apart(Run, nullptr);
  llvm::SaveAndRestore Fresh(Run.Names.Statics, Variables::StaticLocals());
  Run.Names.Statics.IsFirstRun = Run.Terms.truth(true);
  const auto *First = dyn_cast<NumberValue>(Run.Functions.enter(Made, Definition));
  if (!First || First->Is->isConstant() || !First->Is->dependsOnlyOnDevice() ||
      Store.Now.Reached != Run.Unconditional)
    return nullptr;
  State Left = Store.Now;
  const Value *Second = Run.Functions.enter(Made, Definition);
  auto IsSettled = [&](const auto &Entry) {
    auto [Each, Held] = Entry;
    bool IsOwn = Each->Variable && Each->Variable->IsStaticLocal;
    return Store.hasEnded(Each) ||
           (!Each->Escaped && (IsOwn || !Each->IsGlobal) && Values::same(Held, Left.read(Each)));
  };
  return Values::same(First, Second) && llvm::all_of(Store.Now.Written, IsSettled) ? First
                                                                                   : nullptr;
}

} // namespace launchlint
