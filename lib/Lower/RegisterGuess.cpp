#include "Lower/RegisterGuess.h"
#include "Lower/Syntax.h"
#include "models/kernels.h"
#include "clang/AST/ASTContext.h"
#include "llvm/Support/FormatVariadic.h"
#include <cmath>

using namespace clang;
using llvm::formatv;

namespace launchlint {
namespace {

/// A larger variable is kept in memory.
constexpr int64_t MostWords = 128;
/// Calls within calls multiply the counts.
constexpr int64_t MostOperations = 1 << 20;
/// The guess is good to about 14 registers, so from here on a kernel may well need more than 64.
constexpr int64_t HeavyKernelRegisters = 50;

bool isDouble(const Expr *Value) {
  return !Value->getType().isNull() && Value->getType()->isSpecificBuiltinType(BuiltinType::Double);
}

const FunctionDecl *calleeOf(const Stmt *Code, const CallSyntax &Call) {
  if (const auto *Named = dyn_cast_or_null<OverloadExpr>(Call.Callee))
    return Named->getNumDecls() == 1 ? (*Named->decls_begin())->getAsFunction() : nullptr;
  const auto *Resolved = dyn_cast<CallExpr>(Code);
  return Resolved ? Resolved->getDirectCallee() : nullptr;
}

/// What ptxas spends on one of CUB's primitives. In a scan, each lane of one warp reads a 32nd of
/// the block's values at once.
double registersOf(const BlockPrimitive &Used) {
  if (Used.Name == "BlockScan")
    return 6 + std::min(32.0,
                        double(Used.Block[0]) * double(Used.Block[1]) * double(Used.Block[2]) / 32);
  return StringRef(Used.Name).ends_with("Sort") ? 24 : 6;
}

} // namespace

const RegisterGuess::Load &RegisterGuess::loadOfFunction(const FunctionDecl *Definition) {
  auto [Entry, IsNew] = Known.try_emplace(Definition);
  if (IsNew)
    Entry->second = loadOf(Definition->getBody());
  return Entry->second;
}

RegisterGuess::Load RegisterGuess::ownLoadOf(const Stmt *Code) {
  Load Own;
  bool IsLong = false;
  if (const auto *Binary = dyn_cast<BinaryOperator>(Code)) {
    Own.Operations = Binary->getOpcode() != BO_Assign;
    Own.DoubleOperations = Own.Operations && isDouble(Binary);
    IsLong = Binary->getOpcode() == BO_Div || Binary->getOpcode() == BO_DivAssign;
  } else if (std::optional<CallSyntax> Call = asCall(Code)) {
    const FunctionDecl *Callee = calleeOf(Code, *Call);
    if (const FunctionDecl *Definition = Callee ? definitionOf(Callee) : nullptr;
        Definition && !isKernel(Definition) && !Places.isSystem(Definition->getLocation()))
      return loadOfFunction(Definition);
    Own.Operations = 1;
    IsLong = models::LongFunctions.matches(Call->Name);
  }
  if (IsLong && isDouble(cast<Expr>(Code))) {
    Own.LongDoubleOperations = 1;
    Own.LongDoubleAt = Code->getBeginLoc();
  }
  return Own;
}

void RegisterGuess::addVariables(const Stmt *Code, Load &InScope) const {
  const auto *Declares = dyn_cast_or_null<DeclStmt>(Code);
  if (!Declares)
    return;
  for (const Decl *Each : Declares->decls()) {
    const auto *Variable = dyn_cast<VarDecl>(Each);
    if (!Variable || !Variable->hasLocalStorage() || isShared(Variable) ||
        Variable->isConstexpr() || Variable->isInvalidDecl())
      continue;
    int64_t Words = (sizeOf(Unit.Context, Variable->getType()).value_or(4) + 3) / 4;
    if (Words <= MostWords)
      (Variable->getType()->isArrayType() ? InScope.ArrayWords : InScope.Words) += Words;
  }
}

RegisterGuess::Load RegisterGuess::loadOf(const Stmt *Code) {
  if (!Code || isa<UnaryExprOrTypeTraitExpr>(Code))
    return {};
  if (const auto *If = dyn_cast<IfStmt>(Code); If && If->getCond())
    if (std::optional<llvm::APSInt> Constant = constantOf(Unit.Context, If->getCond()))
      return loadOf(Constant->isZero() ? If->getElse() : If->getThen());
  Load Sum = ownLoadOf(Code), InScope;
  for (const Stmt *Part : Code->children()) {
    addVariables(Part, InScope);
    Load Its = loadOf(Part);
    for (auto Count : {&Load::Operations, &Load::DoubleOperations, &Load::LongDoubleOperations})
      Sum.*Count = std::min(Sum.*Count + Its.*Count, MostOperations);
    for (auto Peak : {&Load::ArrayWords, &Load::Words, &Load::LoopDepth})
      Sum.*Peak = std::max(Sum.*Peak, InScope.*Peak + Its.*Peak);
    if (Sum.LongDoubleAt.isInvalid())
      Sum.LongDoubleAt = Its.LongDoubleAt;
  }
  Sum.LoopDepth += isa<ForStmt, WhileStmt, DoStmt>(Code);
  return Sum;
}

/// The weights are a least-squares fit to ptxas; docs/checks/register-risk.md says how good.
void RegisterGuess::describe(const FunctionDecl *Definition, KernelBody &Into) {
  const Load &All = loadOfFunction(Definition);
  Location Head = Places.locate(Definition->getLocation());
  auto Capped = [](int64_t Count, int64_t Most) { return double(std::min(Count, Most)); };
  double Sum = 8.7 + 0.77 * Definition->getNumParams(), Largest = 0;
  auto Add = [&](double Registers, const Location &At, const llvm::Twine &Reason) {
    Sum += Registers;
    if (Registers <= Largest)
      return;
    Largest = Registers;
    Into.HeaviestAt = At;
    Into.Heaviest = Reason.str();
  };
  Add(0.52 * std::sqrt(double(All.Operations)) + 2.5 * Capped(All.LoopDepth, 5), Head,
      formatv("its {0} operations, with loops {1} deep", All.Operations, All.LoopDepth));
  Add(0.36 * Capped(All.Words, MostWords) + 0.62 * Capped(All.ArrayWords, 64), Head,
      formatv("its {0} bytes of local variables", 4 * (All.Words + All.ArrayWords)));
  Add(0.49 * std::sqrt(double(All.DoubleOperations)) +
          1.45 * Capped(All.LongDoubleOperations, 4) * Capped(All.LoopDepth, 3),
      All.LongDoubleAt.isValid() ? Places.locate(All.LongDoubleAt) : Head,
      "its arithmetic in double precision");
  // Primitives run one after the other, and share their registers.
  if (auto Costliest = llvm::max_element(
          Into.Primitives,
          [](const auto &A, const auto &B) { return registersOf(A) < registersOf(B); });
      Costliest != Into.Primitives.end())
    Add(registersOf(*Costliest), Costliest->Where, "its cub::" + Costliest->Name);
  Into.LikelyRegisters = std::lround(Sum);
  if (Into.LikelyRegisters < HeavyKernelRegisters) {
    Into.HeaviestAt = {};
    Into.Heaviest.clear();
  }
}

} // namespace launchlint
