#include "Interpret/Interpreter.h"

namespace launchlint {
namespace {

bool derivesFrom(const ir::Class *Class, const ir::Class *Base) {
  return llvm::any_of(*Class->Bases, [&](const ir::Type *Each) {
    return Each->Record && (Each->Record == Base || derivesFrom(Each->Record, Base));
  });
}

/// Absent where the types do not tell.
std::optional<bool> catches(const ir::Node *Handler, const ir::Node *Thrown) {
  const ir::Type *Caught = Handler->Type;
  if (Caught->is(ir::TypeKind::None))
    return true;
  if (!Thrown || Thrown->IsUntyped || Caught->IsDependent || Handler->IsBroken)
    return std::nullopt;
  if (Caught->plain() == Thrown->Type->plain())
    return true;
  const ir::Class *Class = Thrown->Type->Record;
  if (Caught->is(ir::TypeKind::Pointer) || (Class && (!Class->IsDefined || *Class->HasUnknownBase)))
    return std::nullopt;
  return Class && derivesFrom(Class, Caught->Record);
}

} // namespace

void Exceptions::unwindTo(const Catcher &Target) {
  for (const Frame *Left = Current; Left && Left != Target.In; Left = Left->Caller) {
    Run.Flow.accountForDestructorsOf(Left->ToDestroy);
    // The members that a constructor has made so far end too.
    if (const ir::Function *Running = Left->Definition;
        Running && Running->IsConstructor && Left->This && Running->owner()->Runs->Destroys)
      Run.Flow.accountForDestructorsOf(Store.dereference(Left->This));
  }
  Run.Flow.accountForDestructorsOf(ArrayRef(Target.In->ToDestroy).drop_front(Target.Outliving));
}

void Exceptions::evaluateThrow(const Node *Throw) {
  bool IsFollowed = true;
  for (Catcher *Each : llvm::reverse(Open)) {
    for (const Node *Handler : Each->Handlers) {
      std::optional<bool> Catches = catches(Handler, Throw->operand(0));
      IsFollowed &= Catches && Each->Thrown.size() < budget::Throws;
      if (!IsFollowed || !*Catches)
        continue;
      Run.Errors.noteHandler(Handler->operand(0));
      unwindTo(*Each);
      Each->Thrown.emplace_back(Handler, Store.Now);
      return Run.Paths.stop();
    }
    Each->IsIncomplete |= !IsFollowed;
  }
  Run.Paths.stop();
}

void Exceptions::executeTry(const Node *Try) {
  State Start = Store.Now;
  size_t FirstWrite = Store.writes().size(), EffectsBefore = Run.Effects;
  Catcher Own{Try->Operands.drop_front(), Current, Current->ToDestroy.size()};
  Open.push_back(&Own);
  Run.Flow.execute(Try->operand(0));
  Open.pop_back();

  // Code that is not followed may throw anything, at any point.
  bool MayThrowUnseen = Own.IsIncomplete || Run.Effects != EffectsBefore;
  const Lineage *Reads = Read;
  for (Object *Each : Store.writes().drop_front(FirstWrite))
    if (MayThrowUnseen && !Store.hasEnded(Each))
      Start.write(
          Each, Make.unknown(Symbol::Untracked, Each->Name, "is written in a 'try' block", Reads));
  for (const Node *Handler : Own.Handlers) {
    State Finished = Store.leave();
    for (auto &[To, Paths] : Own.Thrown)
      if (To == Handler)
        Store.join(std::move(Paths));
    if (MayThrowUnseen) {
      State Followed = std::exchange(Store.Now, Start);
      const Term *Throws = Run.Paths.freshCondition(Symbol::Unseen, "an exception", Reads);
      Run.Paths.noteTest(Throws, Handler, nullptr);
      Store.assume(Throws);
      Store.join(std::exchange(Store.Now, std::move(Followed)));
    }
    Run.Flow.execute(Handler->operand(0));
    Store.join(std::exchange(Store.Now, std::move(Finished)));
  }
}

} // namespace launchlint
