#include "Project/Job.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace launchlint {

CompileFlags flagsOf(const ParseRequest &Request) {
  return {.QuoteFolders = Request.QuoteFolders,
          .IncludeFolders = Request.IncludeFolders,
          .SystemIncludeFolders = Request.SystemIncludeFolders,
          .ForcedIncludes = Request.ForcedIncludes,
          .MacroFlags = Request.MacroFlags,
          .Standard = Request.Standard};
}

std::string targetList(ArrayRef<Target> Targets) {
  auto Spelled = [](const Target &On) { return On.Name + (On.EmbedsPtx ? "+PTX" : ""); };
  return join(map_range(Targets, Spelled), ", ");
}

} // namespace launchlint
