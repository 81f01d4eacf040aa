#include "Arch/ArchFields.h"
#include "Arch/Outline.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace launchlint {
namespace {

// The upper limits keep all occupancy arithmetic within 64 bits, and its loops short.
constexpr int64_t Small = 1 << 10, Medium = 1 << 16, Large = 1 << 24, Huge = INT64_MAX;

const ArchField Fields[] = {
    {"generation", &Arch::Generation},
    {"warp_size", &Arch::WarpSize, 1, Small},
    {"threads_per_block", &Arch::MaxThreadsPerBlock, 1, Medium},
    {"block_dims", &Arch::MaxBlockDims, 1, Medium},
    {"grid_dims", &Arch::MaxGridDims, 1, Huge},
    {"reported_grid_dims", &Arch::ReportedGridDims, 1, Huge},
    {"threads_per_grid_dim", &Arch::MaxThreadsPerGridDim, 1, Huge},
    {"threads_per_sm", &Arch::MaxThreadsPerSM, 1, Medium},
    {"blocks_per_sm", &Arch::MaxBlocksPerSM, 1, Medium},
    {"barriers_per_sm", &Arch::BarriersPerSM, 0, Medium},
    {"waves_per_unit", &Arch::MaxWavesPerUnit, 0, Small},
    {"registers_per_sm", &Arch::RegistersPerSM, 1, Large},
    {"registers_per_block", &Arch::RegistersPerBlock, 1, Large},
    {"registers_per_thread", &Arch::MaxRegistersPerThread, 1, Medium},
    {"register_unit", &Arch::RegisterUnit, 1, Medium},
    {"sub_partitions", &Arch::SubPartitions, 1, Small},
    {"cap_sub_partitions", &Arch::CapSubPartitions, 1, Small},
    {"least_register_cap", &Arch::LeastRegisterCap, 0, Medium},
    {"shared_per_sm", &Arch::SharedPerSM, 1, Large},
    {"shared_per_block", &Arch::SharedPerBlock, 1, Large},
    {"shared_per_block_opt_in", &Arch::SharedPerBlockOptIn, 1, Large},
    {"shared_per_block_oversized", &Arch::SharedPerBlockOversized, 0, Large},
    {"static_shared_with_suffix", &Arch::StaticSharedWithSuffix, 0, Large},
    {"shared_reserved_per_block", &Arch::SharedReservedPerBlock, 0, Large},
    {"shared_unit", &Arch::SharedUnit, 1, Medium},
    {"carveouts_kib", &Arch::Carveouts, 0, Large / 1024, 1024},
    {"cluster_portable", &Arch::MaxClusterPortable, 0, Medium},
    {"cluster_non_portable", &Arch::MaxClusterNonPortable, 1, Medium},
    {"clustered_blocks_per_sm", &Arch::MaxClusteredBlocksPerSM, 1, Medium},
    {"cluster_filling", &Arch::MaxFillingCluster, 1, Medium},
    {"suffixes", &Arch::Suffixes},
    {"macros", &Arch::Macros},
    {"macros_a", &Arch::MacrosWithA},
    {"macros_f", &Arch::MacrosWithF},
    {"source", &Arch::Source},
};

Error parse(const ArchField &Field, StringRef Value, int64_t &Into) {
  return parseCount(Value, Field.Least, Field.Most).moveInto(Into);
}

Error parse(const ArchField &Field, StringRef Value, std::optional<int64_t> &Into) {
  Into.reset();
  return Value.empty() ? Error::success() : parse(Field, Value, Into.emplace());
}

Error parse(const ArchField &Field, StringRef Value, std::vector<int64_t> &Into) {
  Into.clear();
  for (const std::string &Item : listItems(Value)) {
    if (Error Problem = parse(Field, Item, Into.emplace_back()))
      return Problem;
    Into.back() *= Field.Scale;
  }
  return Error::success();
}

Error parse(const ArchField &Field, StringRef Value, std::array<int64_t, 3> &Into) {
  std::vector<int64_t> Numbers;
  if (Error Problem = parse(Field, Value, Numbers))
    return Problem;
  if (Numbers.size() != Into.size())
    return createStringError("expected three numbers, as in [1024, 1024, 64]");
  copy(Numbers, Into.begin());
  return Error::success();
}

Error parse(const ArchField &, StringRef Value, std::string &Into) {
  Into = join(listItems(Value), "; ");
  return Error::success();
}

Error parse(const ArchField &, StringRef Value, std::vector<std::string> &Into) {
  Into = listItems(Value);
  for (StringRef Macro : Into) {
    StringRef Name = Macro.split('=').first;
    if (Name.empty() || isDigit(Name.front()) ||
        !all_of(Name, [](char C) { return isAlnum(C) || StringRef("_{}").contains(C); }))
      return createStringError("expected NAME or NAME=VALUE, not '" + Macro + "'");
  }
  return Error::success();
}

} // namespace

ArrayRef<ArchField> archFields() { return Fields; }

Error ArchField::read(StringRef Value, Arch &Into) const {
  return std::visit([&](auto Pointer) { return parse(*this, Value, Into.*Pointer); }, Member);
}

bool ArchField::isMissingIn(const Arch &Limits) const {
  if (const auto *Number = std::get_if<int64_t Arch::*>(&Member))
    return Limits.**Number < Least;
  const auto *Dims = std::get_if<std::array<int64_t, 3> Arch::*>(&Member);
  return Dims && (Limits.**Dims)[0] < Least;
}

Expected<int64_t> parseCount(StringRef Text, int64_t Least, int64_t Most) {
  int64_t Value = 0;
  if (!Text.getAsInteger(10, Value) && Value >= Least && Value <= Most)
    return Value;
  return createStringError("expected a whole number from " + Twine(Least) + " to " + Twine(Most) +
                           ", not '" + join(listItems(Text), ", ") + "'");
}

std::vector<std::string> listItems(StringRef Value) {
  SmallVector<StringRef> Items;
  Value.split(Items, Outline::ListSeparator, -1, /*KeepEmpty=*/false);
  return {Items.begin(), Items.end()};
}

} // namespace launchlint
