// The report as programs read it: JSON and CSV, from one list of fields.

#include "Output/Display.h"
#include "Report/Writers.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"

using namespace llvm;
using json::Value;

namespace launchlint {
namespace {

using Record = std::vector<std::pair<StringRef, Value>>;
using Pick = Value (*)(const Count &);

Value exact(const Count &Size) { return Size && Size->isExact() ? Value(Size->Most) : nullptr; }
Value least(const Count &Size) { return Size ? Value(Size->Least) : nullptr; }
Value most(const Count &Size) { return Size ? Value(Size->Most) : nullptr; }
Value each(const std::array<Count, 3> &Dims, Pick One) {
  return json::Array{One(Dims[0]), One(Dims[1]), One(Dims[2])};
}
Value text(StringRef Text) { return Text.empty() ? Value(nullptr) : validUtf8(Text); }

void appendResources(Record &Fields, const KernelRow &Row) {
  Fields.insert(Fields.end(), {{"bounds_max_threads", Row.MaxThreads},
                               {"bounds_min_blocks", Row.MinBlocks},
                               {"bounds_max_cluster_blocks", Row.MaxClusterBlocks},
                               {"bounds_min_blocks_ignored", Row.MinBlocksIgnored},
                               {"register_cap", Row.RegisterCap},
                               {"registers", Row.Registers},
                               {"spill_stores", Row.SpillStores},
                               {"spill_loads", Row.SpillLoads},
                               {"barriers_per_block", Row.Barriers},
                               {"shared_mem_static", Row.StaticShared}});
}

/// These come last, so that the other columns of a CSV file keep their positions.
void appendBuild(Record &Fields, const KernelRow &Row) {
  Fields.insert(Fields.end(),
                {{"local_mem_per_thread", Row.LocalBytes}, {"built_for", text(Row.BuiltFor)}});
}

Record recordOf(const KernelRow &Row, const Sources &Files) {
  Record Fields{{"file", text(Files.displayPath(Row.Where.File))},
                {"line", Row.Where.Line},
                {"kernel", text(Row.Kernel)},
                {"arch", Row.Target}};
  appendResources(Fields, Row);
  appendBuild(Fields, Row);
  return Fields;
}

Record recordOf(const LaunchRow &Row, const Sources &Files) {
  Record Fields{{"file", text(Files.displayPath(Row.Spelled.File))},
                {"line", Row.Spelled.Line},
                {"column", Row.Spelled.Column},
                {"expansion_file", text(Files.displayPath(Row.Where.File))},
                {"expansion_line", Row.Where.Line},
                {"kernel", text(Row.Callee.Kernel)},
                {"arch", Row.Callee.Target},
                {"gpu", text(Row.Product)},
                {"block", each(Row.Block, exact)},
                {"block_size", exact(Row.BlockSize)},
                {"grid", each(Row.Grid, exact)},
                {"grid_size", exact(Row.GridSize)},
                {"thread_count", exact(Row.threadCount())}};
  appendResources(Fields, Row.Callee);
  const char *Cache = Row.CacheConfig ? cacheConfigName(*Row.CacheConfig) : nullptr;
  Fields.insert(Fields.end(),
                {{"shared_mem_dynamic", exact(Row.DynamicShared)},
                 {"shared_mem_config", Row.SharedConfig},
                 {"preferred_carveout", Row.Demand.Carveout},
                 {"func_cache_config", text(Cache ? Cache : "")},
                 {"blocks_per_sm", Row.BlocksPerSM},
                 {"occupancy", Row.occupancy()},
                 {"occupancy_is_upper_bound", Row.Warps ? Value(Row.IsUpperBound) : nullptr},
                 {"limiter", text(Row.Warps ? limiterKey(Row.LimitedBy) : "")},
                 {"waves_per_sm", Row.waves()},
                 {"block_min", each(Row.Block, least)},
                 {"block_max", each(Row.Block, most)},
                 {"block_size_min", least(Row.BlockSize)},
                 {"block_size_max", most(Row.BlockSize)},
                 {"grid_min", each(Row.Grid, least)},
                 {"grid_max", each(Row.Grid, most)},
                 {"grid_size_min", least(Row.GridSize)},
                 {"grid_size_max", most(Row.GridSize)},
                 {"shared_mem_dynamic_min", least(Row.DynamicShared)},
                 {"shared_mem_dynamic_max", most(Row.DynamicShared)},
                 {"block_reason", text(Row.Reasons[0])},
                 {"grid_reason", text(Row.Reasons[1])},
                 {"shared_mem_dynamic_reason", text(Row.Reasons[2])},
                 {"not_judged_reason", text(Row.Unjudged)}});
  appendBuild(Fields, Row.Callee);
  return Fields;
}

/// A record on one line, so that the output can be read with grep and diff too.
std::string jsonLine(const Record &Fields) {
  std::string Line;
  raw_string_ostream OS(Line);
  json::OStream J(OS);
  J.object([&] {
    for (const auto &[Key, Field] : Fields)
      J.attribute(Key, Field);
  });
  return Line;
}

std::string csvCell(const Value &Field) {
  std::string Cell;
  raw_string_ostream OS(Cell);
  if (std::optional<StringRef> Text = Field.getAsString()) {
    // A spreadsheet would run text that starts like a formula.
    if (Text->ltrim(' ').find_first_of("=+-@\t") == 0)
      OS << '\'';
    for (char C : printable(*Text))
      OS << C << (C == '"' ? "\"" : "");
    return Text->find_first_of(",;\" \t") == StringRef::npos ? Cell : '"' + Cell + '"';
  }
  if (Field.getAsNumber() && !Field.getAsInteger())
    OS << format("%.6g", *Field.getAsNumber());
  else if (!Field.getAsNull())
    OS << Field;
  return Cell;
}

/// A list of three dimensions takes three columns.
void writeCsvLine(raw_ostream &OS, const Record &Fields, bool AsHeader) {
  ListSeparator Comma(",");
  for (const auto &[Key, Field] : Fields) {
    if (const json::Array *Dims = Field.getAsArray())
      for (unsigned D = 0; D < 3; ++D)
        OS << Comma << (AsHeader ? Key.str() + '_' + "xyz"[D] : csvCell((*Dims)[D]));
    else
      OS << Comma << (AsHeader ? Key.str() : csvCell(Field));
  }
  OS << "\r\n";
}

template <typename RowType>
void writeCsv(raw_ostream &OS, const std::vector<RowType> &Rows, const Sources &Files) {
  writeCsvLine(OS, recordOf(RowType(), Files), /*AsHeader=*/true);
  for (const RowType &Row : Rows)
    writeCsvLine(OS, recordOf(Row, Files), /*AsHeader=*/false);
}

} // namespace

std::string limiterKey(Limiter Resource) {
  std::string Key = limiterName(Resource);
  replace(Key, ' ', '_');
  return Key;
}

void writeReportJson(raw_ostream &OS, const ReportRows &Rows, const Results &Outcome,
                     const Sources &Files) {
  json::OStream J(OS, 2);
  auto WriteAll = [&](const auto &List) {
    for (const auto &Row : List)
      J.rawValue(jsonLine(recordOf(Row, Files)));
  };
  J.object([&] {
    J.attribute("version", 1);
    J.attributeArray("launches", [&] { WriteAll(Rows.Launches); });
    J.attributeArray("kernels", [&] { WriteAll(Rows.Kernels); });
    J.attribute("summary", summaryObject(Outcome.Run, Outcome.Findings));
  });
  OS << '\n';
}

void writeReportCsv(raw_ostream &OS, const ReportRows &Rows, const Sources &Files, bool OfKernels) {
  if (OfKernels)
    writeCsv(OS, Rows.Kernels, Files);
  else
    writeCsv(OS, Rows.Launches, Files);
}

} // namespace launchlint
