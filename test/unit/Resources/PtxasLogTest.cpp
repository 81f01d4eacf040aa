#include "Resources/PtxasLog.h"
#include "Resources/KernelSymbol.h"
#include "Resources/UsageTable.h"
#include <gtest/gtest.h>

namespace launchlint {
namespace {

std::string opening(const std::string &Name, const std::string &Target = "sm_80") {
  return "ptxas info    : Compiling entry function '" + Name + "' for '" + Target + "'\n" +
         "ptxas info    : Function properties for " + Name + "\n" +
         "    0 bytes stack frame, 0 bytes spill stores, 0 bytes spill loads\n";
}

std::string used(int Registers) {
  return "ptxas info    : Used " + std::to_string(Registers) + " registers, 360 bytes cmem[0]\n";
}

std::optional<ResourceUsage> usage(const std::string &Text, llvm::StringRef Name,
                                   llvm::StringRef Target = "sm_80", llvm::StringRef File = "") {
  return agreedUsage(UsageTable(readPtxasLog(Text)).entriesOf(signatureOf(Name), File), Target);
}

/// -1 for no entry.
template <typename... Query> int64_t registers(const std::string &Text, Query... Wanted) {
  return usage(Text, Wanted...).value_or(ResourceUsage{.Registers = -1}).Registers;
}

TEST(PtxasLog, ReadsAnEntryOutOfNoise) {
  std::string Log =
      "[ 50%] Building CUDA object k.cu.o\r\n"
      "1>  ptxas info    : Compiling entry function '_Z5spillPf' for 'sm_90a'\r\n"
      "1>  ptxas info    : Function properties for _Z5spillPf\r\n"
      "1>      344 bytes stack frame, 176 bytes spill stores, 172 bytes spill loads\r\n"
      "k.cu(3): warning: Used 9 registers\r\n"
      "1>  ptxas info    : Function properties for _Z3devPf\r\n"
      "1>      8 bytes stack frame, 4 bytes spill stores, 4 bytes spill loads\r\n"
      "\x1b[0mptxas info    : Used 32 registers, used 2 barriers, 256 bytes smem\x1b[0m";
  std::vector<ResourceUsage> Entries = readPtxasLog(Log);
  ASSERT_EQ(Entries.size(), 1U);
  const ResourceUsage *Entry = Entries.data();
  EXPECT_EQ(Entry->Symbol + " " + Entry->TargetName, "_Z5spillPf sm_90a");
  EXPECT_EQ(Entry->Registers, 32);
  EXPECT_EQ(Entry->Barriers, 2);
  EXPECT_EQ(Entry->StaticShared, 256);
  EXPECT_EQ(Entry->SpillStores, 176);
  EXPECT_EQ(Entry->SpillLoads, 172);
  EXPECT_EQ(Entry->LocalBytes, 344);
}

TEST(PtxasLog, IsNotMisledByNamesOrSpinners) {
  EXPECT_EQ(registers(opening("copy_nvlink") + used(10), "copy_nvlink"), 10);
  EXPECT_EQ(registers("[nvlink-bench] " + opening("c") + "[nvlink-bench] " + used(10), "c"), 10);
  EXPECT_EQ(registers("Configuring |\b/\b-\b\\\b" + opening("c") + used(10), "c"), 10);
}

TEST(PtxasLog, ReadsUtf16) {
  std::string Wide = "\xff\xfe";
  for (char C : opening("c") + used(8))
    Wide += {C, '\0'};
  EXPECT_EQ(registers(Wide, "c"), 8);
}

TEST(PtxasLog, NeverCarriesACountOver) {
  std::string Text =
      opening("_Z1kILi1EEvv") + used(10) + opening("_Z1kILi1EEvv", "sm_90a") + used(20);
  EXPECT_EQ(registers(Text, "_Z1kILi1EEvv"), 10);
  EXPECT_EQ(registers(Text, "_Z1kILi1EEvv", "sm_90a"), 20);
  EXPECT_EQ(registers(Text, "_Z1kILi1EEvv", "sm_90"), -1);
  EXPECT_EQ(registers(Text, "_Z1kILi2EEvv"), -1);
  EXPECT_EQ(registers(opening("_Z1kPf") + used(10), "_Z1kPd"), -1);
}

// What nvcc 13.0 and Clang 22 call the same kernels.
TEST(PtxasLog, MatchesNvccsNamesWithClangs) {
  const std::pair<const char *, const char *> Names[] = {
      {"_Z4statPf", "_ZL4statPf"},
      {"_ZN2ns3st2EPNS_1TES1_", "_ZN2nsL3st2EPNS_1TES1_"},
      {"_ZN29_GLOBAL__N__19c99eba_4_k_cu_c2taILi64EEEvPi", "_ZN12_GLOBAL__N_12taILi64EEEvPi"},
      {"_Z2tsIN29_GLOBAL__N__19c99eba_4_k_cu_c1SEEvPT_", "_ZL2tsIN12_GLOBAL__N_11SEEvPT_"},
      {"__nv_static_18__19c99eba_4_k_cu_c__Z4statPf", "_ZL4statPf"},
      {"_Z3lamIZN27_INTERNAL_19c99eba_4_k_cu_c3sfnEvEUlvE_EvT_", "_Z3lamIZL3sfnvEUlvE_EvT_"},
      {"_Z2sfI1ULPi0EEvT_", "_Z2sfI1UTnPNT_1XELPi0EEvS1_"},
      {"_Z2avILi3EEvv", "_Z2avITnDaLi3EEvv"},
      // The vendors' types against the built-in ones.
      {"_Z1k9cudaErrorP10CUevent_st", "_Z1k11cudaError_tP12cudaEvent_st"},
      {"_Z1kI15HIP_vector_typeIjLj4EEEvPT_", "_Z1kI5uint4EvPT_"}};
  for (auto [Nvcc, Clang] : Names)
    EXPECT_EQ(registers(opening(Nvcc) + used(12), Clang, "sm_80", "/src/k.cu"), 12) << Clang;
}

TEST(PtxasLog, LetsAnUnknownTypeStandForOneParameter) {
  std::string Text = opening("_Z1kP3MatIifEi") + used(10) + opening("_Z1kPfd") + used(20);
  EXPECT_EQ(registers(Text, "k(?, int)"), 10);
  EXPECT_EQ(registers(Text, "k(float*, ?)"), 20);
  for (const char *Pattern : {"k(?, ?)", "k(?)", "k(?, int, ?)", "k(?, long)"})
    EXPECT_EQ(registers(Text, Pattern), -1) << Pattern;
}

TEST(PtxasLog, TellsFilesApartOrSaysNothing) {
  std::string Text = opening("_ZN29_GLOBAL__N__19c99eba_4_a_cu_c1kEv") + used(10) +
                     opening("_ZN29_GLOBAL__N__29c99eba_4_b_cu_c1kEv") + used(20);
  EXPECT_EQ(registers(Text, "_ZN12_GLOBAL__N_11kEv", "sm_80", "/src/b.cu"), 20);
  EXPECT_EQ(registers(Text, "_ZN12_GLOBAL__N_11kEv", "sm_80", "/src/c.cu"), -1);
  EXPECT_EQ(registers(Text, "_ZN12_GLOBAL__N_11kEv", "sm_80", "/src/k.cuh"), -1);
  EXPECT_EQ(registers(opening("c") + used(10) + opening("c") + used(10), "c"), 10);
  EXPECT_EQ(registers(opening("c") + used(10) + opening("c") + used(20), "c"), -1);
}

TEST(PtxasLog, DistrustsInterleavedOutput) {
  std::string Mixed = opening("a") + opening("b") + used(10) + used(20) + opening("c") + used(30);
  EXPECT_EQ(registers(Mixed, "a"), -1);
  EXPECT_EQ(registers(Mixed, "b"), -1);
  EXPECT_EQ(registers(Mixed, "c"), 30);
  std::string Truncated = opening("a") + opening("b") + used(20);
  EXPECT_EQ(registers(Truncated, "a"), -1);
  EXPECT_EQ(registers(Truncated, "b"), 20);
}

TEST(PtxasLog, PrefersTheLinkersCount) {
  auto Linked = [](const std::string &Label) {
    return "nvlink info    : Function properties for 'c':" + Label +
           "\nnvlink info    : used 40 registers, used 0 barriers, 0 stack, 0 bytes smem" + Label;
  };
  EXPECT_EQ(registers(Linked(" (target: sm_80)"), "c"), 40);
  EXPECT_EQ(registers(opening("c") + used(24) + Linked(""), "c"), 40);
  EXPECT_EQ(registers(Linked(""), "c"), -1);
}

} // namespace
} // namespace launchlint
