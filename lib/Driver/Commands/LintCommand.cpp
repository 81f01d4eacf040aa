#include "Driver/Causes.h"
#include "Driver/Commands/Commands.h"
#include "Driver/Commands/ReportCommand.h"
#include "Driver/Commands/Since.h"
#include "Driver/Suppression/Baselines.h"
#include "Output/Fixes.h"
#include "Report/Limits.h"
#include "Support/Files.h"
#include "Support/Paths.h"
#include "Support/Text.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace launchlint {
namespace {

std::vector<Rule> allRules() {
  std::vector<Rule> Rules;
  for (const CheckInfo &Check : allChecks())
    Rules.push_back(
        {Check.Name, Check.Severity, Check.OnByDefault, Check.Summary, Check.Page.str()});
  std::string Summary = "A NOLINT comment names a check that finds nothing there.";
  Rules.push_back({UnusedNolintCheck.str(), Level::Warning, false, Summary, Summary});
  return Rules;
}

/// One run over files, from the selection to the exit status.
class LintRun {
public:
  LintRun(const Invocation &Asked, Planner &Plans, Console &Log)
      : Asked(Asked), Plans(Plans), Log(Log), Collected(Plans) {}

  Expected<ExitStatus> run();

private:
  void select();
  Error loadKnown();
  void analyse();
  void take(std::vector<Finding> Found);
  void removeKnown();
  bool canShowEarly() const;
  void showFinished(std::optional<StringRef> Before);
  void show();
  void nameFiles();
  Error writeBaseline();
  void fixAll();
  Error fixFile(const std::string &File, ArrayRef<const Finding *> Fixable,
                std::set<const Finding *> &Fixed);
  Results outcome() const;
  void pointToInit();
  void summarise();
  Expected<ExitStatus> report();
  ExitStatus listLimits();
  bool judgedTooFew() const { return 100 * Run.Judged < Asked.MinJudged * Run.launches(); }
  ExitStatus status() const;

  const Invocation &Asked;
  Planner &Plans;
  Console &Log;
  std::chrono::nanoseconds Started = std::chrono::system_clock::now().time_since_epoch();
  Sources Files = Sources::forCurrentFolder();
  FileSelection Chosen;
  Collector Collected;
  RunOptions Options = Asked.Run;
  Runner Jobs{Options, Plans, Collected, Log};
  std::vector<Finding> Findings;
  ReportRows Rows;
  Summary Run;
  std::vector<const InputFile *> Linted;
  Baselines Accepted;
  std::optional<Since> Earlier;
  std::string ShownBefore;
  std::set<std::pair<Finding::Identity, Level>> Shown;
};

void LintRun::take(std::vector<Finding> Found) {
  Findings = std::move(Found);
  raiseUnanalysed(Findings, Asked);
}

/// Whether the output is a list that later files can only add to.
bool LintRun::canShowEarly() const {
  return Asked.What == Command::Lint && Asked.Format == FindingFormat::Text && !Asked.Fix &&
         !Asked.Diff && Asked.WriteBaseline.empty() && !Asked.ReportUnusedNolint && !Earlier;
}

void LintRun::showFinished(std::optional<StringRef> Before) {
  if (Before && *Before <= ShownBefore)
    return;
  take(Collected.findings(ShownBefore, Before));
  ShownBefore = Before.value_or("");
  if (Findings.empty())
    return;
  nameFiles();
  Accepted.removeKnown(Findings, Files);
  Log.clearProgress();
  show();
  outs().flush();
}

/// Leaves out what has been shown. Anything else is shown even if it comes out of its order.
void LintRun::show() {
  groupByCause(Findings);
  std::vector<Finding> New;
  for (const Finding &Found : Findings)
    if (Shown.emplace(Found.identity(), Found.Severity).second)
      New.push_back(Found);
  Results Outcome = outcome();
  Outcome.Findings = New;
  writeFindings(outs(), Asked.Format, Outcome, Files);
}

void LintRun::select() {
  Chosen = selectInputs(Asked.Inputs, Plans, Log);
  for (const InputFile &Source : Chosen.Sources)
    if (Source.Text) {
      Collected.setText(Source.File, *Source.Text);
      Files.setText(realPath(Source.File), *Source.Text);
    }
  Jobs.widen(Chosen);
  if (Asked.What == Command::Limits)
    Chosen.Affected.clear();
}

Error LintRun::loadKnown() {
  if (Asked.What != Command::Lint || !Asked.WriteBaseline.empty())
    return Error::success();
  if (!Asked.Since.empty())
    if (Error Failure = Since::start(Asked).moveInto(Earlier))
      return Failure;
  if (!Asked.Baseline.empty())
    return Accepted.add(Asked.Baseline);
  if (!Asked.NoBaseline)
    for (const InputFile &Source :
         concat<InputFile>(Chosen.Sources, Chosen.Includers, Chosen.Headers, Chosen.Affected))
      if (Error Failure = Accepted.addConfigured(Source.File, Plans))
        return Failure;
  return Error::success();
}

void LintRun::analyse() {
  if (Earlier)
    Options.OnResult = [this](const InputFile &Source, const JobResult &Result) {
      Earlier->notice(Source, Result);
    };
  if (canShowEarly())
    Options.OnFinished = [this](std::optional<StringRef> Before) { showFinished(Before); };
  Linted = Jobs.run(Chosen);
  if (Asked.ReportUnusedNolint) {
    // A header that was linted through another file has not had its own configuration read.
    for (const InputFile *Source : Linted)
      if (Error Failure = Plans.profileFor(sys::path::parent_path(Source->File)).takeError())
        Log.error(toString(std::move(Failure)));
    Collected.addUnusedNolint(Linted);
  }
  take(Collected.findings());
  Rows = Collected.takeRows();
  Run = Collected.summary();
  Run.Files = Linted.size();
  nameFiles();
}

void LintRun::nameFiles() {
  std::set<StringRef> Mentioned;
  for (const Finding &Found : Findings) {
    Mentioned.insert(Found.Where.File);
    for (const Note &Detail : Found.Notes)
      Mentioned.insert(Detail.Where.File);
  }
  for (const LaunchRow &Row : Rows.Launches)
    Mentioned.insert({Row.Where.File, Row.Spelled.File, Row.Callee.Where.File});
  for (const KernelRow &Row : Rows.Kernels)
    Mentioned.insert(Row.Where.File);
  for (const InputLimit &Limit : Collected.limits())
    Mentioned.insert(Limit.EntryAt.File);
  for (StringRef File : Mentioned)
    if (std::optional<std::string> Name = Chosen.spell(File))
      Files.setName(File, *Name);
}

void LintRun::removeKnown() {
  Run.InBaseline += Accepted.removeKnown(Findings, Files);
  // A file that could not be linted lacks its findings for another reason.
  if (Log.errors().empty()) {
    Baselines::Scope Covered{.Folders = Chosen.Folders, .Targets = Run.Targets};
    for (const InputFile *Source : Linted)
      Covered.Files.push_back(realPath(Source->File));
    Accepted.reportUnmatched(Covered, Files, Plans, Log);
  }
  if (Earlier)
    Earlier->removeOld(Findings, Chosen, Files, Accepted, Log);
}

Error LintRun::writeBaseline() {
  const std::string &Path = Asked.WriteBaseline;
  if (!Log.errors().empty())
    return createStringError(Path +
                             " was not written, because it would lack those files' findings");
  if (Error Failure = saveBaseline(Findings, Path, Files))
    return Failure;
  Log.note("wrote " + counted(Findings.size(), "finding") + " to " + Path);
  return Error::success();
}

Error LintRun::fixFile(const std::string &File, ArrayRef<const Finding *> Fixable,
                       std::set<const Finding *> &Fixed) {
  auto Buffer =
      find_if(*Chosen.Buffers, [&](const auto &In) { return realPath(In.first) == File; });
  Expected<SourceText> Source =
      Buffer == Chosen.Buffers->end() ? readText(File) : SourceText{Buffer->second};
  if (!Source)
    return Source.takeError();
  if (Buffer == Chosen.Buffers->end() && stampOf(File).Changed > Started.count())
    return createStringError("it changed during the run");

  FileEdits Edits(Source->Text);
  std::set<const Finding *> Made;
  for (const Finding *Found : Fixable)
    if (all_of(Found->Fix, [&](const Edit &Change) { return Change.Where.File == File; }) &&
        Edits.add(Found->Fix))
      Made.insert(Found);
  if (Edits.empty())
    return Error::success();
  if (Asked.Diff) {
    outs() << Edits.diff(Chosen.spell(File).value_or(File),
                         Source->SavedAs == Encoding::Utf8 ? Source->encode("") : "");
    return Error::success();
  }
  if (!sys::fs::can_write(File))
    return createStringError("it is read-only");
  if (Error Failure = replaceFile(File, Source->encode(Edits.edited())))
    return Failure;
  // The remaining findings point into the text as it was.
  Files.setText(File, Source->Text);
  Fixed.merge(Made);
  return Error::success();
}

void LintRun::fixAll() {
  std::map<std::string, std::vector<const Finding *>> Edited;
  for (const Finding &Found : Findings)
    if (!Found.Fix.empty())
      Edited[Found.Fix.front().Where.File].push_back(&Found);
  std::set<const Finding *> Fixed;
  for (const auto &[File, Fixable] : Edited)
    if (Error Failure = fixFile(File, Fixable, Fixed))
      Log.error("cannot fix " + File + ": " + toString(std::move(Failure)));

  std::vector<Finding> Remaining;
  for (Finding &Found : Findings) {
    if (!Fixed.contains(&Found))
      Remaining.push_back(std::move(Found));
    else
      Log.line(Files.displayPath(Found.Where.File) + ":" + Twine(Found.Where.Line) + ":" +
               Twine(Found.Where.Column) + ": fixed: " + Found.Message + " [" + Found.Check + "]");
  }
  Findings = std::move(Remaining);
}

Results LintRun::outcome() const {
  return {.Findings = Findings,
          .Run = Run,
          .Rules = Asked.Format == FindingFormat::Sarif ? allRules() : std::vector<Rule>(),
          .Failures = Log.errors(),
          .ToolVersion = LAUNCHLINT_VERSION,
          .Limits = Collected.limits()};
}

void LintRun::pointToInit() {
  if (Asked.Quiet || !Asked.Plan.Archs.empty() || !Asked.Plan.Gpu.empty() ||
      Run.TargetSources != std::vector<std::string>{Summary::DefaultTargets})
    return;
  if (none_of(Linted, [&](const InputFile *Source) {
        const Config *Settings = Plans.settingsOf(Source->File);
        return !Settings || !Settings->Path.empty();
      }))
    Log.note("no GPU is named; 'launchlint init' takes the project's from its build files");
}

void LintRun::summarise() {
  if (std::string Cause = blindingCause(Run); !Cause.empty() && (!Asked.Quiet || judgedTooFew()))
    Log.warning(Cause);
  if (judgedTooFew())
    Log.line(formatv("launchlint: {0} of {1} launches were judged, below the {2}% of --min-judged; "
                     "'launchlint report --why' gives the reasons",
                     Run.Judged, Run.launches(), Asked.MinJudged));
  if (!Asked.Quiet && (Run.Files > 0 || Log.errors().empty()))
    Log.line(summaryLine(Run, Findings));
}

ExitStatus LintRun::listLimits() {
  groupByCause(Findings);
  writeLimits(outs(), outcome(), Files, Asked.AsJson);
  if (Collected.limits().empty() && !Asked.Quiet && Run.launches() > 0)
    Log.note(
        "no limit was found on any input; 'launchlint report --why' shows each launch's sizes");
  summarise();
  return ExitStatus::Clean;
}

Expected<ExitStatus> LintRun::report() {
  groupByCause(Findings);
  Expected<ExitStatus> Status =
      answerReport(Asked, std::move(Rows), outcome(), Plans.allArchs(), Files, Log);
  summarise();
  return Status;
}

ExitStatus LintRun::status() const {
  bool Fails =
      any_of(Findings, [&](const Finding &Found) { return Found.Severity >= Asked.FailOn; });
  return (Fails || judgedTooFew()) && !Asked.ExitZero ? ExitStatus::Findings : ExitStatus::Clean;
}

Expected<ExitStatus> LintRun::run() {
  select();
  if (Error Failure = loadKnown())
    return Failure;
  analyse();
  if (Asked.What == Command::Report)
    return report();
  if (Asked.What == Command::Limits)
    return listLimits();
  if (!Asked.WriteBaseline.empty()) {
    if (Error Failure = writeBaseline())
      return Failure;
    Run.InBaseline = std::exchange(Findings, {}).size();
  }
  removeKnown();
  if (Asked.Fix || Asked.Diff)
    fixAll();
  if (!Asked.Diff)
    show();
  pointToInit();
  summarise();
  return status();
}

} // namespace

Expected<ExitStatus> lint(const Invocation &Asked, Planner &Plans, Console &Log) {
  return LintRun(Asked, Plans, Log).run();
}

} // namespace launchlint
