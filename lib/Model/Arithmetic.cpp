#include "Model/Arithmetic.h"
#include "llvm/ADT/bit.h"
#include "llvm/Support/ErrorHandling.h"
#include <cmath>
#include <cstdio>

namespace launchlint {
namespace {

__extension__ using Int128 = __int128;

constexpr Computed NoValue{.Undefined = true};
constexpr Number LargestWide = 0x1p99L;

Number powerOfTwo(unsigned Exponent) {
  static constexpr auto Powers = [] {
    std::array<Number, WideType.Bits + 1> All{1};
    for (size_t Next = 1; Next < All.size(); ++Next)
      All[Next] = 2 * All[Next - 1];
    return All;
  }();
  return Powers[Exponent];
}

Int128 whole(Number Value) {
  // The general conversion is a slow library call.
  constexpr Number ExactInDouble = Number(int64_t(1) << 53);
  if (std::abs(Value) < ExactInDouble)
    return int64_t(double(Value));
  return Value >= 0 && Value < 0x1p64L ? Int128(uint64_t(Value))
         : std::abs(Value) < 0x1p63L   ? Int128(int64_t(Value))
                                       : Int128(Value);
}

Number fromWhole(Int128 Value) {
  return Value == int64_t(Value) ? Number(int64_t(Value)) : Number(Value);
}

/// The low 64 bits in two's complement.
uint64_t lowBits(Number Value) { return uint64_t(whole(Value)); }

Number fromBits(uint64_t Bits, NumberType Type) {
  unsigned Unused = 64 - std::min<unsigned>(Type.Bits, 64);
  return Type.Signed ? Number(int64_t(Bits << Unused) >> Unused) : Number(Bits << Unused >> Unused);
}

Computed fitInteger(Number Exact, uint64_t Bits, NumberType Type) {
  if (Type.min() <= Exact && Exact <= Type.max())
    return {Exact};
  return {.Value = fromBits(Bits, Type), .Overflowed = true};
}

Computed computeInteger(Op Operation, NumberType Type, Number Left, Number Right) {
  uint64_t A = lowBits(Left), B = lowBits(Right);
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
    Int128 Quotient = whole(Left) / whole(Right);
    return fitInteger(fromWhole(Quotient), uint64_t(Quotient), Type);
  }
  case Op::Rem:
    return Right == 0 ? NoValue : Computed{fromWhole(whole(Left) % whole(Right))};
  case Op::Shl:
    return ShiftIsDefined ? fitInteger(Left * powerOfTwo(B), A << B, Type) : NoValue;
  case Op::Shr:
    return ShiftIsDefined ? Computed{fromWhole(whole(Left) >> B)} : NoValue;
  case Op::BitAnd:
    return {fromBits(A & B, Type)};
  case Op::BitOr:
    return {fromBits(A | B, Type)};
  case Op::BitXor:
    return {fromBits(A ^ B, Type)};
  case Op::CountLeadingZeros:
    return Left <= 0 ? NoValue : Computed{Number(llvm::countl_zero(A) - (64 - Type.Bits))};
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

Number NumberType::min() const {
  if (Floating)
    return -max();
  return Signed ? -powerOfTwo(Bits - 1) : 0;
}

Number NumberType::max() const {
  if (Floating)
    return Bits == 32 ? std::numeric_limits<float>::max() : std::numeric_limits<double>::max();
  return Bits == 64 && !Signed ? Number(UINT64_MAX) : powerOfTwo(Bits - Signed) - 1;
}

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
  if (Operation == Op::Convert &&
      (std::abs(Left) > LargestWide || Left != fromWhole(whole(Left)))) {
    Number Whole = std::trunc(Left);
    return Type.min() <= Whole && Whole <= Type.max() ? Computed{Whole} : NoValue;
  }
  return computeInteger(Operation, Type, Left, Right);
}

std::string toText(Number Value) {
  std::array<char, 64> Digits;
  std::snprintf(Digits.data(), Digits.size(), Value == std::trunc(Value) ? "%.0Lf" : "%Lg",
                Value == 0 ? Number(0) : Value);
  return Digits.data();
}

} // namespace launchlint
