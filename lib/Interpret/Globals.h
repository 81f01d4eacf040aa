#pragma once

#include "Interpret/Part.h"
#include "Link/Writers.h"

namespace launchlint {

/// Gives each global variable its object, and decides for how long it keeps its first value.
class GlobalVariables : Part {
public:
  using Part::Part;

  const Value *find(const ir::Variable *Variable);
  bool mayBePointedTo(const ir::Variable *Variable);
  /// A function of that name is called and not run. It `IsLacking` if it may not be the project's.
  void noteSkipped(llvm::StringRef Name, bool IsLacking);
  /// Forgets those whose writers are known, too.
  void forgetAll(Symbol::Kind Origin, llvm::StringRef Reason);

private:
  struct Watched {
    const Value *Lvalue = nullptr;
    WritingCalls Calls;
  };

  const Value *unwritten(const ir::Variable *Variable);
  const Value *create(const ir::Variable *Variable);
  const Value *createWatched(const ir::Variable *Variable);
  bool startsKnown(const ir::Variable *Variable);

  llvm::DenseMap<const ir::Variable *, const Value *> Objects, Unwritten;
  /// The objects that begin with their variable's first value, although that changes.
  llvm::DenseSet<const Value *> Started;
  llvm::DenseMap<const ir::Variable *, bool> PointedTo;
  std::vector<Watched> Watching;
  /// What has happened so far, on any path, for the variables that are first named later.
  llvm::StringSet<> Skipped;
  bool SkippedLacking = false, ForgotAll = false;
};

} // namespace launchlint
