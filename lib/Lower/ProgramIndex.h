#pragma once

#include "clang/Basic/SourceLocation.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"

namespace clang {
class Decl;
class Expr;
class FieldDecl;
class FunctionDecl;
class NamedDecl;
class Stmt;
class VarDecl;
} // namespace clang

namespace launchlint {

struct ParsedUnit;
class SourceMap;

/// What one walk over the project's code tells: who calls whom, where the launches are, and which
/// variables can be written. Functions are named by `definitionOf`.
class ProgramIndex {
public:
  struct Site {
    /// As in `WrittenLaunch`.
    clang::SourceLocation At;
    const clang::Stmt *Code = nullptr;
  };

  struct Function {
    llvm::SmallSetVector<const clang::FunctionDecl *, 4> Callers;
    llvm::SmallVector<Site, 0> Sites;
    /// As in `ir::Function`.
    llvm::SmallSetVector<const clang::FunctionDecl *, 1> StandsFor;
    bool SetsAttributes = false;
    /// It launches a kernel or sets an attribute, itself or through its callees.
    bool ReachesLaunch = false;
    /// It may be called in ways that `Callers` does not show.
    bool IsAddressTaken = false;
    /// It is a template with an instantiation that has a body of its own.
    bool IsInstantiated = false;
  };

  ProgramIndex(const ParsedUnit &Unit, const SourceMap &Places);

  /// Every declared kernel and instantiation, in source order.
  llvm::ArrayRef<const clang::FunctionDecl *> kernels() const { return Kernels.getArrayRef(); }
  /// The functions that reach a launch, callers before their callees.
  llvm::ArrayRef<const clang::FunctionDecl *> launchers() const { return Launchers; }
  /// The initialisers of global variables and of fields that may set a function attribute.
  llvm::ArrayRef<const clang::Expr *> attributeSetters() const { return Setters; }
  const Function &about(const clang::FunctionDecl *Definition) const;
  const llvm::MapVector<const clang::FunctionDecl *, Function> &functions() const {
    return Functions;
  }
  /// The kernels, the functions without a body, and the variables that other files may have too.
  /// Each is canonical, and its callers are all that mention it.
  const llvm::MapVector<const clang::NamedDecl *, Function> &shared() const { return Shared; }
  /// Whether code in the translation unit may change the variable after its initialisation.
  bool isWritten(const clang::VarDecl *Variable) const;
  bool isWritten(const clang::FieldDecl *Field) const;
  /// For a global: whether code does more with it than read it and assign to it.
  bool isAddressTaken(const clang::VarDecl *Global) const;
  /// The functions that may change it. Null stands for code that is outside any, or not parsed.
  llvm::SmallVector<const clang::FunctionDecl *> writersOf(const clang::VarDecl *Global) const;
  /// The functions that assign to the field, and those that use it in any way but reading it.
  llvm::ArrayRef<const clang::FunctionDecl *> writersOf(const clang::FieldDecl *Field) const;
  llvm::SmallVector<const clang::FunctionDecl *> exposersOf(const clang::FieldDecl *Field) const;
  /// What initialises the field in every object, if no code here or elsewhere can change it.
  const clang::Expr *onlyInitialiserOf(const clang::FieldDecl *Field) const;
  /// Whether a kernel may change it, as it can a `__managed__` one.
  bool isWrittenOnDevice(const clang::VarDecl *Global) const;
  /// Whether all code that may change it is `Entry`, or is called by it.
  bool isWrittenOnlyFrom(const clang::VarDecl *Global, const clang::FunctionDecl *Entry) const;
  /// As in `ir::KernelHead`.
  bool isHandedOut(const clang::FunctionDecl *Kernel) const;
  bool hasMain() const { return HasMain; }

private:
  class Walker;
  void orderLaunchers();
  bool mayHaveUnseenWriter(const clang::VarDecl *Variable) const;
  bool isCalledFrom(const clang::FunctionDecl *Callee,
                    llvm::function_ref<bool(const clang::FunctionDecl *)> IsCaller) const;

  const ParsedUnit &Unit;
  llvm::MapVector<const clang::FunctionDecl *, Function> Functions;
  llvm::MapVector<const clang::NamedDecl *, Function> Shared;
  llvm::SetVector<const clang::FunctionDecl *> Kernels;
  std::vector<const clang::FunctionDecl *> Launchers;
  std::vector<const clang::Expr *> Setters;
  /// The functions that may write each variable or field; null stands for code outside any.
  llvm::DenseMap<const clang::Decl *, llvm::SmallVector<const clang::FunctionDecl *, 1>> Written;
  /// The same for those that use a field in any way but reading it.
  llvm::DenseMap<const clang::Decl *, llvm::SmallVector<const clang::FunctionDecl *, 1>> Exposed;
  llvm::DenseSet<const clang::Decl *> Addressed, HandedOut;
  bool HasMain = false;
};

} // namespace launchlint
