#include "Driver/Commands/ReportCommand.h"
#include "Report/Comparison.h"
#include "Report/Selection.h"
#include "Support/Files.h"
#include "Support/Json.h"
#include "Support/Text.h"
#include "llvm/Support/Process.h"
#include <sys/ioctl.h>
#include <unistd.h>

using namespace llvm;

namespace launchlint {
namespace {

unsigned terminalWidth() {
  winsize Size = {};
  if (unsigned Columns = 0;
      !StringRef(sys::Process::GetEnv("COLUMNS").value_or("")).getAsInteger(10, Columns))
    return Columns;
  return ioctl(STDOUT_FILENO, TIOCGWINSZ, &Size) == 0 ? Size.ws_col : 0;
}

Expected<std::vector<KernelFigures>> figuresIn(StringRef Json) {
  Expected<json::Value> Report = parseJson(Json);
  return Report ? figuresOfReport(*Report) : Report.takeError();
}

Expected<ExitStatus> compare(const Invocation &Asked, StringRef Present, const KernelFilter &Filter,
                             ArrayRef<std::string> Targets, Console &Log) {
  const std::string &Path = Asked.EarlierReport;
  Expected<SourceText> File = readText(Path);
  Expected<std::vector<KernelFigures>> Before = File ? figuresIn(File->Text) : File.takeError();
  if (!Before)
    return errorAt(Path, Before.takeError());
  std::vector<KernelFigures> After = cantFail(figuresIn(Present));

  erase_if(*Before, [&](const KernelFigures &Old) { return !Filter.keeps(Old.Kernel); });
  bool HadKernels = !Before->empty();
  std::set<std::string> Unchecked;
  erase_if(*Before, [&](const KernelFigures &Old) {
    return !is_contained(Targets, Old.Target) && (Unchecked.insert(Old.Target), true);
  });
  if (!Unchecked.empty())
    Log.warning(Path + " also has " + listed(std::vector(Unchecked.begin(), Unchecked.end())) +
                ", which this run did not check");
  Comparison Result = compareFigures(*Before, After);
  if (HadKernels && Result.InCommon == 0)
    return createStringError(Path + " has none of this run's kernels on any of its targets");

  writeComparison(outs(), Result, Asked.Report.Format == ReportFormat::Json, terminalWidth());
  bool Fails = any_of(Result.Changes, [&](const KernelChange &Change) {
    return Asked.FailsOnAnyChange || Change.Verdict == KernelChange::Worse;
  });
  return Fails && !Asked.ExitZero ? ExitStatus::Findings : ExitStatus::Clean;
}

} // namespace

Expected<ExitStatus> answerReport(const Invocation &Asked, ReportRows Rows, const Results &Outcome,
                                  const ArchDatabase &Database, Sources &Files, Console &Log) {
  Expected<KernelFilter> Filter = KernelFilter::create(Asked.KernelPatterns, Rows);
  if (!Filter)
    return Filter.takeError();
  ReportOptions Options = Asked.Report;
  Options.Width = terminalWidth();
  Options.Filter = &*Filter;
  if (Asked.EarlierReport.empty()) {
    writeReport(outs(), std::move(Rows), Outcome, Database, Files, Options);
    return ExitStatus::Clean;
  }
  // Both sides are read from JSON, so that equal reports cannot differ.
  std::string Present;
  raw_string_ostream OS(Present);
  writeReport(OS, std::move(Rows), Outcome, Database, Files,
              {.Format = ReportFormat::Json, .Filter = &*Filter});
  return compare(Asked, Present, *Filter, Outcome.Run.Targets, Log);
}

} // namespace launchlint
