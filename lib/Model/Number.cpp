#include "Model/Number.h"
#include "llvm/ADT/APInt.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/raw_ostream.h"
#include <cmath>

namespace launchlint {
namespace {

/// From here on, a double has no room for a fraction.
constexpr Int128 LeastCoarse = Int128(1) << 52;

UInt128 magnitude(Int128 Value) { return Value < 0 ? -UInt128(Value) : UInt128(Value); }

bool divideExactly(Number A, Number B) { return A.isInteger() && B.isInteger() && B != 0; }

/// The quotient and the remainder, as C++ gives them.
std::pair<Int128, Int128> divide(Int128 A, Int128 B) {
  // Dividing 128 bits is a slow library call.
  if (A == int64_t(A) && B == int64_t(B) && B != -1)
    return {int64_t(A) / int64_t(B), int64_t(A) % int64_t(B)};
  Int128 Quotient = A / B;
  return {Quotient, A - Quotient * B};
}

} // namespace

bool Number::isFinite() const { return isInteger() || std::isfinite(real()); }

Number Number::floor() const { return isInteger() ? *this : std::floor(real()); }
Number Number::ceil() const { return isInteger() ? *this : std::ceil(real()); }
Number Number::trunc() const { return isInteger() ? *this : std::trunc(real()); }
Number Number::round() const { return isInteger() ? *this : std::round(real()); }

Number Number::floorSqrt() const {
  Number Estimate = std::floor(std::sqrt(double(*this)));
  if (!isInteger() || *this < ofInteger(LeastCoarse))
    return Estimate;
  // A step of Newton's method from so near is at most one too large.
  Int128 Root = (Estimate.integer() + divide(integer(), Estimate.integer()).first) / 2;
  return ofInteger(Root - (Root * Root > integer()));
}

// One is a fraction and so below 2^52: rounding the other cannot change their order.
std::partial_ordering Number::compareDoubles(Number A, Number B) { return double(A) <=> double(B); }

Number Number::addDoubles(Number A, Number B) { return double(A) + double(B); }

Number Number::multiplyLarge(Number A, Number B) {
  if (!A.isInteger() || !B.isInteger())
    return double(A) * double(B);
  UInt128 Product = 0;
  if (__builtin_mul_overflow(magnitude(A.integer()), magnitude(B.integer()), &Product) ||
      Product >> 127)
    return double(A) * double(B);
  return ofInteger((A < 0) != (B < 0) ? -Int128(Product) : Int128(Product));
}

Number operator/(Number A, Number B) {
  if (!divideExactly(A, B))
    return double(A) / double(B);
  auto [Quotient, Rest] = divide(A.integer(), B.integer());
  if (Rest == 0 || magnitude(Quotient) >= LeastCoarse)
    return Number::ofInteger(Quotient);
  return double(A) / double(B);
}

Number operator%(Number A, Number B) {
  if (!divideExactly(A, B))
    return std::fmod(double(A), double(B));
  return Number::ofInteger(divide(A.integer(), B.integer()).second);
}

Number divideDown(Number A, Number B) {
  if (!divideExactly(A, B))
    return (A / B).floor();
  auto [Quotient, Rest] = divide(A.integer(), B.integer());
  return Number::ofInteger(Quotient - (Rest != 0 && (Rest < 0) != (B < 0)));
}

std::string toText(Number Value) {
  if (Value.isInteger()) {
    Int128 Whole = Value.integer();
    return llvm::toString(llvm::APInt(128, {uint64_t(Whole), uint64_t(Whole >> 64)}), /*Radix=*/10,
                          /*Signed=*/true);
  }
  std::string Text;
  llvm::raw_string_ostream(Text) << llvm::format(Value == Value.trunc() ? "%.0f" : "%g",
                                                 double(Value));
  return Text;
}

} // namespace launchlint
