#include "Analysis/Budgets.h"
#include "Analysis/Evaluator.h"
#include "Analysis/Library/Launches.h"
#include "Analysis/Library/Runtime.h"
#include "clang/AST/ASTContext.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace launchlint {
namespace {

constexpr llvm::StringLiteral BrokenReason = "depends on a name that is not declared";

/// The operand of an expression that means no more than it.
const Expr *wrappedIn(const Expr *Code) {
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
    return Literal->getInitializer();
  if (const auto *List = dyn_cast<CXXStdInitializerListExpr>(Code))
    return List->getSubExpr();
  if (const auto *Rewritten = dyn_cast<CXXRewrittenBinaryOperator>(Code))
    return Rewritten->getSemanticForm();
  if (const auto *Copy = dyn_cast<ArrayInitLoopExpr>(Code))
    return Copy->getCommonExpr()->getSourceExpr();
  return nullptr;
}

bool mayBeZeroed(const Value *Held) {
  const auto *Choice = dyn_cast<ChoiceValue>(Held);
  return Choice ? mayBeZeroed(Choice->Then) || mayBeZeroed(Choice->Else) : isa<ZeroValue>(Held);
}

} // namespace

const Value *Evaluator::evaluate(const Expr *Source) {
  if (!Source)
    return Make.unknown(Symbol::Untracked, "an expression", "could not be parsed");
  while (const Expr *Inner = wrappedIn(Source))
    Source = Inner;
  if (!Store.Now.isLive())
    return Make.zero();
  ++Steps;
  if (Nesting > budget::Nesting) {
    forgetVariables("is used in an expression that is nested too deeply");
    return untracked(nullptr, "is nested too deeply");
  }
  llvm::SaveAndRestore Deeper(Nesting, Nesting + 1);
  Reading ByExpression(*this);
  std::optional<CallSyntax> Syntax = asCall(Source);
  return traced(Syntax ? evaluateCall(Source, *Syntax) : dispatch(Source));
}

const Value *Evaluator::traced(const Value *Result) {
  constexpr Number LeastTelling = 16;
  const auto *Known = dyn_cast<NumberValue>(Result);
  if (InKernel || !Known || (Known->From && Known->From == Read))
    return Result;
  if (Known->From)
    Read = Terms.join(Read, Known->From);
  else if (!Known->Is->isConstant() || (!Read && Known->Is->Value >= LeastTelling))
    Read = Terms.keep(Lineage{.Left = Read, .Value = Known->Is});
  if (Known->From == Read)
    return Result;
  NumberValue *Made = Make.make(*Known);
  Made->From = Read;
  return Made;
}

const Value *Evaluator::evaluateInteger(const IntegerLiteral *Literal) {
  const Value *Result = literal(llvm::APSInt(Literal->getValue()), Literal->getType());
  SourceLocation InMacro = macroLiteralIn(Literal);
  if (InKernel || InMacro.isInvalid() || !isa<NumberValue>(Result))
    return Result;
  const Lineage *&Step = MacroSteps[Context.getSourceManager().getSpellingLoc(InMacro)];
  if (!Step)
    Step = Terms.keep(Lineage{.Value = cast<NumberValue>(Result)->Is});
  Read = Step;
  return Make.withLiteral(Result, InMacro);
}

const Value *Evaluator::dispatch(const Expr *Source) {
  if (const auto *Cast = dyn_cast<CastExpr>(Source))
    return evaluateCast(Cast);
  if (const auto *Binary = dyn_cast<BinaryOperator>(Source))
    return evaluateBinary(Binary->getOpcode(), Binary->getLHS(), Binary->getRHS(), Source);
  if (const auto *Construct = dyn_cast<CXXConstructExpr>(Source))
    return evaluateConstruct(Construct);
  switch (Source->getStmtClass()) {
  case Stmt::IntegerLiteralClass:
    return evaluateInteger(cast<IntegerLiteral>(Source));
  case Stmt::FloatingLiteralClass:
    return coerce(
        Make.integer(cast<FloatingLiteral>(Source)->getValueAsApproximateDouble(), DoubleType),
        Source->getType());
  case Stmt::StringLiteralClass: {
    const auto *Text = cast<StringLiteral>(Source);
    return Text->getCharByteWidth() == 1 && !Text->getBytes().contains('\0')
               ? Make.text(Text->getBytes())
               : untracked(nullptr, "is text");
  }
  case Stmt::CXXNullPtrLiteralExprClass:
  case Stmt::GNUNullExprClass:
  case Stmt::ImplicitValueInitExprClass:
  case Stmt::CXXScalarValueInitExprClass:
    return coerce(Make.zero(), Source->getType());
  case Stmt::DeclRefExprClass:
    return evaluateName(cast<DeclRefExpr>(Source)->getDecl(), Source);
  case Stmt::DependentScopeDeclRefExprClass:
    return evaluateDependentName(cast<DependentScopeDeclRefExpr>(Source));
  case Stmt::UnresolvedLookupExprClass:
    return chooseOverload(cast<OverloadExpr>(Source), std::nullopt);
  case Stmt::CXXThisExprClass:
    return thisPointer();
  case Stmt::MemberExprClass:
    return evaluateMember(cast<MemberExpr>(Source));
  case Stmt::CXXDependentScopeMemberExprClass:
    return evaluateDependentMember(cast<CXXDependentScopeMemberExpr>(Source));
  case Stmt::ArraySubscriptExprClass:
    return evaluateSubscript(cast<ArraySubscriptExpr>(Source));
  case Stmt::UnaryOperatorClass:
    return evaluateUnary(cast<UnaryOperator>(Source)->getOpcode(),
                         cast<UnaryOperator>(Source)->getSubExpr(), Source);
  case Stmt::UnaryExprOrTypeTraitExprClass:
    return evaluateSize(cast<UnaryExprOrTypeTraitExpr>(Source));
  case Stmt::ConditionalOperatorClass:
    return evaluateConditional(cast<ConditionalOperator>(Source));
  case Stmt::BinaryConditionalOperatorClass: {
    const auto *Choice = cast<BinaryConditionalOperator>(Source);
    const Value *First = coerce(valueOf(Choice->getCommon()), Choice->getType());
    return branch(
        Make.truth(First), [&] { return First; }, [&] { return valueOf(Choice->getFalseExpr()); });
  }
  case Stmt::CXXBindTemporaryExprClass: {
    const Value *Temporary = evaluate(cast<CXXBindTemporaryExpr>(Source)->getSubExpr());
    watchDestructor(Source->getType(), Temporary);
    accountForDestructors();
    return Temporary;
  }
  case Stmt::CXXInheritedCtorInitExprClass: {
    Call Made{.Site = Source, .Callee = cast<CXXInheritedCtorInitExpr>(Source)->getConstructor()};
    for (const ParmVarDecl *Parameter : Current->Definition->parameters())
      Made.Arguments.push_back(evaluateName(Parameter, Source));
    return runConstructor(Made, nullptr, /*Zeroed=*/false);
  }
  case Stmt::MaterializeTemporaryExprClass:
    return Store.allocate(valueOf(cast<MaterializeTemporaryExpr>(Source)->getSubExpr()),
                          {.IsScoped = true});
  case Stmt::InitListExprClass: {
    const auto *List = cast<InitListExpr>(Source);
    if (List->isSemanticForm() && !List->getType()->isVoidType() && !List->isTypeDependent() &&
        List->getNumInits() == 1 && (List->isGLValue() || List->isTransparent()))
      return evaluate(List->getInit(0));
    return evaluateList(List->getType(), List->inits(), List->getArrayFiller(),
                        List->getInitializedFieldInUnion());
  }
  case Stmt::CXXParenListInitExprClass: {
    const auto *List = cast<CXXParenListInitExpr>(Source);
    return evaluateList(List->getType(), List->getInitExprs(), List->getArrayFiller(),
                        List->getInitializedFieldInUnion());
  }
  case Stmt::CXXUnresolvedConstructExprClass: {
    const auto *Construct = cast<CXXUnresolvedConstructExpr>(Source);
    if (Construct->isListInitialization())
      return initialValue(Construct->getTypeAsWritten(), Construct->getArg(0));
    return construct(Construct->getTypeAsWritten(), {Construct->arg_begin(), Construct->arg_end()},
                     Source);
  }
  case Stmt::CXXNewExprClass:
    return evaluateNew(cast<CXXNewExpr>(Source));
  case Stmt::LambdaExprClass:
    return evaluateLambda(cast<LambdaExpr>(Source));
  case Stmt::StmtExprClass:
    if (std::optional<ChevronSyntax> Launch = asChevrons(Source)) {
      // Nothing is computed from a launch's arguments.
      llvm::SaveAndRestore Unread(Read);
      return evaluateChevrons(*this, Source, *Launch);
    }
    return executeBlock(cast<StmtExpr>(Source)->getSubStmt());
  case Stmt::CXXThrowExprClass:
    evaluateThrow(cast<CXXThrowExpr>(Source));
    return Make.zero();
  default:
    return evaluateOther(Source);
  }
}

const Value *Evaluator::evaluateOther(const Expr *Source) {
  if (!Source->getType().isNull() && Source->getType()->isIntegralOrEnumerationType())
    if (std::optional<llvm::APSInt> Constant = constantOf(Context, Source))
      return literal(*Constant, Source->getType());
  StringRef Reason = Source->containsErrors() ? BrokenReason : "is of a kind that is not followed";
  Call Made{.Site = Source, .IsBroken = true};
  for (const Stmt *Part : Source->children())
    if (const auto *Operand = dyn_cast_or_null<Expr>(Part))
      Made.Arguments.push_back(evaluate(Operand));
  Read = Terms.join(Read, readsOf(Made));
  forgetArguments(Made, /*IsPlain=*/false,
                  Source->containsErrors() ? Symbol::Unseen : Symbol::Untracked,
                  "is used in an expression that is not followed", Read);
  if (isa<CXXNewExpr>(Source))
    return Make.unknown(Symbol::Unseen, describe(Source), "is new memory");
  return untracked(Source, Reason);
}

const Value *Evaluator::load(const Value *From) {
  if (!InKernel) {
    const Value *Held = Store.load(From);
    if (const auto *Known = dyn_cast<NumberValue>(Held))
      Read = Terms.join(Read, Known->From);
    else if (const auto *Unknown = dyn_cast<UnknownValue>(Held); Unknown && Unknown->Text)
      Read = Terms.join(Read, Make.stepOf(Unknown));
    return Held;
  }
  return Store.load(Make.map(From, [&](const Value *Each) {
    const auto *Place = dyn_cast<SharedValue>(Each);
    if (!Place || !Place->Access)
      return Each;
    if (Place->Access->getType()->isArrayType())
      return moveInShared(Place, nullptr, QualType(), nullptr);
    noteAccess(Place);
    return untracked(nullptr, "is data in shared memory");
  }));
}

void Evaluator::store(const Value *Target, const Value *New, SourceLocation Where) {
  if (const auto *Place = dyn_cast<SharedValue>(Target))
    noteAccess(Place);
  else if (Store.Now.isLive())
    Store.store(Target, Make.stamp(New, Where));
}

const Value *Evaluator::literal(const llvm::APSInt &Integer, QualType Type) {
  std::optional<NumberType> As = numberTypeOf(Type);
  if (Integer.getBitWidth() > 64 || (!As && !Type->isDependentType()))
    return untracked(nullptr, "is wider than 64 bits");
  if (As && Integer.isNonNegative() && Integer.getActiveBits() < As->Bits)
    return Make.integer(Integer.getZExtValue(), *As);
  const Term *Exact = Integer.isSigned() ? Terms.constant(Integer.getSExtValue(), LongType)
                                         : Terms.constant(Integer.getZExtValue(), SizeType);
  return Make.number(Terms.convert(Exact, As.value_or(IntType)));
}

const Value *Evaluator::evaluateCast(const CastExpr *Cast) {
  const Expr *From = Cast->getSubExpr();
  if (Cast->getCastKind() == CK_Dependent && Cast->isPRValue() && !Cast->getType()->isVoidType()) {
    const Value *Converted = initialValue(Cast->getType(), From);
    return isa<NumberValue>(Converted) && !numberTypeOf(Cast->getType())
               ? untracked(Cast, "has a type that is not known")
               : Converted;
  }
  const Value *Operand = evaluate(From);
  switch (Cast->getCastKind()) {
  case CK_LValueToRValue:
  case CK_IntegralCast:
  case CK_IntegralToBoolean:
  case CK_IntegralToFloating:
  case CK_FloatingToIntegral:
  case CK_FloatingToBoolean:
  case CK_FloatingCast:
    return coerce(load(Operand), Cast->getType());
  case CK_PointerToBoolean:
    return Make.number(Make.isSet(Operand));
  case CK_NullToPointer:
  case CK_ToVoid:
    return Make.zero();
  case CK_ArrayToPointerDecay:
    if (isa<SharedValue, UnknownValue>(Operand))
      return load(Operand);
    return Store.addressOf(Store.member(Operand, Make.index(0)));
  case CK_DerivedToBase:
  case CK_UncheckedDerivedToBase:
    noteDerivedClass(Operand, From);
    if (!hasTangledFields(From->getBestDynamicClassType()))
      return Operand;
    break;
  case CK_BitCast:
    return reinterpret(Cast, Operand);
  case CK_NoOp:
  case CK_Dependent:
  case CK_BaseToDerived:
  case CK_ConstructorConversion:
  case CK_UserDefinedConversion:
  case CK_FunctionToPointerDecay:
  case CK_BuiltinFnToFnPtr:
    return Operand;
  default:
    break;
  }
  Store.escape(Operand);
  Read = Terms.join(Read, Make.lineageOf(Operand));
  return untracked(Cast, "is converted in a way that is not followed");
}

/// A pointer may go through `void *` and back; one that changes its type is not followed.
const Value *Evaluator::reinterpret(const CastExpr *Cast, const Value *Operand) {
  auto PointeeOf = [](QualType Pointer) {
    QualType Pointee = Pointer->getPointeeType();
    return Pointee.isNull() ? nullptr : Pointee->getCanonicalTypeUnqualified().getTypePtr();
  };
  const clang::Type *From = PointeeOf(Cast->getSubExpr()->getType());
  const clang::Type *To = PointeeOf(Cast->getType());
  return Make.map(Operand, [&](const Value *Each) -> const Value * {
    const auto *Pointer = dyn_cast<PointerValue>(Each);
    if (!Pointer)
      return To ? Each : untracked(Cast, "is reinterpreted");
    const clang::Type *Original = Pointer->Pointee ? Pointer->Pointee : From;
    if (To && (To->isVoidType() || To == Original ||
               (To->isPointerType() && Original && Original->isPointerType()))) {
      PointerValue *Made = Make.make(*Pointer);
      Made->Pointee = Original;
      return Made;
    }
    Store.forget(Each, Symbol::Untracked, "is reinterpreted");
    Store.escape(Each);
    return untracked(Cast, "is reinterpreted");
  });
}

const Value *Evaluator::evaluateSize(const UnaryExprOrTypeTraitExpr *Size) {
  if (Size->getKind() != UETT_SizeOf) {
    std::optional<llvm::APSInt> Constant = constantOf(Context, Size);
    return Constant ? literal(*Constant, Size->getType()) : untracked(Size, BrokenReason);
  }
  TypeValue Measured = resolve(Size->getTypeOfArgument().getNonReferenceType(), Current);
  if (std::optional<int64_t> Bytes = sizeOf(Context, QualType(Measured.Is, 0)))
    return Make.integer(*Bytes, SizeType);
  return Make.convert(untracked(Size, "is the size of a type that is not known"), SizeType);
}

const Value *Evaluator::evaluateMember(const MemberExpr *Member) {
  const Value *Base = Member->isArrow() ? valueOf(Member->getBase()) : evaluate(Member->getBase());
  const auto *Field = dyn_cast<FieldDecl>(Member->getMemberDecl());
  if (!Field)
    return evaluateName(Member->getMemberDecl(), Member);
  if (const auto *Place = dyn_cast<SharedValue>(Base))
    return sharedMember(Place, Member);
  const Value *Property = deviceField(Make, nameOf(Field->getParent()), nameOf(Field));
  if (Property && !Code.Index.isWritten(Field))
    return Store.allocate(Property);
  if (Field->isBitField() || Field->isInvalidDecl())
    return untracked(Member, "is a bit-field, or has a type that is not known");
  const Value *Object = Member->isArrow() ? Store.dereference(Base) : Base;
  applyClass(Object, Field);
  const Value *Part = Store.member(Object, keyOf(Field));
  // Where the code assigns to a device property, it holds only as the runtime left it.
  if (const auto *Held = Property ? dyn_cast<UnknownValue>(Store.load(Part)) : nullptr) {
    if (!Held->Reason.contains("GetDeviceProperties"))
      return untracked(Member, "is a device property that the code may have changed");
    if (!isa<ReferenceValue>(Part))
      return Property;
    Store.store(Part, Property);
  }
  if (const Value *Fixed = isa<UnknownValue>(Store.load(Part)) ? fixedValueOf(Field) : nullptr)
    return Store.allocate(Fixed, {.IsConst = true});
  if (!Field->getType()->isReferenceType())
    return Part;
  const Value *Referred = Store.load(Part);
  return isa<UnknownValue>(Referred) ? Store.dereference(Referred) : Referred;
}

const Value *Evaluator::evaluateDependentMember(const CXXDependentScopeMemberExpr *Member) {
  const Value *Base = Member->isImplicitAccess() ? thisPointer() : evaluate(Member->getBase());
  if (Member->isArrow() || Member->isImplicitAccess())
    Base = Store.dereference(load(Base));
  if (const Value *Property = deviceField(Make, classNameOf(Member->getBaseType()), nameIn(Member)))
    return Store.allocate(Property);
  // Whatever wrote a member of a base that is not known is not in sight either.
  const auto *Outside = dyn_cast<UnknownValue>(Store.load(Base));
  if (Outside && (Member->isImplicitAccess() || isa<CXXThisExpr>(Member->getBase())))
    if (const auto *Child = dyn_cast<UnknownValue>(Make.part(Outside, {nameIn(Member)}));
        Child && Symbol::isInput(Child->Origin))
      Make.settlePart(Outside, {nameIn(Member)},
                      Make.unknown(Symbol::Unseen, nameIn(Member),
                                   "is a member of a class that is not in sight"));
  const Value *Part = Store.member(Base, {nameIn(Member)}), *Held = Store.load(Part);
  // The name may be that of a static member, or of a field that is kept under another key.
  const auto *Whole = dyn_cast<RecordValue>(Store.load(Base));
  if (mayBeZeroed(Held) &&
      !(Whole && llvm::is_contained(llvm::make_first_range(Whole->Parts), Key{nameIn(Member)}))) {
    Store.escape(Base);
    return untracked(Member, BrokenReason);
  }
  return isa<ReferenceValue>(Held) ? Held : Part;
}

const Value *Evaluator::evaluateSubscript(const ArraySubscriptExpr *Subscript) {
  bool IsResolved = !Subscript->isTypeDependent();
  const Value *Base = evaluate(IsResolved ? Subscript->getBase() : Subscript->getLHS());
  const Value *Index = valueOf(IsResolved ? Subscript->getIdx() : Subscript->getRHS());
  // Without types, Clang leaves out the decay of an array to a pointer.
  const auto *Array = dyn_cast<RecordValue>(Store.load(Base));
  if (Array && Array->Length >= 0)
    return Store.member(Base, {"", Make.term(Index, LongType)});
  if (Array)
    Store.forget(Base, Symbol::Untracked, BrokenReason);
  return dereference(load(Base), Index, Subscript);
}

} // namespace launchlint
