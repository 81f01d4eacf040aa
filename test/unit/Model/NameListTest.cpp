#include "models/calls.h"
#include "models/guards.h"
#include "models/kernels.h"
#include "models/launches.h"
#include <gtest/gtest.h>

namespace launchlint {
namespace {

TEST(NameList, FindsWordsInAnyStyle) {
  for (const char *Name : {"check", "TORCH_CHECK", "gpuCheck", "CheckLast", "CUDACheck", "_check2"})
    EXPECT_TRUE(models::AssertWords.matches(Name)) << Name;
  for (const char *Name : {"", "_1", "checkpoint", "unchecked", "RECHECK", "chec_k"})
    EXPECT_FALSE(models::AssertWords.matches(Name)) << Name;
  EXPECT_TRUE(hasWord("numSMs", {"sms"}));
}

TEST(NameList, MatchesAsItsKeySays) {
  EXPECT_TRUE(models::GuardMacros.matches("CHECK"));
  EXPECT_FALSE(models::GuardMacros.matches("check"));
  EXPECT_FALSE(models::GuardMacros.matches("MY_CHECK"));
  EXPECT_TRUE(models::WarpOperations.matches("__shfl_down_sync"));
  EXPECT_FALSE(models::WarpOperations.matches("my__shfl"));
  EXPECT_TRUE(models::AttributeSetters.matches("hipFuncSetAttribute"));
  EXPECT_FALSE(models::AttributeSetters.matches("FuncSetAttributes"));
  EXPECT_TRUE(models::WorldParts.matches("srand48"));
  EXPECT_FALSE(models::WorldParts.matches("Random"));
}

TEST(NameTable, GivesRowsWithDefaults) {
  const LaunchApi *Api = findLaunchApi("cuLaunchCooperativeKernel_ptsz");
  ASSERT_TRUE(Api);
  EXPECT_EQ(Api->Form, LaunchApi::SixNumbers);
  EXPECT_EQ(Api->Shared, 7);
  EXPECT_EQ(Api->ArgumentArray, LaunchApi::None);
  EXPECT_TRUE(Api->IsCooperative && Api->IsDriverCall);
  EXPECT_FALSE(models::LaunchApis.matches("cudaLaunchHostFunc"));
}

} // namespace
} // namespace launchlint
