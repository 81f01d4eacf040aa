#include "Recorded.h"
#include <gtest/gtest.h>

using namespace llvm;

namespace launchlint {
namespace {

/// The targets as "sm_80 sm_86+PTX", or the error.
std::string targets(StringRef List, const ArchDatabase &From = database()) {
  Expected<std::vector<Target>> Parsed = From.parseTargets(List);
  if (!Parsed)
    return toString(Parsed.takeError());
  return join(
      map_range(*Parsed, [](const Target &On) { return On.Name + (On.EmbedsPtx ? "+PTX" : ""); }),
      " ");
}

std::string product(StringRef Name, const ArchDatabase &From = database()) {
  Expected<Target> On = From.targetOfProduct(Name);
  return On ? On->Name + " " + itostr(*On->Multiprocessors) : toString(On.takeError());
}

std::string macros(StringRef Name, const ArchDatabase &From = database()) {
  return join(cantFail(From.parseTargets(Name)).front().macros(), " ");
}

std::string mergeError(StringRef Yaml) {
  return toString(ArchDatabase::builtin().merge(Yaml, "my.yaml"));
}

std::string commas(ArrayRef<int64_t> Numbers, int64_t Unit = 1) {
  return join(map_range(Numbers, [&](int64_t N) { return itostr(N / Unit); }), ",");
}

TEST(Database, HoldsNvidiasLimits) {
  const std::pair<const char *, int64_t Arch::*> Columns[] = {
      {"warp_size", &Arch::WarpSize},
      {"max_threads_per_block", &Arch::MaxThreadsPerBlock},
      {"max_threads_per_sm", &Arch::MaxThreadsPerSM},
      {"max_blocks_per_sm", &Arch::MaxBlocksPerSM},
      {"regs_per_sm", &Arch::RegistersPerSM},
      {"regs_per_block", &Arch::RegistersPerBlock},
      {"max_regs_per_thread", &Arch::MaxRegistersPerThread},
      {"reg_alloc_unit_per_warp", &Arch::RegisterUnit},
      {"sub_partitions", &Arch::SubPartitions},
      {"smem_per_sm", &Arch::SharedPerSM},
      {"smem_per_block_default", &Arch::SharedPerBlock},
      {"smem_per_block_optin", &Arch::SharedPerBlockOptIn},
      {"smem_per_block_oversized", &Arch::SharedPerBlockOversized},
      {"smem_reserved_per_block", &Arch::SharedReservedPerBlock},
      {"smem_alloc_unit", &Arch::SharedUnit},
      {"max_cluster_portable", &Arch::MaxClusterPortable}};
  std::vector<RecordedRow> Rows = recorded("nvidia-limits.tsv");
  ASSERT_EQ(Rows.size(), 22U);
  for (const RecordedRow &Row : Rows) {
    SCOPED_TRACE(Row.at("arch"));
    const Arch *Limits = database().find(Row.at("arch"));
    ASSERT_TRUE(Limits);
    for (auto [Column, Member] : Columns)
      EXPECT_EQ(Limits->*Member, Row.at(Column) == "-" ? 0 : Row.number(Column)) << Column;
    EXPECT_EQ(commas(Limits->MaxBlockDims), Row.at("max_block_dims"));
    EXPECT_EQ(commas(Limits->MaxGridDims), Row.at("max_grid_dims"));
    EXPECT_EQ(Limits->Carveouts.empty() ? "fixed" : commas(Limits->Carveouts, 1024),
              Row.at("carveouts_kb"));
    EXPECT_EQ(Limits->Suffixes.size(),
              Row.at("suffixes") == "-" ? 0 : (Row.at("suffixes").size() + 1) / 2);
    EXPECT_EQ(Limits->MaxClusterNonPortable == 16, Row.at("max_cluster_nonportable") == "16");
    if (isDigit(Row.at("static_smem_max_a_suffix").front())) {
      EXPECT_EQ(Limits->StaticSharedWithSuffix, Row.number("static_smem_max_a_suffix"));
    }
  }
}

TEST(Database, HoldsAmdsLimits) {
  std::vector<RecordedRow> Rows = recorded("amd-limits.tsv");
  ASSERT_EQ(Rows.size(), 11U);
  for (const RecordedRow &Row : Rows) {
    SCOPED_TRACE(Row.at("arch"));
    const Arch *Limits = database().find(Row.at("arch"));
    ASSERT_TRUE(Limits);
    int64_t Lanes = Row.number("wavefront"), Units = Row.at("eus_per_wgp") == "-" ? 1 : 2;
    EXPECT_EQ(Limits->WarpSize, Lanes);
    EXPECT_EQ(commas(Limits->MaxBlockDims), Row.at("max_block_dims"));
    EXPECT_EQ(commas(Limits->ReportedGridDims), Row.at("reported_max_grid"));
    EXPECT_EQ(Limits->MaxGridDims[1] == 65536,
              Row.at("grid_yz_enforced_by_hipLaunchKernel") == "65536");
    EXPECT_EQ(Limits->MaxThreadsPerGridDim, Row.number("max_grid_times_block_per_dim"));
    EXPECT_EQ(Limits->SharedPerBlockMax, Row.number("lds_per_workgroup"));
    EXPECT_EQ(Limits->SharedPerSM, Units * Row.number("lds_per_cu"));
    EXPECT_EQ(Limits->MaxThreadsPerSM, Units * Row.number("max_threads_per_cu"));
    EXPECT_EQ(Limits->MaxWavesPerUnit, Row.number("max_waves_per_eu"));
    EXPECT_EQ(Limits->RegistersPerSM, 4 * Lanes * Row.number("vgprs_per_eu_lane"));
    EXPECT_EQ(Limits->RegisterUnit, Lanes * Row.number("vgpr_granule"));
  }
}

TEST(Database, GivesEveryEntryASource) {
  for (const Arch &Limits : database().archs())
    EXPECT_FALSE(StringRef(Limits.Source).ends_with(".yaml")) << Limits.Name;
  for (const Product &Card : database().products())
    EXPECT_FALSE(StringRef(Card.Source).ends_with(".yaml")) << Card.Name;
}

TEST(Targets, ReadsEverySpelling) {
  for (const char *Spelling : {"sm_86", "SM_86", "sm86", "86", "8.6", "86-real", "'86'", "lto_86"})
    EXPECT_EQ(targets(Spelling), "sm_86") << Spelling;
  for (const char *Spelling : {"8.6+PTX", "compute_86", "86-virtual", "86-real;86-virtual"})
    EXPECT_EQ(targets(Spelling), "sm_86+PTX") << Spelling;
  EXPECT_EQ(targets(" 7.5;9.0a, 12.0f+PTX\t100a-real"), "sm_75 sm_90a sm_120f+PTX sm_100a");
  EXPECT_EQ(targets("gfx90a:sramecc+:xnack-,GFX1100"), "gfx90a gfx1100");
  EXPECT_EQ(targets("Ampere;ampere+tegra"), "sm_80 sm_86+PTX sm_87");
  EXPECT_EQ(targets("all-major"), "sm_75 sm_80 sm_90 sm_100 sm_110 sm_120+PTX");
  EXPECT_EQ(cantFail(database().parseTargets("all,all-amd")).size(), database().archs().size());
  EXPECT_TRUE(StringRef(targets("all")).starts_with("sm_50 sm_52 "));
  EXPECT_FALSE(StringRef(targets("all")).contains("gfx"));
  EXPECT_FALSE(StringRef(targets("all-amd")).contains("sm_"));
  EXPECT_EQ(database().defaultTargets(Vendor::Nvidia).size(), 7U);
  EXPECT_EQ(database().defaultTargets(Vendor::Amd).front().Name, "gfx90a");
}

TEST(Targets, SuggestsTheNearest) {
  EXPECT_EQ(targets("80,sm_85"), "unknown architecture 'sm_85'; did you mean 'sm_86'?");
  const std::pair<const char *, const char *> Cases[] = {
      {"sm_86a", "'sm_86'?"},    {"sm_90f", "'sm_90'?"},         {"ms_86", "'sm_86'?"},
      {"sm_860", "'sm_86'?"},    {"gfx943", "'gfx942'?"},        {"Amper", "'ampere'?"},
      {"3.5", "'sm_50'?"},       {"H100", "--gpu=H100?"},        {"1.00", "the known ones"},
      {"gfx", "the known ones"}, {"native", "its architecture"}, {" ,", "is empty"}};
  for (auto [Typed, Ending] : Cases)
    EXPECT_TRUE(StringRef(targets(Typed)).ends_with(Ending)) << targets(Typed);
}

TEST(Targets, DefineWhatTheCompilersDo) {
  EXPECT_EQ(macros("sm_107"), "__CUDA_ARCH__=1070");
  EXPECT_EQ(macros("sm_100f"), "__CUDA_ARCH__=1000 __CUDA_ARCH_FAMILY_SPECIFIC__=1000");
  EXPECT_EQ(macros("sm_90a"), "__CUDA_ARCH__=900 __CUDA_ARCH_FEAT_SM90_ALL=1 "
                              "__CUDA_ARCH_SPECIFIC__=900 __CUDA_ARCH_FAMILY_SPECIFIC__=900");
  EXPECT_TRUE(StringRef(macros("gfx90a")).contains("__gfx90a__=1 __GFX9__=1"));
  EXPECT_TRUE(StringRef(macros("gfx1151")).contains("__gfx1151__=1 __GFX11__=1"));
  EXPECT_TRUE(StringRef(macros("gfx1151")).contains("__AMDGCN_WAVEFRONT_SIZE=32"));
}

TEST(Products, AreFoundByEverydayNames) {
  const std::pair<const char *, const char *> Cases[] = {
      {"H100", "sm_90 132"},
      {"h100-pcie", "sm_90 114"},
      {"NVIDIA H100 80GB HBM3", "sm_90 132"},
      {"rtx4090", "sm_89 128"},
      {"RTX 2060", "sm_75 30"},
      {"NVIDIA A100-SXM4-80GB", "sm_80 108"},
      {"A10", "sm_86 72"},
      {"A10G", "sm_86 80"},
      {"t4", "sm_75 40"},
      {"NVIDIA A100-SXM4-40GB", "sm_80 108"},
      {"NVIDIA A100 80GB PCIe", "sm_80 108"},
      {"Tesla V100-PCIE-32GB", "sm_70 80"},
      {"NVIDIA GH200 144G HBM3e", "sm_90 132"},
      {"NVIDIA H20", "sm_90 78"},
      {"RTX 4090", "sm_89 128"},
      {"NVIDIA GeForce RTX 4090 Laptop GPU", "sm_89 76"},
      {"NVIDIA RTX PRO 6000 Blackwell Max-Q Workstation Edition", "sm_120 188"},
      {"L4", "sm_89 58"},
      {"GB10", "sm_121 48"},
      {"AMD Instinct MI250", "gfx90a 104"},
      {"7900 XT", "gfx1100 42"},
      {"RX 7900 XTX", "gfx1100 48"}};
  for (auto [Typed, Found] : Cases)
    EXPECT_EQ(product(Typed), Found) << Typed;
  for (const Product &Card : database().products())
    EXPECT_EQ(product(Card.Name), Card.ArchName + " " + itostr(Card.Multiprocessors));
}

TEST(Products, AreNeverGuessed) {
  // Invented, so that no real GPU's entry changes the answers.
  ArchDatabase Mine = ArchDatabase::builtin();
  cantFail(Mine.merge("version: 1\nproducts:\n"
                      "  Acme Board 64 GB: {arch: sm_87, multiprocessors: 16}\n"
                      "  Acme Board 32 GB: {arch: sm_87, multiprocessors: 14}\n"
                      "  Acme ZX 1234 Ti: {arch: sm_75, multiprocessors: 68}\n"
                      "  Acme ZX 8765: {arch: sm_89, multiprocessors: 46}\n",
                      "my.yaml"));
  EXPECT_EQ(product("Board", Mine),
            "GPU 'Board' is ambiguous; it could be 'Acme Board 64 GB', 'Acme Board 32 GB'");
  EXPECT_EQ(product("ZX 1234", Mine), "unknown GPU 'ZX 1234'; did you mean 'Acme ZX 1234 Ti'?");
  EXPECT_EQ(product("ZX 8765 Ti", Mine), "unknown GPU 'ZX 8765 Ti'; did you mean 'Acme ZX 8765'?");
  EXPECT_TRUE(StringRef(product("Jetson Orin Nano 4 GB")).starts_with("unknown GPU"));
  EXPECT_EQ(product(""), "unknown GPU ''; 'launchlint archs' lists the known ones");
}

TEST(Merge, AddsAndOverrides) {
  ArchDatabase Mine = ArchDatabase::builtin();
  Target Earlier = cantFail(Mine.parseTargets("sm_80")).front();
  ASSERT_EQ(toString(Mine.merge("\xEF\xBB\xBFversion: 1\r\n"
                                "products:\r\n  X1: {arch: sm_990, multiprocessors: 200}\r\n"
                                "defaults: {nvidia: [99.0a]}\r\n"
                                "architectures:\r\n"
                                "  sm_990: {extends: sm_120, blocks_per_sm: 48}\r\n"
                                "  sm_80: {threads_per_sm: 1024}\r\n",
                                "my.yaml")),
            "");
  EXPECT_EQ(product("x1", Mine), "sm_990 200");
  EXPECT_EQ(macros("99.0", Mine), "__CUDA_ARCH__=9900");
  EXPECT_EQ(Mine.find("sm_990")->MaxBlocksPerSM, 48);
  EXPECT_EQ(Mine.find("sm_990")->MaxThreadsPerSM, 1536);
  EXPECT_EQ(Mine.find("sm_990")->Source, "my.yaml");
  EXPECT_EQ(Earlier.Limits->MaxThreadsPerSM, 1024);
  ArchDatabase Copy = Mine;
  EXPECT_EQ(Copy.defaultTargets(Vendor::Nvidia).front().Limits, Copy.find("sm_990"));
}

TEST(Merge, TakesCarriageReturnsAsLineEnds) {
  ArchDatabase Mine = ArchDatabase::builtin();
  std::string Yaml = "version: 1\rarchitectures: # Ours.\r  sm_80:\r    blocks_per_sm: 7\r";
  ASSERT_EQ(toString(Mine.merge(Yaml, "f")), "");
  EXPECT_EQ(Mine.find("sm_80")->MaxBlocksPerSM, 7);
  EXPECT_EQ(toString(Mine.merge(Yaml + "    no_such_field: 1\r", "f")).substr(0, 4), "f:5:");
}

TEST(Merge, ReadsEveryDocument) {
  ArchDatabase Mine = ArchDatabase::builtin();
  ASSERT_EQ(toString(Mine.merge("  version: 1\narchitectures: {sm_80: {blocks_per_sm: 7}}\n---\n"
                                "architectures: {sm_86: {blocks_per_sm: 5}}\n",
                                "f")),
            "");
  EXPECT_EQ(Mine.find("sm_80")->MaxBlocksPerSM, 7);
  EXPECT_EQ(Mine.find("sm_86")->MaxBlocksPerSM, 5);
  EXPECT_EQ(mergeError("version: 1\n---\nversion: 2"),
            "my.yaml:3: this launchlint reads version 1, not '2'");
}

TEST(Database, HoldsWhatClangSaysOfAmdsTargets) {
  std::vector<RecordedRow> Rows = recorded("clang-amd-targets.tsv");
  ASSERT_EQ(Rows.size(), 53U);
  for (const RecordedRow &Row : Rows) {
    SCOPED_TRACE(Row.at("arch"));
    const Arch *Limits = database().find(Row.at("arch"));
    ASSERT_TRUE(Limits);
    EXPECT_EQ(Limits->WarpSize, Row.number("wavefront"));
    EXPECT_EQ(Limits->SharedPerBlock, Row.number("lds_per_workgroup"));
    int64_t PerWave = alignTo(97 * Limits->WarpSize, Limits->RegisterUnit);
    EXPECT_EQ(Limits->RegistersPerSM / Limits->SubPartitions / PerWave,
              Row.number("waves_at_97_vgprs"));
  }
}

TEST(Merge, ChangesNothingOnAnError) {
  ArchDatabase Mine = ArchDatabase::builtin();
  EXPECT_NE(
      toString(Mine.merge("version: 1\narchitectures:\n  sm_80: {blocks_per_sm: 1}\n  x: {}", "f")),
      "");
  EXPECT_EQ(Mine.find("sm_80")->MaxBlocksPerSM, 32);
}

TEST(Merge, NamesTheLineAndTheCause) {
  const std::pair<const char *, const char *> Entries[] = {
      {"sm_80:\n    warp_sise: 32", "4: unknown key 'warp_sise'; did you mean 'warp_size'?"},
      {"sm_80:\n    warp_size: 0", "4: warp_size: expected a whole number from 1 to 1024, not '0'"},
      {"sm_80:\n    shared_per_sm: 48 KB", "4: shared_per_sm: expected a whole number"},
      {"sm_80:\n    block_dims: [1, 2]", "4: block_dims: expected three numbers"},
      {"sm_80:\n    macros: [A B]", "4: macros: expected NAME or NAME=VALUE"},
      {"sm_80:\n    warp_size: {a: 1}", "4: expected a value or a list"},
      {"sm_80: {threads_per_sm: 512}", "3: sm_80: 'threads_per_block' exceeds 'threads_per_sm'"},
      {"sm_990: {warp_size: 32}", "3: sm_990: 'threads_per_block' is missing"},
      {"sm_990:\n    extends: sm_995", "4: 'sm_995' is not an architecture"},
      {"gfx9900: {extends: sm_90}", "3: 'gfx9900' extends another vendor's"},
      {"hopper: {extends: sm_90}", "3: 'hopper' is not a name like sm_90"},
      {"sm_80: {source: a}\n  sm_80: {source: b}", "4: 'sm_80' is given twice"},
      {"- name: sm_990", "3: write 'architectures' as 'NAME:' keys"},
      {"sm_80: [", "3: end of sequence"}};
  for (auto [Entry, Message] : Entries) {
    std::string Problem = mergeError(std::string("version: 1\narchitectures:\n  ") + Entry);
    EXPECT_TRUE(StringRef(Problem).starts_with(std::string("my.yaml:") + Message)) << Problem;
  }
  EXPECT_EQ(mergeError("products: {}"), "my.yaml:1: 'version: 1' is missing");
  EXPECT_EQ(mergeError("\nversion: 2"), "my.yaml:2: this launchlint reads version 1, not '2'");
  EXPECT_EQ(mergeError("version: 1\nproducts:\n  X: {arch: sm_90}"),
            "my.yaml:3: 'X' needs 'arch' and 'multiprocessors'");
  EXPECT_EQ(mergeError(""), "my.yaml:1: expected keys such as 'version' and 'architectures'");
  EXPECT_TRUE(
      StringRef(mergeError("version: 1\nproducts:\n\tX:\n\t\tarch: sm_90")).ends_with("not tabs"));
  EXPECT_NE(mergeError("&a {version: 1, products: *a}"), "");
}

} // namespace
} // namespace launchlint
