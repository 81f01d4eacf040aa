#include "Driver/FileSelection.h"
#include "Support/Files.h"
#include "Support/Paths.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;
namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

namespace launchlint {

std::optional<std::string> FileSelection::spell(StringRef File) const {
  StringRef Known =
      findUpwards(File, [&](StringRef Path) { return Spellings.contains(Path.str()); });
  if (Known.empty())
    return std::nullopt;
  const std::string &Spelled = Spellings.at(Known.str());
  return Known == File ? Spelled : joinPath(Spelled, pathFrom(Known, File));
}

namespace {

class Selector {
public:
  Selector(const InputOptions &Options, Planner &Plans, Console &Log)
      : Options(Options), Plans(Plans), Log(Log) {}

  FileSelection select();

private:
  void addPath(StringRef Typed);
  void addStream(StringRef Typed, StringRef Name);
  void addFolder(StringRef Folder, StringRef Typed);
  void addBuild();
  void addIncluders();
  void addFile(InputFile Source);
  bool isExcluded(StringRef Path);
  void spellFolder(StringRef Folder, StringRef Typed);

  const InputOptions &Options;
  Planner &Plans;
  Console &Log;
  std::string Working = workingFolder();
  StringSet<> Seen;
  FileSelection Chosen;
};

bool Selector::isExcluded(StringRef Path) {
  bool Excluded = Plans.isExcluded(Path);
  if (Excluded && Options.Verbose)
    Log.note(Path + " is excluded by the configuration");
  return Excluded;
}

void Selector::addFile(InputFile Source) {
  if (Seen.insert(realPath(Source.File)).second)
    (kindOf(Source.File).IsHeader && !Source.Text ? Chosen.Headers : Chosen.Sources)
        .push_back(std::move(Source));
}

void Selector::spellFolder(StringRef Folder, StringRef Typed) {
  Typed = path::remove_leading_dotslash(Typed);
  Chosen.Spellings.try_emplace(realPath(Folder), Typed == "." ? "" : Typed);
}

void Selector::addStream(StringRef Typed, StringRef Name) {
  Expected<SourceText> Source = readText(Typed, MaxSourceBytes);
  if (!Source)
    return Log.error(toString(errorAt(Name, Source.takeError())));
  // A pipe's own path leads nowhere once it has been read.
  std::string File = absolutePath(Typed == "-" ? Name : path::filename(Name), Working);
  if (isExcluded(File))
    return;
  Plans.tree().setText(File, Source->Text);
  Chosen.Spellings.try_emplace(realPath(File), Name);
  (*Chosen.Buffers)[File] = Source->Text;
  addFile({.File = File, .Text = std::move(Source->Text)});
}

void Selector::addFolder(StringRef Folder, StringRef Typed) {
  spellFolder(Folder, Typed);
  Chosen.Folders.push_back(realPath(Folder));
  std::vector<std::string> Errors;
  std::vector<std::string> Files =
      codeFilesIn(Folder, [&](StringRef Path) { return isExcluded(Path); }, Errors);
  for (const std::string &Message : Errors)
    Log.error(Message);
  erase_if(Files, [&](StringRef File) { return !Plans.tree().holdsGpuCode(File); });
  if (Files.empty())
    Log.warning("no CUDA or HIP files in " + Typed);
  // Of a file and a link to it, the file is the one to lint and to name.
  for (const std::string &File : Files)
    if (!fs::is_symlink_file(File))
      addFile({.File = File, .Folder = Folder.str()});
  for (const std::string &File :
       make_filter_range(Files, [](StringRef File) { return fs::is_symlink_file(File); })) {
    if (std::string Real = realPath(File); !Seen.contains(Real))
      Chosen.Spellings.try_emplace(
          Real, joinPath(*Chosen.spell(realPath(Folder)), pathFrom(Folder, File)));
    addFile({.File = File, .Folder = Folder.str()});
  }
}

void Selector::addPath(StringRef Typed) {
  if (Typed == "-")
    return addStream(Typed, Options.StdinName.empty() ? "<stdin>" : Options.StdinName);
  fs::file_status Status;
  if (std::error_code Failure = fs::status(Typed, Status))
    return Log.error(Typed + ": " + Failure.message());
  std::string Path = absolutePath(Typed, Working);
  if (fs::is_directory(Status))
    return addFolder(Path, Typed);
  if (!fs::is_regular_file(Status))
    return addStream(Typed, Typed);
  if (isExcluded(Path))
    return;
  if (Status.getSize() == 0 && !Options.ThroughIncluders)
    Log.note(Typed + " is empty");
  Chosen.Spellings.try_emplace(realPath(Path), Typed);
  spellFolder(path::parent_path(Path), path::parent_path(Typed));
  if (!Options.ThroughIncluders || Plans.tree().mayLaunch(Path))
    addFile({.File = Path});
  else if (Seen.insert(realPath(Path)).second)
    Chosen.HostFiles.push_back({.File = Path});
}

void Selector::addBuild() {
  std::vector<std::string> Files = Plans.builds().named()->gpuSources(Plans.tree());
  if (Files.empty())
    Log.warning("no CUDA or HIP files in the compilation database");
  for (const std::string &File : Files) {
    if (isExcluded(File))
      continue;
    if (fs::exists(File))
      addFile({.File = File, .Folder = path::parent_path(File).str()});
    else
      Log.error(File + ": is in the compilation database, but does not exist");
  }
}

void Selector::addIncluders() {
  std::map<std::string, std::vector<StringRef>> HeadersByRoot;
  for (const InputFile &Header : concat<const InputFile>(Chosen.Headers, Chosen.HostFiles))
    HeadersByRoot[Plans.projectRoot(Header)].push_back(Header.File);
  HeadersByRoot.erase("");
  for (const auto &[Root, Headers] : HeadersByRoot) {
    std::vector<std::string> Unreadable;
    IncluderIndex Index(
        Plans.tree(),
        codeFilesIn(Root, [&](StringRef Path) { return Plans.isExcluded(Path); }, Unreadable));
    for (StringRef Header : Headers)
      for (const std::string &File : Index.allIncluders(Header))
        if (!kindOf(File).IsHeader &&
            (Plans.tree().mayLaunch(File) || Plans.tree().holdsGpuCode(Header)) &&
            Seen.insert(realPath(File)).second)
          Chosen.Includers.push_back({.File = File, .Folder = Root});
  }
}

FileSelection Selector::select() {
  for (const std::string &Typed : Options.Paths)
    addPath(Typed);
  if (Options.Paths.empty() && Plans.builds().named())
    addBuild();
  if (Options.ThroughIncluders)
    addIncluders();
  Chosen.Spellings.try_emplace(Working, "");
  return std::move(Chosen);
}

} // namespace

FileSelection selectInputs(const InputOptions &Options, Planner &Plans, Console &Log) {
  return Selector(Options, Plans, Log).select();
}

} // namespace launchlint
