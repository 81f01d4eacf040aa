#include "Report/ArchTable.h"
#include "Arch/ArchFields.h"
#include "Output/Display.h"
#include "Report/Table.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"

using namespace llvm;

namespace launchlint {
namespace {

bool isDefault(const ArchDatabase &Database, const Arch &Limits) {
  return any_of(Database.defaultTargets(Limits.Maker),
                [&](const Target &On) { return On.Limits == &Limits; });
}

void writeTables(raw_ostream &OS, const ArchDatabase &Database) {
  std::vector<TableRow> Rows;
  for (const Arch &Limits : Database.archs())
    Rows.push_back({Limits.Name + (isDefault(Database, Limits) ? " *" : ""), Limits.Generation,
                    itostr(Limits.WarpSize), itostr(Limits.MaxThreadsPerBlock),
                    itostr(Limits.MaxThreadsPerSM), itostr(Limits.MaxBlocksPerSM),
                    itostr(Limits.RegistersPerSM), byteSize(Limits.SharedPerBlock),
                    byteSize(Limits.SharedPerBlockOptIn), byteSize(Limits.SharedPerSM),
                    Limits.MaxClusterPortable ? itostr(Limits.MaxClusterPortable) : "-",
                    Limits.Suffixes});
  writeTable(OS,
             {{"Arch"},
              {"Generation"},
              {"Warp", true},
              {"Threads", true},
              {"Threads/SM", true},
              {"Blocks/SM", true},
              {"Regs/SM", true},
              {"Shared", true},
              {"Opt-in", true},
              {"Shared/SM", true},
              {"Cluster", true},
              {"Suffixes"}},
             Rows);
  OS << "\n* marks a default target. Threads, Shared and Opt-in are per block.\n\n";

  Rows.clear();
  for (const Product &Card : Database.products())
    Rows.push_back({Card.Name, Card.ArchName, itostr(Card.Multiprocessors)});
  writeTable(OS, {{"GPU"}, {"Arch"}, {"SMs", true}}, Rows);
}

template <typename T> json::Value valueOf(const T &Member, const ArchField &Field) {
  if constexpr (std::is_same_v<T, std::string>) {
    return validUtf8(Member);
  } else if constexpr (std::is_same_v<T, int64_t>) {
    return Member / Field.Scale;
  } else if constexpr (std::is_same_v<T, std::optional<int64_t>>) {
    return Member;
  } else {
    return json::Array(map_range(Member, [&](const auto &Item) { return valueOf(Item, Field); }));
  }
}

void writeArch(json::OStream &J, const ArchDatabase &Database, const Arch &Limits) {
  J.attribute("name", Limits.Name);
  J.attribute("vendor", Limits.Maker == Vendor::Amd ? "amd" : "nvidia");
  J.attribute("default", isDefault(Database, Limits));
  for (const ArchField &Field : archFields())
    std::visit([&](auto Member) { J.attribute(Field.Key, valueOf(Limits.*Member, Field)); },
               Field.Member);
}

void writeAsJson(raw_ostream &OS, const ArchDatabase &Database) {
  json::OStream J(OS, 2);
  J.object([&] {
    J.attribute("version", 1);
    J.attributeArray("architectures", [&] {
      for (const Arch &Limits : Database.archs())
        J.object([&] { writeArch(J, Database, Limits); });
    });
    J.attributeArray("products", [&] {
      for (const Product &Card : Database.products())
        J.value(json::Object{{"name", validUtf8(Card.Name)},
                             {"arch", Card.ArchName},
                             {"multiprocessors", Card.Multiprocessors},
                             {"source", validUtf8(Card.Source)}});
    });
  });
  OS << '\n';
}

} // namespace

void writeArchs(raw_ostream &OS, const ArchDatabase &Database, bool AsJson) {
  (AsJson ? writeAsJson : writeTables)(OS, Database);
}

} // namespace launchlint
