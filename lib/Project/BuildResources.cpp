#include "Project/BuildResources.h"
#include "Project/BuiltFile.h"
#include "Resources/Binaries.h"
#include "Resources/Cuobjdump.h"
#include "Resources/PtxasLog.h"
#include "Support/Files.h"
#include "Support/Paths.h"
#include "Support/Stamps.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;
namespace fs = llvm::sys::fs;

namespace launchlint {

static std::string stateOf(StringRef Path, const Stamp &File) {
  return formatv("{0} {1} {2} {3}\n", Path, File.Inode, File.Modified, File.Changed);
}

/// Links to folders are not followed, and those to files are resolved.
static void findBinaries(const std::string &Folder, std::vector<std::string> &Found,
                         std::set<std::string> &Warnings) {
  Expected<std::vector<FolderEntry>> Entries = listFolder(Folder);
  if (!Entries) {
    Warnings.insert(toString(errorAt(Folder, Entries.takeError())));
    return;
  }
  for (const FolderEntry &Entry : *Entries) {
    std::string Path = joinPath(Folder, Entry.Name);
    if (Entry.IsFolder && Entry.Name != ".git")
      findBinaries(Path, Found, Warnings);
    else if (isBinary(Path))
      Found.push_back(realPath(Path));
  }
}

std::string unreadable(StringRef Path, StringRef Group, Error Cause) {
  StringRef Subject = Cause.isA<NoCuobjdump>() ? Group : Path;
  return formatv("registers were not read from {0}: {1}", Subject, toString(std::move(Cause)));
}

const std::string &BuildResources::cuobjdump() {
  if (!Cuobjdump)
    Cuobjdump = findCuobjdump(Options.Toolkit);
  return *Cuobjdump;
}

Error BuildResources::loadLog(const std::string &Path, std::set<std::string> &Warnings) {
  // Not read as text, which a progress bar's control characters would keep it from being.
  auto File = MemoryBuffer::getFileAsStream(Path);
  if (!File)
    return errorAt(Path, errorCodeToError(File.getError()));
  std::vector<ResourceUsage> Kernels = readPtxasLog((*File)->getBuffer());
  if (Kernels.empty()) {
    Warnings.insert(Path + " holds no resource usage; " +
                    (isBinary(Path) ? "a binary is for --resources" : "build with -Xptxas -v"));
    return Error::success();
  }
  int64_t Modified = fs::is_regular_file(Path) ? stampOf(Path).Modified : INT64_MAX;
  Named->Files.push_back({Path, Modified, /*IsLog=*/true, UsageTable(std::move(Kernels))});
  Named->Paths.push_back(Path);
  Digest += stateOf(Path, {.Modified = Modified}) + digestOf((*File)->getBuffer());
  return Error::success();
}

void BuildResources::loadBinaries(const std::string &Path, std::set<std::string> &Warnings) {
  size_t FilesBefore = Named->Files.size();
  std::vector<std::string> Binaries;
  if (fs::is_directory(Path)) {
    findBinaries(Path, Binaries, Warnings);
    sort(Binaries);
    Binaries.erase(unique(Binaries), Binaries.end());
  } else if (isBinary(Path)) {
    Binaries = {Path};
  } else {
    std::error_code Missing = fs::access(Path, fs::AccessMode::Exist);
    Warnings.insert(unreadable(
        Path, Path,
        Missing ? errorCodeToError(Missing)
                : createStringError("it cannot be read as an object, library, program, cubin or "
                                    "code object; a build log is for --ptxas-log")));
    return;
  }

  bool HasFailed = false;
  for (const std::string &Binary : Binaries) {
    Stamp State = stampOf(Binary);
    Expected<std::vector<ResourceUsage>> Kernels = readBinary(Binary, cuobjdump());
    if (!Kernels) {
      Warnings.insert(unreadable(Binary, Path, Kernels.takeError()));
      HasFailed = true;
    } else if (!Kernels->empty()) {
      Named->Files.push_back(
          {Binary, State.Modified, /*IsLog=*/false, UsageTable(std::move(*Kernels))});
      Digest += stateOf(Binary, State);
    }
  }
  if (Named->Files.size() > FilesBefore) {
    Named->Paths.push_back(Path);
    Digest += Path;
  } else if (!HasFailed) {
    Warnings.insert(Path +
                    " holds no kernel's machine code; PTX and bitcode have no registers yet");
  }
}

Error BuildResources::load(const ResourceOptions &Given, std::set<std::string> &Warnings) {
  Options = Given;
  Named = std::make_shared<NamedResources>();
  for (const std::string &Path : Options.PtxasLogs)
    if (Error Failure = loadLog(Path, Warnings))
      return Failure;
  for (const std::string &Path : Options.Built)
    loadBinaries(Path, Warnings);
  if (!Digest.empty())
    Digest = digestOf(Digest);
  return Error::success();
}

void BuildResources::attach(Job &Work, const CompileFlags &Flags, std::set<std::string> &Warnings) {
  ResourcePlaces &Places = Work.Resources;
  Places = {.Named = Digest.empty() ? nullptr : Named.get(), .Digest = Digest};
  bool IsBuilt = !Flags.Output.empty() && fs::is_regular_file(Flags.Output);
  if (Options.ChangesMacros) {
    if (IsBuilt && !Places.Named)
      Warnings.insert("registers were not read from the build's objects, which lack the command "
                      "line's macros; --resources reads them anyway");
    return;
  }
  Places.Object = Flags.Output;
  if (IsBuilt) {
    Places.Cuobjdump = cuobjdump();
    Places.Digest += stateOf(Places.Object, stampOf(Places.Object)) + Places.Cuobjdump;
  }
}

} // namespace launchlint
