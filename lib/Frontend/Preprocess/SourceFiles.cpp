#include "Frontend/Preprocess/SourceFiles.h"
#include "Frontend/Preprocess/BuiltinHeaders.h"
#include "Support/Files.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;
using sys::fs::file_type;

namespace launchlint {
namespace {

class LoadedFile : public vfs::File {
public:
  LoadedFile(vfs::Status Status, StringRef Text) : Status(std::move(Status)), Text(Text) {}

  ErrorOr<vfs::Status> status() override { return Status; }
  ErrorOr<std::unique_ptr<MemoryBuffer>> getBuffer(const Twine &, int64_t, bool NeedsTerminator,
                                                   bool) override {
    return MemoryBuffer::getMemBuffer(Text, Status.getName(), NeedsTerminator);
  }
  std::error_code close() override { return {}; }

private:
  vfs::Status Status;
  StringRef Text;
};

vfs::Status madeUpStatus(StringRef Path, file_type Type, uint64_t Size = 0) {
  sys::fs::UniqueID Identity(UINT64_MAX, xxh3_64bits(Path));
  return {Path, Identity, {}, 0, 0, Size, Type, sys::fs::all_read};
}

std::string withoutDots(StringRef Path) {
  SmallString<256> Plain(Path);
  sys::path::remove_dots(Plain, /*remove_dot_dot=*/true);
  return std::string(Plain);
}

} // namespace

SourceFiles::SourceFiles(const std::map<std::string, std::string> &Overlays)
    : ProxyFileSystem(vfs::createPhysicalFileSystem()), Overlays(Overlays) {}

void SourceFiles::decode(std::unique_ptr<MemoryBuffer> Bytes, Entry &Into) {
  if (!isPlainText(Bytes->getBuffer())) {
    Expected<SourceText> Source = decodeSource(Bytes->getBuffer());
    if (!Source)
      Into.Problem = toString(Source.takeError());
    Bytes = MemoryBuffer::getMemBufferCopy(Into.Problem.empty() ? Source->Text : "");
  }
  Into.Storage = std::move(Bytes);
  Into.Text = Into.Storage->getBuffer();
  Into.Status = vfs::Status::copyWithNewSize(*Into.Status, Into.Text.size());
}

void SourceFiles::loadBuiltin(StringRef Path, Entry &Into) {
  std::string Plain = withoutDots(Path);
  if (builtin::isFolder(Plain)) {
    Into.Status = madeUpStatus(Plain, file_type::directory_file);
  } else if (std::optional<std::string> Text = builtin::file(Plain)) {
    Into.Status = madeUpStatus(Plain, file_type::regular_file);
    decode(MemoryBuffer::getMemBufferCopy(*Text), Into);
  }
}

void SourceFiles::loadFromDisk(StringRef Path, Entry &Into) {
  Into.Status = getUnderlyingFS().status(Path);
  if (!Into.Status) {
    Asked.Missed.emplace(Path);
    return;
  }
  if (Into.Status->isDirectory())
    return;
  Asked.Read.emplace(Path);
  if (!Into.Status->isRegularFile()) {
    Into.Problem = "is not a regular file";
  } else if (Into.Status->getSize() > MaxSourceBytes) {
    Into.Problem = formatv("is larger than the limit of {0} MiB", MaxSourceBytes >> 20);
  } else if (auto Bytes = getUnderlyingFS().getBufferForFile(Path, -1, true, /*IsVolatile=*/true)) {
    return decode(std::move(*Bytes), Into);
  } else {
    Into.Problem = "cannot be read: " + Bytes.getError().message();
  }
  Into.Status = madeUpStatus(Path, file_type::regular_file);
  Into.Text = "";
}

SourceFiles::Entry &SourceFiles::entry(StringRef Path) {
  auto [Slot, IsNew] = Entries.try_emplace(Path);
  Entry &Found = Slot->second;
  if (!IsNew)
    return Found;
  if (builtin::contains(Path)) {
    loadBuiltin(Path, Found);
    return Found;
  }
  std::string Plain = Overlays.empty() ? "" : withoutDots(Path);
  if (auto Overlay = Overlays.find(Plain); Overlay != Overlays.end()) {
    Asked.Read.insert(Plain);
    Found.Status = madeUpStatus(Plain, file_type::regular_file);
    decode(MemoryBuffer::getMemBufferCopy(Overlay->second), Found);
    return Found;
  }
  loadFromDisk(Path, Found);
  auto HoldsIt = [&](const auto &Overlay) { return Overlay.first.starts_with(Plain + "/"); };
  if (!Found.Status && any_of(Overlays, HoldsIt))
    Found.Status = madeUpStatus(Plain, file_type::directory_file);
  return Found;
}

ErrorOr<vfs::Status> SourceFiles::status(const Twine &Path) {
  SmallString<256> Storage;
  const Entry &Found = entry(Path.toStringRef(Storage));
  return Found.Status ? vfs::Status::copyWithNewName(*Found.Status, Path) : Found.Status;
}

ErrorOr<std::unique_ptr<vfs::File>> SourceFiles::openFileForRead(const Twine &Path) {
  ErrorOr<vfs::Status> Status = status(Path);
  if (!Status)
    return std::errc::no_such_file_or_directory;
  if (Status->isDirectory())
    return std::errc::is_a_directory;
  return std::make_unique<LoadedFile>(*Status, entry(Status->getName()).Text);
}

Expected<StringRef> SourceFiles::text(StringRef Path) {
  const Entry &Found = entry(Path);
  if (!Found.Status)
    return createStringError("cannot be read: " + Found.Status.getError().message());
  if (Found.Status->isDirectory())
    return createStringError("is a folder");
  if (!Found.Problem.empty())
    return createStringError(Found.Problem);
  return Found.Text;
}

bool SourceFiles::isFile(const Twine &Path) {
  ErrorOr<vfs::Status> Status = status(Path);
  return Status && !Status->isDirectory();
}

bool SourceFiles::isFolder(const Twine &Path) {
  ErrorOr<vfs::Status> Status = status(Path);
  return Status && Status->isDirectory();
}

std::vector<std::string> SourceFiles::list(StringRef Folder) {
  std::vector<std::string> Paths;
  if (!isFolder(Folder))
    return Paths;
  Asked.Listed.emplace(Folder);
  std::error_code Failure;
  for (auto It = dir_begin(Folder, Failure); !Failure && It != vfs::directory_iterator();
       It.increment(Failure))
    Paths.emplace_back(It->path());
  sort(Paths);
  return Paths;
}

void SourceFiles::addBinary(StringRef Path, StringRef Bytes) {
  Entry &Added = Entries[Path];
  Added.Status = madeUpStatus(Path, file_type::regular_file, Bytes.size());
  Added.Text = Bytes;
}

void SourceFiles::redirect(StringRef Path, StringRef BuiltinPath) {
  Entry &Added = Entries[Path];
  Added.Status = madeUpStatus(Path, file_type::regular_file);
  decode(MemoryBuffer::getMemBufferCopy(("#include \"" + BuiltinPath + "\"\n").str()), Added);
}

} // namespace launchlint
