#include "Project/Init/ProjectSurvey.h"
#include "Support/Files.h"
#include "Support/Paths.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <deque>

using namespace llvm;
namespace path = llvm::sys::path;

namespace launchlint {

static bool holdsCiFiles(StringRef Folder) {
  return is_contained({".github", ".gitlab", ".circleci", ".buildkite", ".ci", ".devops"},
                      path::filename(Folder));
}

ProjectSurvey surveyProject(StringRef Root) {
  ProjectSurvey Survey{.Builds = {.Root = Root.str()}};
  std::vector<std::string> &Warnings = Survey.Builds.Warnings, Others;
  VendoredFinder Foreign(Root);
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
      } else if ((!isSkippedFolder(Path) || holdsCiFiles(Path)) &&
                 !Foreign.setsAside(Path, Survey.CodeFiles)) {
        Folders.push_back(std::move(Path));
      }
    }
  }

  Survey.Excludes = Foreign.excludes();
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
