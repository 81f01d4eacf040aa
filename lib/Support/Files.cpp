#include "Support/Files.h"
#include "Support/Paths.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/raw_ostream.h"
#include <csignal>

using namespace llvm;
namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

namespace launchlint {

Expected<std::vector<FolderEntry>> listFolder(StringRef Folder) {
  std::vector<FolderEntry> Entries;
  std::error_code Failure;
  for (fs::directory_iterator It(Folder, Failure, /*follow_symlinks=*/false), End;
       !Failure && It != End; It.increment(Failure)) {
    fs::file_type Type = It->type();
    Entries.push_back({path::filename(It->path()).str(), Type == fs::file_type::directory_file,
                       Type == fs::file_type::symlink_file});
  }
  if (Failure)
    return errorCodeToError(Failure);
  sort(Entries, [](const FolderEntry &A, const FolderEntry &B) { return A.Name < B.Name; });
  return Entries;
}

static Expected<SourceText> readOpenFile(fs::file_t File, uint64_t MaxBytes) {
  fs::file_status Status;
  if (std::error_code Failure = fs::status(File, Status))
    return errorCodeToError(Failure);
  // A pipe has no size, and may never end.
  constexpr size_t Chunk = 16 << 10;
  std::string Bytes;
  for (size_t Wanted = Status.getSize() + 1; Bytes.size() + Wanted <= MaxBytes + 1;
       Wanted = std::min<size_t>(Chunk, MaxBytes + 1 - std::min(Bytes.size(), MaxBytes))) {
    size_t Had = Bytes.size();
    Bytes.resize(Had + Wanted);
    Expected<size_t> Got = fs::readNativeFile(File, MutableArrayRef(&Bytes[Had], Wanted));
    if (!Got)
      return Got.takeError();
    Bytes.resize(Had + *Got);
    if (*Got == 0 || (fs::is_regular_file(Status) && Bytes.size() == Status.getSize()))
      return decodeSource(Bytes);
  }
  return createStringError("is larger than the limit of " + Twine(MaxBytes >> 20) + " MiB");
}

Expected<SourceText> readText(StringRef Path, uint64_t MaxBytes) {
  if (Path == "-")
    return readOpenFile(fs::getStdinHandle(), MaxBytes);
  fs::file_type Type = fs::get_file_type(Path);
  if (Type == fs::file_type::character_file && Path != "/dev/null")
    return createStringError("is a device, not a file");
  if (!fs::exists(Path) && fs::is_symlink_file(Path))
    return createStringError("is a link to a file that does not exist");
  Expected<fs::file_t> File = fs::openNativeFileForRead(Path);
  if (!File)
    return File.takeError();
  scope_exit Close([&] { std::ignore = fs::closeFile(*File); });
  return readOpenFile(*File, MaxBytes);
}

std::string textOrNothing(StringRef Path) {
  // A `#line` directive can name anything, a pipe too.
  if (!fs::is_regular_file(Path))
    return "";
  return expectedToOptional(readText(Path, MaxSourceBytes)).value_or(SourceText()).Text;
}

static std::error_code writeAll(int Descriptor, StringRef Bytes) {
  raw_fd_ostream OS(Descriptor, /*shouldClose=*/true, /*unbuffered=*/true);
  OS << Bytes;
  OS.close();
  std::error_code Failure = OS.error();
  OS.clear_error();
  return Failure;
}

Error replaceFile(StringRef Path, StringRef Bytes) {
  std::string Real = realPath(Path);
  fs::file_status Old;
  bool Exists = !fs::status(Real, Old);
  int Descriptor = -1;
  if (Exists && !fs::is_regular_file(Old)) {
    std::error_code Failure = fs::openFileForWrite(Real, Descriptor);
    return errorCodeToError(Failure ? Failure : writeAll(Descriptor, Bytes));
  }

  // An interrupt waits until the temporary file is gone.
  sigset_t All, Before;
  sigfillset(&All);
  pthread_sigmask(SIG_BLOCK, &All, &Before);
  scope_exit Resume([&] { pthread_sigmask(SIG_SETMASK, &Before, nullptr); });

  // The folder stays out of the pattern, in which every '%' is replaced.
  SmallString<32> Name;
  fs::createUniquePath(".launchlint-%%%%%%%%%%%%", Name, /*MakeAbsolute=*/false);
  std::string Temporary = joinPath(path::parent_path(Real), Name);
  if (std::error_code Failure = fs::openFileForWrite(Temporary, Descriptor, fs::CD_CreateNew))
    return errorCodeToError(Failure);
  if (Exists) {
    std::ignore = fs::changeFileOwnership(Descriptor, Old.getUser(), Old.getGroup());
    std::ignore = fs::setPermissions(Descriptor, Old.permissions());
  }
  std::error_code Failure = writeAll(Descriptor, Bytes);
  if (!Failure)
    Failure = fs::rename(Temporary, Real);
  if (Failure)
    std::ignore = fs::remove(Temporary);
  return errorCodeToError(Failure);
}

Error errorAt(const Twine &Place, Error Cause) {
  return createStringError(Place + ": " + toString(std::move(Cause)));
}

} // namespace launchlint
