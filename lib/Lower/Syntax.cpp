#include "Lower/Syntax.h"
#include "Frontend/ParsedUnit.h"
#include "clang/AST/Attr.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace launchlint {
namespace {

bool namesFunction(const Expr *Code) {
  Code = Code->IgnoreParenImpCasts();
  if (const auto *Reference = dyn_cast<DeclRefExpr>(Code))
    return isa<FunctionDecl>(Reference->getDecl());
  if (const auto *Member = dyn_cast<MemberExpr>(Code))
    return isa<FunctionDecl>(Member->getMemberDecl());
  return isa<OverloadExpr>(Code);
}

bool hasErrorsInLayout(const RecordDecl *Record) {
  if (!Record->lookup(&Record->getASTContext().Idents.get(marker::Unsized)).empty())
    return true;
  return Record->isInvalidDecl() || llvm::any_of(Record->fields(), [](const FieldDecl *Field) {
           const RecordDecl *Inner =
               Field->getType()->getBaseElementTypeUnsafe()->getAsRecordDecl();
           return Field->isInvalidDecl() || Field->getType()->isDependentType() ||
                  (Inner && hasErrorsInLayout(Inner));
         });
}

/// As `void die() { log(); abort(); }` does.
bool endsByStopping(const FunctionDecl *Function) {
  const auto *Body = dyn_cast_or_null<CompoundStmt>(Function->getBody());
  const auto *Last = Body && !Body->body_empty() ? dyn_cast<Expr>(Body->body_back()) : nullptr;
  const auto *Call = dyn_cast_or_null<CallExpr>(Last ? Last->IgnoreImplicit() : nullptr);
  return Function->isNoReturn() ||
         (Call && Call->getDirectCallee() && Call->getDirectCallee()->isNoReturn());
}

bool stops(const Stmt *Code) {
  if (!Code)
    return false;
  const auto *Call = dyn_cast<CallExpr>(Code);
  return isa<CXXThrowExpr>(Code) ||
         (Call && Call->getDirectCallee() && endsByStopping(Call->getDirectCallee())) ||
         llvm::any_of(Code->children(), stops);
}

} // namespace

std::optional<CallSyntax> asCall(const Stmt *Code) {
  CallSyntax Call;
  if (const auto *Resolved = dyn_cast<CallExpr>(Code)) {
    Call = {Resolved->getCallee(), {Resolved->getArgs(), Resolved->getNumArgs()}};
  } else if (const auto *Broken = dyn_cast<RecoveryExpr>(Code)) {
    ArrayRef<const Expr *> Parts = Broken->subExpressions();
    if (Parts.empty() || !namesFunction(Parts.front()))
      return std::nullopt;
    Call = {Parts.front(), Parts.drop_front()};
  } else {
    return std::nullopt;
  }
  Call.Name = nameIn(Call.Callee);
  Call.NameAt = Call.Callee->IgnoreParenImpCasts()->getExprLoc();
  return Call;
}

std::optional<ChevronSyntax> asChevrons(const Stmt *Code) {
  const auto *Whole = dyn_cast<StmtExpr>(Code);
  if (!Whole)
    return std::nullopt;
  ChevronSyntax Launch;
  unsigned Names = 0;
  for (const Stmt *Part : Whole->getSubStmt()->body()) {
    if (const auto *Declares = dyn_cast<DeclStmt>(Part)) {
      const auto *Variable = dyn_cast<VarDecl>(*Declares->decl_begin());
      StringRef Name = nameOf(Variable);
      if (Name == marker::Launch)
        Launch.At = Variable->getLocation();
      for (auto [Marker, Slot] : {std::pair{marker::Grid, &Launch.Grid},
                                  {marker::Block, &Launch.Block},
                                  {marker::Shared, &Launch.Shared}})
        if (Name == Marker)
          *Slot = Variable;
    }
    if (Launch.At.isInvalid())
      return std::nullopt;
    const auto *Expression = dyn_cast<Expr>(Part);
    std::optional<CallSyntax> Call =
        Expression ? asCall(Expression->IgnoreImplicit()) : std::nullopt;
    if (Call && Call->Name != marker::Kernel) {
      Launch.Call = Call;
      Launch.Kernel = Call->Callee;
    } else if (Call && !Call->Arguments.empty()) {
      Launch.Kernel = Call->Arguments.back();
      ++Names;
    }
  }
  Launch.LacksTemplateArguments = !Launch.Call && Names == 1;
  return Launch.At.isValid() ? std::optional(Launch) : std::nullopt;
}

bool isUndeclared(const Expr *Name) {
  const auto *Reference = dyn_cast<DeclRefExpr>(Name->IgnoreParenImpCasts());
  return Reference && Reference->getDecl()->isImplicit() && Reference->isTypeDependent();
}

StringRef nameOf(const NamedDecl *Declaration) {
  return Declaration && Declaration->getIdentifier() ? Declaration->getName() : "";
}

StringRef nameIn(const Expr *Reference) {
  Reference = Reference->IgnoreParenImpCasts();
  DeclarationName Name;
  if (const auto *Resolved = dyn_cast<DeclRefExpr>(Reference))
    Name = Resolved->getDecl()->getDeclName();
  else if (const auto *Member = dyn_cast<MemberExpr>(Reference))
    Name = Member->getMemberDecl()->getDeclName();
  else if (const auto *Overloads = dyn_cast<OverloadExpr>(Reference))
    Name = Overloads->getName();
  else if (const auto *Dependent = dyn_cast<CXXDependentScopeMemberExpr>(Reference))
    Name = Dependent->getMember();
  else if (const auto *Scoped = dyn_cast<DependentScopeDeclRefExpr>(Reference))
    Name = Scoped->getDeclName();
  const IdentifierInfo *Identifier = Name.getAsIdentifierInfo();
  return Identifier ? Identifier->getName() : "";
}

StringRef classNameOf(QualType Type) {
  if (Type.isNull())
    return "";
  if (QualType Pointee = Type->getPointeeType(); !Pointee.isNull())
    Type = Pointee;
  if (const RecordDecl *Record = Type->getAsRecordDecl())
    return nameOf(Record);
  const auto *Dependent = Type->getAs<TemplateSpecializationType>();
  return Dependent ? nameOf(Dependent->getTemplateName().getAsTemplateDecl()) : "";
}

StringRef spellingOf(const NamedDecl *Declared) {
  if (isa<CXXConstructorDecl, CXXDestructorDecl>(Declared))
    return nameOf(cast<CXXMethodDecl>(Declared)->getParent());
  return nameOf(Declared).empty() ? "operator" : nameOf(Declared);
}

const FunctionDecl *definitionOf(const FunctionDecl *Function) {
  const FunctionDecl *Definition = nullptr;
  if (Function->hasBody(Definition) && Definition->getBody())
    return Definition;
  if (hasMarker(Function, marker::PastEnd))
    return nullptr;
  const FunctionDecl *Pattern = Function->getTemplateInstantiationPattern();
  // A method template of an instantiated class has its body in the class's template.
  if (const FunctionTemplateDecl *Own = Function->getDescribedFunctionTemplate();
      !Pattern && Own && Own->getInstantiatedFromMemberTemplate() && !Own->isMemberSpecialization())
    return definitionOf(Own->getInstantiatedFromMemberTemplate()->getTemplatedDecl());
  return Pattern && Pattern->hasBody(Definition) && Definition->getBody() ? Definition : nullptr;
}

const ClassTemplateDecl *classTemplateOf(const TemplateSpecializationType *Written) {
  return Written
             ? dyn_cast_or_null<ClassTemplateDecl>(Written->getTemplateName().getAsTemplateDecl())
             : nullptr;
}

const CXXRecordDecl *solePatternOf(const Type *Written) {
  const ClassTemplateDecl *Template =
      classTemplateOf(dyn_cast<TemplateSpecializationType>(Written));
  if (!Template)
    return nullptr;
  llvm::SmallVector<ClassTemplatePartialSpecializationDecl *> Partials;
  Template->getPartialSpecializations(Partials);
  return Partials.empty() && !isSpecialised(Template)
             ? Template->getTemplatedDecl()->getDefinition()
             : nullptr;
}

bool mayNotReturn(const FunctionDecl *Function) {
  const FunctionDecl *Definition = definitionOf(Function);
  return Function->isNoReturn() || (Definition && stops(Definition->getBody()));
}

static const IntegerLiteral *largestMacroLiteral(const Stmt *Code) {
  if (const auto *Literal = dyn_cast_or_null<IntegerLiteral>(Code))
    return Literal->getLocation().isMacroID() && Literal->getValue().ugt(1) ? Literal : nullptr;
  const IntegerLiteral *Largest = nullptr;
  if (Code)
    for (const Stmt *Part : Code->children())
      if (const IntegerLiteral *Each = largestMacroLiteral(Part);
          Each && (!Largest || Each->getValue().ugt(Largest->getValue().getLimitedValue())))
        Largest = Each;
  return Largest;
}

SourceLocation macroLiteralIn(const Stmt *Code) {
  const IntegerLiteral *Found = largestMacroLiteral(Code);
  return Found ? Found->getLocation() : SourceLocation();
}

bool hasMutableFields(QualType Type) {
  const CXXRecordDecl *Class = Type->getAsCXXRecordDecl();
  return Class && Class->hasDefinition() && Class->hasMutableFields() && !Class->isInStdNamespace();
}

bool hasUnknownBase(const CXXRecordDecl *Class) {
  return Class && Class->hasDefinition() &&
         llvm::any_of(Class->bases(), [](const CXXBaseSpecifier &Base) {
           const CXXRecordDecl *Parent = Base.getType()->getAsCXXRecordDecl();
           return !Parent || nameOf(Parent) == marker::UnknownBase || hasUnknownBase(Parent);
         });
}

bool hasMarker(const Decl *Declaration, StringRef Marker) {
  return llvm::any_of(Declaration->specific_attrs<AnnotateAttr>(),
                      [&](const AnnotateAttr *Each) { return Each->getAnnotation() == Marker; });
}

bool isKernel(const FunctionDecl *Function) {
  return llvm::any_of(Function->redecls(), [](const FunctionDecl *Each) {
    return hasMarker(Each, marker::GlobalFunction);
  });
}

bool isShared(const VarDecl *Variable) { return hasMarker(Variable, marker::SharedVariable); }

std::optional<int64_t> sizeOf(const ASTContext &Context, QualType Type) {
  if (Type.isNull() || Type->isDependentType() || Type->containsErrors() ||
      Type->isIncompleteType() || Type->isUndeducedType() || Type->isPlaceholderType() ||
      Type->isFunctionType() || !Type->isConstantSizeType())
    return std::nullopt;
  const RecordDecl *Record = Type->getBaseElementTypeUnsafe()->getAsRecordDecl();
  if (Record && hasErrorsInLayout(Record->getDefinitionOrSelf()))
    return std::nullopt;
  return Context.getTypeSizeInChars(Type).getQuantity();
}

std::optional<llvm::APSInt> constantOf(const ASTContext &Context, const Expr *Value) {
  Expr::EvalResult Result;
  // The `(a, b)` of a member's initialiser has no type until the member's is known.
  if (Value->getType().isNull() || Value->isInstantiationDependent() || Value->containsErrors() ||
      !Value->EvaluateAsInt(Result, Context))
    return std::nullopt;
  return Result.Val.getInt();
}

} // namespace launchlint
