#include "Arch/Database.h"
#include "Arch/DatabaseReader.h"
#include "Arch/Outline.h"
#include "Support/EmbeddedFile.h"
#include "Support/Slips.h"
#include "Support/SourceText.h"
#include "Support/Yaml.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace launchlint {

/// The `Outline` of each file in arch-db/.
ArrayRef<EmbeddedFile> archOutlines();

ArchDatabase ArchDatabase::builtin() {
  ArchDatabase Database;
  for (const EmbeddedFile &File : archOutlines())
    if (Error Problem = DatabaseReader(Database, File.Name).read(File.Text))
      reportFatalUsageError(std::move(Problem));
  return Database;
}

ArchDatabase::ArchDatabase(const ArchDatabase &Other)
    : Archs(Other.Archs), Products(Other.Products), Defaults(Other.Defaults), Groups(Other.Groups) {
  auto PointHere = [&](auto &Lists) {
    for (std::vector<Target> &Targets : make_second_range(Lists))
      for (Target &On : Targets)
        On.Limits = find(On.Limits->Name);
  };
  PointHere(Defaults);
  PointHere(Groups);
}

Error ArchDatabase::merge(StringRef Yaml, StringRef FileName) {
  Expected<SourceText> Decoded = decodeSource(Yaml);
  if (!Decoded)
    return createStringError(FileName + ": " + toString(Decoded.takeError()));
  std::string Text = withLineFeeds(Decoded->Text);
  if (Error Problem = checkYaml(Text, FileName))
    return Problem;
  Outline Parsed = outlineOfYaml(Text);
  if (Parsed.Error)
    return createStringError(FileName + ":" + *Parsed.Error + yamlSlip(Text));
  // Entries are replaced in place, since targets point at them; so try it on a copy first.
  ArchDatabase Trial(*this);
  if (Error Problem = DatabaseReader(Trial, FileName).read(Parsed.Text))
    return createStringError(toString(std::move(Problem)) + yamlSlip(Text));
  return DatabaseReader(*this, FileName).read(Parsed.Text);
}

const Arch *ArchDatabase::find(StringRef Name) const {
  auto Found = find_if(Archs, [&](const Arch &Limits) { return Limits.Name == Name; });
  return Found == Archs.end() ? nullptr : &*Found;
}

std::vector<Target> ArchDatabase::defaultTargets(Vendor Maker) const {
  auto Found = Defaults.find(Maker);
  return Found == Defaults.end() ? std::vector<Target>() : Found->second;
}

} // namespace launchlint
