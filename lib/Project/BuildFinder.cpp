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
    if (Error Failure = load(Path, Loaded))
      Errors.insert(toString(std::move(Failure)));
  return Loaded ? &*Loaded : nullptr;
}

std::vector<CompileFlags> BuildFinder::flagsOf(StringRef File) {
  std::vector<CompileFlags> Found;
  auto Knows = [&](const CompileDatabase *Database) {
    if (!Database)
      return false;
    Found = Database->flagsOf(File);
    if (Found.empty())
      if (std::optional<CompileFlags> Borrowed = Database->borrowFlags(File, Tree))
        Found = {std::move(*Borrowed)};
    return !Found.empty();
  };
  if (Named || !Searches) {
    Knows(named());
    return Found;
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
  return Found;
}

} // namespace launchlint
