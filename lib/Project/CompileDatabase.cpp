#include "Project/CompileDatabase.h"
#include "Support/Files.h"
#include "Support/Json.h"
#include "Support/Paths.h"
#include "Support/Text.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <set>

using namespace llvm;
namespace path = llvm::sys::path;

namespace launchlint {

Expected<CompileDatabase> CompileDatabase::load(StringRef Path) {
  Expected<SourceText> File = readText(Path);
  if (!File)
    return errorAt(Path, File.takeError());
  return parse(File->Text, Path);
}

Expected<CompileDatabase> CompileDatabase::parse(StringRef Json, StringRef Path) {
  Expected<json::Value> Root = parseJson(Json);
  if (!Root)
    return errorAt(Path, Root.takeError());
  const json::Array *Commands = Root->getAsArray();
  if (!Commands)
    return createStringError(Path + ": expected an array of compile commands");

  CompileDatabase Database;
  std::vector<std::string> Problems;
  for (auto [Position, Command] : enumerate(*Commands)) {
    Entry Next{.Number = Position + 1};
    json::Path::Root Place("entry");
    json::ObjectMapper Fields(Command, Place);
    std::optional<std::string> Line, Output, Directory;
    std::optional<std::vector<std::string>> Words;
    bool IsValid = Fields && Fields.map("file", Next.File) && Fields.map("directory", Directory) &&
                   Fields.map("output", Output) && Fields.map("command", Line) &&
                   Fields.map("arguments", Words);
    if (!IsValid || (!Line && !Words)) {
      Problems.push_back(
          (Path + ": entry " + Twine(Next.Number) + ": " +
           (IsValid ? "has neither 'command' nor 'arguments'" : toString(Place.getError())))
              .str());
      continue;
    }
    Next.Command = std::move(Line).value_or("");
    Next.Arguments = std::move(Words).value_or(std::vector<std::string>());
    Next.Output = Output.value_or("");
    Next.Directory = absolutePath(Directory.value_or(""), path::parent_path(Path));
    Next.File = absolutePath(Next.File, Next.Directory);
    Database.Entries.push_back(std::move(Next));
  }
  if (!Problems.empty() && Database.Entries.empty())
    return createStringError(Problems.front());
  if (!Problems.empty())
    Database.Problem =
        Problems.front() + "; left out" +
        (Problems.size() > 1 ? ", with " + counted(Problems.size() - 1, "other") : "");

  sort(Database.Entries, [](const Entry &A, const Entry &B) {
    return std::tie(A.File, A.Number) < std::tie(B.File, B.Number);
  });
  for (auto [Position, Next] : enumerate(Database.Entries))
    Database.ByName[path::filename(Next.File)].All.push_back(Position);
  Database.IsFollowed.resize(Database.Entries.size());
  return Database;
}

std::vector<std::string> CompileDatabase::findIn(StringRef Folder) {
  std::vector<std::string> Found;
  auto Try = [&](StringRef Candidate) {
    std::string Path = joinPath(Candidate, FileName);
    bool Exists = sys::fs::is_regular_file(Path);
    if (Exists)
      Found.push_back(std::move(Path));
    return Exists;
  };
  auto Subfolders = [](StringRef Parent) {
    auto Entries = expectedToOptional(listFolder(Parent)).value_or(std::vector<FolderEntry>());
    erase_if(Entries, [](const FolderEntry &Entry) { return !Entry.IsFolder && !Entry.IsLink; });
    return Entries;
  };
  Try(Folder);
  for (const FolderEntry &Entry : Subfolders(Folder)) {
    if (!Entry.Name.starts_with("build") && !Entry.Name.starts_with("cmake-build"))
      continue;
    // CMake's presets and PyTorch's extension builder go one level down.
    if (std::string Build = joinPath(Folder, Entry.Name); !Try(Build))
      for (const FolderEntry &Variant : Subfolders(Build))
        Try(joinPath(Build, Variant.Name));
  }
  return Found;
}

std::vector<CompileFlags> CompileDatabase::Entry::flags() const {
  std::vector<CompileFlags> All = readCompileLine(Command, Arguments, Directory, File);
  for (CompileFlags &Flags : All)
    if (!Output.empty() && (All.size() == 1 || Flags.Output.empty()))
      Flags.Output = absolutePath(Output, Directory);
  return All;
}

bool CompileDatabase::Entry::compilesGpuCode() const {
  // Most entries of a large build are plain C++, and not worth splitting into words.
  auto Hints = [](StringRef Text) {
    return Text.contains("cu") || Text.contains("hip") || Text.contains("nvcc");
  };
  if (kindOf(File).Dialect)
    return true;
  if (!Hints(Command) && none_of(Arguments, Hints))
    return false;
  return any_of(flags(),
                [](const CompileFlags &Each) { return Each.Dialect || !Each.Archs.empty(); });
}

ArrayRef<size_t> CompileDatabase::entriesOf(StringRef Name, StringRef File) const {
  auto Named = ByName.find(Name);
  if (Named == ByName.end())
    return {};
  Namesakes &Files = Named->second;
  auto PlaceOf = [&](StringRef Path) -> std::vector<size_t> & {
    sys::fs::UniqueID Identity;
    return sys::fs::getUniqueID(Path, Identity) ? Files.Absent[Path] : Files.ByIdentity[Identity];
  };
  for (size_t Position : std::exchange(Files.All, {}))
    PlaceOf(Entries[Position].File).push_back(Position);
  return PlaceOf(File);
}

std::vector<CompileFlags> CompileDatabase::flagsOf(StringRef File) const {
  std::string Real = realPath(File);
  std::vector<CompileFlags> Distinct;
  for (StringRef Name : std::set{path::filename(File), path::filename(Real)})
    for (size_t Position : entriesOf(Name, File))
      for (CompileFlags &Flags : Entries[Position].flags())
        if (none_of(Distinct, [&](const CompileFlags &Seen) { return Seen.compilesLike(Flags); }))
          Distinct.push_back(std::move(Flags));
  return Distinct;
}

void CompileDatabase::noteIncludesWithin(StringRef Folder, SourceTree &Tree) const {
  if (!FoldersFollowed.insert(Folder).second)
    return;
  std::string Start = Folder.rtrim('/').str() + "/";
  auto First = partition_point(Entries, [&](const Entry &Next) { return Next.File < Start; });
  for (size_t Position = First - Entries.begin();
       Position < Entries.size() && Entries[Position].File.starts_with(Start); ++Position) {
    const Entry &Next = Entries[Position];
    if (IsFollowed[Position] || !Next.compilesGpuCode())
      continue;
    IsFollowed[Position] = true;
    std::vector<CompileFlags> Commands = Next.flags();
    if (Commands.empty())
      continue;
    std::vector<std::string> &Folders = Commands.front().QuoteFolders;
    append_range(Folders, Commands.front().IncludeFolders);
    for (StringRef Header : Tree.includedBy(Next.File, Folders))
      Includers[Header].push_back(Position);
  }
}

std::optional<CompileFlags> CompileDatabase::borrowFlags(StringRef File, SourceTree &Tree) const {
  auto Closeness = [&](size_t Position) {
    const std::string &Other = Entries[Position].File;
    return std::mismatch(File.begin(), File.end(), Other.begin(), Other.end()).first;
  };
  std::string Real = realPath(File);
  const Entry *Nearest = nullptr;
  // The search widens a folder at a time, and follows each entry's includes once for all files.
  findUpwards(path::parent_path(File), [&](StringRef Folder) {
    noteIncludesWithin(Folder, Tree);
    auto Known = Includers.find(Real);
    if (Known == Includers.end())
      return false;
    Nearest = &Entries[*max_element(Known->second, [&](size_t A, size_t B) {
      return std::pair(Closeness(A), B) < std::pair(Closeness(B), A);
    })];
    return isWithin(Nearest->File, Folder);
  });
  if (!Nearest)
    return std::nullopt;
  CompileFlags Flags = std::move(Nearest->flags().front());
  Flags.Output.clear();
  if (!Flags.Dialect)
    Flags.Dialect = Tree.dialectOf(Nearest->File);
  return Flags;
}

std::vector<std::string> CompileDatabase::gpuSources(SourceTree &Tree) const {
  std::set<std::string> Files;
  for (const Entry &Next : Entries)
    if (kindOf(Next.File).IsCode && (Next.compilesGpuCode() || Tree.scan(Next.File).HasKernels) &&
        !Next.flags().empty())
      Files.insert(Next.File);
  return {Files.begin(), Files.end()};
}

} // namespace launchlint
