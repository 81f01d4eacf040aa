#include "Driver/Commands/CommandLine.h"
#include "Support/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Threading.h"

using namespace llvm;

// Options are members of groups, which exist only while the subcommand that has them is parsed. So
// each subcommand's help shows its own, and a program that links this library gains none.

namespace launchlint {
namespace {

using Help = cl::desc;
using Value = cl::value_desc;
using Switch = cl::opt<bool>;
using Text = cl::opt<std::string>;
using Texts = cl::list<std::string>;

std::string absolute(StringRef Path) {
  return Path.empty() ? "" : absolutePath(Path, workingFolder());
}

std::vector<std::string> allAbsolute(ArrayRef<std::string> Paths) {
  std::vector<std::string> Result;
  for (StringRef Path : Paths)
    Result.push_back(absolute(Path));
  return Result;
}

std::optional<int64_t> ifGiven(const cl::opt<int> &Option) {
  return Option.getNumOccurrences() ? std::optional<int64_t>(Option) : std::nullopt;
}

// Each group's `read` extends its base's, and `parseWith` knows the exact type.
// NOLINTBEGIN(bugprone-derived-method-shadowing-base-method)

struct DatabaseGroup {
  Texts ArchFiles{"arch-db", Value("file"), Help("Add or override architectures and products")};
  Text Config{"config", Value("file"), Help("Use this in place of the nearest .launchlint.yaml")};

  void read(Invocation &Into) {
    Into.Plan.ArchFiles = allAbsolute(ArchFiles);
    Into.Plan.ConfigFile = absolute(Config.getValue());
  }
};

struct TargetGroup : DatabaseGroup {
  Texts Archs{"arch", Value("list"), Help("Targets, such as sm_80,8.6,gfx942, or all")};
  Texts Gpus{"gpu", Value("list"), Help("Products, such as H100: their targets and SM counts")};

  void read(Invocation &Into) {
    DatabaseGroup::read(Into);
    Into.Plan.Archs = StringRef(join(Archs, ",")).trim(",; ");
    Into.Plan.Gpu = StringRef(join(Gpus, ",")).trim(",; ");
  }
};

struct SourceGroup : TargetGroup {
  Texts Paths{cl::Positional, Help("FILE|FOLDER... [-- compiler flags]")};
  Text Build{"p", Value("folder"), Help("Take flags and targets from its compile_commands.json")};
  Texts Includes{"I", cl::Prefix, Value("folder"), Help("Add an include folder")};
  Texts SystemIncludes{"isystem", cl::Prefix, Value("folder"), Help("Add a system include folder")};
  Texts Defines{"D", cl::Prefix, Value("name[=value]"), Help("Define a macro")};
  Texts Undefines{"U", cl::Prefix, Value("name"), Help("Undefine a macro")};
  Text Standard{"std", Value("c++NN"), Help("The language standard")};
  Text Toolkit{"cuda-path", Value("folder"), Help("The CUDA Toolkit, or 'builtin' to use none")};
  Texts Built{"resources", Value("path"),
              Help("Take registers from an object, library, program or folder")};
  Texts Logs{"ptxas-log", Value("file"), Help("Take registers and spills from a build log")};
  Texts Checks{"checks", Value("globs"), Help("Add checks to the defaults; a leading - removes")};
  Text StdinName{"stdin-filename", Value("file"), Help("The file that '-' stands for")};
  Switch ThroughIncluders{"through-includers",
                          Help("Lint headers through the files that include them")};
  Switch NoLink{"no-link", Help("Read each file by itself, without the rest of its project")};

  cl::opt<unsigned> Jobs{"j", cl::Prefix, Value("count"),
                         Help("Files to lint at once (default: all cores)")};
  cl::opt<unsigned> Timeout{"timeout", cl::init(120), Value("seconds"),
                            Help("Give up on a file after this long (default: 120; 0 for never)")};
  Text CachePlace{"cache-dir", Value("folder"), Help("Where the cache lives")};
  cl::opt<unsigned> CacheSize{"cache-size", cl::init(CacheFolder::DefaultMegabytes), Value("MB"),
                              Help("The cache's size limit (default: 1024)")};
  Switch NoCache{"no-cache", Help("Neither read nor write the cache")};
  Switch NoShortcuts{"no-shortcuts",
                     Help("Parse everything for every target; slow, and finds the same")};
  Switch Verbose{"verbose", Help("Show each file's flags, missing headers and parse errors")};
  cl::alias VerboseShort{"v", cl::aliasopt(Verbose), Help("Short for --verbose")};
  Switch Stats{"stats", Help("Show each file's passes, steps and time per phase")};
  Switch Quiet{"quiet", Help("Leave out the summary line")};

  CompileFlags flags() {
    std::map<unsigned, std::string> Macros;
    for (Texts *List : {std::addressof(Defines), std::addressof(Undefines)})
      for (size_t I = 0; I < List->size(); ++I)
        Macros[List->getPosition(I)] = ("-" + List->ArgStr + (*List)[I]).str();
    CompileFlags Flags{.IncludeFolders = allAbsolute(Includes),
                       .SystemIncludeFolders = allAbsolute(SystemIncludes),
                       .Standard = Standard,
                       .ToolkitPath = Toolkit == "builtin" ? Toolkit.getValue()
                                                           : absolute(Toolkit.getValue())};
    append_range(Flags.MacroFlags, make_second_range(Macros));
    return Flags;
  }

  void read(Invocation &Into) {
    TargetGroup::read(Into);
    Into.Inputs = {Paths, StdinName, ThroughIncluders, Verbose};
    Into.Plan.Build = absolute(Build.getValue());
    Into.Plan.Flags = flags();
    Into.Plan.Resources = {.PtxasLogs = allAbsolute(Logs), .Built = allAbsolute(Built)};
    Into.Plan.Checks = join(Checks, ",");
    Into.Plan.Shortcuts = !NoShortcuts;
    Into.Plan.Links = !NoLink;
    Into.Run = {.Workers = {.Processes = hardware_concurrency(Jobs).compute_thread_count(),
                            .Time = std::chrono::seconds(Timeout)},
                .UsesCache = !NoCache,
                .CachePlace = absolute(CachePlace.getValue()),
                .CacheMegabytes = CacheSize,
                .Verbose = Verbose,
                .ShowsStats = Stats};
    Into.Quiet = Quiet;
  }
};

struct LintGroup : SourceGroup {
  enum class When : uint8_t { Auto, Always, Never };

  cl::opt<FindingFormat> Format{
      "format", Help("How findings are written"),
      cl::values(clEnumValN(FindingFormat::Text, "text", "As a compiler does (default)"),
                 clEnumValN(FindingFormat::Json, "json", "Versioned JSON"),
                 clEnumValN(FindingFormat::Sarif, "sarif", "SARIF 2.1.0"),
                 clEnumValN(FindingFormat::GitHub, "github", "GitHub Actions annotations"),
                 clEnumValN(FindingFormat::GitLab, "gitlab", "GitLab Code Quality"))};
  cl::opt<When> Colour{
      "color", Help("When text is coloured"),
      cl::values(clEnumValN(When::Auto, "auto", "On a terminal, unless NO_COLOR is set (default)"),
                 clEnumValN(When::Always, "always", "Always"),
                 clEnumValN(When::Never, "never", "Never"))};
  cl::opt<Level> FailOn{
      "fail-on", cl::init(Level::Warning), Help("What gives exit status 1"),
      cl::values(clEnumValN(Level::Warning, "warning", "Warnings and errors (default)"),
                 clEnumValN(Level::Error, "error", "Only errors"))};
  Switch ExitZero{"exit-zero", Help("Exit with 0 whatever the findings")};
  Switch Strict{"strict", Help("Fail on launches that could not be analysed")};
  cl::opt<unsigned> MinJudged{"min-judged", Value("percent"),
                              Help("Fail if fewer of the launches than this are judged")};
  Switch ListChecks{"list-checks", Help("List the checks, and which are enabled")};
  Switch DumpConfig{"dump-config", Help("Print the configuration that is in effect")};
  Switch DumpIR{"dump-ir", Help("Print the code that each file is lowered to")};
  Switch DumpFacts{"dump-facts", Help("Print each file's kernels, launches and settings")};
  Switch Fix{"fix", Help("Apply the fixes that are safe")};
  Switch Diff{"diff", Help("Print those fixes as a patch, and change nothing")};
  Text Baseline{"baseline", Value("file"), Help("Hide the findings that this file lists")};
  Text WriteBaseline{"write-baseline", Value("file"),
                     Help("Accept today's findings into this file")};
  Switch NoBaseline{"no-baseline", Help("Ignore the baseline that the configuration names")};
  Text Since{"since", Value("revision"), Help("Hide the findings that this git revision has too")};
  Switch UnusedNolint{"report-unused-nolint", Help("Report NOLINT comments that suppress nothing")};

  void read(Invocation &Into) {
    SourceGroup::read(Into);
    Into.Format = Format;
    if (Colour != When::Auto)
      Into.Colour = Colour == When::Always;
    Into.FailOn = FailOn;
    Into.ExitZero = ExitZero;
    Into.Plan.Strict = Strict;
    Into.MinJudged = MinJudged;
    Into.ListChecks = ListChecks;
    Into.DumpConfig = DumpConfig;
    Into.DumpsBothStages = DumpIR && DumpFacts;
    if (DumpIR || DumpFacts)
      Into.Plan.Wants.Dump = DumpFacts ? Stage::Facts : Stage::IR;
    Into.Fix = Fix;
    Into.Diff = Diff;
    Into.Baseline = absolute(Baseline.getValue());
    Into.WriteBaseline = absolute(WriteBaseline.getValue());
    Into.NoBaseline = NoBaseline;
    Into.Since = Since;
    Into.ReportUnusedNolint = UnusedNolint;
  }
};

struct ReportGroup : SourceGroup {
  enum class Change : uint8_t { Worse, Any };

  cl::opt<ReportFormat> Format{
      "format", Help("How the report is written"),
      cl::values(clEnumValN(ReportFormat::Table, "text", "A table (default)"),
                 clEnumValN(ReportFormat::Json, "json", "Versioned JSON"),
                 clEnumValN(ReportFormat::Csv, "csv", "For a spreadsheet"),
                 clEnumValN(ReportFormat::Html, "html", "One self-contained page"))};
  Switch Kernels{"kernels", Help("Show each kernel's bounds and register cap per target")};
  Switch Reasons{"why", Help("Say why a block, grid or shared memory size is not exact")};
  Texts Patterns{"kernel", Value("name"), Help("Show only this kernel; * matches any text")};
  cl::opt<ReportOrder> Order{
      "sort", Help("What comes first"),
      cl::values(clEnumValN(ReportOrder::Place, "place", "By file and line (default)"),
                 clEnumValN(ReportOrder::Worst, "worst", "Failures, spills, then low occupancy"),
                 clEnumValN(ReportOrder::Occupancy, "occupancy", "The lowest occupancy"),
                 clEnumValN(ReportOrder::Spills, "spills", "The most spills"),
                 clEnumValN(ReportOrder::Registers, "registers", "The most registers"))};
  Switch NoFold{"no-fold", Help("List each instantiation, even of those that agree")};
  Switch Advise{"advise", Help("Show the possible launch bounds per target, and a macro to paste")};
  cl::opt<int> Block{"block", Value("threads"), Help("With --advise: the largest block")};
  Text Earlier{"compare", Value("file"), Help("List what changed since this JSON report")};
  cl::opt<Change> FailOn{
      "fail-on", Help("With --compare: what gives exit status 1"),
      cl::values(clEnumValN(Change::Worse, "worse", "A kernel that got worse (default)"),
                 clEnumValN(Change::Any, "change", "Any change"))};
  Switch ExitZero{"exit-zero", Help("With --compare: exit with 0 whatever changed")};

  void read(Invocation &Into) {
    SourceGroup::read(Into);
    Into.Plan.Wants = {.Report = true, .InputLimits = Format == ReportFormat::Html};
    Into.Report = {.Format = Format,
                   .Kernels = Kernels,
                   .Reasons = Reasons,
                   .Folds = !NoFold,
                   .Order = Order,
                   .Advises = Advise,
                   .Block = ifGiven(Block)};
    Into.KernelPatterns = Patterns;
    Into.EarlierReport = absolute(Earlier.getValue());
    Into.FailsOnAnyChange = FailOn == Change::Any;
    Into.ExitZero = ExitZero;
  }
};

template <typename Base> struct WithJson : Base {
  cl::opt<FindingFormat> Format{
      "format", Help("How the answer is written"),
      cl::values(clEnumValN(FindingFormat::Text, "text", "As text (default)"),
                 clEnumValN(FindingFormat::Json, "json", "As JSON"))};

  void read(Invocation &Into) {
    Base::read(Into);
    Into.AsJson = Format == FindingFormat::Json;
  }
};

struct LimitsGroup : WithJson<SourceGroup> {
  void read(Invocation &Into) {
    WithJson::read(Into);
    Into.Plan.Wants.InputLimits = true;
  }
};

struct OccupancyGroup : WithJson<TargetGroup> {
  cl::opt<int> Block{"block", cl::Required, Value("threads"), Help("Threads per block")};
  cl::opt<int> Registers{"registers", Value("count"),
                         Help("Per thread; without them the result is an upper bound")};
  cl::opt<int> Shared{"shared", Value("bytes"),
                      Help("Shared memory per block, static plus dynamic")};
  cl::opt<int> MinBlocks{
      "min-blocks", Value("count"),
      Help("The second argument of __launch_bounds__, which caps the registers")};

  void read(Invocation &Into) {
    WithJson::read(Into);
    Into.Block = {.Threads = Block, .Registers = ifGiven(Registers), .SharedBytes = Shared};
    Into.MinBlocks = ifGiven(MinBlocks);
  }
};

struct ExplainGroup {
  Texts Names{cl::Positional, Help("CHECK...")};

  void read(Invocation &Into) { Into.Inputs.Paths = Names; }
};

struct InitGroup {
  Text Folder{cl::Positional, cl::init("."), Help("[FOLDER]")};
  cl::opt<unsigned> Jobs{"j", cl::Prefix, Value("count"),
                         Help("Files to lint at once (default: all cores)")};
  Switch NoCount{"no-count", Help("Do not lint the project to count its launches")};

  void read(Invocation &Into) {
    Into.Inputs.Paths = {Folder};
    Into.Run.Workers.Processes = hardware_concurrency(Jobs).compute_thread_count();
    Into.CountsLaunches = !NoCount;
  }
};

// NOLINTEND(bugprone-derived-method-shadowing-base-method)

/// LLVM's libraries register options of their own as they load.
void dropForeignOptions() {
  SmallPtrSet<cl::Option *, 32> Foreign;
  for (const auto &[Name, Option] : cl::getRegisteredOptions())
    if (!is_contained({"h", "help", "help-hidden", "version"}, Name))
      Foreign.insert(Option);
  for (cl::Option *Option : Foreign)
    Option->removeArgument();
}

template <typename Group>
Error parseWith(ArrayRef<const char *> Arguments, StringRef Overview, Invocation &Into) {
  dropForeignOptions();
  Group Options;
  cl::SetVersionPrinter([](raw_ostream &OS) {
    OS << "launchlint " LAUNCHLINT_VERSION " (LLVM " LLVM_VERSION_STRING ")\n";
  });
  if (!cl::ParseCommandLineOptions(Arguments.size(), Arguments.data(), Overview, &errs()))
    return createStringError("");
  Options.read(Into);
  return Error::success();
}

struct Subcommand {
  StringRef Name, Summary;
  Command What;
  Error (*Parse)(ArrayRef<const char *>, StringRef, Invocation &);
};

constexpr Subcommand Subcommands[] = {
    {"init", "Write a .launchlint.yaml from the project's build files", Command::Init,
     parseWith<InitGroup>},
    {"report", "Show each launch's sizes, resources and occupancy", Command::Report,
     parseWith<ReportGroup>},
    {"limits", "List the largest and smallest inputs that still launch", Command::Limits,
     parseWith<LimitsGroup>},
    {"occupancy", "Work out the occupancy of one block size", Command::Occupancy,
     parseWith<OccupancyGroup>},
    {"archs", "List the known architectures and products", Command::Archs,
     parseWith<WithJson<DatabaseGroup>>},
    {"explain", "Print a check's documentation", Command::Explain, parseWith<ExplainGroup>},
};

/// Takes the subcommand out of the arguments. Options may come before it.
const Subcommand *takeSubcommand(std::vector<const char *> &Arguments) {
  for (size_t At = 1; At < Arguments.size(); ++At) {
    StringRef Word = Arguments[At], Before = Arguments[At - 1];
    const Subcommand *Found =
        find_if(Subcommands, [&](const Subcommand &Next) { return Next.Name == Word; });
    if (Found != std::end(Subcommands) && (At == 1 || !sys::fs::exists(Word))) {
      Arguments.erase(Arguments.begin() + ptrdiff_t(At));
      return Found;
    }
    bool MayBeValue = Before.starts_with("-") && !Before.contains('=');
    if (!Word.starts_with("-") && !MayBeValue)
      break;
  }
  return nullptr;
}

std::string mainOverview() {
  std::string Overview = "Check CUDA and HIP launch configurations before anything is compiled\n\n"
                         "SUBCOMMANDS:\n";
  for (const Subcommand &Next : Subcommands)
    Overview += formatv("  {0,-9} - {1}\n", Next.Name, Next.Summary);
  return Overview;
}

Error checkUsage(const Invocation &Asked) {
  const ReportOptions &Report = Asked.Report;
  bool Compares = !Asked.EarlierReport.empty();
  const std::pair<bool, StringRef> Mistakes[] = {
      {Asked.takesFiles() && Asked.Inputs.Paths.empty() && Asked.Plan.Build.empty() &&
           !Asked.ListChecks && !Asked.DumpConfig,
       "name files, folders or -p BUILD; try 'launchlint .' or 'launchlint --help'"},
      {Asked.What == Command::Explain && Asked.Inputs.Paths.empty(),
       "name a check; 'launchlint --list-checks' shows them all"},
      {Asked.Fix && !Asked.Diff && is_contained(Asked.Inputs.Paths, "-"),
       "--fix cannot rewrite standard input; --diff prints the changes"},
      {Asked.Diff && Asked.Format != FindingFormat::Text,
       "--diff prints a patch, so it takes no --format"},
      {!Asked.WriteBaseline.empty() && (Asked.Fix || Asked.Diff),
       "--write-baseline cannot be combined with --fix or --diff"},
      {!Asked.WriteBaseline.empty() && !Asked.Since.empty(),
       "--write-baseline accepts all findings, so it takes no --since"},
      {Asked.Plan.Wants.Dump && (Asked.Format != FindingFormat::Text || Asked.Fix || Asked.Diff ||
                                 !Asked.WriteBaseline.empty()),
       "a dump has no findings, so it takes no --format, --fix, --diff or --write-baseline"},
      {Asked.DumpsBothStages, "give --dump-ir or --dump-facts, not both"},
      {Asked.NoBaseline && !Asked.Baseline.empty(), "give --baseline or --no-baseline, not both"},
      {Report.Advises && (Compares || Report.Format != ReportFormat::Table),
       "--advise writes text, and cannot be combined with --format or --compare"},
      {Asked.MinJudged > 100, "--min-judged takes a percentage from 0 to 100"},
      {Report.Block && !Report.Advises, "--block is for --advise"},
      {Report.Block.value_or(1) < 1, "--block must be at least 1 thread"},
      {Compares && Report.Format != ReportFormat::Table && Report.Format != ReportFormat::Json,
       "--compare writes text or JSON"},
      {Asked.FailsOnAnyChange && !Compares, "--fail-on=change is for --compare"},
  };
  for (auto [IsMade, Message] : Mistakes)
    if (IsMade)
      return createStringError(Message);
  return Error::success();
}

} // namespace

void raiseUnanalysed(std::vector<Finding> &Findings, const Invocation &Asked) {
  for (Finding &Each : Findings)
    if (Asked.Plan.Strict && Each.Check == NotAnalysedCheck)
      Each.Severity = std::max(Each.Severity, Asked.FailOn);
}

Expected<Invocation> parseCommandLine(ArrayRef<const char *> Typed) {
  // An @FILE may hold the subcommand or `--`. One after `--` is a compiler's, and is read as such.
  const char *const *TypedDashes = find(Typed, StringRef("--"));
  SmallVector<const char *> Arguments(Typed.begin(), TypedDashes);
  BumpPtrAllocator Memory;
  if (Error Failure =
          cl::ExpansionContext(Memory, cl::TokenizeGNUCommandLine).expandResponseFiles(Arguments))
    return Failure;
  Arguments.append(TypedDashes, Typed.end());

  const char **Dashes = find(Arguments, StringRef("--"));
  std::vector<const char *> Own(Arguments.begin(), Dashes);
  const Subcommand *Named = takeSubcommand(Own);
  std::string Program = Named ? "launchlint " + Named->Name.str() : "launchlint";
  Own.front() = Program.c_str();

  Invocation Asked{.What = Named ? Named->What : Command::Lint};
  if (Error Failure = Named ? Named->Parse(Own, Named->Summary.str() + "\n", Asked)
                            : parseWith<LintGroup>(Own, mainOverview(), Asked))
    return Failure;
  if (Dashes != Arguments.end()) {
    // As in clang-tidy, these flags take the place of a database that nobody named.
    std::vector<std::string> Flags(Dashes + 1, Arguments.end());
    Asked.Plan.Flags.append(readCompileFlags(Flags, workingFolder()));
    Asked.Plan.FindsBuild = false;
  }
  const CompileFlags &Flags = Asked.Plan.Flags;
  Asked.Plan.Resources.Toolkit = Flags.ToolkitPath;
  Asked.Plan.Resources.ChangesMacros = !Flags.MacroFlags.empty() && Flags.Output.empty();
  if (Error Failure = checkUsage(Asked))
    return Failure;
  return Asked;
}

} // namespace launchlint
