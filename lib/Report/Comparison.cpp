#include "Report/Comparison.h"
#include "Report/Table.h"
#include "Support/Text.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include <cmath>
#include <map>

using namespace llvm;

namespace launchlint {
namespace {

struct Figure {
  StringLiteral Key;
  std::optional<int64_t> KernelFigures::*Of;
};
constexpr Figure Figures[] = {{"registers", &KernelFigures::Registers},
                              {"spill_stores", &KernelFigures::SpillStores},
                              {"spill_loads", &KernelFigures::SpillLoads},
                              {"local_mem_per_thread", &KernelFigures::LocalBytes}};
constexpr std::array VerdictNames{"worse", "better", "changed", "added", "removed"};

/// A record of either list; a launch has at most one occupancy.
bool readRecord(const json::Value &Record, KernelFigures &Into, json::Path Place) {
  json::ObjectMapper Fields(Record, Place);
  std::optional<std::string> Kernel;
  std::optional<double> Occupancy;
  if (!Fields || !Fields.map("file", Into.File) || !Fields.map("line", Into.Line) ||
      !Fields.map("kernel", Kernel) || !Fields.map("arch", Into.Target) ||
      !Fields.map("occupancy", Occupancy) ||
      !all_of(Figures, [&](const Figure &Each) { return Fields.map(Each.Key, Into.*Each.Of); }))
    return false;
  Into.Kernel = Kernel.value_or("");
  Into.File = sys::path::remove_leading_dotslash(Into.File).str();
  // Another program may have saved the report with fewer digits.
  constexpr double Precision = 1000;
  if (Occupancy)
    Into.Occupancies = {std::round(*Occupancy * Precision) / Precision};
  return true;
}

/// A launch names its kernel, but not the kernel's file.
void addLaunches(std::vector<KernelFigures> &Kernels, ArrayRef<KernelFigures> Launches) {
  std::map<std::pair<std::string, std::string>, std::vector<size_t>> ByName;
  for (auto [At, Kernel] : enumerate(Kernels))
    ByName[{Kernel.Kernel, Kernel.Target}].push_back(At);
  for (const KernelFigures &Launch : Launches) {
    if (Launch.Kernel.empty())
      continue;
    std::vector<size_t> &Named = ByName[{Launch.Kernel, Launch.Target}];
    if (Named.empty()) {
      Named.push_back(Kernels.size());
      Kernels.push_back(Launch);
    }
    size_t Likeliest = std::ranges::max(Named, {}, [&](size_t At) {
      return std::pair(Kernels[At].File == Launch.File, Kernels[At].Registers == Launch.Registers);
    });
    append_range(Kernels[Likeliest].Occupancies, Launch.Occupancies);
  }
  for (KernelFigures &Kernel : Kernels) {
    sort(Kernel.Occupancies);
    Kernel.Occupancies.erase(unique(Kernel.Occupancies), Kernel.Occupancies.end());
  }
}

std::optional<KernelChange::Kind> verdictOn(const KernelFigures &Before,
                                            const KernelFigures &After) {
  // A build that was not read must not pass for one that is as good.
  if (Before.Registers.has_value() != After.Registers.has_value())
    return Before.Registers ? KernelChange::Worse : KernelChange::Changed;
  bool IsWorse = false, IsBetter = false;
  for (const Figure &Each : Figures)
    if (Before.*Each.Of && After.*Each.Of) {
      IsWorse |= After.*Each.Of > Before.*Each.Of;
      IsBetter |= After.*Each.Of < Before.*Each.Of;
    }
  if (ArrayRef Old = Before.Occupancies, New = After.Occupancies; !Old.empty() && !New.empty()) {
    IsWorse |= New.front() < Old.front() || New.back() < Old.back();
    IsBetter |= New.front() > Old.front() || New.back() > Old.back();
  }
  if (IsWorse || IsBetter)
    return IsWorse ? KernelChange::Worse : KernelChange::Better;
  return Before.Occupancies == After.Occupancies ? std::nullopt
                                                 : std::optional(KernelChange::Changed);
}

TableRow cellsOf(const KernelFigures &Side) {
  auto Text = [](std::optional<int64_t> Value) { return Value ? itostr(*Value) : "?"; };
  std::string Occupancy = join(map_range(Side.Occupancies, percent), ", ");
  return {Text(Side.Registers), Text(Side.SpillStores), Text(Side.SpillLoads),
          Text(Side.LocalBytes), Occupancy.empty() ? "?" : Occupancy};
}

void writeAsText(raw_ostream &OS, const Comparison &Result, unsigned Width) {
  std::vector<TableRow> Lines;
  std::array<size_t, VerdictNames.size()> Counts{};
  for (const auto &[Verdict, Before, After] : Result.Changes) {
    const KernelFigures &Now = After ? *After : *Before;
    TableRow &Line = Lines.emplace_back(
        TableRow{Now.File + ":" + itostr(Now.Line), Now.Kernel, Now.Target, VerdictNames[Verdict]});
    for (auto [Old, New] : zip(cellsOf(Before ? *Before : Now), cellsOf(Now)))
      Line.push_back(Old == New ? New : Old + " -> " + New);
    ++Counts[Verdict];
  }
  if (Lines.empty()) {
    OS << "No kernel's registers, spills or occupancy changed.\n";
    return;
  }
  writeTable(OS,
             {{"Location"},
              {"Kernel"},
              {"Target", false, 2},
              {"Change", false, 2},
              {"Regs", true, 2},
              {"Spills", true, 2},
              {"Spill loads", true, 1},
              {"Local", true, 1},
              {"Occupancy", true, 2}},
             Lines, Width);
  OS << '\n';
  ListSeparator Comma;
  for (auto [Count, Name] : zip(Counts, VerdictNames))
    if (Count > 0)
      OS << Comma << Count << ' ' << Name;
  OS << ".\n";
}

json::Value objectOf(const KernelFigures *Side) {
  if (!Side)
    return nullptr;
  json::Object Fields{{"occupancies", Side->Occupancies}};
  for (const Figure &Each : Figures)
    Fields[Each.Key] = Side->*Each.Of;
  return Fields;
}

} // namespace

Expected<std::vector<KernelFigures>> figuresOfReport(const json::Value &Report) {
  const json::Object *Top = Report.getAsObject();
  if (!Top || !Top->getArray("kernels") || !Top->getArray("launches"))
    return createStringError("this is not what 'launchlint report --format=json' writes");
  if (Top->getInteger("version") != 1)
    return createStringError("the report is not of version 1, the one that this launchlint reads");
  json::Path::Root Root("report");
  std::vector<KernelFigures> Kernels, Launches;
  for (auto [Key, List] : {std::pair{"kernels", &Kernels}, {"launches", &Launches}})
    for (auto [At, Record] : enumerate(*Top->getArray(Key)))
      if (!readRecord(Record, List->emplace_back(), json::Path(Root).field(Key).index(At)))
        return Root.getError();
  addLaunches(Kernels, Launches);
  return Kernels;
}

Comparison compareFigures(ArrayRef<KernelFigures> Before, ArrayRef<KernelFigures> After) {
  std::map<std::pair<StringRef, StringRef>, std::vector<const KernelFigures *>> Unpaired;
  for (const KernelFigures &Old : Before)
    Unpaired[{Old.Kernel, Old.Target}].push_back(&Old);

  // Lines move and files are renamed or spelt another way, so the name decides. Among kernels of
  // one name, those in the same file pair off first, and of them those that have not changed.
  std::vector<const KernelFigures *> Partners(After.size());
  for (int Strictness : {2, 1, 0})
    for (auto [New, Partner] : zip(After, Partners)) {
      std::vector<const KernelFigures *> &Named = Unpaired[{New.Kernel, New.Target}];
      auto Found = find_if(Named, [&](const KernelFigures *Old) {
        return Strictness == 0 ||
               (Old->File == New.File && (Strictness == 1 || !verdictOn(*Old, New)));
      });
      if (!Partner && Found != Named.end()) {
        Partner = *Found;
        Named.erase(Found);
      }
    }

  Comparison Result;
  for (auto [New, Old] : zip(After, Partners)) {
    Result.InCommon += Old != nullptr;
    if (std::optional<KernelChange::Kind> Verdict =
            Old ? verdictOn(*Old, New) : KernelChange::Added)
      Result.Changes.push_back({*Verdict, Old, &New});
  }
  for (const auto &Left : make_second_range(Unpaired))
    for (const KernelFigures *Old : Left)
      Result.Changes.push_back({KernelChange::Removed, Old, nullptr});
  sort(Result.Changes, [](const KernelChange &A, const KernelChange &B) {
    return std::tie(A.Verdict, A.After, A.Before) < std::tie(B.Verdict, B.After, B.Before);
  });
  return Result;
}

void writeComparison(raw_ostream &OS, const Comparison &Result, bool AsJson, unsigned Width) {
  if (!AsJson)
    return writeAsText(OS, Result, Width);
  json::Array Changes;
  for (const auto &[Verdict, Before, After] : Result.Changes) {
    const KernelFigures &Now = After ? *After : *Before;
    Changes.push_back(json::Object{{"file", Now.File},
                                   {"line", Now.Line},
                                   {"kernel", Now.Kernel},
                                   {"arch", Now.Target},
                                   {"change", VerdictNames[Verdict]},
                                   {"before", objectOf(Before)},
                                   {"after", objectOf(After)}});
  }
  json::OStream(OS, 2).value(json::Object{{"version", 1}, {"changes", std::move(Changes)}});
  OS << '\n';
}

} // namespace launchlint
