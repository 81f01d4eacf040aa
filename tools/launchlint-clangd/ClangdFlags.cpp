#include "ClangdFlags.h"
#include "Cache/CacheFolder.h"
#include "Frontend/Preprocess/BuiltinHeaders.h"
#include "Frontend/Preprocess/SearchPath.h"
#include "Frontend/Preprocess/SourceFiles.h"
#include "Project/Job.h"
#include "Support/EmbeddedFile.h"
#include "Support/Files.h"
#include "Support/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace launchlint {
ArrayRef<EmbeddedFile> clangdPrelude();
} // namespace launchlint

namespace launchlint::lsp {

using Words = std::vector<std::string>;

static Error writeIfMissing(const std::string &Path, StringRef Text) {
  if (sys::fs::exists(Path))
    return Error::success();
  if (std::error_code Failure = sys::fs::create_directories(sys::path::parent_path(Path)))
    return createFileError(Path, Failure);
  return replaceFile(Path, Text);
}

/// clangd reads only real files. Gives the folder in the cache that stands for `builtin::Root`.
static Expected<std::string> unpackInto(Expected<CacheFolder> Cache) {
  if (!Cache)
    return Cache.takeError();
  const EmbeddedFile &Prelude = clangdPrelude().front();
  uint64_t Version = builtin::fingerprint() ^ xxh3_64bits(Prelude.Text);
  std::string Folder = joinPath(Cache->headers(), "clangd-" + utohexstr(Version));

  for (StringRef Path : builtin::paths()) {
    if (Path.starts_with(builtin::Resources))
      continue;
    std::string Text = *builtin::file(Path);
    if (size_t Forward = Text.find(builtin::Root); Forward != std::string::npos)
      Text.replace(Forward, builtin::Root.size(), Folder);
    if (Error Failure = writeIfMissing(Folder + Path.substr(builtin::Root.size()).str(), Text))
      return Failure;
  }
  if (Error Failure = writeIfMissing(joinPath(Folder, Prelude.Name), Prelude.Text))
    return Failure;
  return Folder;
}

static Expected<std::string> unpackBuiltinHeaders() {
  if (auto Folder = expectedToOptional(
          unpackInto(CacheFolder::open(CacheFolder::usualPlace(), CacheFolder::DefaultMegabytes))))
    return *Folder;
  // Without them clangd would reject every kernel, which is too much to pay for a full disk.
  static ScratchFolder Scratch;
  return unpackInto(Scratch.open(CacheFolder::DefaultMegabytes));
}

static Words builtinFlags(Vendor Dialect) {
  Expected<std::string> Folder = unpackBuiltinHeaders();
  if (!Folder) {
    logAllUnhandledErrors(Folder.takeError(), errs(), "launchlint-clangd: no built-in headers: ");
    return {};
  }
  auto Unpacked = [&](StringRef Path) { return *Folder + Path.substr(builtin::Root.size()).str(); };
  Words Flags{"-isystem",   Unpacked(builtin::Always),
              "-idirafter", Unpacked(builtin::Fallback),
              "-include",   joinPath(*Folder, clangdPrelude().front().Name)};
  if (Dialect == Vendor::Amd)
    Flags.emplace_back("-D__LAUNCHLINT_HIP__");
  return Flags;
}

static Words toolkitFlags(const std::string &Headers) {
  Words Flags{"-isystem", joinPath(Headers, "cccl"), "-include", "__clang_cuda_runtime_wrapper.h"};
  // A distribution's toolkit lies in /usr/include, which must follow the C++ library.
  if (Headers != "/usr/include")
    append_values(Flags, "-isystem", Headers);
  return Flags;
}

static Words dialectFlags(const ParseRequest &Request) {
  bool HasRocm = sys::fs::exists(sys::Process::GetEnv("ROCM_PATH").value_or("/opt/rocm"));
  if (Request.Dialect == Vendor::Amd && HasRocm && Request.ToolkitPath != "builtin")
    return {"-xhip", "--cuda-host-only", "-nogpulib"};

  // Clang's own search for a toolkit is bypassed. The version only selects the function that
  // chevrons call, which has not changed since CUDA 9.2.
  Words Flags{"-xcuda",  "--cuda-host-only",         "-nocudainc",           "-nocudalib",
              "-Xclang", "-target-sdk-version=11.0", "--cuda-path=/dev/null"};
  SourceFiles Files(Request.Overlays);
  std::optional<SearchPath> Found = expectedToOptional(findSearchPath(Request, Files));
  append_range(Flags, Found && !Found->Toolkit.empty() ? toolkitFlags(Found->Toolkit)
                                                       : builtinFlags(Request.Dialect));
  return Flags;
}

Words commandForClangd(const ParseRequest &Request, const Words &LastFolders) {
  Words Command{"clang++", "-Wno-pragma-once-outside-header"};
  append_range(Command, dialectFlags(Request));
  append_range(Command, flagsOf(Request).forClang());
  for (const std::string &Folder : LastFolders)
    append_values(Command, "-idirafter", Folder);
  Command.push_back(Request.File);
  return Command;
}

} // namespace launchlint::lsp
