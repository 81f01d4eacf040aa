#include "Cache/NameCache.h"
#include "Cache/Encoding.h"
#include "Frontend/Identity.h"
#include "Support/Files.h"
#include "Support/Paths.h"

using namespace llvm;

namespace launchlint {

LAUNCHLINT_FIELDS(Stamp, Type, Inode, Size, Modified, Changed)
LAUNCHLINT_FIELDS(Mentions, Words)
LAUNCHLINT_FIELDS(Defined, Is, Names, Class, Namespace, IsInternal, IsInline, IsKernel, IsVoid,
                  IsOnDevice, Launches, Uses, Members, Types)
LAUNCHLINT_FIELDS(FileNames, Definitions, Uses, Scopes, Includes, Quoted, HasMain, SurelyHasMain)
LAUNCHLINT_FIELDS(FolderNames, IsSkipped, Files, Folders)

/// By the path below the root.
using Stored = std::vector<std::pair<StringRef, std::pair<Stamp, StringRef>>>;

/// To read a byte of text takes about as long as to write so many of an entry.
static constexpr size_t CostOfText = 8;
/// Opening a file or a folder counts as this much text.
static constexpr size_t CostOfOpening = 1 << 10;

std::string NameCache::pathOfEntry(StringRef Root) const {
  return joinPath(Cache->results(), digestOf(codeIdentity() + Root.str()) + ".names");
}

void NameCache::addProject(StringRef Root) {
  if (!Cache || Projects.contains(Root))
    return;
  Project &Added = Projects[Root];
  Added.Entry = readEntry(pathOfEntry(Root)).value_or("");
  Added.Size = Added.Entry.size();
  if (Stored All; Decoder{Added.Entry}.read(All))
    for (const auto &[Path, Kept] : All)
      Records.try_emplace((Root + Path).str(), Record{Kept.first, Kept.second});
}

template <class T> T NameCache::find(StringRef Path, function_ref<T()> Read) {
  if (!Cache)
    return Read();
  int64_t Started = fileClockNow();
  Stamp State = stampOf(Path);
  auto Known = Records.find(Path);
  if (T Kept; Known != Records.end() && Known->second.State == State &&
              Decoder{Known->second.Bytes}.read(Kept))
    return Kept;
  T Made = Read();
  // It may have changed while it was read.
  if (!State.settledBy(Started))
    return Made;
  Records[Path] = {State, StringRef(Encoder().encode(Made)).copy(Arena)};
  for (auto &[Root, Each] : Projects)
    if (isWithin(Path, Root))
      Each.News += CostOfOpening + State.Size;
  return Made;
}

FolderNames NameCache::list(StringRef Folder) {
  return find<FolderNames>(Folder, [&] { return listNames(Folder); });
}

FileNames NameCache::namesIn(StringRef File) {
  return find<FileNames>(
      File, [&] { return scanNames(textOrNothing(File), NameTree::isHeader(File), Arena); });
}

void NameCache::keep() {
  for (auto &[Root, Each] : Projects) {
    if (Each.News * CostOfText <= Each.Size)
      continue;
    Stored All;
    for (const auto &[Path, Kept] : Records)
      if (isWithin(Path, Root) && stampOf(Path) == Kept.State)
        All.push_back({Path.substr(Root.size()), {Kept.State, Kept.Bytes}});
    std::string Bytes = Encoder().encode(All);
    writeEntry(pathOfEntry(Root), Bytes);
    Each.Size = Bytes.size();
    Each.News = 0;
  }
}

} // namespace launchlint
