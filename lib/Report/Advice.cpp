// `report --advise`: each kernel's choice of bounds, and the macro that makes it.

#include "Output/Display.h"
#include "Report/BoundsPlan.h"
#include "Report/Cells.h"
#include "Report/Selection.h"
#include "Report/Writers.h"
#include "Support/Text.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace launchlint {
namespace {

template <typename Value>
using InOrder = MapVector<std::string, Value, std::map<std::string, unsigned>>;

std::string todayText(const KernelRow &Row) {
  if (!Row.Registers)
    return "today's registers are not known";
  std::string Text = "today " + counted(*Row.Registers, "register");
  if (Row.SpillStores > 0)
    return Text + formatv(", and it spills {0} bytes", *Row.SpillStores).str();
  if (Row.LocalBytes > 0)
    return Text + formatv(" and {0} bytes of local memory", *Row.LocalBytes).str();
  return Row.SpillStores ? Text + ", no spills" : Text;
}

StringRef fitText(const KernelRow &Row, int64_t Cap) {
  if (!Row.Registers)
    return "?";
  if (*Row.Registers > Cap)
    return "no";
  if (registersWanted(Row) <= Cap)
    return "yes";
  return Row.SpillStores && Row.Registers == Cap ? "yes, with spills" : "yes, but may spill";
}

/// All but the target's name, so that equal ones can be merged.
std::string choiceText(const TargetPlan &Plan, unsigned Width) {
  const KernelRow &Today = *Plan.Today;
  std::string Text = formatv("blocks of {0} threads; {1}\n", Plan.Threads, todayText(Today));
  raw_string_ostream OS(Text);
  if (Plan.Options.empty()) {
    OS << "No block fits, for want of " << limiterName(Plan.LimitedBy) << ".\n";
    return Text;
  }
  std::vector<TableRow> Lines;
  for (const auto &[Blocks, Cap, Occupancy] : Plan.Options)
    Lines.push_back({countText(Blocks), itostr(Cap),
                     (Plan.IsUpperBound ? "<=" : "") + percent(Occupancy),
                     fitText(Today, Cap).str(),
                     Blocks.Least <= Plan.MinBlocks && Plan.MinBlocks <= Blocks.Most ? "<-" : ""});
  writeTable(OS,
             {{Today.CudaArch ? "Min blocks" : "Min waves", true},
              {"Register cap", true},
              {"Occupancy", true},
              {"Fits"},
              {""}},
             Lines);
  if (Plan.LimitedBy == Limiter::SharedMemory || Plan.LimitedBy == Limiter::Barriers)
    OS << "More are kept out by " << limiterName(Plan.LimitedBy) << ".\n";
  int64_t Highest = Plan.Options.front().Cap;
  if (Today.Registers > Highest || (Today.Registers == Highest && spilledBytes(Today) > 0))
    writeSentence(OS, "Even the highest cap is tight; --block shows what smaller blocks allow.",
                  Width);
  return Text;
}

/// "BLUR_ROWS_BOUNDS" for "blurRows".
std::string macroName(StringRef Kernel) {
  return StringRef(convertToSnakeFromCamelCase(Kernel)).trim('_').upper() + "_BOUNDS";
}

/// The arguments under one condition, which several targets and first arguments may share.
std::string argumentsOf(ArrayRef<const TargetPlan *> Plans, bool KeepsThreads) {
  std::map<int64_t, int64_t> BlocksByThreads;
  for (const TargetPlan *Plan : Plans) {
    int64_t &Blocks = BlocksByThreads.try_emplace(Plan->Threads, Plan->MinBlocks).first->second;
    Blocks = std::min(Blocks, Plan->MinBlocks);
  }
  int64_t Cluster = Plans.front()->Today->MaxClusterBlocks.value_or(0);
  std::string Third = Cluster > 0 ? ", " + itostr(Cluster) : "";
  if (!KeepsThreads) {
    auto [Threads, Blocks] = *BlocksByThreads.rbegin();
    if (Blocks == 0 && Third.empty())
      return itostr(Threads);
    return formatv("{0}, {1}{2}", Threads, std::max<int64_t>(Blocks, 1), Third);
  }
  std::string Text = "threads, ";
  for (auto [Threads, Blocks] : BlocksByThreads)
    if (Blocks > 1)
      Text += formatv("(threads) == {0} ? {1} : ", Threads, Blocks);
  return Text + "1" + Third;
}

void writeMacro(raw_ostream &OS, const BoundsPlan &Plan, StringRef Name) {
  InOrder<std::vector<const TargetPlan *>> ByCondition;
  for (const TargetPlan &On : Plan.Targets)
    ByCondition[conditionOf(*On.Today)].push_back(&On);
  auto Define = [&](StringRef Arguments) {
    OS << "#define " << Name << " __launch_bounds__(" << Arguments << ")\n";
  };
  ListSeparator Keyword("#el", "#");
  for (const auto &[Condition, Plans] : ByCondition) {
    OS << Keyword << "if " << Condition << '\n';
    Define(argumentsOf(Plans, Plan.KeepsThreads));
  }
  OS << "#else\n";
  Define(Plan.KeepsThreads ? "threads" : itostr(Plan.Targets.back().Threads));
  OS << "#endif\n";
}

void writePlan(raw_ostream &OS, const BoundsPlan &Plan, StringRef Macro, unsigned Width) {
  if (Plan.Targets.empty())
    return writeSentence(OS, "Its largest block is not known; name it with --block=THREADS.",
                         Width);
  InOrder<std::vector<std::string>> Choices;
  for (const TargetPlan &On : Plan.Targets)
    Choices[choiceText(On, Width)].push_back(On.Today->Target);
  for (const auto &[Text, Targets] : Choices)
    OS << '\n' << join(Targets, " ") << ": " << Text;

  OS << '\n';
  if (Plan.LargestLaunch > Plan.Targets.back().Threads)
    writeSentence(OS,
                  formatv("A launch has up to {0} threads, which must become at most {1}.",
                          Plan.LargestLaunch, Plan.Targets.back().Threads)
                      .str(),
                  Width);
  std::string Name = printable(Macro) + (Plan.KeepsThreads ? "(threads)" : "");
  writeSentence(OS,
                "Put " + Name + " in place of the kernel's __launch_bounds__ or __maxnreg__" +
                    (Plan.KeepsThreads ? ", with today's first argument:" : ", if it has one:"),
                Width);
  OS << '\n';
  writeMacro(OS, Plan, Name);
}

} // namespace

void writeAdvice(raw_ostream &OS, const ReportRows &Rows, const KernelFilter &Filter,
                 const ArchDatabase &Database, const Sources &Files, const ReportOptions &Options) {
  // Instantiations share their definition's bounds, so all count if one is asked for.
  MapVector<std::pair<Location, StringRef>, std::vector<const KernelRow *>,
            std::map<std::pair<Location, StringRef>, unsigned>>
      Definitions;
  for (const KernelRow &Row : Rows.Kernels)
    Definitions[{Row.Where, Row.BaseName}].push_back(&Row);
  std::map<StringRef, std::vector<const LaunchRow *>> LaunchesByName;
  for (const LaunchRow &Row : Rows.Launches)
    LaunchesByName[Row.Callee.BaseName].push_back(&Row);

  std::map<std::string, unsigned> MacroUses;
  bool LacksRegisters = false;
  for (const auto &[Key, Kernels] : Definitions) {
    const auto &[Where, Name] = Key;
    if (none_of(Kernels, [&](const KernelRow *Row) { return Filter.keeps(Row->Kernel); }))
      continue;
    // A file that sees only a declaration may well be launching this kernel.
    std::vector<const LaunchRow *> Launches = LaunchesByName[Name];
    erase_if(Launches, [&](const LaunchRow *Row) {
      return Row->Callee.Where != Where && Row->Callee.IsDefined;
    });
    std::string Macro = macroName(Name);
    if (unsigned Uses = ++MacroUses[Macro]; Uses > 1)
      Macro += "_" + utostr(Uses);
    OS << printable(placeText(Where, Files) + ": " + Name.str()) << '\n';
    writePlan(OS, planBounds(Kernels, Launches, Database, Options.Block), Macro, Options.Width);
    OS << '\n';
    LacksRegisters |= any_of(Kernels, [](const KernelRow *Row) { return !Row->Registers; });
  }
  if (MacroUses.empty()) {
    OS << "No kernel's definition is in these files.\n";
    return;
  }
  writeSentence(OS,
                "<- marks the most blocks whose cap has room for today's registers and spills. "
                "The compiler adapts to new bounds, so build and ask again.",
                Options.Width);
  if (LacksRegisters)
    writeSentence(OS,
                  "Where registers are not known, today's second argument is kept as far as it "
                  "fits; --resources=PATH reads them from the build.",
                  Options.Width);
  writeSentence(OS, "Occupancy is not speed: time the kernel before you keep a change.",
                Options.Width);
}

} // namespace launchlint
