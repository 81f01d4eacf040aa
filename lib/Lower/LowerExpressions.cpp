#include "Lower/CodeLowerer.h"
#include "Lower/LauncherCalls.h"
#include "Model/LaunchApi.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;
using launchlint::ir::Opcode;

namespace launchlint {
namespace {

/// Expressions within expressions. The interpreter gives up before this.
constexpr unsigned MaxDepth = 1'600;

/// The operand of an expression that means no more than it.
const Expr *wrappedIn(const Expr *Code) {
  if (const auto *Cast = dyn_cast<ImplicitCastExpr>(Code)) {
    bool IsIdle = Cast->getCastKind() == CK_NoOp
                      ? Cast->getValueKind() == Cast->getSubExpr()->getValueKind()
                      : llvm::is_contained({CK_FunctionToPointerDecay, CK_BuiltinFnToFnPtr,
                                            CK_ConstructorConversion, CK_UserDefinedConversion},
                                           Cast->getCastKind());
    return IsIdle ? Cast->getSubExpr() : nullptr;
  }
  if (const auto *Parenthesised = dyn_cast<ParenExpr>(Code))
    return Parenthesised->getSubExpr();
  if (const auto *Full = dyn_cast<FullExpr>(Code))
    return Full->getSubExpr();
  if (const auto *Substituted = dyn_cast<SubstNonTypeTemplateParmExpr>(Code))
    return Substituted->getReplacement();
  if (const auto *Argument = dyn_cast<CXXDefaultArgExpr>(Code))
    return Argument->getExpr();
  if (const auto *Member = dyn_cast<CXXDefaultInitExpr>(Code))
    return Member->getExpr();
  if (const auto *Literal = dyn_cast<CompoundLiteralExpr>(Code))
    return Literal->isInstantiationDependent() ? nullptr : Literal->getInitializer();
  if (const auto *Rewritten = dyn_cast<CXXRewrittenBinaryOperator>(Code))
    return Rewritten->getSemanticForm();
  if (const auto *Copy = dyn_cast<ArrayInitLoopExpr>(Code))
    return Copy->getCommonExpr()->getSourceExpr();
  const auto *List = dyn_cast<InitListExpr>(Code);
  bool IsOneItem = List && List->isSemanticForm() && !List->getType()->isVoidType() &&
                   !List->isTypeDependent() && List->getNumInits() == 1 &&
                   (List->isGLValue() || List->isTransparent());
  return IsOneItem ? List->getInit(0) : nullptr;
}

ir::Operator operatorOf(UnaryOperatorKind Written) {
  using enum ir::Operator;
  static constexpr std::pair<UnaryOperatorKind, ir::Operator> Table[] = {{UO_AddrOf, Address},
                                                                         {UO_Deref, Dereference},
                                                                         {UO_Minus, Negate},
                                                                         {UO_Plus, Plus},
                                                                         {UO_Extension, Plus}};
  for (auto [Each, Means] : Table)
    if (Each == Written)
      return Means;
  ir::Operator Means = launchlint::operatorOf(UnaryOperator::getOverloadedOperator(Written));
  return Means == None ? Other : Means;
}

} // namespace

ir::Operator operatorOf(OverloadedOperatorKind Written) {
  using enum ir::Operator;
  static constexpr std::pair<OverloadedOperatorKind, ir::Operator> Table[] = {
      {OO_None, None},
      {OO_Plus, Add},
      {OO_Minus, Sub},
      {OO_Star, Mul},
      {OO_Slash, Div},
      {OO_Percent, Rem},
      {OO_LessLess, Shl},
      {OO_GreaterGreater, Shr},
      {OO_Amp, BitAnd},
      {OO_Pipe, BitOr},
      {OO_Caret, BitXor},
      {OO_EqualEqual, Equal},
      {OO_ExclaimEqual, Unequal},
      {OO_Less, Less},
      {OO_LessEqual, AtMost},
      {OO_Greater, Greater},
      {OO_GreaterEqual, AtLeast},
      {OO_AmpAmp, And},
      {OO_PipePipe, Or},
      {OO_Comma, Comma},
      {OO_Equal, Assign},
      {OO_Call, Call},
      {OO_Subscript, Subscript},
      {OO_Arrow, Arrow},
      {OO_Exclaim, Not},
      {OO_Tilde, Complement},
      {OO_PlusPlus, Increment},
      {OO_MinusMinus, Decrement}};
  for (auto [Each, Means] : Table)
    if (Each == Written)
      return Means;
  return Other;
}

ir::Node *CodeLowerer::make(Opcode Op, const Stmt *Source, ArrayRef<const ir::Node *> Operands) {
  while (!Operands.empty() && !Operands.back())
    Operands = Operands.drop_back();
  ir::Node *Made = Into.make<ir::Node>({.Op = Op, .Operands = Into.list(Operands)});
  if (!Source)
    return Made;
  if (!isa<ImplicitValueInitExpr>(Source))
    Made->At = Into.later(
        [Places = &Lower.Places, Source] { return Places->spanOf(Source->getSourceRange()); });
  if (const auto *Value = dyn_cast<Expr>(Source); Value && Made->isExpression()) {
    Made->Type = Lower.type(Value->getType());
    Made->IsLvalue = Value->isLValue();
    Made->IsXvalue = Value->isXValue();
    Made->IsUntyped = Value->isTypeDependent();
    Made->IsBroken = Value->containsErrors();
    Made->IsIncomplete = Made->IsBroken || Value->isInstantiationDependent();
    Made->IsRecovered = isa<RecoveryExpr>(Value);
    Made->Expands = isa<PackExpansionExpr, DesignatedInitExpr>(Value);
  }
  return Made;
}

ir::Node *CodeLowerer::unwrapped(const Expr *Source) {
  if (!Source)
    return nullptr;
  const Expr *const Written = Source, *Outermost = nullptr;
  bool IsDefault = isa<CXXDefaultArgExpr, CXXDefaultInitExpr>(Source), IsParenthesised = false;
  for (; const Expr *Inner = wrappedIn(Source); Source = Inner) {
    IsParenthesised |= isa<ParenExpr>(Source);
    if (!Outermost && isa<ParenExpr, CompoundLiteralExpr, InitListExpr>(Source))
      Outermost = Source;
  }
  llvm::SaveAndRestore Deeper(Depth, Depth + 1);
  ir::Node *Made = Depth > MaxDepth ? make(Opcode::TooDeep, Source) : byKind(Source);
  Made->IsLiteral &= Source == Written;
  Made->IsDefault = IsDefault;
  Made->IsParenthesised = IsParenthesised;
  if (Outermost)
    Made->Outer = Lower.mark(Outermost->getSourceRange());
  return Made;
}

CodeLowerer::Nodes CodeLowerer::expressions(ArrayRef<const Expr *> Sources) {
  Nodes Lowered;
  for (const Expr *Each : Sources)
    Lowered.push_back(Each ? expression(Each) : unknown(nullptr, "could not be parsed"));
  return Lowered;
}

CodeLowerer::Nodes CodeLowerer::operandsOf(const Stmt *Source) {
  Nodes Lowered;
  for (const Stmt *Part : Source->children())
    if (const auto *Operand = dyn_cast_or_null<Expr>(Part))
      Lowered.push_back(expression(Operand));
  return Lowered;
}

ir::Node *CodeLowerer::unknown(const Expr *Source, StringRef Reason) {
  ir::Node *Made = make(Opcode::Unknown, Source);
  Made->Name = Reason;
  return Made;
}

ir::Node *CodeLowerer::constant(const std::optional<llvm::APSInt> &Value, const Expr *Source) {
  std::optional<int64_t> Bits = bitsOf(Value);
  if (!Bits)
    return unknown(Source,
                   Value ? "is wider than 64 bits" : "depends on a name that is not declared");
  ir::Node *Made = make(Opcode::Integer, Source);
  Made->Value = *Bits;
  return Made;
}

const ir::Node *CodeLowerer::integer(const llvm::APSInt &Value, QualType Type) {
  ir::Node *Made = constant(Value, nullptr);
  Made->Type = Lower.type(Type);
  return Made;
}

const ir::Node *CodeLowerer::name(const ValueDecl *Declared) {
  return named(make(Opcode::Name, nullptr), Declared);
}

ir::Node *CodeLowerer::named(ir::Node *Made, const ValueDecl *Declared) {
  const ir::Declaration *Meant = Lower.declaration(Declared);
  Made->Refers = Meant;
  Made->Name = Meant ? Meant->Name : Into.text(nameOf(Declared));
  return Made;
}

ir::Node *CodeLowerer::lookup(ir::Node *Made, DeclarationName Name, QualType Scope,
                              ArrayRef<TemplateArgumentLoc> Arguments, const OverloadExpr *Found) {
  auto *Looked = Into.make<ir::Lookup>();
  Looked->Name = Into.text(Name.getAsString());
  Looked->Scope = Lower.writtenType(Scope);
  Looked->Arguments = Lower.arguments(
      llvm::map_to_vector(Arguments, [](const auto &Each) { return Each.getArgument(); }));
  if (Found) {
    llvm::SmallVector<const ir::Function *> Candidates;
    for (const NamedDecl *Each : Found->decls()) {
      Looked->IsOwn |= !Lower.Places.isSystem(Each->getUnderlyingDecl()->getLocation());
      if (const FunctionDecl *Function = Each->getUnderlyingDecl()->getAsFunction())
        Candidates.push_back(Lower.function(Function));
    }
    Looked->Candidates = Into.list(Candidates);
    Looked->IsDeclared = Found->getNumDecls() > 0;
  }
  Looked->HasArguments = Found ? Found->hasExplicitTemplateArgs() : !Arguments.empty();
  Made->Refers = Looked;
  Made->Name = Name.isIdentifier() ? Looked->Name : "";
  return Made;
}

ir::Node *CodeLowerer::byKind(const Expr *Source) {
  if (ir::Node *Made = object(Source))
    return Made;
  if (std::optional<CallSyntax> Syntax = asCall(Source))
    return call(Source, *Syntax);
  if (const auto *Binary = dyn_cast<BinaryOperator>(Source))
    return binary(Binary->getOpcode(), Binary->getLHS(), Binary->getRHS(), Source);
  switch (Source->getStmtClass()) {
  case Stmt::IntegerLiteralClass: {
    ir::Node *Made = constant(llvm::APSInt(cast<IntegerLiteral>(Source)->getValue()), Source);
    Made->Refers = Lower.macroUse(macroLiteralIn(Source));
    return Made;
  }
  case Stmt::CXXBoolLiteralExprClass: {
    ir::Node *Made =
        constant(llvm::APSInt::get(cast<CXXBoolLiteralExpr>(Source)->getValue()), Source);
    Made->IsLiteral = true;
    return Made;
  }
  case Stmt::FloatingLiteralClass: {
    ir::Node *Made = make(Opcode::Real, Source);
    Made->Real = cast<FloatingLiteral>(Source)->getValueAsApproximateDouble();
    return Made;
  }
  case Stmt::StringLiteralClass: {
    const auto *Text = cast<StringLiteral>(Source);
    ir::Node *Made = make(Opcode::Text, Source);
    Made->IsCut = Text->getCharByteWidth() != 1 || Text->getBytes().contains('\0');
    Made->Name = Into.text(Made->IsCut ? "" : Text->getBytes());
    return Made;
  }
  case Stmt::CXXNullPtrLiteralExprClass:
  case Stmt::GNUNullExprClass:
  case Stmt::ImplicitValueInitExprClass:
  case Stmt::CXXScalarValueInitExprClass:
    return make(Opcode::Zero, Source);
  case Stmt::CXXThisExprClass:
    return make(Opcode::This, Source);
  case Stmt::DeclRefExprClass:
    return named(make(Opcode::Name, Source), cast<DeclRefExpr>(Source)->getDecl());
  case Stmt::MemberExprClass: {
    const auto *Member = cast<MemberExpr>(Source);
    ir::Node *Made = make(Opcode::Member, Source, expression(Member->getBase()));
    Made->IsArrow = Member->isArrow();
    Made->IsQualified = Member->hasQualifier();
    return named(Made, Member->getMemberDecl());
  }
  case Stmt::DependentScopeDeclRefExprClass: {
    const auto *Name = cast<DependentScopeDeclRefExpr>(Source);
    NestedNameSpecifier Scope = Name->getQualifier();
    bool IsInType = Scope.getKind() == NestedNameSpecifier::Kind::Type;
    return lookup(make(Opcode::ScopedName, Source), Name->getDeclName(),
                  IsInType ? QualType(Scope.getAsType(), 0) : QualType(),
                  Name->template_arguments());
  }
  case Stmt::UnresolvedLookupExprClass:
  case Stmt::UnresolvedMemberExprClass: {
    const auto *Found = cast<OverloadExpr>(Source);
    const auto *Member = dyn_cast<UnresolvedMemberExpr>(Source);
    ir::Node *Made =
        make(Opcode::Overloads, Source,
             expression(Member && !Member->isImplicitAccess() ? Member->getBase() : nullptr));
    Made->IsMember = Member != nullptr;
    Made->IsArrow = Member && Member->isArrow();
    return lookup(Made, Found->getName(), QualType(), Found->template_arguments(), Found);
  }
  case Stmt::CXXDependentScopeMemberExprClass: {
    const auto *Member = cast<CXXDependentScopeMemberExpr>(Source);
    ir::Node *Made = make(Opcode::MemberNamed, Source,
                          expression(Member->isImplicitAccess() ? nullptr : Member->getBase()));
    Made->IsArrow = Member->isArrow();
    return lookup(Made, Member->getMember(), Member->getBaseType(), Member->template_arguments());
  }
  case Stmt::ArraySubscriptExprClass: {
    const auto *Element = cast<ArraySubscriptExpr>(Source);
    bool IsResolved = !Element->isTypeDependent();
    return make(Opcode::Index, Source,
                expressions({IsResolved ? Element->getBase() : Element->getLHS(),
                             IsResolved ? Element->getIdx() : Element->getRHS()}));
  }
  case Stmt::UnaryOperatorClass:
    return unary(cast<UnaryOperator>(Source)->getOpcode(),
                 cast<UnaryOperator>(Source)->getSubExpr(), Source);
  case Stmt::UnaryExprOrTypeTraitExprClass: {
    const auto *Size = cast<UnaryExprOrTypeTraitExpr>(Source);
    if (Size->getKind() != UETT_SizeOf)
      return constant(constantOf(Lower.Context, Size), Source);
    ir::Node *Made = make(Opcode::SizeOf, Source);
    Made->Refers = Lower.type(Size->getTypeOfArgument().getNonReferenceType());
    return Made;
  }
  case Stmt::ConditionalOperatorClass:
    return make(Opcode::Choose, Source, operandsOf(Source));
  case Stmt::BinaryConditionalOperatorClass: {
    const auto *Choice = cast<BinaryConditionalOperator>(Source);
    return make(Opcode::OrElse, Source, expressions({Choice->getCommon(), Choice->getFalseExpr()}));
  }
  case Stmt::LambdaExprClass:
    return lambda(cast<LambdaExpr>(Source));
  case Stmt::StmtExprClass:
    if (std::optional<ChevronSyntax> Syntax = asChevrons(Source))
      return launch(Source, *Syntax);
    return make(Opcode::Scope, Source, block(cast<StmtExpr>(Source)->getSubStmt()));
  case Stmt::CXXThrowExprClass:
    return make(Opcode::Throw, Source, operandsOf(Source));
  default:
    if (!Source->getType().isNull() && Source->getType()->isIntegralOrEnumerationType())
      if (std::optional<llvm::APSInt> Value = constantOf(Lower.Context, Source))
        return constant(Value, Source);
    return make(Opcode::Opaque, Source, operandsOf(Source));
  }
}

ir::Node *CodeLowerer::unary(UnaryOperatorKind Operator, const Expr *Operand, const Expr *Source) {
  ir::Node *Made = make(Opcode::Unary, Source, expression(Operand));
  Made->Applies = operatorOf(Operator);
  Made->IsPostfix = UnaryOperator::isPostfix(Operator);
  return Made;
}

ir::Node *CodeLowerer::binary(BinaryOperatorKind Operator, const Expr *Left, const Expr *Right,
                              const Expr *Source) {
  bool Assigns = BinaryOperator::isAssignmentOp(Operator);
  ir::Node *Made =
      make(Assigns ? Opcode::Assign : Opcode::Binary, Source, expressions({Left, Right}));
  if (BinaryOperator::isCompoundAssignmentOp(Operator))
    Operator = BinaryOperator::getOpForCompoundAssignment(Operator);
  if (Operator != BO_Assign)
    Made->Applies = BinaryOperator::isPtrMemOp(Operator)
                        ? ir::Operator::PointerToMember
                        : operatorOf(BinaryOperator::getOverloadedOperator(Operator));
  Made->IsIdle = Operator == BO_Comma && !Left->getType()->isVoidType() &&
                 !Left->HasSideEffects(Lower.Context, /*IncludePossibleEffects=*/false);
  return Made;
}

ir::Node *CodeLowerer::call(const Expr *Source, const CallSyntax &Syntax) {
  if (const LauncherRow *Row = launcherOf(Lower.Unit, Syntax))
    return launcherCall(Source, Syntax, *Row);
  const auto *Resolved = dyn_cast<CallExpr>(Source);
  const FunctionDecl *Callee = Resolved ? Resolved->getDirectCallee() : nullptr;
  const auto *Operator = dyn_cast<CXXOperatorCallExpr>(Source);
  OverloadedOperatorKind Kind = Operator ? Operator->getOperator() : OO_None;
  // Clang writes an operator on dependent operands as a call if any overload of it is in sight.
  if (!Callee && !llvm::is_contained(
                     {OO_None, OO_Call, OO_Subscript, OO_Arrow, OO_ArrowStar, OO_Coawait}, Kind)) {
    if (Kind == OO_PlusPlus || Kind == OO_MinusMinus || Operator->getNumArgs() == 1)
      return unary(UnaryOperator::getOverloadedOpcode(Kind, Operator->getNumArgs() == 2),
                   Operator->getArg(0), Source);
    return binary(BinaryOperator::getOverloadedOpcode(Kind), Operator->getArg(0),
                  Operator->getArg(1), Source);
  }
  Nodes Operands{expression(Syntax.Callee)};
  Operands.append(expressions(Syntax.Arguments));
  ir::Node *Made = make(Opcode::Call, Source, Operands);
  Made->Applies = operatorOf(Kind);
  Made->Name = ir::nameIn(Operands[0]);
  if (isLaunchFunction(Made->Name) || callsLibraryLaunch(Lower.Unit, Syntax))
    Made->Refers = Lower.site(Syntax.NameAt, Source->getBeginLoc());
  // The project's own functions are run instead, so that their results have a lineage.
  if (const ir::Function *Lowered = ir::calleeOf(Made);
      Callee && Lowered && (Lowered->IsImplicit || Lowered->HasSystemCode) &&
      (Callee->isConstexpr() || Callee->getBuiltinID()) &&
      Source->getType()->isIntegralOrEnumerationType())
    if (std::optional<int64_t> Result = bitsOf(constantOf(Lower.Context, Source))) {
      Made->IsFolded = true;
      Made->Value = *Result;
    }
  return Made;
}

ir::Node *CodeLowerer::launch(const Expr *Source, const ChevronSyntax &Syntax) {
  Nodes Operands;
  for (const VarDecl *Slot : {Syntax.Grid, Syntax.Block, Syntax.Shared}) {
    ir::Node *Size =
        Slot ? make(Opcode::Initialise, nullptr, expression(Slot->getInit())) : nullptr;
    if (Size)
      Size->Type = Lower.type(Slot->getType());
    Operands.push_back(Size);
  }
  Operands.push_back(expression(Syntax.Kernel));
  if (Syntax.Call)
    Operands.append(expressions(Syntax.Call->Arguments));
  ir::Node *Made = make(Opcode::Launch, Source, Operands);
  Made->Refers = Lower.site(Syntax.At, Source->getBeginLoc());
  Made->HasArguments = Syntax.Call.has_value();
  Made->LacksTemplateArguments = Syntax.LacksTemplateArguments;
  return Made;
}

ir::Node *CodeLowerer::lambda(const LambdaExpr *Source) {
  Nodes Captures;
  for (const LambdaCapture &Each : Source->captures()) {
    if (Each.capturesVLAType())
      continue;
    const ValueDecl *Variable = Each.capturesVariable() ? Each.getCapturedVar() : nullptr;
    const Expr *Given = Source->isInitCapture(&Each) ? cast<VarDecl>(Variable)->getInit() : nullptr;
    ir::Node *Capture = make(Opcode::Capture, nullptr, expression(Given));
    Capture->Refers = Lower.variable(Variable);
    Capture->Copies = Each.getCaptureKind() == LCK_ByCopy || Each.getCaptureKind() == LCK_StarThis;
    Captures.push_back(Capture);
  }
  ir::Node *Made = make(Opcode::Lambda, Source, Captures);
  Made->Refers = Lower.function(Source->getCallOperator());
  Made->IsMutable = Source->isMutable();
  // In a template, Clang has not worked out what is captured implicitly.
  if (Source->getLambdaClass()->isDependentContext()) {
    Made->Copies = Source->getCaptureDefault() == LCD_ByCopy;
    Made->RefersToAll = Source->getCaptureDefault() == LCD_ByRef;
  }
  return Made;
}

} // namespace launchlint
