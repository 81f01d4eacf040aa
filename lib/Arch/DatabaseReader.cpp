#include "Arch/DatabaseReader.h"
#include "Arch/ArchFields.h"
#include "Support/Text.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace launchlint {
namespace {

using Node = DatabaseReader::Node;

Node treeOf(StringRef OutlineText) {
  Node Root{.Line = "1"};
  for (StringRef Row : split(OutlineText.rtrim('\n'), '\n')) {
    SmallVector<StringRef, 4> Cells;
    Row.split(Cells, '\t');
    if (Cells.size() != 4)
      continue;
    Node *Parent = &Root;
    for (char Depth = '0'; Depth < Cells[1].front(); ++Depth)
      Parent = &Parent->Children.back();
    Parent->Children.push_back({Cells[0], Cells[2], Cells[3], {}});
  }
  return Root;
}

const Node *child(const Node &Parent, StringRef Key) {
  auto Found = find_if(Parent.Children, [&](const Node &Child) { return Child.Key == Key; });
  return Found == Parent.Children.end() ? nullptr : &*Found;
}

std::string unknownKey(StringRef Key, ArrayRef<std::string> Known) {
  return "unknown key '" + Key.str() + "'" +
         suggestion(Key, Known, "; the keys here are " + listed(Known));
}

std::vector<std::string> archKeys() {
  std::vector<std::string> Keys{"extends"};
  for (const ArchField &Field : archFields())
    Keys.push_back(Field.Key.str());
  return Keys;
}

/// The name gives the vendor and the version: sm_103 is 10.3, gfx90a is 9.0 with stepping a, and
/// gfx10-3-generic is 10.3.
bool applyName(StringRef Name, Arch &Limits) {
  Limits.Name = Name;
  Limits.Maker = Name.starts_with("gfx") ? Vendor::Amd : Vendor::Nvidia;
  if (Name != Name.lower() || !(Name.consume_front("gfx") || Name.consume_front("sm_")))
    return false;
  std::string Digits = Name.str();
  if (Limits.Maker == Vendor::Amd && Name.consume_back("-generic"))
    Digits = (Name.split('-').first + (Name.contains('-') ? Name.split('-').second : "0")).str();
  else if (Limits.Maker == Vendor::Amd)
    Digits = !Name.empty() && isHexDigit(Name.back()) ? Name.drop_back() : "";
  uint16_t Version = 0;
  if (!to_integer(Digits, Version, 10) || Version < 10 || Digits.front() == '0')
    return false;
  Limits.Major = Version / 10;
  Limits.Minor = Version % 10;
  return true;
}

/// What is wrong with an entry as a whole.
std::optional<std::string> contradiction(const Arch &Limits) {
  for (const ArchField &Field : archFields())
    if (Field.isMissingIn(Limits))
      return "'" + Field.Key.str() + "' is missing; give it, or name an entry in 'extends'";
  const std::pair<bool, const char *> Rules[] = {
      {Limits.WarpSize <= Limits.MaxThreadsPerBlock, "'warp_size' exceeds 'threads_per_block'"},
      {Limits.MaxThreadsPerBlock <= Limits.MaxThreadsPerSM,
       "'threads_per_block' exceeds 'threads_per_sm'"},
      {Limits.RegistersPerBlock <= Limits.RegistersPerSM,
       "'registers_per_block' exceeds 'registers_per_sm'"},
      {Limits.SharedPerBlock <= Limits.SharedPerBlockOptIn,
       "'shared_per_block' exceeds 'shared_per_block_opt_in'"},
      {Limits.SharedPerBlockOptIn <= Limits.SharedPerSM,
       "'shared_per_block_opt_in' exceeds 'shared_per_sm'"},
      {is_sorted(Limits.Carveouts), "'carveouts_kib' must ascend"},
      {Limits.Suffixes.find_first_not_of("af") == std::string::npos,
       "'suffixes' can hold only a and f"},
      {Limits.Maker != Vendor::Amd || Limits.MaxWavesPerUnit > 0, "'waves_per_unit' is missing"},
  };
  for (auto [Holds, Cause] : Rules)
    if (!Holds)
      return Cause;
  return std::nullopt;
}

} // namespace

Error DatabaseReader::read(StringRef OutlineText) {
  Node Root = treeOf(OutlineText);
  if (!child(Root, "version"))
    return fail(Root, "'version: 1' is missing");
  for (const Node &Version : Root.Children)
    if (Version.Key == "version" && Version.Value != "1")
      return fail(Version, "this launchlint reads version 1, not '" +
                               join(listItems(Version.Value), ", ") + "'");

  // In this order whatever the file's, since the later sections name architectures.
  const std::pair<const char *, Error (DatabaseReader::*)(const Node &)> Sections[] = {
      {"architectures", &DatabaseReader::readArch},
      {"products", &DatabaseReader::readProduct},
      {"groups", &DatabaseReader::readGroup},
      {"defaults", &DatabaseReader::readDefaults}};
  std::vector<std::string> Keys{"version"};
  append_range(Keys, make_first_range(Sections));
  for (const Node &Section : Root.Children)
    if (!is_contained(Keys, Section.Key))
      return fail(Section, unknownKey(Section.Key, Keys));

  // Each document of a file may have a section once.
  for (auto [Key, ReadEntry] : Sections)
    for (const Node &Section : Root.Children) {
      if (Section.Key != Key)
        continue;
      if (!Section.Value.empty())
        return fail(Section, "expected 'NAME:' keys below '" + Section.Key + "'");
      for (const Node &Entry : Section.Children)
        if (Error Problem = (this->*ReadEntry)(Entry))
          return Problem;
    }
  return Error::success();
}

Expected<Arch> DatabaseReader::startingPoint(const Node &Entry) {
  const Node *Extends = child(Entry, "extends");
  const Arch *Base = Database.find(Extends ? Extends->Value : Entry.Key);
  if (Extends && !Base)
    return fail(*Extends, "'" + join(listItems(Extends->Value), ", ") +
                              "' is not an architecture that was defined before");
  Arch Limits = Base ? *Base : Arch();
  if (!applyName(Entry.Key, Limits))
    return fail(Entry, "'" + Entry.Key + "' is not a name like sm_90 or gfx942");
  if (Base && Base->Maker != Limits.Maker)
    return fail(Entry, "'" + Entry.Key + "' extends another vendor's architecture");
  if (Entry.Children.empty())
    return fail(Entry, "expected keys such as 'extends' below '" + Entry.Key + "'");
  Limits.Source = FileName;
  return Limits;
}

Error DatabaseReader::readArch(const Node &Entry) {
  Expected<Arch> Limits = startingPoint(Entry);
  if (!Limits)
    return Limits.takeError();
  for (const Node &Given : Entry.Children) {
    if (Given.Key == "extends")
      continue;
    const auto *Field =
        find_if(archFields(), [&](const ArchField &Known) { return Known.Key == Given.Key; });
    if (Field == archFields().end())
      return fail(Given, unknownKey(Given.Key, archKeys()));
    if (Error Problem = Field->read(Given.Value, *Limits))
      return fail(Given, Given.Key + ": " + toString(std::move(Problem)));
  }
  // The list [a, f] was read as text.
  std::erase_if(Limits->Suffixes, [](char C) { return C == ';' || C == ' '; });
  Limits->SharedPerBlockMax =
      std::max(Limits->SharedPerBlockOptIn, Limits->SharedPerBlockOversized);
  if (std::optional<std::string> Cause = contradiction(*Limits))
    return fail(Entry, Entry.Key + ": " + *Cause);

  auto Old = find_if(Database.Archs, [&](const Arch &Known) { return Known.Name == Entry.Key; });
  (Old == Database.Archs.end() ? Database.Archs.emplace_back() : *Old) = std::move(*Limits);
  return Error::success();
}

Error DatabaseReader::readProduct(const Node &Entry) {
  std::vector<Product> &Products = Database.Products;
  auto Old = find_if(Products, [&](const Product &Known) { return Known.Name == Entry.Key; });
  Product Card = Old == Products.end() ? Product{.Name = Entry.Key.str()} : *Old;
  Card.Source = FileName;
  for (const Node &Given : Entry.Children) {
    if (Given.Key == "arch") {
      Card.ArchName = join(listItems(Given.Value), ", ");
      if (!Database.find(Card.ArchName))
        return fail(Given, "unknown architecture '" + Card.ArchName + "'");
    } else if (Given.Key == "multiprocessors") {
      if (Error Problem = parseCount(Given.Value, 1, 1 << 20).moveInto(Card.Multiprocessors))
        return fail(Given, Given.Key + ": " + toString(std::move(Problem)));
    } else if (Given.Key == "aliases") {
      Card.Aliases = listItems(Given.Value);
    } else if (Given.Key == "source") {
      Card.Source = join(listItems(Given.Value), "; ");
    } else {
      return fail(Given, unknownKey(Given.Key, {"arch", "multiprocessors", "aliases", "source"}));
    }
  }
  if (Entry.Children.empty() || Card.ArchName.empty() || !Card.Multiprocessors)
    return fail(Entry, "'" + Entry.Key + "' needs 'arch' and 'multiprocessors'");
  (Old == Products.end() ? Products.emplace_back() : *Old) = std::move(Card);
  return Error::success();
}

Error DatabaseReader::readDefaults(const Node &Entry) {
  if (Entry.Key != "nvidia" && Entry.Key != "amd")
    return fail(Entry, unknownKey(Entry.Key, {"nvidia", "amd"}));
  Vendor Maker = Entry.Key == "amd" ? Vendor::Amd : Vendor::Nvidia;
  Expected<std::vector<Target>> Targets = Database.parseTargets(join(listItems(Entry.Value), ","));
  if (!Targets)
    return fail(Entry, toString(Targets.takeError()));
  for (const Target &On : *Targets)
    if (On.Limits->Maker != Maker)
      return fail(Entry, "'" + On.Name + "' is another vendor's architecture");
  Database.Defaults[Maker] = std::move(*Targets);
  return Error::success();
}

Error DatabaseReader::readGroup(const Node &Entry) {
  Expected<std::vector<Target>> Targets = Database.parseTargets(join(listItems(Entry.Value), ","));
  if (!Targets)
    return fail(Entry, toString(Targets.takeError()));
  Database.Groups[Entry.Key.lower()] = std::move(*Targets);
  return Error::success();
}

Error DatabaseReader::fail(const Node &At, const Twine &Cause) const {
  return createStringError(FileName + ":" + At.Line + ": " + Cause);
}

} // namespace launchlint
