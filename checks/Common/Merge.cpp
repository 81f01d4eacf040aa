#include "Common/Merge.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringMap.h"

namespace launchlint {
namespace {

constexpr llvm::StringLiteral Placeholder = "%limit";
constexpr size_t MaxOtherCallers = 3;

void addOnce(std::vector<std::string> &Names, const std::string &Name) {
  if (!llvm::is_contained(Names, Name))
    Names.push_back(Name);
}

/// "1024 on sm_75, 1536 on sm_86 and sm_89", for the drafts that say the same as `Shown`.
std::string limitText(llvm::ArrayRef<const Draft *> Group, const Draft &Shown, size_t AllTargets,
                      std::vector<std::string> &Named) {
  llvm::MapVector<llvm::StringRef, std::vector<std::string>> ByLimit;
  for (const Draft *Each : Group)
    if (Each->Message == Shown.Message && !llvm::is_contained(Named, Each->Targets.front())) {
      ByLimit[Each->Limit].push_back(Each->Targets.front());
      Named.push_back(Each->Targets.front());
    }
  std::string Text;
  for (const auto &[Limit, Targets] : ByLimit) {
    bool IsEverywhere = Targets.size() == AllTargets && AllTargets > 1;
    Text += (Text.empty() ? "" : ", ") + Limit.str() + " on " +
            (IsEverywhere ? "every target" : listed(Targets));
  }
  return Text;
}

Finding merge(llvm::ArrayRef<const Draft *> Group, const CheckSettings &Settings) {
  const Draft &Shown = **llvm::max_element(
      Group, [](const Draft *A, const Draft *B) { return A->Severity < B->Severity; });
  Finding Merged = Shown;
  Merged.Targets.clear();
  llvm::StringMap<Level> LevelOn;
  size_t OtherCallers = 0;
  for (const Draft *Each : Group) {
    addOnce(Merged.Targets, Each->Targets.front());
    Level &Highest = LevelOn[Each->Targets.front()];
    Highest = std::max(Highest, Each->Severity);
    if (Each->Fix != Shown.Fix)
      Merged.Fix.clear();
    auto IsNoted = [&](const Note &Given) { return Given.Where == Each->Caller; };
    if (Each->Caller && Each->Severity == Shown.Severity && OtherCallers < MaxOtherCallers &&
        llvm::none_of(Merged.Notes, IsNoted)) {
      Merged.Notes.push_back(otherCallerAt(Each->Caller));
      ++OtherCallers;
    }
  }
  if (Settings.TargetsAreDefaults)
    for (const Target &On : Settings.Targets)
      Merged.Severity = std::min(Merged.Severity, LevelOn.lookup(On.Name));

  auto NamesKernel = [&](llvm::StringRef Text) { return Text.contains("'" + Merged.Kernel); };
  if (!Merged.Kernel.empty() && !NamesKernel(Merged.Message) &&
      llvm::none_of(Merged.Notes, [&](const Note &Each) { return NamesKernel(Each.Message); }))
    Merged.Notes.push_back({Merged.Where, "the kernel is '" + Merged.Kernel + "'"});

  std::vector<std::string> Named;
  size_t AllTargets = Settings.Targets.size();
  if (size_t At = Merged.Message.find(Placeholder); At != std::string::npos)
    Merged.Message.replace(At, Placeholder.size(), limitText(Group, Shown, AllTargets, Named));
  std::vector<std::string> Others = Merged.Targets;
  llvm::erase_if(Others, [&](const std::string &Each) { return llvm::is_contained(Named, Each); });
  if (Merged.Targets.size() < AllTargets && !Others.empty())
    Merged.Message +=
        (Named.empty() ? " (on " : " (with other values also on ") + listed(Others) + ")";
  return Merged;
}

} // namespace

std::vector<Finding> mergeDrafts(llvm::ArrayRef<Draft> Drafts, const CheckSettings &Settings) {
  std::map<Finding::Identity, std::vector<const Draft *>> Alike;
  for (const Draft &Each : Drafts)
    if (Each.Where)
      Alike[Each.identity()].push_back(&Each);
  std::vector<Finding> Findings;
  for (const auto &Group : llvm::make_second_range(Alike))
    Findings.push_back(merge(Group, Settings));
  return Findings;
}

} // namespace launchlint
