#include "Analysis/Library/Thrust.h"

using namespace clang;

namespace launchlint {
namespace {

bool isVector(QualType Type) {
  const CXXRecordDecl *Class = Type->getAsCXXRecordDecl();
  return Class && isOneOf(nameOf(Class), {"device_vector", "host_vector"}) &&
         StringRef(Class->getQualifiedNameAsString()).starts_with("thrust::");
}

const RecordValue *vectorIn(const Value *Held) {
  const auto *Whole = dyn_cast<RecordValue>(Held);
  return Whole && Whole->Parts.size() == 1 && Whole->Parts[0].first == SizeKey ? Whole : nullptr;
}

} // namespace

const Value *callThrustVector(Evaluator &Run, const Call &Made) {
  const RecordValue *Object = Made.Object ? vectorIn(Run.Store.load(Made.Object)) : nullptr;
  if (Object && Made.Name == "size")
    return Object->Parts[0].second;
  const auto *Construct = dyn_cast<CXXConstructExpr>(Made.Site);
  bool Constructs = !Made.Object && Construct && !Construct->isListInitialization() &&
                    isVector(Construct->getType());
  if (Made.Arguments.empty() || !(Constructs || (Object && Made.Name == "resize")))
    return nullptr;
  const Value *First = Run.coerce(Run.load(Made.Arguments[0]), Made.Written[0]->getType());
  if (!isa<NumberValue>(First))
    return Constructs ? vectorIn(First) : nullptr;
  const Value *Sized = Run.Make.record({{SizeKey, Run.Make.convert(First, SizeType)}},
                                       Run.untracked(nullptr, "is part of a vector"));
  if (Object)
    Run.store(Made.Object, Sized, Made.Site->getBeginLoc());
  return Sized;
}

} // namespace launchlint
