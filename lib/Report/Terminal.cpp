// The report's two tables for a terminal.

#include "Report/Cells.h"
#include "Report/Writers.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include <set>

using namespace llvm;

namespace launchlint {
namespace {

constexpr StringRef IgnoredLegend =
    "! marks a second argument that the compiler ignores, because the target cannot meet it.";

void writeSentence(raw_ostream &OS, StringRef Text, unsigned Width) {
  SmallVector<StringRef> Words;
  SplitString(Text, Words, " ");
  writeWrapped(OS, std::vector<std::string>(Words.begin(), Words.end()), " ", Width);
}

/// Explains the marks that these rows use.
std::vector<StringRef> legendOf(ArrayRef<LaunchRow> Rows, bool GivesReasons) {
  auto Any = [&](auto Holds) { return any_of(Rows, Holds); };
  std::vector<StringRef> Legend{"Static and Dynamic are bytes of shared memory per block."};
  if (Any([](const LaunchRow &Row) { return !Row.Callee.Registers; }))
    Legend.emplace_back("<= marks an upper bound. Registers are not in the source, so Regs shows "
                        "their cap; --ptxas-log=FILE gives the real counts.");
  else if (Any([](const LaunchRow &Row) { return Row.IsUpperBound; }))
    Legend.emplace_back("<= marks an upper bound, where shared memory is not known.");
  if (Any([](const LaunchRow &Row) { return Row.Callee.MinBlocksIgnored; }))
    Legend.push_back(IgnoredLegend);
  if (!GivesReasons && Any([](const LaunchRow &Row) { return !reasonsOf(Row).empty(); }))
    Legend.emplace_back("--why gives the reason for each ? and each range.");
  if (!Any([](const LaunchRow &Row) { return Row.Multiprocessors.has_value(); }))
    Legend.emplace_back("--gpu=NAME adds the waves.");
  return Legend;
}

std::string matrixCell(const KernelRow &Row) {
  std::string Text =
      boundsText(Row) + " " + (Row.RegisterCap ? "<=" + itostr(*Row.RegisterCap) : "?");
  return Row.Registers ? Text + " [" + itostr(*Row.Registers) + "]" : Text;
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
  for (MergedRow &Line : mergedRows(Rows, Files))
    Lines.push_back(std::move(Line.Cells));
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
  for (StringRef Sentence : legendOf(Rows, Options.Reasons))
    writeSentence(OS, Sentence, Options.Width);
}

void writeKernelMatrix(raw_ostream &OS, ArrayRef<KernelRow> Rows, const Sources &Files,
                       unsigned Width) {
  if (Rows.empty()) {
    OS << "No kernels.\n";
    return;
  }
  auto Naturally = [](StringRef A, StringRef B) { return A.compare_numeric(B) < 0; };
  std::map<StringRef, size_t, decltype(Naturally)> ColumnOf;
  for (const KernelRow &Row : Rows)
    ColumnOf[Row.Target];
  std::vector<TableColumn> Columns{{"Location"}, {"Kernel"}};
  for (auto &[Name, Column] : ColumnOf) {
    Column = Columns.size();
    Columns.push_back({Name.str(), false, 1});
  }

  std::vector<TableRow> Lines;
  const KernelRow *Previous = nullptr;
  for (const KernelRow &Row : Rows) {
    // A target comes twice when two translation units compile a header's kernel differently.
    if (!Previous || Previous->Where != Row.Where || Previous->Kernel != Row.Kernel ||
        Previous->Target == Row.Target) {
      Lines.push_back({placeText(Row.Where, Files), Row.Kernel});
      Lines.back().resize(Columns.size(), "-");
    }
    Lines.back()[ColumnOf[Row.Target]] = matrixCell(Row);
    Previous = &Row;
  }
  writeTable(OS, Columns, Lines, Width);

  OS << '\n';
  writeSentence(OS,
                "A cell gives the launch bounds (- for none) and the cap on registers per thread.",
                Width);
  if (any_of(Rows, [](const KernelRow &Row) { return Row.Registers.has_value(); }))
    writeSentence(OS, "The registers that ptxas used are in brackets.", Width);
  if (any_of(Rows, [](const KernelRow &Row) { return Row.MinBlocksIgnored; }))
    writeSentence(OS, IgnoredLegend, Width);
}

} // namespace launchlint
