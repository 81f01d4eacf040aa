#include "Library/Runtime.h"
#include "Interpret/Recorder.h"
#include "Interpret/Refusals.h"
#include "Library/Launches.h"
#include "models/calls.h"

namespace launchlint {
namespace {

/// One property as a field of `cudaDeviceProp`, and as the ends of its attributes' names, which
/// differ between the runtime, the driver and HIP only in their prefix and their case.
struct PropertyNames {
  DeviceProperty Property;
  llvm::StringLiteral Field, Attribute, OtherAttribute = "";
};

constexpr PropertyNames Properties[] = {
    {DeviceProperty::Major, "major", "computecapabilitymajor"},
    {DeviceProperty::Minor, "minor", "computecapabilityminor"},
    {DeviceProperty::WarpSize, "warpSize", "warpsize"},
    {DeviceProperty::MaxThreadsPerBlock, "maxThreadsPerBlock", "maxthreadsperblock"},
    {DeviceProperty::MaxBlockX, "maxThreadsDim", "maxblockdimx"},
    {DeviceProperty::MaxBlockY, "maxThreadsDim", "maxblockdimy"},
    {DeviceProperty::MaxBlockZ, "maxThreadsDim", "maxblockdimz"},
    {DeviceProperty::MaxGridX, "maxGridSize", "maxgriddimx"},
    {DeviceProperty::MaxGridY, "maxGridSize", "maxgriddimy"},
    {DeviceProperty::MaxGridZ, "maxGridSize", "maxgriddimz"},
    {DeviceProperty::MaxThreadsPerSM, "maxThreadsPerMultiProcessor", "maxthreadspermultiprocessor"},
    {DeviceProperty::MaxBlocksPerSM, "maxBlocksPerMultiProcessor", "maxblockspermultiprocessor"},
    {DeviceProperty::RegistersPerBlock, "regsPerBlock", "maxregistersperblock"},
    {DeviceProperty::RegistersPerSM, "regsPerMultiprocessor", "maxregisterspermultiprocessor"},
    {DeviceProperty::SharedPerBlock, "sharedMemPerBlock", "maxsharedmemoryperblock"},
    {DeviceProperty::SharedPerBlockOptIn, "sharedMemPerBlockOptin", "maxsharedmemoryperblockoptin",
     "sharedmemperblockoptin"},
    {DeviceProperty::SharedPerSM, "sharedMemPerMultiprocessor", "maxsharedmemorypermultiprocessor"},
    {DeviceProperty::SharedReservedPerBlock, "reservedSharedMemPerBlock",
     "reservedsharedmemoryperblock"},
    {DeviceProperty::Multiprocessors, "multiProcessorCount", "multiprocessorcount"},
    {DeviceProperty::HasClusters, "clusterLaunch", "clusterlaunch"},
};

constexpr std::pair<llvm::StringLiteral, Setting> Settings[] = {
    {"maxdynamicsharedmemorysize", Setting::MaxDynamicShared},
    {"maxdynamicsharedsizebytes", Setting::MaxDynamicShared},
    {"preferredsharedmemorycarveout", Setting::Carveout},
    {"nonportableclustersizeallowed", Setting::NonPortableCluster},
    {"attributesharedmemorymode", Setting::SharedMode},
    {"requiredclusterwidth", Setting::ClusterWidth},
    {"requiredclusterheight", Setting::ClusterHeight},
    {"requiredclusterdepth", Setting::ClusterDepth},
};

/// A function that sets an attribute of a kernel, and the positions of its arguments. The value
/// follows the attribute.
struct Setter {
  llvm::StringLiteral Name;
  size_t Kernel, Attribute;
  std::optional<size_t> Device;
};
constexpr Setter Setters[] = {{"FuncSetAttribute", 0, 1, std::nullopt},
                              {"KernelSetAttributeForDevice", 0, 1, 3},
                              {"KernelSetAttribute", 2, 0, 3}};

/// The function's name without `cuda`, `hip` or `cu`; empty if it has none of them.
StringRef withoutVendor(StringRef Name) {
  return Name.consume_front("cuda") || Name.consume_front("hip") || Name.consume_front("cu") ? Name
                                                                                             : "";
}

class Runtime : LibraryModel {
public:
  using LibraryModel::LibraryModel;

  const Value *call(const Call &Made);

private:
  void storeThrough(const Call &Made, size_t Argument, const Term *New);
  std::string enumeratorAt(const Call &Made, size_t Position);
  const Value *setAttribute(const Call &Made, const Setter &Form);
  const Value *queryOccupancy(const Call &Made);
};

void Runtime::storeThrough(const Call &Made, size_t Argument, const Term *New) {
  Run.store(Store.dereference(Run.load(Made.Arguments[Argument])), Make.number(New), Made.Site->At);
}

std::string Runtime::enumeratorAt(const Call &Made, size_t Position) {
  const ir::Node *Written = Made.Written[Position];
  return enumeratorName(Run.load(Made.Arguments[Position]), Written->Type, Written);
}

const Value *Runtime::call(const Call &Made) {
  if (Made.Name == "warp_size" && Made.Callee && Made.Callee->Library == "at")
    return Make.number(Terms.device(DeviceProperty::WarpSize));
  StringRef Name = withoutVendor(Made.Name);
  if (isOneOf(Name, {"GetLastError", "PeekAtLastError"}) && !Made.Object)
    return Run.refusals().lastError(/*Clears=*/Name == "GetLastError");
  if (Run.TrialGpus && models::GpuCounters.matches(Made.Name) && Made.Arguments.size() == 1) {
    storeThrough(Made, 0, Terms.constant(Run.TrialGpus, IntType));
    return Make.status();
  }
  if (Name.empty() || Made.Object || Made.Arguments.size() < 2 || Made.Written.size() < 2)
    return nullptr;
  if (Name.starts_with("Occupancy"))
    return queryOccupancy(Made);
  if (Name == "FuncSetCacheConfig") {
    Run.recorder().set(Run.load(Made.Arguments[0]), Setting::CacheConfig,
                       Make.term(Run.load(Made.Arguments[1]), IntType), Made.Site);
    return Make.status();
  }
  if (Name == "GetFuncBySymbol" || Name == "GetKernel" || Name == "KernelGetFunction") {
    Run.store(Store.dereference(Run.load(Made.Arguments[0])), Run.load(Made.Arguments[1]),
              Made.Site->At);
    return Make.status();
  }
  if (Made.Arguments.size() < 3)
    return nullptr;
  for (const Setter &Form : Setters)
    if (Name == Form.Name && Form.Device.value_or(0) < Made.Arguments.size())
      return setAttribute(Made, Form);
  if (Name == "GraphKernelNodeSetAttribute")
    return setNodeAttribute(Run, Made);
  if (Name == "DeviceGetAttribute") {
    std::string Attribute = enumeratorAt(Made, 1);
    for (const PropertyNames &Each : Properties)
      for (StringRef Ending : {Each.Attribute, Each.OtherAttribute})
        if (!Ending.empty() && StringRef(Attribute).ends_with(Ending)) {
          storeThrough(Made, 0, Terms.device(Each.Property));
          return Make.status();
        }
  }
  return nullptr;
}

const Value *Runtime::setAttribute(const Call &Made, const Setter &Form) {
  auto NumberAt = [&](size_t Position) {
    return Make.term(Run.load(Made.Arguments[Position]), IntType);
  };
  const Value *Kernel = Run.load(Made.Arguments[Form.Kernel]);
  std::string Name = enumeratorAt(Made, Form.Attribute);
  const auto *Known = llvm::find_if(
      Settings, [&](const auto &Each) { return StringRef(Name).ends_with(Each.first); });
  if (Known == std::end(Settings)) {
    // The number of a newer toolkit's first attribute is this toolkit's end mark.
    if (Name.empty() || StringRef(Name).ends_with("attributemax"))
      Run.recorder().set(Kernel, Setting::MaxDynamicShared, nullptr, Made.Site);
    return Make.status();
  }
  const Term *Given = NumberAt(Form.Attribute + 1);
  Run.recorder().set(Kernel, Known->second, Given, Made.Site,
                     Form.Device ? NumberAt(*Form.Device) : nullptr);
  if (Known->second != Setting::MaxDynamicShared)
    return Make.status();
  return Run.refusals().noteOptIn(Run.recorder().kernelKey(Kernel), Given);
}

const Value *Runtime::queryOccupancy(const Call &Made) {
  constexpr Number MaxThreads = 1024, MaxBlocksPerSM = 64;
  auto Valid = [&](StringRef Name, Number Least, Number Most, const Lineage *Asked = nullptr) {
    return Terms.symbol({.Origin = Symbol::Valid,
                         .Name = Name.str(),
                         .Reason = "is chosen by " + Made.Name.str(),
                         .Least = Least,
                         .Most = Most,
                         .From = Asked},
                        IntType);
  };
  // A test of the answer is a test of whether this configuration fits.
  auto AskedAfter = [&](size_t Answers) {
    const Lineage *Asked = nullptr;
    for (const Value *Argument : llvm::drop_begin(Made.Arguments, Answers))
      Asked = Terms.join(Asked, Make.lineageOf(Argument));
    return Asked;
  };
  if (Made.Name.contains("MaxActiveBlocksPerMultiprocessor")) {
    storeThrough(Made, 0, Valid("the blocks per SM", 0, MaxBlocksPerSM, AskedAfter(1)));
    return Make.status();
  }
  if (!Made.Name.contains("MaxPotentialBlockSize"))
    return nullptr;
  size_t LimitAt = Made.Name.starts_with("cuOccupancy") ? 5 : 4;
  // Both answers are 0 if the shared memory does not fit.
  const auto *Bytes = LimitAt <= Made.Arguments.size()
                          ? dyn_cast<NumberValue>(Run.load(Made.Arguments[LimitAt - 1]))
                          : nullptr;
  constexpr Number AlwaysFits = 48 << 10;
  bool MayNotFit = Bytes && !(Bytes->Is->isConstant() && Bytes->Is->Value <= AlwaysFits);
  const Lineage *Asked = MayNotFit ? AskedAfter(2) : nullptr;
  const Term *Threads = Valid("the block size", !MayNotFit, MaxThreads, Asked);
  if (LimitAt < Made.Arguments.size()) {
    const Term *Limit = Make.term(Run.load(Made.Arguments[LimitAt]), IntType);
    if (Limit->isConstant() && Limit->Value > 0)
      Threads = Terms.binary(Op::Min, Threads, Limit);
  }
  storeThrough(Made, 0, Valid("the grid size", !MayNotFit, IntType.max(), Asked));
  storeThrough(Made, 1, Threads);
  return Make.status();
}

} // namespace

const Value *callRuntime(Machine &Run, const Call &Made) { return Runtime(Run).call(Made); }

std::string enumeratorName(const Value *Held, const ir::Type *Type, const ir::Node *Written) {
  StringRef Name;
  const ir::Enum *Enum = Type->Enum;
  const auto *Known = dyn_cast<NumberValue>(Held);
  if (Enum && Known && Known->Is->isConstant()) {
    for (const ir::Enumerator &Each : *Enum->Enumerators)
      if (Name.empty() && Known->Is->is(Each.Value))
        Name = Each.Name;
  } else if (Written && Written->IsBroken) {
    Name = nameIn(withoutCasts(Written));
  }
  std::string Plain = Name.lower();
  llvm::erase(Plain, '_');
  return Plain;
}

const Value *deviceField(Values &Make, StringRef Class, StringRef Field) {
  if (Class != "cudaDeviceProp" && !Class.starts_with("hipDeviceProp_t"))
    return nullptr;
  llvm::SmallVector<const Value *, 3> Known;
  for (const PropertyNames &Each : Properties)
    if (Each.Field == Field)
      Known.push_back(Make.number(Make.Terms.device(Each.Property)));
  if (Known.size() > 1)
    return Make.array(Known, Make.zero(), int64_t(Known.size()));
  return Known.empty() ? nullptr : Known.front();
}

} // namespace launchlint
