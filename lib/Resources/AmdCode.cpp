// The formats are those of LLVM's "User Guide for AMDGPU Backend" and "Clang Offload Bundler".

#include "Resources/AmdCode.h"
#include "llvm/BinaryFormat/MsgPackReader.h"
#include "llvm/Object/ELF.h"
#include "llvm/Object/OffloadBundle.h"
#include "llvm/Support/JSON.h"

using namespace llvm;
using namespace llvm::object;

namespace launchlint {
namespace {

constexpr StringLiteral PlainMagic = "__CLANG_OFFLOAD_BUNDLE__", CompressedMagic = "CCOB";
constexpr int64_t BytesPerRegister = 4;

/// The next value, with null for the kinds that are of no use here; absent if it is damaged.
/// msgpack::Document would do, but crashes on a key that is a list.
std::optional<json::Value> nextValue(msgpack::Reader &In, unsigned Depth = 0) {
  constexpr unsigned Deepest = 16;
  msgpack::Object Next;
  if (Depth > Deepest || !expectedToOptional(In.read(Next)).value_or(false))
    return std::nullopt;
  if (Next.Kind == msgpack::Type::UInt && Next.UInt <= UINT32_MAX)
    return int64_t(Next.UInt);
  if (Next.Kind == msgpack::Type::String && json::isUTF8(Next.Raw))
    return Next.Raw;
  bool IsMap = Next.Kind == msgpack::Type::Map;
  if (!IsMap && Next.Kind != msgpack::Type::Array)
    return nullptr;

  json::Array Items;
  while (Items.size() < Next.Length * (IsMap ? 2 : 1)) {
    std::optional<json::Value> Item = nextValue(In, Depth + 1);
    if (!Item)
      return std::nullopt;
    Items.push_back(std::move(*Item));
  }
  if (!IsMap)
    return Items;
  json::Object Members;
  for (size_t At = 0; At < Items.size(); At += 2)
    Members[Items[At].getAsString().value_or("")] = std::move(Items[At + 1]);
  return Members;
}

Error readMetadata(StringRef Blob, std::vector<ResourceUsage> &Kernels) {
  msgpack::Reader In(Blob);
  json::Value Metadata = nextValue(In).value_or(nullptr);
  const json::Object *Root = Metadata.getAsObject();
  if (!Root || !Root->getArray("amdhsa.kernels"))
    return createStringError("its metadata is damaged");
  // "amdgcn-amd-amdhsa--gfx90a:xnack-"
  StringRef Target =
      Root->getString("amdhsa.target").value_or("").split("--").second.split(':').first;
  if (Target.empty())
    return createStringError("code objects before version 4 are not read");
  for (const json::Value &Item : *Root->getArray("amdhsa.kernels")) {
    const json::Object *Entry = Item.getAsObject();
    std::optional<int64_t> Registers = Entry ? Entry->getInteger(".vgpr_count") : std::nullopt;
    if (!Registers)
      continue;
    ResourceUsage &Usage = Kernels.emplace_back(
        ResourceUsage{.Symbol = Entry->getString(".name").value_or("").str(),
                      .TargetName = Target.str(),
                      .Registers = *Registers,
                      .StaticShared = Entry->getInteger(".group_segment_fixed_size"),
                      .LocalBytes = Entry->getInteger(".private_segment_fixed_size"),
                      .IsLinked = true});
    if (std::optional<int64_t> Spilled = Entry->getInteger(".vgpr_spill_count"))
      Usage.SpillStores = *Spilled * BytesPerRegister;
  }
  return Error::success();
}

/// These two return the size of the bundle that the bytes begin with.
Expected<size_t> readPlainBundle(StringRef Bytes, std::vector<ResourceUsage> &Kernels) {
  auto Bundle = OffloadBundleFatBin::create({Bytes, ""}, /*SectionOffset=*/0, "");
  if (!Bundle)
    return Bundle.takeError();
  size_t End = PlainMagic.size();
  for (const OffloadBundleEntry &Entry : (*Bundle)->getEntries()) {
    StringRef Code = Bytes.substr(Entry.Offset, Entry.Size);
    if (Code.size() != Entry.Size)
      return createStringError("it is cut short");
    End = std::max<size_t>(End, Code.end() - Bytes.begin());
    if (StringRef(Entry.ID).contains("-amdgcn-") && Code.starts_with(ELF::ElfMagic))
      if (Error Failure = readAmdCodeObject(Code, Kernels))
        return Failure;
  }
  return End;
}

Expected<size_t> readCompressedBundle(StringRef Bytes, std::vector<ResourceUsage> &Kernels) {
  auto Header = CompressedOffloadBundle::CompressedBundleHeader::tryParse(Bytes);
  if (!Header)
    return Header.takeError();
  size_t Size = Header->FileSize.value_or(Bytes.size());
  // Room for the result is allocated before anything is checked.
  if (Size == 0 || Size > Bytes.size() || Header->UncompressedFileSize > UINT32_MAX)
    return createStringError("its compressed code is damaged");
  auto Plain = CompressedOffloadBundle::decompress(
      *MemoryBuffer::getMemBuffer(Bytes.take_front(Size), "", /*RequiresNullTerminator=*/false));
  if (!Plain)
    return Plain.takeError();
  if (Error Failure = readPlainBundle((*Plain)->getBuffer(), Kernels).takeError())
    return Failure;
  return Size;
}

} // namespace

bool isOffloadBundle(StringRef Bytes) {
  return Bytes.starts_with(PlainMagic) || Bytes.starts_with(CompressedMagic);
}

Error readOffloadBundles(StringRef Bytes, std::vector<ResourceUsage> &Kernels) {
  // The linker joins each object's bundle, with zeros between them.
  for (size_t Size = 0; isOffloadBundle(Bytes); Bytes = Bytes.substr(Size).ltrim('\0')) {
    auto *Read = Bytes.starts_with(PlainMagic) ? readPlainBundle : readCompressedBundle;
    if (Error Failure = Read(Bytes, Kernels).moveInto(Size))
      return Failure;
  }
  return Error::success();
}

Error readAmdCodeObject(StringRef Bytes, std::vector<ResourceUsage> &Kernels) {
  // Bundles need not keep their contents aligned.
  std::unique_ptr<MemoryBuffer> Aligned = MemoryBuffer::getMemBufferCopy(Bytes);
  auto File = ELF64LEFile::create(Aligned->getBuffer());
  if (!File)
    return File.takeError();
  auto Sections = File->sections();
  if (!Sections)
    return Sections.takeError();
  for (const ELF64LE::Shdr &Section : *Sections) {
    if (Section.sh_type != ELF::SHT_NOTE)
      continue;
    StringRef Metadata;
    Error Damage = Error::success();
    for (const ELF64LE::Note &Note : File->notes(Section, Damage))
      if (Note.getName() == "AMDGPU" && Note.getType() == ELF::NT_AMDGPU_METADATA)
        Metadata = Note.getDescAsStringRef(std::max<size_t>(Section.sh_addralign, 4));
    if (Damage)
      return Damage;
    if (!Metadata.empty())
      return readMetadata(Metadata, Kernels);
  }
  return Error::success();
}

} // namespace launchlint
