#include "Interpret/InPlace.h"
#include "Interpret/Interpreter.h"

namespace launchlint {
namespace {

/// The storage holds it as a union would. Absent unless it is a class or a number.
std::optional<Key> keyOfObject(Values &Make, const ir::Type *Type) {
  Type = Type->plain();
  if (!Type->Record && !Type->number())
    return std::nullopt;
  StringRef Name = Type->Record ? Type->Record->Name : Type->Name;
  return Key{.Field = Make.keepText("#as " + Name), .InUnion = true};
}

/// An lvalue for all that the object may overlap, so that a write to any of it ends the object.
/// Null for a place within an array of smaller elements.
const Value *storageAt(Values &Make, const PointerValue *Start, const ir::Type *Element,
                       const ir::Type *Type) {
  Place At = Start->To;
  if (!Element)
    return nullptr;
  bool IsInArray = !At.Path.empty() && At.Path.back().Index;
  if (!*Element->Size || !*Type->Size)
    return IsInArray ? nullptr : Make.reference(At);
  if (**Element->Size >= **Type->Size)
    return Make.reference(At);
  bool IsFirst = IsInArray && At.Path.back() == Make.index(0);
  return IsFirst ? Make.reference({At.Root, At.Path.drop_back()}) : nullptr;
}

} // namespace

const Value *constructInPlace(Interpreter &Run, const ir::Node *New) {
  Values &Make = Run.Make;
  Memory &Store = Run.Store;
  const auto *Type = New->refers<ir::Type>();
  const ir::Node *Initialiser = New->Operands.size() > 1 ? New->operand(0) : nullptr;
  const Value *Address = Run.valueOf(New->Operands.back());
  const auto *Start = dyn_cast<PointerValue>(Address);
  std::optional<Key> Which = keyOfObject(Make, Type);
  const Value *Object =
      Start && Which ? storageAt(Make, Start, Start->Pointee, Type->plain()) : nullptr;
  if (!Object) {
    Call Made{.Site = New, .Arguments = {Address}};
    if (Initialiser)
      Made.Arguments.push_back(Run.evaluate(Initialiser));
    return Run.opaqueResultOf(Made);
  }
  if (Start->Pointee != Type->plain())
    Object = Store.member(Object, *Which);
  // A constructor would add to what is there. Its arguments may still read that, so it is not
  // undefined.
  if (is(Initialiser, ir::Opcode::Construct))
    Store.store(Object, Run.untracked(New, "is replaced by a new object"));
  Run.Build.constructAt(Object, New, Initialiser);
  return Store.addressOf(Object);
}

const Value *objectIn(Interpreter &Run, const PointerValue *Start, const ir::Type *Element,
                      const ir::Type *Wanted) {
  const Value *Whole = storageAt(Run.Make, Start, Element, Wanted);
  std::optional<Key> Which = keyOfObject(Run.Make, Wanted);
  return Whole && Which && listsPart(Run.Store.load(Whole), *Which)
             ? Run.Store.addressOf(Run.Store.member(Whole, *Which))
             : nullptr;
}

} // namespace launchlint
