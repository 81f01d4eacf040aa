#pragma once

#include <bit>
#include <compare>
#include <cstdint>
#include <limits>
#include <string>
#include <type_traits>
#include <utility>

namespace launchlint {

__extension__ using Int128 = __int128;
__extension__ using UInt128 = unsigned __int128;

/// An integer from -2^126 up to 2^126, or any other double, infinities included.
///
/// Arithmetic on integers is exact. A result beyond their range never wraps, but is rounded to a
/// double. That is still outside every integer type, so a range that ends in it stays sound.
/// Arithmetic on any other operand is that of doubles.
class Number {
public:
  constexpr Number() = default;
  template <class T>
    requires((std::is_integral_v<T> || std::is_enum_v<T>) && std::is_convertible_v<T, int> &&
             sizeof(T) <= sizeof(uint64_t))
  constexpr Number(T Value) : Low(uint64_t(Value)), High(int64_t(Int128(Value) >> 64)) {}
  template <class T>
    requires(std::is_same_v<T, float> || std::is_same_v<T, double>)
  constexpr Number(T Value) : Number(ofDouble(Value)) {}
  static constexpr Number ofInteger(Int128 Value) {
    Number Exact(uint64_t(Value), int64_t(Value >> 64));
    return Exact.isInteger() ? Exact : ofDouble(double(Value));
  }

  /// Rounds once to a floating-point type. To an integer type it drops the fraction, and stops at
  /// the type's ends.
  template <class T>
    requires(std::is_arithmetic_v<T> && !std::is_same_v<T, bool>)
  explicit constexpr operator T() const {
    using Limits = std::numeric_limits<T>;
    if constexpr (std::is_floating_point_v<T>)
      return isSmall() ? T(int64_t(Low)) : isInteger() ? T(integer()) : T(real());
    else if (!(*this > Limits::min()))
      return Limits::min();
    else if (*this >= Limits::max())
      return Limits::max();
    else
      return isInteger() ? T(Low) : T(real());
  }

  /// Whether it is a whole number in the exact range.
  constexpr bool isInteger() const { return Below < High && High < Above; }
  /// It must be one.
  constexpr Int128 integer() const { return Int128(UInt128(High) << 64 | Low); }
  bool isFinite() const;
  /// Equal for equal numbers only.
  std::pair<uint64_t, uint64_t> key() const { return {Low, High}; }

  Number abs() const { return *this < 0 ? -*this : *this; }
  Number floor() const;
  Number ceil() const;
  Number trunc() const;
  /// A half goes away from zero.
  Number round() const;
  /// The square root, rounded down.
  Number floorSqrt() const;
  /// The number of binary digits of an integer that is not negative.
  int bitWidth() const {
    return High ? 128 - std::countl_zero(uint64_t(High)) : 64 - std::countl_zero(Low);
  }

  friend constexpr bool operator==(Number A, Number B) {
    return A.Low == B.Low && A.High == B.High && (A.High != Fraction || A.real() == B.real());
  }
  // Each is spelt out, since the solver lives on them and `<=>` compiles to twice the work.
  friend constexpr bool operator<(Number A, Number B) {
    return haveOrderedBits(A, B) ? A.integer() < B.integer() : compareDoubles(A, B) < 0;
  }
  friend constexpr bool operator<=(Number A, Number B) {
    return haveOrderedBits(A, B) ? A.integer() <= B.integer() : compareDoubles(A, B) <= 0;
  }
  friend constexpr bool operator>(Number A, Number B) { return B < A; }
  friend constexpr bool operator>=(Number A, Number B) { return B <= A; }

  constexpr Number operator-() const {
    return isInteger() ? ofInteger(-integer()) : ofDouble(-real());
  }
  friend constexpr Number operator+(Number A, Number B) {
    return A.isInteger() && B.isInteger() ? ofInteger(A.integer() + B.integer()) : addDoubles(A, B);
  }
  friend constexpr Number operator-(Number A, Number B) {
    return A.isInteger() && B.isInteger() ? ofInteger(A.integer() - B.integer())
                                          : addDoubles(A, -B);
  }
  friend constexpr Number operator*(Number A, Number B) {
    return A.isSmall() && B.isSmall() ? ofInteger(Int128(int64_t(A.Low)) * int64_t(B.Low))
                                      : multiplyLarge(A, B);
  }
  /// 7 / 2 is 3.5. A quotient of integers that is too large to have a fraction loses just that.
  friend Number operator/(Number A, Number B);
  /// With the sign of `A`, as `fmod` gives it.
  friend Number operator%(Number A, Number B);
  /// The quotient rounded down or up, which is exact for integers of any size.
  friend Number divideDown(Number A, Number B);
  friend Number divideUp(Number A, Number B) { return -divideDown(-A, B); }

  constexpr Number &operator+=(Number Other) { return *this = *this + Other; }
  constexpr Number &operator-=(Number Other) { return *this = *this - Other; }
  constexpr Number &operator*=(Number Other) { return *this = *this * Other; }

private:
  /// The values of `High` that no integer has. With them, `Low` holds the bits of a double. Those
  /// beyond the integers are laid out to compare as integers do, since ranges often end in one.
  static constexpr int64_t Above = int64_t(1) << 62, Below = -Above - 1, Fraction = INT64_MIN;

  constexpr Number(uint64_t Low, int64_t High) : Low(Low), High(High) {}

  static constexpr Number ofDouble(double Value) {
    auto Bits = std::bit_cast<uint64_t>(Value);
    if (Value >= 0x1p126)
      return {Bits, Above};
    if (Value < -0x1p126)
      return {~Bits, Below};
    if (Value >= 0x1p63 || Value < -0x1p63)
      return {uint64_t(Int128(Value)), int64_t(Int128(Value) >> 64)};
    bool IsWhole = Value >= -0x1p63 && double(int64_t(Value)) == Value;
    return IsWhole ? Number(int64_t(Value)) : Number(Bits, Fraction);
  }
  constexpr double real() const { return std::bit_cast<double>(High == Below ? ~Low : Low); }
  /// Whether it fits `int64_t`.
  constexpr bool isSmall() const { return High == int64_t(Low) >> 63; }
  static constexpr bool haveOrderedBits(Number A, Number B) {
    return A.High != Fraction && B.High != Fraction;
  }

  static std::partial_ordering compareDoubles(Number A, Number B);
  static Number addDoubles(Number A, Number B);
  static Number multiplyLarge(Number A, Number B);

  uint64_t Low = 0;
  int64_t High = 0;
};

/// A whole number with all its digits, any other with six.
std::string toText(Number Value);

} // namespace launchlint

/// Without this, `infinity()` would compile and give 0.
template <> class std::numeric_limits<launchlint::Number> {
public:
  static constexpr launchlint::Number infinity() { return numeric_limits<double>::infinity(); }
};
