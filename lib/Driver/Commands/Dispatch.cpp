#include "Driver/Commands/Dispatch.h"
#include "Driver/Commands/Commands.h"
#include "llvm/Support/Process.h"
#include <csignal>
#include <fcntl.h>
#include <unistd.h>

using namespace llvm;

namespace launchlint {

static Error answer(const Invocation &Asked, Planner &Plans, Console &Log) {
  switch (Asked.What) {
  case Command::Init:
    return writeFirstConfig(Asked, Log);
  case Command::Explain:
    return explain(Asked);
  case Command::Archs:
    return listArchs(Asked, Plans);
  case Command::Occupancy:
    return calculateOccupancy(Asked, Plans);
  default:
    return Asked.ListChecks ? listChecks(Asked, Plans) : dumpConfig(Asked, Plans);
  }
}

static Expected<ExitStatus> dispatch(ArrayRef<const char *> Arguments, Console &Log) {
  Expected<Invocation> Asked = parseCommandLine(Arguments);
  if (!Asked)
    return Asked.takeError();
  outs().enable_colors(Asked->Colour.value_or(
      outs().has_colors() && sys::Process::GetEnv("NO_COLOR").value_or("").empty()));

  Planner Plans(Asked->Plan);
  if (Error Failure = Plans.load())
    return Failure;
  bool ReadsSources = Asked->takesFiles() && !Asked->ListChecks && !Asked->DumpConfig;
  if (ReadsSources && Asked->Plan.Wants.Dump) {
    dumpStage(*Asked, Plans, Log);
    return ExitStatus::Clean;
  }
  if (ReadsSources)
    return lint(*Asked, Plans, Log);
  if (Error Failure = answer(*Asked, Plans, Log))
    return Failure;
  Log.reportAll(Plans.builds().errors(), Plans.Warnings);
  return ExitStatus::Clean;
}

int runCommand(ArrayRef<const char *> Arguments) {
  // A limit on file sizes then fails a write to the cache, as a full disk does.
  std::signal(SIGXFSZ, SIG_IGN);
  // With standard error closed, the next file to be opened would get its number and its messages.
  if (fcntl(STDERR_FILENO, F_GETFD) < 0)
    if (int Null = open("/dev/null", O_WRONLY); Null != STDERR_FILENO) {
      dup2(Null, STDERR_FILENO);
      close(Null);
    }
  Console Log;
  ExitStatus Status = ExitStatus::Trouble;
  if (std::string Message = toString(dispatch(Arguments, Log).moveInto(Status)); !Message.empty())
    Log.error(Message);
  outs().flush();
  if (outs().has_error()) {
    Log.error("cannot write the output: " + outs().error().message());
    outs().clear_error();
  }
  // Messages that nobody can read leave the status as it is.
  errs().clear_error();
  return int(Log.errors().empty() ? Status : ExitStatus::Trouble);
}

} // namespace launchlint
