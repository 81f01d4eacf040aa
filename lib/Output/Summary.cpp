#include "Output/Summary.h"
#include "Output/Display.h"
#include "Output/Findings.h"
#include "Support/Text.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace launchlint {
namespace {

constexpr Level WorstFirst[] = {Level::Error, Level::Warning, Level::Remark};
/// More targets are counted, not named.
constexpr size_t MostNamed = 4;

int64_t countOf(ArrayRef<Finding> Findings, Level Severity) {
  return count_if(Findings, [&](const Finding &Found) { return Found.Severity == Severity; });
}

std::string launchesPhrase(const Summary &Run) {
  std::string Text =
      std::to_string(Run.launches()) + (Run.launches() == 1 ? " launch" : " launches");
  if (!Run.launches())
    return Text;
  Text += " (" + itostr(Run.Known) + " known, " + itostr(Run.Bounded) + " bounded, " +
          itostr(Run.Unknown) + " unknown";
  return Text + (Run.Lost ? ", " + itostr(Run.Lost) + " lost)" : ")");
}

std::string findingsPhrase(const Summary &Run, ArrayRef<Finding> Findings) {
  std::vector<std::string> Parts;
  for (Level Severity : WorstFirst)
    if (int64_t Count = countOf(Findings, Severity))
      Parts.push_back(counted(Count, levelName(Severity)));
  if (Parts.empty())
    Parts.emplace_back(Run.InBaseline ? "no new findings" : "no findings");
  if (Run.InBaseline)
    Parts.push_back(itostr(Run.InBaseline) + " in the baseline");
  return join(Parts, ", ");
}

std::string targetsPhrase(const Summary &Run) {
  if (Run.Targets.empty())
    return "";
  std::string Text = "; checked for ";
  if (Run.TargetSources == std::vector<std::string>{Summary::DefaultTargets})
    return Text + counted(int64_t(Run.Targets.size()), "default target");
  Text += Run.Targets.size() <= MostNamed ? listed(Run.Targets)
                                          : counted(int64_t(Run.Targets.size()), "target");
  std::vector<std::string> From = Run.TargetSources;
  replace(From, std::string(Summary::DefaultTargets), std::string("the defaults"));
  return From.empty() ? Text : Text + " from " + printable(listed(From));
}

json::Array strings(ArrayRef<std::string> Texts) {
  return json::Array(map_range(Texts, validUtf8));
}

} // namespace

void Summary::count(Knowledge BlockSize) {
  std::array Counters{&Known, &Bounded, &Unknown, &Lost};
  ++*Counters[size_t(BlockSize)];
}

std::string summaryLine(const Summary &Run, ArrayRef<Finding> Findings) {
  return counted(Run.Files, "file") + ", " + launchesPhrase(Run) + ": " +
         findingsPhrase(Run, Findings) + targetsPhrase(Run);
}

json::Object summaryObject(const Summary &Run, ArrayRef<Finding> Findings) {
  json::Object Result{{"files", Run.Files},
                      {"launches", Run.launches()},
                      {"known", Run.Known},
                      {"bounded", Run.Bounded},
                      {"unknown", Run.Unknown},
                      {"lost", Run.Lost},
                      {"in_baseline", Run.InBaseline},
                      {"targets", strings(Run.Targets)},
                      {"target_sources", strings(Run.TargetSources)}};
  for (Level Severity : WorstFirst)
    Result[levelName(Severity).str() + "s"] = countOf(Findings, Severity);
  return Result;
}

} // namespace launchlint
