#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringSet.h"

namespace launchlint {

/// Guesses which branches of one file's conditionals the host pass takes, without preprocessing.
class LikelyBranches {
public:
  explicit LikelyBranches(const llvm::StringSet<> &Defined) : Defined(Defined) {}

  /// To be called with the words of each directive after its `#`.
  void follow(llvm::ArrayRef<llvm::StringRef> Words);

  bool isInside() const { return !Open.empty(); }
  /// False also where a condition is too hard to guess.
  bool isLikely() const;

private:
  enum class Branch : uint8_t { Taken, NotYet, NoLonger };

  Branch choose(llvm::StringRef Directive, llvm::ArrayRef<llvm::StringRef> Condition) const;

  const llvm::StringSet<> &Defined;
  llvm::SmallVector<Branch> Open;
};

} // namespace launchlint
