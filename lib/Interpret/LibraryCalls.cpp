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

/// As `vector<T>(n)` does.
bool fillsWithOwnCode(const Call &Made) {
  return isConstructor(Made) && !Made.Written.empty() && Made.Written[0]->Type->IsInteger &&
         ownCodeOf(Made.owner()).Constructs;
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
  if (Written->IsXvalue && Written->Op != ir::Opcode::Temporary && Class && Class->IsSystem &&
      (!Class->IsTriviallyCopyable || Class->Name.ends_with("vector")) &&
      !models::KeptWhenMoved.matches(Class->Name))
    Run.store(Source, Run.untracked(Written, "is moved from"), Written->At);
}

const Value *askModels(Interpreter &Run, const Call &Made) {
  if (copiesWithOwnCode(Made))
    return nullptr;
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

bool mayCallBack(const Call &Made, Memory &Store) {
  if (models::CallingBack.matches(Made.Name) || copiesWithOwnCode(Made) ||
      destroysWithOwnCode(Made) ||
      (Made.method() && Made.Callee->Operator == ir::Operator::Call &&
       models::FunctionHolders.matches(Made.owner()->Name)))
    return true;
  if (fillsWithOwnCode(Made) || (Made.method() && models::MakingCalls.matches(Made.Name) &&
                                 ownCodeOf(Made.owner()).Constructs))
    return true;
  return llvm::any_of(Made.Arguments, [&](const Value *Each) {
    const auto *Function = dyn_cast<FunctionValue>(Store.load(Each));
    return Function && !Function->Declaration->IsKernel && !Function->Declaration->HasSystemCode;
  });
}

} // namespace launchlint
