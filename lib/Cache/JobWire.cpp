#include "Cache/JobWire.h"
#include "Cache/Encoding.h"
#include "Frontend/RequestFields.h"
#include "Report/RowFields.h"

using namespace llvm;

namespace launchlint {

LAUNCHLINT_FIELDS(Edit, Where, Text)
LAUNCHLINT_FIELDS(Finding, Check, Severity, Where, Message, Notes, Fix, Targets, Kernel)
LAUNCHLINT_FIELDS(SiteCoverage, Where, Spelled, BlockSize, Unjudged, Cause, WayOut, IsInDoubt)
LAUNCHLINT_FIELDS(TreeSearch, Folder, Name, Found)
LAUNCHLINT_FIELDS(ParseOutcome, FilesRead, FilesMissed, FoldersListed, Searches, Problems,
                  WantedMacro)
LAUNCHLINT_FIELDS(Effort, Read, Parsed, Evaluated, Bodies, Steps, Microseconds)
LAUNCHLINT_FIELDS(InputLimit, Where, Target, Input, Largest, Failure)
LAUNCHLINT_FIELDS(JobResult, Failure, Findings, Sites, Rows, InputLimits, Parsed, Warnings, Spent,
                  Facts, Passes, Dump)

std::string encodeResult(const JobResult &Result) { return Encoder().encode(Result); }

std::optional<JobResult> decodeResult(StringRef Bytes) {
  Decoder In{Bytes};
  if (JobResult Result; In.read(Result) && In.Rest.empty())
    return Result;
  return std::nullopt;
}

std::string encodeJob(const Job &Work) {
  const CheckSettings &Checks = Work.Checks;
  return Encoder().encode(Work.Request, Checks.TargetsAreDefaults, Checks.Enabled, Checks.Options,
                          Checks.MaxRegisters, Work.Under->DataDigest, Work.Resources.Digest);
}

std::string encodeParse(const Job &Work) {
  return Encoder().encode(Work.Request, Work.Under->DataDigest);
}

} // namespace launchlint
