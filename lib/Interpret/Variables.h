#pragma once

#include "Interpret/Part.h"
#include "llvm/ADT/StringMap.h"

namespace launchlint {

/// Gives each name its object: locals, statics and built-in variables.
class Variables : Part {
public:
  using Part::Part;

  void declare(const Node *Declaration);
  void bind(const ir::Variable *Variable, const Value *Initial, ir::Mark Where);
  const Value *evaluateName(const ir::Entity *Named, const Node *Site);
  const Value *thisPointer();
  /// As `Values::named`, for what one of the project's declarations gives on the host.
  const Value *named(const Value *Constant, const ir::Declaration *Declared,
                     llvm::ArrayRef<int64_t> Sources = {});
  /// Null unless it is `threadIdx` or one of its kin.
  const Value *builtin(llvm::StringRef Name);
  /// Runs an initialiser that ran before everything else. Null if it has effects that its value may
  /// depend on.
  const Value *evaluateApart(const ir::Type *Type, const Node *Initialiser, const Frame *Scope);
  const Value *initialValueOf(const ir::Variable *Variable, const Frame *Scope);
  const Term *isFirstRun();
  /// Forgets all that the current function can write.
  void forgetAll(llvm::StringRef Reason, Symbol::Kind Origin = Symbol::Untracked);

  struct StaticLocals {
    /// Whether no entry point has run before this one, which decides what they hold.
    const Term *IsFirstRun = nullptr;
    llvm::DenseMap<const ir::Variable *, const Value *> Objects, IsSet, Tables;
  };
  StaticLocals Statics;

private:
  void bindParts(const ir::Variable *Whole);
  void declareStatic(const Node *Declaration);
  bool mayHaveRunUnseen();
  void noteFrozen(const ir::Variable *Variable, const Value *Wanted);

  llvm::DenseMap<const ir::Variable *, const Value *> FirstWanted;
  llvm::StringMap<const Value *> Builtins;
};

} // namespace launchlint
