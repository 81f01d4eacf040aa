#include "Report/Cells.h"
#include "Report/Instantiations.h"
#include "Report/Selection.h"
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

Order order(const Count &Size) { return Size ? Order(Size->Most) : std::nullopt; }

/// "256", "32 x 16 = 512".
std::string shapeText(ArrayRef<Count> Dims, const Count &Total) {
  while (Dims.size() > 1 && Dims.back() == CountRange{1, 1})
    Dims = Dims.drop_back();
  std::string Text =
      join(map_range(Dims, [](const Count &Size) { return countText(Size); }), " x ");
  return Dims.size() > 1 && Total ? Text + " = " + countText(Total) : Text;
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

bool isBuilt(Row R) { return R.Callee.Registers.has_value(); }

std::string atMost(Row R) { return R.IsUpperBound ? "<=" : ""; }

std::string wavesText(Row R) {
  std::optional<double> Waves = R.waves();
  return Waves ? formatv("{0}{1:F2}", R.IsUpperBound ? ">=" : "", *Waves).str() : "?";
}

constexpr size_t LocationColumn = 0, KernelColumn = 1, TargetsColumn = 2, GridColumn = 4;
/// More targets than this are not named when they are all that the report has.
constexpr size_t MostNamed = 3;

ArrayRef<LaunchColumn> allColumns() {
  static const LaunchColumn Columns[] = {
      {{"Location", false, 0}},
      {{"Kernel", false, 0}},
      {{"Targets", false, 6}},
      {{"Block", true, 1},
       [](Row R) { return shapeText(R.Block, R.BlockSize); },
       [](Row R) { return order(R.BlockSize); }},
      {{"Grid", true, 1},
       [](Row R) { return shapeText(R.Grid, R.GridSize); },
       [](Row R) { return order(R.GridSize); }},
      {{"Threads", true, 1},
       [](Row R) { return countText(R.threadCount()); },
       [](Row R) { return order(R.threadCount()); }},
      {{"Bounds", false, 3},
       [](Row R) { return boundsText(R.Callee); },
       [](Row R) { return Order(R.Callee.MaxThreads); }},
      {{"Regs", true, 5},
       registersText,
       [](Row R) { return Order(R.Callee.Registers ? R.Callee.Registers : R.Callee.RegisterCap); }},
      {{"Spills", true, 5},
       [](Row R) { return text(R.Callee.SpillStores); },
       [](Row R) { return Order(R.Callee.SpillStores); },
       isBuilt},
      {{"Local", true, 5},
       [](Row R) { return text(R.Callee.LocalBytes); },
       [](Row R) { return Order(R.Callee.LocalBytes); },
       isBuilt},
      {{"Static", true, 2},
       [](Row R) { return text(R.Callee.StaticShared); },
       [](Row R) { return Order(R.Callee.StaticShared); }},
      {{"Dynamic", true, 2},
       [](Row R) { return countText(R.DynamicShared); },
       [](Row R) { return order(R.DynamicShared); }},
      {{"Carve-out", true, 4},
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
      {{"Waves", true, 7},
       wavesText,
       [](Row R) { return R.waves(); },
       [](Row R) { return R.Multiprocessors.has_value(); }},
  };
  return Columns;
}

std::string locationText(Row R, const Sources &Files) {
  std::string Text = placeText(R.Spelled, Files);
  if (R.Where.File != R.Spelled.File)
    return Text + " via " + placeText(R.Where, Files);
  return R.Where.Line == R.Spelled.Line ? Text : Text + " via :" + utostr(R.Where.Line);
}

/// The targets of a table. One that two products share is told apart by their names.
class TargetNames {
public:
  explicit TargetNames(ArrayRef<LaunchRow> Rows) {
    for (Row R : Rows)
      Count += Products[R.Callee.Target].insert(R.Product).second;
  }

  std::string listOf(ArrayRef<const LaunchRow *> Rows) const {
    if (Rows.size() == Count && Count > MostNamed)
      return "all " + utostr(Count);
    auto Name = [&](const LaunchRow *R) {
      const std::string &Target = R->Callee.Target;
      bool IsShared = Products.at(Target).size() > 1 && !R->Product.empty();
      return IsShared ? Target + " (" + R->Product + ")" : Target;
    };
    return join(map_range(Rows, Name), " ");
  }

private:
  std::map<StringRef, std::set<StringRef>> Products;
  size_t Count = 0;
};

/// What all the grids of unknown size have in common. Their variants tell a reader little.
std::array<Count, 3> commonUnknownGrid(ArrayRef<LaunchRow> Rows) {
  std::optional<std::array<Count, 3>> Common;
  for (Row R : make_filter_range(Rows, [](Row R) { return !R.GridSize; })) {
    if (!Common)
      Common = R.Grid;
    for (auto [Kept, Size] : zip(*Common, R.Grid))
      if (Kept != Size)
        Kept.reset();
  }
  return Common.value_or(std::array<Count, 3>());
}

/// The lines of one kernel at one place, as yet without its name.
std::vector<MergedRow> mergeTargets(ArrayRef<LaunchRow> Rows, ArrayRef<LaunchColumn> Columns,
                                    const TargetNames &Targets, const Sources &Files, bool Folds) {
  std::vector<MergedRow> Merged;
  std::map<TableRow, size_t> Positions;
  std::string UnknownGrid = shapeText(commonUnknownGrid(Rows), std::nullopt);
  for (Row R : Rows) {
    TableRow Cells;
    for (const LaunchColumn &Column : Columns)
      Cells.push_back(Column.Text ? Column.Text(R) : "");
    if (Folds && !R.GridSize)
      Cells[GridColumn] = UnknownGrid;
    auto [Position, IsNew] = Positions.try_emplace(Cells, Merged.size());
    if (IsNew)
      Merged.push_back({std::move(Cells)});
    std::vector<const LaunchRow *> &Members = Merged[Position->second].Rows;
    if (none_of(Members, [&](const LaunchRow *Other) {
          return Other->Callee.Target == R.Callee.Target && Other->Product == R.Product;
        }))
      Members.push_back(&R);
  }
  for (MergedRow &Line : Merged) {
    Line.Cells[TargetsColumn] = Targets.listOf(Line.Rows);
    Line.Cells[LocationColumn] = locationText(Rows.front(), Files);
  }
  return Merged;
}

} // namespace

std::vector<LaunchColumn> launchColumns(ArrayRef<LaunchRow> Rows) {
  std::vector<LaunchColumn> Columns;
  copy_if(allColumns(), std::back_inserter(Columns), [&](const LaunchColumn &Column) {
    return !Column.IsWantedBy || any_of(Rows, Column.IsWantedBy);
  });
  return Columns;
}

std::vector<MergedRow> mergedRows(ArrayRef<LaunchRow> Rows, const Sources &Files, bool Folds) {
  std::vector<LaunchColumn> Columns = launchColumns(Rows);
  TargetNames Targets(Rows);
  std::vector<std::vector<MergedRow>> Groups;
  std::vector<KernelLines> Kernels;
  for (ArrayRef<LaunchRow> Group : groupsOf(Rows)) {
    const std::string &Name = Group.front().Callee.Kernel;
    Kernels.push_back({Name.empty() ? "?" : Name});
    for (const MergedRow &Line :
         Groups.emplace_back(mergeTargets(Group, Columns, Targets, Files, Folds)))
      Kernels.back().Lines.push_back(Line.Cells);
  }

  std::vector<MergedRow> Merged;
  for (const auto &[Title, Members] : foldAlike(Kernels, Folds))
    for (MergedRow &Line : Groups[Members.front()]) {
      Line.Cells[KernelColumn] = Title;
      if (Members.size() > 1)
        for (size_t Member : Members)
          Line.Instantiations.push_back(Kernels[Member].Kernel);
      Merged.push_back(std::move(Line));
    }
  return Merged;
}

std::vector<const KernelRow *> calleesOf(ArrayRef<LaunchRow> Rows) {
  std::vector<const KernelRow *> Callees;
  for (Row R : Rows)
    Callees.push_back(&R.Callee);
  return Callees;
}

std::string builtForText(ArrayRef<const KernelRow *> Rows) {
  std::set<std::string> Sentences;
  for (const KernelRow *Callee : Rows)
    if (!Callee->BuiltFor.empty())
      Sentences.insert(Callee->Target + " has the figures of the build's " + Callee->BuiltFor +
                       " code.");
  return join(Sentences, " ");
}

std::string countText(const Count &Size) {
  if (!Size)
    return "?";
  return Size->isExact() ? itostr(Size->Most) : itostr(Size->Least) + ".." + itostr(Size->Most);
}

std::vector<std::string> reasonsOf(const LaunchRow &Row) {
  constexpr std::array Subjects{"block: ", "grid: ", "dynamic shared memory: "};
  std::vector<std::string> Reasons;
  for (auto [Subject, Reason] : zip(Subjects, Row.Reasons))
    if (!Reason.empty())
      Reasons.push_back(Subject + Reason);
  if (!Row.Unjudged.empty())
    Reasons.push_back("not judged: " +
                      (Row.Unjudged == Row.Reasons[0] ? "its block is not known" : Row.Unjudged));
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
