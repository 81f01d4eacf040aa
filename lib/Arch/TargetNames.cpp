// From the ways in which people spell an architecture to targets.

#include "Arch/Database.h"
#include "Support/Text.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace launchlint {
namespace {

struct Spelling {
  /// Empty when the word has no form that is known.
  std::string ArchName;
  char Suffix = 0;
  bool EmbedsPtx = false;
};

struct Affix {
  StringRef Text;
  bool EmbedsPtx = false;
};
constexpr Affix Prefixes[] = {{"sm_"}, {"sm-"}, {"sm"}, {"lto_"}, {"compute_", true}};
constexpr Affix Endings[] = {{"+ptx", true}, {"-virtual", true}, {"-real"}};

Spelling spellingOf(StringRef Lower) {
  // The features of a target ID, as in gfx90a:xnack+, change no limit.
  if (Lower.starts_with("gfx"))
    return {Lower.split(':').first.str()};

  Spelling Result;
  for (const Affix &Ending : Endings)
    if (Lower.consume_back(Ending.Text))
      Result.EmbedsPtx |= Ending.EmbedsPtx;
  const Affix *Prefix =
      find_if(Prefixes, [&](const Affix &A) { return Lower.starts_with(A.Text); });
  if (Prefix != std::end(Prefixes)) {
    Lower = Lower.drop_front(Prefix->Text.size());
    Result.EmbedsPtx |= Prefix->EmbedsPtx;
  }
  if (Lower.ends_with("a") || Lower.ends_with("f")) {
    Result.Suffix = Lower.back();
    Lower = Lower.drop_back();
  }
  auto [Major, Minor] = Lower.split('.');
  std::string Digits = Major.str() + Minor.str();
  if (!Major.empty() && all_of(Digits, isDigit) && Minor.size() == (Lower.contains('.') ? 1 : 0))
    Result.ArchName = "sm_" + Digits;
  return Result;
}

/// The architecture of the nearest version: sm_86 for sm_85, which no edit distance would single
/// out.
const Arch *nearestVersion(const std::deque<Arch> &Archs, StringRef Name) {
  bool IsAmd = Name.consume_front("gfx");
  uint16_t Version = 0;
  if ((IsAmd ? Name.drop_back(Name.empty() ? 0 : 1) : Name.substr(3)).getAsInteger(10, Version))
    return nullptr;
  const Arch *Best = nullptr;
  int Nearest = 40;
  for (const Arch &Known : Archs) {
    int Distance = std::abs((Known.Major * 10) + Known.Minor - Version) +
                   (Known.Major == Version / 10 ? 0 : 10);
    if ((Known.Maker == Vendor::Amd) == IsAmd && Distance < Nearest) {
      Best = &Known;
      Nearest = Distance;
    }
  }
  return Best;
}

void replaceAll(std::string &Text, StringRef From, StringRef To) {
  for (size_t At = 0; (At = Text.find(From, At)) != std::string::npos; At += To.size())
    Text.replace(At, From.size(), To);
}

} // namespace

Expected<std::vector<Target>> ArchDatabase::parseTargets(StringRef List) const {
  SmallVector<StringRef> Words;
  SplitString(List, Words, ",; \t\r\n\"'");
  if (Words.empty())
    return createStringError("the list of architectures is empty");
  std::vector<Target> Targets;
  for (StringRef Word : Words) {
    Expected<std::vector<Target>> Named = targetsOfWord(Word);
    if (!Named)
      return Named.takeError();
    for (Target &On : *Named) {
      auto Same = find_if(Targets, [&](const Target &Other) { return Other.Name == On.Name; });
      if (Same == Targets.end())
        Targets.push_back(std::move(On));
      else
        Same->EmbedsPtx |= On.EmbedsPtx;
    }
  }
  return Targets;
}

Expected<std::vector<Target>> ArchDatabase::targetsOfWord(StringRef Word) const {
  std::string Lower = Word.lower();
  if (auto Group = Groups.find(Lower); Group != Groups.end())
    return Group->second;
  std::vector<Target> Targets;
  if (Lower == "all" || Lower == "all-amd") {
    for (const Arch &Limits : Archs)
      if (Limits.Maker == (Lower == "all" ? Vendor::Nvidia : Vendor::Amd))
        Targets.push_back({.Limits = &Limits, .Name = Limits.Name});
    return Targets;
  }

  Spelling Spelled = spellingOf(Lower);
  const Arch *Limits = find(Spelled.ArchName);
  if (!Limits)
    return unknownTarget(Word, Spelled.ArchName);
  Target On{Limits, Limits->Name, Spelled.Suffix, Spelled.EmbedsPtx, std::nullopt, ""};
  if (On.Suffix) {
    if (!StringRef(Limits->Suffixes).contains(On.Suffix))
      return unknownTarget(Word, Spelled.ArchName);
    On.Name += On.Suffix;
  }
  Targets.push_back(std::move(On));
  return Targets;
}

Error ArchDatabase::unknownTarget(StringRef Word, StringRef ArchName) const {
  std::string Message = "unknown architecture '" + Word.str() + "'";
  if (Word.equals_insensitive("native"))
    return createStringError(Message + "; launchlint never asks a GPU, so name its architecture");
  // 860 is what __CUDA_ARCH__ says for sm_86.
  const Arch *Near = ArchName.ends_with("0") ? find(ArchName.drop_back()) : nullptr;
  if (!Near)
    Near = nearestVersion(Archs, ArchName);
  if (Near)
    return createStringError(Message + "; did you mean '" + Near->Name + "'?");
  if (std::optional<Target> Card = expectedToOptional(targetOfProduct(Word)))
    return createStringError(Message + "; did you mean '" + Card->Name + "', or --gpu=" + Word +
                             "?");

  std::vector<std::string> Names;
  for (const Arch &Limits : Archs)
    Names.push_back(Limits.Name);
  append_range(Names, make_first_range(Groups));
  Names.insert(Names.end(), {"all", "all-amd"});
  return createStringError(Message + suggestion(ArchName.empty() ? Word : ArchName, Names,
                                                "; 'launchlint archs' lists the known ones"));
}

std::vector<std::string> Target::macros() const {
  const Arch &Source = compiledAs();
  std::vector<std::string> Macros = Source.Macros;
  if (char Letter = Virtual ? VirtualSuffix : Suffix)
    append_range(Macros, Letter == 'a' ? Source.MacrosWithA : Source.MacrosWithF);
  std::string Identifier = Source.Name;
  replace(Identifier, '-', '_');
  for (std::string &Macro : Macros) {
    replaceAll(Macro, "{name}", Source.Name);
    replaceAll(Macro, "{identifier}", Identifier);
    replaceAll(Macro, "{major}", std::to_string(Source.Major));
    replaceAll(Macro, "{minor}", std::to_string(Source.Minor));
    replaceAll(Macro, "{warp_size}", std::to_string(Source.WarpSize));
    if (!StringRef(Macro).contains('='))
      Macro += "=1";
  }
  for (StringRef Flag : MacroFlags) {
    StringRef Name = Flag.substr(2).split('=').first;
    erase_if(Macros, [&](StringRef Earlier) { return Earlier.split('=').first == Name; });
    bool LacksValue = Flag.starts_with("-D") && !Flag.contains('=');
    Macros.push_back(Flag.substr(2).str() + (LacksValue ? "=1" : ""));
  }
  return Macros;
}

} // namespace launchlint
