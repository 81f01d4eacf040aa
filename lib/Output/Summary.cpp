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

struct GapNames {
  StringLiteral Key, Phrase;
};

GapNames namesOf(Gap Why) {
  static constexpr GapNames Names[] = {{"", ""},
                                       {"undecided", "behind a test that cannot be decided"},
                                       {"undeclared", "sized by an undeclared name"},
                                       {"input", "sized by an input"},
                                       {"unseen", "sized out of sight"},
                                       {"not_followed", "sized by code that is not followed"},
                                       {"unreached", "never reached"},
                                       {"lost", "lost in parsing or made out of sight"}};
  return Names[size_t(Why)];
}

std::string judgedPhrase(const Summary &Run) {
  constexpr size_t MostReasons = 3;
  if (Run.Unjudged.empty())
    return Run.Judged ? "; " + itostr(Run.Judged) + " judged" : "";
  std::vector<std::pair<Gap, int64_t>> Reasons(Run.Unjudged.begin(), Run.Unjudged.end());
  sort(Reasons, [](const auto &A, const auto &B) {
    return std::tie(B.second, A.first) < std::tie(A.second, B.first);
  });
  std::vector<std::string> Parts;
  for (auto [Why, Count] : ArrayRef(Reasons).take_front(MostReasons))
    Parts.push_back(itostr(Count) + " " + namesOf(Why).Phrase.str());
  return "; " + itostr(Run.Judged) + " judged, " + itostr(Run.launches() - Run.Judged) + " not (" +
         join(Parts, ", ") + (Reasons.size() > MostReasons ? ", ...)" : ")");
}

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

void Summary::count(const SiteCoverage &Site) {
  std::array Counters{&Known, &Bounded, &Unknown, &Lost};
  ++*Counters[size_t(Site.BlockSize)];
  ++(Site.Unjudged == Gap::None ? Judged : Unjudged[Site.Unjudged]);
  if (!Site.WayOut.empty())
    ++WaysOut.try_emplace(Site.WayOut, 0, Site.Cause).first->second.first;
}

std::string blindingCause(const Summary &Run) {
  for (const auto &[WayOut, Helped] : Run.WaysOut)
    if (2 * Helped.first >= Run.launches())
      return itostr(Helped.first) + " of " + itostr(Run.launches()) +
             " launches could not be judged, since " + Helped.second + ": " + WayOut;
  return "";
}

std::string summaryLine(const Summary &Run, ArrayRef<Finding> Findings) {
  return counted(Run.Files, "file") + ", " + launchesPhrase(Run) + ": " +
         findingsPhrase(Run, Findings) + targetsPhrase(Run) + judgedPhrase(Run);
}

json::Object summaryObject(const Summary &Run, ArrayRef<Finding> Findings) {
  json::Object Unjudged;
  for (auto [Why, Count] : Run.Unjudged)
    Unjudged[namesOf(Why).Key] = Count;
  std::string Cause = blindingCause(Run);
  json::Object Result{{"files", Run.Files},
                      {"launches", Run.launches()},
                      {"known", Run.Known},
                      {"bounded", Run.Bounded},
                      {"unknown", Run.Unknown},
                      {"lost", Run.Lost},
                      {"judged", Run.Judged},
                      {"not_judged", std::move(Unjudged)},
                      {"blinded_by", Cause.empty() ? json::Value(nullptr) : validUtf8(Cause)},
                      {"in_baseline", Run.InBaseline},
                      {"targets", strings(Run.Targets)},
                      {"target_sources", strings(Run.TargetSources)}};
  for (Level Severity : WorstFirst)
    Result[levelName(Severity).str() + "s"] = countOf(Findings, Severity);
  return Result;
}

} // namespace launchlint
