#include "Driver/Linking/Widening.h"
#include "Support/Paths.h"

using namespace llvm;

namespace launchlint {
namespace {

class Widener {
public:
  Widener(FileSelection &Chosen, Neighbours &Project, Planner &Plans, size_t MostAdded)
      : Chosen(Chosen), Project(Project), Plans(Plans), MostAdded(MostAdded) {}

  std::vector<std::string> run() {
    auto Selected = [this] {
      return concat<const InputFile>(Chosen.Sources, Chosen.Headers, Chosen.HostFiles,
                                     Chosen.Includers);
    };
    for (const InputFile &Each : Selected())
      Seen.insert(realPath(Each.File));
    erase_if(Chosen.Sources, [&](const InputFile &Source) {
      bool IsIncluded = !Source.Flags && addIncluders(Source);
      if (IsIncluded)
        Chosen.Headers.push_back(Source);
      return IsIncluded;
    });
    // The hook's host files may be headers too. The list grows, so it is copied.
    for (const InputFile &Named : to_vector<0>(concat<InputFile>(Chosen.Headers, Chosen.HostFiles)))
      if (Named.Folder.empty())
        addIncluders(Named);
    for (const InputFile &Each : Selected())
      Chosen.Involved.insert(realPath(Each.File));
    for (const InputFile &Each : Selected())
      addAffected(Each);
    return {Cut.begin(), Cut.end()};
  }

private:
  std::vector<InputFile> newAmong(ArrayRef<std::string> Files, const InputFile &For) {
    std::vector<InputFile> Added;
    for (const std::string &File : Files) {
      if (Seen.contains(File) || Plans.isExcluded(File))
        continue;
      if (Added.size() == MostAdded) {
        Cut.insert(For.File);
        break;
      }
      Seen.insert(File);
      Added.push_back({.File = File,
                       .Folder = realPath(Plans.projectRoot(For)),
                       .Overlays = Chosen.Buffers.get()});
    }
    return Added;
  }

  /// False if nothing includes it.
  bool addIncluders(const InputFile &Included) {
    std::string Root = Plans.projectRoot(Included);
    if (!Plans.links(Included))
      return false;
    std::vector<std::string> Files = Project.programsIn(Root).includersOf(realPath(Included.File));
    for (InputFile &Each : newAmong(Files, Included))
      (Plans.tree().mayLaunch(Each.File) || Plans.tree().holdsGpuCode(Included.File)
           ? Chosen.Includers
           : Chosen.HostFiles)
          .push_back(std::move(Each));
    return !Files.empty();
  }

  void addAffected(const InputFile &Changed) {
    std::string Root = Plans.projectRoot(Changed);
    if (!Plans.links(Changed) || is_contained(Chosen.Folders, realPath(Root)))
      return;
    std::string File = realPath(Changed.File);
    append_range(Chosen.Affected,
                 newAmong(Project.programsIn(Root).seenFrom(File).affectedBy(File), Changed));
  }

  FileSelection &Chosen;
  Neighbours &Project;
  Planner &Plans;
  size_t MostAdded;
  StringSet<> Seen;
  std::set<std::string> Cut;
};

} // namespace

std::vector<std::string> widen(FileSelection &Chosen, Neighbours &Project, Planner &Plans,
                               size_t MostAdded) {
  return Widener(Chosen, Project, Plans, MostAdded).run();
}

void keepWhatInvolves(JobResult &Result, const std::set<std::string> &Files) {
  StringMap<bool> Known;
  auto IsInvolved = [&](const auto &Each) {
    auto [Entry, IsNew] = Known.try_emplace(Each.Where.File);
    return IsNew ? Entry->second = Files.contains(realPath(Each.Where.File)) : Entry->second;
  };
  erase_if(Result.Findings, [&](const Finding &Found) {
    return !IsInvolved(Found) && none_of(Found.Notes, IsInvolved);
  });
  erase_if(Result.Sites, [&](const SiteCoverage &Site) {
    return !IsInvolved(Site) && none_of(Result.Findings, [&](const Finding &Found) {
      return Found.Where.File == Site.Where.File && Found.Where.Line == Site.Where.Line;
    });
  });
  erase_if(Result.Rows.Launches, std::not_fn(IsInvolved));
  erase_if(Result.Rows.Kernels, std::not_fn(IsInvolved));
  Result.InputLimits.reset();
  Result.Warnings.clear();
}

} // namespace launchlint
