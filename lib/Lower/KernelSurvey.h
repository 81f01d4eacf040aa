#pragma once

#include "Frontend/ParsedUnit.h"
#include "Lower/SourceMap.h"
#include "Model/Facts.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"

namespace clang {
class VarDecl;
} // namespace clang

namespace launchlint {

class RegisterGuess;

/// Reads off the code of kernels and their callees what needs no values: which shared variables,
/// built-in indices and collective operations they use. Each function is read once.
class KernelSurvey {
public:
  KernelSurvey(const ParsedUnit &Unit, const SourceMap &Places);
  ~KernelSurvey();

  KernelBody bodyOf(const clang::FunctionDecl *Kernel);

private:
  using Functions = llvm::SmallSetVector<const clang::FunctionDecl *, 4>;
  /// One function, without its callees.
  struct Summary {
    KernelBody Own;
    bool CountsThreads = false;
    /// It has a warp operation whose mask is worked out.
    bool MindsPartialWarps = false;
    /// Whether each is read or escapes: the compiler drops one that is only written.
    llvm::SmallMapVector<const clang::VarDecl *, bool, 2> Shared;
    Functions Callees;
    /// Those that the launch cannot switch off.
    Functions SureCallees;
    /// Those that no test keeps the block's last warp from.
    Functions CalleesOfLastWarp;
  };
  class Reader;

  const Summary &summaryOf(const clang::FunctionDecl *Definition);
  void forEachReached(const clang::FunctionDecl *From, Functions Summary::*Through,
                      llvm::function_ref<void(const Summary &)> Visit);

  const ParsedUnit &Unit;
  const SourceMap &Places;
  std::unique_ptr<RegisterGuess> Registers;
  std::map<const clang::FunctionDecl *, Summary> Summaries;
};

} // namespace launchlint
