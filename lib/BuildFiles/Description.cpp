#include "BuildFiles/Description.h"
#include "BuildFiles/Readers.h"
#include "Support/Files.h"
#include "Support/Paths.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"
#include <fnmatch.h>

using namespace llvm;
namespace path = llvm::sys::path;

namespace launchlint::build {

bool Description::isGpuSwitch(StringRef Name) const {
  auto Switch = [](const std::string &Platform) {
    return Regex("(^|[_.])(GPU|" + Platform +
                     ")([_.](FOUND|ENABLED?|SUPPORT|COMPILER|HOME|BACKEND|(IS_)?AVAILABLE))?$",
                 Regex::IgnoreCase);
  };
  static const Regex Cuda = Switch("CUDA|CUDATOOLKIT|NVCC"), Hip = Switch("HIP|HIPCC|ROCM"),
                     Other("(^|_)(NO|NOT|DISABLE|SKIP|WITHOUT|CPU|DEBUG|MULTI|TESTS?|PROFILE)_",
                           Regex::IgnoreCase);
  return (IsHip ? Hip : Cuda).match(Name) && !Other.match(Name);
}

bool namesTargets(StringRef Variable) {
  static const Regex Form(
      "(CUDA|GPU|NVCC|HIP|ROCM|(^|_)SM)([A-Z_-]*[_-])?(ARCHS?|ARCHITECTURES?|ARCH[_-](LIST|BIN))$|"
      "(GPU|HIP|ROCM)[_-]TARGETS$|COMPUTE[_-]CAP(ABILITY|ABILITIES)?$|^SMS$",
      Regex::IgnoreCase);
  // Each of a build's targets asks about all variables.
  static StringMap<bool> Answers;
  auto [Known, IsNew] = Answers.try_emplace(Variable);
  if (IsNew)
    Known->second = Form.match(Variable);
  return Known->second;
}

Words asTargetFlags(StringRef Variable, const Words &Value) {
  static const Regex Catalogue("(^|_)(KNOWN|SUPPORTED|ALLOWED|VALID|ALL|LIMIT|MIN|MAX)_",
                               Regex::IgnoreCase);
  Words Flags = prefixed("-arch=", Value);
  return Catalogue.match(Variable) ? under(Flags, {{"listed in " + Variable.str()}}) : Flags;
}

bool namesGpuFlags(StringRef Variable) {
  static const Regex Form("^(CMAKE_|CUDA_)?(CU|CUDA|NVCC|HIP|HIPCC)_?((AP|PRE)PEND_)?FLAGS$");
  return Form.match(Variable);
}

bool isGpuCompiler(StringRef Program) {
  StringRef Name = Program.substr(Program.find_last_of("/@({") + 1).rtrim(")}");
  return is_contained({"nvcc", "hipcc", "hipcxx", "cudacxx"}, Name.lower());
}

/// Those at any depth below the folder whose last part fits the pattern.
static std::vector<std::string> filesNamed(const std::string &Pattern, const std::string &Folder,
                                           const std::set<std::string> &Files) {
  std::vector<std::string> Found;
  // '0' follows '/'.
  for (StringRef File :
       make_range(Files.lower_bound(Folder + "/"), Files.lower_bound(Folder + "0")))
    if (fnmatch(Pattern.c_str(), path::filename(File).str().c_str(), 0) == 0)
      Found.emplace_back(File);
  return Found;
}

std::vector<std::string> Description::sourcesAmong(ArrayRef<Word> List, StringRef Folder) const {
  std::vector<std::string> Sources;
  for (const Word &Each : List) {
    StringRef Name = Each.Text, Ending = path::extension(Name);
    bool IsGpu = Ending == ".cu" || Ending == ".hip";
    if (Name.starts_with("-") || !(IsGpu || is_contained({".cpp", ".cc", ".cxx"}, Ending)))
      continue;
    size_t Wild = Name.find_first_of("*%?$");
    if (Wild == StringRef::npos) {
      Sources.push_back(absolutePath(Name, Folder));
    } else if (IsGpu || IsHip) {
      std::string Start = absolutePath(Name.take_front(Name.rfind('/', Wild) + 1), Folder),
                  Pattern = path::filename(Name).str();
      replace(Pattern, '%', '*');
      // `*_sm90.cu` singles files out, as their names do, from what `*.cu` says of the folder.
      if (!Each.isKnown() || path::stem(Pattern).trim('*').empty())
        Sources.push_back(std::move(Start));
      else
        append_range(Sources, filesNamed(Pattern, Start, CodeFiles));
    }
  }
  return Sources;
}

void Description::noteTargets(StringRef Variable, const Words &Value) {
  if (namesTargets(Variable))
    append_range(Targets, asTargetFlags(Variable, Value));
}

std::string Description::textOf(StringRef File) {
  Expected<SourceText> Source = readText(File, MaxSourceBytes);
  if (Source)
    return withLineFeeds(Source->Text);
  Warnings.push_back(toString(errorAt(File, Source.takeError())));
  return "";
}

/// `Name` is the path from the project's root.
static bool isScript(StringRef Name) {
  static const Regex Form(
      "^([.]gitlab-ci[.]yml|[.]travis[.]yml|azure-pipelines[.]yml|Jenkinsfile|[^/]*[.]sh)$|"
      "^([.](github|gitlab|circleci|buildkite|ci)|ci|scripts)/.*[.](ya?ml|sh|bash)$|"
      "^([.]?(docker|devops|ci)/)?[^/]*Dockerfile[^/]*$");
  return Form.match(Name);
}

void readBuildFiles(ArrayRef<std::string> Files, Description &Into) {
  std::set<std::string> Unread;
  for (const std::string &File : Files)
    if (path::filename(File) == "CMakeLists.txt")
      Unread.insert(File);
  auto Beside = [&](StringRef File, StringRef Name) {
    std::string Path = joinPath(path::parent_path(File), Name);
    return sys::fs::is_regular_file(Path) ? Path : "";
  };
  for (const std::string &File : Files) {
    StringRef Name = path::filename(File);
    if (Unread.contains(File)) {
      std::string Presets = Beside(File, "CMakePresets.json"),
                  Python = Beside(File, "pyproject.toml");
      Variables Cache = Presets.empty() ? Variables() : readPresets(Presets, Into),
                Defines = Python.empty() ? Variables() : readScript(Python, Into);
      for (const std::string &Variable : Defines.names())
        if (Variable == StringRef(Variable).upper() && !namesTargets(Variable))
          Cache.set(Variable, Defines.get(Variable));
      readCMake(File, std::move(Cache), Unread, Into);
    } else if (Name == "CMakePresets.json" && Beside(File, "CMakeLists.txt").empty()) {
      std::string Folder = path::parent_path(File).str();
      Variables Cache = readPresets(File, Into);
      for (const std::string &Variable : Cache.names())
        if (namesGpuFlags(Variable))
          Into.Compilations.push_back({System::Script, Folder, {Folder}, Cache.get(Variable)});
    } else if (is_contained({"Makefile", "makefile", "GNUmakefile"}, Name)) {
      readMakefile(File, Into);
    } else if (Name == "setup.py") {
      readSetupPy(File, Into);
    } else if (Name == "pyproject.toml" ? Beside(File, "CMakeLists.txt").empty()
                                        : isScript(pathFrom(Into.Root, File))) {
      readScript(File, Into);
    }
  }
}

} // namespace launchlint::build
