#include "Lower/LauncherCalls.h"
#include "Lower/CodeLowerer.h"
#include "models/launchers.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;
using launchlint::ir::Opcode;

namespace launchlint {
namespace {

/// Whether `Whole` is `Part`, or `Part` within further scopes.
bool endsInName(StringRef Whole, StringRef Part) {
  return Whole.consume_back(Part) && (Whole.empty() || Whole.ends_with("::"));
}

std::string withoutTemplateArguments(StringRef Written) {
  std::string Plain;
  int Depth = 0;
  Written.consume_front("::");
  for (char Each : Written) {
    Depth += Each == '<';
    if (Depth == 0)
      Plain += Each;
    Depth -= Each == '>';
  }
  return Plain;
}

std::string scopedName(const NamedDecl *Declared) {
  std::string Name = nameOf(Declared).str();
  for (const DeclContext *Scope = Declared->getDeclContext(); Scope; Scope = Scope->getParent())
    if (const auto *Named = dyn_cast<NamedDecl>(Scope);
        !nameOf(Named).empty() && !Scope->isInlineNamespace())
      Name.insert(0, nameOf(Named).str() + "::");
  return Name;
}

const Expr *objectOf(const CallSyntax &Call) {
  const Expr *Callee = Call.Callee->IgnoreParenImpCasts();
  if (const auto *Member = dyn_cast<MemberExpr>(Callee))
    return Member->getBase();
  if (const auto *Member = dyn_cast<UnresolvedMemberExpr>(Callee))
    return Member->isImplicitAccess() ? nullptr : Member->getBase();
  const auto *Member = dyn_cast<CXXDependentScopeMemberExpr>(Callee);
  return Member && !Member->isImplicitAccess() ? Member->getBase() : nullptr;
}

/// The `Class(arguments)` in `Class(arguments).method()`, whether or not the class is declared.
std::optional<CallSyntax> constructionBefore(const CallSyntax &Call) {
  const Expr *Object = objectOf(Call);
  if (!Object)
    return std::nullopt;
  Object = Object->IgnoreImplicit()->IgnoreParenCasts()->IgnoreImplicit();
  if (const auto *Construct = dyn_cast<CXXConstructExpr>(Object))
    return CallSyntax{.Arguments = {Construct->getArgs(), Construct->getNumArgs()},
                      .Name = classNameOf(Construct->getType())};
  if (const auto *Build = dyn_cast<CXXUnresolvedConstructExpr>(Object)) {
    QualType Type = Build->getTypeAsWritten();
    const auto *Alias = Type->getAs<TypedefType>();
    return CallSyntax{.Arguments = {Build->arg_begin(), Build->arg_end()},
                      .Name = Alias ? nameOf(Alias->getDecl()) : classNameOf(Type)};
  }
  return asCall(Object);
}

bool hasProjectsCode(const FunctionDecl *Function) {
  const FunctionDecl *Definition = definitionOf(Function);
  return Definition &&
         !Function->getASTContext().getSourceManager().isInSystemHeader(Definition->getLocation());
}

bool hasArgumentsFor(const LauncherRow &Row, const CallSyntax &Call) {
  ArrayRef<const Expr *> Sizes = Call.Arguments;
  if (Row.IsChained) {
    std::optional<CallSyntax> Made = constructionBefore(Call);
    if (!Made || !endsInName(Row.Name.rsplit("::").first, Made->Name))
      return false;
    Sizes = Made->Arguments;
  }
  // After a pack, positions mean nothing.
  auto Has = [](ArrayRef<const Expr *> Given, int Position) {
    return size_t(Position) < Given.size() &&
           llvm::none_of(
               Given.take_front(Position + 1),
               [](const Expr *Each) { return !Each || isa<PackExpansionExpr>(Each); });
  };
  return Has(Call.Arguments, Row.Kernel) && Has(Sizes, std::max(Row.Grid, Row.Block));
}

/// Whether a scope that a row names may be in force where an undeclared name does not spell it.
bool mayBeInScope(const ParsedUnit &Unit, StringRef Row, StringRef Written) {
  // A plain word may be anyone's.
  return endsInName(Row, Written) &&
         (Written.contains(':') || Written.contains('_') || Written != Written.lower() ||
          Unit.Launchers.contains(Row.str()));
}

} // namespace

llvm::SmallVector<const FunctionDecl *, 2> candidatesOf(const CallSyntax &Call) {
  llvm::SmallVector<const FunctionDecl *, 2> Found;
  auto Add = [&](const NamedDecl *Declared) {
    if (const FunctionDecl *Function = Declared->getUnderlyingDecl()->getAsFunction())
      Found.push_back(Function);
  };
  const Expr *Callee = Call.Callee->IgnoreParenImpCasts();
  if (const auto *Name = dyn_cast<DeclRefExpr>(Callee))
    Add(Name->getDecl());
  else if (const auto *Member = dyn_cast<MemberExpr>(Callee))
    Add(Member->getMemberDecl());
  else if (const auto *Overloads = dyn_cast<OverloadExpr>(Callee))
    llvm::for_each(Overloads->decls(), Add);
  return Found;
}

std::string qualifiedNameOf(const ParsedUnit &Unit, const CallSyntax &Call) {
  if (auto Candidates = candidatesOf(Call); !Candidates.empty())
    return scopedName(Candidates.front());
  auto Written = Unit.LongNames.find(Call.NameAt);
  if (Written != Unit.LongNames.end() && isUndeclared(Call.Callee))
    return withoutTemplateArguments(Written->second);
  // What stands for the template arguments of an undeclared method follows a `#`.
  return Call.Name.split('#').first.str();
}

const LauncherRow *launcherOf(const ParsedUnit &Unit, const CallSyntax &Call) {
  StringRef Last = Call.Name.split('#').first;
  auto Fits = [&](StringRef Name, const LauncherRow &Row) {
    if (!endsInName(Name, Last) || !hasArgumentsFor(Row, Call))
      return false;
    std::string Qualified = qualifiedNameOf(Unit, Call);
    return Row.IsChained || endsInName(Qualified, Name) ||
           (candidatesOf(Call).empty() && mayBeInScope(Unit, Name, Qualified));
  };
  if (Last.empty())
    return nullptr;
  for (const auto &[Name, Row] : Unit.Launchers)
    if (Fits(Name, Row))
      return &Row;
  for (const LauncherRow &Row : models::Launchers)
    if (Fits(Row.Name, Row) && llvm::none_of(candidatesOf(Call), hasProjectsCode))
      return &Row;
  return nullptr;
}

bool callsLibraryLaunch(const ParsedUnit &Unit, const CallSyntax &Call) {
  if (Unit.Followed.empty() || Call.Callee->isTypeDependent() || Call.Callee->containsErrors())
    return false;
  auto Callees = candidatesOf(Call);
  return Callees.size() == 1 && !isa<OverloadExpr>(Call.Callee->IgnoreParenImpCasts()) &&
         Unit.Followed.contains(Callees[0]->getLocation()) &&
         (Callees[0]->getOverloadedOperator() == OO_Call ||
          models::LaunchingFunctions.matches(Call.Name)) &&
         !Unit.Context.getSourceManager().isInSystemHeader(Call.NameAt);
}

ir::Node *CodeLowerer::launcherCall(const Expr *Source, const CallSyntax &Syntax,
                                    const LauncherRow &Row) {
  ArrayRef<const Expr *> Sizes = Syntax.Arguments;
  if (std::optional<CallSyntax> Made = Row.IsChained ? constructionBefore(Syntax) : std::nullopt)
    Sizes = Made->Arguments;
  auto SizeAt = [&](int Position, bool IsShape) -> const ir::Node * {
    if (size_t(Position) >= Sizes.size()) {
      ir::Node *Absent = make(Opcode::Zero, nullptr);
      Absent->IsDefault = true;
      return Absent;
    }
    const ir::Node *Given = expressions(Sizes[Position]).front();
    const ir::Type *Dim3 = IsShape && !Row.TakesConfig ? Lower.typeNamed("dim3") : nullptr;
    if (!Dim3)
      return Given;
    ir::Node *Shape = make(Opcode::Cast, Sizes[Position], Given);
    Shape->Type = Dim3;
    Shape->IsImplicit = true;
    return Shape;
  };

  // The arguments that the row gives no meaning are run in the callee's place.
  Nodes Others, Passed;
  for (auto [Index, Argument] : llvm::enumerate(Syntax.Arguments)) {
    auto Position = int(Index);
    bool IsSize = !Row.IsChained &&
                  llvm::is_contained({Row.Grid, Row.Block, Row.Shared, Row.Cluster}, Position);
    if (Position == Row.Kernel || IsSize)
      continue;
    bool IsKernels = Row.Arguments != LauncherRow::None && Position >= Row.Arguments;
    (IsKernels ? Passed : Others).append(expressions(Argument));
  }
  Nodes Operands{make(Opcode::Scope, nullptr, make(Opcode::Block, nullptr, Others)),
                 expression(Syntax.Arguments[Row.Kernel]),
                 SizeAt(Row.Grid, /*IsShape=*/true),
                 SizeAt(Row.TakesConfig ? LauncherRow::None : Row.Block, /*IsShape=*/true),
                 SizeAt(Row.Shared, /*IsShape=*/false),
                 SizeAt(Row.Cluster, /*IsShape=*/true)};
  Operands.append(Passed);
  ir::Node *Made = make(Opcode::Call, Source, Operands);
  Made->Name = launcher_call::Name;
  Made->Refers = Lower.site(Syntax.NameAt, Source->getBeginLoc());
  Made->Value = (Row.IsCooperative ? launcher_call::IsCooperative : 0) |
                (Row.LeavesOptIn ? launcher_call::LeavesOptIn : 0) |
                (Row.TakesConfig ? launcher_call::TakesConfig : 0);
  return Made;
}

} // namespace launchlint
