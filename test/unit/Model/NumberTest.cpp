#include "Model/Arithmetic.h"
#include "llvm/ADT/APInt.h"
#include <gtest/gtest.h>
#include <random>

namespace launchlint {

void PrintTo(Number Value, std::ostream *OS) { *OS << toText(Value); }

namespace {

constexpr Number Endless = std::numeric_limits<Number>::infinity();

Number twoTo(unsigned Exponent) { return Number::ofInteger(Int128(1) << Exponent); }

TEST(Number, TellsNeighboursApartAtEveryWidth) {
  for (unsigned Width : {31, 53, 63, 64, 100, 125})
    for (Number Edge : {twoTo(Width), -twoTo(Width)}) {
      EXPECT_LT(Edge - 1, Edge);
      EXPECT_GT(Edge + 1, Edge);
      EXPECT_EQ((Edge + 1) - Edge, 1);
      EXPECT_NE((Edge + 1).key(), Edge.key());
    }
  EXPECT_EQ(Number(UINT64_MAX) + 1, twoTo(64));
  EXPECT_EQ(-Number(INT64_MIN), twoTo(63));
}

TEST(Number, HasOneFormForEachValue) {
  EXPECT_EQ(Number(3.0).key(), Number(3).key());
  EXPECT_EQ(Number(-0.0).key(), Number(0).key());
  EXPECT_EQ(Number(0x1p100).key(), twoTo(100).key());
  EXPECT_EQ(Number(-0x1p63).key(), Number(INT64_MIN).key());
  EXPECT_EQ((Number(0.25) + 0.75).key(), Number(true).key());
}

TEST(Number, IsOrderedAcrossItsForms) {
  const Number Rising[] = {-Endless, -1e300, -0x1p127,       -twoTo(126), -twoTo(64), -1,
                           -0.5,     0,      1e-300,         0.5,         1,          0x1p52 - 0.5,
                           0x1p52,   0x1p64, twoTo(125) + 1, 0x1p126,     1e300,      Endless};
  for (const Number &A : Rising)
    for (const Number &B : Rising) {
      EXPECT_EQ(A < B, &A < &B) << toText(A) << " " << toText(B);
      EXPECT_EQ(A <= B, &A <= &B) << toText(A) << " " << toText(B);
      EXPECT_EQ(A == B, &A == &B) << toText(A) << " " << toText(B);
    }
  Number None = Endless - Endless, Same = None;
  EXPECT_FALSE(None == Same || None < 0 || None >= 0 || None.isFinite());
}

TEST(Number, OverflowsPastEveryTypeAndKeepsItsSign) {
  Number Largest = Number::ofInteger((Int128(1) << 126) - 1);
  EXPECT_TRUE(Largest.isInteger());
  for (Number Beyond : {Largest + 1, Largest + Largest, Largest * Largest, twoTo(64) * twoTo(63),
                        Number(UINT64_MAX) * UINT64_MAX, Number(INT64_MIN) * INT64_MIN}) {
    EXPECT_GT(Beyond, Largest);
    EXPECT_LT(Beyond, Endless);
    EXPECT_GT(Beyond - 1, WideType.max());
    EXPECT_LT(Beyond * -1, WideType.min());
  }
  EXPECT_EQ(twoTo(100) * -twoTo(100), -0x1p200);
  EXPECT_EQ(Endless - twoTo(100), Endless);
  EXPECT_EQ(Endless * -2, -Endless);
}

TEST(Number, Divides) {
  EXPECT_EQ(Number(7) / 2, 3.5);
  EXPECT_EQ(Number(UINT64_MAX) / 2, INT64_MAX);
  EXPECT_EQ((twoTo(100) + 2) / 2, twoTo(99) + 1);
  EXPECT_EQ(Number(INT64_MIN) / -1, twoTo(63));
  EXPECT_EQ(Number(1) / 0, Endless);
  EXPECT_EQ(Number(-7) % 2, -1);
  EXPECT_EQ(Number(7.5) % 2, 1.5);
  EXPECT_EQ(divideDown(-7, Number(2)), -4);
  EXPECT_EQ(divideUp(-7, Number(2)), -3);
  // A double would lose the 1.
  EXPECT_EQ(divideUp(twoTo(100) + 1, twoTo(99)), 3);
  EXPECT_EQ(divideDown(twoTo(100) - 1, twoTo(99)), 1);
  EXPECT_EQ(divideUp(-Endless, 3), -Endless);
}

TEST(Number, Rounds) {
  Number Half = -2.5, Odd = twoTo(100) + 1;
  EXPECT_EQ(Half.floor(), -3);
  EXPECT_EQ(Half.ceil(), -2);
  EXPECT_EQ(Half.trunc(), -2);
  EXPECT_EQ(Half.round(), -3);
  EXPECT_EQ(Half.abs(), 2.5);
  for (Number Same : {Odd, Endless})
    for (Number Rounded : {Same.floor(), Same.ceil(), Same.trunc(), Same.round()})
      EXPECT_EQ(Rounded, Same);
  for (Number Root : {Number(3), twoTo(26), twoTo(26) + 1, twoTo(32), twoTo(62) + 12345}) {
    EXPECT_EQ((Root * Root).floorSqrt(), Root);
    EXPECT_EQ((Root * Root - 1).floorSqrt(), Root - 1);
  }
}

TEST(Number, ConvertsToBuiltInTypes) {
  EXPECT_EQ(uint64_t(Number(UINT64_MAX - 1)), UINT64_MAX - 1);
  EXPECT_EQ(int64_t(twoTo(53) + 1), (int64_t(1) << 53) + 1);
  EXPECT_EQ(int(Number(-2.9)), -2);
  EXPECT_EQ(int64_t(twoTo(63)), INT64_MAX);
  EXPECT_EQ(int64_t(-Endless), INT64_MIN);
  EXPECT_EQ(unsigned(Number(-1)), 0U);
  EXPECT_EQ(double(twoTo(53) + 1), 0x1p53);
  EXPECT_EQ(double(twoTo(53) + 3), 0x1p53 + 4);
  // By way of a double, each would be a tie and go down.
  EXPECT_EQ(float(twoTo(60) + twoTo(36) + 1), 0x1.000002p60F);
  EXPECT_EQ(float(twoTo(100) + twoTo(76) + 1), 0x1.000002p100F);
}

TEST(Number, PrintsEveryDigit) {
  EXPECT_EQ(toText(0), "0");
  EXPECT_EQ(toText(UINT64_MAX), "18446744073709551615");
  EXPECT_EQ(toText(-twoTo(100) - 1), "-1267650600228229401496703205377");
  EXPECT_EQ(toText(0x1p127), "170141183460469231731687303715884105728");
  EXPECT_EQ(toText(1.0 / 3), "0.333333");
  EXPECT_EQ(toText(-Endless), "-inf");
}

TEST(Arithmetic, WideTypeHoldsAProductOfThreeDimensions) {
  EXPECT_EQ(WideType.max(), twoTo(99) - 1);
  EXPECT_EQ(WideType.min(), -twoTo(99));
  TermPool Terms;
  const Term *Most = Terms.constant(UINT32_MAX, UnsignedType);
  const Term *Product = Terms.product({Most, Most, Most});
  EXPECT_EQ(toText(Product->Value), "79228162458924105385300197375");
  EXPECT_NE(Terms.constant(Product->Value + 1, WideType), Product);
}

TEST(Arithmetic, ConvertsBetweenFloatsAndIntegers) {
  EXPECT_EQ(compute(Op::Convert, IntType, -2.9).Value, -2);
  EXPECT_EQ(compute(Op::Convert, UnsignedType, -0.5).Value, 0);
  EXPECT_TRUE(compute(Op::Convert, IntType, 0x1p31 + 0.5).Undefined);
  EXPECT_TRUE(compute(Op::Convert, LongType, 1e300).Undefined);
  EXPECT_EQ(compute(Op::Convert, FloatType, 16'777'217).Value, 16'777'216);
  EXPECT_EQ(compute(Op::Convert, DoubleType, UINT64_MAX).Value, twoTo(64));
  EXPECT_TRUE(compute(Op::Convert, FloatType, 1e300).Undefined);
}

TEST(Arithmetic, AgreesWithAPIntAtEveryWidth) {
  using llvm::APInt;
  constexpr unsigned Room = 256;
  // NOLINTNEXTLINE(bugprone-random-generator-seed): a failure must repeat.
  std::mt19937_64 Dice;
  for (NumberType Type : {NumberType{8}, IntType, UnsignedType, LongType, SizeType, WideType}) {
    auto Wrap = [&](const APInt &Value) {
      return Type.Signed ? Value.trunc(Type.Bits).sext(Room) : Value.trunc(Type.Bits).zext(Room);
    };
    auto Pick = [&] {
      APInt Near = Dice() % 2 ? APInt::getOneBitSet(Room, Dice() % (Type.Bits + 1))
                              : APInt(Room, {Dice(), Dice()}).lshr(Dice() % 128);
      return Wrap((Dice() % 2 ? Near : -Near) + Dice() % 3 - 1);
    };
    auto NumberOf = [](const APInt &Value) {
      return Number::ofInteger(Int128(UInt128(Value.getRawData()[1]) << 64 | *Value.getRawData()));
    };
    for (int Trial = 0; Trial < 2000; ++Trial) {
      APInt A = Pick(), B = Pick(), Count(Room, Dice() % std::min<unsigned>(Type.Bits, 64));
      auto Expect = [&](Op Operation, const APInt &Right, const APInt &Exact) {
        Computed Result = compute(Operation, Type, NumberOf(A), NumberOf(Right));
        EXPECT_TRUE(!Result.Undefined && Result.Value == NumberOf(Wrap(Exact)) &&
                    Result.Overflowed == (Wrap(Exact) != Exact))
            << "operation " << int(Operation) << " of " << int(Type.Bits) << " bits on "
            << toText(NumberOf(A)) << " and " << toText(NumberOf(Right));
      };
      Expect(Op::Add, B, A + B);
      Expect(Op::Sub, B, A - B);
      Expect(Op::Mul, B, A * B);
      Expect(Op::BitAnd, B, A & B);
      Expect(Op::BitOr, B, A | B);
      Expect(Op::BitXor, B, A ^ B);
      Expect(Op::Shl, Count, A.shl(Count));
      Expect(Op::Shr, Count, A.ashr(Count));
      if (B.isZero())
        continue;
      Expect(Op::Div, B, A.sdiv(B));
      Expect(Op::Rem, B, A.srem(B));
    }
  }
}

} // namespace
} // namespace launchlint
