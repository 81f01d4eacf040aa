#include "Resources/Binaries.h"
#include "Resources/AmdCode.h"
#include "Resources/Cuobjdump.h"
#include "Support/Files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/BinaryFormat/Magic.h"
#include "llvm/Object/Archive.h"
#include "llvm/Object/ELF.h"
#include "llvm/Support/FileUtilities.h"

using namespace llvm;
using namespace llvm::object;

namespace launchlint {
namespace {

enum class Format : uint8_t { Other, Elf, Archive, Fatbin, Bundle };

Format formatOf(StringRef Bytes) {
  if (Bytes.starts_with(ELF::ElfMagic))
    return Format::Elf;
  if (isOffloadBundle(Bytes))
    return Format::Bundle;
  file_magic Magic = identify_magic(Bytes);
  if (Magic == file_magic::archive)
    return Format::Archive;
  return Magic == file_magic::cuda_fatbinary ? Format::Fatbin : Format::Other;
}

/// Finds the device code in a file, and hands it to its vendor's reader. A buffer is named after
/// its file, and has no name inside an archive.
struct BinaryReader {
  Error readNvidia(MemoryBufferRef Code, bool IsLinked) {
    if (Cuobjdump.empty())
      return make_error<NoCuobjdump>();
    SmallString<128> Path = Code.getBufferIdentifier();
    FileRemover Copy;
    if (Path.empty()) {
      if (std::error_code Failure = sys::fs::createTemporaryFile("launchlint", "o", Path))
        return errorCodeToError(Failure);
      Copy.setFile(Path);
      if (Error Failure = replaceFile(Path, Code.getBuffer()))
        return Failure;
    }
    auto Found = askCuobjdump(Cuobjdump, Path, IsLinked);
    if (!Found)
      return Found.takeError();
    std::ranges::move(*Found, std::back_inserter(Kernels));
    return Error::success();
  }

  Error readElf(MemoryBufferRef Code) {
    if (getElfArchType(Code.getBuffer()) !=
        std::pair<unsigned char, unsigned char>(ELF::ELFCLASS64, ELF::ELFDATA2LSB))
      return Error::success();
    auto File = ELF64LEFile::create(Code.getBuffer());
    if (!File)
      return File.takeError();
    if (File->getHeader().e_machine == ELF::EM_AMDGPU)
      return readAmdCodeObject(Code.getBuffer(), Kernels);
    if (File->getHeader().e_machine == ELF::EM_CUDA)
      return readNvidia(Code, File->getHeader().e_type != ELF::ET_REL);

    auto Sections = File->sections();
    if (!Sections)
      return Sections.takeError();
    bool IsRelocatable = false;
    for (const ELF64LE::Shdr &Section : *Sections) {
      StringRef Name = expectedToOptional(File->getSectionName(Section)).value_or("");
      if (Name == ".nv_fatbin")
        return readNvidia(Code, /*IsLinked=*/true);
      IsRelocatable |= Name == "__nv_relfatbin";
      if (Name == ".hip_fatbin") {
        auto Bundles = File->getSectionContents(Section);
        return Bundles ? readOffloadBundles(toStringRef(*Bundles), Kernels) : Bundles.takeError();
      }
    }
    return IsRelocatable ? readNvidia(Code, /*IsLinked=*/false) : Error::success();
  }

  Error readArchive(MemoryBufferRef Code) {
    auto Members = Archive::create(Code);
    if (!Members)
      return Members.takeError();
    Error Damage = Error::success();
    for (const Archive::Child &Member : (*Members)->children(Damage)) {
      Expected<StringRef> Bytes = Member.getBuffer();
      if (!Bytes)
        return Bytes.takeError();
      // LLVM takes the size in the header on trust.
      if (!(*Members)->isThin() && Bytes->end() > Code.getBufferEnd())
        return createStringError("it is cut short");
      // The copy is aligned, which a member need not be.
      if (formatOf(*Bytes) != Format::Archive)
        if (Error Failure = read(*MemoryBuffer::getMemBufferCopy(*Bytes)))
          return Failure;
    }
    return Damage;
  }

  Error read(MemoryBufferRef Code) {
    switch (formatOf(Code.getBuffer())) {
    case Format::Elf:
      return readElf(Code);
    case Format::Archive:
      return readArchive(Code);
    case Format::Fatbin:
      return readNvidia(Code, /*IsLinked=*/true);
    case Format::Bundle:
      return readOffloadBundles(Code.getBuffer(), Kernels);
    case Format::Other:
      return Error::success();
    }
    llvm_unreachable("unknown format");
  }

  StringRef Cuobjdump;
  std::vector<ResourceUsage> Kernels;
};

} // namespace

bool isBinary(StringRef Path) {
  constexpr uint64_t LongestMagic = 32;
  if (!sys::fs::is_regular_file(Path))
    return false;
  auto Start = MemoryBuffer::getFileSlice(Path, LongestMagic, 0);
  return Start && formatOf((*Start)->getBuffer()) != Format::Other;
}

Expected<std::vector<ResourceUsage>> readBinary(StringRef Path, StringRef Cuobjdump) {
  auto File = MemoryBuffer::getFile(Path, /*IsText=*/false, /*RequiresNullTerminator=*/false);
  if (!File)
    return errorCodeToError(File.getError());
  BinaryReader Reader{Cuobjdump};
  if (Error Failure = Reader.read(**File))
    return Failure;
  return std::move(Reader.Kernels);
}

} // namespace launchlint
