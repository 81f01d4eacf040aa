// Random formulas over two small symbols are held to what they compute for every input.

#include "Solver/Solver.h"
#include "llvm/ADT/STLExtras.h"
#include <gtest/gtest.h>
#include <random>

using namespace launchlint;

namespace {

constexpr unsigned Seeds = 600;
constexpr NumberType CharType{8, true}, ByteType{8, false};
constexpr Interval RangeOfX{-6, 9}, RangeOfY{0, 5};

using Inputs = std::array<Number, 2>;

/// A term, with what it computes when it is taken as written: the pool has no part in `Meaning`.
struct Sample {
  const Term *Built = nullptr;
  std::function<Computed(Inputs)> Meaning;
};

class RandomFormula {
  TermPool &Terms;
  std::mt19937 Random;

public:
  RandomFormula(TermPool &Terms, unsigned Seed)
      : Terms(Terms), Random(Seed), X(input("x", RangeOfX, IntType)),
        Y(input("y", RangeOfY, UnsignedType)), Condition(test(2)), Value(number(integer(), 3)) {}

  const Term *X, *Y;
  Sample Condition, Value;

  /// The inputs for which C++ defines both and the condition holds.
  std::vector<Inputs> solutions() const {
    std::vector<Inputs> Found;
    for (int A = int(RangeOfX.Least); A <= RangeOfX.Most; ++A)
      for (int B = int(RangeOfY.Least); B <= RangeOfY.Most; ++B) {
        Inputs Given{Number(A), Number(B)};
        Computed Holds = Condition.Meaning(Given);
        if (Holds.Value != 0 && !Holds.Undefined && !Value.Meaning(Given).Undefined)
          Found.push_back(Given);
      }
    return Found;
  }

  Number replay(const Term *Of, Inputs Given) const {
    return Witness{{{X, Given[0]}, {Y, Given[1]}}}.valueOf(Of);
  }

private:
  template <class T> T pick(std::initializer_list<T> From) {
    return From.begin()[Random() % From.size()];
  }

  NumberType integer() { return pick({IntType, IntType, UnsignedType, LongType, SizeType}); }

  const Term *input(const char *Name, Interval Range, NumberType Type) {
    return Terms.symbol(
        {.Origin = Symbol::Parameter, .Name = Name, .Least = Range.Least, .Most = Range.Most},
        Type);
  }

  static Computed apply(Op Operation, NumberType Type, Computed Left, Computed Right = {}) {
    if (Left.Undefined || Right.Undefined)
      return {.Undefined = true};
    Computed Result = compute(Operation, Type, Left.Value, Right.Value);
    Result.Undefined |= Result.Overflowed && Type.Signed && Operation != Op::Convert;
    return Result;
  }

  Sample convert(const Sample &From, NumberType Type) {
    bool IsReal = From.Built->Type.Floating;
    return {Terms.convert(From.Built, Type), [=](Inputs Given) {
              Computed Result = apply(Op::Convert, Type, From.Meaning(Given));
              Result.Undefined |= Result.Overflowed && IsReal;
              return Result;
            }};
  }

  Sample unary(Op Operation, const Sample &Of) {
    return {Terms.unary(Operation, Of.Built),
            [=](Inputs Given) { return apply(Operation, Of.Built->Type, Of.Meaning(Given)); }};
  }

  Sample binary(Op Operation, const Sample &Left, const Sample &Right) {
    return {Terms.binary(Operation, Left.Built, Right.Built), [=](Inputs Given) {
              return apply(Operation, Left.Built->Type, Left.Meaning(Given), Right.Meaning(Given));
            }};
  }

  Sample select(const Sample &Test, const Sample &Then, const Sample &Else) {
    return {Terms.select(Test.Built, Then.Built, Else.Built), [=](Inputs Given) {
              Computed Holds = Test.Meaning(Given);
              return Holds.Undefined ? Holds : (Holds.Value != 0 ? Then : Else).Meaning(Given);
            }};
  }

  Sample leaf(NumberType Type) {
    size_t Which = Random() % 3;
    if (Which < 2)
      return convert({Which ? Y : X, [=](Inputs Given) { return Computed{Given[Which]}; }}, Type);
    Number N = pick({0, 1, 1, 2, 3, 4, 7, 32, 255, -1, -3, INT32_MAX});
    return convert({Terms.constant(N, IntType), [=](Inputs) { return Computed{N}; }}, Type);
  }

  Sample test(unsigned Depth) {
    bool Joins = Depth > 0 && Random() % 2;
    NumberType Type = integer();
    Sample Left = Joins ? test(Depth - 1) : number(Type, Depth);
    Sample Right = Joins ? test(Depth - 1) : number(Type, Depth / 2);
    Sample Whole = binary(Joins ? pick({Op::And, Op::Or}) : pick({Op::Less, Op::Less, Op::Equal}),
                          Left, Right);
    return Random() % 2 ? unary(Op::Not, Whole) : Whole;
  }

  Sample number(NumberType Type, unsigned Depth) {
    if (Depth == 0)
      return leaf(Type);
    Sample Left = number(Type, Depth - 1), Right = number(Type, Random() % Depth);
    switch (Random() % 8) {
    case 0:
      return convert(convert(Left, pick({CharType, ByteType, UnsignedType, LongType})), Type);
    case 1:
      return select(test(Depth - 1), Left, Right);
    case 2:
      return Random() % 2 ? select(binary(Op::Less, Left, Right), Left, Right)
                          : select(binary(Op::Less, Left, Right), Right, Left);
    case 3: {
      NumberType Real = pick({FloatType, DoubleType});
      Op Operation = pick({Op::Div, Op::Mul, Op::Sub});
      Sample Dividend = convert(Left, Real);
      Sample Inexact = binary(Operation, Dividend, convert(Right, Real));
      return convert(unary(pick({Op::Floor, Op::Ceil, Op::Round, Op::Sqrt, Op::Log2}), Inexact),
                     Type);
    }
    default:
      return binary(pick({Op::Add, Op::Sub, Op::Mul, Op::Div, Op::Rem, Op::Shl, Op::Shr, Op::BitAnd,
                          Op::BitOr, Op::BitXor, Op::Min, Op::Max}),
                    Left, Right);
    }
  }
};

/// Gives the number of formulas for which `Holds` says that the solver told something.
unsigned countOverSeeds(llvm::function_ref<bool(TermPool &, const RandomFormula &)> Holds) {
  unsigned Informative = 0;
  for (unsigned Seed = 0; Seed < Seeds; ++Seed) {
    SCOPED_TRACE("seed " + std::to_string(Seed));
    TermPool Terms;
    Informative += Holds(Terms, RandomFormula(Terms, Seed));
  }
  return Informative;
}

TEST(TermPool, SimplifyingKeepsTheValue) {
  auto Holds = [](TermPool &, const RandomFormula &Made) {
    std::vector<Inputs> Solutions = Made.solutions();
    EXPECT_TRUE(llvm::all_of(Solutions, [&](Inputs Given) {
      return Made.replay(Made.Condition.Built, Given) == 1 &&
             Made.replay(Made.Value.Built, Given) == Made.Value.Meaning(Given).Value;
    }));
    return !Solutions.empty();
  };
  EXPECT_GT(countOverSeeds(Holds), Seeds / 2);
}

TEST(Ranges, HoldEveryValueThatTheConditionAllows) {
  auto Holds = [](TermPool &, const RandomFormula &Made) {
    Formula Nodes({Made.Condition.Built, Made.Value.Built});
    Ranges Known(Nodes, Overflow::Wraps);
    bool IsPossible = Known.require(Made.Condition.Built);
    Interval Range = Known.of(Made.Value.Built);
    EXPECT_TRUE(llvm::all_of(Made.solutions(), [&](Inputs Given) {
      return IsPossible && Range.contains(Made.Value.Meaning(Given).Value);
    }));
    return IsPossible && Range.Most - Range.Least < 1000;
  };
  EXPECT_GT(countOverSeeds(Holds), Seeds / 4);
}

bool coverEveryInput(llvm::ArrayRef<Path> Paths, const RandomFormula &Made) {
  return llvm::all_of(Made.solutions(), [&](Inputs Given) {
    return llvm::any_of(Paths, [&](const Path &Way) {
      return Made.replay(Way.Condition, Given) == 1 &&
             Made.replay(Way.Values[0], Given) == Made.Value.Meaning(Given).Value;
    });
  });
}

TEST(Paths, CoverEveryInputAndKeepItsValue) {
  auto Holds = [](TermPool &Terms, const RandomFormula &Made) {
    std::vector<Path> Paths = splitIntoPaths(Terms, Made.Condition.Built, Made.Value.Built);
    EXPECT_TRUE(coverEveryInput(Paths, Made));
    return Paths.size() > 1;
  };
  EXPECT_GT(countOverSeeds(Holds), Seeds / 30);
}

TEST(Witness, SatisfiesTheConditionAsItWasWritten) {
  auto Holds = [](TermPool &, const RandomFormula &Made) {
    std::optional<Witness> Found = searchWitness(Made.Condition.Built, Overflow::Wraps);
    if (!Found)
      return false;
    Inputs Given{Found->ofSymbol(Made.X), Found->ofSymbol(Made.Y)};
    EXPECT_TRUE(RangeOfX.contains(Given[0]) && RangeOfY.contains(Given[1]));
    // Simplifying may drop a part that has no value, as in `x / 0 * 0`.
    Computed Result = Made.Condition.Meaning(Given);
    EXPECT_TRUE(Result.Undefined || Result.Value == 1);
    return !Result.Undefined;
  };
  EXPECT_GT(countOverSeeds(Holds), Seeds / 2);
}

TEST(Precedents, HoldForOtherSymbols) {
  TermPool Terms;
  Precedents Earlier(Terms);
  unsigned Reused = 0;
  // Each seed gives one formula twice, over other symbols, and all seeds share the precedents.
  for (unsigned Round = 0; Round < 2 * Seeds; ++Round) {
    SCOPED_TRACE("seed " + std::to_string(Round / 2));
    RandomFormula Made(Terms, Round / 2);
    const Term *Condition = Made.Condition.Built, *Value = Made.Value.Built;
    size_t Before = Earlier.solved();
    for (Overflow Policy : {Overflow::Wraps, Overflow::Never}) {
      std::optional Given = Earlier.witness(Condition, Policy);
      std::optional Searched = searchWitness(Condition, Policy);
      ASSERT_EQ(Given.has_value(), Searched.has_value());
      EXPECT_TRUE(!Given || Given->Values == Searched->Values);
    }
    // The order of the forks depends on the age of terms, so the paths may be others.
    EXPECT_TRUE(coverEveryInput(Earlier.paths(Condition, Value), Made));
    Reused += Round % 2 && Earlier.solved() == Before;
  }
  EXPECT_GT(Reused, Seeds / 2);
}

TEST(Precedents, TellSymbolsApartByTheirRanges) {
  TermPool Terms;
  Precedents Earlier(Terms);
  auto CanExceed = [&](Number Most) {
    const Term *N = Terms.symbol({.Origin = Symbol::Parameter, .Name = "n", .Most = Most}, IntType);
    const Term *Threads = Terms.binary(Op::Add, N, Terms.constant(32, IntType));
    return Earlier.witness(Terms.above(Threads, 1024), Overflow::Never).has_value();
  };
  EXPECT_TRUE(CanExceed(1024));
  EXPECT_FALSE(CanExceed(512));
}

TEST(Witness, IsTheSmallestInputThatFails) {
  TermPool Terms;
  const Term *N = Terms.symbol({.Origin = Symbol::Parameter, .Name = "n"}, IntType);
  const Term *Blocks = Terms.binary(Op::Div, N, Terms.constant(256, IntType));
  std::optional<Witness> Found = searchWitness(Terms.above(Blocks, 65535), Overflow::Never);
  ASSERT_TRUE(Found);
  EXPECT_EQ(Found->ofSymbol(N), 65536 * 256);
}

TEST(Witness, OverflowsOnlyWhereThatIsAllowed) {
  TermPool Terms;
  const Term *N = Terms.symbol({.Origin = Symbol::Parameter, .Name = "n"}, UnsignedType);
  const Term *Wraps = Terms.binary(Op::Less, Terms.constant(10, UnsignedType),
                                   Terms.binary(Op::Sub, Terms.constant(0, UnsignedType), N));
  EXPECT_TRUE(searchWitness(Wraps, Overflow::Wraps));
  EXPECT_FALSE(searchWitness(Wraps, Overflow::Never));
}

} // namespace
