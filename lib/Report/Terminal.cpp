// The report's two tables for a terminal.

#include "Report/Cells.h"
#include "Report/Instantiations.h"
#include "Report/Selection.h"
#include "Report/Writers.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include <set>

using namespace llvm;

namespace launchlint {
namespace {

constexpr StringRef IgnoredLegend =
    "! marks a second argument that the compiler ignores, because the target cannot meet it.";

constexpr StringRef FoldLegend =
    "* stands for the arguments of instantiations that agree; --no-fold lists each.";

/// Explains the figures that come from a build.
void addBuildLegend(std::vector<std::string> &Legend, ArrayRef<const KernelRow *> Rows) {
  if (any_of(Rows, [](const KernelRow *Row) { return Row->Registers; }))
    Legend.emplace_back("Spills are bytes stored, and local memory is bytes per thread.");
  if (any_of(Rows, [](const KernelRow *Row) { return Row->LocalBytes > 0 && !Row->SpillStores; }))
    Legend.emplace_back("A binary does not say how much of its local memory is spills; "
                        "--ptxas-log=FILE does.");
  if (std::string Text = builtForText(Rows); !Text.empty())
    Legend.push_back(std::move(Text));
  if (any_of(Rows, [](const KernelRow *Row) { return Row->MinBlocksIgnored; }))
    Legend.emplace_back(IgnoredLegend);
}

/// Explains the marks that these rows use.
std::vector<std::string> legendOf(ArrayRef<LaunchRow> Rows, bool GivesReasons) {
  auto Any = [&](auto Holds) { return any_of(Rows, Holds); };
  std::vector<std::string> Legend{"Static and Dynamic are bytes of shared memory per block."};
  if (Any([](const LaunchRow &Row) { return !Row.Callee.Registers; }))
    Legend.emplace_back("<= marks an upper bound. Registers are not in the source, so Regs shows "
                        "their cap; --resources=PATH reads the real counts from a build.");
  else if (Any([](const LaunchRow &Row) { return Row.IsUpperBound; }))
    Legend.emplace_back("<= marks an upper bound, where shared memory is not known.");
  addBuildLegend(Legend, calleesOf(Rows));
  if (!GivesReasons && Any([](const LaunchRow &Row) { return !reasonsOf(Row).empty(); }))
    Legend.emplace_back("--why gives the reason for each ? and each range.");
  if (!Any([](const LaunchRow &Row) { return Row.Multiprocessors.has_value(); }))
    Legend.emplace_back("--gpu=NAME adds the waves.");
  return Legend;
}

std::string matrixCell(const KernelRow &Row) {
  std::string Text =
      boundsText(Row) + " " + (Row.RegisterCap ? "<=" + itostr(*Row.RegisterCap) : "?");
  if (Row.Registers)
    Text += " [" + itostr(*Row.Registers) + "]";
  if (Row.SpillStores > 0)
    Text += " spills " + itostr(*Row.SpillStores);
  if (Row.LocalBytes > 0)
    Text += " local " + itostr(*Row.LocalBytes);
  return Text;
}

/// A target comes twice when two translation units compile a header's kernel differently.
KernelLines matrixLines(ArrayRef<KernelRow> Rows, ArrayRef<StringRef> Targets,
                        const Sources &Files) {
  constexpr size_t FirstTarget = 2;
  KernelLines One{Rows.front().Kernel};
  for (const KernelRow &Row : Rows) {
    size_t Column = FirstTarget + (find(Targets, Row.Target) - Targets.begin());
    auto Free = find_if(One.Lines, [&](const TableRow &Line) { return Line[Column] == "-"; });
    TableRow &Line =
        Free != One.Lines.end() ? *Free : One.Lines.emplace_back(FirstTarget + Targets.size(), "-");
    Line.front() = placeText(Row.Where, Files);
    Line[Column] = matrixCell(Row);
  }
  return One;
}

} // namespace

void writeLaunchTable(raw_ostream &OS, ArrayRef<LaunchRow> Rows, const Sources &Files,
                      const ReportOptions &Options) {
  if (Rows.empty()) {
    OS << "No launches.\n";
    return;
  }
  std::vector<TableColumn> Columns;
  for (const LaunchColumn &Column : launchColumns(Rows))
    Columns.push_back(Column.Look);
  std::vector<TableRow> Lines;
  std::vector<std::string> Legend = legendOf(Rows, Options.Reasons);
  for (MergedRow &Line : mergedRows(Rows, Files, Options.Folds)) {
    Lines.push_back(std::move(Line.Cells));
    if (!Line.Instantiations.empty() && Legend.back() != FoldLegend)
      Legend.emplace_back(FoldLegend);
  }
  writeTable(OS, Columns, Lines, Options.Width);

  OS << '\n';
  if (Options.Reasons) {
    std::set<std::string> Written;
    for (const LaunchRow &Row : Rows)
      for (const std::string &Reason : reasonsOf(Row))
        if (auto [Line, IsNew] = Written.insert(placeText(Row.Spelled, Files) + ": " + Reason);
            IsNew)
          writeSentence(OS, *Line, Options.Width);
    OS << (Written.empty() ? "" : "\n");
  }
  for (StringRef Sentence : Legend)
    writeSentence(OS, Sentence, Options.Width);
}

void writeKernelMatrix(raw_ostream &OS, ArrayRef<KernelRow> Rows, const Sources &Files,
                       const ReportOptions &Options) {
  if (Rows.empty()) {
    OS << "No kernels.\n";
    return;
  }
  std::vector<StringRef> Targets;
  for (const KernelRow &Row : Rows)
    if (!is_contained(Targets, Row.Target))
      Targets.emplace_back(Row.Target);
  sort(Targets, [](StringRef A, StringRef B) { return A.compare_numeric(B) < 0; });
  std::vector<TableColumn> Columns{{"Location"}, {"Kernel"}};
  for (StringRef Name : Targets)
    Columns.push_back({Name.str(), false, 1});

  std::vector<KernelLines> Kernels;
  for (ArrayRef<KernelRow> Group : groupsOf(Rows))
    Kernels.push_back(matrixLines(Group, Targets, Files));
  std::vector<Fold> Folds = foldAlike(Kernels, Options.Folds);
  std::vector<TableRow> Lines;
  for (const auto &[Title, Members] : Folds)
    for (const TableRow &Line : Kernels[Members.front()].Lines)
      Lines.emplace_back(Line)[1] = Title;
  writeTable(OS, Columns, Lines, Options.Width);

  std::vector<std::string> Legend{
      "A cell gives the launch bounds (- for none) and the cap on registers per thread."};
  if (any_of(Rows, [](const KernelRow &Row) { return Row.Registers.has_value(); }))
    Legend.emplace_back("The registers that the build used are in brackets.");
  addBuildLegend(Legend, to_vector(make_pointer_range(Rows)));
  if (Folds.size() < Kernels.size())
    Legend.emplace_back(FoldLegend);
  OS << '\n';
  for (StringRef Sentence : Legend)
    writeSentence(OS, Sentence, Options.Width);
}

} // namespace launchlint
