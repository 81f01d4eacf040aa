#include "Solver/Repair.h"
#include <gtest/gtest.h>

using namespace launchlint;

namespace {

class Repair : public testing::Test {
protected:
  const Term *opaque() { return Terms.symbol({.Origin = Symbol::Unseen}, IntType); }

  /// `rank == wanted ? memcmp(...) : rank - wanted` is 0.
  const Term *hasLayout(const Term *Rank, int Wanted) {
    const Term *Gap = Terms.binary(Op::Sub, Rank, Terms.constant(Wanted, IntType));
    return Terms.equals(Terms.select(Terms.equals(Rank, Wanted), opaque(), Gap), 0);
  }

  void expectWitness(const Term *Condition) {
    std::optional<Witness> Found = repairToWitness(Condition, Overflow::Wraps);
    EXPECT_TRUE(Found && Found->valueOf(Condition) == 1);
  }

  TermPool Terms;
};

TEST_F(Repair, StaysInAnArmThatCanBeMended) { expectWitness(hasLayout(opaque(), 4)); }

TEST_F(Repair, MendsEarlyTestsAsWellAsLateOnes) {
  const Term *All = Terms.truth(true);
  for (int Each = 0; Each < 12; ++Each) {
    const Term *Rank = opaque();
    All = Terms.both(All, Terms.either(hasLayout(Rank, 4), hasLayout(Rank, 3)));
  }
  expectWitness(All);
}

TEST_F(Repair, LeavesValuesThatDivideByZero) {
  const Term *Determinant = Terms.binary(Op::Sub, Terms.binary(Op::Mul, opaque(), opaque()),
                                         Terms.binary(Op::Mul, opaque(), opaque()));
  const Term *Quotient = Terms.binary(Op::Div, opaque(), Determinant);
  expectWitness(Terms.negate(Terms.above(Quotient, 5)));
}

TEST_F(Repair, FindsNoneForAContradiction) {
  const Term *Rank = opaque();
  EXPECT_FALSE(
      repairToWitness(Terms.both(hasLayout(Rank, 4), hasLayout(Rank, 3)), Overflow::Wraps));
}

} // namespace
