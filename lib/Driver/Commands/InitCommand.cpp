#include "Driver/Commands/Commands.h"
#include "Project/Init/Proposal.h"
#include "Support/Files.h"
#include "Support/Paths.h"
#include "Support/Text.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
namespace fs = llvm::sys::fs;

namespace launchlint {
namespace {

constexpr StringLiteral HookLines = R"(
To check every commit, put this into .pre-commit-config.yaml and run 'pre-commit install':

repos:
  - repo: local
    hooks:
      - id: launchlint
        name: launchlint
        language: system
        entry: launchlint --through-includers
        files: (?i)\.(cu|cuh|cui|hip|c|cpp|cc|cxx|c\+\+|h|hpp|hh|hxx|inl|ipp|tpp|inc)$
        require_serial: true
)";

struct Tally {
  int64_t Judged = 0, Launches = 0, Failing = 0;
};

Tally countLaunches(const Invocation &Asked, const std::map<std::string, std::string> &Settings,
                    Console &Log) {
  constexpr std::chrono::seconds TimePerFile(120);
  Planner Plans({.SettingsTexts = &Settings});
  Console Silent(/*IsSilent=*/true);
  Collector Results(Plans);
  RunOptions Options = Asked.Run;
  Options.Workers.Time = TimePerFile;
  FileSelection Chosen = selectInputs(Asked.Inputs, Plans, Silent);
  Runner(Options, Plans, Results, Silent).run(Chosen);
  for (const std::string &Message : Silent.errors())
    Log.warning(Message);
  Summary Run = Results.summary();
  return {Run.Judged, Run.launches(), count_if(Results.findings(), [](const Finding &Found) {
            return Found.Severity >= Level::Warning;
          })};
}

Error writeNewFile(StringRef Path, StringRef Text) {
  std::error_code Failure;
  raw_fd_ostream(Path, Failure, fs::CD_CreateNew).SetUnbuffered();
  if (Failure)
    return errorCodeToError(Failure);
  Error Unwritten = replaceFile(Path, Text);
  if (Unwritten)
    std::ignore = fs::remove(Path);
  return Unwritten;
}

} // namespace

Error writeFirstConfig(const Invocation &Asked, Console &Log) {
  const std::string &Typed = Asked.Inputs.Paths.front();
  std::string Root = realPath(Typed), Path = joinPath(Root, ".launchlint.yaml");
  if (!fs::is_directory(Root))
    return createStringError(Typed + " is not a folder");
  if (std::string Existing = configFileIn(Root); !Existing.empty())
    return createStringError(Existing + " exists; move it away to have a new one written");
  if (isHugeTree(Root) && checkoutOf(Root) != Root)
    return createStringError(Root + " holds more than a project; run this in the project's folder");
  if (StringRef Above = findUpwards(Root, [](StringRef Up) { return !configFileIn(Up).empty(); });
      !Above.empty())
    Log.warning("in this folder, the new file takes the place of " + configFileIn(Above));

  ProjectSurvey Survey = surveyProject(Root);
  for (const std::string &Message : Survey.Builds.Warnings)
    Log.warning(Message);
  std::string Text = configText(propose(Survey));
  if (Error Failure = writeNewFile(Path, Text))
    return errorAt(Path, std::move(Failure));
  outs() << "Wrote " << Log.shortened(Path) << ":\n\n" << Text;

  if (Asked.CountsLaunches) {
    // A large project takes minutes, and an interrupt should find the work done.
    outs().flush();
    Tally Before = countLaunches(Asked, {{Path, ""}}, Log), After = countLaunches(Asked, {}, Log);
    outs() << formatv("\nLaunches judged: {0} of {1} before, {2} of {3} after.\n", Before.Judged,
                      Before.Launches, After.Judged, After.Launches);
    if (After.Failing)
      outs() << counted(After.Failing, "finding")
             << " would fail a run. To be stopped only by new ones, add --since=HEAD.\n";
  }
  outs() << HookLines;
  return Error::success();
}

} // namespace launchlint
