#include "Check.h"

namespace launchlint {
namespace {

constexpr unsigned MaxDepth = 12;

/// The first pair of constants in which two formulas of the same form differ.
std::optional<std::pair<Number, Number>> differenceOf(const Term *Host, const Term *Device,
                                                      unsigned Depth = 0) {
  if (Host == Device || Host->Operation != Device->Operation || Depth > MaxDepth)
    return std::nullopt;
  if (Host->isConstant())
    return Host->Value == Device->Value ? std::nullopt
                                        : std::optional(std::pair(Host->Value, Device->Value));
  // A threshold that picks among sizes is none itself.
  bool Picks = Host->Operation == Op::Select;
  for (auto [A, B] : llvm::drop_begin(llvm::zip(Host->operands(), Device->operands()), Picks))
    if (auto Found = differenceOf(A, B, Depth + 1))
      return Found;
  return std::nullopt;
}

struct Mismatch {
  std::string What;
  Location SetAt;
  bool IsConstant;
  Number OnHost, OnDevice;
};

/// Whether the grid differs only by a number of items that the kernel is told.
bool followsArgument(const Launch &Call, const Launch &Other, unsigned D) {
  return llvm::any_of(llvm::zip(Call.Arguments, Other.Arguments), [&](const auto &Passed) {
    auto IsItems = [&](const Launch &Of, const Term *Argument) {
      const Term *Items = Of.Grid.Dividend[D];
      return Argument && Items &&
             (Items->isConstant() ? Argument->is(Items->Value)
                                  : stripConversions(Argument) == stripConversions(Items));
    };
    auto [OnHost, OnDevice] = Passed;
    return OnHost != OnDevice && IsItems(Call, OnHost) && IsItems(Other, OnDevice);
  });
}

std::optional<Mismatch> compare(const CheckContext &Context, const Launch &Call,
                                const Launch &Other) {
  std::optional<Mismatch> Found;
  auto Compare = [&](std::string What, const Location &SetAt, const Term *Host,
                     const Term *Device) {
    // The host may ask the runtime for what device code takes from a macro.
    Host = Context.Solve.onTarget(Host, Context.On);
    if (auto Differs = differenceOf(Host, Context.Solve.onTarget(Device, Context.On));
        Differs && !Found)
      Found = {std::move(What), SetAt, Host->isConstant(), Differs->first, Differs->second};
  };
  for (auto [Member, What] : {std::pair{&Launch::Block, "block"}, {&Launch::Grid, "grid"}})
    for (unsigned D = 0; D < 3; ++D)
      if (Member != &Launch::Grid || !followsArgument(Call, Other, D))
        Compare(dimensionName(What, D), (Call.*Member).SetAt[D], (Call.*Member).Dim[D],
                (Other.*Member).Dim[D]);
  Compare("the dynamic shared size", Call.SharedSetAt, Call.Shared, Other.Shared);
  return Found;
}

bool haveSameText(const Launch &A, const Launch &B) {
  return A.Where.Line == B.Where.Line && A.Where == B.Where && A.Spelled == B.Spelled;
}

/// Each pass lists a launch once per chain of calls, in the same order.
const Launch *counterpartOf(const Launch &Call, const PassFacts &Host, const PassFacts &Device) {
  auto IsSameText = [&](const Launch &Each) { return haveSameText(Each, Call); };
  size_t Position = &Call - Host.Launches.data();
  if (Host.Launches.size() == Device.Launches.size() && IsSameText(Device.Launches[Position]))
    return &Device.Launches[Position];
  auto Matching = [&](const PassFacts &Of) {
    return llvm::to_vector(
        llvm::make_pointer_range(llvm::make_filter_range(Of.Launches, IsSameText)));
  };
  auto OnHost = Matching(Host), OnDevice = Matching(Device);
  return OnHost.size() == OnDevice.size() ? OnDevice[llvm::find(OnHost, &Call) - OnHost.begin()]
                                          : nullptr;
}

void onLaunch(CheckContext &Context, const Launch &Call) {
  const PassFacts &Host = Context.Facts.Host, &Pass = Context.Facts.passFor(Context.On.Name);
  const Launch *Counterpart =
      &Pass == &Host || Pass.Launches.empty() || Call.IsFromDevice || Call.IsForAnyCaller
          ? nullptr
          : counterpartOf(Call, Host, Pass);
  std::optional<Mismatch> Found = Counterpart ? compare(Context, Call, *Counterpart) : std::nullopt;
  // A dispatch may offer its launches in another order, or some for other GPUs only.
  auto Agrees = [&](const Launch &Other) {
    return haveSameText(Other, Call) && Other.KernelKey == Call.KernelKey &&
           Other.Callers == Call.Callers && !compare(Context, Call, Other);
  };
  if (!Found || llvm::any_of(Pass.Launches, Agrees) || !Context.mayHold(Call.Reached))
    return;
  Context
      .report(Level::Warning, Call, Call.Where,
              Found->What + (Found->IsConstant ? " is " : " is computed from ") +
                  toText(Found->OnHost) + " on the host, but device code sees %limit")
      .note(Found->SetAt, "it is set here")
      .advise("the architecture's macros are not defined on the host; choose by the device's "
              "properties")
      .Limit = toText(Found->OnDevice);
}

} // namespace

const Check check::ArchDependent{.OnLaunch = onLaunch};

} // namespace launchlint
