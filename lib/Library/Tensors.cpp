#include "Library/Tensors.h"
#include "Interpret/Budgets.h"

namespace launchlint {
namespace {

const Key ElementType{"scalar_type()"};
/// A view has these besides its sizes: the tensor that it is of, and the number of elements.
const Key Viewed{"#viewed"}, ElementCount{"numel()"};
/// Marks a tensor that was allocated in the usual layout.
const Key IsNew{"#new"};

constexpr llvm::StringLiteral Rank = "dim";
constexpr Number MostAxes = 64;

/// The `size` is that of `sizes()`.
bool asksRank(const Call &Made) { return isOneOf(Made.Name, {"dim", "ndimension", "size"}); }

std::string nameOfSize(const UnknownValue *Tensor, int Axis) {
  return Tensor->Name.str() + ".size(" + std::to_string(Axis) + ")";
}

/// Null if it has none.
const Value *listedPart(const Value *Of, const Key &Which) {
  if (const auto *Whole = dyn_cast<RecordValue>(Of))
    for (const auto &[Listed, Held] : Whole->Parts)
      if (Listed == Which)
        return Held;
  return nullptr;
}

/// The values of `c10::ScalarType` that a dispatch is followed for, with their sizes.
constexpr std::pair<int, int> ElementSizes[] = {{3, 4}, {4, 8}, {5, 2}, {6, 4}, {7, 8}, {15, 2}};

/// Copies of a tensor share it, and any of them may give an empty one its real size.
bool isToBeResized(const RecordValue *Sizes) {
  llvm::SmallVector<const Term *> Numbers;
  collectTerms(Sizes, Numbers);
  return llvm::any_of(Numbers, [](const Term *Each) { return Each->is(0); });
}

/// `sum_out(y, x)` and its kin give their first argument the shape of the result.
bool resizesOutput(const Call &Made) {
  return (Made.Name == "resize_output" || Made.Name.ends_with("_out")) && !Made.Object &&
         (!Made.Callee || Made.Callee->Library == "at") && !Made.Written.empty() &&
         !Made.Arguments.empty() && Made.Written[0]->Type->className() == "Tensor";
}

bool keepsShape(StringRef Method) {
  return isOneOf(Method, {"clone", "contiguous", "cpu", "cuda", "expect_contiguous", "to", "toType",
                          "type_as"});
}

/// It makes a tensor from a list of sizes.
bool allocates(StringRef Name) {
  Name.consume_front("new_");
  return isOneOf(Name, {"empty", "zeros", "ones", "full"});
}

/// `-1` for `rank - 1`.
std::optional<int> axisFromEnd(const Term *Axis, const Term *Axes) {
  Axis = stripConversions(Axis);
  if ((Axis->Operation != Op::Sub && Axis->Operation != Op::Add) ||
      stripConversions(Axis->operand(0)) != Axes || !Axis->operand(1)->isConstant())
    return std::nullopt;
  Number Offset = Axis->Operation == Op::Sub ? -Axis->operand(1)->Value : Axis->operand(1)->Value;
  return Offset < 0 && Offset > -MostAxes ? std::optional(int(Offset)) : std::nullopt;
}

bool namesElementType(const ir::Type *Type) {
  return nameOf(Type->Enum) == "ScalarType" || nameOf(Type->Record) == "ScalarType" ||
         ir::isMadeUp(Type->className());
}

} // namespace

const Value *Tensors::elementTypeOf(const Value *Tensor) {
  if (const Value *Known = ElementTypes.lookup(Tensor))
    return Known;
  return isa<UnknownValue>(Tensor) ? Make.part(Tensor, ElementType)
                                   : listedPart(Tensor, ElementType);
}

/// The type or the options among the arguments; null if there are none.
const Value *Tensors::elementTypeAskedBy(const Call &Made) {
  for (auto [Written, Argument] : llvm::zip(Made.Written, Made.Arguments))
    if (namesElementType(Written->Type))
      return Store.load(Argument);
  if (!isOneOf(Made.Name, {"to", "type_as"}) || Made.Written.empty() ||
      Made.Written[0]->Type->className() != "Tensor")
    return nullptr;
  const Value *OfOther = elementTypeOf(Store.load(Made.Arguments[0]));
  return OfOther ? OfOther : Run.untracked(Made.Site, "has the type of another tensor");
}

/// The element type of the tensor that the call makes from `Source`.
const Value *Tensors::elementTypeGivenBy(const Call &Made, const Value *Source) {
  if (const Value *Asked = elementTypeAskedBy(Made))
    return Asked;
  if (!allocates(Made.Name))
    return elementTypeOf(Source);
  return Made.Object ? elementTypeOf(Store.read(Made.Object)) : nullptr;
}

const Value *Tensors::withElementType(const Value *Sizes, const Value *Type) {
  return Type ? Make.with(Sizes, ElementType, Type) : Sizes;
}

/// A tensor that is made from `Source`, as by `transpose` or `to`.
const Value *Tensors::derive(const Call &Made, const Value *Source) {
  const auto *Unknown = dyn_cast<UnknownValue>(Source);
  llvm::SmallVector<const Term *> Numbers;
  for (const Value *Argument : Made.Arguments)
    collectTerms(Store.load(Argument), Numbers);
  bool KeepsShape = keepsShape(Made.Name) || Made.Name.ends_with("_like") || allocates(Made.Name);
  bool IsCut = isOneOf(Made.Name, {"narrow", "slice"});
  bool IsInput = Unknown && !Symbol::isOpaque(Unknown->Origin) &&
                 (KeepsShape || (!IsCut && symbolsIn(Numbers).empty()));
  UnknownValue *Result =
      Make.unknown(IsInput ? Symbol::External : Symbol::Untracked, Make.describe(Made.Site),
                   "is made from another tensor", IsInput ? nullptr : Run.readsOf(Made));
  Result->Whole = Unknown;
  const Value *Shape = shapeOf(Source);
  if (IsInput && KeepsShape)
    SameShapes[Result] = Shape;
  else if (IsInput)
    Sources.try_emplace(Result, Sources.lookup_or(Shape, Shape));
  if (const Value *Type = elementTypeGivenBy(Made, Source))
    ElementTypes[Result] = Type;
  return Result;
}

/// `view` or `reshape` to a list of sizes, of which one may be -1 for what is left. Null for
/// others.
const Value *Tensors::reshape(const Call &Made, const Value *Source) {
  const auto *Listed =
      Made.Arguments.size() == 1 ? dyn_cast<RecordValue>(Store.load(Made.Arguments[0])) : nullptr;
  if (!Listed || Listed->Length <= 0 || isToBeResized(Listed))
    return nullptr;
  const Value *Count = countOf(Source);
  if (!Count)
    Count = Make.convert(Make.unknown(Symbol::Unseen, Make.describe(Made.Site),
                                      "is made from another tensor", Make.lineageOf(Source)),
                         LongType);
  llvm::SmallVector<const Value *> Sizes;
  const Value **Open = nullptr;
  const Term *Others = Terms.constant(1, LongType);
  Sizes.reserve(Listed->Length);
  for (int64_t Axis = 0; Axis < Listed->Length; ++Axis) {
    const Value *&Size = Sizes.emplace_back(Make.part(Listed, Make.index(Axis)));
    if (const Term *Given = Make.term(Size, LongType); Given->is(-1))
      Open = &Size;
    else
      Others = Terms.binary(Op::Mul, Others, Given);
  }
  if (Open)
    *Open = Make.number(Terms.binary(Op::Div, Make.term(Count, LongType), Others));
  const Value *Base = listedPart(Source, Viewed);
  const Value *View =
      Make.with(Make.array(Sizes, Make.zero(), Listed->Length), Viewed, Base ? Base : Source);
  return withElementType(Open ? Make.with(View, ElementCount, Count) : View, elementTypeOf(Source));
}

const Value *Tensors::sizeOfType(const Call &Made, const Value *Type) {
  if (!Type)
    return nullptr;
  const Term *Size = Terms.symbol({.Origin = Symbol::Unseen,
                                   .Name = Make.describe(Made.Site).str(),
                                   .Reason = "is the size of a tensor's elements"},
                                  LongType);
  const Term *Kind = Make.term(Type, IntType);
  for (auto [Which, Bytes] : ElementSizes)
    Size = Terms.select(Terms.equals(Kind, Which), Terms.constant(Bytes, LongType), Size);
  return Make.number(Size);
}

unsigned Tensors::shapeNumberOf(const Value *Tensor) {
  return Shapes.try_emplace(shapeOf(Tensor), Shapes.size() + 1).first->second;
}

const Value *Tensors::measureOf(StringRef Name, const Value *Tensor, std::optional<int> Axis) {
  if (const auto *Sizes = dyn_cast<RecordValue>(Tensor); Sizes && Sizes->Length > 0) {
    if (Axis)
      return Make.part(Sizes, Make.index(*Axis < 0 ? Sizes->Length + *Axis : *Axis));
    if (const Value *Known = listedPart(Sizes, ElementCount))
      return Known;
    const Term *Count = Terms.constant(1, LongType);
    for (int64_t Each = 0; Each < Sizes->Length; ++Each)
      Count = Terms.binary(Op::Mul, Count, Make.term(Make.part(Sizes, Make.index(Each)), LongType));
    return Make.number(Count);
  }
  const auto *Unknown = dyn_cast<UnknownValue>(shapeOf(Tensor));
  if (!Unknown || Symbol::isOpaque(Unknown->Origin))
    return nullptr;
  const Value *&Measure = Measures[{Unknown, Axis}];
  if (Measure)
    return Measure;
  const Value *Source = Sources.lookup_or(Unknown, Unknown);
  if (FirstMeasured.try_emplace(Source, Unknown).first->second != Unknown)
    return Measure = Make.convert(Make.unknown(Symbol::Untracked, Make.keepText(Name),
                                               "follows from the sizes of another tensor",
                                               Make.lineageOf(Source)),
                                  LongType);
  return Measure =
             Make.number(Terms.symbol({.Origin = Symbol::External,
                                       .Name = Name.str(),
                                       .Reason = "is the size of a tensor",
                                       .From = Terms.keep(Lineage{.Whole = Make.stepOf(Unknown)}),
                                       .Shape = shapeNumberOf(Tensor),
                                       .Axis = Axis},
                                      LongType));
}

const Value *Tensors::countOf(const Value *Tensor) {
  const auto *Unknown = dyn_cast<UnknownValue>(Tensor);
  return measureOf(((Unknown ? Unknown->Name : "a tensor") + ".numel()").str(), Tensor,
                   std::nullopt);
}

const Value *Tensors::sizeAlong(const Call &Made, const Value *Tensor, int Axis) {
  const auto *Input = dyn_cast<UnknownValue>(Tensor);
  if (!Input || !Symbol::isInput(Input->Origin))
    return measureOf(Make.describe(Made.Site), Tensor, Axis);
  // PyTorch throws for an axis that it lacks. That matters once the code has asked for the rank.
  int Before = Axis < 0 ? -Axis - 1 : Axis;
  if (auto Asked = Attributes.find({shapeOf(Tensor), Rank, nullptr}); Asked != Attributes.end())
    Run.require(Terms.above(Make.term(Asked->second, LongType), Before));
  else if (Store.Now.isLive())
    EarlyAxes[shapeOf(Tensor)].try_emplace(Before, Store.Now.Reached);
  Make.FurthestItem = std::max<int64_t>(Make.FurthestItem, Axis);
  // In a loop, `size(i)` stands for several. A function's call may be about more than this size.
  bool Varies = !Made.Object || holds(Made.Written.back(), [](const ir::Node *Each) {
    return Each->refers<ir::Variable>() != nullptr;
  });
  return measureOf(Varies ? StringRef(nameOfSize(Input, Axis)) : Make.describe(Made.Site), Tensor,
                   Axis);
}

std::optional<Traversal> Tensors::traverse(const Value *Range, const ir::Class *Class) {
  const auto *Input =
      nameOf(Class) == "IntArrayRef" ? dyn_cast<UnknownValue>(Store.load(Range)) : nullptr;
  if (!Input || !Symbol::isInput(Input->Origin))
    return std::nullopt;
  for (int Axis = 0; Axis <= int(budget::InputItems); ++Axis)
    Make.settlePart(Input, Make.index(Axis), measureOf(nameOfSize(Input, Axis), Input, Axis));
  return Traversal{.Length = Terms.convert(rankOf(Input), SizeType)};
}

const Term *Tensors::rankOf(const UnknownValue *Input) {
  return Make.term(
      attributeOf(Input, Rank, nullptr, [&] { return Make.keepText(Input->Name + ".dim()"); }),
      LongType);
}

/// Once two shapes have been compared, a witness keeps them equal.
void Tensors::joinShapes(const Value *One, const Value *Other) {
  unsigned Kept = shapeNumberOf(One), Dropped = shapeNumberOf(Other);
  auto Renumber = [&](unsigned &Shape) { Shape = Shape == Dropped ? Kept : Shape; };
  llvm::for_each(llvm::make_second_range(Shapes), Renumber);
  for (const Value *Asked : llvm::concat<const Value *>(llvm::make_second_range(Measures),
                                                        llvm::make_second_range(Attributes)))
    if (const auto *Known = dyn_cast_or_null<NumberValue>(Asked); Known && Known->Is->Unknown) {
      Renumber(Terms.meaningOf(Known->Is).Shape);
      Renumber(Terms.meaningOf(Known->Is).RankOf);
      Renumber(Terms.meaningOf(Known->Is).StrideOf);
    }
}

/// What follows from the sizes alone, or from a tensor's being new. Null for anything else.
const Value *Tensors::layoutOf(const Call &Made, const RecordValue *Sizes, const Term *Axis) {
  if (asksRank(Made))
    return Run.coerce(Make.integer(Sizes->Length), Made.Site->Type);
  if (!listedPart(Sizes, IsNew) || listedPart(Sizes, Viewed))
    return nullptr;
  if (Made.Name == "is_contiguous" && Made.Arguments.empty())
    return Make.number(Terms.truth(true));
  const Term *One = Terms.constant(1, LongType);
  if (Made.Name == "stride" && Axis && Axis->isConstant() && Axis->Value >= -Sizes->Length) {
    const Term *Stride = One;
    for (auto Inner = int64_t(Axis->Value < 0 ? Axis->Value + Sizes->Length : Axis->Value) + 1;
         Inner < Sizes->Length; ++Inner)
      Stride = Terms.binary(
          Op::Mul, Stride,
          Terms.binary(Op::Max, Make.term(Make.part(Sizes, Make.index(Inner)), LongType), One));
    return Make.number(Stride);
  }
  if (!Made.Name.ends_with("data_ptr"))
    return nullptr;
  const Value *&Data = Attributes[{Sizes, "data_ptr", nullptr}];
  if (!Data) {
    // Every allocator of PyTorch's aligns to 64 bytes or more.
    constexpr int AlignedBits = 6;
    auto Unseen = [&] {
      return Make.unknown(Symbol::Unseen, Make.describe(Made.Site), "is an attribute of a tensor");
    };
    Data = Unseen();
    Make.settlePart(cast<UnknownValue>(Data), {"#address"},
                    Make.number(Terms.binary(Op::Shl, Make.term(Unseen(), SizeType),
                                             Terms.constant(AlignedBits, IntType))));
  }
  return Data;
}

/// What is asked of a tensor that says nothing about its sizes.
const Value *Tensors::attributeOf(const Call &Made, const Value *Tensor) {
  const auto *Axis =
      Made.Arguments.empty() ? nullptr : dyn_cast<NumberValue>(Store.load(Made.Arguments[0]));
  if (const auto *Sizes = dyn_cast<RecordValue>(Tensor); Sizes && Sizes->Length > 0)
    if (const Value *Known = layoutOf(Made, Sizes, Axis ? Axis->Is : nullptr))
      return Known;
  return attributeOf(Tensor, asksRank(Made) ? Rank : Made.Name,
                     Axis ? Terms.convert(Axis->Is, LongType) : nullptr,
                     [&] { return Make.describe(Made.Site); });
}

const Value *Tensors::attributeOf(const Value *Tensor, StringRef Which, const Term *Axis,
                                  llvm::function_ref<StringRef()> Name) {
  const Value *&Known = Attributes[{Which == Rank ? shapeOf(Tensor) : Tensor, Which, Axis}];
  const Value *Base = listedPart(Tensor, Viewed);
  const auto *Unknown = dyn_cast<UnknownValue>(Base ? Base : Tensor);
  if (Known)
    return Known;
  constexpr llvm::StringLiteral Reason = "is an attribute of a tensor";
  bool IsInput = Unknown && Symbol::isInput(Unknown->Origin);
  if (IsInput && !Base && Which == "stride" && Axis && Axis->isConstant() &&
      Axis->Value.abs() < MostAxes)
    return Known = Make.number(Terms.symbol({.Origin = Symbol::External,
                                             .Name = Name().str(),
                                             .Reason = Reason.str(),
                                             .Axis = int(Axis->Value),
                                             .StrideOf = shapeNumberOf(Tensor)},
                                            LongType));
  if (!IsInput || Which != Rank)
    return Known = Make.unknown(IsInput ? Symbol::External : Symbol::Unseen, Name(), Reason);
  const Term *Axes = Terms.symbol({.Origin = Symbol::External,
                                   .Name = Name().str(),
                                   .Reason = Reason.str(),
                                   .Least = 0,
                                   .Most = MostAxes,
                                   .RankOf = shapeNumberOf(Tensor)},
                                  LongType);
  for (auto [Before, AskedOn] : EarlyAxes[shapeOf(Tensor)])
    if (Store.Now.isLive() && isWithin(Store.Now.Reached, AskedOn))
      Run.require(Terms.above(Axes, Before));
  return Known = Make.number(Axes);
}

const Value *Tensors::compareShapes(const Call &Made, const Value *Left, const Value *Right) {
  const auto *Listed = dyn_cast<RecordValue>(Right);
  const auto *Unknown = dyn_cast<UnknownValue>(Left), *Other = dyn_cast<UnknownValue>(Right);
  if (!Unknown || !Symbol::isInput(Unknown->Origin) ||
      (Listed ? Listed->Length <= 0 : !Other || !Symbol::isInput(Other->Origin)))
    return nullptr;
  const Term *AreEqual = Listed
                             ? Terms.equals(rankOf(Unknown), Listed->Length)
                             : Make.truth(Make.unknown(Symbol::External, Make.describe(Made.Site),
                                                       "compares the shapes of tensors"));
  for (int Axis = 0; Listed && Axis < Listed->Length; ++Axis) {
    std::string Name = nameOfSize(Unknown, Axis);
    AreEqual = Terms.both(AreEqual,
                          Terms.binary(Op::Equal, Make.term(measureOf(Name, Left, Axis), LongType),
                                       Make.term(Make.part(Listed, Make.index(Axis)), LongType)));
  }
  if (Other)
    joinShapes(Left, Other);
  bool IsNegated = Made.Callee->Operator == ir::Operator::Unequal;
  return Make.number(IsNegated ? Terms.negate(AreEqual) : AreEqual);
}

/// `{rows, 64}` as a list of sizes, and `at::empty` and its kin on such a list.
const Value *Tensors::makeTensor(const Call &Made) {
  if (Made.Arguments.empty())
    return nullptr;
  const Value *First = Store.load(Made.Arguments[0]);
  if (Made.Name == "elementSize")
    return sizeOfType(Made, First);
  if (allocates(Made.Name)) {
    if (isa<UnknownValue>(First))
      return derive(Made, First);
    if (!isa<RecordValue>(First) || isToBeResized(cast<RecordValue>(First)))
      return nullptr;
    // What follows the options asks for another layout.
    if (Made.Arguments.size() <= (Made.Name.ends_with("full") ? 3 : 2))
      First = Make.with(First, IsNew, Make.zero());
    return withElementType(First, elementTypeGivenBy(Made, First));
  }
  if (isOneOf(Made.Name, {"empty_like", "full_like", "ones_like", "zeros_like"}))
    return Made.Arguments.size() == 1 ? First : derive(Made, First);
  if (Made.Name != "IntArrayRef" ||
      !llvm::all_of(Made.Written, [](const ir::Node *Each) { return Each->Type->IsInteger; }))
    return nullptr;
  llvm::SmallVector<const Value *> Sizes;
  for (auto [Written, Argument] : llvm::zip(Made.Written, Made.Arguments))
    Sizes.push_back(Make.convert(Run.coerce(Run.load(Argument), Written->Type), LongType));
  return Make.array(Sizes, Make.zero(), int64_t(Sizes.size()));
}

void Tensors::forgetShape(const Call &Made, const Value *Lvalue) {
  const Value *Reshaped = Run.untracked(Made.Site, "changes a tensor's shape");
  ElementTypes[Reshaped] = elementTypeOf(Store.load(Lvalue));
  Run.store(Lvalue, Reshaped, Made.Site->At);
}

/// After `auto y = x.to(Undeclared)`, the parser does not know that `y` is a tensor.
const Value *Tensors::measureUntyped(const Call &Made, const Value *Held) {
  if (!SameShapes.contains(Held) && !Sources.contains(Held))
    return nullptr;
  if (Made.Arguments.empty() && Made.Name == "numel")
    return measureOf(Make.describe(Made.Site), Held, std::nullopt);
  if (Made.Arguments.empty() && Made.Name == "dim")
    return attributeOf(Made, Held);
  const Value *Size = Made.Name == "size" && Made.Arguments.size() == 1
                          ? sizeAt(Made, Held, Made.Arguments[0])
                          : nullptr;
  return Size || !Made.Name.starts_with("size")
             ? Size
             : Run.untracked(Made.Site, "follows from the sizes of another tensor");
}

std::optional<int> Tensors::axisIn(const Value *Given, const Value *Tensor) {
  const auto *Axis = dyn_cast<NumberValue>(Run.load(Given));
  if (!Axis)
    return std::nullopt;
  if (Axis->Is->isConstant() && Axis->Is->Value.abs() < MostAxes)
    return int(Axis->Is->Value);
  auto Axes = Attributes.find({shapeOf(Tensor), Rank, nullptr});
  return Axes == Attributes.end() ? std::nullopt
                                  : axisFromEnd(Axis->Is, Make.term(Axes->second, LongType));
}

/// Null if the axis is not known.
const Value *Tensors::sizeAt(const Call &Made, const Value *Tensor, const Value *Axis) {
  std::optional<int> Known = axisIn(Axis, Tensor);
  return Known ? sizeAlong(Made, Tensor, *Known) : nullptr;
}

/// `x.strides()[0]` is `x.stride(0)`. Null for any other use of the list.
const Value *Tensors::strideInList(const Call &Made, const Value *Tensor) {
  const Term *Axis = nullptr;
  if (Made.Callee->Operator == ir::Operator::Subscript)
    Axis = Make.term(Run.load(Made.Arguments[0]), LongType);
  else if (isOneOf(Made.Name, {"back", "front"}))
    Axis = Terms.constant(Made.Name == "back" ? -1 : 0, LongType);
  return Axis ? attributeOf(Tensor, "stride", Axis, [&] { return Make.describe(Made.Site); })
              : nullptr;
}

const Value *Tensors::call(const Call &Made) {
  if (resizesOutput(Made) && isa<ReferenceValue>(Made.Arguments[0]))
    forgetShape(Made, Made.Arguments[0]);
  if (const Value *Result = callFunction(Made))
    return Result;
  if (!Made.Callee && Made.Object)
    return measureUntyped(Made, Store.read(Made.Object));
  if (!Made.Callee || !isOneOf(Made.Callee->Namespace, {"at", "c10"}))
    return nullptr;
  const ir::Function *Method = Made.method();
  if (!Method || Method->IsConstructor)
    return makeTensor(Made);
  if (!Made.Object)
    return nullptr;
  StringRef Class = Method->owner()->Name;
  const Value *Held = Store.read(Made.Object);
  bool IsTensor = isOneOf(Class, {"Tensor", "TensorBase"}), IsSizes = Class == "IntArrayRef";
  if (const Value *View =
          IsTensor && isOneOf(Made.Name, {"reshape", "view"}) ? reshape(Made, Held) : nullptr)
    return View;
  if (IsTensor && allocates(Made.Name))
    return makeTensor(Made);
  if (IsTensor && Made.Name == "expect_contiguous" && Method->Result->is(ir::TypeKind::Pointer))
    return Store.addressOf(Store.allocate(isa<UnknownValue>(Held) ? derive(Made, Held) : Held));
  if (IsTensor && keepsShape(Made.Name) &&
      (!Made.Arguments.empty() || isOneOf(Made.Name, {"cpu", "cuda"})))
    return derive(Made, Held);
  if (IsTensor && Made.Name == "is_same_size")
    return compareShapes(Made, Held, Run.load(Made.Arguments[0]));
  // One shape is sure to be accepted.
  if (IsTensor && Made.Name == "copy_" && !Made.Arguments.empty())
    joinShapes(Held, Store.load(Made.Arguments[0]));
  if (IsTensor && isOneOf(Made.Name, {"flatten", "narrow", "permute", "reshape", "select", "slice",
                                      "squeeze", "transpose", "unsqueeze", "view"}))
    return derive(Made, Held);
  if (IsTensor &&
      isOneOf(Made.Name, {"resize_", "resize_as_", "squeeze_", "t_", "transpose_", "unsqueeze_"})) {
    forgetShape(Made, Made.Object);
    return Made.Object;
  }
  if (IsTensor && Made.Name == "strides") {
    const Value *List = attributeOf(Made, Held);
    Strided[List] = Held;
    return List;
  }
  if (const Value *Tensor = IsSizes ? Strided.lookup(Held) : nullptr)
    return strideInList(Made, Tensor);
  if (Made.Name.starts_with("is_") || Made.Name.ends_with("data_ptr") ||
      (IsSizes && Made.Name == "size") ||
      (IsTensor &&
       isOneOf(Made.Name, {"data", "defined", "device", "dim", "get_device", "layout", "ndimension",
                           "requires_grad", "storage_offset", "stride", "suggest_memory_format"})))
    return attributeOf(Made, Held);
  if (Made.Arguments.empty()) {
    if (IsTensor && (keepsShape(Made.Name) || isOneOf(Made.Name, {"sizes", "detach"})))
      return Held;
    if (IsTensor && isOneOf(Made.Name, {"scalar_type", "dtype", "type", "options"}))
      return elementTypeOf(Held);
    if (IsTensor && isOneOf(Made.Name, {"element_size", "itemsize"}))
      return sizeOfType(Made, elementTypeOf(Held));
    if (ir::isMadeUp(Class) &&
        (isOneOf(Made.Name, {"scalarType", "dtype"}) || Method->IsConversion))
      return Held;
    if (IsSizes && isOneOf(Made.Name, {"back", "front"}))
      return measureOf(Make.describe(Made.Site), Held, Made.Name == "back" ? -1 : 0);
    return IsTensor && Made.Name == "numel"
               ? measureOf(Make.describe(Made.Site), Held, std::nullopt)
               : nullptr;
  }
  const Value *Argument = Run.load(Made.Arguments[0]);
  if (ir::isMadeUp(Class) && isOneOf(Made.Name, {"dtype", "device"}))
    return Made.Name == "dtype" ? Argument : Held;
  if (IsSizes && Method->Result->is(ir::TypeKind::Bool))
    return compareShapes(Made, Held, Argument);
  bool AsksSize = (IsTensor && Made.Name == "size") ||
                  (IsSizes && (Method->Operator == ir::Operator::Subscript || Made.Name == "at"));
  return AsksSize ? sizeAt(Made, Held, Argument) : nullptr;
}

} // namespace launchlint
