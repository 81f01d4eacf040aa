#include "Common/InputLimits.h"
#include "Common/HardwareLimits.h"
#include "Common/KernelSettings.h"
#include "Solver/Footprint.h"
#include "llvm/ADT/MapVector.h"

namespace launchlint {
namespace {

/// A place with more callers and instantiations than this would hold up an editor, and gets none.
constexpr size_t MostLaunchesAtOnePlace = 32;

struct Ceiling {
  std::string Subject;
  const Term *Size = nullptr;
  int64_t Most = 0;
};

/// An opt-in of unknown size may allow as much as the target has.
int64_t mostDynamicShared(const CheckContext &Context, const Launch &Call, int64_t Static) {
  const Arch &Limits = Context.limits();
  SizeMode Mode = sharedModeOf(Context, Call);
  if (Mode == SizeMode::Oversized)
    return Limits.SharedPerBlockMax - Static;
  int64_t Most = Limits.SharedPerBlockOptIn - Static;
  if (Mode == SizeMode::NonPortable || Static > Limits.SharedPerBlock ||
      Limits.SharedPerBlockMax == Limits.SharedPerBlock)
    return Most;
  if (Mode == SizeMode::Portable || settingsFor(Context, Call, Setting::MaxDynamicShared).empty())
    return Limits.SharedPerBlock - Static;
  std::optional<int64_t> OptedIn = settingAt(Context.Facts, Call, Setting::MaxDynamicShared);
  return OptedIn >= 0 ? std::min(*OptedIn, Most) : Most;
}

std::vector<Ceiling> ceilingsOf(const CheckContext &Context, const Launch &Call) {
  const Arch &Limits = Context.limits();
  Footprint Needs = footprintOf(Context.kernelOf(Call), Context.On, Context.Settings.Built,
                                Context.Settings.MaxRegisters);
  int64_t Threads = Limits.MaxThreadsPerBlock;
  if (Needs.MaxThreads > 0)
    Threads = std::min(Threads, *Needs.MaxThreads);
  else if (Needs.MaxThreads == 0 && Context.On.DefaultBound)
    Threads = std::min(Threads, *Context.On.DefaultBound);
  else if (Needs.Usage)
    Threads = mostThreadsWith(Limits, Needs.Usage->Registers);

  std::vector<Ceiling> All{{"the block", Context.terms().product(Call.Block.Dim), Threads}};
  for (unsigned D = 0; D < 3; ++D) {
    All.push_back({dimensionName("block", D), Call.Block.Dim[D], Limits.MaxBlockDims[D]});
    All.push_back({dimensionName("grid", D), Call.Grid.Dim[D], Limits.MaxGridDims[D]});
    if (Limits.MaxThreadsPerGridDim)
      All.push_back({dimensionName("grid", D) + " times " + dimensionName("block", D),
                     Context.terms().product({Call.Grid.Dim[D], Call.Block.Dim[D]}),
                     *Limits.MaxThreadsPerGridDim});
  }

  All.push_back(
      {"dynamic shared memory", Call.Shared, mostDynamicShared(Context, Call, Needs.StaticShared)});
  return All;
}

void addLimits(const CheckContext &Context, const Launch &Call, std::vector<InputLimit> &Found) {
  TermPool &Terms = Context.terms();
  llvm::MapVector<const Term *, std::vector<Ceiling>> ByInput;
  for (Ceiling &Each : ceilingsOf(Context, Call)) {
    Each.Size = Context.Solve.onTarget(Each.Size, Context.On);
    if (std::vector<const Term *> Inputs = symbolsIn(Each.Size);
        Inputs.size() == 1 && !Inputs[0]->Type.Floating && Inputs[0]->Type != BoolType &&
        Inputs[0]->Type != TextType && !Inputs[0]->Unknown->Named)
      ByInput[Inputs[0]].push_back(std::move(Each));
  }

  const Term *Reached = Context.Solve.onTarget(Call.Reached, Context.On);
  for (const auto &[Input, Ceilings] : ByInput) {
    auto Fails = [&](const Ceiling &Each) {
      return Terms.both(Reached, Terms.above(Each.Size, Number(Each.Most)));
    };
    const Ceiling *First = nullptr;
    Number Failing = 0;
    for (const Ceiling &Each : Ceilings)
      if (std::optional<Proof> Proven = Context.prove(Call, {{Each.Size}, Fails(Each), {Input}});
          Proven && (!First || Proven->Inputs.ofSymbol(Input) < Failing)) {
        First = &Each;
        Failing = Proven->Inputs.ofSymbol(Input);
      }
    if (Failing < 2)
      continue;
    const Term *IsSmaller =
        Terms.both(Terms.above(Input, 0), Terms.negate(Terms.above(Input, Failing - 1)));
    if (llvm::none_of(Ceilings, [&](const Ceiling &Each) {
          return Context.mayHold(Terms.both(IsSmaller, Fails(Each)));
        }))
      Found.push_back({Call.Where, Context.On.Name, Input->Unknown->Name, Failing - 1,
                       llvm::formatv("{0} exceeds {1}", First->Subject, First->Most)});
  }
}

} // namespace

std::vector<InputLimit> findInputLimits(UnitFacts &Facts, const CheckSettings &Settings,
                                        llvm::StringRef File) {
  std::map<Location, std::vector<const Launch *>> ByPlace;
  for (const Launch &Call : Facts.Host.Launches)
    if (!Call.IsDormant && Call.Where.File == File)
      ByPlace[Call.Where].push_back(&Call);
  Solver Solve(Facts.Terms);
  Judge Rule(Facts, Solve);
  std::vector<InputLimit> Found;
  for (const Target &On : Settings.Targets)
    for (const auto &[Place, Calls] : ByPlace)
      if (Calls.size() <= MostLaunchesAtOnePlace)
        for (const Launch *Call : Calls)
          addLimits({Facts, Settings, Rule, On}, *Call, Found);
  return Found;
}

} // namespace launchlint
