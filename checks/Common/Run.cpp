#include "Common/Explain.h"
#include "Common/Intent.h"
#include "Common/Merge.h"
#include "Common/OrdinaryInputs.h"
#include "Support/EmbeddedFile.h"

namespace launchlint {

llvm::ArrayRef<EmbeddedFile> checkPages();

namespace {

struct Listed {
  llvm::StringLiteral Name;
  const Check *Hooks;
};
constexpr Listed Registry[] = {
#define CHECK(Variable, Name) {"launch-" Name, &check::Variable},
#include "Checks.def"
#undef CHECK
};

CheckInfo describe(const Listed &Entry) {
  CheckInfo Info{Entry.Name.str(), Entry.Hooks->OnByDefault, Entry.Hooks->Severity};
  Info.Options = Entry.Hooks->Options;
  for (const EmbeddedFile &Page : checkPages())
    if ("launch-" + Page.Name.str() == Info.Name + ".md")
      Info.Page = Page.Text;
  Info.Summary = Info.Page.split("\n\n").second.split("\n\n").first;
  llvm::replace(Info.Summary, '\n', ' ');
  return Info;
}

/// Runs a check on a launch, and keeps what the judge upholds.
void draftAndJudge(CheckContext &Context, const Check &Hooks, const Launch &Call) {
  size_t First = Context.Drafts.size();
  Hooks.OnLaunch(Context, Call);
  for (Draft &Made : llvm::drop_begin(Context.Drafts, First)) {
    if (!Made.Claimed.Holds)
      Made.Claimed.Holds = Context.Solve.onTarget(Call.Reached, Context.On);
    if (!Made.Proven)
      Made.Proven = Context.prove(Call, Made.Claimed);
  }
  Context.Drafts.erase(std::remove_if(Context.Drafts.begin() + ptrdiff_t(First),
                                      Context.Drafts.end(),
                                      [&](const Draft &Made) {
                                        return !Made.Proven || isForOtherWarps(Made, Context);
                                      }),
                       Context.Drafts.end());
}

void runOnLaunch(CheckContext &Context, const Check &Hooks, const Launch &Call) {
  size_t First = Context.Drafts.size();
  draftAndJudge(Context, Hooks, Call);
  auto PassesOn = [&](const Target &There) {
    if (!Hooks.ReadsLimits)
      return false;
    CheckContext Trial = Context.trialOn(There);
    if (!Trial.mayHold(Call.Reached))
      return false;
    draftAndJudge(Trial, Hooks, Call);
    return Trial.Drafts.empty();
  };
  for (Draft &Made : llvm::drop_begin(Context.Drafts, First)) {
    explainProof(Made, Context, Call);
    for (const Note &Step : Call.Callers)
      if (Step.Where && !llvm::is_contained(Made.Notes, Step))
        Made.Notes.push_back(Step);
    if (!Call.Callers.empty())
      Made.Caller = Call.Callers.back().Where;
    traceSizes(Made, Context, Call);
    // All of a vendor's GPUs have the same limits on grids and blocks.
    bool IsSameAnywhere = Made.Ordinary != Strain::None && Made.Ordinary != Strain::SharedMemory;
    lowerByIntent(Made, Context, Call,
                  [&](const Target &There) { return !IsSameAnywhere && PassesOn(There); });
    if (Made.Ordinary != Strain::None)
      explainOrdinary(Made, Call);
  }
}

bool hasInputs(llvm::ArrayRef<const Term *> Values) {
  return llvm::any_of(symbolsIn(Values), [](const Term *Each) { return Each->Unknown->isInput(); });
}

/// Whether a caller's value, which is all that could keep the block within its limit, is not known.
bool hasBlockFromOpaque(const CheckContext &Context, const Launch &ForAny) {
  return llvm::any_of(Context.Facts.Host.Launches, [&](const Launch &Call) {
    return Call.Where == ForAny.Where && Call.KernelKey == ForAny.KernelKey && !Call.IsDormant &&
           llvm::any_of(Call.Block.Dim, isBeyondJudging) &&
           !shareSymbols(Call.Reached, Call.Block.Dim);
  });
}

/// Keeps what is wrong whatever the callers pass, if it cannot be decided whether they get there.
/// A block that outgrows its own clamp is the function's mistake too.
void runForAnyCaller(CheckContext &Context, const Check &Hooks, const Launch &Call) {
  auto First = ptrdiff_t(Context.Drafts.size());
  runOnLaunch(Context, Hooks, Call);
  auto IsCallers = [&](const Draft &Made) {
    if (Made.Ordinary == Strain::Block)
      return !hasBlockFromOpaque(Context, Call);
    return hasInputs(Made.Claimed.Sizes) || hasInputs(Made.Claimed.Quoted) ||
           !Context.Rule.areCallersUndecided(Call, Context.On);
  };
  Context.Drafts.erase(
      std::remove_if(Context.Drafts.begin() + First, Context.Drafts.end(), IsCallers),
      Context.Drafts.end());
}

/// Everything that a check which reads no limits can see of a target at a launch.
std::vector<const void *> viewOf(const CheckContext &Context, const Launch &Call) {
  TermPool &Terms = Context.terms();
  std::vector<const void *> View{&Call, Context.kernelOf(Call)};
  llvm::SmallVector<const Term *, 16> Values{Call.Reached, Call.Shared,
                                             Terms.device(DeviceProperty::WarpSize)};
  llvm::append_values(Values, Call.Grid.Dim[0], Call.Grid.Dim[1], Call.Grid.Dim[2]);
  llvm::append_range(Values, Call.Block.Dim);
  llvm::append_range(Values, Call.Arguments);
  for (const Term *Value : Values)
    View.push_back(Value ? Context.Solve.onTarget(Value, Context.On) : nullptr);
  return View;
}

/// `Passed` holds the views under which the check had nothing to say.
void runOnTarget(CheckContext &Context, const Check &Hooks,
                 std::set<std::vector<const void *>> &Passed) {
  if (Hooks.OnKernel)
    for (const auto &[Key, Function] : Context.Facts.passFor(Context.On.Name).Kernels)
      Hooks.OnKernel(Context, Function);
  if (Hooks.OnLaunch)
    for (const Launch &Call : Context.Facts.Host.Launches) {
      std::vector<const void *> View =
          Hooks.ReadsLimits ? std::vector<const void *>() : viewOf(Context, Call);
      if (Call.IsDormant || Passed.contains(View))
        continue;
      size_t Before = Context.Drafts.size();
      runOnLaunch(Context, Hooks, Call);
      if (!Hooks.ReadsLimits && Context.Drafts.size() == Before)
        Passed.insert(std::move(View));
    }
  if (Hooks.OnLaunch)
    for (const Launch &Call : Context.Facts.Host.ForAnyCaller)
      runForAnyCaller(Context, Hooks, Call);
  if (Hooks.OnUnit)
    Hooks.OnUnit(Context);
}

/// A stand-in's limit says something of an unknown GPU only if all the vendor's known ones share
/// it.
void doubtLimits(CheckContext &Context, const Check &Hooks) {
  for (const Arch &Other : Context.Settings.Database->archs()) {
    auto IsAboutLimit = [](const Draft &Made) {
      return !Made.Limit.empty() && Made.Severity > Level::Remark;
    };
    if (Other.Maker != Context.limits().Maker || llvm::none_of(Context.Drafts, IsAboutLimit))
      continue;
    Target There{&Other, Context.On.Name};
    CheckContext Trial = Context.trialOn(There);
    std::set<std::vector<const void *>> Passed;
    runOnTarget(Trial, Hooks, Passed);
    std::set<std::pair<Location, std::string>> Shared;
    for (const Draft &Made : Trial.Drafts)
      Shared.emplace(Made.Where, Made.Limit);
    for (Draft &Made : llvm::make_filter_range(Context.Drafts, IsAboutLimit))
      if (!Shared.contains({Made.Where, Made.Limit}))
        Made.advise("the build's own target is not known, and may allow it").Severity =
            Level::Remark;
  }
}

} // namespace

llvm::ArrayRef<CheckInfo> allChecks() {
  static const auto All = llvm::to_vector<0>(llvm::map_range(Registry, describe));
  return All;
}

std::vector<Finding> runChecks(UnitFacts &Facts, const CheckSettings &Settings, Judge &Rule) {
  std::vector<Finding> Findings;
  SettingIndex Attributes(Facts.Host);
  for (const auto &[Name, Hooks] : Registry) {
    if (!Settings.Enabled.contains(Name.str()))
      continue;
    std::vector<Draft> Drafts;
    std::set<std::vector<const void *>> Passed;
    for (const Target &On : Settings.Targets) {
      CheckContext Context{Facts, Settings, Rule, Attributes, On, Name};
      runOnTarget(Context, *Hooks, Passed);
      if (On.StandsIn)
        doubtLimits(Context, *Hooks);
      llvm::move(Context.Drafts, std::back_inserter(Drafts));
    }
    llvm::append_range(Findings, mergeDrafts(Drafts, Settings));
  }
  return Findings;
}

} // namespace launchlint
