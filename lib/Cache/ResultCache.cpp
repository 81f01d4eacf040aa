#include "Cache/ResultCache.h"
#include "Cache/JobWire.h"
#include "Frontend/Identity.h"
#include "Frontend/Preprocess/TreeIndex.h"
#include "Support/Files.h"
#include "Support/Paths.h"
#include "llvm/Support/Path.h"

using namespace llvm;

// An entry is three digests and the encoded result. The digests are of the
// stamps of the files, of the stamps of the folders, and of the names in the folders.

namespace launchlint {

/// By the last part of the path, since the parse may have spelt the rest through a link.
static bool mayReadOverlay(const Job &Work, const ParseOutcome &Parsed) {
  StringSet<> Overlaid;
  for (StringRef Path : make_first_range(Work.Request.Overlays))
    Overlaid.insert(sys::path::filename(Path));
  return !Overlaid.empty() &&
         any_of(concat<const std::string>(Parsed.FilesRead, Parsed.FilesMissed),
                [&](StringRef Path) { return Overlaid.contains(sys::path::filename(Path)); });
}

static StringRef bytesOf(const Stamp &State) {
  static_assert(std::has_unique_object_representations_v<Stamp>);
  return {reinterpret_cast<const char *>(&State), sizeof State};
}

ResultCache::ResultCache(const CacheFolder &Folder, TreeIndex &Tree)
    : Folder(Folder), Tree(Tree), Identity(codeIdentity() + environmentIdentity()) {}

std::string ResultCache::pathOf(const Job &Work, Entry Kind) const {
  return joinPath(Folder.results(), Kind == Entry::IR
                                        ? digestOf(Identity + encodeParse(Work)) + ".ir"
                                        : digestOf(Identity + encodeJob(Work)));
}

const Stamp &ResultCache::stamp(StringRef Path) {
  auto [Known, IsNew] = Stamps.try_emplace(Path);
  if (IsNew)
    Known->second = stampOf(Path);
  return Known->second;
}

std::string ResultCache::stateOfFiles(const ParseOutcome &Parsed) {
  std::string State;
  for (const std::string &Path : concat<const std::string>(Parsed.FilesRead, Parsed.FilesMissed)) {
    const Stamp &Now = stamp(Path);
    State += Now.Type == Stamp::Folder ? "folder" : bytesOf(Now);
  }
  return digestOf(State);
}

std::string ResultCache::stateOfFolders(const ParseOutcome &Parsed) {
  std::string State;
  for (const std::string &Path : Parsed.FoldersListed)
    State += bytesOf(stamp(Path));
  return digestOf(State);
}

std::string ResultCache::namesInFolders(const ParseOutcome &Parsed) {
  std::string Names;
  for (const std::string &Path : Parsed.FoldersListed) {
    auto [Known, IsNew] = Listings.try_emplace(Path);
    if (IsNew)
      if (auto Entries = expectedToOptional(listFolder(Path))) {
        std::string Listing;
        for (const FolderEntry &Entry : *Entries)
          Listing += Entry.Name + (Entry.IsFolder ? '/' : '\0');
        Known->second = digestOf(Listing);
      }
    Names += Known->second + '/';
  }
  return digestOf(Names);
}

std::optional<JobResult> ResultCache::find(const Job &Work, Entry Kind) {
  std::optional<std::string> Kept = Work.Wants.Dump ? std::nullopt : readEntry(pathOf(Work, Kind));
  if (!Kept)
    return std::nullopt;
  StringRef Bytes = *Kept;
  auto Digest = [&](size_t Position) { return Bytes.substr(Position * DigestSize, DigestSize); };
  std::optional<JobResult> Result = decodeResult(Bytes.substr(3 * DigestSize));
  if (!Result || Digest(0) != stateOfFiles(Result->Parsed) || mayReadOverlay(Work, Result->Parsed))
    return std::nullopt;
  // An editor's temporary file changes a folder's stamp, but leaves its names as they were.
  if (Digest(1) != stateOfFolders(Result->Parsed) && Digest(2) != namesInFolders(Result->Parsed))
    return std::nullopt;
  for (const auto &[Start, Name, Found] : Result->Parsed.Searches)
    if (TreeIndex::hashOf(Tree.filesNamed(Name, Start)) != Found)
      return std::nullopt;
  return Result;
}

void ResultCache::keep(const Job &Work, const JobResult &Result, int64_t Started, Entry Kind) {
  if (!Result.Failure.empty() || !Result.Links.Failures.empty() || Work.Wants.Dump ||
      mayReadOverlay(Work, Result.Parsed))
    return;
  const ParseOutcome &Parsed = Result.Parsed;
  // What was noted before the parse says nothing of what the parse saw.
  if (std::exchange(NotedSince, Started) != Started) {
    Stamps.clear();
    Listings.clear();
  }
  // A folder is listed first and stamped second, so that its stamp vouches for the listing.
  std::string Names = namesInFolders(Parsed);
  auto IsSettled = [&](StringRef Path) { return stamp(Path).settledBy(Started); };
  auto WasRead = [&](StringRef Path) {
    return stamp(Path).Type != Stamp::Missing && IsSettled(Path);
  };
  auto WasMissed = [&](StringRef Path) {
    return stamp(Path).Type != Stamp::File || IsSettled(Path);
  };
  if (!all_of(Parsed.FilesRead, WasRead) || !all_of(Parsed.FilesMissed, WasMissed) ||
      !all_of(Parsed.FoldersListed, IsSettled))
    return;
  writeEntry(pathOf(Work, Kind),
             stateOfFiles(Parsed) + stateOfFolders(Parsed) + Names + encodeResult(Result));
}

} // namespace launchlint
