#include "Driver/Job.h"
#include "Analysis/Analysis.h"
#include "Frontend/Parse.h"
#include "Solver/LaunchCases.h"
#include "Support/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"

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

/// A header that two files reach by different routes has to be one file when results are merged.
static void resolveLinks(JobResult &Result) {
  StringMap<std::string> RealPaths;
  auto Resolve = [&](Location &Where) {
    auto [Known, IsNew] = RealPaths.try_emplace(Where.File);
    if (IsNew)
      Known->second = realPath(Where.File);
    Where.File = Known->second;
  };
  for (Finding &Found : Result.Findings) {
    Resolve(Found.Where);
    for (Note &Detail : Found.Notes)
      Resolve(Detail.Where);
    for (Edit &Change : Found.Fix)
      Resolve(Change.Where);
  }
  for (SiteCoverage &Site : Result.Sites) {
    Resolve(Site.Where);
    Resolve(Site.Spelled);
  }
  for (LaunchRow &Row : Result.Rows.Launches) {
    Resolve(Row.Where);
    Resolve(Row.Spelled);
    Resolve(Row.Callee.Where);
  }
  for (KernelRow &Row : Result.Rows.Kernels)
    Resolve(Row.Where);
}

JobResult runJob(const Job &Work, function_ref<void(UnitFacts &, const CheckSettings &)> Inspect) {
  UnitFacts Facts;
  Expected<ParseOutcome> Parsed =
      parse(Work.Request, [&](const ParsedUnit &Unit) { addFacts(Unit, Facts); });
  if (!Parsed)
    return {.Failure = toString(Parsed.takeError())};

  std::vector<std::string> Warnings;
  BuiltKernels Built = matchBuiltKernels(Work, Facts, Parsed->FilesRead, Warnings);
  CheckSettings Checks = Work.Checks;
  Checks.Built = &Built;
  JobResult Result{.Findings = runChecks(Facts, Checks),
                   .Sites = coverageOf(Facts, Checks.Targets),
                   .Parsed = std::move(*Parsed),
                   .Warnings = std::move(Warnings)};
  if (Work.WantsReport)
    Result.Rows = reportRows(Facts, Checks.Targets, Checks.Built, Checks.MaxRegisters);
  if (Inspect)
    Inspect(Facts, Checks);
  resolveLinks(Result);
  return Result;
}

} // namespace launchlint
