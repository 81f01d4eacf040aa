#include "Library/Variants.h"
#include "Library/Callbacks.h"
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

const Value *holding(Machine &Run, int64_t Position, const Value *Alternative) {
  return Run.Make.record(
      {{IndexKey, Run.Make.integer(Position, SizeType)}, {Run.Make.index(Position), Alternative}},
      Run.Make.uninitialised("an alternative"));
}

/// Builds an alternative from the arguments after the first `Skipped`.
const Value *emplace(Machine &Run, Call Made, const ir::Class *Class,
                     std::optional<int64_t> Position, size_t Skipped) {
  llvm::SmallVector<const ir::Type *> Types = elementTypesOf(Class);
  if (!Position || size_t(*Position) >= Types.size())
    return nullptr;
  Made.Written = Made.Written.drop_front(Skipped);
  Made.Arguments.erase(Made.Arguments.begin(), Made.Arguments.begin() + Skipped);
  const ir::Type *Type = Types[*Position];
  const Value *Built = Run.constructFrom(Type, Made);
  if (!Built && Type->className() == "monostate")
    Built = Run.Make.zero();
  return Built ? holding(Run, *Position, Built) : nullptr;
}

/// What a constructor or an assignment makes of its arguments.
const Value *construct(Machine &Run, const Call &Made, const ir::Class *Class) {
  if (Made.Written.empty())
    return emplace(Run, Made, Class, 0, 0);
  if (Made.Written[0]->Type->className().starts_with("in_place_"))
    return emplace(Run, Made, Class, positionAskedOf(Made.Callee, Class), 1);
  llvm::SmallVector<const ir::Type *> Types = elementTypesOf(Class);
  const auto *Chosen = llvm::find_if(Types, [&](const ir::Type *Each) {
    return Made.Written.size() == 1 && Each->plain() == Made.Written[0]->Type->plain();
  });
  if (Chosen == Types.end())
    return nullptr;
  return holding(Run, Chosen - Types.begin(), Run.load(Made.Arguments[0]));
}

const Value *visitFrom(Machine &Run, const Value *Variant, const Term *Index,
                       ArrayRef<Callback> Visitors, int64_t Position = 0) {
  auto Visit = [&] {
    return Visitors[Position](Run.Store.member(Variant, Run.Make.index(Position)));
  };
  if (size_t(Position) + 1 == Visitors.size())
    return Visit();
  return Run.branch(Run.Terms.equals(Index, Position), Visit,
                    [&] { return visitFrom(Run, Variant, Index, Visitors, Position + 1); });
}

const Value *visit(Machine &Run, const Call &Made) {
  const ir::Node *Written = Made.Written[1];
  const ir::Class *Class = variantIn(Written->Type);
  llvm::SmallVector<Callback, 4> Visitors;
  for (const ir::Type *Each : elementTypesOf(Class)) {
    std::optional<Callback> Visitor = Callback::taking(
        Run, Made, 0, Each, Written->Type->IsConst || Each->IsConst, Written->IsLvalue);
    if (!Visitor)
      return nullptr;
    Visitors.push_back(*Visitor);
  }
  if (Visitors.empty())
    return nullptr;
  const Value *Result =
      visitFrom(Run, Made.Arguments[1], indexOf(Run, Made.Arguments[1], Class), Visitors);
  return Made.Site->isRvalue() ? Run.coerce(Run.load(Result), Made.Site->Type) : Result;
}

} // namespace

const Value *callVariant(Machine &Run, const Call &Made) {
  if (const ir::Function *Method = Made.method()) {
    const ir::Class *Class = Method->owner();
    if (!Class->IsStandard || Class->Name != "variant")
      return nullptr;
    if (Method->IsConstructor)
      return construct(Run, Made, Class);
    if (Method->Operator == ir::Operator::Assign && Made.Object) {
      const Value *New = construct(Run, Made, Class);
      if (New)
        Run.store(Made.Object, New, Made.Site->At);
      return New ? Made.Object : nullptr;
    }
    if (Made.Name == "emplace" && Made.Object) {
      std::optional<int64_t> Position = positionAskedOf(Method, Class);
      const Value *New = emplace(Run, Made, Class, Position, 0);
      if (!New || !Position)
        return nullptr;
      Run.store(Made.Object, New, Made.Site->At);
      return Run.Store.member(Made.Object, Run.Make.index(*Position));
    }
    return Made.Name == "index" && Made.Object ? Run.Make.number(indexOf(Run, Made.Object, Class))
                                               : nullptr;
  }
  if (Made.Name == "visit" && Made.isResolved() && Made.Callee->IsStandard &&
      Made.Written.size() == 2)
    return visit(Run, Made);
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
