#include "Support/Stamps.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"
#include <ctime>
#include <sys/stat.h>

using namespace llvm;

namespace launchlint {

static constexpr int64_t Second = 1'000'000'000;

static int64_t nanoseconds(const timespec &Time) {
  // Wraps for dates beyond 2262, which still tells them apart.
  return int64_t(uint64_t(Time.tv_sec) * Second + Time.tv_nsec);
}

std::string digestOf(StringRef Bytes) {
  XXH128_hash_t Hash = xxh3_128bits(arrayRefFromStringRef(Bytes));
  return utohexstr(Hash.high64, true, 16) + utohexstr(Hash.low64, true, 16);
}

bool Stamp::settledBy(int64_t Moment) const {
  // A file system that keeps whole seconds may round down by two.
  return Changed + (Changed % Second == 0 ? 2 * Second : 0) < Moment;
}

Stamp stampOf(StringRef Path) {
  // LLVM's file_status lacks the time of the last change.
  struct stat Status = {};
  if (stat(SmallString<256>(Path).c_str(), &Status) != 0)
    return {};
  return {S_ISDIR(Status.st_mode) ? Stamp::Folder : Stamp::File, int64_t(Status.st_ino),
          Status.st_size, nanoseconds(Status.st_mtim), nanoseconds(Status.st_ctim)};
}

int64_t fileClockNow() {
  timespec Now = {};
  clock_gettime(CLOCK_REALTIME_COARSE, &Now);
  return nanoseconds(Now);
}

} // namespace launchlint
