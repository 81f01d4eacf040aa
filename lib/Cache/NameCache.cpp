#include "Cache/NameCache.h"
#include "Cache/Encoding.h"
#include "Frontend/Identity.h"
#include "Project/Names/NameTree.h"
#include "Support/Files.h"
#include "Support/Paths.h"
#include "Support/Stamps.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace launchlint {

LAUNCHLINT_FIELDS(Stamp, Type, Inode, Size, Modified, Changed)
LAUNCHLINT_FIELDS(Mentions, Words)
LAUNCHLINT_FIELDS(Defined, Is, Names, Class, IsInternal, IsInline, IsKernel, IsVoid, IsOnDevice,
                  Launches, Uses)
LAUNCHLINT_FIELDS(FileNames, Definitions, Uses, Includes, Quoted, HasMain)

/// Less text than this is read sooner than an entry.
static constexpr int64_t LeastBytes = 2 << 10;

std::vector<FileNames> namesIn(ArrayRef<std::string> Files, const CacheFolder *Cache) {
  int64_t Started = fileClockNow(), Bytes = 0;
  std::vector<Stamp> Stamps;
  for (const std::string &File : Files)
    Bytes += Stamps.emplace_back(stampOf(File)).Size;

  std::string Path;
  std::map<std::string, std::pair<Stamp, FileNames>> Kept, Now;
  if (Cache && Bytes >= LeastBytes) {
    static const std::string Identity = codeIdentity();
    Path = joinPath(Cache->results(),
                    digestOf(Identity + sys::path::parent_path(Files.front()).str()) + ".names");
    if (std::optional<std::string> Entry = readEntry(Path); Entry && !Decoder{*Entry}.read(Kept))
      Kept.clear();
  }
  bool HasNews = false;
  for (auto [File, State] : zip_equal(Files, Stamps)) {
    if (auto Known = Kept.extract(File); Known && Known.mapped().first == State) {
      Now.insert(std::move(Known));
      continue;
    }
    HasNews = true;
    // No file has the stamp that stands for one which may have changed while it was read.
    Now[File] = {State.settledBy(Started) ? State : Stamp(), NameTree::scan(File)};
  }
  if (HasNews && !Path.empty())
    writeEntry(Path, Encoder().encode(Now));

  std::vector<FileNames> Names;
  for (const std::string &File : Files)
    Names.push_back(std::move(Now[File].second));
  return Names;
}

} // namespace launchlint
