#include "Driver/Wire.h"
#include "llvm/ADT/bit.h"
#include "llvm/Support/LEB128.h"
#include <ranges>

using namespace llvm;

namespace launchlint {
namespace {

template <typename T, typename Wanted>
concept Is = std::is_same_v<std::remove_const_t<T>, Wanted>;

// Each type's members are bound by position, so that a new one does not compile until it is listed.
#define FIELDS(Type, ...)                                                                          \
  template <Is<Type> T> auto fieldsOf(T &Value) {                                                  \
    auto &[__VA_ARGS__] = Value;                                                                   \
    return std::tie(__VA_ARGS__);                                                                  \
  }
FIELDS(Location, File, Line, Column, Length)
FIELDS(Note, Where, Message)
FIELDS(Edit, Where, Text)
FIELDS(Finding, Check, Severity, Where, Message, Notes, Fix, Targets, Kernel)
FIELDS(SiteCoverage, Where, Spelled, BlockSize)
FIELDS(ParseOutcome, FilesRead, FilesMissed, FoldersListed, Problems, WantedMacro)
FIELDS(CountRange, Least, Most)
FIELDS(BlockDemand, Threads, Registers, SharedBytes, Barriers, Carveout)
FIELDS(KernelRow, Kernel, Where, Target, ArchName, MaxThreads, MinBlocks, MaxClusterBlocks,
       MinBlocksIgnored, RegisterCap, Registers, SpillStores, SpillLoads, StaticShared, Barriers)
FIELDS(LaunchRow, Spelled, Where, Callee, Product, Block, Grid, BlockSize, GridSize, DynamicShared,
       CacheConfig, SharedConfig, BlocksPerSM, Warps, LimitedBy, IsUpperBound, MaxWarps, Demand,
       Multiprocessors, Reasons)
FIELDS(ReportRows, Launches, Kernels)
FIELDS(JobResult, Failure, Findings, Sites, Rows, Parsed)
FIELDS(ParseRequest, File, Overlays, Dialect, Targets, IncludeFolders, SystemIncludeFolders,
       ForcedIncludes, MacroFlags, Standard, ProjectRoot, ToolkitPath, CacheFolder, Shortcuts)
#undef FIELDS

auto fieldsOf(const Target &On) {
  return std::tie(On.Name, On.Suffix, On.EmbedsPtx, On.Multiprocessors, On.Product,
                  On.Limits->Macros);
}
template <typename A, typename B> auto fieldsOf(const std::pair<A, B> &Pair) {
  return std::tie(Pair.first, Pair.second);
}

class Writer {
public:
  template <typename... Ts> std::string encode(const Ts &...Values) {
    (write(Values), ...);
    return std::move(Bytes);
  }

private:
  template <typename T> void write(const std::optional<T> &Value) {
    write(Value.has_value());
    if (Value)
      write(*Value);
  }
  void write(double Value) { write(bit_cast<uint64_t>(Value)); }
  void write(const std::string &Text) {
    write(Text.size());
    OS << Text;
  }
  template <typename T> void write(const T &Value) {
    if constexpr (std::is_scalar_v<T>) {
      encodeULEB128(uint64_t(Value), OS);
    } else if constexpr (std::ranges::range<T>) {
      write(Value.size());
      for (const auto &Item : Value)
        write(Item);
    } else {
      std::apply([&](const auto &...Fields) { (write(Fields), ...); }, fieldsOf(Value));
    }
  }

  std::string Bytes;
  raw_string_ostream OS{Bytes};
};

struct Reader {
  bool read(std::string &Text) {
    size_t Size = 0;
    if (!read(Size) || Size > Rest.size())
      return false;
    Text = Rest.take_front(Size);
    Rest = Rest.drop_front(Size);
    return true;
  }
  template <typename T> bool read(std::vector<T> &Items) {
    size_t Count = 0;
    return read(Count) && Count <= Rest.size() &&
           (Items.resize(Count), all_of(Items, [&](T &Item) { return read(Item); }));
  }
  template <typename T, size_t Size> bool read(std::array<T, Size> &Items) {
    size_t Count = 0;
    return read(Count) && Count == Size && all_of(Items, [&](T &Item) { return read(Item); });
  }
  template <typename T> bool read(std::optional<T> &Value) {
    bool IsThere = false;
    return read(IsThere) && (!IsThere || read(Value.emplace()));
  }
  template <typename T> bool read(T &Value) {
    if constexpr (std::is_scalar_v<T>) {
      unsigned Length = 0;
      const char *Failure = nullptr;
      Value = T(decodeULEB128(Rest.bytes_begin(), &Length, Rest.bytes_end(), &Failure));
      Rest = Rest.substr(Length);
      return !Failure;
    } else {
      return std::apply([&](auto &...Fields) { return (read(Fields) && ...); }, fieldsOf(Value));
    }
  }

  StringRef Rest;
};

} // namespace

std::string encodeResult(const JobResult &Result) { return Writer().encode(Result); }

std::optional<JobResult> decodeResult(StringRef Bytes) {
  Reader In{Bytes};
  if (JobResult Result; In.read(Result) && In.Rest.empty())
    return Result;
  return std::nullopt;
}

std::string encodeJob(const Job &Work) {
  const CheckSettings &Checks = Work.Checks;
  return Writer().encode(Work.Request, Checks.TargetsAreDefaults, Checks.Enabled, Checks.Options,
                         Checks.MaxRegisters, Work.Under->DataDigest, Work.WantsReport);
}

} // namespace launchlint
