#include "Solver/IntervalArithmetic.h"
#include "Model/Arithmetic.h"

namespace launchlint {
namespace {

constexpr Interval Nothing{Infinity, -Infinity}, NonNegative{0, Infinity};

/// For an operation that is monotone in each operand.
template <class Function> Interval overCorners(Interval Left, Interval Right, Function Apply) {
  if (Left.isEmpty() || Right.isEmpty())
    return Nothing;
  Interval Result = Nothing;
  for (Number A : {Left.Least, Left.Most})
    for (Number B : {Right.Least, Right.Most}) {
      Computed Corner = Apply(A, B);
      if (Corner.Undefined)
        return Everything;
      Result = Result.join({Corner.Value, Corner.Value});
    }
  return Result;
}

Interval monotone(Op Operation, NumberType Type, Interval Left, Interval Right) {
  return overCorners(Left, Right,
                     [&](Number A, Number B) { return compute(Operation, Type, A, B); });
}

Interval multiply(Interval Left, Interval Right) {
  return overCorners(Left, Right, [](Number A, Number B) { return Computed{A * B}; });
}

Interval truthOf(bool Always, bool Never) { return {Number(Always), Number(!Never)}; }

Interval remainder(Interval Left, Interval Right) {
  if (Left.Least >= 0 && Right.isExact() && Right.Least > 0 &&
      monotone(Op::Div, WideType, Left, Right).isExact())
    return monotone(Op::Rem, WideType, Left, Right);
  Number Largest = std::max<Number>(std::max(-Right.Least, Right.Most) - 1, 0);
  return Left.join({0, 0}).meet({-Largest, Largest});
}

Number powerOfTwo(int Exponent) { return Number::ofInteger(Int128(1) << Exponent); }

Interval bitwise(Op Operation, NumberType Type, Interval Left, Interval Right) {
  if (Operation == Op::BitAnd) {
    // `n & ~31` rounds down, and so keeps the order.
    Number Step = Type.Signed ? -Right.Least : Type.max() - Right.Least + 1;
    if (Right.isExact() && Step > 0 && powerOfTwo(Step.bitWidth() - 1) == Step)
      return monotone(Operation, Type, Left, Right);
    Number Most =
        std::min(Left.Least >= 0 ? Left.Most : Infinity, Right.Least >= 0 ? Right.Most : Infinity);
    return Most == Infinity ? Interval::of(Type) : Interval{0, Most};
  }
  if (Left.Least < 0 || Right.Least < 0)
    return Interval::of(Type);
  Number Largest = std::max({Left.Most, Right.Most, Number(1)});
  return {Operation == Op::BitOr ? std::max(Left.Least, Right.Least) : 0,
          powerOfTwo(Largest.bitWidth()) - 1};
}

Interval applyToIntegers(Op Operation, NumberType Type, Interval Left, Interval Right) {
  Interval Count = Right.meet({0, Number(std::min<int>(Type.Bits, 64) - 1)});
  switch (Operation) {
  case Op::Add:
    return {Left.Least + Right.Least, Left.Most + Right.Most};
  case Op::Sub:
    return {Left.Least - Right.Most, Left.Most - Right.Least};
  case Op::Mul:
    return multiply(Left, Right);
  case Op::Div:
    return monotone(Operation, WideType, Left, Right.meet({1, Infinity}))
        .join(monotone(Operation, WideType, Left, Right.meet({-Infinity, -1})));
  case Op::Rem:
    return remainder(Left, Right);
  case Op::Shl:
    return multiply(Left, monotone(Operation, WideType, {1, 1}, Count));
  case Op::Shr:
    return monotone(Operation, WideType, Left, Count);
  case Op::CountLeadingZeros:
    return Left.Least < 0 ? Interval{0, Number(Type.Bits)}
                          : monotone(Operation, Type, Left.meet({1, Infinity}), Right);
  default:
    return bitwise(Operation, Type, Left, Right);
  }
}

Interval applyToFloats(Op Operation, NumberType Type, Interval Left, Interval Right) {
  switch (Operation) {
  case Op::Div:
    return Right.contains(0) ? Everything : monotone(Operation, Type, Left, Right);
  case Op::Pow:
    return Left.Least > 0 ? monotone(Operation, Type, Left, Right) : Everything;
  case Op::Sqrt:
    return monotone(Operation, Type, Left.meet(NonNegative), Right);
  case Op::Log:
  case Op::Log2:
  case Op::Log10:
    return monotone(Operation, Type, Left.meet({std::numeric_limits<float>::min(), Infinity}),
                    Right);
  default:
    return monotone(Operation, Type, Left, Right);
  }
}

} // namespace

Interval applyToIntervals(Op Operation, NumberType Type, Interval Left, Interval Right) {
  switch (Operation) {
  case Op::Not:
    return {1 - Left.Most, 1 - Left.Least};
  case Op::LoopEnds:
    return Left;
  case Op::Equal:
    return truthOf(Left.isExact() && Left == Right, Left.meet(Right).isEmpty());
  case Op::Less:
    return truthOf(Left.Most < Right.Least, Left.Least >= Right.Most);
  case Op::And:
  case Op::Min:
    return {std::min(Left.Least, Right.Least), std::min(Left.Most, Right.Most)};
  case Op::Or:
  case Op::Max:
    return {std::max(Left.Least, Right.Least), std::max(Left.Most, Right.Most)};
  default:
    break;
  }
  Interval Result = Type.Floating ? applyToFloats(Operation, Type, Left, Right)
                                  : applyToIntegers(Operation, Type, Left, Right);
  return Result.isEmpty() ? Interval::of(Type) : Result;
}

} // namespace launchlint
