#include "Project/Config/Config.h"
#include "llvm/ADT/StringExtras.h"
#include "gtest/gtest.h"

using namespace launchlint;
using namespace llvm;

static Config config(StringRef Yaml) { return cantFail(parseConfig(Yaml, "/p/c.yaml")); }

TEST(Config, ReadsDefinesAsTheyAreTyped) {
  const std::pair<StringRef, StringRef> Cases[] = {
      {"A=1, B=2", "-DA=1|-DB=2"},
      {"-DA=1 -D B -UC", "-DA=1|-DB|-UC"},
      {"A B;C=1 D", "-DA|-DB|-DC=1|-DD"},
      {"[A = 1, -DB]", "-DA=1|-DB"},
      {"SHAPE=32,8", "-DSHAPE=32,8"},
      {"T=unsigned int", "-DT=unsigned int"},
      {"T=pair<int, float>, N=1 << 4", "-DT=pair<int, float>|-DN=1 << 4"},
      {"['TYPES=int,float', 'F(a, b)=a + b', 'S=\"x, y=1\"']",
       "-DTYPES=int,float|-DF(a, b)=a + b|-DS=\"x, y=1\""},
      {"{A: 1, B: }", "-DA=1|-DB"}};
  for (auto [Typed, Flags] : Cases)
    EXPECT_EQ(join(config("defines: " + Typed.str()).Flags.MacroFlags, "|"), Flags);
  EXPECT_EQ(config("defines: T=half, USE_X").Warnings.size(), 1U);
}

TEST(Config, ReadsOtherListsAsTheyAreTyped) {
  for (StringRef Typed : {"a, b/c", "-Ia -Ib/c", "[a, b\\c]", "a;b/c", "a, 'b/c'"})
    EXPECT_EQ(join(config("includes: " + Typed.str()).Flags.IncludeFolders, "|"), "/p/a|/p/b/c");
  EXPECT_EQ(join(config("excludes: my files, src/{a,b}").Excludes, "|"), "my files|src/{a,b}");
  EXPECT_EQ(config("gpu: [H100, L4]").Gpu, "H100,L4");
  for (StringRef Typed : {"20", "C++20", "-std=c++20"})
    EXPECT_EQ(config("std: " + Typed.str()).Flags.Standard, "c++20");
}

TEST(Config, ReadsEveryDocument) {
  for (StringRef Start : {"  targets: 80\n", "targets: 80\n---\n", "---\n# Ours.\n---\n"})
    EXPECT_EQ(config(Start.str() + "std: c++20\n").Flags.Standard, "c++20") << Start.str();
}

TEST(Config, NamesTheLineOfWhatWouldBeMisread) {
  const std::pair<StringRef, StringRef> Cases[] = {
      {"excludes:\n  - \"vendor\nstd: c++17\n", ":2: the quote that opens here is not closed"},
      {"excludes:\n  - 'a\n  - b'\n", ":2: the quote that opens here is not closed"},
      {"defines: [“A=1”]", ":1: “A=1” has curly quotes"},
      {"defines: [SHAPE=32,8]", ":1: expected NAME or NAME=VALUE, not '8'"},
      {"excludes:\n  - a\n  - !a/b.cu\n", ":3: put '!a/b.cu' in quotes"},
      {"excludes:\n  - *.gen.cu\n", "starts with '*' in quotes"},
      {"targets-for:\n  *_sm90.cu: 90\n", "starts with '*' in quotes"},
      {"excludes: [src/{a,b}]\n", "braces or brackets in quotes"},
      {"std: c++17\n---\nstd: c++20", ":3: 'std' is given twice"},
      {"excludes:\n  - a\n    - b\n", ":2: the next entry is indented further"},
      {"excludes:\n  -a\n", ":2: expected a path, not '-a'"},
      {"excludes:\n  - ! a\n", ":2: put an entry that starts with '!' in quotes"},
      {"excludes: [a\nstd: c++17\n", "a bracket may not be closed"},
      {"std: c++17\n  gpu: L4\n", "a key is indented below"},
      {"std: latest", ":1: expected a standard"},
      {"{std: c++17},", ":1: expected a key"}};
  for (auto [Yaml, Message] : Cases) {
    std::string Problem = toString(parseConfig(Yaml, "/p/c.yaml").takeError());
    EXPECT_TRUE(StringRef(Problem).contains(Message)) << Yaml.str() << " gives " << Problem;
  }
}

TEST(Config, ExcludesByEveryKindOfPattern) {
  Config Settings =
      config("excludes: [v, '!v/ours.cu', '{old,gen/x}/*.{cu,hip}', /p/abs, /top, /p]");
  for (StringRef File : {"v/a.cu", "old/a.hip", "gen/x/a.cu", "abs/a.cu", "top/a.cu"})
    EXPECT_TRUE(Settings.excludes("/p/" + File.str())) << File.str();
  for (StringRef File : {"v/ours.cu", "old/a.cuh", "src/top/a.cu", "a.cu"})
    EXPECT_FALSE(Settings.excludes("/p/" + File.str())) << File.str();
}

TEST(Config, ReadsListsAndSingleValues) {
  Config Read = config("targets: [8.0, sm_90]\nincludes: inc\ndefines: [A, {B: 2}]\n"
                       "checks: -*, block-size\nlevels: {launch-block-size: warning}\nexcludes:\n");
  EXPECT_EQ(Read.Targets, "8.0,sm_90");
  EXPECT_EQ(Read.Flags.forClang(), (std::vector<std::string>{"-I/p/inc", "-DA", "-DB=2"}));
  EXPECT_EQ(Read.Checks, std::set<std::string>{"launch-block-size"});
  EXPECT_EQ(Read.Levels.at("launch-block-size"), Level::Warning);
  EXPECT_EQ(config("# old\rgpu: H100\rstd: c++20\r").Gpu, "H100");
  EXPECT_TRUE(config("# nothing yet\n").Checks.contains("launch-grid-size"));
}

TEST(Config, NamesTheLineAndTheWayOut) {
  const std::pair<StringRef, StringRef> Cases[] = {
      {"\ntargts: sm_80", "c:2: unknown key 'targts'; did you mean 'targets'?"},
      {"checks:\n- launch-grid-size\n- launch-blok-size",
       "c:3: unknown check 'launch-blok-size'; did you mean 'launch-block-size'?"},
      {"levels:\n  block-size: eror", "c:2: unknown level 'eror'; did you mean 'error'?"},
      {"options:\n  block-size: {limit: 1}", "c:2: unknown option 'limit'; there are none"},
      {"new-key: 1\nversion: 2", "c:2: this launchlint reads version 1, not '2'"},
      {"std: c++17\nstd: c++20", "c:2: 'std' is given twice"},
      {"includes: {a: b}", "c:1: expected a single value"},
      {"- sm_80", "c:1: expected pairs such as 'targets: [sm_80, sm_90]'"},
  };
  for (auto [Yaml, Message] : Cases)
    EXPECT_EQ(toString(parseConfig(Yaml, "c").takeError()), Message);
}

TEST(Config, ExcludesAsGitIgnores) {
  Config Read = config("excludes: [vendor/, '*.gen.cu', src/old, 'tests/**/bad_*.cu', ./top.cu]");
  for (StringRef File : {"/p/vendor", "/p/a/vendor/b/c.cu", "/p/a/x.gen.cu", "/p/src/old/a.cu",
                         "/p/tests/bad_1.cu", "/p/tests/a/b/bad_2.cu", "/p/top.cu"})
    EXPECT_TRUE(Read.excludes(File)) << File.str();
  for (StringRef File : {"/p/vendors/a.cu", "/p/a/src/old/a.cu", "/p/src", "/p/src/older.cu",
                         "/p/tests/good.cu", "/p/a/top.cu", "/q/vendor/a.cu"})
    EXPECT_FALSE(Read.excludes(File)) << File.str();
}

TEST(Config, ExcludesAboveItsFolder) {
  Config Read = cantFail(parseConfig("excludes: [../old, '../**/*.gen.cu']", "/p/ci/lint.yaml"));
  EXPECT_TRUE(Read.excludes("/p/old/a.cu"));
  EXPECT_TRUE(Read.excludes("/p/src/a.gen.cu"));
  EXPECT_FALSE(Read.excludes("/p/ci/old/a.cu"));
  EXPECT_FALSE(Read.excludes("/q/a.gen.cu"));
}

TEST(Config, ExcludesNothingForAnEmptyPattern) {
  EXPECT_FALSE(config("excludes: ''").excludes("/p/a.cu"));
  EXPECT_TRUE(config("excludes: .").excludes("/p/a.cu"));
}
