#pragma once

#include "IR/Module.h"
#include "Lower/ConstantSources.h"
#include "Lower/KernelSurvey.h"
#include "Lower/ProgramIndex.h"
#include "Lower/Syntax.h"
#include "llvm/ADT/SmallVectorExtras.h"

namespace launchlint {

/// Gives each type and declaration of one pass its entity. An entity's cheap parts are filled in at
/// once, and the others when they are first read, so the lowerer must live as long as the reading.
class Lowerer {
public:
  Lowerer(const ParsedUnit &Unit, ir::Module &Into);

  // LowerTypes.cpp
  /// Without aliases, unless it is dependent.
  const ir::Type *type(clang::QualType Type);
  const ir::Type *writtenType(clang::QualType Type);
  ir::List<ir::Argument> arguments(llvm::ArrayRef<clang::TemplateArgument> Given);
  ir::List<const ir::TemplateParameter *> parameters(const clang::TemplateParameterList *Listed);
  const ir::Type *typeNamed(llvm::StringRef Name);

  // LowerDeclarations.cpp, LowerClasses.cpp and LowerFunctions.cpp. Each gives null for null.
  /// Null too for a declaration of a kind that the IR does not have.
  const ir::Declaration *declaration(const clang::NamedDecl *Declared);
  const ir::Variable *variable(const clang::ValueDecl *Declared);
  const ir::Enum *enumeration(const clang::EnumDecl *Declared);
  const ir::TemplateParameter *parameter(const clang::NamedDecl *Declared);
  const ir::Class *record(const clang::CXXRecordDecl *Declared);
  const ir::Field *field(const clang::FieldDecl *Declared);
  const ir::Function *function(const clang::FunctionDecl *Declared);

  // LowerUnit.cpp
  ir::Mark mark(clang::SourceRange Tokens);
  const ir::MacroUse *macroUse(clang::SourceLocation Literal);
  /// `First` is where the launch begins, if that is known.
  const ir::Site *site(clang::SourceLocation At, clang::SourceLocation First = {});

  // LowerLinkage.cpp
  ir::Lazy<ir::LinkName> linkName(const clang::NamedDecl *Declared);

  const ParsedUnit &Unit;
  clang::ASTContext &Context;
  ir::Module &Into;
  const SourceMap Places;
  std::optional<ProgramIndex> Index;
  std::vector<const clang::FunctionDecl *> BodiesRead;

private:
  /// Returns the entity, and whether it is new and must be filled in.
  template <class T> std::pair<T *, bool> entityFor(const void *Key) {
    auto [Entry, IsNew] = Entities.try_emplace(Key);
    if (IsNew)
      Entry->second = Into.make<T>();
    return {static_cast<T *>(Entry->second), IsNew};
  }
  /// The list of what `Lower` gives for each item.
  template <class Range, class Each> auto listOf(Range &&Items, Each Lower) {
    return Into.list(llvm::to_vector(llvm::map_range(Items, Lower)));
  }

  void describe(ir::Declaration &Made, const clang::NamedDecl *Declared);
  void describeVariable(ir::Variable &Made, const clang::VarDecl *Declared);
  void describeDependent(ir::Type &Made, clang::QualType Type);
  void describeMethod(ir::Function &Made, const clang::CXXMethodDecl *Method);
  void describeKernel(ir::Function &Made, const clang::FunctionDecl *Kernel);
  /// `Folds` has an integer worked out in place of its instructions.
  ir::Initialiser initialiser(const clang::Expr *Given, ir::Mark At, bool Folds);
  ir::Initialiser initialiserOf(const clang::VarDecl *Variable);
  ir::Argument argument(const clang::TemplateArgument &Given);
  ir::Instance instanceOf(const clang::Type *Written);
  std::optional<const ir::Entity *> memberOf(const clang::CXXRecordDecl *Class,
                                             llvm::StringRef Name);
  ir::List<ir::Attribute> attributesOf(const clang::FunctionDecl *Kernel);
  ir::Launcher launcher(const clang::FunctionDecl *Definition);
  void describeLinkage();
  ir::Usage usage(const clang::NamedDecl *Declared);

  /// By canonical declaration, or by type.
  llvm::DenseMap<const void *, ir::Entity *> Entities;
  llvm::DenseMap<const ir::Function *, const clang::FunctionDecl *> Functions;
  llvm::DenseMap<clang::SourceLocation, ir::Site *> Sites;
  ConstantSources Constants{Context};
  KernelSurvey Survey;
};

/// Whether other files get this very definition.
bool isExported(const clang::FunctionDecl *Function);
/// An integer of up to 64 bits, as `ir::Node::Value` holds it.
std::optional<int64_t> bitsOf(const std::optional<llvm::APSInt> &Integer);
ir::Operator operatorOf(clang::OverloadedOperatorKind Written);
ir::Access accessOf(const clang::Decl *Member);
/// Empty outside any namespace.
llvm::StringRef outermostNamespaceOf(const clang::Decl *Declared);

} // namespace launchlint
