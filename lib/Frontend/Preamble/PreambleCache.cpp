#include "Frontend/Preamble/PreambleCache.h"
#include "Frontend/ClangRun.h"
#include "Frontend/Identity.h"
#include "Frontend/Preprocess/BuiltinHeaders.h"
#include "Frontend/Workspace.h"
#include "Support/Turn.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/raw_ostream.h"
#include "llvm/Support/xxhash.h"
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

using namespace llvm;

// An entry is a checksum of the rest, the sizes of its layers, those layers, and then each path
// that they depend on with its stamp, both ended by NUL. A layer is a precompiled header that
// goes on from the one before. It fits no other build of that one, so each entry has its own copy.

namespace launchlint {
namespace {

constexpr size_t NumberSize = sizeof(uint64_t);
/// A file changed this recently could change again without its times showing it.
constexpr std::chrono::seconds RacyPeriod(2);

/// Changes when a file does, and is empty while it does not exist. Unlike the modification time,
/// the change time cannot be set back.
std::string stampOf(const std::string &Path) {
  struct stat Status;
  if (::stat(Path.c_str(), &Status))
    return "";
  return formatv("{0} {1} {2} {3}.{4}", Status.st_size, Status.st_ino, Status.st_mtime,
                 Status.st_ctim.tv_sec, Status.st_ctim.tv_nsec);
}

bool changedSince(const std::string &Path, sys::TimePoint<> Time) {
  struct stat Status;
  return ::stat(Path.c_str(), &Status) || sys::toTimePoint(Status.st_ctime) >= Time;
}

std::string stampsOf(const SourceFiles::Dependencies &Inputs) {
  std::string Stamps;
  for (const std::string &Path : Inputs.Read)
    Stamps += Path + '\0' + stampOf(Path) + '\0';
  for (const std::string &Path : Inputs.Missed)
    Stamps += Path + '\0' + '\0';
  return Stamps;
}

struct Contents {
  /// For each part, the precompiled header that ends with it, if one does.
  SmallVector<StringRef, 4> Layers;
  StringRef Stamps;

  Contents() = default;
  Contents(StringRef Entry, size_t Parts) : Stamps(Entry.drop_front(NumberSize * (1 + Parts))) {
    for (size_t Part = 1; Part <= Parts; ++Part) {
      Layers.push_back(
          Stamps.take_front(support::endian::read64le(&Entry.data()[NumberSize * Part])));
      Stamps = Stamps.drop_front(Layers.back().size());
    }
  }

  std::string serialise() const {
    std::string Entry(NumberSize * (1 + Layers.size()), '\0');
    for (auto [Before, Layer] : enumerate(Layers)) {
      support::endian::write64le(&Entry[NumberSize * (1 + Before)], Layer.size());
      Entry += Layer;
    }
    Entry += Stamps;
    support::endian::write64le(Entry.data(), xxh3_64bits(StringRef(Entry).substr(NumberSize)));
    return Entry;
  }

  void addTo(SourceFiles &Files) const {
    for (auto [Before, Layer] : enumerate(Layers))
      Files.addBinary(precompiledPath(1 + Before), Layer);
  }
};

bool isIntact(StringRef Entry, size_t Parts) {
  return Entry.size() > NumberSize * (1 + Parts) &&
         support::endian::read64le(Entry.data()) == xxh3_64bits(Entry.substr(NumberSize));
}

/// Writes through a temporary file, so that a reader sees all of it or none.
void store(const std::string &Path, StringRef Bytes) {
  int Descriptor = -1;
  SmallString<256> Temporary;
  if (sys::fs::create_directories(sys::path::parent_path(Path), true, sys::fs::owner_all) ||
      sys::fs::createUniqueFile(Path + "-%%%%%%%%.tmp", Descriptor, Temporary, sys::fs::OF_None,
                                sys::fs::owner_read | sys::fs::owner_write))
    return;
  raw_fd_ostream Stream(Descriptor, /*shouldClose=*/true);
  Stream << Bytes;
  Stream.close();
  if (Stream.has_error() || sys::fs::rename(Temporary, Path))
    ::unlink(Temporary.c_str());
  Stream.clear_error();
}

} // namespace

std::string PreambleCache::entryPath(size_t Parts) const {
  // The same headers may be divided into parts in several ways.
  std::string Key =
      join_items('\n', codeIdentity(), utostr(builtin::fingerprint()), Shared.Standard,
                 join(ArrayRef(Shared.Preamble).take_front(Parts), "\f"),
                 join(Shared.Folders.Installed, "\n"));
  XXH128_hash_t Hash = xxh3_128bits(arrayRefFromStringRef(Key));
  return formatv("{0}/{1:x-16}{2:x-16}.preamble", Shared.Request.CacheFolder, Hash.high64,
                 Hash.low64);
}

void PreambleCache::prepare(size_t Passes) {
  if (Shared.Request.CacheFolder.empty() || !Shared.Request.Shortcuts)
    return;
  for (size_t Parts = Shared.Preamble.size(); Parts > Shared.PrecompiledParts; --Parts)
    if (load(Parts))
      use(Parts);
  for (size_t Parts = Shared.Preamble.size(); Parts > Shared.PrecompiledParts; --Parts)
    if (isInDemand(Parts, Passes) && buildOrAwait(Parts))
      use(Parts);
}

void PreambleCache::require() {
  size_t Parts = Shared.Preamble.size();
  if (Shared.Request.Shortcuts && !Shared.PrecompiledParts && buildOrAwait(Parts))
    use(Parts);
}

void PreambleCache::use(size_t Parts) {
  Shared.PrecompiledParts = Parts;
  Contents(Entries.back()->getBuffer(), Parts).addTo(*Shared.Files);
}

/// Precompiling costs as much as several passes without it. The first parts save the most.
size_t PreambleCache::passesNeeded(size_t Parts) const {
  bool ServesEachTarget = Shared.HasDevicePart && Parts == Shared.Preamble.size();
  return Parts == 1 ? 2 : Parts == 2 || ServesEachTarget ? 3 : 4;
}

/// It waits for a file that comes back, or for enough passes. Until then a note lists who asked.
bool PreambleCache::isInDemand(size_t Parts, size_t Passes) {
  std::string Path = entryPath(Parts) + ".wanted";
  // To be read as a neighbour too is not to come back.
  std::string Asker =
      utohexstr(xxh3_64bits(Shared.Request.File) + Shared.Request.IsNeighbour) + "\n";
  auto Note = MemoryBuffer::getFile(Path);
  std::string Askers = Note ? (*Note)->getBuffer().str() : "";
  if (Asked.insert(Path).second && StringRef(Askers).contains(Asker))
    return true;
  for (; Passes > 0; --Passes)
    Askers += Asker;
  if (StringRef(Askers).count('\n') >= passesNeeded(Parts))
    return true;
  store(Path, Askers);
  return false;
}

bool PreambleCache::load(size_t Parts) {
  std::string Path = entryPath(Parts);
  auto Stored = MemoryBuffer::getFile(Path, /*IsText=*/false, /*RequiresNullTerminator=*/false);
  if (!Stored || !isIntact((*Stored)->getBuffer(), Parts))
    return false;
  SmallVector<StringRef> Fields;
  Contents((*Stored)->getBuffer(), Parts).Stamps.split(Fields, '\0');
  SourceFiles::Dependencies Inputs;
  for (size_t I = 0; I + 1 < Fields.size(); I += 2) {
    std::string Input = Fields[I].str();
    if (stampOf(Input) != Fields[I + 1] || Shared.Request.Overlays.contains(Input))
      return false;
    if (Fields[I + 1].empty())
      Inputs.Missed.insert(std::move(Input));
    else
      Inputs.Read.insert(std::move(Input));
  }
  Shared.Files->dependencies().merge(std::move(Inputs));
  // Its modification time tells the driver that the entry is still in use.
  ::utimensat(AT_FDCWD, Path.c_str(), nullptr, 0);
  Entries.push_back(std::move(*Stored));
  return true;
}

bool PreambleCache::buildOrAwait(size_t Parts) {
  if (Shared.Request.CacheFolder.empty())
    return build(Parts);
  Turn Building(entryPath(Parts));
  return load(Parts) || build(Parts);
}

bool PreambleCache::build(size_t Parts) {
  // Files of its own show what the preamble alone depends on.
  const std::map<std::string, std::string> NoOverlays;
  Workspace Alone(Shared.Request, makeIntrusiveRefCnt<SourceFiles>(NoOverlays), Shared.Folders,
                  Shared.Headers.Tree);
  Alone.Standard = Shared.Standard;
  Alone.Preamble = ArrayRef(Shared.Preamble).take_front(Parts);
  replaceCompilerHeaders(Alone.Folders, *Alone.Files);
  Alone.PrecompiledParts = Shared.PrecompiledParts;
  Contents Made = Alone.PrecompiledParts
                      ? Contents(Entries.back()->getBuffer(), Alone.PrecompiledParts)
                      : Contents();
  Made.addTo(*Alone.Files);
  sys::TimePoint<> Settled = std::chrono::system_clock::now() - RacyPeriod;
  std::optional<std::string> Precompiled = expectedToOptional(ClangRun::precompile(Alone));
  SourceFiles::Dependencies &Inputs = Alone.Files->dependencies();
  const std::set<std::string> &Paths = Inputs.Read;
  if (!Precompiled || any_of(Paths, [&](const std::string &Path) {
        return Shared.Request.Overlays.contains(Path);
      }))
    return false;

  std::string Stamps = Made.Stamps.str() + stampsOf(Inputs);
  Made.Stamps = Stamps;
  Made.Layers.resize(Parts);
  Made.Layers.back() = *Precompiled;
  Entries.push_back(MemoryBuffer::getMemBufferCopy(Made.serialise()));
  HasRacyInput |=
      any_of(Paths, [&](const std::string &Path) { return changedSince(Path, Settled); });
  if (!Shared.Request.CacheFolder.empty() && !HasRacyInput)
    store(entryPath(Parts), Entries.back()->getBuffer());
  Shared.Files->dependencies().merge(std::move(Inputs));
  return true;
}

} // namespace launchlint
