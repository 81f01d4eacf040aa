#include "Interpret/LibraryCalls.h"
#include "Interpret/Interpreter.h"
#include "models/calls.h"

namespace launchlint {
namespace {

ir::OwnCode ownCodeOf(const ir::Class *Class) { return Class ? *Class->Runs : ir::OwnCode(); }

bool isConstructor(const Call &Made) { return Made.Callee && Made.Callee->IsConstructor; }

/// Whether it may copy its arguments, or take what they hold.
bool takesArgumentsIn(const Call &Made) {
  return isConstructor(Made) || models::TakingCalls.matches(Made.Name) ||
         (Made.method() && Made.Callee->Operator == ir::Operator::Assign);
}

bool copiesWithOwnCode(const Call &Made) {
  return llvm::any_of(Made.Written,
                      [](const ir::Node *Each) { return ownCodeOf(Each->Type->Record).Copies; }) &&
         takesArgumentsIn(Made);
}

/// A model would keep the object's class, where the library copies only a base of it.
bool maySlice(const Call &Made, Memory &Store) {
  auto IsOfDerivedClass = [&](const auto &Each) {
    auto [Argument, Written] = Each;
    const ir::Class *Class = Written->Type->Record;
    if (!Class || !Class->IsPolymorphic)
      return false;
    const auto *Held = dyn_cast<RecordValue>(Store.load(Argument));
    return !Held || Held->Class != Class;
  };
  return llvm::any_of(llvm::zip(Made.Arguments, Made.Written), IsOfDerivedClass) &&
         takesArgumentsIn(Made);
}

/// As `vector<T>(n)` and `map[key]` do.
bool fillsWithOwnCode(const Call &Made) {
  bool Fills = isConstructor(Made)
                   ? !Made.Written.empty() && Made.Written[0]->Type->IsInteger
                   : Made.method() && Made.Callee->Operator == ir::Operator::Subscript &&
                         Made.owner()->Name.ends_with("map");
  return Fills && ownCodeOf(Made.owner()).Constructs;
}

bool makesWithOwnCode(const Call &Made) {
  if (Made.method())
    return models::MakingCalls.matches(Made.Name) && ownCodeOf(Made.owner()).Constructs;
  const ir::Class *Owner =
      Made.Site && models::MakingCalls.matches(Made.Name) ? Made.Site->Type->Record : nullptr;
  const ir::Type *Held =
      Owner && !Owner->Arguments->empty() ? Owner->Arguments->front().Type : nullptr;
  return Held && ownCodeOf(Held->Record).Constructs;
}

bool callsWhatItHolds(const Call &Made) {
  return models::CallingBack.matches(Made.Name) ||
         (Made.method() && models::FunctionHolders.matches(Made.owner()->Name) &&
          (Made.Callee->Operator == ir::Operator::Call || Made.Name == "get"));
}

/// The address of a function or a method, or a function object of the project's.
bool isCallable(const ir::Node *Argument) {
  if (const ir::Class *Class = Argument->Type->Record)
    return !Class->IsSystem && !Class->IsLambda && Class->IsDefined &&
           llvm::any_of(*Class->Methods, [](const ir::Function *Each) {
             return Each->Operator == ir::Operator::Call;
           });
  const ir::Node *Address = bare(Argument);
  const auto *Named =
      Address->Op == ir::Opcode::Unary ? Address->operand(0)->refers<ir::Function>() : nullptr;
  return Named && !Named->IsKernel;
}

bool destroysWithOwnCode(const Call &Made) {
  return Made.method() &&
         (Made.Callee->Operator == ir::Operator::Assign ||
          models::DestroyingMethods.matches(Made.Name)) &&
         ownCodeOf(Made.owner()).Destroys;
}

} // namespace

void noteMove(Interpreter &Run, const Value *Source, const ir::Node *Written) {
  const ir::Class *Class = Written->Type->Record;
  if (Written->IsXvalue && Written->Op != ir::Opcode::Temporary && Class &&
      (!Class->IsTriviallyCopyable || Class->Name.ends_with("vector")) &&
      !models::KeptWhenMoved.matches(Class->Name))
    Run.store(Source, Run.untracked(Written, "is moved from"), Written->At);
}

const Value *askModels(Interpreter &Run, const Call &Made) {
  if (copiesWithOwnCode(Made) || maySlice(Made, Run.Store))
    return nullptr;
  // Its type does not show a deleter that it is given.
  if (isConstructor(Made) && Made.Arguments.size() > 1 && models::OwningPointers.matches(Made.Name))
    Run.Current->ToDestroy.push_back(Run.Make.zero());
  const Value *Result = isConstructor(Made) ? Run.Models->construct(Made) : Run.Models->call(Made);
  if (!Result || Run.isInKernel())
    return Result;
  if (destroysWithOwnCode(Made) || fillsWithOwnCode(Made))
    Run.Unseen.skipOwnCode("may be written by a constructor or a destructor");
  if (llvm::any_of(Made.Written, std::mem_fn(&ir::Node::IsXvalue)) && takesArgumentsIn(Made))
    for (auto [Argument, Written] : llvm::zip(Made.Arguments, Made.Written))
      noteMove(Run, Argument, Written);
  return Result;
}

const ir::Function *callbackIn(const Value *Held) {
  const auto *Function = dyn_cast<FunctionValue>(Held);
  return Function && !Function->Declaration->IsKernel ? Function->Declaration : nullptr;
}

bool mayCallBack(const Call &Made, Memory &Store) {
  auto IsFunction = [&](const Value *Each) {
    const ir::Function *Callback = callbackIn(Store.load(Each));
    return Callback && !Callback->HasSystemCode;
  };
  return callsWhatItHolds(Made) || copiesWithOwnCode(Made) || destroysWithOwnCode(Made) ||
         fillsWithOwnCode(Made) || makesWithOwnCode(Made) ||
         llvm::any_of(Made.Arguments, IsFunction) || llvm::any_of(Made.Written, isCallable);
}

} // namespace launchlint
