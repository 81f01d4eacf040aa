#include "Library/Queries.h"
#include "Model/Arithmetic.h"

namespace launchlint {
namespace {

constexpr Key CodeKey{"value()"}, BeginKey{"begin()"}, EndKey{"end()"};

/// How tensors give all their sizes, and how they give one.
constexpr Key AxisLists[] = {{"shape()"}, {"sizes()"}, {"dims()"}, {"Shape()"}};
constexpr llvm::StringLiteral AxisQueries[] = {"dim",   "dim_size", "extent",
                                               "shape", "size",     "sizes"};
/// Beyond these, each spelling of a size is a value of its own.
constexpr int SharedAxes = 8;

Key keyOfAxis(int Axis) {
  static constexpr llvm::StringLiteral Names[SharedAxes] = {"#0", "#1", "#2", "#3",
                                                            "#4", "#5", "#6", "#7"};
  return {Names[Axis]};
}

bool isSequence(StringRef Class) { return isOneOf(Class, {"vector", "deque", "span"}); }

bool isContainer(StringRef Class) {
  return isSequence(Class) || Class.ends_with("map") || Class.ends_with("set") || Class == "list";
}

bool isSmartPointer(StringRef Class) {
  return isOneOf(Class, {"unique_ptr", "shared_ptr", "__shared_ptr", "__shared_ptr_access"});
}

/// Null unless it is a sequence that is an input. An array is told its size.
const UnknownValue *asInputSequence(Values &Make, const Value *Held, const ir::Class *Class) {
  const auto *Input = dyn_cast<UnknownValue>(Held);
  if (!Input || !Symbol::isInput(Input->Origin) || !Class || !Class->IsStandard)
    return nullptr;
  if (Class->Name == "array" && Class->Arguments->back().IsNumber)
    Make.settlePart(Input, SizeKey, Make.integer(Class->Arguments->back().Value->Value, SizeType));
  return isOneOf(Class->Name, {"array", "deque", "initializer_list", "list", "vector"}) ||
                 (Class->Name == "span" && Class->Arguments->back().IsNumber &&
                  Class->Arguments->back().Value->Value == -1)
             ? Input
             : nullptr;
}

class Queries : LibraryModel {
public:
  using LibraryModel::LibraryModel;

  const Value *call(const Call &Made);
  const Value *callUndeclared(const Call &Made);

private:
  const Term *sizeOf(const Value *Held) { return Make.term(Make.part(Held, SizeKey), SizeType); }
  const Term *isSet(const Value *Held, StringRef Class);
  const Value *codeOf(const Value *Number);
  llvm::SmallVector<const UnknownValue *, 1> axisListsOf(const UnknownValue *Tensor);
  const Value *shareSize(const UnknownValue *Tensor, int Axis);
  const Value *sizeAlong(const UnknownValue *Object, int Axis, const Key &Asked);
  const Value *axisListOf(const UnknownValue *Tensor, const Key &Which);
  const Value *callFunction(const Call &Made);
  const Value *callOptional(const Call &Made, const Value *Held);
  const Value *callInput(const Call &Made, const UnknownValue *Input);
};

const Term *Queries::isSet(const Value *Held, StringRef Class) {
  if (Class != "optional")
    return Make.isSet(Held);
  const Term *Has = cast<NumberValue>(Make.convert(Make.part(Held, SizeKey), BoolType))->Is;
  if (const auto *Unknown = dyn_cast<UnknownValue>(Held); Unknown && Has->Unknown)
    Terms.meaningOf(Has).Name = Unknown->Name.str() + ".has_value()";
  return Has;
}

const Value *Queries::codeOf(const Value *Number) {
  return Make.record({{CodeKey, Make.convert(Number, IntType)}},
                     Run.untracked(nullptr, "is part of an error code"));
}

const Value *Queries::callFunction(const Call &Made) {
  if (Made.Name == "make_error_code" && Made.Arguments.size() == 1 &&
      Made.Written[0]->Type->is(ir::TypeKind::Enum))
    return codeOf(Run.load(Made.Arguments[0]));
  // `pointer != nullptr` and `optional == nullopt`, either way round.
  ir::Operator Operator = Made.Callee->Operator;
  if ((Operator != ir::Operator::Equal && Operator != ir::Operator::Unequal) ||
      Made.Written.size() != 2)
    return nullptr;
  for (size_t Side : {0, 1}) {
    StringRef Class = Made.Written[Side]->Type->className();
    const ir::Type *Other = Made.Written[1 - Side]->Type;
    if (Class == "optional" ? Other->className() != "nullopt_t"
                            : !isSmartPointer(Class) || !Other->is(ir::TypeKind::Null))
      continue;
    const Term *Has = isSet(Run.load(Made.Arguments[Side]), Class);
    return Make.number(Operator == ir::Operator::Equal ? Terms.negate(Has) : Has);
  }
  return nullptr;
}

const Value *Queries::callOptional(const Call &Made, const Value *Held) {
  ir::Operator Operator = Made.Callee->Operator;
  const Value *Payload = Store.member(Made.Object, Make.index(0));
  if (Made.Name == "has_value" || Made.Callee->IsConversion)
    return Make.number(isSet(Held, "optional"));
  if (Made.Name == "value_or" && Run.numberTypeOf(Made.Site->Type))
    return Make.merge(isSet(Held, "optional"), Run.coerce(Run.load(Payload), Made.Site->Type),
                      Run.coerce(Run.load(Made.Arguments[0]), Made.Site->Type));
  if (Made.Name != "value" && Operator != ir::Operator::Mul && Operator != ir::Operator::Arrow)
    return nullptr;
  // Nothing goes on from reading one that is empty, but an opaque one is taken to be set.
  if (const Term *Has = isSet(Held, "optional"); !Has->dependsOnOpaque()) {
    Run.countEffect();
    Run.require(Has);
  }
  return Operator == ir::Operator::Arrow ? Store.addressOf(Payload) : Payload;
}

/// The measures of an input of a type that is not declared, as tensors and matrices have them.
const Value *Queries::callUndeclared(const Call &Made) {
  // A launcher's status, as TensorFlow's are.
  if (const auto *Status = dyn_cast<NumberValue>(Store.read(Made.Object));
      Status && Made.Name == "ok" && Status->Is->dependsOn(Symbol::Status))
    return Make.number(Terms.equals(Status->Is, 0));
  const auto *Object = dyn_cast<UnknownValue>(Store.read(Made.Object));
  if (!Object || !Symbol::isInput(Object->Origin) || Made.Arguments.size() > 1)
    return nullptr;
  if (Made.Name == "empty" && Made.Arguments.empty())
    return Make.number(Terms.equals(Make.term(Make.part(Object, SizeKey), LongType), 0));
  if (Made.Arguments.empty())
    for (const Key &List : AxisLists)
      if (Made.Name == List.Field.drop_back(2))
        return axisListOf(Object, List);
  bool AsksAxis = llvm::is_contained(AxisQueries, Made.Name);
  if (!AsksAxis && !Made.Name.starts_with("is_") &&
      !isOneOf(Made.Name,
               {"cols", "device", "dtype", "IsContiguous", "ndim", "numel", "rows", "stride"}))
    return nullptr;
  const auto *Axis =
      Made.Arguments.empty() ? nullptr : dyn_cast<NumberValue>(Run.load(Made.Arguments[0]));
  if (!Made.Arguments.empty() && (!Axis || !Axis->Is->isConstant()))
    return nullptr;
  Key Asked{Make.keepText(Made.Name + "(" + (Axis ? toText(Axis->Is->Value) : "") + ")")};
  if (AsksAxis && Axis && Axis->Is->Value >= 0 && Axis->Is->Value < SharedAxes)
    return sizeAlong(Object, int(Axis->Is->Value), Asked);
  return Make.part(Object, Asked);
}

llvm::SmallVector<const UnknownValue *, 1> Queries::axisListsOf(const UnknownValue *Tensor) {
  llvm::SmallVector<const UnknownValue *, 1> Lists;
  for (const Key &Which : AxisLists)
    if (Tensor && Make.wasAsked(Tensor, Which))
      if (const auto *List = dyn_cast<UnknownValue>(Make.part(Tensor, Which)))
        Lists.push_back(List);
  return Lists;
}

/// `x.size(0)`, `x.shape().dim_size(0)` and `x.dims()[0]` are one value, under the name by which it
/// was first asked for. Null if it has not been.
const Value *Queries::shareSize(const UnknownValue *Tensor, int Axis) {
  const Value *Size =
      Make.wasAsked(Tensor, keyOfAxis(Axis)) ? Make.part(Tensor, keyOfAxis(Axis)) : nullptr;
  auto Lists = axisListsOf(Tensor);
  for (const UnknownValue *List : Lists)
    if (!Size && Make.wasAsked(List, Make.index(Axis)))
      Size = Make.part(List, Make.index(Axis));
  for (const UnknownValue *List : Lists)
    if (Size && !Make.wasAsked(List, Make.index(Axis)))
      Make.settlePart(List, Make.index(Axis), Size);
  return Size;
}

const Value *Queries::sizeAlong(const UnknownValue *Object, int Axis, const Key &Asked) {
  const UnknownValue *Tensor =
      llvm::is_contained(axisListsOf(Object->Whole), Object) ? Object->Whole : Object;
  if (const Value *Known = shareSize(Tensor, Axis))
    return Known;
  Make.settlePart(Tensor, keyOfAxis(Axis), Make.part(Object, Asked));
  return shareSize(Tensor, Axis);
}

const Value *Queries::axisListOf(const UnknownValue *Tensor, const Key &Which) {
  const Value *List = Make.part(Tensor, Which);
  for (int Axis = 0; Axis < SharedAxes; ++Axis)
    shareSize(Tensor, Axis);
  return List;
}

const Value *Queries::callInput(const Call &Made, const UnknownValue *Input) {
  if (Made.Name == "front" && Made.Site->IsLvalue)
    return Store.member(Made.Object, Make.index(0));
  if (Made.owner()->Name == "array" && Made.Name == "size")
    return Make.number(sizeOf(Input));
  // Nothing goes on from an item that it lacks. That matters once the code has asked for the size.
  if (Made.Callee->Operator == ir::Operator::Subscript && Make.wasAsked(Input, SizeKey))
    if (const Term *Index = Make.term(Run.load(Made.Arguments[0]), LongType);
        Index->isConstant() && !sizeOf(Input)->isConstant())
      Run.require(Terms.above(sizeOf(Input), Index->Value));
  if (Made.owner()->Name == "array" && Made.Callee->Operator == ir::Operator::Subscript)
    return Store.member(Made.Object, {"", Make.term(Run.load(Made.Arguments[0]), LongType)});
  // Nothing is written through these, so they need only say what they belong to.
  if (!isOneOf(Made.Name, {"begin", "cbegin", "cend", "end"}) || !Made.Callee->IsConst ||
      Made.owner()->Name == "span")
    return nullptr;
  Key Which = Made.Name.ends_with("end") ? EndKey : BeginKey;
  if (!Make.wasAsked(Input, Which)) {
    UnknownValue *Iterator = Make.unknown(Symbol::Untracked, Make.describe(Made.Site),
                                          "is an iterator", Make.stepOf(Input));
    Iterator->Whole = Input;
    Make.settlePart(Input, Which, Iterator);
  }
  return Make.part(Input, Which);
}

const Value *Queries::call(const Call &Made) {
  if (!Made.Callee)
    return Made.Object ? callUndeclared(Made) : nullptr;
  const ir::Function *Method = Made.method();
  if (!Method)
    return Made.isResolved() && Made.Callee->IsStandard ? callFunction(Made) : nullptr;
  if (!Method->owner()->IsStandard)
    return nullptr;
  StringRef Class = Method->owner()->Name;
  if (Method->IsConstructor) {
    const Value *First = Made.Arguments.empty() ? Make.zero() : Run.load(Made.Arguments[0]);
    if (Class == "error_code" && isa<ZeroValue, NumberValue>(First))
      return codeOf(First);
    return isSmartPointer(Class) && isa<ZeroValue>(First) && Made.Arguments.size() < 2 ? First
                                                                                       : nullptr;
  }
  if (!Made.Object || !Made.isResolved())
    return nullptr;

  const Value *Held = Store.read(Made.Object);
  ir::Operator Operator = Method->Operator;
  if (const UnknownValue *Input = asInputSequence(Make, Held, Method->owner()))
    if (const Value *Result = callInput(Made, Input))
      return Result;
  if (Class == "optional")
    return callOptional(Made, Held);
  if (Class == "error_code" && (Made.Name == "value" || Method->IsConversion))
    return Run.coerce(Make.convert(Make.part(Held, CodeKey), IntType), Made.Site->Type);
  if (isSmartPointer(Class) && Method->IsConversion)
    return Make.number(isSet(Held, Class));
  if (isSmartPointer(Class) && (Operator == ir::Operator::Arrow || Made.Name == "get"))
    return Held;
  if (isContainer(Class) && Made.Name == "size")
    return Make.number(sizeOf(Held));
  if (isContainer(Class) && Made.Name == "empty")
    return Make.number(Terms.equals(sizeOf(Held), 0));
  if (isSequence(Class) && Class != "span" && Operator == ir::Operator::Subscript &&
      Made.Site->IsLvalue)
    return Store.member(Made.Object, {"", Make.term(Run.load(Made.Arguments[0]), LongType)});
  return nullptr;
}

} // namespace

const Value *callQuery(Machine &Run, const Call &Made) { return Queries(Run).call(Made); }

const Value *callMeasure(Machine &Run, const Call &Made) {
  const ir::Function *Method = Made.method();
  if (!Method || !Method->IsConst || !Made.Object || Run.isInKernel())
    return nullptr;
  // Other classes than those with axes may keep a size within limits of their own.
  bool HasAxes = llvm::any_of(*Method->owner()->Methods, [](const ir::Function *Each) {
    return isOneOf(Each->Name, {"dim_size", "extent", "shape", "size"}) && Each->Arity == 1 &&
           Each->Result->IsInteger;
  });
  if (!HasAxes)
    return nullptr;
  const auto *Input = dyn_cast<UnknownValue>(Run.Store.read(Made.Object));
  if (Input && Symbol::isInput(Input->Origin) && isOneOf(Made.Name, {"data", "data_ptr"}) &&
      Made.Arguments.empty() && Method->Result->is(ir::TypeKind::Pointer))
    return Run.Make.part(Input, {"data()"});
  const Value *Measure = Method->Result->IsInteger ? Queries(Run).callUndeclared(Made) : nullptr;
  return Measure ? Run.coerce(Measure, Method->Result) : nullptr;
}

std::optional<Traversal> traverseInput(Machine &Run, const Value *Range, const ir::Class *Class) {
  const UnknownValue *Input = asInputSequence(Run.Make, Run.Store.load(Range), Class);
  if (!Input)
    return std::nullopt;
  return Traversal{.Length = Run.Make.term(Run.Make.part(Input, SizeKey), SizeType)};
}

const Value *inputBetween(Values &Make, const Value *First, const Value *Last) {
  const UnknownValue *Input = isa<UnknownValue>(First) ? cast<UnknownValue>(First)->Whole : nullptr;
  auto Is = [&](const Key &Which, const Value *Iterator) {
    return Make.wasAsked(Input, Which) && Make.part(Input, Which) == Iterator;
  };
  return Input && Is(BeginKey, First) && Is(EndKey, Last) ? Input : nullptr;
}

} // namespace launchlint
