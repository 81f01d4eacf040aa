#include "Common/InputLimits.h"
#include "Common/HardwareLimits.h"
#include "Common/KernelSettings.h"
#include "Judge/Inputs.h"
#include "Judge/StatedInputs.h"
#include "Solver/Footprint.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SmallVectorExtras.h"

namespace launchlint {
namespace {

/// A place with more callers and instantiations than this would hold up an editor, and gets none.
constexpr size_t MostLaunchesAtOnePlace = 32;
constexpr size_t MostInputsOfSize = 4;

struct Ceiling {
  std::string Subject;
  const Term *Size = nullptr;
  int64_t Most = 0;
  bool MustBePositive = false;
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
    All.push_back({dimensionName("block", D), Call.Block.Dim[D], Limits.MaxBlockDims[D], true});
    All.push_back({dimensionName("grid", D), Call.Grid.Dim[D], Limits.MaxGridDims[D], true});
    if (Limits.MaxThreadsPerGridDim)
      All.push_back({dimensionName("grid", D) + " times " + dimensionName("block", D),
                     Context.terms().product({Call.Grid.Dim[D], Call.Block.Dim[D]}),
                     *Limits.MaxThreadsPerGridDim});
  }

  All.push_back(
      {"dynamic shared memory", Call.Shared, mostDynamicShared(Context, Call, Needs.StaticShared)});
  return All;
}

/// Finds the ends of one input at one launch.
class Ends {
public:
  /// `Fixed` pins the other inputs of the ceilings.
  Ends(const CheckContext &Context, const Launch &Call, const Term *Input,
       llvm::ArrayRef<Ceiling> Ceilings, const Term *Fixed)
      : Context(Context), Terms(Context.terms()), Call(Call), Input(Input), Ceilings(Ceilings),
        Reached(Terms.both(Fixed, Context.Solve.onTarget(Call.Reached, Context.On))) {}

  std::optional<InputEnd> smallest() const {
    const Term *Runs = Terms.both(Reached, Terms.above(Input, 0));
    for (const Ceiling &Each : Ceilings)
      if (Each.MustBePositive)
        Runs = Terms.both(Runs, Terms.above(Each.Size, 0));
    std::optional<Witness> First = Context.Solve.witness(Runs, Overflow::Never);
    if (!First)
      return std::nullopt;
    Number Value = First->ofSymbol(Input);
    if (Context.mayHold(Terms.both(Runs, atMost(Value - 1))))
      return std::nullopt;
    for (const Ceiling &Each : Ceilings) {
      const Term *IsEmpty = Terms.both(Terms.equals(Input, Value - 1), Terms.equals(Each.Size, 0));
      Claim Claimed{{Each.Size}, Terms.both(Reached, IsEmpty), {Input}};
      Claimed.Empty = Value == 1 ? Input : nullptr;
      if (Each.MustBePositive && Context.prove(Call, Claimed))
        return InputEnd{Value, Each.Subject + " is 0", Call.Where};
    }
    return std::nullopt;
  }

  std::optional<InputEnd> largest(Number From) const {
    const Term *IsAbove = Terms.both(Reached, Terms.above(Input, From - 1));
    std::optional<InputEnd> Found;
    for (const Ceiling &Each : Ceilings) {
      std::optional<Proof> Proven =
          Context.prove(Call, {{Each.Size}, Terms.both(IsAbove, fails(Each)), {Input}});
      if (!Proven || (Found && Found->Value < Proven->Inputs.ofSymbol(Input)))
        continue;
      Computed Size = Proven->Inputs.replay(Each.Size);
      Found = {Proven->Inputs.ofSymbol(Input) - 1,
               Each.Subject + (Size.Overflowed   ? " overflows"
                               : Size.Value == 0 ? " is 0"
                                                 : " exceeds " + std::to_string(Each.Most)),
               Call.Where};
    }
    if (!Found || Found->Value < From ||
        llvm::any_of(
            Ceilings,
            [&](const Ceiling &Each) {
              return Context.mayHold(
                  Terms.both(Terms.both(IsAbove, atMost(Found->Value)), fails(Each)));
            }))
      return std::nullopt;
    return Found;
  }

  bool isEmptyAt(Number Value) const {
    return llvm::any_of(Ceilings, [&](const Ceiling &Each) {
      const Term *IsEmpty = Terms.both(Terms.equals(Input, Value), Terms.equals(Each.Size, 0));
      return Each.MustBePositive && Context.mayHold(Terms.both(Reached, IsEmpty));
    });
  }

private:
  const Term *atMost(Number Value) const { return Terms.negate(Terms.above(Input, Value)); }
  const Term *fails(const Ceiling &Each) const {
    const Term *IsTooLarge = Terms.above(Each.Size, Number(Each.Most));
    return Each.MustBePositive ? Terms.either(IsTooLarge, Terms.equals(Each.Size, 0)) : IsTooLarge;
  }

  const CheckContext &Context;
  TermPool &Terms;
  const Launch &Call;
  const Term *Input;
  llvm::ArrayRef<Ceiling> Ceilings;
  const Term *Reached;
};

/// Values of the other inputs: the largest that the configuration states, or else the smallest that
/// get to the launch.
std::optional<Witness> valuesOf(llvm::ArrayRef<const Term *> Others, const CheckContext &Context,
                                const Launch &Call, llvm::ArrayRef<Ceiling> Ceilings) {
  TermPool &Terms = Context.terms();
  const Term *Goal = Context.Solve.onTarget(Call.Reached, Context.On);
  for (auto [Value, Range] : statedValuesOf(Call, Context.Settings.Inputs))
    if (Range->Most && llvm::is_contained(Others, Value))
      Goal = Terms.both(Goal, Terms.equals(Value, *Range->Most));
  for (const Ceiling &Each : Ceilings)
    if (Each.MustBePositive)
      Goal = Terms.both(Goal, Terms.above(Each.Size, 0));
  std::optional<Proof> Proven = Context.prove(Call, {{}, Goal, {Others.begin(), Others.end()}});
  return Proven ? std::optional(Proven->Inputs) : std::nullopt;
}

void addLimits(const CheckContext &Context, const Launch &Call, std::vector<InputLimit> &Found) {
  TermPool &Terms = Context.terms();
  llvm::MapVector<const Term *, std::vector<Ceiling>> ByInput;
  for (Ceiling &Each : ceilingsOf(Context, Call)) {
    Each.Size = Context.Solve.onTarget(Each.Size, Context.On);
    if (std::vector<const Term *> Inputs = symbolsIn(Each.Size);
        Inputs.size() <= MostInputsOfSize && llvm::all_of(Inputs, isFree))
      for (const Term *Input : llvm::make_filter_range(Inputs, isCount))
        ByInput[Input].push_back(Each);
  }

  for (const auto &[Input, Ceilings] : ByInput) {
    std::vector<const Term *> Others =
        symbolsIn(llvm::map_to_vector(Ceilings, std::mem_fn(&Ceiling::Size)));
    llvm::erase(Others, Input);
    std::optional<Witness> Given =
        Others.empty() ? Witness() : valuesOf(Others, Context, Call, Ceilings);
    if (!Given)
      continue;
    const Term *Fixed = Terms.truth(true);
    for (const Term *Other : Others)
      Fixed = Terms.both(Fixed, Terms.equals(Other, Given->ofSymbol(Other)));
    Ends Of(Context, Call, Input, Ceilings, Fixed);
    InputLimit Limit{Call.Functions.empty() ? "" : Call.Functions.back(),
                     Call.EntryAt,
                     Context.On.Name,
                     Input->Unknown->Name,
                     inputsText(Terms, *Given, Others),
                     Of.smallest()};
    Limit.Largest = Of.largest(Limit.Smallest ? Limit.Smallest->Value : 1);
    // The others' smallest values make a quotient 0 far sooner than any that a caller would pass.
    if (Limit.Largest && !Others.empty() && Of.isEmptyAt(Limit.Largest->Value + 1))
      Limit.Largest.reset();
    if (!Limit.Largest && Limit.Smallest && Limit.Smallest->Value == 1)
      Limit.Given.clear();
    if (Limit.Smallest || Limit.Largest)
      Found.push_back(std::move(Limit));
  }
}

} // namespace

std::vector<InputLimit> findInputLimits(UnitFacts &Facts, const CheckSettings &Settings) {
  std::map<std::pair<Location, Location>, std::vector<const Launch *>> ByPlace;
  for (const Launch &Call : llvm::concat<Launch>(Facts.Host.Launches, Facts.Host.ForAnyCaller))
    if (!Call.IsDormant)
      ByPlace[{Call.EntryAt, Call.Where}].push_back(&Call);
  Solver Solve(Facts.Terms);
  Judge Rule(Facts, Solve);
  SettingIndex Attributes(Facts.Host);
  std::vector<InputLimit> Found;
  for (const Target &On : Settings.Targets)
    for (const auto &Calls : llvm::make_second_range(ByPlace))
      if (Calls.size() <= MostLaunchesAtOnePlace)
        for (const Launch *Call : Calls)
          addLimits({Facts, Settings, Rule, Attributes, On}, *Call, Found);
  return Found;
}

} // namespace launchlint
