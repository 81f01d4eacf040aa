#include "Driver/Wire.h"
#include "Frontend/RequestFields.h"
#include "Report/RowFields.h"
#include "llvm/ADT/bit.h"
#include "llvm/Support/LEB128.h"
#include <ranges>

using namespace llvm;

namespace launchlint {

LAUNCHLINT_FIELDS(Location, File, Line, Column, Length)
LAUNCHLINT_FIELDS(Note, Where, Message)
LAUNCHLINT_FIELDS(Edit, Where, Text)
LAUNCHLINT_FIELDS(Finding, Check, Severity, Where, Message, Notes, Fix, Targets, Kernel)
LAUNCHLINT_FIELDS(SiteCoverage, Where, Spelled, BlockSize)
LAUNCHLINT_FIELDS(ParseOutcome, FilesRead, FilesMissed, FoldersListed, Problems, WantedMacro)
LAUNCHLINT_FIELDS(JobResult, Failure, Findings, Sites, Rows, Parsed, Warnings)

namespace {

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
                         Checks.MaxRegisters, Work.Under->DataDigest, Work.Resources.Digest,
                         Work.WantsReport);
}

} // namespace launchlint
