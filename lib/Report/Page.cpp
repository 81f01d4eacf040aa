// The report as one HTML page: the files of page/ around a JSON object, which page/report.js shows.

#include "Output/Display.h"
#include "Report/Cells.h"
#include "Report/Limits.h"
#include "Report/Writers.h"
#include "Support/EmbeddedFile.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using json::Array;
using json::Object;

namespace launchlint {

ArrayRef<EmbeddedFile> reportPage();

namespace {

Array texts(ArrayRef<std::string> Texts) { return Array(map_range(Texts, printable)); }

/// Curves of resident warps against one demand, each stored once. The page only draws them, so that
/// occupancy is computed in one place.
class Curves {
public:
  /// The curves against the block size, registers and shared memory; the last two need a block
  /// size.
  Array of(const KernelRow &Callee, const BlockDemand &Block, const ArchDatabase &Database) {
    auto [Known, IsNew] = Archs.try_emplace({Callee.ArchName, Callee.WarpSize});
    if (IsNew)
      Known->second = Callee.limitsIn(Database);
    const Arch &Limits = Known->second;
    Array Indices{along(Limits, Block, &BlockDemand::Threads, Limits.WarpSize, Limits.WarpSize,
                        Limits.MaxThreadsPerBlock)};
    if (Block.Threads > 0) {
      Indices.push_back(
          along(Limits, Block, &BlockDemand::Registers, 1, 1, Limits.MaxRegistersPerThread));
      Indices.push_back(along(Limits, Block, &BlockDemand::SharedBytes, 0,
                              std::max<int64_t>(Limits.SharedUnit, 128), Limits.SharedPerBlockMax));
    }
    return Indices;
  }

  Array take() { return std::move(All); }

private:
  /// A curve is a list of [x, warps], where the warps hold above the previous x and up to this one.
  template <typename T>
  size_t along(const Arch &Limits, BlockDemand Block, T BlockDemand::*Axis, int64_t First,
               int64_t Step, int64_t Last) {
    Block.*Axis = -1;
    auto [Known, IsNew] = Positions.try_emplace({&Limits, Block}, All.size());
    if (!IsNew)
      return Known->second;
    Array Steps;
    int64_t Previous = -1;
    for (int64_t X = First; X <= Last; X += Step) {
      Block.*Axis = X;
      int64_t Warps = occupancyOf(Limits, Block).Warps;
      if (std::exchange(Previous, Warps) == Warps)
        Steps.pop_back();
      Steps.push_back(Array{X, Warps});
    }
    All.push_back(std::move(Steps));
    return Known->second;
  }

  /// By name and warp size.
  std::map<std::pair<std::string, int64_t>, Arch> Archs;
  std::map<std::pair<const Arch *, BlockDemand>, size_t> Positions;
  Array All;
};

Object targetOf(const LaunchRow &Row, const ArchDatabase &Database, Curves &Drawn) {
  return Object{{"name", Row.Callee.Target},
                {"maxWarps", Row.MaxWarps},
                {"warps", Row.Warps},
                {"threads", Row.Demand.Threads},
                {"maxThreads", Row.Callee.MaxThreads},
                {"registers", Row.Callee.Registers},
                {"registerCap", Row.Callee.RegisterCap},
                {"shared", Row.Demand.SharedBytes},
                {"curves", Drawn.of(Row.Callee, Row.Demand, Database)}};
}

Array launchesOf(ArrayRef<LaunchRow> Rows, const ArchDatabase &Database, Sources &Files,
                 Curves &Drawn, bool Folds) {
  std::vector<LaunchColumn> Columns = launchColumns(Rows);
  Array Launches;
  for (const MergedRow &Line : mergedRows(Rows, Files, Folds)) {
    const LaunchRow &First = *Line.Rows.front();
    Array Order, Targets;
    for (const LaunchColumn &Column : Columns)
      Order.push_back(Column.Order ? Column.Order(First) : std::nullopt);
    for (const LaunchRow *Row : Line.Rows)
      Targets.push_back(targetOf(*Row, Database, Drawn));
    Launches.push_back(
        Object{{"cells", texts(Line.Cells)},
               {"order", std::move(Order)},
               {"code", StringRef(snippetOf(First.Spelled, Files).first).trim().str()},
               {"reasons", texts(reasonsOf(First))},
               {"alike", texts(Line.Instantiations)},
               {"targets", std::move(Targets)}});
  }
  return Launches;
}

Array findingsOf(ArrayRef<Finding> Findings, Sources &Files) {
  Array All;
  for (const Finding &Found : Findings) {
    std::vector<std::string> Notes;
    for (const Note &Extra : Found.Notes)
      Notes.push_back(placeText(placeOf(Extra, Found), Files) + ": " + Extra.Message);
    auto [Code, Marks] = snippetOf(Found.Where, Files);
    All.push_back(Object{{"level", levelName(Found.Severity)},
                         {"check", Found.Check},
                         {"place", printable(placeText(Found.Where, Files))},
                         {"message", printable(Found.Message)},
                         {"code", Code},
                         {"marks", Marks},
                         {"notes", texts(Notes)}});
  }
  return All;
}

Array limitsOf(ArrayRef<InputLimit> Limits, const Sources &Files) {
  Array All;
  for (const auto &[Ends, Targets] : limitsByEntry(Limits))
    All.push_back(
        texts({placeText(Ends.EntryAt, Files), Ends.Entry, rangeText(Ends), join(Targets, ", ")}));
  return All;
}

/// With no `<` in it, no text from a source can end the script element that holds it.
void writeData(raw_ostream &OS, const json::Value &Data) {
  std::string Text;
  raw_string_ostream(Text) << Data;
  interleave(split(Text, '<'), OS, "\\u003c");
}

StringRef pageFile(StringRef Name) {
  return find_if(reportPage(), [&](const EmbeddedFile &File) { return File.Name == Name; })->Text;
}

} // namespace

void writePage(raw_ostream &OS, const ReportRows &Rows, const Results &Outcome,
               const ArchDatabase &Database, Sources &Files, bool Folds) {
  Array Columns;
  for (const LaunchColumn &Column : launchColumns(Rows.Launches))
    Columns.push_back(Object{{"title", Column.Look.Title},
                             {"numeric", Column.Look.IsNumeric},
                             {"ordered", Column.Order != nullptr}});
  Curves Drawn;
  Object Data{{"summary", summaryObject(Outcome.Run, Outcome.Findings)},
              {"failures", texts(Outcome.Failures)},
              {"findings", findingsOf(Outcome.Findings, Files)},
              {"limits", limitsOf(Outcome.Limits, Files)},
              {"builtFor", builtForText(calleesOf(Rows.Launches))},
              {"columns", std::move(Columns)},
              {"launches", launchesOf(Rows.Launches, Database, Files, Drawn, Folds)}};
  Data["curves"] = Drawn.take();

  // The page names what goes into it as {{report.css}}.
  for (StringRef Rest = pageFile("report.html"); !Rest.empty();) {
    auto [Text, Tail] = Rest.split("{{");
    StringRef Name;
    std::tie(Name, Rest) = Tail.split("}}");
    OS << Text;
    if (Name == "data")
      writeData(OS, std::exchange(Data, {}));
    else if (!Name.empty())
      OS << pageFile(Name);
  }
}

} // namespace launchlint
