#include "Output/Findings.h"
#include "Output/Fingerprint.h"
#include "llvm/Support/FormatVariadic.h"
#include <gtest/gtest.h>
#include <set>

using namespace llvm;

namespace launchlint {
namespace {

constexpr const char *File = "/repo/src/a.cu";

Sources sourcesWith(std::string Text, StringRef Path = File) {
  Sources Files("/repo/src", "/repo");
  Files.setText(Path, std::move(Text));
  return Files;
}

Finding findingAt(Location Where, std::string Message = "too large") {
  return {.Check = "launch-block-size",
          .Severity = Level::Error,
          .Where = std::move(Where),
          .Message = std::move(Message)};
}

std::string written(FindingFormat Format, const Results &Outcome, Sources Files,
                    bool Colour = false) {
  std::string Text;
  raw_string_ostream OS(Text);
  OS.enable_colors(Colour);
  writeFindings(OS, Format, Outcome, Files);
  return Text;
}

std::string snippet(std::string Line, unsigned Column, unsigned Length) {
  Sources Files = sourcesWith(std::move(Line));
  auto [Code, Marks] = snippetOf({File, 1, Column, Length}, Files);
  return Code + "\n" + Marks;
}

/// The value at a path such as "runs/0/tool", as JSON.
std::string at(StringRef Json, StringRef Path) {
  json::Value Root = cantFail(json::parse(Json));
  const json::Value *Node = &Root;
  for (; Node && !Path.empty(); Path = Path.split('/').second) {
    StringRef Key = Path.split('/').first;
    const json::Array *List = Node->getAsArray();
    Node = List ? &(*List)[std::stoi(Key.str())] : Node->getAsObject()->get(Key);
  }
  return Node ? formatv("{0}", *Node).str() : "missing";
}

TEST(Text, ShowsTheLineACaretAndNotes) {
  Finding Found = findingAt({File, 2, 10, 5});
  Found.Notes = {{{"/usr/b.h", 7, 3, 1}, "declared here"}, {{}, "use 256"}};
  Sources Files = sourcesWith("\r\n  k<<<1, block>>>();\r\n");
  EXPECT_EQ(written(FindingFormat::Text, {.Findings = Found}, Files),
            "a.cu:2:10: error: too large [launch-block-size]\n"
            "    2 |   k<<<1, block>>>();\n"
            "      |          ^~~~~\n"
            "/usr/b.h:7:3: note: declared here\n"
            "a.cu:2:10: note: use 256\n");
  EXPECT_TRUE(StringRef(written(FindingFormat::Text, {.Findings = Found}, Files, /*Colour=*/true))
                  .contains("\x1b[1;31merror: \x1b[0m"));
}

TEST(Text, LinesUpCarets) {
  EXPECT_EQ(snippet("a\tbc", 3, 2), "a       bc\n        ^~");
  EXPECT_EQ(snippet("/*\u65e5\u672c*/x", 11, 1), "/*\u65e5\u672c*/x\n        ^");
  EXPECT_EQ(snippet("e\u0301 \u65e5", 5, 3), "e\u0301 \u65e5\n  ^~");
  EXPECT_EQ(snippet("/*\xe9*/x", 6, 0), "/*<E9>*/x\n        ^");
  EXPECT_EQ(snippet("ab", 9, 100), "ab\n  ^");
}

TEST(Text, SpellsOutControlCharacters) {
  EXPECT_EQ(snippet("\x1b[2J\xc2\x9b\xe2\x80\xaex", 10, 1),
            "<U+001B>[2J<U+009B><U+202E>x\n                           ^");
  Finding Found = findingAt({"/repo/src/\n.cu", 1, 1, 1}, "a\ab");
  EXPECT_EQ(written(FindingFormat::Text, {.Findings = Found}, sourcesWith("")),
            "<U+000A>.cu:1:1: error: a<U+0007>b [launch-block-size]\n");
}

TEST(Text, CutsALongLineAroundTheCaret) {
  std::string Text = snippet(std::string(5000, 'a') + "X" + std::string(5000, 'b'), 5001, 1);
  auto [Code, Marks] = StringRef(Text).split('\n');
  EXPECT_LT(Code.size(), 250U);
  EXPECT_EQ(Code.find('X'), Marks.find('^'));
}

TEST(Sources, NameFilesFromTheRightFolder) {
  Sources Files("/repo/src", "/repo");
  EXPECT_EQ(Files.displayPath("/repo/src2/a.cu"), "/repo/src2/a.cu");
  EXPECT_EQ(Files.repositoryPath("/repo/src2/a.cu"), "src2/a.cu");
  Files.setName(File, "./a.cu");
  EXPECT_EQ(Files.displayPath(File), "./a.cu");
  EXPECT_EQ(Files.repositoryPath(File), "src/a.cu");
  EXPECT_EQ(sourcesWith("a\rb\r\nc").line({File, 3, 1, 0}), "c");
}

TEST(Summary, SaysWhatWasCoveredAndForWhichTargets) {
  Finding Findings[] = {findingAt({}), findingAt({}), findingAt({})};
  Findings[0].Severity = Level::Warning;
  Summary Run{.Files = 2,
              .Known = 7,
              .Bounded = 1,
              .Unknown = 1,
              .Targets = {"sm_80", "sm_90"},
              .TargetSources = {"--arch"}};
  EXPECT_EQ(summaryLine(Run, Findings),
            "2 files, 9 launches (7 known, 1 bounded, 1 unknown): 2 "
            "errors, 1 warning; checked for sm_80 and sm_90 from --arch");
  Run = {.Files = 1,
         .InBaseline = 3,
         .Targets = Run.Targets,
         .TargetSources = {Summary::DefaultTargets}};
  Run.count({.BlockSize = Knowledge::Lost, .Unjudged = Gap::Lost});
  EXPECT_EQ(summaryLine(Run, {}),
            "1 file, 1 launch (0 known, 0 bounded, 0 unknown, 1 lost): no new "
            "findings, 3 in the baseline; checked for 2 default targets; 0 judged, 1 not (1 lost "
            "in parsing or made out of sight)");
}

TEST(Fingerprint, DependsOnTheCodeButNotItsPlace) {
  Sources Files = sourcesWith("k<<<1, 2048>>>();\n\t k<<<1,2048>>>(); // again\nk<<<1, 4096>>>();");
  Finding Findings[] = {findingAt({File, 1, 8, 4}), findingAt({File, 2, 9, 4}, "reworded"),
                        findingAt({File, 3, 8, 4})};
  std::string First = fingerprint(Findings[0], "a.cu", Files);
  // Users' baselines hold these digits.
  EXPECT_EQ(First, "2850acccca72ae86");
  EXPECT_EQ(fingerprint(Findings[1], "a.cu", Files), First);
  EXPECT_NE(fingerprint(Findings[2], "a.cu", Files), First);
  EXPECT_NE(fingerprint(Findings[0], "b.cu", Files), First);
  std::vector<std::string> Unique = uniqueFingerprints(Findings, Files);
  EXPECT_EQ(std::set(Unique.begin(), Unique.end()).size(), 3U);
}

TEST(Json, StaysValidWhateverTheSourceHolds) {
  Finding Found = findingAt({File, 1, 2, 3}, "'caf\xe9' \"x\"\n");
  Found.Fix = {{{File, 1, 2, 0}, "dim3"}};
  std::string Json = written(FindingFormat::Json, {.Findings = Found}, sourcesWith("abcd"));
  EXPECT_EQ(at(Json, "version"), "1");
  EXPECT_EQ(at(Json, "findings/0/message"), "\"'caf\ufffd' \\\"x\\\"\\n\"");
  EXPECT_EQ(at(Json, "findings/0/fix/0"),
            R"({"column":2,"file":"a.cu","length":0,"line":1,"text":"dim3"})");
  EXPECT_EQ(at(Json, "summary/errors"), "1");
}

TEST(Sarif, HasWhatCodeScanningNeeds) {
  std::string Path = "/repo/src/a b#.cu";
  Finding Found = findingAt({Path, 1, 7, 2});
  Found.Severity = Level::Remark;
  Found.Notes = {{{"/usr/b.h", 7, 3, 0}, "here"}};
  Results Outcome{.Findings = Found,
                  .Rules = {{.Name = "launch-cluster"},
                            {"launch-block-size", Level::Error, true, "One. Two.", "# Help"}},
                  .Failures = {"b.cu: cannot be read"}};
  std::string Run =
      at(written(FindingFormat::Sarif, Outcome, sourcesWith("\u65e5\u672cxy", Path)), "runs/0");
  EXPECT_EQ(at(Run, "results/0/level"), "\"note\"");
  EXPECT_EQ(at(Run, "results/0/ruleIndex"), "1");
  EXPECT_EQ(at(Run, "results/0/locations/0/physicalLocation"),
            R"({"artifactLocation":{"uri":"src/a%20b%23.cu","uriBaseId":"%SRCROOT%"},)"
            R"("region":{"endColumn":5,"endLine":1,"startColumn":3,"startLine":1}})");
  EXPECT_EQ(at(Run, "results/0/relatedLocations/0/physicalLocation/artifactLocation"),
            R"({"uri":"file:///usr/b.h"})");
  EXPECT_NE(at(Run, "results/0/partialFingerprints/primaryLocationLineHash"), "missing");
  EXPECT_EQ(at(Run, "tool/driver/rules/1/shortDescription/text"), "\"One.\"");
  EXPECT_EQ(at(Run, "tool/driver/rules/1/help/markdown"), "\"# Help\"");
  EXPECT_EQ(at(Run, "invocations/0/executionSuccessful"), "false");
}

TEST(Sarif, KeepsMessagesText) {
  Finding Found = findingAt({File, 1, 1, 1}, "'k<S{0}>' via table[i](1) and a[2]");
  Found.Fix = {{{File, 1, 1, 0}, "{}"}};
  std::string Json = written(FindingFormat::Sarif, {.Findings = Found}, sourcesWith(""));
  EXPECT_EQ(at(Json, "runs/0/results/0/message/text"),
            R"("'k<S{{0}}>' via table[i\\](1) and a[2]")");
  EXPECT_EQ(at(Json, "runs/0/results/0/fixes/0/artifactChanges/0/replacements/0/insertedContent"),
            R"({"text":"{}"})");
}

TEST(Sarif, SaysThatAnOptInCheckRan) {
  Finding Found = findingAt({File, 1, 1, 1});
  Results Outcome{
      .Findings = Found,
      .Rules = {{"launch-perf-tail", Level::Warning, false}, {Found.Check, Level::Warning, false}}};
  EXPECT_EQ(at(written(FindingFormat::Sarif, Outcome, sourcesWith("")),
               "runs/0/invocations/0/ruleConfigurationOverrides"),
            R"([{"configuration":{"enabled":true},)"
            R"("descriptor":{"id":"launch-block-size","index":1}}])");
}

TEST(GitHub, LetsNoTextStartACommand) {
  Finding Found = findingAt({"/repo/a,b:c.cu", 3, 2, 4}, "100%\r\n::error::x");
  Found.Notes = {{{File, 1, 1, 0}, "here"}};
  EXPECT_EQ(written(FindingFormat::GitHub, {.Findings = Found}, sourcesWith("")),
            "::error file=a%2Cb%3Ac.cu,line=3,endLine=3,col=2,endColumn=6,title=launch-block-size"
            "::100%25%0D%0A::error::x%0Asrc/a.cu:1: note: here\n");
}

TEST(GitLab, IsAnArrayOfCodeQualityIssues) {
  Finding Found = findingAt({File, 3, 2, 4});
  std::string Json = written(FindingFormat::GitLab, {.Findings = Found}, sourcesWith(""));
  EXPECT_EQ(at(Json, "0/location"), R"({"lines":{"begin":3},"path":"src/a.cu"})");
  EXPECT_EQ(at(Json, "0/severity"), "\"critical\"");
  EXPECT_EQ(at(Json, "0/check_name"), "\"launch-block-size\"");
  EXPECT_EQ(written(FindingFormat::GitLab, {}, sourcesWith("")), "[]\n");
}

} // namespace
} // namespace launchlint
