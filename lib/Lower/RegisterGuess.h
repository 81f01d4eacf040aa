#pragma once

#include "Frontend/ParsedUnit.h"
#include "Lower/SourceMap.h"
#include "Model/Facts.h"

namespace clang {
class Stmt;
} // namespace clang

namespace launchlint {

/// Guesses from its source how many registers per thread a kernel needs. Each function is read
/// once.
class RegisterGuess {
public:
  RegisterGuess(const ParsedUnit &Unit, const SourceMap &Places) : Unit(Unit), Places(Places) {}

  /// Fills in `LikelyRegisters` and, for a heavy kernel, the reason. `Into` has its primitives.
  void describe(const clang::FunctionDecl *Definition, KernelBody &Into);

private:
  /// What some code does, with its callees inlined.
  struct Load {
    int64_t Operations = 0, DoubleOperations = 0;
    /// Divisions and functions of mathematics in double precision, and the first of them.
    int64_t LongDoubleOperations = 0;
    clang::SourceLocation LongDoubleAt;
    /// The most 32-bit words that are in scope at once, in arrays and in other local variables.
    int64_t ArrayWords = 0, Words = 0;
    int64_t LoopDepth = 0;
  };

  const Load &loadOfFunction(const clang::FunctionDecl *Definition);
  Load loadOf(const clang::Stmt *Code);
  Load ownLoadOf(const clang::Stmt *Code);
  void addVariables(const clang::Stmt *Code, Load &InScope) const;

  const ParsedUnit &Unit;
  const SourceMap &Places;
  std::map<const clang::FunctionDecl *, Load> Known;
};

} // namespace launchlint
