#pragma once

#include "Frontend/Slicing/TokenOutline.h"
#include "llvm/ADT/DenseSet.h"
#include <deque>

namespace launchlint {

/// Finds the declarations that code reaches by name, from some that are needed in any case.
class NameReach {
public:
  using Names = llvm::SmallVector<const clang::IdentifierInfo *, 2>;
  /// A declaration that waits for one of its names to be mentioned.
  struct Candidate {
    OutlineEntry Entry;
    bool IsMember = false;
    /// A function then waits for all of these, one after the other.
    Names Classes;
    bool IsReached = false;
  };

  explicit NameReach(const TokenList &Tokens) : Tokens(Tokens) {}

  void add(Candidate Declared, bool Waits);
  /// Calls `Visit` once for each that is reached. That may add others, and tell of mentions.
  void run(llvm::function_ref<void(const Candidate &)> Visit);
  /// To declare a function among `Declared` is not to mention it.
  void readMentions(TokenRange Range, llvm::ArrayRef<const clang::IdentifierInfo *> Declared = {});

  const std::deque<Candidate> &candidates() const { return All; }

private:
  bool isMentioned(const clang::IdentifierInfo *Name, bool AsMember = false) const;
  void awaitClasses(Candidate &Waits);

  const TokenList &Tokens;
  llvm::DenseSet<const clang::IdentifierInfo *> Mentioned, MentionedMembers;
  std::deque<Candidate> All;
  llvm::DenseMap<const clang::IdentifierInfo *, llvm::SmallVector<Candidate *, 2>> Waiting;
  llvm::SmallVector<Candidate *, 2> Pending;
};

} // namespace launchlint
