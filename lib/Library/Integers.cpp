#include "Library/Integers.h"

namespace launchlint {
namespace {

/// A constant beyond either is not taken apart into its divisors.
constexpr int64_t LargestConstant = 1 << 16;
constexpr size_t MostDivisors = 24;

class Integers : LibraryModel {
public:
  using LibraryModel::LibraryModel;

  const Term *callDivisors(const Call &Made);
  const Term *callBits(StringRef Name, const Term *Operand);

private:
  const Term *byCommonDivisor(const Term *Fixed, const Term *Free,
                              llvm::function_ref<const Term *(int64_t, int64_t)> Result);
};

/// Picks `Result(Fixed, divisor)` for the largest divisor of `Fixed` that divides `Free` too. Null
/// unless `Fixed` is a constant, or a choice among some.
const Term *Integers::byCommonDivisor(const Term *Fixed, const Term *Free,
                                      llvm::function_ref<const Term *(int64_t, int64_t)> Result) {
  constexpr unsigned MaxDepth = 8;
  if (Fixed->Operation == Op::Select && Fixed->Depth < MaxDepth) {
    const Term *Then = byCommonDivisor(Fixed->operand(1), Free, Result);
    const Term *Else = byCommonDivisor(Fixed->operand(2), Free, Result);
    return Then && Else ? Terms.select(Fixed->operand(0), Then, Else) : nullptr;
  }
  if (!Fixed->isConstant() || Fixed->Value < 1 || Fixed->Value > LargestConstant)
    return nullptr;
  auto Whole = int64_t(Fixed->Value);
  const Term *Picked = Result(Whole, 1);
  size_t Divisors = 1;
  for (int64_t Divisor = 2; Divisor <= Whole; ++Divisor) {
    if (Whole % Divisor != 0)
      continue;
    const Term *Rest = Terms.binary(Op::Rem, Free, Terms.constant(Divisor, Free->Type));
    Picked = Terms.select(Terms.equals(Rest, 0), Result(Whole, Divisor), Picked);
    ++Divisors;
  }
  return Divisors <= MostDivisors ? Picked : nullptr;
}

const Term *Integers::callDivisors(const Call &Made) {
  std::array<const Value *, 2> Given{};
  for (auto [Each, Written, Argument] : llvm::zip(Given, Made.Written, Made.Arguments)) {
    Each = Run.load(Argument);
    if (Written->Type->IsInteger)
      Each = Run.coerce(Each, Written->Type);
    if (!isa<NumberValue>(Each) || cast<NumberValue>(Each)->Is->Type.Floating)
      return nullptr;
  }
  NumberType Type = Make.commonType(Given[0], Given[1]);
  for (size_t Side : {0, 1}) {
    // Signs are dropped before the two are converted to one type.
    const Value *Other = Given[1 - Side];
    const Term *Free = Make.term(Other, Make.commonType(Other, Other));
    auto Result = [&](int64_t Fixed, int64_t Divisor) {
      return Terms.constant(Made.Name == "gcd" ? Divisor : Fixed / Divisor, Type);
    };
    const Term *Picked = byCommonDivisor(cast<NumberValue>(Given[Side])->Is, Free, Result);
    if (!Picked)
      continue;
    if (Made.Name == "gcd")
      return Picked;
    if (Free->Type.Signed)
      Free =
          Terms.binary(Op::Max, Free, Terms.binary(Op::Sub, Terms.constant(0, Free->Type), Free));
    return Terms.binary(Op::Mul, Terms.convert(Free, Type), Picked);
  }
  return nullptr;
}

const Term *Integers::callBits(StringRef Name, const Term *Operand) {
  NumberType Type = Operand->Type.Bits > UnsignedType.Bits ? SizeType : UnsignedType;
  auto Constant = [&](Number N) { return Terms.constant(N, Type); };
  auto Minus = [&](const Term *A, const Term *B) { return Terms.binary(Op::Sub, A, B); };
  // Each use gives it a number above zero, for which alone the leading zeros are defined.
  auto WidthOf = [&](const Term *Of) {
    return Minus(Constant(Type.Bits),
                 Terms.unary(Op::CountLeadingZeros, Terms.binary(Op::Max, Of, Constant(1))));
  };
  auto TwoTo = [&](const Term *Power) { return Terms.binary(Op::Shl, Constant(1), Power); };
  const Term *Whole = Terms.convert(Operand, Type);
  auto UnlessZero = [&](Number IfZero, const Term *Result) {
    return Terms.select(Terms.equals(Whole, 0), Constant(IfZero), Result);
  };
  const Term *Before = Minus(Whole, Constant(1));
  if (Name == "bit_ceil")
    return Terms.select(Terms.above(Whole, 1), TwoTo(WidthOf(Before)), Constant(1));
  if (Name == "bit_floor")
    return UnlessZero(0, TwoTo(Minus(WidthOf(Whole), Constant(1))));
  if (Name == "bit_width")
    return UnlessZero(0, WidthOf(Whole));
  if (Name == "countl_zero")
    return Minus(Constant(Operand->Type.Bits), UnlessZero(0, WidthOf(Whole)));
  if (Name == "countr_zero")
    return UnlessZero(Operand->Type.Bits,
                      Minus(WidthOf(Terms.binary(Op::BitXor, Whole, Before)), Constant(1)));
  return Terms.both(Terms.above(Whole, 0),
                    Terms.equals(Terms.binary(Op::BitAnd, Whole, Before), 0));
}

} // namespace

const Value *callIntegerFunction(Machine &Run, const Call &Made) {
  bool IsStandard =
      Made.Callee ? Made.Callee->IsStandard : Made.Candidates && Made.Candidates->IsDeclared;
  if (!IsStandard || Made.Object || !Made.Site || Made.Arguments.size() != Made.Written.size())
    return nullptr;
  const Term *Result = nullptr;
  if (isOneOf(Made.Name, {"gcd", "lcm"}) && Made.Arguments.size() == 2)
    Result = Integers(Run).callDivisors(Made);
  else if (isOneOf(Made.Name, {"bit_ceil", "bit_floor", "bit_width", "countl_zero", "countr_zero",
                               "has_single_bit"}) &&
           Made.Arguments.size() == 1 && Made.isResolved())
    if (const auto *Operand = dyn_cast<NumberValue>(Run.load(Made.Arguments[0])))
      Result = Integers(Run).callBits(Made.Name, Operand->Is);
  if (!Result)
    return nullptr;
  return Run.Make.number(
      Run.Terms.convert(Result, Run.numberTypeOf(Made.Site->Type).value_or(Result->Type)));
}

} // namespace launchlint
