// PyTorch's functions outside any class that measure a tensor or check it.

#include "Library/Tensors.h"

namespace launchlint {

/// It takes fewer elements than the limit, and a layout that puts none of them beyond it.
const Value *Tensors::fitsNarrowIndices(const Call &Made) {
  const Value *Tensor = Store.load(Made.Arguments[0]);
  const Value *Count = isa<UnknownValue>(Tensor) ? countOf(Tensor) : nullptr;
  if (!Count)
    return nullptr;
  const Term *IsFew = Terms.binary(Op::Less, Make.term(Count, LongType),
                                   Make.term(Run.load(Made.Arguments[1]), LongType));
  return Make.number(Terms.both(IsFew, Make.truth(attributeOf(Made, Tensor))));
}

/// `size_to_dim_(axis, sizes)`: the product of the sizes before that axis.
const Value *Tensors::sizeUpTo(const Call &Made) {
  const Value *Tensor = Store.load(Made.Arguments[1]);
  std::optional<int> End = axisIn(Made.Arguments[0], Tensor);
  const Value *Count = End ? countOf(Tensor) : nullptr;
  if (!Count)
    return nullptr;
  const Term *Product = Terms.constant(1, LongType);
  for (int Axis = std::min(*End, 0); Axis < std::max(*End, 0); ++Axis)
    Product = Terms.binary(Op::Mul, Product, Make.term(sizeAlong(Made, Tensor, Axis), LongType));
  return Make.number(*End < 0 ? Terms.binary(Op::Div, Make.term(Count, LongType), Product)
                              : Product);
}

/// What `checkSize` or one of its kin asks of the tensor. Null if that is not known.
const Term *Tensors::demandOf(const Call &Made, const Value *Tensor) {
  const Value *Wanted = Run.load(Made.Arguments.back());
  if (Made.Name == "checkSameSize" || (Made.Name == "checkSize" && Made.Arguments.size() == 3)) {
    const Value *AreEqual = compareShapes(Made, Tensor, Wanted);
    return AreEqual ? Make.truth(AreEqual) : nullptr;
  }
  const auto *Input = dyn_cast<UnknownValue>(Tensor);
  if (Made.Name == "checkDim")
    return Input ? Terms.binary(Op::Equal, rankOf(Input), Make.term(Wanted, LongType)) : nullptr;
  const Value *Measure =
      Made.Name == "checkNumel" ? countOf(Tensor) : sizeAt(Made, Tensor, Made.Arguments[2]);
  return Measure
             ? Terms.binary(Op::Equal, Make.term(Measure, LongType), Make.term(Wanted, LongType))
             : nullptr;
}

/// The same for `checkScalarType`, `checkSameType` and `checkAllSameType`.
const Term *Tensors::demandOnTypes(const Call &Made) {
  llvm::SmallVector<const Value *> Types;
  const Value *First = Store.load(Made.Arguments[1]), *Last = Store.load(Made.Arguments.back());
  if (const auto *List = dyn_cast<RecordValue>(First); List && Made.Name == "checkAllSameType")
    for (int64_t Position = 0; Position < List->Length; ++Position)
      Types.push_back(elementTypeOf(Make.part(List, Make.index(Position))));
  else if (Made.Arguments.size() == 3)
    Types = {elementTypeOf(First), Made.Name == "checkScalarType" ? Last : elementTypeOf(Last)};
  if (Types.empty() || llvm::is_contained(Types, nullptr))
    return nullptr;
  const Term *Holds = Terms.truth(true);
  for (const Value *Each : llvm::drop_begin(Types))
    Holds = Terms.both(
        Holds, Terms.binary(Op::Equal, Make.term(Types[0], IntType), Make.term(Each, IntType)));
  return Holds;
}

const Value *Tensors::checkArgument(const Call &Made, const Term *Holds) {
  Run.require(Holds ? Holds
                    : Make.truth(Make.unknown(Symbol::Unseen, Make.describe(Made.Site),
                                              "checks a tensor", Run.readsOf(Made))));
  return Make.zero();
}

const Value *Tensors::callFunction(const Call &Made) {
  if (!Made.Callee || !isOneOf(Made.Callee->Library, {"at", "c10"}) || Made.Arguments.empty())
    return nullptr;
  // What names a tensor for the checks stands for the tensor.
  if (Made.Callee->IsConstructor && isOneOf(Made.Name, {"TensorArg", "TensorGeometryArg"}))
    return Store.load(Made.Arguments[0]);
  if (Made.method() || !Made.isResolved())
    return nullptr;
  if (isOneOf(Made.Name, {"checkDim", "checkNumel", "checkSameSize", "checkSize"}) &&
      Made.Arguments.size() > 2)
    return checkArgument(Made, demandOf(Made, Store.load(Made.Arguments[1])));
  if (isOneOf(Made.Name, {"checkAllSameType", "checkSameType", "checkScalarType"}) &&
      Made.Arguments.size() > 1)
    return checkArgument(Made, demandOnTypes(Made));
  if (Made.Name == "numel")
    return countOf(Store.load(Made.Arguments[0]));
  if (Made.Arguments.size() != 2)
    return nullptr;
  if (Made.Name == "size_to_dim_")
    return sizeUpTo(Made);
  return Made.Name == "canUse32BitIndexMath" ? fitsNarrowIndices(Made) : nullptr;
}

} // namespace launchlint
