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
  for (auto [A, B] : llvm::zip(Host->operands(), Device->operands()))
    if (auto Found = differenceOf(A, B, Depth + 1))
      return Found;
  return std::nullopt;
}

bool compare(CheckContext &Context, const Launch &Call, const llvm::Twine &What,
             const Location &SetAt, const Term *Host, const Term *Device) {
  auto Differs = differenceOf(Host, Device);
  if (!Differs)
    return false;
  Draft &Made =
      Context.report(Level::Warning, Call, Call.Where,
                     What + (Host->isConstant() ? " is " : " is computed from ") +
                         toText(Differs->first) + " on the host, but device code sees %limit");
  Made.Limit = toText(Differs->second);
  Made.note(SetAt, "it is set here")
      .advise("the architecture's macros are not defined on the host; choose by the device's "
              "properties");
  return true;
}

/// Each pass lists a launch once per chain of calls, in the same order.
const Launch *counterpartOf(const Launch &Call, const PassFacts &Host, const PassFacts &Device) {
  auto IsSameText = [&](const Launch &Each) {
    return Each.Where.Line == Call.Where.Line && Each.Where == Call.Where &&
           Each.Spelled == Call.Spelled;
  };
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
  const Launch *Counterpart = &Pass == &Host || Pass.Launches.empty() || Call.IsFromDevice
                                  ? nullptr
                                  : counterpartOf(Call, Host, Pass);
  if (!Counterpart)
    return;
  const Launch &Other = *Counterpart;
  for (auto [Member, What] : {std::pair{&Launch::Block, "block"}, {&Launch::Grid, "grid"}})
    for (unsigned D = 0; D < 3; ++D)
      if (compare(Context, Call, dimensionName(What, D), (Call.*Member).SetAt[D],
                  (Call.*Member).Dim[D], (Other.*Member).Dim[D]))
        return;
  compare(Context, Call, "the dynamic shared size", Call.SharedSetAt, Call.Shared, Other.Shared);
}

} // namespace

const Check check::ArchDependent{.OnLaunch = onLaunch};

} // namespace launchlint
