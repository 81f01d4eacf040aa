#include "Common/HardwareLimits.h"

using llvm::formatv;

namespace launchlint {
namespace {

void onKernel(CheckContext &Context, const Kernel &Function) {
  const Arch &Limits = Context.limits();
  int64_t Limit = staticSharedLimit(Context.On);
  // A template without arguments is never compiled as it stands.
  if (Function.Body.StaticShared <= Limit || !Function.IsCompiled)
    return;
  Context
      .report(Level::Error, Function, Function.Where,
              formatv("'{0}' has {1} bytes of static shared memory, above the limit of %limit",
                      Function.Name, Function.Body.StaticShared))
      .limit(Limit)
      .note(Function.Body.LargestShared, Limits.SharedPerBlockOptIn > Limit
                                             ? "the largest variable; more is available only as "
                                               "'extern __shared__', with an opt-in"
                                             : "the largest variable");
}

/// Reports an opt-in that the runtime refuses, at the launch if there is one.
void checkOptIn(CheckContext &Context, const SettingCall &OptIn, const Kernel &Function,
                const Launch &Call) {
  int64_t Static = Function.Body.StaticShared, Limit = Context.limits().SharedPerBlockOptIn;
  if (Context.limits().Maker != Vendor::Nvidia || !OptIn.Value)
    return;
  std::optional<Violation> Found =
      findViolation(Context, Call, {.Values = OptIn.Value, .Limit = Number(Limit - Static)},
                    Failures::FromSource);
  if (!Found)
    return;
  report(Context, Call, *Found, Call.SharedWhere,
         formatv("the opt-in of '{0}' to {1} bytes of dynamic shared memory{2} exceeds the limit "
                 "of %limit",
                 Function.Name, Found->Measured,
                 Static ? formatv(", with its {0} of static,", Static).str() : ""))
      .limit(Limit)
      .note(OptIn.Where, "this call is refused; ask for no more than sharedMemPerBlockOptin");
}

bool looksAtLimit(const CheckContext &Context, const Launch &Call) {
  return llvm::is_contained(symbolsIn({Call.Reached, Call.Shared}),
                            Context.terms().device(DeviceProperty::SharedPerBlockOptIn));
}

/// For code that stops short of the launch, because this target always refuses its opt-in.
void remarkOnRefusal(CheckContext &Context, const Kernel &Function, Launch Call) {
  const SettingCall Last = Call.Settings.at(Setting::MaxDynamicShared);
  auto IsLast = [&](const SettingCall &Each) {
    return Each.KernelKey == Last.KernelKey && Each.What == Last.What && Each.Value == Last.Value;
  };
  auto Made = llvm::find_if(Context.Facts.Host.Settings, IsLast);
  auto IsFallback = [&](const Launch &Other) {
    // The same launch in a template without its arguments is no other way.
    const Kernel *Launched = Context.kernelOf(Other);
    if (Other.Spelled == Call.Spelled && Launched && !Launched->IsCompiled && Function.IsCompiled)
      return false;
    return looksAtLimit(Context, Other) && Context.mayHold(Other.Reached);
  };
  if (Made == Context.Facts.Host.Settings.end() ||
      llvm::any_of(Context.Facts.Host.Launches, IsFallback))
    return;
  size_t Before = Context.Drafts.size();
  Call.Reached = Made->Reached;
  checkOptIn(Context, Last, Function, Call);
  for (Draft &Each : llvm::drop_begin(Context.Drafts, Before))
    if (Call.OptInFailsAt)
      Each.note(Call.OptInFailsAt, "the code only passes the refusal on, so the kernel never runs")
          .Severity = Level::Warning;
    else
      Each.advise("the code handles the refusal, so the kernel never runs there").Severity =
          Level::Remark;
}

void onLaunch(CheckContext &Context, const Launch &Call) {
  size_t Before = Context.Drafts.size();
  checkDynamicShared(Context, Call, Failures::FromSource);
  const Kernel *Launched = Context.kernelOf(Call);
  auto OptIn = Call.Settings.find(Setting::MaxDynamicShared);
  if (Context.Drafts.size() > Before || !Launched || OptIn == Call.Settings.end())
    return;
  // Under a mode, the launch does not need the opt-in.
  if (Call.SharedMode != SizeMode::Default || Call.Settings.contains(Setting::SharedMode))
    return;
  // Code that looks at the refusal, or at the limit, has a way out of its own.
  if (!looksAtLimit(Context, Call))
    checkOptIn(Context, OptIn->second, *Launched, Call);
  else if (!Context.mayHold(Call.Reached))
    remarkOnRefusal(Context, *Launched, Call);
}

void onUnit(CheckContext &Context) {
  const PassFacts &Host = Context.Facts.Host;
  std::set<llvm::StringRef> Launched;
  for (const Launch &Call : Host.Launches)
    Launched.insert(Call.KernelKey);
  for (const SettingCall &Set : Host.Settings) {
    // With a test before it, the call may be meant for other GPUs.
    if (Set.What != Setting::MaxDynamicShared || Set.IsByLibrary ||
        Launched.contains(Set.KernelKey) || Launched.contains("") ||
        !Context.Solve.onTarget(Set.Reached, Context.On)->is(1))
      continue;
    Launch Stand{.Where = Set.Where, .KernelKey = Set.KernelKey, .Reached = Set.Reached};
    if (const Kernel *Function = Context.kernelOf(Stand))
      checkOptIn(Context, Set, *Function, Stand);
  }
}

} // namespace

const Check check::SharedMemory{
    .Severity = Level::Error, .OnKernel = onKernel, .OnLaunch = onLaunch, .OnUnit = onUnit};

} // namespace launchlint
