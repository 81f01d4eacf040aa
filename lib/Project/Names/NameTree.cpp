#include "Project/Names/NameTree.h"
#include "Project/SourceTree.h"
#include "Support/Files.h"
#include "Support/Paths.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;
namespace path = llvm::sys::path;

namespace launchlint {

static constexpr size_t MostFiles = 40'000;

static bool isIndexed(StringRef Path) {
  return kindOf(Path).isSource() || NameTree::isHeader(Path);
}

/// In characters, so that `scan-cuda` is nearer to `scan-hip` than `sort-cuda` is.
static ptrdiff_t sharedStart(StringRef A, StringRef B) {
  return std::ranges::mismatch(A, B).in1 - A.begin();
}

FolderNames listNames(StringRef Folder) {
  FolderNames Made{.IsSkipped = isSkippedFolder(Folder)};
  for (FolderEntry &Entry :
       expectedToOptional(listFolder(Folder)).value_or(std::vector<FolderEntry>()))
    if (!Entry.Name.starts_with('.') &&
        (Entry.IsFolder || (!Entry.IsLink && isIndexed(Entry.Name))))
      (Entry.IsFolder ? Made.Folders : Made.Files).push_back(std::move(Entry.Name));
  return Made;
}

NameTree::NameTree(NameSource &Disk, std::map<std::string, std::string> Given) : Disk(Disk) {
  for (auto &[Path, Text] : Given)
    Overlays[realPath(Path)] = std::move(Text);
}

bool NameTree::isHeader(StringRef Path) {
  return kindOf(Path).IsHeader || is_contained({".inc", ".tcc", ".txx"}, path::extension(Path));
}

NameTree::Listing &NameTree::list(StringRef Path) {
  auto [Known, IsNew] = Listings.try_emplace(Path);
  if (!IsNew)
    return Known->second;
  std::vector<std::string> &Folders = (Known->second.Names = Disk.list(Path)).Folders;
  // An earlier revision has folders that are gone.
  for (StringRef File : make_first_range(Overlays))
    if (auto [Name, Below] = (isWithin(File, Path) ? pathFrom(Path, File) : "").split('/');
        !Below.empty() && !Name.starts_with('.') && !is_contained(Folders, Name) &&
        !sys::fs::exists(joinPath(Path, Name)))
      Folders.push_back(Name.str());
  return Known->second;
}

size_t NameTree::countBelow(StringRef Path) {
  Listing &Listed = list(Path);
  if (Listed.Count)
    return *Listed.Count;
  // Folders count too, or a tree of data would be walked to its end.
  size_t &Count = Listed.Count.emplace(Listed.Names.Files.size() + 1);
  for (StringRef Name : Listed.Names.Folders)
    if (std::string Inner = joinPath(Path, Name);
        Count <= MostFiles && !list(Inner).Names.IsSkipped)
      Count += countBelow(Listed.Folders.emplace_back(std::move(Inner)));
  return Count;
}

const NameTree::File *NameTree::add(std::string Path, FileNames Names) {
  bool IsHeader = isHeader(Path);
  const File &Made = Files.emplace_back(File{std::move(Path), IsHeader, std::move(Names)});
  for (const Defined &Each : Made.Names.Definitions)
    for (Word Name : Each.Names) {
      auto &[Last, Count] = ByName[Name >> 1];
      Definitions.push_back({{&Made, &Each}, Last});
      Last = Definitions.size();
      ++Count;
    }
  return &Made;
}

void NameTree::indexIncludes() {
  for (const File &Each : drop_begin(Files, std::exchange(Indexed, Files.size()))) {
    ByFileName[path::filename(Each.Path)].push_back(&Each);
    for (StringRef Name : Each.Names.Includes)
      ByInclude[path::filename(Name, path::Style::windows)].Unsorted.emplace_back(&Each, Name);
  }
}

ArrayRef<const NameTree::File *> NameTree::filesIn(StringRef Path) {
  Listing &Listed = list(Path);
  if (Listed.Files)
    return *Listed.Files;
  std::vector<const File *> &Found = Listed.Files.emplace();
  for (StringRef Name : Listed.Names.Files)
    if (std::string Each = joinPath(Path, Name); !Overlays.contains(Each))
      Found.push_back(add(Each, Disk.namesIn(Each)));
  for (const auto &[Each, Text] : Overlays)
    if (path::parent_path(Each) == Path && isIndexed(Each))
      Found.push_back(add(Each, scanNames(Text, isHeader(Each), OfOverlays)));
  sort(Found, [](const File *A, const File *B) { return A->Path < B->Path; });
  return Found;
}

const NameTree::Folder &NameTree::readBelow(StringRef Path) {
  Listing &Listed = list(Path);
  if (Listed.Whole)
    return *Listed.Whole;
  Folder &Made = Listed.Whole.emplace();
  Made.Files = filesIn(Path);
  for (const std::string &Inner : Listed.Folders)
    append_range(Made.Files, readBelow(Inner).Files);
  Made.HasMain = any_of(Made.Files, [](const File *Each) { return Each->Names.HasMain; });
  return Made;
}

const NameTree::Folder *NameTree::below(StringRef Path) {
  const Folder *Whole = countBelow(Path) > MostFiles ? nullptr : &readBelow(Path);
  Disk.keep();
  return Whole;
}

bool NameTree::isPile(StringRef Path) {
  constexpr unsigned MostInOneProgram = 8;
  const Folder *Whole = below(Path);
  std::optional<bool> &Known = list(Path).IsPile;
  if (Known || !Whole)
    return Known.value_or(true);
  DenseMap<uint64_t, std::pair<const File *, unsigned>> Definers;
  Known = false;
  for (const File *Source : Whole->Files)
    for (const Defined &Each : Source->Names.Definitions) {
      if (Source->IsHeader || Each.Is != Defined::Function || Each.IsInternal || Each.IsInline ||
          Each.Class)
        continue;
      auto &[Last, Count] = Definers[Word(Each.Names.back())];
      if (std::exchange(Last, Source) != Source && ++Count > MostInOneProgram)
        return *(Known = true);
    }
  return false;
}

SmallVector<const NameTree::File *, 1> NameTree::namesakesOf(StringRef Included) {
  indexIncludes();
  return ByFileName.lookup(path::filename(Included, path::Style::windows));
}

const NameTree::File *NameTree::fileAt(StringRef Path) {
  ArrayRef<const File *> Beside = filesIn(path::parent_path(Path));
  const auto *Found = partition_point(Beside, [&](const File *Each) { return Each->Path < Path; });
  return Found != Beside.end() && (*Found)->Path == Path ? *Found : nullptr;
}

std::vector<NameTree::Definition> NameTree::definitionsOf(Word Name) const {
  auto [Last, Count] = ByName.lookup(Name >> 1);
  std::vector<Definition> Found(Count);
  for (; Last; Last = Definitions[Last - 1].Earlier)
    Found[--Count] = Definitions[Last - 1].Is;
  return Found;
}

std::vector<NameTree::Definition> NameTree::definitionsBelow(StringRef Path, Word Name) {
  const std::vector<const File *> &Below = below(Path)->Files;
  std::vector<Definition> Found;
  // Each of thousands of programs in a tree may define the name.
  if (ByName.lookup(Name >> 1).second <= Below.size()) {
    copy_if(definitionsOf(Name), std::back_inserter(Found),
            [&](const Definition &Each) { return isWithin(Each.first->Path, Path); });
    return Found;
  }
  for (const File *Holder : Below)
    for (const Defined &Each : Holder->Names.Definitions)
      if (is_contained(Each.Names, Name))
        Found.emplace_back(Holder, &Each);
  return Found;
}

std::vector<const NameTree::File *> NameTree::Folder::filesThatUse(Word Name) const {
  // This many searches cost about as much as an index of every name.
  constexpr unsigned MostSearches = 256;
  if (++Searches < MostSearches) {
    std::vector<const File *> Found;
    copy_if(Files, std::back_inserter(Found),
            [&](const File *Each) { return Each->Names.Uses.has(Name); });
    return Found;
  }
  if (Searches == MostSearches)
    for (const File *Each : Files)
      for (Word Used : Each->Names.Uses.Words)
        if (auto &Users = ByUse[Used & ~Word(1)]; Users.empty() || Users.back() != Each)
          Users.push_back(Each);
  return ByUse.lookup(Name);
}

std::vector<const NameTree::File *> NameTree::includersOf(const File &Included) {
  indexIncludes();
  Includes &Named = ByInclude[path::filename(Included.Path)];
  for (auto [Includer, Written] : std::exchange(Named.Unsorted, {}))
    if (std::string Beside = absolutePath(path::convert_to_slash(Written, path::Style::windows),
                                          path::parent_path(Includer->Path));
        Overlays.contains(Beside) || sys::fs::exists(Beside))
      Named.ByFileBeside[Beside].push_back(Includer);
    else
      Named.Others.emplace_back(Includer, Written);

  std::vector<const File *> Found;
  append_range(Found, Named.ByFileBeside.lookup(Included.Path));
  for (auto [Includer, Written] : Named.Others) {
    std::string Name = path::convert_to_slash(Written, path::Style::windows);
    StringRef Ending = path::remove_leading_dotslash(Name);
    while (Ending.consume_front("../")) {
    }
    auto Fits = [Last = ("/" + Ending).str()](const File *Each) {
      return Each->Path.ends_with(Last);
    };
    // A source that is taken for included is not linked by itself, so only the nearest one is.
    auto IsNearer = [&](const File *Other) {
      return Fits(Other) &&
             sharedStart(Other->Path, Includer->Path) > sharedStart(Included.Path, Includer->Path);
    };
    if (Fits(&Included) && (Included.IsHeader || none_of(namesakesOf(Name), IsNearer)))
      Found.push_back(Includer);
  }
  erase(Found, &Included);
  return Found;
}

} // namespace launchlint
