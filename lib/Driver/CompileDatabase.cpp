#include "Driver/CompileDatabase.h"
#include "Driver/Json.h"
#include "Support/Files.h"
#include "Support/Paths.h"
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
  for (const json::Value &Command : *Commands) {
    Entry Next;
    json::Path::Root Place("entry");
    json::ObjectMapper Fields(Command, Place);
    bool IsValid = Fields && Fields.map("file", Next.File) &&
                   Fields.mapOptional("directory", Next.Directory) &&
                   Fields.mapOptional("output", Next.Output) &&
                   Fields.mapOptional("command", Next.Command) &&
                   Fields.mapOptional("arguments", Next.Arguments);
    std::string Where = (Path + ": entry " + Twine(Database.Entries.size() + 1)).str();
    if (!IsValid)
      return errorAt(Where, Place.getError());
    if (Next.Command.empty() && Next.Arguments.empty())
      return createStringError(Where + ": has neither 'command' nor 'arguments'");
    Next.Directory = absolutePath(Next.Directory, path::parent_path(Path));
    Next.File = absolutePath(Next.File, Next.Directory);
    Database.ByName[path::filename(Next.File)].push_back(Database.Entries.size());
    Database.Entries.push_back(std::move(Next));
  }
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

std::optional<CompileFlags> CompileDatabase::Entry::flags() const {
  std::vector<std::string> Words = Arguments.empty() ? splitCommand(Command) : Arguments;
  if (any_of(Words, [](StringRef Word) { return Word == "-cc1" || Word == "-D__NVCC__"; }))
    return std::nullopt;
  CompileFlags Flags = readCompileCommand(Words, Directory);
  if (Flags.Output.empty() && !Output.empty())
    Flags.Output = absolutePath(Output, Directory);
  return Flags;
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
  std::optional<CompileFlags> Flags = flags();
  return Flags && (Flags->Dialect || !Flags->Archs.empty());
}

std::vector<CompileFlags> CompileDatabase::flagsOf(StringRef File) const {
  std::string Real = realPath(File);
  std::vector<CompileFlags> Distinct;
  for (StringRef Name : std::set{path::filename(File), path::filename(Real)}) {
    auto Named = ByName.find(Name);
    if (Named == ByName.end())
      continue;
    for (size_t Position : Named->second) {
      const Entry &Next = Entries[Position];
      if (Next.File != File && !sys::fs::equivalent(Next.File, Real))
        continue;
      std::optional<CompileFlags> Flags = Next.flags();
      if (Flags && none_of(Distinct, [&](const auto &Seen) { return Seen.compilesLike(*Flags); }))
        Distinct.push_back(std::move(*Flags));
    }
  }
  return Distinct;
}

std::optional<CompileFlags> CompileDatabase::borrowFlags(StringRef File, SourceTree &Tree) const {
  auto Closeness = [&](const Entry *Next) {
    return std::mismatch(File.begin(), File.end(), Next->File.begin(), Next->File.end()).first;
  };
  std::vector<const Entry *> Candidates;
  for (const Entry &Next : Entries)
    if (Next.compilesGpuCode())
      Candidates.push_back(&Next);
  sort(Candidates, [&](const Entry *A, const Entry *B) {
    return std::pair(Closeness(B), A) < std::pair(Closeness(A), B);
  });
  for (const Entry *Next : Candidates) {
    std::optional<CompileFlags> Flags = Next->flags();
    if (!Flags || !Tree.includes(Next->File, File, Flags->IncludeFolders))
      continue;
    Flags->Output.clear();
    if (!Flags->Dialect)
      Flags->Dialect = Tree.dialectOf(Next->File);
    return Flags;
  }
  return std::nullopt;
}

std::vector<std::string> CompileDatabase::gpuSources(SourceTree &Tree) const {
  std::set<std::string> Files;
  for (const Entry &Next : Entries)
    if (kindOf(Next.File).IsCode && (Next.compilesGpuCode() || Tree.scan(Next.File).HasKernels) &&
        Next.flags())
      Files.insert(Next.File);
  return {Files.begin(), Files.end()};
}

} // namespace launchlint
