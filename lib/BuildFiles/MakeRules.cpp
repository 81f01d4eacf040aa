#include "BuildFiles/MakeRules.h"
#include "Support/Paths.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include <set>

using namespace llvm;

namespace launchlint::build {

/// What `%` stands for in the first target that the name fits; empty if that is the name itself.
static std::optional<StringRef> stemOf(StringRef Name, ArrayRef<Word> Targets) {
  for (StringRef Target :
       map_range(Targets, [](const Word &Each) { return StringRef(Each.Text); })) {
    auto [Before, After] = Target.split('%');
    if (StringRef Stem = Name; Stem.consume_front(Before) && Stem.consume_back(After) &&
                               Stem.empty() == (Before == Target))
      return Stem;
  }
  return std::nullopt;
}

static bool isPattern(const Word &Name) { return StringRef(Name.Text).contains('%'); }

static Words withStem(Words List, StringRef Stem) {
  for (Word &Each : List)
    if (isPattern(Each))
      Each.Text.replace(Each.Text.find('%'), 1, Stem);
  return List;
}

bool TargetSetting::holdsFor(ArrayRef<Word> Made) const {
  return any_of(Made, [&](const Word &Each) { return stemOf(Each.Text, Targets).has_value(); });
}

Words staticPrerequisites(const Words &Targets, const Words &Pattern, const Words &Prerequisites) {
  Words All;
  std::set<StringRef> Stems;
  for (const Word &Each : Targets)
    Stems.insert(stemOf(Each.Text, Pattern).value_or("%"));
  if (Stems.empty())
    return Prerequisites;
  for (StringRef Stem : Stems)
    append_range(All, withStem(Prerequisites, Stem));
  return All;
}

namespace {
/// A line of a recipe that can make some file.
struct Match {
  size_t Line;
  StringRef Stem;
  Words Sources;
};
} // namespace

/// Make takes the file's own recipe, or else the shortest stem for which there are sources.
static std::vector<Match> linesMaking(StringRef Name, ArrayRef<RecipeLine> Lines,
                                      StringRef Folder) {
  auto IsMissing = [&](const Word &Source) {
    return !isPattern(Source) && !sys::fs::is_regular_file(absolutePath(Source.Text, Folder));
  };
  std::vector<Match> Found;
  size_t Shortest = Name.size();
  for (auto [Index, Line] : enumerate(Lines)) {
    std::optional<StringRef> Stem =
        Line.Written.empty() ? std::nullopt : stemOf(Name, Line.Targets);
    if (!Stem)
      continue;
    Words Sources;
    copy_if(Line.Prerequisites, std::back_inserter(Sources), isPattern);
    Sources = withStem(std::move(Sources), *Stem);
    erase_if(Sources, IsMissing);
    if (!Stem->empty() && Sources.empty())
      continue;
    if (Word{.Needs = Line.Needs}.isPresent({}) == Truth::Yes)
      Shortest = std::min(Shortest, Stem->size());
    Found.push_back({Index, *Stem, std::move(Sources)});
  }
  erase_if(Found, [&](const Match &Each) { return Each.Stem.size() > Shortest; });
  return Found;
}

void applyPatternRules(std::vector<RecipeLine> &Lines, ArrayRef<TargetSetting> Settings,
                       StringRef Folder) {
  std::set<std::string> Wanted;
  for (const RecipeLine &Each : Lines)
    for (const Word &Needed : make_filter_range(Each.Prerequisites, std::not_fn(isPattern)))
      Wanted.insert(Needed.Text);
  for (const TargetSetting &Each : Settings)
    for (const Word &Target : Each.Targets)
      Wanted.insert(Target.Text);

  const std::vector<RecipeLine> Given = Lines;
  for (const std::string &Name : Wanted)
    for (auto &[Index, Stem, Sources] : linesMaking(Name, Given, Folder)) {
      const RecipeLine &Rule = Given[Index];
      Words Made{{Name}};
      if (any_of(Settings, [&](const TargetSetting &Each) {
            return Each.holdsFor(Made) && !Each.holdsFor(Rule.Targets);
          }))
        Lines.push_back({Made, std::move(Sources), Rule.Written, Rule.Needs});
      else
        append_range(Lines[Index].Prerequisites, Sources);
    }
}

} // namespace launchlint::build
