#include "Driver/Insights.h"
#include "Model/InputLimit.h"
#include "Output/Display.h"
#include "Report/Brief.h"
#include "Support/Text.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include <set>

using namespace llvm;

namespace launchlint {

/// Of the limits that the launch's callers give one input, the lowest.
static std::string limitsText(ArrayRef<InputLimit> Limits, const Location &Where, size_t AllTargets,
                              StringRef Heading) {
  std::map<std::pair<StringRef, StringRef>, const InputLimit *> Lowest;
  for (const InputLimit &Limit : Limits)
    if (Limit.Largest && Limit.Given.empty() && Limit.Largest->Where == Where)
      if (const InputLimit *&Known = Lowest[{Limit.Input, Limit.Target}];
          !Known || Limit.Largest->Value < Known->Largest->Value)
        Known = &Limit;
  std::map<std::tuple<StringRef, Number, StringRef>, std::vector<std::string>> TargetsOf;
  for (const InputLimit *Limit : make_second_range(Lowest))
    TargetsOf[{Limit->Input, Limit->Largest->Value, Limit->Largest->Failure}].push_back(
        Limit->Target);

  std::string Text;
  for (auto &[Limit, Targets] : TargetsOf) {
    auto [Input, Largest, Failure] = Limit;
    sort(Targets, [](StringRef A, StringRef B) { return A.compare_numeric(B) < 0; });
    Text += formatv("{0}{1}: {2} up to {3}; then {4}.\n", Heading,
                    Targets.size() < AllTargets ? " on " + listed(Targets) : "", printable(Input),
                    toText(Largest), Failure);
  }
  return Text;
}

std::vector<Insight> insightsInto(StringRef File, ReportRows Rows, ArrayRef<InputLimit> Limits,
                                  ArrayRef<std::string> Warnings) {
  Rows.sortAndMerge();
  std::map<std::pair<Location, Location>, std::vector<LaunchRow>> Launches;
  std::map<Location, std::pair<std::vector<KernelRow>, std::vector<LaunchRow>>> Kernels;
  std::set<StringRef> Targets;
  for (const KernelRow &Row : Rows.Kernels)
    if (Row.Where.File == File)
      Kernels[Row.Where].first.push_back(Row);
  for (const LaunchRow &Row : Rows.Launches) {
    Targets.insert(Row.Callee.Target);
    if (Row.Where.File == File)
      Launches[{Row.Where, Row.Spelled}].push_back(Row);
    if (Row.Callee.Where.File == File)
      Kernels[Row.Callee.Where].second.push_back(Row);
  }

  std::string Folder = sys::path::parent_path(File).str();
  Sources Files(Folder, Folder);
  std::vector<Insight> Insights;
  auto Add = [&](const Location &Where, const Location &Spelled, Brief Made, std::string More) {
    for (StringRef Warning : Warnings)
      More += "Note: " + printable(Warning) + ".\n";
    Insights.push_back(
        {Where, Spelled, Made.Table + (More.empty() ? "" : "\n") + More, std::move(Made.Short)});
  };
  for (const auto &[Places, Own] : Launches)
    Add(Places.first, Places.second, briefOfLaunch(Own, Files),
        limitsText(Limits, Places.first, Targets.size(), "Input limit"));
  for (const auto &[Where, Own] : Kernels) {
    std::set<Location> Sites;
    std::string More;
    for (const LaunchRow &Row : Own.second)
      if (Row.Where.File == File && Sites.insert(Row.Where).second)
        More += limitsText(Limits, Row.Where, Targets.size(),
                           "Input limit of line " + utostr(Row.Where.Line));
    Add(Where, {}, briefOfKernel(Own.first, Own.second, Files), std::move(More));
  }
  return Insights;
}

} // namespace launchlint
