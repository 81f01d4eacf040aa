#include "Lower/UnseenLaunches.h"
#include "Lower/LauncherCalls.h"
#include "Model/LaunchApi.h"
#include "models/launchers.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace clang;

namespace launchlint {
namespace {

/// Variables and helpers that a kernel is followed through.
constexpr unsigned MaxHops = 3;

/// Without casts and `&`.
const Expr *bareArgument(const Expr *Argument) {
  Argument = Argument->IgnoreParenCasts();
  const auto *Address = dyn_cast<UnaryOperator>(Argument);
  return Address && Address->getOpcode() == UO_AddrOf ? bareArgument(Address->getSubExpr())
                                                      : Argument;
}

/// The kernel that an argument names, itself or as the first value of a variable.
const FunctionDecl *kernelIn(const Expr *Argument, unsigned Hops = 0) {
  if (!Argument || Hops > MaxHops)
    return nullptr;
  Argument = bareArgument(Argument);
  if (const auto *Choice = dyn_cast<ConditionalOperator>(Argument))
    return kernelIn(Choice->getTrueExpr(), Hops + 1);
  if (const auto *Name = dyn_cast<DeclRefExpr>(Argument))
    if (const auto *Variable = dyn_cast<VarDecl>(Name->getDecl()))
      return kernelIn(Variable->getInit(), Hops + 1);
  for (const FunctionDecl *Each : candidatesOf({.Callee = Argument}))
    if (isKernel(Each))
      return Each;
  return nullptr;
}

void forEachCall(const Stmt *Code, llvm::function_ref<void(const CallSyntax &)> Visit) {
  if (!Code)
    return;
  if (std::optional<CallSyntax> Call = asCall(Code))
    Visit(*Call);
  for (const Stmt *Part : Code->children())
    forEachCall(Part, Visit);
}

/// The positions that a call's arguments suggest: the sizes mostly follow each other.
std::string likelyRow(const CallSyntax &Call, size_t Kernel) {
  auto MayBeSize = [&](size_t Position) {
    const Expr *Given = Position < Call.Arguments.size() ? Call.Arguments[Position] : nullptr;
    if (!Given || Position == Kernel)
      return false;
    QualType Type = Given->IgnoreParenImpCasts()->getType();
    return Type->isIntegerType() || classNameOf(Type) == "dim3";
  };
  for (size_t Grid = 0; Grid < Call.Arguments.size(); ++Grid)
    if (MayBeSize(Grid) && MayBeSize(Grid + 1))
      return llvm::formatv("{{kernel: {0}, grid: {1}, block: {2}}", Kernel, Grid, Grid + 1);
  return llvm::formatv("{{kernel: {0}, grid: POSITION, block: POSITION}", Kernel);
}

class Finder : public ConstDynamicRecursiveASTVisitor {
public:
  explicit Finder(const ParsedUnit &Unit) : Unit(Unit), Found(Unit.Launches) {
    for (const Decl *Each : Unit.Declarations)
      TraverseDecl(Each);
    // An operator that is called in some other way is reported where its type is written.
    for (auto [StandIn, At] : Operators)
      if (!Called.contains(StandIn))
        addOperator(At, nameOf(StandIn));
  }

  bool VisitTypedefTypeLoc(TypedefTypeLoc Written) override {
    if (Written.getDecl()->isImplicit() && namesOperator(Written.getNameLoc()))
      Operators.try_emplace(Written.getDecl(), Written.getNameLoc());
    return true;
  }

  bool VisitStmt(const Stmt *Code) override {
    std::optional<CallSyntax> Call = asCall(Code);
    if (!Call || Call->Name.starts_with(marker::Prefix) || readOperator(*Call))
      return true;
    for (auto [Position, Argument] : llvm::enumerate(Call->Arguments))
      if (const FunctionDecl *Kernel = kernelIn(Argument))
        if (std::string Cause = causeOf(*Call, Position, nameOf(Kernel), 0); !Cause.empty()) {
          Found.push_back({Call->NameAt, Cause, Code->getBeginLoc()});
          break;
        }
    return true;
  }

  const ParsedUnit &Unit;
  std::vector<WrittenLaunch> Found;

private:
  bool namesOperator(SourceLocation At) const {
    StringRef Written = At.isValid() ? Unit.LongNames.lookup(At).split('<').first : "";
    return !Written.empty() && models::OperatorNames.matches(Written);
  }

  /// The stand-in behind a type's aliases, if it is an operator's.
  const TypedefNameDecl *operatorOf(QualType Type) const {
    if (!Type.isNull() && !Type->getPointeeType().isNull())
      Type = Type->getPointeeType();
    while (const auto *Alias = Type.isNull() ? nullptr : Type->getAs<TypedefType>()) {
      if (Operators.contains(Alias->getDecl()))
        return Alias->getDecl();
      Type = Alias->desugar();
    }
    return nullptr;
  }

  bool readOperator(const CallSyntax &Call) {
    const Expr *Object = Call.Callee->IgnoreParenImpCasts();
    if (isUndeclared(Object) && namesOperator(Call.NameAt)) {
      addOperator(Call.NameAt, Call.Name);
      return true;
    }
    if (const auto *Member = dyn_cast<CXXDependentScopeMemberExpr>(Object)) {
      if (Member->isImplicitAccess() || !models::LaunchingFunctions.matches(Call.Name))
        return false;
      Object = Member->getBase();
    } else if (isa<OverloadExpr>(Object) && Call.Name.empty() && !Call.Arguments.empty()) {
      Object = Call.Arguments.front();
    }
    const TypedefNameDecl *StandIn = Object ? operatorOf(Object->getType()) : nullptr;
    if (StandIn) {
      Called.insert(StandIn);
      addOperator(Call.NameAt, nameOf(StandIn));
    }
    return StandIn;
  }

  /// The missing header whose name has most in common with a class's.
  void addOperator(SourceLocation At, StringRef Name) {
    std::string Stem = "/" + llvm::convertToSnakeFromCamelCase(Name) + ".";
    auto Rank = [&](StringRef Message) {
      bool IsLibrarys = models::FollowedHeaders.matches(Message.ltrim('\''));
      return std::tuple(Message.contains(Stem), IsLibrarys && Message.contains("/device/"),
                        IsLibrarys);
    };
    auto Header = llvm::max_element(Unit.MissingHeaders,
                                    [&](StringRef A, StringRef B) { return Rank(A) < Rank(B); });
    std::string Cause = "CUTLASS's '" + Name.str() + "' is not declared";
    if (Header != Unit.MissingHeaders.end())
      Cause += ", as " + *Header + "; pass -I with CUTLASS's include folder";
    Found.push_back({At, Cause});
  }

  bool isLibrarys(const FunctionDecl *Function) const {
    return Unit.Context.getSourceManager().isInSystemHeader(Function->getLocation());
  }

  /// Why the launch cannot be seen that a call makes of its argument at that position. Empty if it
  /// can be, or if the call is unlikely to make one.
  std::string causeOf(const CallSyntax &Call, size_t Position, StringRef Kernel,
                      unsigned Hops) const {
    if (isLaunchFunction(Call.Name) || launcherOf(Unit, Call) ||
        Call.Name.starts_with(marker::Prefix))
      return "";
    llvm::SmallVector<const FunctionDecl *, 2> Callees = candidatesOf(Call);
    for (const FunctionDecl *Each : Callees) {
      if (Unit.Followed.contains(Each->getLocation()))
        return "";
      if (const FunctionDecl *Definition = definitionOf(Each); Definition && !isLibrarys(Each))
        return Hops < MaxHops ? causeWithin(Definition, Position, Kernel, Hops + 1) : "";
    }
    if (!Call.Name.starts_with_insensitive("launch") &&
        models::LaunchSizingParts.matches(Call.Name.lower()))
      return "";
    bool SoundsLikeLaunch = models::LaunchWords.matches(Call.Name);
    bool IsCalledByName = !Callees.empty() || isUndeclared(Call.Callee) ||
                          isa<CXXDependentScopeMemberExpr, OverloadExpr>(Call.Callee);
    if (Call.Name.empty() || !IsCalledByName || llvm::any_of(Callees, isKernel) ||
        (!SoundsLikeLaunch &&
         (Call.Arguments.size() < 3 || models::NoLaunchWords.matches(Call.Name) ||
          llvm::any_of(Callees, [&](const FunctionDecl *Each) { return isLibrarys(Each); }))))
      return "";
    std::string Name = qualifiedNameOf(Unit, Call);
    if (StringRef(Name).contains("::") && models::FollowedNamespaces.matches(Name))
      for (StringRef Header : Unit.MissingHeaders)
        if (models::FollowedHeaders.matches(Header.ltrim('\'')))
          return llvm::formatv(
              "'{0}' is not declared, as {1}; pass -I with CUTLASS's include folder", Name, Header);
    return llvm::formatv("'{0}' is handed to '{1}', whose code is out of sight; if that launches "
                         "it, add '{1}: {2}' under 'launchers:' in .launchlint.yaml",
                         Kernel, Name, likelyRow(Call, Position));
  }

  std::string causeWithin(const FunctionDecl *Helper, size_t Position, StringRef Kernel,
                          unsigned Hops) const {
    if (const FunctionDecl *Pattern = Helper->getTemplateInstantiationPattern())
      Helper = definitionOf(Pattern);
    if (!Helper || Position >= Helper->getNumParams())
      return "";
    std::string Cause;
    forEachCall(Helper->getBody(), [&](const CallSyntax &Inner) {
      for (auto [Onward, Argument] : llvm::enumerate(Inner.Arguments)) {
        const auto *Name = Argument ? dyn_cast<DeclRefExpr>(bareArgument(Argument)) : nullptr;
        if (Name && Name->getDecl() == Helper->getParamDecl(Position) && Cause.empty())
          Cause = causeOf(Inner, Onward, Kernel, Hops);
      }
    });
    return Cause;
  }

  /// The stand-ins of operators' types, with where each is first written.
  llvm::MapVector<const TypedefNameDecl *, SourceLocation> Operators;
  llvm::DenseSet<const TypedefNameDecl *> Called;
};

} // namespace

std::vector<WrittenLaunch> writtenLaunchesOf(const ParsedUnit &Unit) {
  return std::move(Finder(Unit).Found);
}

} // namespace launchlint
