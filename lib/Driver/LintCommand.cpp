#include "Driver/Baseline.h"
#include "Driver/Commands.h"
#include "Driver/Fixes.h"
#include "Driver/ReportCommand.h"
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
  void analyse();
  void take(std::vector<Finding> Found);
  bool canShowEarly() const;
  void showFinished(std::optional<StringRef> Before);
  void show();
  void nameFiles();
  Error writeBaseline();
  void fixAll();
  Error fixFile(const std::string &File, ArrayRef<const Finding *> Fixable,
                std::set<const Finding *> &Fixed);
  Results outcome() const;
  void summarise();
  Expected<ExitStatus> report();
  bool judgedTooFew() const { return 100 * Run.Judged < Asked.MinJudged * Run.launches(); }
  ExitStatus status() const;

  const Invocation &Asked;
  Planner &Plans;
  Console &Log;
  std::chrono::nanoseconds Started = std::chrono::system_clock::now().time_since_epoch();
  Sources Files = Sources::forCurrentFolder();
  Selection Chosen;
  Collector Collected;
  std::vector<Finding> Findings;
  ReportRows Rows;
  Summary Run;
  std::optional<Baseline> Accepted;
  std::string ShownBefore;
  std::set<std::tuple<Location, std::string, Level>> Shown;
};

void LintRun::take(std::vector<Finding> Found) {
  Findings = std::move(Found);
  if (Asked.Plan.Strict)
    for (Finding &Each : Findings)
      if (Each.Check == NotAnalysedCheck)
        Each.Severity = std::max(Each.Severity, Asked.FailOn);
}

/// Whether the output is a list that later files can only add to.
bool LintRun::canShowEarly() const {
  return Asked.What == Command::Lint && Asked.Format == FindingFormat::Text && !Asked.Fix &&
         !Asked.Diff && Asked.WriteBaseline.empty() && !Asked.ReportUnusedNolint;
}

void LintRun::showFinished(std::optional<StringRef> Before) {
  if (Before && *Before <= ShownBefore)
    return;
  take(Collected.findings(ShownBefore, Before));
  ShownBefore = Before.value_or("");
  if (Findings.empty())
    return;
  nameFiles();
  if (Accepted)
    Accepted->removeKnown(Findings, Files);
  Log.clearProgress();
  show();
  outs().flush();
}

/// Leaves out what has been shown. Anything else is shown even if it comes out of its order.
void LintRun::show() {
  std::vector<Finding> New;
  for (const Finding &Found : Findings)
    if (Shown.emplace(Found.Where, Found.Check, Found.Severity).second)
      New.push_back(Found);
  Results Outcome = outcome();
  Outcome.Findings = New;
  writeFindings(outs(), Asked.Format, Outcome, Files);
}

void LintRun::analyse() {
  Chosen = selectInputs(Asked.Inputs, Plans, Log);
  for (const Input &Source : Chosen.Sources)
    if (Source.Text) {
      Collected.setText(Source.File, *Source.Text);
      Files.setText(realPath(Source.File), *Source.Text);
    }
  RunOptions Options = Asked.Run;
  if (canShowEarly())
    Options.OnFinished = [this](std::optional<StringRef> Before) { showFinished(Before); };
  std::vector<const Input *> Linted = Runner(Options, Plans, Collected, Log).run(Chosen);
  if (Asked.ReportUnusedNolint)
    for (const Input *Source : Linted) {
      // A header that was linted through another file has not had its own configuration read.
      if (Expected<const Profile &> Under = Plans.profileFor(sys::path::parent_path(Source->File)))
        Collected.addUnusedNolint(Source->File, Under->Settings.Checks);
      else
        Log.error(toString(Under.takeError()));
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
  for (StringRef File : Mentioned)
    if (std::optional<std::string> Name = Chosen.spell(File))
      Files.setName(File, *Name);
}

/// A baseline that a merge has damaged is still one.
bool holdsOtherText(StringRef Path) {
  std::optional<SourceText> Old =
      sys::fs::is_regular_file(Path) ? expectedToOptional(readText(Path)) : std::nullopt;
  StringRef Text = Old ? StringRef(Old->Text).trim() : "";
  return !Text.empty() && !Text.starts_with("{") && !Text.contains("\"findings\"");
}

Error LintRun::writeBaseline() {
  const std::string &Path = Asked.WriteBaseline;
  if (!Log.errors().empty())
    return createStringError(Path +
                             " was not written, because it would lack those files' findings");
  // A slip such as `--write-baseline *.cu` must not cost a file.
  if (kindOf(Path).IsCode)
    return createStringError("--write-baseline: " + Path + " is a source file");
  if (holdsOtherText(Path))
    return createStringError("--write-baseline: " + Path +
                             " is no baseline; remove it first if it is to be replaced");
  if (Error Failure = replaceFile(Path, Baseline::of(Findings, Path, Files).toText()))
    return errorAt(Path, std::move(Failure));
  Log.note("wrote " + counted(Findings.size(), "finding") + " to " + Path);
  return Error::success();
}

Error LintRun::fixFile(const std::string &File, ArrayRef<const Finding *> Fixable,
                       std::set<const Finding *> &Fixed) {
  auto Buffer = find_if(Chosen.Sources,
                        [&](const Input &In) { return In.Text && realPath(In.File) == File; });
  Expected<SourceText> Source =
      Buffer == Chosen.Sources.end() ? readText(File) : SourceText{*Buffer->Text};
  if (!Source)
    return Source.takeError();
  if (Buffer == Chosen.Sources.end() && stampOf(File).Changed > Started.count())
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
          .ToolVersion = LAUNCHLINT_VERSION};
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

Expected<ExitStatus> LintRun::report() {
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
  if (!Asked.Baseline.empty() && Asked.WriteBaseline.empty()) {
    Expected<SourceText> File = readText(Asked.Baseline);
    if (!File)
      return errorAt(Asked.Baseline, File.takeError());
    if (Error Failure = Baseline::parse(File->Text, Asked.Baseline).moveInto(Accepted))
      return Failure;
  }
  analyse();
  if (Asked.What == Command::Report)
    return report();
  if (!Asked.WriteBaseline.empty()) {
    if (Error Failure = writeBaseline())
      return Failure;
    Run.InBaseline = std::exchange(Findings, {}).size();
  }
  if (Accepted)
    Run.InBaseline = Accepted->removeKnown(Findings, Files);
  if (Asked.Fix || Asked.Diff)
    fixAll();
  if (!Asked.Diff)
    show();
  summarise();
  return status();
}

} // namespace

Expected<ExitStatus> lint(const Invocation &Asked, Planner &Plans, Console &Log) {
  return LintRun(Asked, Plans, Log).run();
}

} // namespace launchlint
