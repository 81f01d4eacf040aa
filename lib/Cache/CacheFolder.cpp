#include "Cache/CacheFolder.h"
#include "Support/Files.h"
#include "Support/Paths.h"
#include "Support/Stamps.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MathExtras.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include <unistd.h>

using namespace llvm;
namespace fs = llvm::sys::fs;

namespace launchlint {

static constexpr std::chrono::seconds TrimInterval(10);

std::string CacheFolder::usualPlace() {
  SmallString<128> Place;
  // The XDG specification has an empty or relative value ignored.
  if (sys::path::cache_directory(Place) && sys::path::is_absolute(Place))
    return joinPath(Place, "launchlint");
  return sys::path::home_directory(Place) ? joinPath(Place, ".cache/launchlint") : "";
}

Expected<CacheFolder> CacheFolder::open(StringRef Place, uint64_t Megabytes) {
  if (Place.empty())
    return createStringError("there is no home folder");
  CacheFolder Cache(joinPath(Place, "store.v1"), SaturatingMultiply<uint64_t>(Megabytes, 1 << 20));
  std::error_code Failure = fs::create_directories(Cache.Root, true, fs::owner_all);
  fs::file_status Status;
  if (!Failure)
    Failure = fs::status(Cache.Root, Status, /*follow=*/false);
  if (Failure)
    return errorAt(Place, errorCodeToError(Failure));
  if (!fs::is_directory(Status) || Status.getUser() != geteuid() ||
      (Status.permissions() & (fs::group_write | fs::others_write)))
    return createStringError(Cache.Root + " is not private to this user");

  // These keep git, backup tools and launchlint itself out of a cache inside a checkout.
  for (auto [Name, Text] :
       {std::pair("CACHEDIR.TAG", "Signature: 8a477f597d28d172789f06886806bc55\n"),
        std::pair(".gitignore", "*\n")})
    if (std::string Path = joinPath(Cache.Root, Name); !fs::exists(Path))
      consumeError(replaceFile(Path, Text));
  for (const std::string &Folder : {Cache.results(), Cache.headers()})
    std::ignore = fs::create_directory(Folder, true, fs::owner_all);
  return Cache;
}

std::string CacheFolder::results() const { return joinPath(Root, "results"); }
std::string CacheFolder::headers() const { return joinPath(Root, "headers"); }
bool CacheFolder::isWritable() const { return fs::can_write(headers()); }

void CacheFolder::trim() const {
  struct Entry {
    sys::TimePoint<> Used;
    uint64_t Bytes;
    std::string Path;
  };
  std::vector<Entry> Entries;
  uint64_t Total = 0;
  for (const std::string &Folder : {results(), headers()}) {
    std::error_code Failure;
    for (fs::recursive_directory_iterator It(Folder, Failure, /*follow_symlinks=*/false), End;
         !Failure && It != End; It.increment(Failure)) {
      ErrorOr<fs::basic_file_status> Status = It->status();
      if (!Status || !fs::is_regular_file(*Status))
        continue;
      constexpr uint64_t DiskBlock = 4096;
      Entries.push_back({std::max(Status->getLastAccessedTime(), Status->getLastModificationTime()),
                         alignTo(Status->getSize(), DiskBlock), It->path()});
      Total += Entries.back().Bytes;
    }
  }
  sort(Entries, [](const Entry &A, const Entry &B) { return A.Used < B.Used; });
  for (const Entry &Oldest : Entries)
    if (Total > MaxBytes && !fs::remove(Oldest.Path))
      Total -= Oldest.Bytes;
}

void CacheFolder::trimIfDue() const {
  std::string Marker = joinPath(Root, "trimmed");
  fs::file_status Status;
  if (!fs::status(Marker, Status) &&
      abs(std::chrono::system_clock::now() - Status.getLastModificationTime()) < TrimInterval)
    return;
  // On a full disk the marker cannot be written, and trimming is needed most.
  consumeError(replaceFile(Marker, ""));
  trim();
}

std::optional<std::string> readEntry(StringRef Path) {
  // Read, not mapped: a mapping of a file that is then cut short ends the process.
  auto File = MemoryBuffer::getFile(Path, /*IsText=*/false, /*RequiresNullTerminator=*/true,
                                    /*IsVolatile=*/true);
  StringRef Bytes = File ? (*File)->getBuffer() : "";
  if (Bytes.take_front(DigestSize) != digestOf(Bytes.substr(DigestSize)))
    return std::nullopt;
  return Bytes.substr(DigestSize).str();
}

void writeEntry(StringRef Path, const std::string &Bytes) {
  consumeError(replaceFile(Path, digestOf(Bytes) + Bytes));
}

Expected<CacheFolder> ScratchFolder::open(uint64_t Megabytes) {
  if (Place.empty()) {
    SmallString<128> Made;
    if (std::error_code Failure = fs::createUniqueDirectory("launchlint", Made))
      return errorAt("the temporary folder", errorCodeToError(Failure));
    Place = Made.str();
  }
  return CacheFolder::open(Place, Megabytes);
}

void ScratchFolder::remove() {
  if (!Place.empty())
    std::ignore = fs::remove_directories(std::exchange(Place, ""));
}

} // namespace launchlint
