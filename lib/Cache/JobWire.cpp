#include "Cache/JobWire.h"
#include "Cache/Encoding.h"
#include "Frontend/RequestFields.h"
#include "Report/RowFields.h"

using namespace llvm;

namespace launchlint {

LAUNCHLINT_FIELDS(Edit, Where, Text)
LAUNCHLINT_FIELDS(Finding, Check, Severity, Where, Message, Notes, Fix, Targets, Kernel,
                  IsAboutLaunch, Supplier, Caller, Twin, Causes)
LAUNCHLINT_FIELDS(SiteCoverage, Where, Spelled, BlockSize, Unjudged, Cause, WayOut, IsInDoubt,
                  IsIdle)
LAUNCHLINT_FIELDS(TreeSearch, Folder, Name, Found)
LAUNCHLINT_FIELDS(GpuSwitches, Tested, LeftOut, IsOneSet, Needed)
LAUNCHLINT_FIELDS(ParseOutcome, FilesRead, FilesMissed, FoldersListed, Searches, Problems,
                  HasErrors, WantedMacro, Switches)
LAUNCHLINT_FIELDS(Effort, Read, Parsed, Evaluated, Bodies, Steps, Microseconds)
LAUNCHLINT_FIELDS(InputEnd, Value, Failure, Where)
LAUNCHLINT_FIELDS(InputLimit, Entry, EntryAt, Target, Input, Given, Smallest, Largest)
LAUNCHLINT_FIELDS(StatedInput, Function, Name, Least, Most)
LAUNCHLINT_FIELDS(NameQuestion, Asks, From, Name, Scope, IsMember, Interface)
LAUNCHLINT_FIELDS(NameHit, File, HasMain, IsTest, Launches, Calls, IsDoubtful, NamesScope)
LAUNCHLINT_FIELDS(NameAnswer, Hits, IsComplete)
LAUNCHLINT_FIELDS(ReadParts, Which, Digest)
LAUNCHLINT_FIELDS(NeighbourUse, File, Names, Digest, Read, WantedMacro, SwitchDigest)
LAUNCHLINT_FIELDS(LinkRecord, Asked, Used, Switch, Abandoned, WithPlaces, WasCut, Broken, Failures)
LAUNCHLINT_FIELDS(JobResult, Failure, Findings, Sites, Rows, InputLimits, Parsed, Links, IsReused,
                  Warnings, Spent, Facts, Passes, Dump)

std::string encodeResult(const JobResult &Result) { return Encoder().encode(Result); }

std::optional<JobResult> decodeResult(StringRef Bytes) {
  Decoder In{Bytes};
  if (JobResult Result; In.read(Result) && In.Rest.empty())
    return Result;
  return std::nullopt;
}

JobResult resultOf(Expected<std::string> Reply) {
  if (!Reply)
    return {.Failure = toString(Reply.takeError())};
  std::optional<JobResult> Result = decodeResult(*Reply);
  return Result ? std::move(*Result) : JobResult{.Failure = "the result was garbled"};
}

/// What stands in for files counts as their contents.
static ParseRequest withoutOverlays(ParseRequest Request) {
  Request.Overlays.clear();
  return Request;
}

std::string encodeJob(const Job &Work) {
  const CheckSettings &Checks = Work.Checks;
  return Encoder().encode(withoutOverlays(Work.Request), Checks.TargetsAreDefaults, Checks.Enabled,
                          Checks.Options, Checks.Inputs, Checks.MaxRegisters,
                          Work.Under->DataDigest, Work.Resources.Digest);
}

std::string encodeParse(const Job &Work) {
  return Encoder().encode(withoutOverlays(Work.Request), Work.Under->DataDigest);
}

} // namespace launchlint
