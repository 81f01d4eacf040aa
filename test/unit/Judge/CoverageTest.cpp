// Which launches count as judged, and why the others do not.

#include "Judge/Tally.h"
#include "Scene.h"

namespace launchlint {
namespace {

class Coverage : public Scene {
protected:
  using Answer = std::pair<Knowledge, Gap>;

  Answer ofBlock(const Term *Threads) {
    const Term *One = Terms.constant(1, UnsignedType);
    Call.Block.Dim = {Terms.convert(Threads, UnsignedType), One, One};
    Facts.Host.Launches = {Call};
    std::vector<SiteCoverage> Sites = coverageOf(Facts, target("sm_90"), Rule);
    EXPECT_EQ(Sites.size(), 1U);
    return {Sites.at(0).BlockSize, Sites.at(0).Unjudged};
  }

  Judge Rule{Facts, Solve};
};

TEST_F(Coverage, AKnownOrBoundedBlockIsJudged) {
  EXPECT_EQ(ofBlock(number(256)), Answer(Knowledge::Known, Gap::None));
  const Term *N = input("n");
  under(Terms.both(Terms.above(N, 0), atMost(N, 256)));
  EXPECT_EQ(ofBlock(N), Answer(Knowledge::Bounded, Gap::None));
}

TEST_F(Coverage, AnUnknownBlockIsBlamedOnItsOrigin) {
  EXPECT_EQ(ofBlock(input("n")), Answer(Knowledge::Unknown, Gap::Input));
  EXPECT_EQ(ofBlock(unseen(IntType)), Answer(Knowledge::Unknown, Gap::Unseen));
  EXPECT_EQ(ofBlock(untracked(IntType)), Answer(Knowledge::Unknown, Gap::Untracked));
  EXPECT_EQ(ofBlock(Terms.symbol({.Origin = Symbol::Unseen, .Undeclared = "BLOCK"}, IntType)),
            Answer(Knowledge::Unknown, Gap::Undeclared));
}

TEST_F(Coverage, ALaunchIsJudgedOnlyIfTheTestsBeforeItCanBeAssumed) {
  under(unseen(BoolType));
  EXPECT_EQ(ofBlock(number(256)), Answer(Knowledge::Known, Gap::None));
  under(untracked(BoolType));
  EXPECT_EQ(ofBlock(number(256)), Answer(Knowledge::Known, Gap::Undecided));
}

TEST_F(Coverage, ALaunchThatMayBreakALimitIsNotJudged) {
  const Term *Big = unseen(BoolType);
  Rule.InDoubt[{Call.Where, Call.Spelled}] = Big;
  EXPECT_EQ(ofBlock(Terms.select(Big, number(2048), number(256))),
            Answer(Knowledge::Known, Gap::Undecided));
}

TEST_F(Coverage, ALaunchForAnotherTargetIsUnreached) {
  under(Terms.equals(Terms.device(DeviceProperty::Major), 7));
  EXPECT_EQ(ofBlock(number(256)), Answer(Knowledge::Known, Gap::Unreached));
}

TEST_F(Coverage, ALaunchThatNoCallerGetsToIsUnreached) {
  Call.IsDormant = true;
  EXPECT_EQ(ofBlock(number(256)), Answer(Knowledge::Known, Gap::Unreached));
}

} // namespace
} // namespace launchlint
