#include "Support/Limits.h"

using llvm::formatv;

namespace launchlint {
namespace {

/// How much dynamic shared memory a launch may ask for.
struct Allowance {
  enum Kind : uint8_t { Default, OptedIn, Maximum };
  Kind From = Default;
  int64_t Bytes = 0;
  Location SetAt;
};

Allowance allowanceOf(const CheckContext &Context, const Launch &Call, int64_t Static) {
  const Arch &Limits = Context.limits();
  const Kernel *Launched = Context.kernelOf(Call);
  Allowance Most{Allowance::Maximum, Limits.SharedPerBlockMax - Static};
  // Where the kernel is defined elsewhere, so may its opt-in be.
  if (Limits.SharedPerBlockMax == Limits.SharedPerBlock || Call.IsDriverCall || !Launched ||
      !Launched->IsDefined)
    return Most;
  Allowance Best{Allowance::Default, Limits.SharedPerBlock - Static};
  if (!settingsFor(Context, Call, Setting::MaxDynamicShared, /*OnlyUnknown=*/true).empty())
    return Most;
  std::vector<const SettingCall *> Calls;
  if (auto Last = Call.Settings.find(Setting::MaxDynamicShared); Last != Call.Settings.end()) {
    Calls = {&Last->second};
    Best.Bytes = -1;
  } else {
    Calls = settingsFor(Context, Call, Setting::MaxDynamicShared);
  }
  for (const SettingCall *Each : Calls) {
    const Term *Given = Context.Solve.onTarget(Each->Value, Context.On);
    if (!Given->isConstant() || Given->Value > Most.Bytes || Given->Value < 0)
      return Most;
    if (Given->Value > Best.Bytes)
      Best = {Allowance::OptedIn, int64_t(Given->Value), Each->Where};
  }
  return Best;
}

} // namespace

void checkDynamicShared(CheckContext &Context, const Launch &Call, Failures Wanted) {
  const Kernel *Launched = Context.kernelOf(Call);
  int64_t Static = Launched ? Launched->Body.StaticShared : 0;
  if (Call.Shared->is(0) || Static > Context.limits().SharedPerBlock)
    return;
  // What no opt-in could make wrong, and what is not known at all, needs no search for opt-ins.
  const Term *Bytes = stripConversions(Call.Shared);
  if ((Bytes->isConstant() && !Call.Settings.contains(Setting::MaxDynamicShared) &&
       Bytes->Value + Static <= Context.limits().SharedPerBlock) ||
      (Bytes->Unknown && Bytes->Unknown->Origin == Symbol::Untracked))
    return;
  Allowance Allowed = allowanceOf(Context, Call, Static);
  std::optional<Violation> Found =
      findViolation(Context, Call, {.Values = Call.Shared, .Limit = Number(Allowed.Bytes)}, Wanted);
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
  if (Call.SharedSetAt.Line != Call.Where.Line)
    Made.note(Call.SharedSetAt, "the size is set here");
  if (CountsStatic)
    Made.note(Launched->Body.LargestShared, "static shared memory is declared here");
  Made.note(Allowed.SetAt, "opt-in made here");
  if (Allowed.From == Allowance::Default)
    Made.advise(Found->Values[0] <= Context.limits().SharedPerBlockOptIn - Static
                    ? "opt in with cudaFuncSetAttribute(kernel, "
                      "cudaFuncAttributeMaxDynamicSharedMemorySize, bytes)"
                    : formatv("even with an opt-in, {0} has only {1} bytes; use a smaller tile",
                              Context.On.Name, Context.limits().SharedPerBlockOptIn)
                          .str());
}

} // namespace launchlint
