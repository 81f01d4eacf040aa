#include "Project/BuildFinder.h"
#include "Support/Paths.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;
namespace path = llvm::sys::path;

namespace launchlint {

Error BuildFinder::load(StringRef Path, std::optional<CompileDatabase> &Into) {
  Error Failure = CompileDatabase::load(Path).moveInto(Into);
  if (Into && !Into->Problem.empty())
    Warnings.insert(Into->Problem);
  return Failure;
}

Error BuildFinder::name(StringRef Path) {
  if (!sys::fs::is_directory(Path))
    return load(Path, Named);
  std::vector<std::string> Found = CompileDatabase::findIn(Path);
  if (Found.empty())
    return createStringError(Path + " has no " + CompileDatabase::FileName +
                             "; CMake writes one with -DCMAKE_EXPORT_COMPILE_COMMANDS=ON");
  return load(Found.front(), Named);
}

const CompileDatabase *BuildFinder::database(StringRef Path) {
  auto [Known, IsNew] = Databases.try_emplace(Path);
  std::optional<CompileDatabase> &Loaded = Known->second;
  if (IsNew)
    if (Error Failure = CompileDatabase::load(Path).moveInto(Loaded))
      Failures[Path] = toString(std::move(Failure));
  if (!IsQuiet && !Loaded)
    Errors.insert(Failures[Path]);
  if (!IsQuiet && Loaded && !Loaded->Problem.empty())
    Warnings.insert(Loaded->Problem);
  return Loaded ? &*Loaded : nullptr;
}

std::vector<CompileFlags> BuildFinder::flagsOf(StringRef File) {
  std::vector<CompileFlags> Found;
  search(File, [&](const CompileDatabase &Database) {
    Found = Database.flagsOf(File);
    if (Found.empty())
      if (std::optional<CompileFlags> Borrowed = Database.borrowFlags(File, Tree))
        Found = {std::move(*Borrowed)};
    return !Found.empty();
  });
  return Found;
}

ArrayRef<CompileFlags> BuildFinder::flagsBeside(StringRef File, StringRef Beside) {
  const CompileDatabase *Build = databaseOf(Beside);
  auto [Known, IsNew] = Commands.try_emplace({Build, File.str()});
  std::vector<CompileFlags> &Found = Known->second;
  if (IsNew && Build)
    Found = Build->flagsOf(File);
  if (IsNew && Found.empty())
    Found = flagsOf(File);
  if (!Found.empty() || !Build)
    return Found;
  // A header must mean the same to both, as when only nvcc's commands were recorded.
  std::vector<CompileFlags> &Borrowed = Lent[Beside];
  if (Borrowed.empty())
    for (CompileFlags &Each : Borrowed = Build->flagsOf(Beside)) {
      Each.Output.clear();
      Each.NamesDialect = false;
      Each.BuiltBy = Toolchain::Assumed;
    }
  return Borrowed;
}

const CompileDatabase *BuildFinder::databaseOf(StringRef File) {
  auto [Known, IsNew] = Builders.try_emplace(File);
  if (IsNew)
    search(File, [&](const CompileDatabase &Each) {
      Known->second = Each.flagsOf(File).empty() ? nullptr : &Each;
      return Known->second != nullptr;
    });
  return Known->second;
}

void BuildFinder::search(StringRef File, function_ref<bool(const CompileDatabase &)> Ask) {
  auto Knows = [&](const CompileDatabase *Database) { return Database && Ask(*Database); };
  if (Named || !Searches) {
    Knows(named());
    return;
  }
  findUpwards(path::parent_path(File), [&](StringRef Folder) {
    if (isHugeTree(Folder) && Folder != path::parent_path(File))
      return true;
    auto [Known, IsNew] = DatabaseFiles.try_emplace(Folder);
    if (IsNew)
      Known->second = CompileDatabase::findIn(Folder);
    // A submodule's .git is a file, and its build lies further up.
    return any_of(Known->second, [&](StringRef Path) { return Knows(database(Path)); }) ||
           sys::fs::is_directory(joinPath(Folder, ".git"));
  });
}

} // namespace launchlint
