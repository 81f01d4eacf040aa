// The rule of certainty, verdict by verdict. Each comment is the code that the terms stand for.

#include "Scene.h"

namespace launchlint {
namespace {

using Certainty = Scene;

TEST_F(Certainty, AConstantFailsSurelyOrNotAtAll) {
  EXPECT_EQ(verdict(tooLarge(number(1025))), "sure");
  EXPECT_EQ(verdict(tooLarge(number(1024))), "nothing");
}

TEST_F(Certainty, TestsThatContradictEachOtherKeepTheLaunchOut) {
  const Term *N = input("n");
  under(Terms.above(N, 10));
  EXPECT_EQ(verdict(tooLarge(number(2048))), "sure");
  under(atMost(N, 5));
  EXPECT_EQ(verdict(tooLarge(number(2048))), "nothing");
}

TEST_F(Certainty, TheWitnessIsTheSmallestInputThatPassesTheTests) {
  const Term *N = input("n");
  under(atMost(N, 2048));
  EXPECT_EQ(witness(tooLargeQuoting(N), N), "1025");
  under(Terms.equals(Terms.binary(Op::Rem, N, number(256)), 0));
  EXPECT_EQ(witness(tooLargeQuoting(N), N), "1280");
  under(atMost(N, 1279));
  EXPECT_EQ(verdict(tooLargeQuoting(N)), "nothing");
}

// k<<<1, 1000 - n>>>() is too large only for a negative n.
TEST_F(Certainty, QuotedInputsArePositive) {
  const Term *Threads = Terms.binary(Op::Sub, number(1000), input("n"));
  EXPECT_EQ(verdict(tooLarge(Threads)), "sure");
  EXPECT_EQ(verdict(tooLargeQuoting(Threads)), "nothing");
}

TEST_F(Certainty, OnlyTheInputNamedEmptyIsZero) {
  const Term *N = input("n");
  Claim IsZero{.Sizes = {N}, .Holds = Terms.equals(N, 0), .Quoted = {N}};
  EXPECT_EQ(verdict(IsZero), "nothing");
  IsZero.Empty = N;
  EXPECT_EQ(witness(IsZero, N), "0");
}

TEST_F(Certainty, AnEnumTakesOnlyItsEnumerators) {
  const Enumerators *Named = Terms.keep(Enumerators{{0, "Small"}, {4, "Large"}});
  const Term *Mode = Terms.symbol({.Origin = Symbol::Parameter, .Named = Named}, IntType);
  under(Terms.above(Mode, 0));
  EXPECT_EQ(witness(tooLarge(number(2048)), Mode), "Large");
  under(Terms.negate(Terms.equals(Mode, 4)));
  EXPECT_EQ(verdict(tooLarge(number(2048))), "nothing");
}

TEST_F(Certainty, ATensorsSizeDividesItsNumberOfElements) {
  const Term *Rows = Terms.symbol({.Origin = Symbol::External, .Shape = 1, .Axis = 0}, IntType);
  const Term *Elements = Terms.symbol({.Origin = Symbol::External, .Shape = 1}, IntType);
  const Term *OfAnother = Terms.symbol({.Origin = Symbol::External, .Shape = 2}, IntType);
  under(Terms.equals(OfAnother, 1000));
  EXPECT_EQ(witness(tooLargeQuoting(Rows), Rows), "1025");
  under(Terms.equals(Elements, 1000));
  EXPECT_EQ(verdict(tooLargeQuoting(Rows)), "nothing");
}

TEST_F(Certainty, AnInputNamedLikeALimitOfTheDeviceIsOpaque) {
  EXPECT_EQ(verdict(tooLargeQuoting(input("width"))), "sure");
  EXPECT_EQ(verdict(tooLargeQuoting(input("maxThreadsPerBlock"))), "nothing");
}

// if (properties.major == 8) k<<<1, 2048>>>();
TEST_F(Certainty, ATestOfTheDeviceIsDecidedForEachTarget) {
  under(Terms.equals(Terms.device(DeviceProperty::Major), 8));
  EXPECT_EQ(verdict(tooLarge(number(2048)), "sm_80"), "sure");
  EXPECT_EQ(verdict(tooLarge(number(2048)), "sm_90"), "nothing");
}

TEST_F(Certainty, AnOpaqueSizeIsNeverAFinding) {
  for (const Term *Threads : {unseen(IntType), untracked(IntType)}) {
    EXPECT_EQ(verdict(tooLarge(Threads)), "nothing");
    EXPECT_TRUE(isBeyondJudging(Threads));
    EXPECT_FALSE(isBeyondJudging(Terms.select(input("c", BoolType), Threads, number(2048))));
  }
}

// k<<<1, big() ? 2048 : 256>>>(), then with 4096 for the 256.
TEST_F(Certainty, ASizeThatSomethingOpaquePicksMustFailEitherWay) {
  const Term *Big = unseen(BoolType);
  EXPECT_EQ(verdict(tooLarge(Terms.select(Big, number(2048), number(256)))), "nothing");
  EXPECT_EQ(verdict(tooLarge(Terms.select(Big, number(2048), number(4096)))), "sure");
}

// k<<<1, wide ? 2048 : 256>>>()
TEST_F(Certainty, ASizeThatAnInputPicksNeedsToFailOnlyOneWay) {
  const Term *Wide = input("wide", BoolType);
  EXPECT_EQ(witness(tooLarge(Terms.select(Wide, number(2048), number(256))), Wide), "true");
}

// if (force || fits(2048))
TEST_F(Certainty, AnInputThatGetsPastAnOpaqueTestNeedsNoAssumption) {
  const Term *Force = input("force", BoolType);
  under(Terms.either(Force, unseen(BoolType, reading(number(2048)))));
  EXPECT_EQ(verdict(tooLarge(number(2048))), "sure");
  EXPECT_EQ(witness(tooLarge(number(2048)), Force), "true");
}

// if (enabled()) if (ready())
TEST_F(Certainty, TestsFromOutsideAreAssumedAndListedInOrder) {
  const Term *Enabled = unseen(BoolType), *Ready = unseen(BoolType);
  under(Enabled);
  under(Ready);
  std::optional<Proof> Found = prove(tooLarge(number(2048)));
  EXPECT_EQ(Found.value_or(Proof()).Assumed, (llvm::SmallVector<const Term *, 2>{Enabled, Ready}));
}

// if (table[3])
TEST_F(Certainty, ATestThatTheSourceDecidesIsNotAssumed) {
  under(untracked(BoolType));
  EXPECT_EQ(verdict(tooLarge(number(2048))), "nothing");
}

// if (!table[3]) abort();
TEST_F(Certainty, ATestThatStopsTheProgramIsAssumedToPass) {
  stopsUnless(untracked(BoolType));
  EXPECT_EQ(verdict(tooLarge(number(2048))), "assumes 1");
}

// if (table[key]), then also if (key == 3)
TEST_F(Certainty, ATestThatAnInputSteersIsAssumedWhileThatInputIsFree) {
  const Term *Key = input("key");
  under(untracked(BoolType, reading(Key)));
  EXPECT_EQ(verdict(tooLarge(number(2048))), "assumes 1");
  under(Terms.equals(Key, 3));
  EXPECT_EQ(verdict(tooLarge(number(2048))), "nothing");
}

// if (fits(2048))
TEST_F(Certainty, ATestThatReadsTheSameNumberIsNotAssumed) {
  under(unseen(BoolType, reading(number(2048))));
  EXPECT_EQ(verdict(tooLarge(number(2048))), "nothing");
  EXPECT_EQ(verdict(tooLarge(number(4096))), "assumes 1");
}

// if (fits(n))
TEST_F(Certainty, ATestThatReadsTheSizesInputIsNotAssumed) {
  const Term *N = input("n"), *Other = input("m");
  under(unseen(BoolType, reading(N)));
  EXPECT_EQ(verdict(tooLargeQuoting(N)), "nothing");
  EXPECT_EQ(verdict(tooLargeQuoting(Other)), "assumes 1");
}

// int warps = 64; if (fits(warps)) k<<<1, warps * 32>>>();
TEST_F(Certainty, ATestThatReadsWhatTheSizeWasComputedFromIsNotAssumed) {
  const Lineage *Warps = reading(number(64));
  under(unseen(BoolType, Warps));
  EXPECT_EQ(verdict(tooLarge(number(2048))), "assumes 1");
  Call.Origins.push_back({.Size = number(2048), .From = Warps});
  EXPECT_EQ(verdict(tooLarge(number(2048))), "nothing");
}

// if (attributes.numRegs < 40), of the launched kernel
TEST_F(Certainty, ATestThatReadsTheKernelIsNotAssumed) {
  const Lineage *Asked = Terms.keep(Lineage());
  under(atMost(unseen(IntType, Asked), 39));
  EXPECT_EQ(verdict(tooLarge(number(2048))), "assumes 1");
  Call.KernelStep = Asked;
  EXPECT_EQ(verdict(tooLarge(number(2048))), "nothing");
}

// if (cudaMalloc(...) == cudaSuccess)
TEST_F(Certainty, ARuntimeCallMaySucceedButItsStatusPicksNoSize) {
  const Term *Succeeded = Terms.equals(Terms.symbol({.Origin = Symbol::Status}, IntType), 0);
  EXPECT_EQ(verdict(tooLarge(Terms.select(Succeeded, number(2048), number(256)))), "nothing");
  under(Succeeded);
  EXPECT_EQ(verdict(tooLarge(number(2048))), "sure");
}

// if (cudaFuncSetAttribute(k, MaxDynamicSharedMemorySize, 96 KiB) == cudaSuccess)
TEST_F(Certainty, AnOptInThatStaticSharedMemoryLeavesNoRoomForFails) {
  const Term *Status = Terms.symbol({.Origin = Symbol::Status}, IntType);
  Facts.Host.Kernels["k"].Body.StaticShared = 16 << 10;
  Facts.Code.OptIns[Status].emplace_back("k", number(96 << 10));
  under(Terms.equals(Status, 0));
  EXPECT_EQ(verdict(tooLarge(number(2048)), "sm_90"), "sure");
  EXPECT_EQ(verdict(tooLarge(number(2048)), "sm_86"), "nothing");
}

} // namespace
} // namespace launchlint
