#include "Driver/Suppression/Nolint.h"
#include "Output/Fixes.h"
#include "Project/SourceScan.h"
#include "gtest/gtest.h"

using namespace launchlint;
using namespace llvm;

static std::vector<unsigned> suppressedLines(StringRef Text) {
  NolintFile File("a.cu", Text);
  std::vector<unsigned> Lines;
  for (unsigned Line = 1; Line <= Text.count('\n') + 1; ++Line)
    if (File.suppresses("launch-block-size", {Line, Line}))
      Lines.push_back(Line);
  return Lines;
}

TEST(Nolint, FollowsClangTidy) {
  const std::pair<StringRef, std::vector<unsigned>> Cases[] = {
      {"a // NOLINT\nb", {1}},
      {"a\rb // NOLINT\nc", {2}},
      {"a // NOLINT: why\nb /* NOLINT (see above) */", {1, 2}},
      {"// NOLINTNEXTLINE(misc-x, launch-*)\r\nb\r\nc", {2}},
      {"a // NOLINT(launch-grid-size)\nb // NOLINT()\nc // NOLINTS\nd // NOLINT(block-size)", {}},
      {"a\n// NOLINTBEGIN(*-size)\nb\n// NOLINTEND(*-size)\nc", {2, 3, 4}},
      {"// NOLINTBEGIN\n// NOLINTBEGIN\n// NOLINTEND\nb\n// NOLINTEND\nc", {1, 2, 3, 4, 5}},
      {"// NOLINTBEGIN(launch-block-size)\nb\n// NOLINTEND", {}},
  };
  for (const auto &[Text, Lines] : Cases)
    EXPECT_EQ(suppressedLines(Text), Lines) << Text.str();
}

TEST(Nolint, FindsWhereALaunchEnds) {
  const std::pair<std::string, unsigned> Cases[] = {
      {"k<<<1, 1>>>();\nnext();", 1},
      {"k\n<<<dim3(1, 2)\n, 3>>>\n(a, // ;\n b);\nnext();", 5},
      {"k<<<1, {16,\n16}>>>(\")\",\n a);\nnext();", 3},
      {"LAUNCH(1,\n 2)\nLAUNCH(3, 4)", 2},
      {"#define GO k<<<1, \\\n 2>>>(a)\nint x;", 2},
      {"#define GO k<<<1, 2>>>\nint x;", 1},
  };
  for (const auto &[Text, Last] : Cases)
    EXPECT_EQ(NolintFile("a.cu", Text + " // NOLINT").launchAt(1).Last, Last) << Text;
}

TEST(SourceScan, SeesOnlyCode) {
  EXPECT_FALSE(
      scanSource("// k<<<1, 1>>>\nauto s = R\"x(\n__global__ )\" )x\"; /* <<< */").HasKernels);
  EXPECT_TRUE(scanSource("int n = 1'000; char c = '\"'; __global__ void k();").HasKernels);
  EXPECT_EQ(scanSource(" # include \"a b.h\" // <c>\n#include <d/e.cuh>\n//#include <f>").Includes,
            (std::vector<std::string>{"a b.h", "d/e.cuh"}));
}

TEST(SourceScan, TellsHipFromPortableCuda) {
  EXPECT_EQ(scanSource("#include <hip/hip_runtime.h>").Dialect, Vendor::Amd);
  EXPECT_EQ(scanSource("#ifndef MY_HIP_H\nvoid f() { hipMalloc(p); }\n#endif").Dialect,
            Vendor::Amd);
  EXPECT_EQ(scanSource("#ifdef USE_ROCM\n#include <hip/hip_fp16.h>\n#endif").Dialect, std::nullopt);
  EXPECT_EQ(scanSource("#ifndef __HIPCC__\n#else\nhipFree(p);\n#endif").Dialect, std::nullopt);
  EXPECT_EQ(scanSource("int chipCount; void f() { cudaFree(p); }").Dialect, Vendor::Nvidia);
}

static Edit edit(unsigned Line, unsigned Column, unsigned Length, StringRef Text) {
  return {{"a.cu", Line, Column, Length}, Text.str()};
}

TEST(FileEdits, TakesAFixWholeOrNotAtAll) {
  FileEdits Edits("b = (1, 2);\r\nc = (3, 4);");
  EXPECT_TRUE(Edits.add({edit(1, 5, 0, "dim3"), edit(1, 9, 1, "22")}));
  EXPECT_TRUE(Edits.add(edit(1, 5, 0, "dim3")));
  EXPECT_FALSE(Edits.add({edit(2, 5, 0, "dim3"), edit(1, 8, 2, "x")}));
  EXPECT_FALSE(Edits.add(edit(1, 11, 2, "")));
  EXPECT_FALSE(Edits.add(edit(3, 1, 0, "x")));
  EXPECT_EQ(Edits.edited(), "b = dim3(1, 22);\r\nc = (3, 4);");
}

TEST(FileEdits, WritesAUnifiedDiff) {
  FileEdits Edits("1\n2\n3\n4\n5\n6\n7\n8\n9\n10");
  ASSERT_TRUE(Edits.add({edit(1, 1, 1, "one"), edit(10, 1, 2, "ten")}));
  EXPECT_EQ(Edits.diff("a.cu"), "--- a.cu\n+++ a.cu\n@@ -1,4 +1,4 @@\n-1\n+one\n 2\n 3\n 4\n"
                                "@@ -7,4 +7,4 @@\n 7\n 8\n 9\n-10\n\\ No newline at end of file\n"
                                "+ten\n\\ No newline at end of file\n");
}
