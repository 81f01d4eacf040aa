#include "Project/Init/ProjectSurvey.h"
#include "Support/Files.h"
#include "Support/Paths.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"
#include <deque>

using namespace llvm;
namespace path = llvm::sys::path;

namespace launchlint {

/// By folder, where git's own files say that it is someone else's.
static StringMap<std::string> declaredForeign(StringRef Root) {
  static const Regex Submodule("^[ \t]*path[ \t]*=[ \t]*\"?([^\"]+)\"?$"),
      Attribute("^/?([^ \t*#]+)(/[*]+)+[ \t].*linguist-vendored(=true)?([ \t]|$)");
  StringMap<std::string> Found;
  for (auto [Name, Form] : {std::pair(".gitmodules", &Submodule), {".gitattributes", &Attribute}})
    for (const build::Line &Next : build::joinedLines(textOrNothing(joinPath(Root, Name))))
      if (SmallVector<StringRef> Parts; Form->match(Next.Text, &Parts))
        Found[absolutePath(Parts[1], Root)] = (Twine(Name) + ":" + Twine(Next.Number)).str();
  return Found;
}

/// Why a folder seems to be someone else's, or an empty string.
static std::string signOfVendoring(StringRef Folder) {
  static const Regex Name(
      "^((third|3rd)[-_]?party|externals?|extern|vendor(ed)?|_?deps|submodules)$",
      Regex::IgnoreCase);
  if (Name.match(path::filename(Folder)))
    return "by its name";
  return checkoutOf(Folder) == Folder ? "a git checkout of its own" : "";
}

static bool holdsCiFiles(StringRef Folder) {
  return is_contained({".github", ".gitlab", ".circleci", ".buildkite", ".ci", ".devops"},
                      path::filename(Folder));
}

ProjectSurvey surveyProject(StringRef Root) {
  ProjectSurvey Survey{.Builds = {.Root = Root.str()}};
  std::vector<std::string> &Warnings = Survey.Builds.Warnings, Others;
  StringMap<std::string> Declared = declaredForeign(Root);
  for (std::deque<std::string> Folders{Root.str()}; !Folders.empty(); Folders.pop_front()) {
    Expected<std::vector<FolderEntry>> Entries = listFolder(Folders.front());
    if (!Entries) {
      Warnings.push_back(toString(errorAt(Folders.front(), Entries.takeError())));
      continue;
    }
    for (const FolderEntry &Entry : *Entries) {
      std::string Path = joinPath(Folders.front(), Entry.Name);
      if (!Entry.IsFolder) {
        if (sys::fs::is_regular_file(Path))
          (kindOf(Path).IsCode ? Survey.CodeFiles : Others).push_back(std::move(Path));
      } else if (!isSkippedFolder(Path) || holdsCiFiles(Path)) {
        std::string Evidence = Declared.contains(Path) ? Declared[Path] : signOfVendoring(Path);
        if (Evidence.empty())
          Folders.push_back(std::move(Path));
        else
          Survey.VendoredFolders.push_back({std::move(Path), std::move(Evidence)});
      }
    }
  }

  Survey.Builds.CodeFiles.insert(Survey.CodeFiles.begin(), Survey.CodeFiles.end());
  SourceTree Tree;
  for (bool OfHeaders : {false, true}) {
    if (!Survey.GpuSources.empty())
      break;
    for (const std::string &File : Survey.CodeFiles)
      if (kindOf(File).IsHeader == OfHeaders && Tree.holdsGpuCode(File))
        Survey.GpuSources.emplace_back(File, Tree.dialectOf(File));
  }
  size_t Hip = count(make_second_range(Survey.GpuSources), Vendor::Amd);
  Survey.Builds.IsHip = 2 * Hip > Survey.GpuSources.size();
  build::readBuildFiles(Others, Survey.Builds);
  return Survey;
}

} // namespace launchlint
