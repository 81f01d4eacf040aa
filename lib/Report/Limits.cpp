#include "Report/Limits.h"
#include "Output/Display.h"
#include "Report/Cells.h"
#include "Support/Text.h"
#include "llvm/Support/FormatVariadic.h"
#include <map>
#include <set>

using namespace llvm;

namespace launchlint {
namespace {

/// Of equal ends the first in the source, whichever job finished first.
void narrow(std::optional<InputEnd> &Kept, const std::optional<InputEnd> &Other, int Sign) {
  auto Order = [&](const InputEnd &End) {
    return std::tuple(End.Value * Sign, End.Where, End.Failure);
  };
  if (Other && (!Kept || Order(*Other) < Order(*Kept)))
    Kept = Other;
}

json::Value endOf(const std::optional<InputEnd> &End, const Sources &Files) {
  if (!End)
    return nullptr;
  return json::Object{{"value", uint64_t(End->Value)},
                      {"then", End->Failure},
                      {"file", validUtf8(Files.displayPath(End->Where.File))},
                      {"line", End->Where.Line}};
}

void writeJson(raw_ostream &OS, const Results &Outcome, const Sources &Files) {
  json::OStream J(OS, 2);
  J.object([&] {
    J.attribute("version", 1);
    J.attributeArray("limits", [&] {
      for (const auto &[Ends, Targets] : limitsByEntry(Outcome.Limits))
        J.object([&] {
          J.attribute("function", validUtf8(Ends.Entry));
          J.attribute("file", validUtf8(Files.displayPath(Ends.EntryAt.File)));
          J.attribute("line", Ends.EntryAt.Line);
          J.attribute("input", validUtf8(Ends.Input));
          J.attribute("given", Ends.Given.empty() ? json::Value(nullptr) : validUtf8(Ends.Given));
          J.attribute("targets", Targets);
          J.attribute("smallest", endOf(Ends.Smallest, Files));
          J.attribute("largest", endOf(Ends.Largest, Files));
        });
    });
    J.attribute("failures", json::Array(map_range(Outcome.Failures, validUtf8)));
    J.attribute("summary", summaryObject(Outcome.Run, Outcome.Findings));
  });
  OS << '\n';
}

} // namespace

std::vector<EntryLimit> limitsByEntry(ArrayRef<InputLimit> Limits) {
  std::map<std::tuple<Location, StringRef, StringRef, StringRef>, InputLimit> Narrowest;
  for (const InputLimit &Each : Limits) {
    InputLimit &Kept =
        Narrowest.try_emplace({Each.EntryAt, Each.Input, Each.Given, Each.Target}, Each)
            .first->second;
    narrow(Kept.Smallest, Each.Smallest, -1);
    narrow(Kept.Largest, Each.Largest, 1);
  }
  std::vector<EntryLimit> Merged;
  std::map<std::pair<Location, std::string>, size_t> Positions;
  std::set<std::tuple<Location, StringRef, StringRef>> WithGiven;
  for (const InputLimit &Each : Limits)
    if (!Each.Given.empty() && Each.Smallest)
      WithGiven.emplace(Each.EntryAt, Each.Input, Each.Target);
  for (const InputLimit &Each : make_second_range(Narrowest)) {
    // Another line says that it must not be 0, and more.
    if (Each.Given.empty() && !Each.Largest && Each.Smallest && Each.Smallest->Value == 1 &&
        WithGiven.contains({Each.EntryAt, Each.Input, Each.Target}))
      continue;
    auto [Known, IsNew] = Positions.try_emplace({Each.EntryAt, rangeText(Each)}, Merged.size());
    if (IsNew)
      Merged.push_back({Each});
    Merged[Known->second].Targets.push_back(Each.Target);
  }
  for (EntryLimit &Each : Merged)
    sort(Each.Targets, [](StringRef A, StringRef B) { return A.compare_numeric(B) < 0; });
  return Merged;
}

std::string rangeText(const InputLimit &Limit) {
  auto EndText = [](StringRef Word, const std::optional<InputEnd> &End, StringRef Beyond) {
    return End ? formatv(" {0} {1:N} ({2}, {3})", Word, uint64_t(End->Value), Beyond, End->Failure)
                     .str()
               : "";
  };
  return Limit.Input + EndText("from", Limit.Smallest, "below") +
         EndText("up to", Limit.Largest, "above") +
         (Limit.Given.empty() ? "" : " with " + Limit.Given);
}

void writeLimits(raw_ostream &OS, const Results &Outcome, const Sources &Files, bool AsJson) {
  if (AsJson)
    return writeJson(OS, Outcome, Files);
  for (const auto &[Ends, Targets] : limitsByEntry(Outcome.Limits))
    OS << printable(placeText(Ends.EntryAt, Files) + ": " + Ends.Entry + ": " + rangeText(Ends))
       << (Targets.size() < Outcome.Run.Targets.size() ? " on " + listed(Targets) : "") << '\n';
}

} // namespace launchlint
