#include "Report/Brief.h"
#include "Report/Cells.h"
#include "Support/Text.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace launchlint {
namespace {

constexpr size_t MostLines = 16;
/// A hover is about this wide; what does not fit moves into headings.
constexpr unsigned HoverWidth = 80;

std::string tableOf(ArrayRef<LaunchRow> Rows, const Sources &Files, ArrayRef<StringRef> Titles) {
  std::vector<TableColumn> Columns;
  std::vector<MergedRow> Merged = mergedRows(Rows, Files, /*Folds=*/true);
  std::vector<TableRow> Lines(std::min(Merged.size(), MostLines));
  for (auto [At, Column] : enumerate(launchColumns(Rows)))
    if (is_contained(Titles, Column.Look.Title)) {
      Columns.push_back(Column.Look);
      for (auto [Line, Whole] : zip_first(Lines, Merged))
        Line.push_back(Whole.Cells[At]);
    }
  std::string Text;
  raw_string_ostream OS(Text);
  writeTable(OS, Columns, Lines, HoverWidth);
  if (Merged.size() > Lines.size())
    OS << "'launchlint report' has " << counted(int64_t(Merged.size() - Lines.size()), "more line")
       << ".\n";
  return Text;
}

/// "40..64" over all rows; empty unless each has the figure.
template <typename Measure, typename Printer>
std::string spanOf(ArrayRef<LaunchRow> Rows, Measure Of, Printer Print) {
  if (!all_of(Rows, [&](const LaunchRow &Row) { return Of(Row).has_value(); }))
    return "";
  auto [Least, Most] = std::ranges::minmax_element(Rows, {}, Of);
  return Print(*Of(*Least)) + (Of(*Least) == Of(*Most) ? "" : ".." + Print(*Of(*Most)));
}

std::string shortForm(ArrayRef<LaunchRow> Rows) {
  auto Any = [&](auto Holds) { return any_of(Rows, Holds); };
  std::vector<std::string> Parts;
  auto Add = [&](StringRef Before, const std::string &Figure, StringRef After) {
    if (!Figure.empty())
      Parts.push_back((Before + Figure + After).str());
  };
  if (!Any([](const LaunchRow &Row) { return !Row.BlockSize; })) {
    CountRange Threads = *Rows.front().BlockSize;
    for (const LaunchRow &Row : Rows)
      Threads = {std::min(Threads.Least, Row.BlockSize->Least),
                 std::max(Threads.Most, Row.BlockSize->Most)};
    Add("", countText(Threads), Threads.Most == 1 ? " thread" : " threads");
  }
  Add("", spanOf(Rows, [](const LaunchRow &Row) { return Row.Callee.Registers; }, itostr), " regs");
  Add(Any([](const LaunchRow &Row) { return Row.IsUpperBound; }) ? "at most " : "",
      spanOf(Rows, [](const LaunchRow &Row) { return Row.occupancy(); }, percent), "");
  if (Any([](const LaunchRow &Row) { return Row.Callee.SpillStores > 0; }))
    Parts.emplace_back("spills");
  else if (Any([](const LaunchRow &Row) { return Row.Callee.LocalBytes > 0; }))
    Parts.emplace_back("local memory");
  return join(Parts, ", ");
}

constexpr StringRef LaunchTitles[] = {"Location", "Kernel",  "Targets",   "Block",   "Grid",
                                      "Threads",  "Bounds",  "Regs",      "Spills",  "Local",
                                      "Static",   "Dynamic", "Occupancy", "Limiter", "Waves"};

} // namespace

Brief briefOfLaunch(ArrayRef<LaunchRow> Rows, const Sources &Files) {
  return {tableOf(Rows, Files, ArrayRef(LaunchTitles).drop_front()), shortForm(Rows)};
}

Brief briefOfKernel(ArrayRef<KernelRow> Rows, ArrayRef<LaunchRow> Launches, const Sources &Files) {
  if (!Launches.empty())
    return {tableOf(Launches, Files, LaunchTitles), shortForm(Launches)};
  std::vector<LaunchRow> Unlaunched;
  for (const KernelRow &Row : Rows)
    Unlaunched.push_back({.Callee = Row});
  return {tableOf(Unlaunched, Files,
                  {"Kernel", "Targets", "Bounds", "Regs", "Spills", "Local", "Static"}),
          shortForm(Unlaunched)};
}

} // namespace launchlint
