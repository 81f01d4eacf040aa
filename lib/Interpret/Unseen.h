#pragma once

#include "Interpret/Part.h"

namespace launchlint {

/// Accounts for all that a call may do whose code is not run.
class UnseenCode : Part {
public:
  using Part::Part;

  const Value *call(const Call &Made);
  /// For an expression that is not followed, and whose operands are the call's arguments.
  void forgetOperands(const Call &Made, Symbol::Kind Origin, llvm::StringRef Reason);
  /// For a `static`'s initialiser that is not run.
  void skipInitialiser(bool MayConfigure);

  /// For other code of the project's that runs here, and is not followed.
  void skipOwnCode(llvm::StringRef Reason, Symbol::Kind Origin = Symbol::Untracked);

  /// Some of the project's code may have run without being followed.
  bool SkippedOwnCode = false;
  /// It may have set a kernel's attributes.
  bool MayHaveConfigured = false;
  /// A function has run that the project declares and lacks; and one that nothing declares.
  bool RanMissing = false, RanUndeclared = false;
  /// How many calls were not run, other than a library's.
  unsigned Calls = 0;

private:
  void forgetArguments(const Call &Made, bool IsPlain, Symbol::Kind Origin, llvm::StringRef Reason,
                       const Lineage *Reads);
  const Value *resultOf(const Call &Made, Symbol::Kind Origin, const Lineage *Reads);

  /// What code out of sight has been given to keep.
  const Lineage *HandedOver = nullptr;
  /// By the callee's name, and all else that makes two calls the same.
  llvm::DenseMap<std::pair<llvm::StringRef, llvm::ArrayRef<const void *>>, const UnknownValue *>
      Results;
};

} // namespace launchlint
