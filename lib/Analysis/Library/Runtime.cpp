#include "Analysis/Library/Runtime.h"
#include "Analysis/Library/Launches.h"
#include "Analysis/Recorder.h"
#include "Analysis/Refusals.h"

using namespace clang;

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

class Runtime : Extension {
public:
  using Extension::Extension;

  const Value *call(const Call &Made);

private:
  void storeThrough(const Call &Made, size_t Argument, const Term *New);
  std::string enumeratorAt(const Call &Made, size_t Position);
  const Value *setAttribute(const Call &Made, const Setter &Form);
  const Value *queryOccupancy(const Call &Made);
};

void Runtime::storeThrough(const Call &Made, size_t Argument, const Term *New) {
  Run.store(Store.dereference(Run.load(Made.Arguments[Argument])), Make.number(New),
            Made.Site->getBeginLoc());
}

std::string Runtime::enumeratorAt(const Call &Made, size_t Position) {
  const Expr *Written = Made.Written[Position];
  return enumeratorName(Run, Run.load(Made.Arguments[Position]), Written->getType(), Written);
}

const Value *Runtime::call(const Call &Made) {
  StringRef Name = withoutVendor(Made.Name);
  if (isOneOf(Name, {"GetLastError", "PeekAtLastError"}) && !Made.Object)
    return Run.Errors->lastError(/*Clears=*/Name == "GetLastError");
  if (Name.empty() || Made.Object || Made.Arguments.size() < 2 || Made.Written.size() < 2)
    return nullptr;
  if (Name.starts_with("Occupancy"))
    return queryOccupancy(Made);
  if (Name == "FuncSetCacheConfig") {
    Run.Record->set(Run.load(Made.Arguments[0]), Setting::CacheConfig,
                    Make.term(Run.load(Made.Arguments[1]), IntType), Made.Site);
    return runtimeStatus(Make);
  }
  if (Name == "GetFuncBySymbol" || Name == "GetKernel" || Name == "KernelGetFunction") {
    Run.store(Store.dereference(Run.load(Made.Arguments[0])), Run.load(Made.Arguments[1]),
              Made.Site->getBeginLoc());
    return runtimeStatus(Make);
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
          return runtimeStatus(Make);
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
      Run.Record->set(Kernel, Setting::MaxDynamicShared, nullptr, Made.Site);
    return runtimeStatus(Make);
  }
  const Term *Given = NumberAt(Form.Attribute + 1);
  Run.Record->set(Kernel, Known->second, Given, Made.Site,
                  Form.Device ? NumberAt(*Form.Device) : nullptr);
  if (Known->second != Setting::MaxDynamicShared)
    return runtimeStatus(Make);
  return Run.Errors->noteOptIn(Run.Record->kernelKey(Kernel), Given);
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
  if (Made.Name.contains("MaxActiveBlocksPerMultiprocessor")) {
    // A test of the answer is a test of whether this configuration fits.
    const Lineage *Asked = nullptr;
    for (const Value *Argument : llvm::drop_begin(Made.Arguments))
      Asked = Terms.join(Asked, Make.lineageOf(Argument));
    storeThrough(Made, 0, Valid("the blocks per SM", 0, MaxBlocksPerSM, Asked));
    return runtimeStatus(Make);
  }
  if (!Made.Name.contains("MaxPotentialBlockSize"))
    return nullptr;
  const Term *Threads = Valid("the block size", 1, MaxThreads);
  size_t LimitAt = Made.Name.starts_with("cuOccupancy") ? 5 : 4;
  if (LimitAt < Made.Arguments.size()) {
    const Term *Limit = Make.term(Run.load(Made.Arguments[LimitAt]), IntType);
    if (Limit->isConstant() && Limit->Value > 0)
      Threads = Terms.binary(Op::Min, Threads, Limit);
  }
  storeThrough(Made, 0, Valid("the grid size", 1, IntType.max()));
  storeThrough(Made, 1, Threads);
  return runtimeStatus(Make);
}

} // namespace

const Value *callRuntime(Evaluator &Run, const Call &Made) { return Runtime(Run).call(Made); }

std::string enumeratorName(Evaluator &Run, const Value *Held, QualType Type, const Expr *Written) {
  StringRef Name;
  const EnumDecl *Enum = Type.isNull() ? nullptr : Type->getAsEnumDecl();
  const auto *Known = dyn_cast<NumberValue>(Held);
  if (Enum && Known && Known->Is->isConstant()) {
    for (const EnumConstantDecl *Each : Enum->enumerators())
      if (Name.empty() && Known->Is->is(Each->getInitVal().getExtValue()))
        Name = nameOf(Each);
  } else if (Written && Written->containsErrors()) {
    Name = Run.describe(Written);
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

const Value *runtimeStatus(Values &Make) {
  constexpr Number LargestCode = 10000;
  return Make.number(Make.Terms.symbol({.Origin = Symbol::Status,
                                        .Name = "a runtime call",
                                        .Reason = "may fail",
                                        .Least = 0,
                                        .Most = LargestCode},
                                       UnsignedType));
}

} // namespace launchlint
