#include "Solver/Ranges.h"
#include "Solver/IntervalArithmetic.h"
#include <algorithm>
#include <utility>

namespace launchlint {
namespace {

/// Narrowing can creep one number at a time, so it is cut off.
constexpr unsigned MaxRounds = 8;

constexpr Interval True{1, 1}, False{0, 0};

Interval atMost(Number Most) { return {-Infinity, Most}; }
Interval atLeast(Number Least) { return {Least, Infinity}; }

/// The factors that give a product in `Product` with one of the positive `Other`.
Interval factorsOf(Interval Product, Interval Other) {
  return {divideUp(Product.Least, Product.Least > 0 ? Other.Most : Other.Least),
          divideDown(Product.Most, Product.Most > 0 ? Other.Least : Other.Most)};
}

} // namespace

Ranges::Ranges(const Formula &Of, Overflow Policy) : Nodes(&Of), Policy(Policy), Known(Of.size()) {
  for (unsigned Position = 0; Position < Of.size(); ++Position) {
    const Term *Part = Of[Position].Of;
    Interval &Range = Known[Position].Range;
    Range = Part->isConstant() ? Interval{Part->Value, Part->Value} : Interval::of(Part->Type);
    if (Part->Unknown)
      Range = Range.meet({Part->Unknown->Least, Part->Unknown->Most});
  }
  forward();
}

Interval Ranges::fit(unsigned Position, Interval Exact) {
  const Term *Part = (*Nodes)[Position].Of;
  Interval Whole = Interval::of(Part->Type), Inside = Exact.meet(Whole);
  bool Converts = Part->Operation == Op::Convert && !Part->operand(0)->Type.Floating;
  bool Wraps =
      Policy != Overflow::Never && !Part->Type.Floating && (Converts || !Part->Type.Signed);
  if (Converts && Policy == Overflow::NoNegatives && Exact.Most >= 0 && Exact.Least < Whole.Least)
    Exact.Least = 0;
  Known[Position].MayWrap = Wraps && !Exact.within(Whole);
  if (Known[Position].MayWrap)
    return Whole;
  return Inside.isEmpty() && !Known[Position].Evaluated ? Whole : Exact.meet(Whole);
}

Interval Ranges::fromOperands(unsigned Position) {
  const auto &[Part, Operands] = (*Nodes)[Position];
  Interval Left = at(Operands[0]), Right = Part->operand(1) ? at(Operands[1]) : False;
  if (Part->Operation == Op::Select)
    return Left == True ? Right : Left == False ? at(Operands[2]) : Right.join(at(Operands[2]));
  if (Left.isExact() && Right.isExact()) {
    Computed Result = compute(Part->Operation, Part->Type, Left.Least, Right.Least);
    Known[Position].MayWrap = Result.Overflowed;
    if (!Result.Undefined && !(Result.Overflowed && Policy == Overflow::Never))
      return {Result.Value, Result.Value};
  }
  if (Part->Operation == Op::Convert && !Part->Type.Floating)
    return fit(Position, Part->operand(0)->Type.Floating
                             ? Interval{Left.Least.trunc(), Left.Most.trunc()}
                             : Left);
  return fit(Position, applyToIntervals(Part->Operation, Part->Type, Left, Right));
}

bool Ranges::forward() {
  for (unsigned Position = 0; Position < Known.size(); ++Position) {
    const auto &[First, Second, Third] = (*Nodes)[Position].Operands;
    if (First == Position ||
        (!Known[First].IsFresh && !Known[Second].IsFresh && !Known[Third].IsFresh))
      continue;
    Entry &Current = Known[Position];
    Interval Range = fromOperands(Position);
    Current.ChangedAt = ++Clock;
    if (Current.Evaluated) {
      Range = Range.meet(Current.Range);
      Changed |= Range != Current.Range;
    }
    if (Range.isEmpty())
      return false;
    Current.IsFresh |= Range != Current.Range;
    Current.Range = Range;
  }
  for (Entry &Each : Known)
    Each.IsFresh = false;
  return true;
}

void Ranges::markEvaluated(unsigned Position) {
  if (!std::exchange(Known[Position].Evaluated, true))
    Known[Position].ChangedAt = ++Clock;
}

void Ranges::narrow(unsigned Position, Interval Within) {
  Entry &Current = Known[Position];
  Interval Range = Current.Range.meet(Within);
  markEvaluated(Position);
  if (Range == Current.Range)
    return;
  if (Range.isEmpty()) {
    Contradicted = true;
    return;
  }
  Current.HeldAbove |= Range.Most < Current.Range.Most;
  Current.HeldBelow |= Range.Least > Current.Range.Least;
  Changed = Current.IsFresh = true;
  Current.ChangedAt = ++Clock;
  Current.Range = Range;
}

void Ranges::exclude(unsigned Position, Interval Single) {
  if (!Single.isExact() || (*Nodes)[Position].Of->Type.Floating)
    return;
  if (at(Position).Least == Single.Least)
    narrow(Position, atLeast(Single.Least + 1));
  else if (at(Position).Most == Single.Least)
    narrow(Position, atMost(Single.Least - 1));
}

void Ranges::backwardCondition(unsigned Position) {
  const auto &[Part, Operands] = (*Nodes)[Position];
  unsigned A = Operands[0], B = Operands[1];
  bool Holds = at(Position) == True;
  Number Gap = Part->operand(0)->Type.Floating ? 0 : 1;
  switch (Part->Operation) {
  case Op::Not:
    return narrow(A, Holds ? False : True);
  case Op::LoopEnds:
    return narrow(A, at(Position));
  case Op::Equal:
    if (!Holds) {
      exclude(A, at(B));
      return exclude(B, at(A));
    }
    narrow(A, at(B));
    return narrow(B, at(A));
  case Op::Less:
    narrow(A, Holds ? atMost(at(B).Most - Gap) : atLeast(at(B).Least));
    return narrow(B, Holds ? atLeast(at(A).Least + Gap) : atMost(at(A).Most));
  default: {
    Interval Neutral = Part->Operation == Op::And ? True : False, Result = at(Position);
    if (Result == Neutral || at(B) == Neutral)
      narrow(A, Result);
    if (at(A) == Neutral)
      narrow(B, Result);
  }
  }
}

void Ranges::backwardArithmetic(unsigned Position) {
  const auto &[Part, Operands] = (*Nodes)[Position];
  unsigned A = Operands[0], B = Operands[1];
  Interval Left = at(A), Right = at(B), Result = at(Position);
  if (Known[Position].MayWrap) {
    // A negative number becomes one from the upper half of an unsigned type that is no narrower.
    if (Part->Operation == Op::Convert && Part->operand(0)->Type.Bits <= Part->Type.Bits &&
        !Part->Type.Signed && Result.Most <= Part->Type.max() / 2)
      narrow(A, Result);
    return;
  }
  // That a result fits its type is no bound that the code sets.
  if (Policy != Overflow::Never && Result.Most == Part->Type.max())
    Result.Most = Infinity;
  if (Policy != Overflow::Never && Result.Least == Part->Type.min() && Result.Least < 0)
    Result.Least = -Infinity;
  switch (Part->Operation) {
  case Op::Convert:
    return narrow(A, Policy == Overflow::NoNegatives && Result.Least == 0 ? atMost(Result.Most)
                                                                          : Result);
  case Op::Add:
    narrow(A, {Result.Least - Right.Most, Result.Most - Right.Least});
    return narrow(B, {Result.Least - Left.Most, Result.Most - Left.Least});
  case Op::Sub:
    narrow(A, {Result.Least + Right.Least, Result.Most + Right.Most});
    return narrow(B, {Left.Least - Result.Most, Left.Most - Result.Least});
  case Op::Mul:
    if (Right.Least > 0)
      narrow(A, factorsOf(Result, Right));
    if (Left.Least > 0)
      narrow(B, factorsOf(Result, Left));
    return;
  case Op::Div:
    if (Right.Least > 0 && Result.Most >= 0)
      narrow(A,
             {Result.Least > 0 ? Result.Least * Right.Least : -Infinity,
              Right.isExact() || Left.Least > 0 ? (Result.Most + 1) * Right.Most - 1 : Infinity});
    return;
  case Op::Rem:
    if (Result == False && Right.isExact() && Right.Least > 0 && Left.Least >= 0)
      narrow(A, atLeast(divideUp(Left.Least, Right.Least) * Right.Least));
    return;
  case Op::Min:
    narrow(A, Right.Least > Result.Most ? Result : atLeast(Result.Least));
    return narrow(B, Left.Least > Result.Most ? Result : atLeast(Result.Least));
  case Op::Max:
    narrow(A, Right.Most < Result.Least ? Result : atMost(Result.Most));
    return narrow(B, Left.Most < Result.Least ? Result : atMost(Result.Most));
  default:
    return;
  }
}

inline bool Ranges::hasNews(unsigned Position) const {
  const auto &[First, Second, Third] = (*Nodes)[Position].Operands;
  const Entry &Current = Known[Position];
  return Current.Evaluated && First != Position &&
         std::max({Current.ChangedAt, Known[First].ChangedAt, Known[Second].ChangedAt,
                   Known[Third].ChangedAt}) > Current.ToldAt;
}

void Ranges::backward(unsigned Position) {
  const auto &[Part, Operands] = (*Nodes)[Position];
  Known[Position].ToldAt = Clock;
  markEvaluated(Operands[0]);
  if (Part->Operation == Op::Select) {
    if (at(Operands[1]).meet(at(Position)).isEmpty())
      narrow(Operands[0], False);
    else if (at(Operands[2]).meet(at(Position)).isEmpty())
      narrow(Operands[0], True);
    if (at(Operands[0]).isExact())
      narrow(Operands[at(Operands[0]) == True ? 1 : 2], at(Position));
    return;
  }
  if (Part->operand(1) && Part->Operation != Op::And && Part->Operation != Op::Or)
    markEvaluated(Operands[1]);
  bool IsCondition = Part->Operation == Op::Not || Part->Operation == Op::LoopEnds ||
                     (Part->Operation >= Op::Equal && Part->Operation <= Op::Or);
  if (IsCondition && at(Position).isExact())
    backwardCondition(Position);
  else if (!IsCondition && !Part->Type.Floating && !Part->operand(0)->Type.Floating)
    backwardArithmetic(Position);
}

bool Ranges::require(unsigned Position, Interval Within) {
  narrow(Position, Within);
  for (unsigned Round = 0; Round < MaxRounds && !Contradicted; ++Round) {
    Changed = false;
    for (unsigned Next = Known.size(); Next-- > 0 && !Contradicted;)
      if (hasNews(Next))
        backward(Next);
    Contradicted = Contradicted || !forward();
    if (!Changed)
      break;
  }
  return !Contradicted;
}

} // namespace launchlint
