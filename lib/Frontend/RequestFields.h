#pragma once

#include "Frontend/ParseRequest.h"
#include "Support/Fields.h"

namespace launchlint {

LAUNCHLINT_FIELDS(ParseRequest, File, Overlays, Dialect, Targets, IncludeFolders,
                  SystemIncludeFolders, ForcedIncludes, MacroFlags, Standard, ProjectRoot,
                  ToolkitPath, CacheFolder, Shortcuts)

inline auto fieldsOf(const Target &On) {
  return std::tie(On.Name, On.Suffix, On.EmbedsPtx, On.Multiprocessors, On.Product,
                  On.Limits->Macros);
}

} // namespace launchlint
