#include "Library/Thrust.h"

namespace launchlint {
namespace {

bool isVector(const ir::Type *Type) {
  const ir::Class *Class = Type->Record;
  return Class && isOneOf(Class->Name, {"device_vector", "host_vector", "universal_vector"}) &&
         Class->Library == "thrust";
}

const RecordValue *vectorIn(const Value *Held) {
  const auto *Whole = dyn_cast<RecordValue>(Held);
  return Whole && Whole->Parts.size() == 1 && Whole->Parts[0].first == SizeKey ? Whole : nullptr;
}

} // namespace

const Value *callThrustVector(Machine &Run, const Call &Made) {
  const RecordValue *Object = Made.Object ? vectorIn(Run.Store.read(Made.Object)) : nullptr;
  if (Object && Made.Name == "size")
    return Object->Parts[0].second;
  bool Constructs = !Made.Object && is(Made.Site, ir::Opcode::Construct) && !Made.Site->IsBraced &&
                    isVector(Made.Site->Type);
  if (Made.Arguments.empty() || !(Constructs || (Object && Made.Name == "resize")))
    return nullptr;
  const Value *First = Run.coerce(Run.load(Made.Arguments[0]), Made.Written[0]->Type);
  if (!isa<NumberValue>(First))
    return Constructs ? vectorIn(First) : nullptr;
  const Value *Sized = Run.Make.record({{SizeKey, Run.Make.convert(First, SizeType)}},
                                       Run.untracked(nullptr, "is part of a vector"));
  if (Object)
    Run.store(Made.Object, Sized, Made.Site->At);
  return Sized;
}

} // namespace launchlint
