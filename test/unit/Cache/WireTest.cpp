#include "Cache/JobWire.h"
#include "gtest/gtest.h"

using namespace launchlint;

TEST(Wire, KeepsAnyBytesAndRefusesAPart) {
  Location Where{"/caf\xe9.cu", 300, 2, 1};
  std::string Bytes = encodeResult(
      {.Findings = {{.Severity = Level::Error, .Where = Where, .Notes = {{Where, {"a\0b", 3}}}}}});
  JobResult Back = decodeResult(Bytes).value_or(JobResult());
  ASSERT_EQ(Back.Findings.size(), 1U);
  EXPECT_EQ(Back.Findings[0].Severity, Level::Error);
  EXPECT_EQ(Back.Findings[0].Notes, (std::vector<Note>{{Where, {"a\0b", 3}}}));
  for (size_t Size = 0; Size < Bytes.size(); ++Size)
    EXPECT_FALSE(decodeResult(Bytes.substr(0, Size)));
}

TEST(Wire, KeepsTheRowsOfAReport) {
  KernelRow Callee{.Kernel = "k", .Where = {"/caf\xe9.cu", 1, 1, 1}, .MaxThreads = -1};
  LaunchRow Row{.Callee = Callee,
                .Block = {CountRange{1, 256}, std::nullopt, CountRange{1, 1}},
                .LimitedBy = Limiter::LaunchBounds,
                .Demand = {.Threads = 256, .Carveout = 50},
                .Reasons = {"'n' is a parameter", "", ""}};
  JobResult Back = decodeResult(encodeResult({.Rows = {{Row}, {Callee}}})).value_or(JobResult());
  EXPECT_TRUE(Back.Rows.Launches == std::vector{Row} && Back.Rows.Kernels == std::vector{Callee});
}
