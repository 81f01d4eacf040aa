#include "Common/Explain.h"
#include "Common/HardwareLimits.h"
#include "Common/KernelSettings.h"
#include "llvm/ADT/StringExtras.h"

using llvm::formatv;

namespace launchlint {
namespace {

/// How much dynamic shared memory a launch may ask for.
struct Allowance {
  enum Kind : uint8_t { Default, OptedIn, Portable, Maximum };
  Kind From = Default;
  int64_t Bytes = 0;
  Location SetAt;
  /// An opt-in that follows the launch.
  Location TooLate;
  /// An opt-in that a test of the size skips.
  Location Skipped;
};

Allowance allowanceOf(const CheckContext &Context, const Launch &Call, int64_t Static) {
  const Arch &Limits = Context.limits();
  Allowance Most{Allowance::Maximum, Limits.SharedPerBlockOptIn - Static};
  switch (sharedModeOf(Context, Call)) {
  case SizeMode::Oversized:
    return {Allowance::Maximum, Limits.SharedPerBlockMax - Static};
  case SizeMode::NonPortable:
    return Most;
  case SizeMode::Portable:
    return Static > Limits.SharedPerBlock
               ? Most
               : Allowance{Allowance::Portable, Limits.SharedPerBlock - Static};
  case SizeMode::Default:
    break;
  }
  if (Limits.SharedPerBlockMax == Limits.SharedPerBlock)
    return Most;
  // Static memory above the default limit lifts that limit, too.
  Allowance Best = Static > Limits.SharedPerBlock
                       ? Most
                       : Allowance{Allowance::Default, Limits.SharedPerBlock - Static};
  auto Last = Call.Settings.find(Setting::MaxDynamicShared);
  // False if the call may allow anything.
  auto Raise = [&](const SettingCall &Set) {
    const Term *Given = Context.Solve.onTarget(Set.Value, Context.On);
    if (!Given->isConstant() || Given->Value > Most.Bytes || Given->Value < 0)
      return false;
    if (Given->Value > Best.Bytes || Last != Call.Settings.end())
      Best = {Allowance::OptedIn, int64_t(Given->Value), Set.Where};
    return true;
  };
  // The last opt-in on the way replaces all others.
  if (Last != Call.Settings.end())
    return Raise(Last->second) ? Best : Most;
  if (mayBeSetInAnotherFile(Context, Call))
    return Most;
  for (const SettingCall *Set : settingsFor(Context, Call, Setting::MaxDynamicShared))
    if (comesTooLate(Context, Call, *Set))
      Best.TooLate = Set->Where;
    else if (!Raise(*Set))
      return Most;
  return Best;
}

/// `Symbols` are as `symbolsIn` gives them.
bool isAmong(llvm::ArrayRef<const Term *> Symbols, const Term *Wanted) {
  return std::ranges::binary_search(Symbols, Wanted->Id, {}, &Term::Id);
}

/// For code that opts in to a launch's own size, but only above a threshold: the paths that skip
/// it.
std::optional<std::pair<const Term *, Location>> pathsBelowThreshold(const CheckContext &Context,
                                                                     const Launch &Call) {
  const Arch &Limits = Context.limits();
  if (Call.Shared->isConstant() || Call.Settings.contains(Setting::MaxDynamicShared) ||
      Limits.SharedPerBlockMax == Limits.SharedPerBlock ||
      sharedModeOf(Context, Call) != SizeMode::Default || mayBeSetInAnotherFile(Context, Call))
    return std::nullopt;
  std::vector<const SettingCall *> All = settingsFor(Context, Call, Setting::MaxDynamicShared);
  // An opt-in lasts, so any other place, or any state that an earlier call left, may serve.
  auto IsElsewhere = [&](const SettingCall *Set) { return Set->Where != All.front()->Where; };
  std::vector<const Term *> OfSize = symbolsIn(Call.Shared);
  auto TestsSize = [&](const SettingCall *Set) {
    llvm::ArrayRef<const Term *> Tested = Context.Attributes.testedBefore(*Set);
    return llvm::any_of(OfSize, [&](const Term *Each) { return isAmong(Tested, Each); });
  };
  if (llvm::any_of(All, IsElsewhere) || llvm::none_of(All, TestsSize))
    return std::nullopt;
  std::vector<const Term *> Decided = symbolsIn({Call.Shared, Call.Reached});
  TermPool &Terms = Context.terms();
  const Term *Skips = Call.Reached;
  for (const SettingCall *Set : All) {
    if (TestsSize(Set)) {
      if (!llvm::all_of(Context.Attributes.testedBefore(*Set), [&](const Term *Each) {
            return isAmong(Decided, Each) || Each->Unknown->Origin == Symbol::Device;
          }))
        return std::nullopt;
      Skips = Terms.both(Skips, Terms.negate(Set->Reached));
    } else if (!Set->Reached->dependsOn(Symbol::Parameter) &&
               !Set->Reached->dependsOn(Symbol::External)) {
      return std::nullopt;
    }
  }
  return std::pair(Skips, All.front()->Where);
}

std::string adviceFor(const CheckContext &Context, const Allowance &Allowed, int64_t Dynamic,
                      int64_t Static) {
  const Arch &Limits = Context.limits();
  Number Bytes = Number(Dynamic) + Static;
  if (Bytes > Limits.SharedPerBlockOptIn && Bytes <= Limits.SharedPerBlockMax)
    return "so much needs cudaSharedMemoryModeAllowOversizedSharedMemory, not an opt-in to a size";
  if (Allowed.From == Allowance::Portable && Bytes <= Limits.SharedPerBlockOptIn)
    return "the shared memory mode requires a portable size, whatever the opt-in says";
  if (Bytes > Limits.SharedPerBlockOptIn)
    return formatv("{0}{1} has only {2} bytes; use a smaller tile, of at most {3} dynamic bytes",
                   Allowed.From == Allowance::Default ? "even with an opt-in, " : "",
                   Context.On.Name, Limits.SharedPerBlockOptIn,
                   std::max<int64_t>(Limits.SharedPerBlockOptIn - Static, 0));
  if (Allowed.TooLate || Allowed.Skipped)
    return "";
  if (Allowed.From == Allowance::OptedIn)
    return formatv("opt in to {0} bytes, or pass at most {1}", Dynamic, Allowed.Bytes);
  return formatv("opt in with cudaFuncSetAttribute(kernel, "
                 "cudaFuncAttributeMaxDynamicSharedMemorySize, bytes), or pass at most {0}",
                 Allowed.Bytes);
}

/// "of its 5 stages of 49152 bytes, 2 fit sm_86 and 4 fit sm_90".
std::string stagesThatFit(const CheckContext &Context, const StagedMemory &Staged, int64_t Bytes) {
  constexpr int64_t FewestStages = 2;
  std::map<int64_t, std::vector<std::string>> ByCount;
  for (const Target &On : Context.Settings.Targets) {
    int64_t Limit = On.Limits->SharedPerBlockOptIn;
    if (Bytes <= Limit)
      continue;
    int64_t Count = Staged.Stages - llvm::divideCeilSigned(Bytes - Limit, Staged.BytesPerStage);
    ByCount[Count < FewestStages || Staged.LeastBytes > Limit ? 0 : Count].push_back(On.Name);
  }
  std::vector<std::string> Parts;
  for (const auto &[Count, Targets] : llvm::reverse(ByCount))
    Parts.push_back(Count ? formatv("{0} would fit {1}", Count, listed(Targets)).str()
                          : "only a smaller tile would fit " + listed(Targets));
  return formatv("it has {0} stages of {1} bytes; {2}", Staged.Stages, Staged.BytesPerStage,
                 llvm::join(Parts, "; "));
}

} // namespace

SizeMode sharedModeOf(const CheckContext &Context, const Launch &Call) {
  if (Call.SharedMode != SizeMode::Default)
    return Call.SharedMode;
  // Where the kernel is defined elsewhere, so may its opt-in be.
  const Kernel *Launched = Context.kernelOf(Call);
  if (Call.HasUnknownAttributes || Call.IsDriverCall || !Launched || !Launched->IsDefined ||
      mayBeSetUnseen(Context, Call))
    return SizeMode::Oversized;
  auto ModeOf = [&](const SettingCall &Set) {
    return sizeModeOf(Context.Solve.onTarget(Set.Value, Context.On));
  };
  if (auto Last = Call.Settings.find(Setting::SharedMode); Last != Call.Settings.end())
    return ModeOf(Last->second);
  SizeMode Most = SizeMode::Default;
  for (const SettingCall *Set : settingsFor(Context, Call, Setting::SharedMode))
    if (ModeOf(*Set) != SizeMode::Portable && !comesTooLate(Context, Call, *Set))
      Most = std::max(Most, ModeOf(*Set));
  return Most;
}

int64_t staticSharedLimit(const Target &On) {
  const Arch &Limits = *On.Limits;
  return std::max(On.Suffix == 'a' ? Limits.StaticSharedWithSuffix : 0, Limits.SharedPerBlock);
}

void checkDynamicShared(CheckContext &Context, const Launch &Call, Failures Wanted) {
  const Kernel *Launched = Context.kernelOf(Call);
  int64_t Static = Launched ? Launched->Body.StaticShared : 0;
  if (Call.Shared->is(0) || Static > staticSharedLimit(Context.On))
    return;
  // What no opt-in could make wrong, and what is not known at all, needs no search for opt-ins.
  const Term *Bytes = stripConversions(Call.Shared);
  if ((Bytes->isConstant() && !Call.Settings.contains(Setting::MaxDynamicShared) &&
       Bytes->Value + Static <= Context.limits().SharedPerBlock) ||
      isBeyondJudging(Bytes))
    return;
  auto FindAbove = [&](const Launch &At, int64_t Limit) {
    return findViolation(
        Context, At,
        {.Values = At.Shared, .Limit = Number(Limit), .Ordinary = Strain::SharedMemory}, Wanted);
  };
  Allowance Allowed = allowanceOf(Context, Call, Static);
  std::optional<Violation> Found;
  if (int64_t Default = Context.limits().SharedPerBlock - Static; Default >= 0)
    if (auto Below = pathsBelowThreshold(Context, Call)) {
      Launch Skipping = Call;
      Skipping.Reached = Below->first;
      Found = FindAbove(Skipping, Default);
      // It is right to skip the opt-in for a negative size, which is judged with all the others.
      if (Found && Found->Values[0] > IntType.max())
        Found.reset();
      if (Found)
        Allowed = {.Bytes = Default, .Skipped = Below->second};
    }
  if (!Found)
    Found = FindAbove(Call, Allowed.Bytes);
  if (!Found)
    return;

  bool CountsStatic = Static > 0 && Allowed.From != Allowance::OptedIn;
  std::string Asked = formatv("{0} bytes of dynamic shared memory{1}", Found->Measured,
                              CountsStatic ? formatv(" and {0} of static", Static).str() : "");
  Draft &Made = report(Context, Call, *Found, Call.SharedWhere,
                       Allowed.From == Allowance::OptedIn
                           ? formatv("{0} exceed the {1} that {2} opted in to", Asked,
                                     Allowed.Bytes, kernelText(Context, Call))
                                 .str()
                           : formatv("{0} exceed the {1}limit of %limit", Asked,
                                     Allowed.From == Allowance::Default ? "default " : "")
                                 .str());
  Made.limit(Allowed.Bytes + Static);
  if (Location At = whereSet(Call, Call.Shared, Found->Values[0], Call.SharedSetAt);
      At.Line != Call.Where.Line)
    Made.note(At, "the size is set here");
  if (CountsStatic)
    Made.note(Launched->Body.LargestShared, "static shared memory is declared here");
  Made.note(Allowed.SetAt, "opt-in made here");
  Made.note(Allowed.TooLate, "this opt-in comes too late; make it first");
  Made.note(Allowed.Skipped,
            formatv("this opt-in is skipped for that size; make it above {0} bytes, or always",
                    Allowed.Bytes));
  bool FitsAtMost = Number(Found->Values[0]) + Static <= Context.limits().SharedPerBlockOptIn;
  if (Number Size = Found->Proven.Inputs.valueOf(Found->Claimed.Quoted[0]); Size > LongType.max())
    Made.advise("that is " + toText(Size - SizeType.max() - 1) + " converted to unsigned");
  else if (Launched && Launched->Staged && Launched->Staged->BytesPerStage > 0 && !FitsAtMost)
    Made.advise(stagesThatFit(Context, *Launched->Staged, Found->Values[0]));
  else if (Call.ModeIsInConfig && FitsAtMost)
    Made.advise(formatv("pass cuda::non_portable to dynamic_shared_memory, or ask for at most {0}",
                        Allowed.Bytes));
  else if (std::string Advice = adviceFor(Context, Allowed, Found->Values[0], Static);
           !Advice.empty())
    Made.advise(Advice);
}

} // namespace launchlint
