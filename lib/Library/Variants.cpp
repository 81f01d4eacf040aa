#include "Library/Variants.h"
#include "Library/Containers.h"

namespace launchlint {
namespace {

constexpr Key IndexKey{"index()"};

const ir::Class *variantIn(const ir::Type *Type) {
  const ir::Class *Class = (Type->is(ir::TypeKind::Pointer) ? Type->Pointee : Type)->Record;
  return Class && Class->IsStandard && Class->Name == "variant" ? Class : nullptr;
}

const Term *indexOf(Machine &Run, const Value *Variant, const ir::Class *Class) {
  const Term *Index = Run.Make.term(Run.Make.part(Run.Store.load(Variant), IndexKey), SizeType);
  if (Index->Unknown)
    Run.Terms.meaningOf(Index).Most = Number(elementTypesOf(Class).size()) - 1;
  return Index;
}

const Value *construct(Machine &Run, const Call &Made, const ir::Class *Class) {
  llvm::SmallVector<const ir::Type *> Types = elementTypesOf(Class);
  const auto *Chosen = llvm::find_if(Types, [&](const ir::Type *Each) {
    return Made.Written.size() == 1 && Each->plain() == Made.Written[0]->Type->plain();
  });
  if (Chosen == Types.end())
    return nullptr;
  int64_t Position = Chosen - Types.begin();
  return Run.Make.record({{IndexKey, Run.Make.integer(Position, SizeType)},
                          {Run.Make.index(Position), Run.load(Made.Arguments[0])}},
                         Run.Make.uninitialised("an alternative"));
}

} // namespace

const Value *callVariant(Machine &Run, const Call &Made) {
  if (const ir::Function *Method = Made.method()) {
    const ir::Class *Class = Method->owner();
    if (!Class->IsStandard || Class->Name != "variant")
      return nullptr;
    if (Method->IsConstructor)
      return construct(Run, Made, Class);
    return Made.Name == "index" && Made.Object ? Run.Make.number(indexOf(Run, Made.Object, Class))
                                               : nullptr;
  }
  if (!isOneOf(Made.Name, {"holds_alternative", "get", "get_if"}) || !Made.isResolved() ||
      Made.Written.size() != 1)
    return nullptr;
  const ir::Class *Class = variantIn(Made.Written[0]->Type);
  std::optional<int64_t> Position = Class ? positionAskedOf(Made.Callee, Class) : std::nullopt;
  if (!Position)
    return nullptr;
  const Value *Variant = Made.Name == "get_if" ? Run.Store.dereference(Run.load(Made.Arguments[0]))
                                               : Made.Arguments[0];
  const Term *Holds = Run.Terms.equals(indexOf(Run, Variant, Class), *Position);
  if (Made.Name == "holds_alternative")
    return Run.Make.number(Holds);
  const Value *Alternative = Run.Store.member(Variant, Run.Make.index(*Position));
  if (Made.Name == "get_if")
    return Run.Make.merge(Holds, Run.Store.addressOf(Alternative), Run.Make.zero());
  Run.countEffect();
  if (!Holds->dependsOnOpaque())
    Run.require(Holds);
  return Alternative;
}

} // namespace launchlint
