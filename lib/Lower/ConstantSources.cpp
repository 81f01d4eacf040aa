#include "Lower/ConstantSources.h"
#include "Lower/Lowerer.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace launchlint {

class ConstantSources::Finder : public ConstDynamicRecursiveASTVisitor {
public:
  explicit Finder(ConstantSources &All) : All(All) {}

  llvm::SmallSetVector<int64_t, 8> Keys;

  bool VisitIntegerLiteral(const IntegerLiteral *Literal) override {
    SourceLocation At = macroLiteralIn(Literal);
    return At.isInvalid() || add(All.keyOf(At));
  }

  bool VisitDeclRefExpr(const DeclRefExpr *Use) override {
    const ValueDecl *Named = Use->getDecl();
    if (!isProjects(Named))
      return true;
    if (const auto *Enumerator = dyn_cast<EnumConstantDecl>(Named))
      return addNamed(Named, Use) && addAllIn(Enumerator->getInitExpr());
    if (const auto *Variable = dyn_cast<VarDecl>(Named); Variable && !isa<ParmVarDecl>(Variable))
      return addNamed(Named, Use) && addAllIn(Variable->getAnyInitializer());
    return true;
  }

  bool VisitCallExpr(const CallExpr *Call) override {
    const FunctionDecl *Callee = Call->getDirectCallee();
    return !Callee || !isProjects(Callee) ||
           ((Call->getNumArgs() > 0 || addNamed(Callee, Call)) && addAllIn(Callee->getBody()));
  }

  bool VisitSubstNonTypeTemplateParmExpr(const SubstNonTypeTemplateParmExpr *Use) override {
    const NamedDecl *Parameter = Use->getParameter();
    return !isProjects(Parameter) || addNamed(Parameter, Use);
  }

private:
  static constexpr size_t MostKeys = 32;

  bool isProjects(const Decl *Declared) const {
    return !All.Context.getSourceManager().isInSystemHeader(Declared->getLocation());
  }
  /// These return whether there is room for more.
  bool add(int64_t Key) {
    Keys.insert(Key);
    return Keys.size() < MostKeys;
  }
  bool addAllIn(const Stmt *Code) {
    return llvm::all_of(All.keysIn(Code), [&](int64_t Key) { return add(Key); });
  }
  bool addNamed(const NamedDecl *Named, const Expr *Use) {
    if (Use->getType()->isRecordType())
      return add(ir::keyOfConstant(nameOf(Named), 0));
    std::optional<int64_t> Value = bitsOf(constantOf(All.Context, Use));
    return Value.value_or(0) <= 1 || add(ir::keyOfConstant(nameOf(Named), *Value));
  }

  ConstantSources &All;
};

llvm::SmallVector<int64_t> ConstantSources::keysIn(const Stmt *Code) {
  if (!Code)
    return {};
  if (auto [Known, IsNew] = OfCode.try_emplace(Code); !IsNew)
    return Known->second;
  Finder Search(*this);
  Search.TraverseStmt(Code);
  return OfCode[Code] = llvm::SmallVector<int64_t>(Search.Keys.getArrayRef());
}

/// From the text before it, so that it is the same in every file, and after an edit elsewhere.
unsigned ConstantSources::keyOf(SourceLocation Literal) {
  constexpr size_t Reach = 80;
  const SourceManager &Sources = Context.getSourceManager();
  auto [Known, IsNew] = OfLiterals.try_emplace(Sources.getSpellingLoc(Literal));
  if (!IsNew)
    return Known->second;
  auto [File, Offset] = Sources.getDecomposedLoc(Known->first);
  StringRef Text = Sources.getBufferData(File);
  StringRef Before = Text.take_front(Offset).take_back(Reach);
  Before = Before.substr(Before.find_last_of("\r\n") + 1);
  size_t Length = Before.size() + Text.substr(Offset).take_while(llvm::isAlnum).size();
  return Known->second = ir::keyOfConstant(Text.substr(Offset - Before.size(), Length), 0);
}

} // namespace launchlint
