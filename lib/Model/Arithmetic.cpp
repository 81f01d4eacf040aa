#include "Model/Arithmetic.h"
#include <cmath>

namespace launchlint {
namespace {

constexpr Computed NoValue{.Undefined = true};

/// What the low bits of a number in two's complement mean in the type.
Number fromBits(UInt128 Bits, NumberType Type) {
  unsigned Unused = 128 - Type.Bits;
  return Number::ofInteger(Type.Signed ? Int128(Bits << Unused) >> Unused
                                       : Int128(Bits << Unused >> Unused));
}

bool holds(NumberType Type, Number Value) { return Type.min() <= Value && Value <= Type.max(); }

Computed fitInteger(Number Exact, UInt128 Bits, NumberType Type) {
  if (holds(Type, Exact))
    return {Exact};
  return {.Value = fromBits(Bits, Type), .Overflowed = true};
}

Computed computeInteger(Op Operation, NumberType Type, Number Left, Number Right) {
  if (!Left.isInteger() || !Right.isInteger())
    return NoValue;
  UInt128 A = Left.integer(), B = Right.integer();
  bool ShiftIsDefined = Right >= 0 && Right < Type.Bits && Right < 64;
  switch (Operation) {
  case Op::Convert:
    return fitInteger(Left, A, Type);
  case Op::Add:
    return fitInteger(Left + Right, A + B, Type);
  case Op::Sub:
    return fitInteger(Left - Right, A - B, Type);
  case Op::Mul:
    return fitInteger(Left * Right, A * B, Type);
  case Op::Div: {
    if (Right == 0)
      return NoValue;
    Number Quotient = (Left < 0) == (Right < 0) ? divideDown(Left, Right) : divideUp(Left, Right);
    return fitInteger(Quotient, Quotient.integer(), Type);
  }
  case Op::Rem:
    return Right == 0 ? NoValue : Computed{Left % Right};
  case Op::Shl:
    return ShiftIsDefined ? fitInteger(Left * (uint64_t(1) << B), A << B, Type) : NoValue;
  case Op::Shr:
    return ShiftIsDefined ? Computed{Number::ofInteger(Left.integer() >> B)} : NoValue;
  case Op::BitAnd:
    return {fromBits(A & B, Type)};
  case Op::BitOr:
    return {fromBits(A | B, Type)};
  case Op::BitXor:
    return {fromBits(A ^ B, Type)};
  case Op::CountLeadingZeros:
    return Left <= 0 ? NoValue : Computed{Type.Bits - Left.bitWidth()};
  default:
    return NoValue;
  }
}

template <class Real> Computed computeFloating(Op Operation, Real Left, Real Right) {
  auto Finite = [](Real Value) { return std::isfinite(Value) ? Computed{Value} : NoValue; };
  switch (Operation) {
  case Op::Convert:
    return Finite(Left);
  case Op::Add:
    return Finite(Left + Right);
  case Op::Sub:
    return Finite(Left - Right);
  case Op::Mul:
    return Finite(Left * Right);
  case Op::Div:
    return Finite(Left / Right);
  case Op::Floor:
    return Finite(std::floor(Left));
  case Op::Ceil:
    return Finite(std::ceil(Left));
  case Op::Round:
    return Finite(std::round(Left));
  case Op::Sqrt:
    return Finite(std::sqrt(Left));
  case Op::Log:
    return Finite(std::log(Left));
  case Op::Log2:
    return Finite(std::log2(Left));
  case Op::Log10:
    return Finite(std::log10(Left));
  case Op::Pow:
    return Finite(std::pow(Left, Right));
  default:
    return NoValue;
  }
}

} // namespace

Computed compute(Op Operation, NumberType Type, Number Left, Number Right) {
  switch (Operation) {
  case Op::Not:
    return {Number(Left == 0)};
  case Op::LoopEnds:
    return {Left};
  case Op::Equal:
    return {Number(Left == Right)};
  case Op::Less:
    return {Number(Left < Right)};
  case Op::And:
    return {Number(Left != 0 && Right != 0)};
  case Op::Or:
    return {Number(Left != 0 || Right != 0)};
  case Op::Min:
    return {std::min(Left, Right)};
  case Op::Max:
    return {std::max(Left, Right)};
  default:
    break;
  }
  if (Type.Floating)
    return Type.Bits == 32 ? computeFloating(Operation, float(Left), float(Right))
                           : computeFloating(Operation, double(Left), double(Right));
  if (Operation == Op::Convert && !(Left.isInteger() && holds(WideType, Left)))
    return holds(Type, Left.trunc()) ? Computed{Left.trunc()} : NoValue;
  return computeInteger(Operation, Type, Left, Right);
}

} // namespace launchlint
