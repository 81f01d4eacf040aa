#include "Report/Cells.h"
#include "Support/Text.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include <map>
#include <set>

using namespace llvm;

namespace launchlint {
namespace {

using Row = const LaunchRow &;
using Order = std::optional<double>;

std::string text(std::optional<int64_t> Value) { return Value ? itostr(*Value) : "?"; }

std::string text(const Count &Size) {
  if (!Size)
    return "?";
  return Size->isExact() ? itostr(Size->Most) : itostr(Size->Least) + ".." + itostr(Size->Most);
}

Order order(const Count &Size) { return Size ? Order(Size->Most) : std::nullopt; }

/// "256", "32 x 16 = 512".
std::string shapeText(ArrayRef<Count> Dims, const Count &Total) {
  while (Dims.size() > 1 && Dims.back() == CountRange{1, 1})
    Dims = Dims.drop_back();
  std::string Text = join(map_range(Dims, [](const Count &Size) { return text(Size); }), " x ");
  return Dims.size() > 1 && Total ? Text + " = " + text(Total) : Text;
}

std::string registersText(Row R) {
  const KernelRow &Callee = R.Callee;
  return Callee.Registers || !Callee.RegisterCap ? text(Callee.Registers)
                                                 : "<=" + text(Callee.RegisterCap);
}

std::string cacheText(Row R) {
  const char *Name = R.CacheConfig ? cacheConfigName(*R.CacheConfig) : nullptr;
  if (!Name)
    return "?";
  return R.CacheConfig == 0 ? "-" : StringRef(Name).rsplit("Prefer").second.str();
}

std::string atMost(Row R) { return R.IsUpperBound ? "<=" : ""; }

std::string wavesText(Row R) {
  std::optional<double> Waves = R.waves();
  return Waves ? formatv("{0}{1:F2}", R.IsUpperBound ? ">=" : "", *Waves).str() : "?";
}

constexpr size_t LocationColumn = 0, TargetsColumn = 2;
/// More targets than this are not named when they are all that the report has.
constexpr size_t MostNamed = 3;

ArrayRef<LaunchColumn> allColumns() {
  static const LaunchColumn Columns[] = {
      {{"Location", false, 0}},
      {{"Kernel", false, 0}, [](Row R) { return R.Callee.Kernel.empty() ? "?" : R.Callee.Kernel; }},
      {{"Targets", false, 6}},
      {{"Block", true, 1},
       [](Row R) { return shapeText(R.Block, R.BlockSize); },
       [](Row R) { return order(R.BlockSize); }},
      {{"Grid", true, 1},
       [](Row R) { return shapeText(R.Grid, R.GridSize); },
       [](Row R) { return order(R.GridSize); }},
      {{"Threads", true, 1},
       [](Row R) { return text(R.threadCount()); },
       [](Row R) { return order(R.threadCount()); }},
      {{"Bounds", false, 3},
       [](Row R) { return boundsText(R.Callee); },
       [](Row R) { return Order(R.Callee.MaxThreads); }},
      {{"Regs", true, 4},
       registersText,
       [](Row R) { return Order(R.Callee.Registers ? R.Callee.Registers : R.Callee.RegisterCap); }},
      {{"Static", true, 2},
       [](Row R) { return text(R.Callee.StaticShared); },
       [](Row R) { return Order(R.Callee.StaticShared); }},
      {{"Dynamic", true, 2},
       [](Row R) { return text(R.DynamicShared); },
       [](Row R) { return order(R.DynamicShared); }},
      {{"Carve-out", true, 5},
       [](Row R) { return R.SharedConfig ? byteSize(*R.SharedConfig) : "?"; },
       [](Row R) { return Order(R.SharedConfig); }},
      {{"Barriers", true, 2},
       [](Row R) { return text(R.Callee.Barriers); },
       [](Row R) { return Order(R.Callee.Barriers); }},
      {{"Cache", false, 2}, cacheText},
      {{"Blocks/SM", true, 7},
       [](Row R) { return atMost(R) + text(R.BlocksPerSM); },
       [](Row R) { return Order(R.BlocksPerSM); }},
      {{"Occupancy", true, 7},
       [](Row R) { return R.occupancy() ? atMost(R) + percent(*R.occupancy()) : "?"; },
       [](Row R) { return R.occupancy(); }},
      {{"Limiter", false, 7},
       [](Row R) { return std::string(R.BlocksPerSM ? limiterName(R.LimitedBy) : "?"); }},
      {{"Waves", true, 7}, wavesText, [](Row R) { return R.waves(); }},
  };
  return Columns;
}

std::string locationText(Row R, const Sources &Files) {
  std::string Text = placeText(R.Spelled, Files);
  if (R.Where.File != R.Spelled.File)
    return Text + " via " + placeText(R.Where, Files);
  return R.Where.Line == R.Spelled.Line ? Text : Text + " via :" + utostr(R.Where.Line);
}

} // namespace

ArrayRef<LaunchColumn> launchColumns(ArrayRef<LaunchRow> Rows) {
  return allColumns().drop_back(any_of(Rows, [](Row R) { return R.Multiprocessors; }) ? 0 : 1);
}

std::vector<MergedRow> mergedRows(ArrayRef<LaunchRow> Rows, const Sources &Files) {
  ArrayRef<LaunchColumn> Columns = launchColumns(Rows);
  std::vector<MergedRow> Merged;
  std::map<std::tuple<Location, Location, TableRow>, size_t> Positions;
  std::set<StringRef> AllTargets;
  for (Row R : Rows) {
    TableRow Cells;
    for (const LaunchColumn &Column : Columns)
      Cells.push_back(Column.Text ? Column.Text(R) : "");
    Cells[LocationColumn] = locationText(R, Files);
    auto [Position, IsNew] = Positions.try_emplace({R.Spelled, R.Where, Cells}, Merged.size());
    if (IsNew)
      Merged.push_back({std::move(Cells), {}});
    std::vector<const LaunchRow *> &Members = Merged[Position->second].Rows;
    if (Members.empty() || Members.back()->Callee.Target != R.Callee.Target)
      Members.push_back(&R);
    AllTargets.insert(R.Callee.Target);
  }
  for (MergedRow &Line : Merged) {
    auto Names =
        map_range(Line.Rows, [](const LaunchRow *R) { return StringRef(R->Callee.Target); });
    bool HasAll = Line.Rows.size() == AllTargets.size() && AllTargets.size() > MostNamed;
    Line.Cells[TargetsColumn] = HasAll ? "all " + utostr(AllTargets.size()) : join(Names, " ");
  }
  return Merged;
}

std::vector<std::string> reasonsOf(const LaunchRow &Row) {
  constexpr std::array Subjects{"block: ", "grid: ", "dynamic shared memory: "};
  std::vector<std::string> Reasons;
  for (auto [Subject, Reason] : zip(Subjects, Row.Reasons))
    if (!Reason.empty())
      Reasons.push_back(Subject + Reason);
  if (!Row.Callee.Where)
    Reasons.emplace_back("bounds and static shared memory: the kernel is not known");
  else if (!Row.Callee.StaticShared)
    Reasons.emplace_back("static shared memory: the kernel or a callee was not seen whole");
  return Reasons;
}

std::string boundsText(const KernelRow &Callee) {
  if (!Callee.MaxThreads && !Callee.MinBlocks)
    return "?";
  std::array All{Callee.MaxThreads, Callee.MinBlocks, Callee.MaxClusterBlocks};
  ArrayRef<std::optional<int64_t>> Given = All;
  while (!Given.empty() && Given.back() == 0)
    Given = Given.drop_back();
  if (Given.empty())
    return "-";
  std::vector<std::string> Arguments;
  for (std::optional<int64_t> Argument : Given)
    Arguments.push_back(text(Argument));
  if (Callee.MinBlocksIgnored)
    Arguments[1] += '!';
  return "(" + join(Arguments, ", ") + ")";
}

std::string placeText(const Location &Where, const Sources &Files) {
  return Files.displayPath(Where.File) + ":" + utostr(Where.Line);
}

} // namespace launchlint
