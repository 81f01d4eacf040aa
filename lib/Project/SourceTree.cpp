#include "Project/SourceTree.h"
#include "Support/Files.h"
#include "Support/Paths.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;
namespace path = llvm::sys::path;

namespace launchlint {

bool isHugeTree(StringRef Folder) {
  static const auto [Home, RealHome] = [] {
    SmallString<128> Path;
    path::home_directory(Path);
    return std::pair(std::string(Path), realPath(Path));
  }();
  return (!Home.empty() && (isWithin(Home, Folder) || Folder == RealHome)) ||
         is_contained({"/", "/home", "/media", "/mnt", "/opt", "/tmp", "/usr", "/var", "/var/tmp"},
                      Folder);
}

bool isSkippedFolder(StringRef Folder) {
  StringRef Name = path::filename(Folder);
  if (Name.starts_with(".") || Name.starts_with("cmake-build-") ||
      is_contained({"build", "CMakeFiles", "CVS", "node_modules", "site-packages"}, Name))
    return true;
  auto Holds = [&](StringRef File) { return sys::fs::exists(joinPath(Folder, File)); };
  // A build made among the sources leaves its cache beside CMakeLists.txt.
  return Holds("CACHEDIR.TAG") || Holds("pyvenv.cfg") ||
         (Holds("CMakeCache.txt") && !Holds("CMakeLists.txt"));
}

std::vector<std::string> codeFilesIn(StringRef Folder, function_ref<bool(StringRef)> IsExcluded,
                                     std::vector<std::string> &Errors) {
  Expected<std::vector<FolderEntry>> Entries = listFolder(Folder);
  if (!Entries) {
    Errors.push_back(toString(errorAt(Folder, Entries.takeError())));
    return {};
  }
  std::vector<std::string> Files;
  for (const FolderEntry &Entry : *Entries) {
    std::string Path = joinPath(Folder, Entry.Name);
    if (Entry.IsFolder) {
      if (!isSkippedFolder(Path) && !IsExcluded(Path))
        append_range(Files, codeFilesIn(Path, IsExcluded, Errors));
    } else if (kindOf(Path).IsCode && !Entry.Name.starts_with('.') &&
               sys::fs::is_regular_file(Path) && !IsExcluded(Path)) {
      Files.push_back(std::move(Path));
    }
  }
  return Files;
}

const StringMapEntry<std::string> *SourceTree::fileAt(StringRef Path) {
  auto [Entry, IsNew] = RealPaths.try_emplace(Path);
  if (IsNew && sys::fs::is_regular_file(Path))
    Entry->second = realPath(Path);
  return Entry->second.empty() ? nullptr : &*Entry;
}

const SourceScan &SourceTree::scan(StringRef File) {
  auto [Entry, IsNew] = Scans.try_emplace(File);
  // The parser says what is wrong with a file that cannot be read.
  if (IsNew)
    Entry->second = scanSource(textOrNothing(File));
  return Entry->second;
}

bool SourceTree::holdsGpuCode(StringRef File) {
  FileKind Kind = kindOf(File);
  if (Kind.Dialect || scan(File).HasKernels || (!Kind.IsHeader && scan(File).IncludesGpuCode))
    return true;
  // hipcc takes C++ files for GPU code. Beside CUDA, such a macro may well be a loop on the host.
  return scan(File).UsesLaunchMacro && dialectOf(File) == Vendor::Amd;
}

bool SourceTree::mayLaunch(StringRef File) {
  return holdsGpuCode(File) ||
         (kindOf(File).IsCode && !kindOf(File).IsHeader &&
          any_of(includedBy(File, {}), [&](StringRef Header) { return holdsGpuCode(Header); }));
}

std::optional<Vendor> SourceTree::ownDialect(StringRef File) {
  if (kindOf(File).Dialect == Vendor::Amd || path::filename(File).contains(".hip."))
    return Vendor::Amd;
  std::optional<Vendor> Used = scan(File).Dialect;
  for (const std::string &Name : scan(File).Includes)
    if (!Used)
      Used = scan(absolutePath(Name, path::parent_path(File))).Dialect;
  return Used;
}

static bool isCuFile(StringRef File) { return File.ends_with(".cu"); }

const SourceTree::Neighbours &SourceTree::neighboursIn(StringRef Folder) {
  constexpr size_t MostAsked = 32;
  auto [Known, IsNew] = Neighbourhoods.try_emplace(Folder);
  Neighbours &Found = Known->second;
  if (!IsNew)
    return Found;
  auto Entries = expectedToOptional(listFolder(Folder)).value_or(std::vector<FolderEntry>());
  erase_if(Entries, [](const FolderEntry &Entry) { return !kindOf(Entry.Name).IsCode; });
  for (const FolderEntry &Entry : ArrayRef(Entries).take_front(MostAsked)) {
    std::optional<Vendor> Own = ownDialect(joinPath(Folder, Entry.Name));
    if (Own == Vendor::Nvidia)
      return Found = {};
    Found.Hip |= Own.has_value();
    Found.CuFiles |= isCuFile(Entry.Name);
    Found.HipInCuFiles |= Own && isCuFile(Entry.Name);
  }
  return Found;
}

Vendor SourceTree::dialectOf(StringRef File) {
  std::optional<Vendor> Own = ownDialect(File);
  if (Own || !kindOf(File).IsCode)
    return Own.value_or(Vendor::Nvidia);
  // Some ports to HIP keep the names .cu and .cuh.
  const Neighbours &Beside = neighboursIn(path::parent_path(File));
  bool IsHip = Beside.CuFiles || isCuFile(File) ? Beside.HipInCuFiles : Beside.Hip;
  return IsHip ? Vendor::Amd : Vendor::Nvidia;
}

std::vector<StringRef> SourceTree::includedBy(StringRef Source, ArrayRef<std::string> Folders) {
  auto &ByFile = Included[join(Folders, "\n")];
  std::vector<StringRef> Pending = {Source}, Reached;
  DenseSet<StringRef> Seen;
  while (!Pending.empty()) {
    StringRef File = Pending.back();
    Pending.pop_back();
    auto [Known, IsNew] = ByFile.try_emplace(File);
    for (const std::string &Name :
         IsNew ? ArrayRef(scan(File).Includes) : ArrayRef<std::string>()) {
      const auto *Found = fileAt(absolutePath(Name, path::parent_path(File)));
      for (const std::string &Folder : Folders)
        if (!Found)
          Found = fileAt(absolutePath(Name, Folder));
      if (Found)
        Known->second.push_back(Found);
    }
    for (const auto *Header : Known->second)
      if (Seen.insert(Header->second).second) {
        Reached.push_back(Header->second);
        Pending.push_back(Header->first());
      }
  }
  return Reached;
}

IncluderIndex::IncluderIndex(SourceTree &Tree, ArrayRef<std::string> Files) {
  for (const std::string &File : Files)
    for (const std::string &Name : Tree.scan(File).Includes) {
      sys::fs::UniqueID Beside;
      bool IsElsewhere(sys::fs::getUniqueID(absolutePath(Name, path::parent_path(File)), Beside));
      (IsElsewhere ? ByName[Name] : ByFile[Beside]).push_back(File);
    }
}

std::vector<std::string> IncluderIndex::directIncluders(StringRef Header) const {
  std::vector<std::string> Includers;
  if (sys::fs::UniqueID Identity; !sys::fs::getUniqueID(Header, Identity))
    if (auto Known = ByFile.find(Identity); Known != ByFile.end())
      Includers = Known->second;
  for (StringRef Ending = Header.split('/').second; !Ending.empty();
       Ending = Ending.split('/').second)
    if (auto Known = ByName.find(Ending); Known != ByName.end())
      append_range(Includers, Known->second);
  erase(Includers, Header);
  sort(Includers);
  return Includers;
}

std::vector<std::string> IncluderIndex::allIncluders(StringRef Header) const {
  std::vector<std::string> Reached = {Header.str()};
  StringSet<> Seen = {Header};
  for (size_t Next = 0; Next < Reached.size(); ++Next)
    for (std::string &Includer : directIncluders(Reached[Next]))
      if (Seen.insert(Includer).second)
        Reached.push_back(std::move(Includer));
  Reached.erase(Reached.begin());
  return Reached;
}

} // namespace launchlint
