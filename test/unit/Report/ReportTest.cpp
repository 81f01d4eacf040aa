#include "Report/Report.h"
#include "Model/Facts.h"
#include "Output/Display.h"
#include "llvm/ADT/StringExtras.h"
#include <gtest/gtest.h>

using namespace llvm;

namespace launchlint {
namespace {

class Report : public testing::Test {
protected:
  /// A launch of 4 x 4 blocks on the next line, and its kernel.
  Kernel &addLaunch(const std::string &Name, int Threads, int Shared = 0) {
    auto Constant = [&](int N) { return Facts.Terms.constant(N, UnsignedType); };
    Launch &Call = Facts.Host.Launches.emplace_back();
    Call.Where = Call.Spelled = {File, unsigned(Facts.Host.Launches.size()), 1, 1};
    Call.KernelKey = Call.KernelName = Name;
    Call.Reached = Facts.Terms.truth(true);
    Call.Block.Dim = {Constant(Threads), Constant(1), Constant(1)};
    Call.Grid.Dim = {Constant(4), Constant(4), Constant(1)};
    Call.Shared = Facts.Terms.constant(Shared, SizeType);
    Kernel &Callee = Facts.Host.Kernels[Name];
    Callee.Name = Callee.MangledName = Name;
    Callee.Where = Call.Where;
    Callee.IsDefined = Callee.Body.Complete = Callee.Body.StaticSharedIsExact = true;
    return Callee;
  }

  ReportRows rowsFor(StringRef Targets, std::optional<int64_t> MaxRegisters = std::nullopt) {
    return reportRows(Facts, {}, cantFail(Database.parseTargets(Targets)), &Built, MaxRegisters);
  }

  std::string written(ReportRows Rows, const ReportOptions &Options) {
    std::string Text;
    raw_string_ostream OS(Text);
    Sources Files("/src", "/src");
    writeReport(OS, std::move(Rows), {}, Database, Files, Options);
    return Text;
  }

  std::string File = "/src/a.cu";
  ArchDatabase Database = ArchDatabase::builtin();
  UnitFacts Facts;
  BuiltKernels Built;
};

TEST_F(Report, TakesRegistersOnlyFromTheTargetsOwnEntry) {
  Built[{&addLaunch("k", 256), "sm_80"}] = {.TargetName = "sm_80", .Registers = 64};
  std::vector<LaunchRow> Rows = rowsFor("90,80").Launches;
  ASSERT_EQ(Rows.size(), 2U);
  EXPECT_EQ(Rows[0].occupancy(), 0.5);
  EXPECT_FALSE(Rows[0].IsUpperBound);
  EXPECT_EQ(Rows[1].Callee.Registers, std::nullopt);
  EXPECT_EQ(Rows[1].occupancy(), 1);
  EXPECT_TRUE(Rows[1].IsUpperBound);
}

TEST_F(Report, CapsRegistersAsTheCompilerDoes) {
  addLaunch("plain", 128);
  addLaunch("bounded", 128).Effective = Bounds{.MaxThreads = AttributeValue{.Value = 512}};
  addLaunch("capped", 128).MaxRegisters = AttributeValue{.Value = 8};
  addLaunch("unknown", 128).Effective = Bounds{.MaxThreads = AttributeValue{}};
  std::vector<std::optional<int64_t>> Caps;
  for (const KernelRow &Row : rowsFor("90", 40).Kernels)
    Caps.push_back(Row.RegisterCap);
  EXPECT_EQ(Caps, (std::vector<std::optional<int64_t>>{40, 128, 24, std::nullopt}));
}

TEST_F(Report, KeepsOneOfEqualRows) {
  addLaunch("k", 256, 4096).Effective = Bounds{.MaxThreads = AttributeValue{.Value = 128}};
  ReportRows Rows = rowsFor("90a,gfx942"), Twice = Rows;
  EXPECT_EQ(Rows.Launches[0].LimitedBy, Limiter::LaunchBounds);
  Twice.append(Rows);
  Twice.sortAndMerge();
  EXPECT_TRUE(Twice.Launches == Rows.Launches && Twice.Kernels == Rows.Kernels);
}

TEST_F(Report, FitsAnyWidthAndLosesNothing) {
  addLaunch("\u65e5\u672c_" + std::string(70, 'k'), 128, 12345);
  for (bool Kernels : {false, true})
    for (unsigned Width = 10; Width < 260; Width += 7) {
      std::string Text = written(rowsFor("75,80,86,90"), {.Kernels = Kernels, .Width = Width});
      for (StringRef Line : split(Text, '\n'))
        ASSERT_LE(displayWidth(Line), Width) << Text;
      std::erase(Text, '\n');
      for (StringRef Needed : {"a.cu:1", "sm_86", "<=255", Kernels ? "sm_90" : "12345"})
        EXPECT_TRUE(StringRef(Text).contains(Needed)) << Text;
    }
}

TEST_F(Report, WritesNoFormulaIntoCsv) {
  File = "/src/=cmd|' /C \"calc\"'!A1,x.cu";
  addLaunch("@k", 128);
  std::string Csv = written(rowsFor("90"), {.Format = ReportFormat::Csv});
  StringRef Row = StringRef(Csv).split("\r\n").second;
  EXPECT_TRUE(Row.starts_with(R"("'=cmd|' /C ""calc""'!A1,x.cu",1,1,)")) << Csv;
  EXPECT_TRUE(Row.contains(",'@k,sm_90,,128,1,1,128,4,4,1,16,2048,")) << Csv;
}

} // namespace
} // namespace launchlint
