#include "Analysis/Evaluator.h"
#include "Analysis/Refusals.h"

using namespace clang;

namespace launchlint {
namespace {

NumberType promoted(NumberType Type) { return !Type.Floating && Type.Bits < 32 ? IntType : Type; }

std::optional<Op> arithmeticOf(BinaryOperatorKind Operator) {
  static constexpr std::pair<BinaryOperatorKind, Op> Table[] = {
      {BO_Add, Op::Add},  {BO_Sub, Op::Sub},   {BO_Mul, Op::Mul}, {BO_Div, Op::Div},
      {BO_Rem, Op::Rem},  {BO_Shl, Op::Shl},   {BO_Shr, Op::Shr}, {BO_And, Op::BitAnd},
      {BO_Or, Op::BitOr}, {BO_Xor, Op::BitXor}};
  for (auto [Written, Meaning] : Table)
    if (Written == Operator)
      return Meaning;
  return std::nullopt;
}

const Term *compare(TermPool &Terms, BinaryOperatorKind Operator, const Term *Left,
                    const Term *Right) {
  if (Operator == BO_GT || Operator == BO_LE)
    std::swap(Left, Right);
  const Term *Test =
      Terms.binary(BinaryOperator::isEqualityOp(Operator) ? Op::Equal : Op::Less, Left, Right);
  return Operator == BO_NE || Operator == BO_LE || Operator == BO_GE ? Terms.negate(Test) : Test;
}

/// That of the operand which has more to do with the result being large.
SourceLocation literalOf(const Value *Left, const Value *Right) {
  const auto *A = dyn_cast<NumberValue>(Left), *B = dyn_cast<NumberValue>(Right);
  if (!A || A->Literal.isInvalid() || (B && B->Literal.isValid() && B->Is->Value > A->Is->Value))
    return B ? B->Literal : SourceLocation();
  return A->Literal;
}

void noteRemainder(HostCode &Host, const Term *Quotient, const Term *Divisor) {
  Host.Remainders.insert({stripConversions(Quotient), stripConversions(Divisor)});
}

bool isAddress(const Value *Of) { return isa<PointerValue, SharedValue, FunctionValue>(Of); }

} // namespace

/// The usual arithmetic conversions. An operand without a type is taken for a 64-bit count.
NumberType Evaluator::commonType(const Value *Left, const Value *Right) const {
  NumberType A = promoted(Make.typeOf(Left).value_or(LongType));
  NumberType B = promoted(Make.typeOf(Right).value_or(LongType));
  auto Rank = [](NumberType Type) { return std::tuple(Type.Floating, Type.Bits, !Type.Signed); };
  return Rank(A) < Rank(B) ? B : A;
}

const Value *Evaluator::dereference(const Value *Pointer, const Value *Offset, const Expr *Site) {
  if (const auto *Place = dyn_cast<SharedValue>(Pointer))
    return moveInShared(Place, Offset, Site->getType(), Site);
  return Store.dereference(Pointer, Offset ? Make.term(Offset, LongType) : nullptr);
}

const Value *Evaluator::evaluateUnary(UnaryOperatorKind Operator, const Expr *Written,
                                      const Expr *Site) {
  const Value *Operand = evaluate(Written);
  auto Apply = [&](BinaryOperatorKind Binary, const Value *Left, const Value *Right) {
    return applyBinary(Binary, Left, Right, Site, Written->getType());
  };
  if (UnaryOperator::isIncrementDecrementOp(Operator)) {
    const Value *Old = coerce(load(Operand), Written->getType());
    const Value *New =
        Apply(UnaryOperator::isIncrementOp(Operator) ? BO_Add : BO_Sub, Old, Make.integer(1));
    std::optional<NumberType> Type = Make.typeOf(Old);
    store(Operand, Type ? Make.convert(New, *Type) : New, Site->getBeginLoc());
    return UnaryOperator::isPostfix(Operator) ? Old : Operand;
  }
  switch (Operator) {
  case UO_AddrOf:
    if (const auto *Place = dyn_cast<SharedValue>(Operand))
      return moveInShared(Place, nullptr, QualType(), nullptr);
    return Store.addressOf(Operand);
  case UO_Deref:
    return dereference(load(Operand), nullptr, Site);
  case UO_Minus:
    return Apply(BO_Sub, Make.integer(0), load(Operand));
  case UO_Not:
    return Apply(BO_Xor, load(Operand), Make.integer(-1));
  case UO_LNot:
    return Make.number(Terms.negate(Make.truth(load(Operand))));
  case UO_Plus:
  case UO_Extension:
    return Operand;
  default:
    Store.escape(Operand);
    return untracked(Site, "uses an operator that is not followed");
  }
}

const Value *Evaluator::evaluateBinary(BinaryOperatorKind Operator, const Expr *Lhs,
                                       const Expr *Rhs, const Expr *Site) {
  if (BinaryOperator::isAssignmentOp(Operator))
    return evaluateAssignment(Operator, Lhs, Rhs, Site);
  bool IsDiscarded = Site == Discarded;
  const Value *Left = evaluate(Lhs);
  if (BinaryOperator::isCommaOp(Operator))
    return evaluate(Rhs);
  if (BinaryOperator::isPtrMemOp(Operator)) {
    Store.escape(Left);
    return untracked(Site, "is read through a pointer to a member");
  }
  Left = load(Left);
  if (BinaryOperator::isLogicalOp(Operator)) {
    bool IsAnd = Operator == BO_LAnd;
    const Term *Goes = IsAnd ? Make.truth(Left) : Terms.negate(Make.truth(Left));
    return branch(
        Goes, [&] { return Make.number(Make.truth(valueOf(Rhs))); },
        [&] { return Make.number(Terms.truth(!IsAnd)); });
  }
  const Value *Right = evaluate(Rhs);
  if (Operator == BO_Shr && Site->isTypeDependent() && !Make.typeOf(Left))
    Store.forget(Right, Symbol::Unseen, "is read from a stream");
  else if (Operator != BO_Shl && IsDiscarded && Site->isTypeDependent())
    Store.forget(Right, Symbol::Unseen, "is handed to an operator that is not known");
  const Value *Result = applyBinary(Operator, Left, load(Right), Site, Lhs->getType());
  if (BinaryOperator::isEqualityOp(Operator))
    Errors->noteComparison({Left, Store.load(Right)}, Site);
  return Result;
}

const Value *Evaluator::evaluateAssignment(BinaryOperatorKind Operator, const Expr *Lhs,
                                           const Expr *Rhs, const Expr *Site) {
  QualType Type = Lhs->getType();
  bool IsCompound = BinaryOperator::isCompoundAssignmentOp(Operator);
  const Value *New = IsCompound || Type->isDependentType() ? valueOf(Rhs) : initialValue(Type, Rhs);
  const Value *Target = evaluate(Lhs);
  if (IsCompound)
    New = coerce(applyBinary(BinaryOperator::getOpForCompoundAssignment(Operator),
                             coerce(load(Target), Type), New, Site, Type),
                 Type);
  if (Type->isDependentType()) {
    // The target's type is known only by what it holds.
    const Value *Old = Store.load(Target);
    if (std::optional<NumberType> Held = Make.typeOf(Old); Held && isa<NumberValue>(Old))
      New = Make.convert(New, *Held);
    else if (isa<NumberValue>(New) && !numberTypeOf(Type))
      New = untracked(Lhs, "has a type that is not known");
  }
  // An operator that is not known may write through the references in what `std::tie` gives.
  if (const auto *Tied =
          Site->isTypeDependent() ? dyn_cast<RecordValue>(Store.load(Target)) : nullptr)
    for (const auto &[Which, Held] : Tied->Parts)
      if (isa<ReferenceValue>(Held))
        Store.forget(Held, Symbol::Unseen, "is assigned from a value of a type that is not known",
                     Make.lineageOf(New));
  store(Target, Make.derive(New, Current->Steering), Site->getBeginLoc());
  return Target;
}

const Value *Evaluator::evaluateConditional(const ConditionalOperator *Choice) {
  // This is also how `assert` is defined.
  return decide(condition(Choice->getCond()), {Choice->getFalseExpr(), Choice->getTrueExpr()},
                [&](const Stmt *Taken) {
                  const Value *Result = evaluate(cast<Expr>(Taken));
                  // An access to shared memory must be noted while the test is in force.
                  bool StaysLvalue = Choice->isGLValue() && !Choice->isTypeDependent() &&
                                     !isa<SharedValue>(Result);
                  return StaysLvalue ? Result : load(Result);
                });
}

const Value *Evaluator::evaluateUnresolvedOperator(const CXXOperatorCallExpr *Operator) {
  OverloadedOperatorKind Kind = Operator->getOperator();
  if (llvm::is_contained({OO_Call, OO_Subscript, OO_Arrow, OO_ArrowStar, OO_Coawait}, Kind))
    return nullptr;
  bool Counts = Kind == OO_PlusPlus || Kind == OO_MinusMinus;
  if (Counts || Operator->getNumArgs() == 1)
    return evaluateUnary(UnaryOperator::getOverloadedOpcode(Kind, Operator->getNumArgs() == 2),
                         Operator->getArg(0), Operator);
  return evaluateBinary(BinaryOperator::getOverloadedOpcode(Kind), Operator->getArg(0),
                        Operator->getArg(1), Operator);
}

const Value *Evaluator::applyToPointer(BinaryOperatorKind Operator, const Value *Left,
                                       const Value *Right, const Expr *Site, QualType LeftType) {
  if (BinaryOperator::isEqualityOp(Operator) && (isa<ZeroValue>(Left) || isa<ZeroValue>(Right))) {
    const Term *IsSet = Make.isSet(isa<ZeroValue>(Left) ? Right : Left);
    return Make.number(Operator == BO_NE ? IsSet : Terms.negate(IsSet));
  }
  // Two kernels, or two whole objects, are equal only if they are the same.
  auto IsWhole = [](const Value *Of) {
    const auto *Function = dyn_cast<FunctionValue>(Of);
    const auto *Pointer = dyn_cast<PointerValue>(Of);
    return Function ? !Function->Bindings : Pointer && Pointer->To.Path.empty();
  };
  if (BinaryOperator::isEqualityOp(Operator) && IsWhole(Left) && IsWhole(Right))
    return Make.number(Terms.truth(Values::same(Left, Right) == (Operator == BO_EQ)));
  const auto *A = dyn_cast<PointerValue>(Left), *B = dyn_cast<PointerValue>(Right);
  if (A && B && A->To.Root == B->To.Root && !A->To.Path.empty() && !B->To.Path.empty() &&
      A->To.Path.drop_back() == B->To.Path.drop_back() && A->To.Path.back().Index &&
      B->To.Path.back().Index)
    return applyBinary(Operator, Make.number(A->To.Path.back().Index),
                       Make.number(B->To.Path.back().Index), Site, QualType());
  if (BinaryOperator::isAdditiveOp(Operator) && isa<NumberValue>(Right)) {
    const Term *Count = Make.term(Right, LongType);
    if (Operator == BO_Sub)
      Count = Terms.binary(Op::Sub, Terms.constant(0, LongType), Count);
    if (const auto *Place = dyn_cast<SharedValue>(Left))
      return moveInShared(Place, Make.number(Count),
                          LeftType.isNull() ? LeftType : LeftType->getPointeeType(), nullptr);
    return Store.advance(Left, Count);
  }
  if (!BinaryOperator::isComparisonOp(Operator)) {
    Store.escape(Left);
    Store.escape(Right);
  }
  Read = Terms.join(Read, Terms.join(Make.lineageOf(Left), Make.lineageOf(Right)));
  return untracked(Site, "is computed from pointers");
}

const Value *Evaluator::applyBinary(BinaryOperatorKind Operator, const Value *Left,
                                    const Value *Right, const Expr *Site, QualType LeftType) {
  if (isAddress(Left) || isAddress(Right) ||
      (!LeftType.isNull() && (LeftType->isPointerType() || LeftType->isNullPtrType())))
    return applyToPointer(Operator, Left, Right, Site, LeftType);
  std::optional<Op> Operation = arithmeticOf(Operator);
  bool Compares = BinaryOperator::isComparisonOp(Operator) && Operator != BO_Cmp;
  if (!Operation && !Compares)
    return untracked(Site, "uses an operator that is not followed");
  if (BinaryOperator::isShiftOp(Operator)) {
    NumberType Type = promoted(Make.typeOf(Left).value_or(LongType));
    const Term *Count = Make.term(Right, Make.typeOf(Right).value_or(IntType));
    auto *Shifted = Make.make<NumberValue>();
    Shifted->Is = Terms.binary(*Operation, Make.term(Left, Type), Count);
    Shifted->Literal = literalOf(Left, Right);
    if (Operator == BO_Shr && Count->isConstant()) {
      const auto *Sum = dyn_cast<NumberValue>(Left);
      Shifted->Divisor = Terms.binary(Op::Shl, Terms.constant(1, Type), Count);
      Shifted->Dividend = Sum && Sum->Augend ? Sum->Augend : Make.term(Left, Type);
    }
    return Shifted;
  }
  NumberType Type = commonType(Left, Right);
  const Term *A = Make.term(Left, Type), *B = Make.term(Right, Type);
  // An unknown value that meets itself may fold away, and leave no trace in the term.
  if (A == B && !InKernel && isa<UnknownValue>(Left))
    Read = Terms.keep(Lineage{.Left = Read, .Value = A});
  if (Compares)
    return Make.number(compare(Terms, Operator, A, B));
  auto *Result = Make.make<NumberValue>();
  Result->Is = Terms.binary(*Operation, A, B);
  Result->Literal = literalOf(Left, Right);
  const auto *First = dyn_cast<NumberValue>(Left);
  const Term *Unrounded = First && First->Augend ? First->Augend : A;
  if (*Operation == Op::Add || (*Operation == Op::Sub && B->is(1) && Unrounded != A))
    Result->Augend = *Operation == Op::Add ? A : Unrounded;
  if (*Operation == Op::Div) {
    Result->Divisor = B;
    Result->Dividend = Unrounded;
  }
  if (*Operation == Op::Rem && !InKernel && !B->is(0))
    noteRemainder(Code.Host, Terms.binary(Op::Div, A, B), B);
  // `n & 255` and `n & ~255`.
  if (*Operation == Op::BitAnd && !InKernel && B->isConstant() && !A->isConstant())
    for (Number Step : {B->Value + 1, Type.Signed ? -B->Value : Type.max() - B->Value + 1})
      if (Step > 1 && Step <= 1024 && llvm::isPowerOf2_64(uint64_t(Step))) {
        const Term *Divisor = Terms.constant(Step, Type);
        noteRemainder(Code.Host, Terms.binary(Op::Div, A, Divisor), Divisor);
      }
  for (auto [Factor, Other] : {std::pair{Left, B}, {Right, A}})
    if (const auto *Known = dyn_cast<NumberValue>(Factor);
        *Operation == Op::Mul && !InKernel && Known && Known->Divisor &&
        Terms.convert(Known->Divisor, Type) == Other)
      noteRemainder(Code.Host, Known->Is, Other);
  for (const Value *Addend : {Right, Left})
    if (const auto *Known = dyn_cast<NumberValue>(Addend);
        Known && Known->Divisor && *Operation == Op::Add)
      Result->Divisor = Known->Divisor;
  return Result;
}

} // namespace launchlint
