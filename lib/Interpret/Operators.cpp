#include "Interpret/Interpreter.h"
#include "Interpret/Wrappers.h"

namespace launchlint {
namespace {

std::optional<Op> arithmeticOf(ir::Operator Operator) {
  static constexpr std::pair<ir::Operator, Op> Table[] = {
      {ir::Operator::Add, Op::Add},     {ir::Operator::Sub, Op::Sub},
      {ir::Operator::Mul, Op::Mul},     {ir::Operator::Div, Op::Div},
      {ir::Operator::Rem, Op::Rem},     {ir::Operator::Shl, Op::Shl},
      {ir::Operator::Shr, Op::Shr},     {ir::Operator::BitAnd, Op::BitAnd},
      {ir::Operator::BitOr, Op::BitOr}, {ir::Operator::BitXor, Op::BitXor}};
  for (auto [Written, Meaning] : Table)
    if (Written == Operator)
      return Meaning;
  return std::nullopt;
}

const Term *compare(TermPool &Terms, ir::Operator Operator, const Term *Left, const Term *Right) {
  if (Operator == ir::Operator::Greater || Operator == ir::Operator::AtMost)
    std::swap(Left, Right);
  const Term *Test = Terms.binary(isEquality(Operator) ? Op::Equal : Op::Less, Left, Right);
  return Operator == ir::Operator::Unequal || Operator == ir::Operator::AtMost ||
                 Operator == ir::Operator::AtLeast
             ? Terms.negate(Test)
             : Test;
}

/// That of the operand which has more to do with the result being large.
const ir::MacroUse *literalOf(const Value *Left, const Value *Right) {
  const auto *A = dyn_cast<NumberValue>(Left), *B = dyn_cast<NumberValue>(Right);
  if (!A || !A->Literal || (B && B->Literal && B->Is->Value > A->Is->Value))
    return B ? B->Literal : nullptr;
  return A->Literal;
}

void noteRemainder(HostCode &Host, const Term *Quotient, const Term *Divisor) {
  Host.Remainders.insert({stripConversions(Quotient), stripConversions(Divisor)});
}

/// The truth value that a number was widened from. Null if it is none.
const Term *asTruth(TermPool &Terms, const Term *Number) {
  if (Number->isConstant())
    return Number->is(0) || Number->is(1) ? Terms.truth(Number->is(1)) : nullptr;
  return Number->Operation == Op::Convert && Number->operand(0)->Type == BoolType
             ? Number->operand(0)
             : nullptr;
}

/// Whether a power of two is sure to divide a number, as 16 does the address of new memory.
bool dividesProduct(Number Divisor, const Term *Product) {
  constexpr Number Largest = 256;
  for (; Product->Operation == Op::Convert && Product->Type.Bits > 8; Product = Product->operand(0))
    if (Product->Type.Floating)
      return false;
  return Product->Operation == Op::Shl && Product->operand(1)->isConstant() && Divisor >= 1 &&
         Divisor <= Largest && llvm::isPowerOf2_64(uint64_t(Divisor)) &&
         Product->operand(1)->Value >= llvm::Log2_64(uint64_t(Divisor));
}

const Term *calculate(TermPool &Terms, Op Operation, const Term *Left, const Term *Right) {
  // `fits &= n < 1024` is a list of tests, which the solver can take one by one.
  if (Operation == Op::BitAnd || Operation == Op::BitOr)
    if (const Term *A = asTruth(Terms, Left), *B = asTruth(Terms, Right); A && B)
      return Terms.convert(Terms.binary(Operation == Op::BitAnd ? Op::And : Op::Or, A, B),
                           Left->Type);
  if ((Operation == Op::Rem || Operation == Op::BitAnd) && Right->isConstant() &&
      dividesProduct(Right->Value + Number(Operation == Op::BitAnd), Left))
    return Terms.constant(0, Left->Type);
  return Terms.binary(Operation, Left, Right);
}

bool isAddress(const Value *Of) { return isa<PointerValue, SharedValue, FunctionValue>(Of); }

} // namespace

const Value *Interpreter::dereference(const Value *Pointer, const Value *Offset, const Node *Site) {
  if (const auto *Place = dyn_cast<SharedValue>(Pointer))
    return Shared.move(Place, Offset, Site->Type, Site);
  return Store.dereference(Pointer, Offset ? Make.term(Offset, LongType) : nullptr);
}

const Value *Interpreter::evaluateUnary(const Node *Site) {
  const Node *Written = Site->operand(0);
  const Value *Operand = evaluate(Written);
  auto Apply = [&](ir::Operator Binary, const Value *Left, const Value *Right) {
    return apply(Binary, Left, Right, Site, Written->Type);
  };
  bool Increments = Site->Applies == ir::Operator::Increment;
  if (Increments || Site->Applies == ir::Operator::Decrement) {
    const Value *Old = coerce(load(Operand), Written->Type);
    const Value *New =
        Apply(Increments ? ir::Operator::Add : ir::Operator::Sub, Old, Make.integer(1));
    std::optional<NumberType> Type = Make.typeOf(Old);
    store(Operand, Type ? Make.convert(New, *Type) : New, Site->At);
    return Site->IsPostfix ? Old : Operand;
  }
  switch (Site->Applies) {
  case ir::Operator::Address:
    if (const auto *Place = dyn_cast<SharedValue>(Operand))
      return Shared.move(Place, nullptr, nullptr, nullptr);
    return Store.addressOf(Operand);
  case ir::Operator::Dereference:
    return dereference(load(Operand), nullptr, Site);
  case ir::Operator::Negate:
    return Apply(ir::Operator::Sub, Make.integer(0), load(Operand));
  case ir::Operator::Complement:
    return Apply(ir::Operator::BitXor, load(Operand), Make.integer(-1));
  case ir::Operator::Not:
    return Make.number(Terms.negate(Make.truth(load(Operand))));
  case ir::Operator::Plus:
    return Operand;
  default:
    Store.escape(Operand);
    return untracked(Site, "uses an operator that is not followed");
  }
}

const Value *Interpreter::evaluateBinary(const Node *Site) {
  ir::Operator Operator = Site->Applies;
  const Node *Lhs = Site->operand(0), *Rhs = Site->operand(1);
  bool IsDiscarded = Site == Flow.Discarded;
  const Value *Left = evaluate(Lhs);
  if (Operator == ir::Operator::Comma)
    return evaluate(Rhs);
  if (Operator == ir::Operator::PointerToMember) {
    Store.escape(Left);
    return untracked(Site, "is read through a pointer to a member");
  }
  // `errors << "too wide";` changes what is later asked of `errors`.
  if (Operator == ir::Operator::Shl && Site->IsUntyped && bare(Lhs) == Flow.Discarded &&
      isa<ReferenceValue>(Left) && !isInKernel())
    Store.forget(Left, Symbol::Unseen, "is written to as a stream");
  Left = load(Left);
  if (isLogical(Operator)) {
    bool IsAnd = Operator == ir::Operator::And;
    const Term *Goes = IsAnd ? Make.truth(Left) : Terms.negate(Make.truth(Left));
    return Paths.branch(
        Goes, [&] { return Make.number(Make.truth(valueOf(Rhs))); },
        [&] { return Make.number(Terms.truth(!IsAnd)); });
  }
  const Value *Right = evaluate(Rhs);
  if (Operator == ir::Operator::Shr && Site->IsUntyped && !Make.typeOf(Left))
    Store.forget(Right, Symbol::Unseen, "is read from a stream");
  else if (Operator != ir::Operator::Shl && IsDiscarded && Site->IsUntyped)
    Store.forget(Right, Symbol::Unseen, "is handed to an operator that is not known");
  // Without types, it may be a library's operator.
  if (isEquality(Operator) && Site->IsUntyped && !Make.typeOf(Left))
    if (const Value *Result =
            Models->call({.Site = Site, .Written = Site->Operands, .Arguments = {Left, Right}}))
      return Result;
  const Value *Result = apply(Operator, Left, load(Right), Site, Lhs->Type);
  if (isEquality(Operator))
    Errors.noteComparison({Left, Store.load(Right)}, Site);
  return Result;
}

const Value *Interpreter::evaluateAssignment(const Node *Site) {
  const Node *Lhs = Site->operand(0), *Rhs = Site->operand(1);
  const ir::Type *Type = Lhs->Type;
  bool IsCompound = Site->Applies != ir::Operator::None;
  const Value *New = IsCompound || Type->IsDependent ? valueOf(Rhs) : Build.initialValue(Type, Rhs);
  const Value *Target = evaluate(Lhs);
  if (IsCompound)
    New = coerce(apply(Site->Applies, coerce(load(Target), Type), New, Site, Type), Type);
  if (Type->IsDependent) {
    // The target's type is known only by what it holds.
    const Value *Old = Store.load(Target);
    if (std::optional<NumberType> Held = Make.typeOf(Old); Held && isa<NumberValue>(Old))
      New = Make.convert(New, *Held);
    else if (isa<NumberValue>(New) && !numberTypeOf(Type))
      New = untracked(Lhs, "has a type that is not known");
  }
  // An operator that is not known may write through the references in what `std::tie` gives.
  if (const auto *Tied = Site->IsUntyped ? dyn_cast<RecordValue>(Store.load(Target)) : nullptr)
    for (const auto &[Which, Held] : Tied->Parts)
      if (isa<ReferenceValue>(Held))
        Store.forget(Held, Symbol::Unseen, "is assigned from a value of a type that is not known",
                     Make.lineageOf(New));
  store(Target, Make.derive(New, Current->Steering), Site->At);
  return Target;
}

const Value *Interpreter::evaluateChoice(const Node *Choice) {
  // This is also how `assert` is defined.
  const Node *Test = Choice->operand(0);
  std::array Arms{Choice->operand(2), Choice->operand(1)};
  return Paths.decide(
      asSeenByCaller(*this, Test, Paths.condition(Test), Arms), Arms, [&](const Node *Taken) {
        const Value *Result = evaluate(Taken);
        // An access to shared memory must be noted while the test is in force.
        bool StaysLvalue = !Choice->isRvalue() && !Choice->IsUntyped && !isa<SharedValue>(Result);
        return StaysLvalue ? Result : load(Result);
      });
}

const Value *Interpreter::applyToPointer(ir::Operator Operator, const Value *Left,
                                         const Value *Right, const Node *Site,
                                         const ir::Type *LeftType) {
  if (isEquality(Operator) && (isa<ZeroValue>(Left) || isa<ZeroValue>(Right))) {
    const Term *IsSet = Make.isSet(isa<ZeroValue>(Left) ? Right : Left);
    return Make.number(Operator == ir::Operator::Unequal ? IsSet : Terms.negate(IsSet));
  }
  // Two kernels, or two whole objects, are equal only if they are the same.
  auto IsWhole = [](const Value *Of) {
    const auto *Function = dyn_cast<FunctionValue>(Of);
    const auto *Pointer = dyn_cast<PointerValue>(Of);
    return Function ? !Function->Bindings : Pointer && Pointer->To.Path.empty();
  };
  if (isEquality(Operator) && IsWhole(Left) && IsWhole(Right))
    return Make.number(Terms.truth(Values::same(Left, Right) == (Operator == ir::Operator::Equal)));
  const auto *A = dyn_cast<PointerValue>(Left), *B = dyn_cast<PointerValue>(Right);
  if (A && B && A->To.Root == B->To.Root && !A->To.Path.empty() && !B->To.Path.empty() &&
      A->To.Path.drop_back() == B->To.Path.drop_back() && A->To.Path.back().Index &&
      B->To.Path.back().Index)
    return applyBinary(Operator, Make.number(A->To.Path.back().Index),
                       Make.number(B->To.Path.back().Index), Site);
  if ((Operator == ir::Operator::Add || Operator == ir::Operator::Sub) && isa<NumberValue>(Right)) {
    const Term *Count = Make.term(Right, LongType);
    if (Operator == ir::Operator::Sub)
      Count = Terms.binary(Op::Sub, Terms.constant(0, LongType), Count);
    if (const auto *Place = dyn_cast<SharedValue>(Left))
      return Shared.move(Place, Make.number(Count), LeftType->Pointee, nullptr);
    return Store.advance(Left, Count);
  }
  if (!isComparison(Operator)) {
    Store.escape(Left);
    Store.escape(Right);
  }
  Read = Terms.join(Read, Terms.join(Make.lineageOf(Left), Make.lineageOf(Right)));
  return untracked(Site, "is computed from pointers");
}

const Value *Interpreter::apply(ir::Operator Operator, const Value *Left, const Value *Right,
                                const Node *Site, const ir::Type *LeftType) {
  if (isAddress(Left) || isAddress(Right) || LeftType->is(ir::TypeKind::Pointer) ||
      LeftType->is(ir::TypeKind::Null))
    return applyToPointer(Operator, Left, Right, Site, LeftType);
  std::optional<Op> Operation = arithmeticOf(Operator);
  bool Compares = isComparison(Operator);
  if (!Operation && !Compares)
    return untracked(Site, "uses an operator that is not followed");
  if (Operator == ir::Operator::Shl || Operator == ir::Operator::Shr) {
    NumberType Type = Make.commonType(Left, Left);
    const Term *Count = Make.term(Right, Make.typeOf(Right).value_or(IntType));
    auto *Shifted = Make.make<NumberValue>();
    Shifted->Is = Terms.binary(*Operation, Make.term(Left, Type), Count);
    Shifted->Literal = literalOf(Left, Right);
    if (Operator == ir::Operator::Shr && Count->isConstant()) {
      const auto *Sum = dyn_cast<NumberValue>(Left);
      Shifted->Divisor = Terms.binary(Op::Shl, Terms.constant(1, Type), Count);
      Shifted->Dividend = Sum && Sum->Augend ? Sum->Augend : Make.term(Left, Type);
    }
    return Shifted;
  }
  NumberType Type = Make.commonType(Left, Right);
  const Term *A = Make.term(Left, Type), *B = Make.term(Right, Type);
  // An unknown value that meets itself may fold away, and leave no trace in the term.
  if (A == B && !InKernel && isa<UnknownValue>(Left))
    Read = Terms.keep(Lineage{.Left = Read, .Value = A});
  if (Compares)
    return Make.number(compare(Terms, Operator, A, B));
  auto *Result = Make.make<NumberValue>();
  Result->Is = calculate(Terms, *Operation, A, B);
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
