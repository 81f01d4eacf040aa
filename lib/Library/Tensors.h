#pragma once

#include "Library/LibraryModel.h"

namespace launchlint {

/// A PyTorch tensor that was made from its sizes is kept as an array of them; any other is an
/// unknown value whose measures are inputs. Its `sizes()` are the tensor itself, and the many
/// spellings of its element type are one value.
class Tensors : LibraryModel {
public:
  using LibraryModel::LibraryModel;

  /// Null for what it does not know.
  const Value *call(const Call &Made);
  /// An input's `sizes()`, whose items are what `size(i)` gives.
  std::optional<Traversal> traverse(const Value *Range, const ir::Class *Class);

private:
  const Value *callFunction(const Call &Made);
  const Value *checkArgument(const Call &Made, const Term *Holds);
  const Term *demandOnTypes(const Call &Made);
  const Term *demandOf(const Call &Made, const Value *Tensor);
  const Value *sizeUpTo(const Call &Made);
  const Value *fitsNarrowIndices(const Call &Made);
  const Value *attributeOf(const Call &Made, const Value *Tensor);
  const Value *attributeOf(const Value *Tensor, llvm::StringRef Which, const Term *Axis,
                           llvm::function_ref<llvm::StringRef()> Name);
  const Value *layoutOf(const Call &Made, const RecordValue *Sizes, const Term *Axis);
  const Value *compareShapes(const Call &Made, const Value *Left, const Value *Right);
  const Value *makeTensor(const Call &Made);
  const Value *measureOf(llvm::StringRef Name, const Value *Tensor, std::optional<int> Axis);
  const Value *sizeAlong(const Call &Made, const Value *Tensor, int Axis);
  const Value *sizeAt(const Call &Made, const Value *Tensor, const Value *Axis);
  /// Negative if it is counted from the end.
  std::optional<int> axisIn(const Value *Given, const Value *Tensor);
  const Value *countOf(const Value *Tensor);
  const Value *strideInList(const Call &Made, const Value *Tensor);
  const Value *measureUntyped(const Call &Made, const Value *Held);
  const Value *shapeOf(const Value *Tensor) const { return SameShapes.lookup_or(Tensor, Tensor); }
  unsigned shapeNumberOf(const Value *Tensor);
  void joinShapes(const Value *One, const Value *Other);
  const Term *rankOf(const UnknownValue *Input);
  const Value *derive(const Call &Made, const Value *Source);
  const Value *reshape(const Call &Made, const Value *Source);
  void forgetShape(const Call &Made, const Value *Lvalue);
  const Value *elementTypeOf(const Value *Tensor);
  const Value *elementTypeAskedBy(const Call &Made);
  const Value *elementTypeGivenBy(const Call &Made, const Value *Source);
  const Value *withElementType(const Value *Sizes, const Value *Type);
  const Value *sizeOfType(const Call &Made, const Value *Type);

  std::map<std::pair<const Value *, std::optional<int>>, const Value *> Measures;
  std::map<std::tuple<const Value *, llvm::StringRef, const Term *>, const Value *> Attributes;
  llvm::DenseMap<const Value *, unsigned> Shapes;
  /// The axes that were measured before the rank was asked for, each with the paths that did so.
  llvm::DenseMap<const Value *, std::map<int, const Guard *>> EarlyAxes;
  /// Of the tensors that were made from others: the element type, the first tensor that had the
  /// shape, and the input that they all go back to.
  llvm::DenseMap<const Value *, const Value *> ElementTypes, SameShapes, Sources;
  /// By such an input: which of its shapes was measured first. Only that one's sizes are inputs.
  llvm::DenseMap<const Value *, const Value *> FirstMeasured;
  /// By a list of strides: its tensor.
  llvm::DenseMap<const Value *, const Value *> Strided;
};

} // namespace launchlint
