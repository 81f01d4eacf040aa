#include "Frontend/Preprocess/SearchPath.h"
#include "Frontend/Preprocess/BuiltinHeaders.h"
#include "Frontend/Preprocess/SourceFiles.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/VersionTuple.h"
#include "llvm/TargetParser/Host.h"
#include "llvm/TargetParser/Triple.h"

using namespace llvm;

namespace launchlint {
namespace {

std::string processor() { return Triple(sys::getProcessTriple()).getArchName().str(); }

bool holdsToolkitHeaders(StringRef Folder, SourceFiles &Files) {
  return Files.isFolder(Folder + "/crt") && Files.isFile(Folder + "/cuda_runtime.h") &&
         Files.isFile(Folder + "/crt/host_defines.h");
}

bool holdsRocmHeaders(StringRef Folder, SourceFiles &Files) {
  return Files.isFolder(Folder + "/hip/amd_detail");
}

/// The include folder of a toolkit as NVIDIA, conda or a distribution lays it out.
std::string toolkitHeaders(StringRef Root, SourceFiles &Files) {
  for (const std::string &Below :
       {std::string("/include"), "/targets/" + processor() + "-linux/include",
        std::string("/targets/sbsa-linux/include"), std::string()})
    if (std::string Folder = Root.rtrim('/').str() + Below; holdsToolkitHeaders(Folder, Files))
      return Folder;
  return "";
}

std::vector<std::string> usualToolkitRoots(SourceFiles &Files) {
  std::vector<std::string> Roots;
  for (StringRef Variable : {"CUDA_HOME", "CUDA_PATH"})
    if (auto Value = sys::Process::GetEnv(Variable); Value && sys::path::is_absolute(*Value))
      Roots.push_back(*Value);
  std::string Folders = sys::Process::GetEnv("PATH").value_or("");
  for (StringRef Folder : split(Folders, sys::EnvPathSeparator)) {
    SmallString<256> Compiler;
    if (!sys::path::is_absolute(Folder))
      continue;
    if (Files.getRealPath(Folder + "/nvcc", Compiler))
      Files.dependencies().Missed.insert((Folder + "/nvcc").str());
    else
      Roots.emplace_back(sys::path::parent_path(sys::path::parent_path(Compiler)));
  }
  append_values(Roots, "/usr/local/cuda", "/opt/cuda");
  return Roots;
}

Expected<std::string> findToolkit(const ParseRequest &Request, SourceFiles &Files) {
  if (Request.ToolkitPath == "builtin" || Request.Dialect == Vendor::Amd ||
      Request.platform() == Vendor::Amd)
    return "";
  if (!Request.ToolkitPath.empty()) {
    std::string Folder = toolkitHeaders(Request.ToolkitPath, Files);
    if (Folder.empty())
      return createStringError("'" + Request.ToolkitPath +
                               "' holds no CUDA Toolkit: include/cuda_runtime.h or "
                               "include/crt is missing; --cuda-path=builtin needs none");
    return Folder;
  }
  for (const auto *Folders : {&Request.IncludeFolders, &Request.SystemIncludeFolders})
    for (const std::string &Folder : *Folders)
      if (holdsToolkitHeaders(Folder, Files))
        return Folder;
  for (const std::string &Root : usualToolkitRoots(Files))
    if (std::string Folder = toolkitHeaders(Root, Files); !Folder.empty())
      return Folder;
  return "";
}

/// The newest libstdc++ that is installed.
std::string standardLibrary(SourceFiles &Files) {
  std::string Newest;
  VersionTuple NewestVersion;
  for (const std::string &Folder : Files.list("/usr/include/c++")) {
    VersionTuple Version;
    if (!Version.tryParse(sys::path::filename(Folder)) && Version > NewestVersion &&
        Files.isFile(Folder + "/cstddef")) {
      Newest = Folder;
      NewestVersion = Version;
    }
  }
  return Newest;
}

void addStandardLibrary(std::vector<std::string> &Folders, const std::string &Library,
                        SourceFiles &Files) {
  if (Library.empty())
    return;
  Folders.push_back(Library);
  // Debian keeps the processor's part apart; others keep it inside, under their own triple.
  std::string Debian =
      "/usr/include/" + processor() + "-linux-gnu/c++/" + sys::path::filename(Library).str();
  if (Files.isFolder(Debian))
    return Folders.push_back(Debian);
  for (const std::string &Folder : Files.list(Library))
    if (sys::path::filename(Folder).starts_with(processor()))
      Folders.push_back(Folder);
}

void addInstalledFolders(const ParseRequest &Request, SearchPath &Path, SourceFiles &Files) {
  const std::string &Toolkit = Path.Toolkit;
  std::vector<std::string> &Folders = Path.Installed;
  // A distribution's toolkit lies in /usr/include, which must follow the C++ library.
  if (!Toolkit.empty() && Toolkit != "/usr/include")
    Folders.push_back(Toolkit);
  if (!Toolkit.empty())
    Folders.push_back(Toolkit + "/cccl");
  // A made-up system root lets the tests see a machine without standard headers.
  bool HasSystem = !sys::Process::GetEnv("LAUNCHLINT_NO_SYSTEM_HEADERS");
  std::string Library = HasSystem ? standardLibrary(Files) : "";
  addStandardLibrary(Folders, Library, Files);
  to_integer(sys::path::filename(Library).split('.').first, Path.GccVersion);
  Folders.emplace_back(builtin::Resources);
  if (HasSystem)
    append_values(Folders, "/usr/local/include", "/usr/include/" + processor() + "-linux-gnu",
                  "/usr/include");
  if (Request.Shortcuts)
    Folders.emplace(Folders.begin(), builtin::Abridged);
  Folders.emplace(Folders.begin(), builtin::Always);
  Folders.emplace_back(builtin::Fallback);
  erase_if(Folders, [&](const std::string &Folder) { return !Files.isFolder(Folder); });
}

} // namespace

Expected<SearchPath> findSearchPath(const ParseRequest &Request, SourceFiles &Files) {
  SearchPath Path;
  if (Error Failure = findToolkit(Request, Files).moveInto(Path.Toolkit))
    return Failure;
  addInstalledFolders(Request, Path, Files);
  Path.Quoted = Request.QuoteFolders;

  // Builds name the toolkit's folders themselves, which must not make them project code.
  auto IsVendors = [&](StringRef Folder) {
    Folder = Folder.rtrim('/');
    if (is_contained(Path.Installed, Folder))
      return true;
    Folder.consume_back("/cccl");
    return holdsToolkitHeaders(Folder, Files) || holdsRocmHeaders(Folder, Files);
  };
  copy_if(Request.IncludeFolders, std::back_inserter(Path.Project), std::not_fn(IsVendors));
  copy_if(Request.SystemIncludeFolders, std::back_inserter(Path.System), std::not_fn(IsVendors));
  // CUTLASS includes <cccl/...> from a folder such as conda's, and that needs its own on the path.
  if (Path.Toolkit.empty())
    for (const std::string &Folder :
         concat<const std::string>(Request.IncludeFolders, Request.SystemIncludeFolders))
      if (!IsVendors(Folder) && Files.isFolder(Folder + "/cccl/cuda"))
        Path.Installed.insert(Path.Installed.end() - 1, Folder + "/cccl");
  append_range(Path.System, Path.Installed);
  return Path;
}

void replaceCompilerHeaders(const SearchPath &Path, SourceFiles &Files) {
  if (Path.Toolkit.empty())
    return;
  // The toolkit's headers find these beside themselves, so the search path cannot replace them.
  for (StringRef Name :
       {"crt/host_config.h", "crt/host_defines.h", "crt/common_functions.h",
        "crt/device_functions.h", "crt/math_functions.h", "device_launch_parameters.h"})
    Files.redirect((Path.Toolkit + "/" + Name).str(), (builtin::Own + "/keywords.h").str());
}

} // namespace launchlint
