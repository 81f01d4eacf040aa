#include "Driver/Config.h"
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
