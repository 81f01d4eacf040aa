#include "Support/Limits.h"
#include "Support/Settings.h"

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
  auto Last = Call.Settings.find(Setting::MaxDynamicShared);
  // False if the call may allow anything.
  auto Raise = [&](const SettingCall &Set) {
    const Term *Given = Set.Value ? Context.Solve.onTarget(Set.Value, Context.On) : nullptr;
    if (!Given || !Given->isConstant() || Given->Value > Most.Bytes || Given->Value < 0)
      return false;
    if (Given->Value > Best.Bytes || Last != Call.Settings.end())
      Best = {Allowance::OptedIn, int64_t(Given->Value), Set.Where};
    return true;
  };
  // The last opt-in on the way replaces all others, but for those that are out of sight.
  for (const SettingCall &Set : Context.Facts.Host.Settings)
    if (Set.What == Setting::MaxDynamicShared && (!Set.Value || Last == Call.Settings.end()) &&
        mayApply(Context, Call, Set) && !Raise(Set))
      return Most;
  return Last == Call.Settings.end() || Raise(Last->second) ? Best : Most;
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
      isBeyondJudging(Bytes))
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
