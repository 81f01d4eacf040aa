#pragma once

#include "Library/LibraryModel.h"

namespace launchlint {

/// `getopt` and its kin. Each call gives a new input: one of the listed options or their end, with
/// any text in `optarg`.
class Options : LibraryModel {
public:
  using LibraryModel::LibraryModel;

  /// Null for what it does not know.
  const Value *call(const Call &Made);
  /// `optarg`, as an lvalue.
  const Value *argument();

private:
  bool addLongOptions(const Value *Table, Enumerators &Into,
                      llvm::SmallVectorImpl<const Value *> &Flags);

  const Value *Argument = nullptr;
};

} // namespace launchlint
