#pragma once

#include "Interpret/Part.h"

namespace launchlint {

/// Notes the paths that take no arm of a choice among launches, where nothing is done about that.
class Dispatches : Part {
public:
  using Part::Part;

  /// The current paths have matched no `case`.
  void noteNoCase(const Node *Switch, const Value *Subject);
  /// The current paths have failed the test of an `if`.
  void noteElse(const Node *If);

private:
  bool launches(const Node *Code) const;
  bool tellsItRan(const Node *Code, const Node *Choice) const;
  bool isDecidedElsewhere(const Node *Choice, llvm::StringRef Name) const;
  bool isSilent(const Node *Choice, llvm::StringRef Name);
  std::optional<Number> constantIn(const Node *Label);
  void record(const Node *Choice, const Node *Written, const Value *Subject,
              std::vector<Number> Cases);

  /// For an `else if`, the first `if` of its chain.
  llvm::DenseMap<const Node *, const Node *> Heads;
  llvm::DenseMap<const Node *, bool> Silent;
};

} // namespace launchlint
