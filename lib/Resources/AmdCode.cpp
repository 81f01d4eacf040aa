// The formats are those of LLVM's "User Guide for AMDGPU Backend" and "Clang Offload Bundler".

#include "Resources/AmdCode.h"
#include "llvm/BinaryFormat/MsgPackDocument.h"
#include "llvm/Object/ELF.h"
#include "llvm/Object/OffloadBundle.h"

using namespace llvm;
using namespace llvm::object;

namespace launchlint {
namespace {

constexpr StringLiteral PlainMagic = "__CLANG_OFFLOAD_BUNDLE__", CompressedMagic = "CCOB";
constexpr int64_t BytesPerRegister = 4;

msgpack::DocNode *member(msgpack::DocNode &Map, StringRef Key, msgpack::Type Kind) {
  if (!Map.isMap())
    return nullptr;
  auto Found = Map.getMap().find(Key);
  return Found != Map.getMap().end() && Found->second.getKind() == Kind ? &Found->second : nullptr;
}

StringRef text(msgpack::DocNode &Map, StringRef Key) {
  msgpack::DocNode *Node = member(Map, Key, msgpack::Type::String);
  return Node ? Node->getString() : "";
}

std::optional<int64_t> number(msgpack::DocNode &Map, StringRef Key) {
  msgpack::DocNode *Node = member(Map, Key, msgpack::Type::UInt);
  if (!Node || Node->getUInt() > UINT32_MAX)
    return std::nullopt;
  return Node->getUInt();
}

Error readMetadata(StringRef Blob, std::vector<ResourceUsage> &Kernels) {
  msgpack::Document Metadata;
  if (!Metadata.readFromBlob(Blob, /*Multi=*/false))
    return createStringError("its metadata is damaged");
  // "amdgcn-amd-amdhsa--gfx90a:xnack-"
  StringRef Target = text(Metadata.getRoot(), "amdhsa.target").split("--").second.split(':').first;
  msgpack::DocNode *List = member(Metadata.getRoot(), "amdhsa.kernels", msgpack::Type::Array);
  if (Target.empty() || !List)
    return createStringError("code objects before version 4 are not read");
  for (msgpack::DocNode &Entry : List->getArray()) {
    std::optional<int64_t> Registers = number(Entry, ".vgpr_count");
    if (!Registers)
      continue;
    ResourceUsage &Usage = Kernels.emplace_back(
        ResourceUsage{.Symbol = text(Entry, ".name").str(),
                      .TargetName = Target.str(),
                      .Registers = *Registers,
                      .StaticShared = number(Entry, ".group_segment_fixed_size"),
                      .LocalBytes = number(Entry, ".private_segment_fixed_size"),
                      .IsLinked = true});
    if (std::optional<int64_t> Spilled = number(Entry, ".vgpr_spill_count"))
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
