#pragma once

#include "Model/LauncherRow.h"
#include "clang/Basic/SourceLocation.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringRef.h"
#include <functional>
#include <string>
#include <vector>

namespace clang {
class ASTContext;
class Decl;
class FunctionDecl;
class IdentifierInfo;
} // namespace clang

namespace launchlint {

/// CUDA and HIP are parsed as plain C++, after their extensions have been rewritten into the
/// forms named here. Tokens that come from the source keep their locations.
namespace marker {

/// What every name that the source does not have begins with.
constexpr llvm::StringLiteral Prefix = "__launchlint";

/// `kernel<T><<<grid, block, shared, stream>>>(arguments)` becomes a statement expression whose
/// statements survive each other's errors:
///
///   ({ int __launchlint_launch;               // at the first `<` of `<<<`
///      dim3 __launchlint_grid = grid;         // each at its argument's first token
///      dim3 __launchlint_block = block;       // these two and the next, if given
///      size_t __launchlint_shared = shared;
///      __launchlint_kernel(kernel);           // the name without its template arguments
///      __launchlint_kernel(kernel<T>);        // dependent calls, which resolve nothing
///      kernel<T>(arguments); })
///
/// Its opening parenthesis is at the kernel's first token. `hipLaunchKernelGGL(...)` becomes the
/// same, with the parenthesis and the first marker at its name.
constexpr llvm::StringLiteral Launch = "__launchlint_launch", Grid = "__launchlint_grid",
                              Block = "__launchlint_block", Shared = "__launchlint_shared",
                              Kernel = "__launchlint_kernel";

/// `annotate` attributes, without arguments, for `__global__` and `__shared__`.
constexpr llvm::StringLiteral GlobalFunction = "launchlint.global",
                              SharedVariable = "launchlint.shared";

/// The same for an instantiation that may lie beyond its recursion's end. It gets no body.
constexpr llvm::StringLiteral PastEnd = "launchlint.past_end";

/// An attribute with arguments becomes `annotate(NAME, COUNT)` at its keyword, followed by one
/// `annotate("launchlint.argument", POSITION, (VALUE))` for each argument at that same keyword,
/// so that an unknown argument costs only itself. `__block_size__` gives the three numbers of its
/// first tuple; a second tuple follows as `ClusterDims`.
constexpr llvm::StringLiteral Bounds = "launchlint.bounds", MaxRegisters = "launchlint.maxnreg",
                              ClusterDims = "launchlint.cluster_dims",
                              BlockSize = "launchlint.block_size", Argument = "launchlint.argument";
/// `__tile_global__` is `__global__` and this attribute, with no arguments.
constexpr llvm::StringLiteral Tile = "launchlint.tile";

/// A class whose size is unknown has a member of this name. `sizeof` of it is dependent, but
/// `ASTContext::getTypeSize` still answers, and wrongly.
constexpr llvm::StringLiteral Unsized = "__launchlint_unsized";
/// The alias template that sees to that: `sizeof(X)` becomes `sizeof(SIZED<__typeof__(X)>)`.
constexpr llvm::StringLiteral Sized = "__launchlint_sized";

/// The start of the name of a method that an undeclared macro defines, as in `FIELDS(Plan) {...}`.
constexpr llvm::StringLiteral MacroMethod = "__launchlint_defined";

/// The class that stands for a base which is not declared.
constexpr llvm::StringLiteral UnknownBase = "__launchlint_base";

} // namespace marker

// A name that nothing declares becomes an implicit typedef or `extern` variable of dependent type,
// one for each spelling and named after its last part: `ceil_div` for `cute::ceil_div<int>`. What
// uses it is dependent, inside templates or not; an unknown function's call is a `CallExpr` whose
// callee is such a variable. An enumerator whose value is unknown has a dependent type.

/// Code inside a function that a parse error kept out of the AST.
struct LostCode {
  /// The identifiers in it, each of which it may have written.
  std::vector<const clang::IdentifierInfo *> Names;
  /// It held `return`, `throw`, `break`, `continue`, `goto` or a call that ends the program.
  bool MayLeave = false;
};

/// A launch in the active text of the project's files, whether or not the AST has it.
struct WrittenLaunch {
  /// The first `<` of `<<<`, or the name of a launch function where it is called.
  clang::SourceLocation At;
  /// The parse error most likely to have lost it, should it be lost.
  std::string LikelyCause;
  /// Where the call begins, if it is one that hands a kernel to code out of sight.
  clang::SourceLocation Call;
};

/// One pass over a translation unit. Nothing in it has a constant value, a size or an enumerator
/// that was made up in place of an unknown name.
struct ParsedUnit {
  clang::ASTContext &Context;
  /// The targets whose device pass this is; empty for the host pass.
  std::vector<std::string> Targets;
  /// It is a device pass whose host code is known to be that of an earlier pass.
  bool HasHostsCode = false;
  /// It holds only the code that its kernels depend on.
  bool IsPartial = false;
  /// The target whose device pass has the same host code, if the host pass has not.
  std::string LaunchesAsOn;
  /// The names of kernels whose heads are the host's, and whose bodies are spared whole.
  std::vector<std::string> KernelsAsOnHost{};
  /// Gives kernels' instantiations the bodies that were held back. False if none lacked its body.
  std::function<bool(llvm::ArrayRef<const clang::FunctionDecl *>)> Instantiate;
  /// Null unless some host code is left out; see their namesakes in `Slice`.
  std::function<bool(const clang::IdentifierInfo *)> MayLackUseOf, MayLackSetterOf;
  /// The likeliest way to have an undeclared name declared, as advice.
  std::function<std::string(llvm::StringRef)> WayToDeclare;
  /// The top-level declarations outside system headers, in order, invalid ones included.
  std::vector<clang::Decl *> Declarations;
  std::vector<WrittenLaunch> Launches;
  /// Keyed by where a statement of a block begins, or by the block's closing brace: what was lost
  /// since the statement before it, and inside the statement itself but for its nested blocks.
  /// What a launch's own statement expression lost is left out.
  llvm::DenseMap<clang::SourceLocation, LostCode> LostBefore{};
  /// Every identifier in the project's files whose mention was lost, in whole functions too.
  llvm::DenseSet<const clang::IdentifierInfo *> LostNames{};
  /// By name, the places where a function's definition is only that for builds without GPUs.
  llvm::DenseMap<const clang::IdentifierInfo *, llvm::SmallVector<clang::SourceRange, 1>> Stubs{};
  /// The undeclared names that have a qualifier or template arguments, as they are written.
  llvm::DenseMap<clang::SourceLocation, llvm::StringRef> LongNames{};
  /// For each, "'name' was not found".
  std::vector<std::string> MissingHeaders{};
  /// The user's own.
  LauncherRows Launchers{};
  /// Holds the place of each function in a system header that is followed to its launch, and of
  /// each kernel there. Those kernels' bodies are left out.
  llvm::DenseSet<clang::SourceLocation> Followed{};
};

} // namespace launchlint
