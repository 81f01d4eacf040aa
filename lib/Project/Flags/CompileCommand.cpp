// From a build's command to its compiler, and to the flags that this compiler ends up with.

#include "Project/Flags/FlagReader.h"
#include "Project/Flags/ShellLine.h"
#include "Support/Paths.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"

using namespace llvm;
namespace path = llvm::sys::path;

namespace launchlint {
namespace {

enum class Program : uint8_t { Unknown, Nvcc, Hipcc, Clang, HostOnly };

constexpr std::pair<StringLiteral, Program> Programs[] = {
    {"nvcc", Program::Nvcc},     {"hipcc", Program::Hipcc},    {"clang", Program::Clang},
    {"clang++", Program::Clang}, {"amdclang", Program::Clang}, {"amdclang++", Program::Clang},
    {"gcc", Program::HostOnly},  {"g++", Program::HostOnly},   {"cc", Program::HostOnly},
    {"c++", Program::HostOnly}};

/// The compiler that `/opt/bin/x86_64-linux-gnu-g++-12` or `nvcc.exe` is.
Program programNamed(StringRef Word) {
  if (Word.starts_with("-") || Word.contains('='))
    return Program::Unknown;
  StringRef Name = path::filename(Word, path::Style::windows);
  for (StringRef Ending : {".exe", ".bin", ".sh", ".pl"})
    Name.consume_back(Ending);
  Name = Name.rtrim("0123456789.-");
  // Wrappers such as Kokkos's have names that begin so.
  if (Name.starts_with("nvcc") && !Name.contains('.'))
    return Program::Nvcc;
  for (auto [Known, Which] : Programs)
    if (Name.substr(Name.rfind('-') + 1) == Known)
      return Which;
  return Program::Unknown;
}

class CompilerRun {
public:
  CompilerRun(ArrayRef<std::string> Words, StringRef Directory);

  CompileFlags read() const;
  bool hasOneOf(std::initializer_list<StringRef> Names) const {
    return any_of(Arguments,
                  [&](StringRef Word) { return is_contained(Names, Word.split('=').first); });
  }
  bool names(StringRef File) const {
    return any_of(Arguments, [&](StringRef Word) {
      return Word.ends_with(path::filename(File)) && absolutePath(Word, Directory) == File;
    });
  }
  /// A program of unknown name is a compiler if it is told to compile, or given macros or folders.
  bool compiles(const CompileFlags &Flags, StringRef File) const {
    return Compiler != Program::Unknown || Flags.Dialect || !Flags.Archs.empty() ||
           hasOneOf({"-c", "-dc", "/c"}) ||
           (names(File) && (!Flags.MacroFlags.empty() || !Flags.IncludeFolders.empty()));
  }

private:
  std::string variable(StringRef Name) const;
  bool isForNvcc() const;
  void readArguments(FlagReader &Reader, bool IsNvcc) const;

  StringRef Directory;
  /// What comes before the compiler, and the compiler with what follows it.
  ArrayRef<std::string> Prefix, Arguments;
  Program Compiler = Program::Unknown;
};

/// The compiler follows any launchers and their flags, and comes before its own.
CompilerRun::CompilerRun(ArrayRef<std::string> Words, StringRef Directory)
    : Directory(Directory), Prefix(Words.take_while([](StringRef W) { return W.contains('='); })),
      Arguments(Words) {
  for (size_t At = 0; At < Words.size(); ++At) {
    StringRef Word = Words[At];
    if (const Flag *Known = findFlag(Word); Known && Known->Value != FlagValue::None) {
      At += At + 1 < Words.size() && !Words[At + 1].starts_with("-");
    } else if (Word == "-c" || Word.starts_with("-D") || Word.starts_with("-I")) {
      return;
    } else if (Program Named = programNamed(Word); Named != Program::Unknown) {
      std::tie(Compiler, Prefix, Arguments) =
          std::tuple(Named, Words.take_front(At), Words.drop_front(At));
      return;
    }
  }
}

/// As the command sets it, or else as launchlint's own environment has it.
std::string CompilerRun::variable(StringRef Name) const {
  for (StringRef Word : reverse(Prefix))
    if (Word.consume_front(Name) && Word.consume_front("="))
      return Word.str();
  return sys::Process::GetEnv(Name).value_or("");
}

bool CompilerRun::isForNvcc() const {
  if (Compiler == Program::Nvcc ||
      (Compiler == Program::Hipcc && is_contained({"nvidia", "nvcc"}, variable("HIP_PLATFORM"))))
    return true;
  // A wrapper of any name is nvcc if it is given nvcc's flags. Clang puts up with `-Xcompiler`.
  return Compiler != Program::Clang &&
         hasOneOf({"-gencode", "--generate-code", "-Xcompiler", "--options-file"}) &&
         !hasOneOf({"--offload-arch", "--cuda-gpu-arch", "--amdgpu-target"});
}

/// nvcc splits a variable at the white space outside double quotes, and keeps the quotes.
std::vector<std::string> splitAsNvcc(StringRef Value) {
  std::vector<std::string> Words(1);
  bool Quoted = false;
  for (char C : Value) {
    Quoted ^= C == '"';
    if (isSpace(C) && !Quoted)
      Words.emplace_back();
    else
      Words.back() += C;
  }
  erase(Words, "");
  return Words;
}

void CompilerRun::readArguments(FlagReader &Reader, bool IsNvcc) const {
  FlagReader::Syntax Whose = IsNvcc ? FlagReader::Nvcc : FlagReader::Other;
  if (IsNvcc) {
    Reader.read({"-ccbin", variable("NVCC_CCBIN")}, Whose);
    Reader.read(splitAsNvcc(variable("NVCC_PREPEND_FLAGS")), Whose);
  }
  // hipcc appends these to its own flags, which come before the command's.
  if (Compiler == Program::Hipcc)
    Reader.read(splitCommand(variable("HIPCC_COMPILE_FLAGS_APPEND")), Whose);
  Reader.read(Arguments, Whose);
  if (IsNvcc)
    Reader.read(splitAsNvcc(variable("NVCC_APPEND_FLAGS")), Whose);
  for (auto [Name, Flag] : {std::pair("CPATH", "-I"), {"CPLUS_INCLUDE_PATH", "-isystem"}}) {
    std::string Folders = variable(Name);
    for (StringRef Folder : split(Folders, sys::EnvPathSeparator))
      Reader.read({Flag, Folder.str()}, FlagReader::Other);
  }
}

CompileFlags CompilerRun::read() const {
  bool IsNvcc = isForNvcc();
  FlagReader Reader(Directory);
  readArguments(Reader, IsNvcc);
  CompileFlags Flags = Reader.finish();
  Flags.IsNvcc = IsNvcc;
  // Kokkos's wrapper adds `-x cu`, and `-cuda` is that of nvc++.
  Flags.NamesDialect |= Compiler == Program::Nvcc
                            ? path::filename(Arguments[0]).starts_with("nvcc_wrapper")
                            : hasOneOf({"-cuda"});
  if (!Flags.Dialect && (Compiler == Program::Nvcc || Compiler == Program::Hipcc))
    Flags.Dialect = IsNvcc ? Vendor::Nvidia : Vendor::Amd;
  if (IsNvcc)
    Flags.BuiltBy = Flags.BuiltBy == Toolchain::NvccOverClang ? Flags.BuiltBy : Toolchain::Nvcc;
  else if (Flags.Dialect != Vendor::Amd &&
           (Compiler == Program::Clang || hasOneOf({"--offload-arch", "--cuda-gpu-arch"})))
    Flags.BuiltBy = Toolchain::Clang;
  if (Compiler == Program::Nvcc && Flags.ToolkitPath.empty() && path::is_absolute(Arguments[0]))
    Flags.ToolkitPath = path::parent_path(path::parent_path(Arguments[0]));
  // The build may come from another machine.
  if (!sys::fs::exists(joinPath(Flags.ToolkitPath, "include/crt/host_defines.h")))
    Flags.ToolkitPath.clear();
  return Flags;
}

/// Bear also records what nvcc runs: the host compiler, with the macros that nvcc sets.
bool isStepOfNvcc(const CompileFlags &Flags) {
  return !Flags.IsNvcc && !Flags.Dialect && Flags.Archs.empty() &&
         any_of(Flags.MacroFlags, [](StringRef Flag) {
           return Flag.starts_with("-D__CUDA_ARCH") || Flag.starts_with("-D__CUDACC_VER_");
         });
}

} // namespace

CompileFlags readCompileCommand(ArrayRef<std::string> Words, StringRef Directory) {
  return CompilerRun(Words, Directory).read();
}

std::vector<CompileFlags> readCompileLine(StringRef Line, ArrayRef<std::string> Words,
                                          StringRef Directory, StringRef File) {
  // Those that name the file go before others, and those that compile before those that only list
  // its headers.
  std::map<std::pair<bool, bool>, std::vector<CompileFlags>> ByRank;
  for (const ShellCommand &Next :
       Words.empty() ? commandsInLine(Line, Directory) : commandsInWords(Words, Directory)) {
    CompilerRun Run(Next.Words, Next.Directory);
    CompileFlags Flags = Run.read();
    if (Run.compiles(Flags, File) && !Run.hasOneOf({"-cc1"}) && !isStepOfNvcc(Flags))
      ByRank[{Run.names(File), !Run.hasOneOf({"-M", "-MM", "-E"})}].push_back(std::move(Flags));
  }
  return ByRank.empty() ? std::vector<CompileFlags>() : std::move(ByRank.rbegin()->second);
}

} // namespace launchlint
