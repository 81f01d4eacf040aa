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
  return kindOf(Path).IsCode || Path.ends_with(".c") || Path.ends_with(".inc");
}

/// In characters, so that `scan-cuda` is nearer to `scan-hip` than `sort-cuda` is.
static ptrdiff_t sharedStart(StringRef A, StringRef B) {
  return std::ranges::mismatch(A, B).in1 - A.begin();
}

NameTree::NameTree(Reader Read, std::map<std::string, std::string> Given) : Read(std::move(Read)) {
  for (auto &[Path, Text] : Given)
    Overlays[realPath(Path)] = std::move(Text);
}

bool NameTree::isHeader(StringRef Path) { return kindOf(Path).IsHeader || Path.ends_with(".inc"); }

FileNames NameTree::scan(StringRef Path) { return scanNames(textOrNothing(Path), isHeader(Path)); }

NameTree::Listing &NameTree::list(StringRef Path) {
  auto [Known, IsNew] = Listings.try_emplace(Path);
  Listing &Made = Known->second;
  if (!IsNew)
    return Made;
  for (const FolderEntry &Entry :
       expectedToOptional(listFolder(Path)).value_or(std::vector<FolderEntry>())) {
    std::string Inner = joinPath(Path, Entry.Name);
    if (Entry.IsFolder && !isSkippedFolder(Inner))
      Made.Folders.push_back(std::move(Inner));
    else if (!Entry.IsFolder && !Entry.IsLink && !Entry.Name.starts_with('.') && isIndexed(Inner))
      Made.Paths.push_back(std::move(Inner));
  }
  return Made;
}

size_t NameTree::countBelow(StringRef Path) {
  Listing &Listed = list(Path);
  if (!Listed.Count) {
    // Folders count too, or a tree of data would be walked to its end.
    Listed.Count = Listed.Paths.size() + 1;
    for (const std::string &Inner : Listed.Folders)
      if (*Listed.Count <= MostFiles)
        *Listed.Count += countBelow(Inner);
  }
  return *Listed.Count;
}

const NameTree::File *NameTree::add(std::string Path, FileNames Names) {
  bool IsHeader = isHeader(Path);
  const File &Made = Files.emplace_back(File{std::move(Path), IsHeader, std::move(Names)});
  for (const Defined &Each : Made.Names.Definitions)
    for (Word Name : Each.Names)
      ByName[Name].emplace_back(&Made, &Each);
  ByFileName[path::filename(Made.Path)].push_back(&Made);
  for (StringRef Name : Made.Names.Includes)
    ByInclude[path::filename(Name, path::Style::windows)].Unsorted.emplace_back(&Made, Name);
  return &Made;
}

ArrayRef<const NameTree::File *> NameTree::filesIn(StringRef Path) {
  Listing &Listed = list(Path);
  if (Listed.Files)
    return *Listed.Files;
  std::vector<const File *> &Found = Listed.Files.emplace();
  for (auto [Each, Names] : zip_equal(Listed.Paths, Read(Listed.Paths)))
    if (!Overlays.contains(Each))
      Found.push_back(add(Each, std::move(Names)));
  for (const auto &[Each, Text] : Overlays)
    if (path::parent_path(Each) == Path && isIndexed(Each))
      Found.push_back(add(Each, scanNames(Text, isHeader(Each))));
  sort(Found, [](const File *A, const File *B) { return A->Path < B->Path; });
  return Found;
}

const NameTree::Folder *NameTree::below(StringRef Path) {
  if (countBelow(Path) > MostFiles)
    return nullptr;
  Listing &Listed = list(Path);
  if (Listed.Whole)
    return &*Listed.Whole;
  Folder &Made = Listed.Whole.emplace();
  Made.Files = filesIn(Path);
  for (const std::string &Inner : Listed.Folders)
    append_range(Made.Files, below(Inner)->Files);
  Made.HasMain = any_of(Made.Files, [](const File *Each) { return Each->Names.HasMain; });
  return &Made;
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
      auto &[Last, Count] = Definers[Each.Names.back()];
      if (std::exchange(Last, Source) != Source && ++Count > MostInOneProgram)
        return *(Known = true);
    }
  return false;
}

SmallVector<const NameTree::File *, 1> NameTree::namesakesOf(StringRef Included) const {
  return ByFileName.lookup(path::filename(Included, path::Style::windows));
}

const NameTree::File *NameTree::fileAt(StringRef Path) {
  ArrayRef<const File *> Beside = filesIn(path::parent_path(Path));
  const auto *Found = partition_point(Beside, [&](const File *Each) { return Each->Path < Path; });
  return Found != Beside.end() && (*Found)->Path == Path ? *Found : nullptr;
}

ArrayRef<NameTree::Definition> NameTree::definitionsOf(Word Name) const {
  auto Found = ByName.find(Name);
  return Found == ByName.end() ? ArrayRef<Definition>() : Found->second;
}

std::vector<NameTree::Definition> NameTree::definitionsBelow(StringRef Path, Word Name) {
  const std::vector<const File *> &Below = below(Path)->Files;
  std::vector<Definition> Found;
  // Each of thousands of programs in a tree may define the name.
  if (ArrayRef<Definition> All = definitionsOf(Name); All.size() <= Below.size()) {
    copy_if(All, std::back_inserter(Found),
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
