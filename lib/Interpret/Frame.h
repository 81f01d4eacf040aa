#pragma once

#include "Interpret/Memory.h"

namespace launchlint {

/// A call whose callee and arguments have been evaluated. Lvalues are still references.
struct Call {
  const ir::Node *Site = nullptr;
  llvm::StringRef Name;
  /// Null where it did not resolve.
  const ir::Function *Callee = nullptr;
  const Frame *Bindings = nullptr;
  const Value *Object = nullptr;
  llvm::ArrayRef<const ir::Node *> Written;
  llvm::SmallVector<const Value *> Arguments;
  /// What an unresolved name may have meant.
  const ir::Lookup *Candidates = nullptr;
  /// How many launches had been recorded before its arguments were evaluated.
  size_t LaunchesBefore = std::numeric_limits<size_t>::max();
  /// Its code is in the project, and is left out to save work.
  bool IsSpared = false;

  /// Only then do the arguments have the number and the types that the callee is known for.
  bool isResolved() const { return Callee && ir::calleeOf(Site) == Callee && !Site->IsUntyped; }
  /// Null unless the callee is a method.
  const ir::Function *method() const { return owner() ? Callee : nullptr; }
  const ir::Class *owner() const { return Callee ? Callee->owner() : nullptr; }
};

/// One activation of a function, or just a scope that binds names.
struct Frame {
  /// Where the names that this frame lacks are looked up: a lambda's surroundings.
  const Frame *Enclosing = nullptr;
  const Frame *Caller = nullptr;
  /// As it was called, and the declaration whose body runs.
  const ir::Function *Function = nullptr, *Definition = nullptr;
  const ir::Node *CalledAt = nullptr;
  const Guard *EnteredUnder = nullptr;
  unsigned Depth = 0;
  /// All that the call passed, if it leads to a launch.
  const Lineage *Handed = nullptr;

  const Value *This = nullptr;
  llvm::SmallMapVector<const ir::Variable *, const Value *, 8> Variables;
  /// By name, for code that the compiler did not instantiate.
  llvm::SmallMapVector<llvm::StringRef, const Value *, 2> TemplateArguments;

  struct Return {
    State Paths;
    const Value *Result = nullptr;
    bool IsInLoop = false;
  };
  std::vector<Return> Returns;
  /// Paths that jumped, by the number of the label at which they wait.
  llvm::SmallDenseMap<int64_t, State, 1> Waiting;
  std::vector<State> *Breaks = nullptr, *Continues = nullptr;
  unsigned OpenLoops = 0;
  /// What the enclosing tests have read that came out constant, and so left no trace in a term.
  const Lineage *Steering = nullptr;
  /// Its live objects whose destructors, which are not run, may write something.
  llvm::SmallVector<const Value *, 0> ToDestroy;
  /// Some of those end with the current full expression.
  bool HasTemporaries = false;
};

} // namespace launchlint
