#pragma once

#include "Frontend/ParseRequest.h"
#include "Support/Fields.h"

namespace launchlint {

LAUNCHLINT_FIELDS(ParseRequest, File, Overlays, Dialect, Targets, QuoteFolders, IncludeFolders,
                  SystemIncludeFolders, ForcedIncludes, MacroFlags, Standard, ProjectRoot,
                  ToolkitPath, CacheFolder, Shortcuts, Launchers, IsLinked, IsNeighbour, IsPlainCxx,
                  StopsForSwitch)

inline auto fieldsOf(const LauncherRow &Row) {
  return std::tie(Row.Kernel, Row.Grid, Row.Block, Row.Shared, Row.Cluster, Row.Arguments,
                  Row.IsCooperative);
}

inline auto fieldsOf(const Target &On) {
  return std::tuple(On.Name, On.Suffix, On.EmbedsPtx, On.Multiprocessors, On.Product, On.macros(),
                    On.Limits->WarpSize, On.compiledAs().Name, On.BuiltBy, On.DefaultBound,
                    On.StandsIn);
}

} // namespace launchlint
