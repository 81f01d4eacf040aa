#include "Driver/CompileFlags.h"
#include "Driver/FlagTable.h"
#include "Support/Files.h"
#include "Support/Paths.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/StringSaver.h"

using namespace llvm;
namespace path = llvm::sys::path;

namespace launchlint {

std::vector<std::string> splitCommand(StringRef Command) {
  BumpPtrAllocator Memory;
  StringSaver Saver(Memory);
  SmallVector<const char *> Words;
  cl::TokenizeGNUCommandLine(Command, Saver, Words);
  return {Words.begin(), Words.end()};
}

namespace {

/// Who a flag is for. Only nvcc reads a comma as the start of the next value. `BehindNvcc` is the
/// host compiler or ptxas.
enum class Compiler : uint8_t { Nvcc, BehindNvcc, Other, Unknown };

bool mayBeNvcc(Compiler Reader) { return Reader == Compiler::Nvcc || Reader == Compiler::Unknown; }

constexpr unsigned MaxNesting = 16;
/// The flags that gcc and clang also take with the value attached.
constexpr StringLiteral JoinedFlags[] = {"-I",       "-D",      "-U",        "-x",
                                         "-isystem", "-iquote", "-idirafter"};

const Flag *findFlag(StringRef Name) {
  static const StringMap<const Flag *> ByName = [] {
    StringMap<const Flag *> Map;
    for (ArrayRef<Flag> Table : {nvccFlags(), otherFlags()})
      for (const Flag &Entry : Table)
        Map[Entry.Long] = Map[Entry.Short] = &Entry;
    Map.erase("");
    return Map;
  }();
  return ByName.lookup(Name);
}

/// Splits at the commas that no backslash or pair of quotes protects.
std::vector<std::string> splitList(StringRef List) {
  std::vector<std::string> Items(1);
  bool Quoted = false;
  for (size_t I = 0; I < List.size(); ++I) {
    Quoted ^= List[I] == '"';
    if (List.substr(I).starts_with("\\,"))
      Items.back() += List[++I];
    else if (List[I] == ',' && !Quoted)
      Items.emplace_back();
    else
      Items.back() += List[I];
  }
  return Items;
}

/// nvcc splits a variable at the white space outside double quotes, and keeps the quotes.
std::vector<std::string> nvccFlagsIn(StringRef Variable) {
  std::vector<std::string> Words(1);
  bool Quoted = false;
  for (char C : sys::Process::GetEnv(Variable).value_or("")) {
    Quoted ^= C == '"';
    if (isSpace(C) && !Quoted)
      Words.emplace_back();
    else
      Words.back() += C;
  }
  erase(Words, "");
  return Words;
}

bool isDefinition(StringRef Text) {
  StringRef Name = Text.split('=').first;
  return !Name.empty() && !isDigit(Name.front()) &&
         all_of(Name, [](char C) { return isAlnum(C) || C == '_'; });
}

/// The `90a` of `sm_90a`, `compute_90a` or `lto_90a`; empty for any other word.
StringRef versionOf(StringRef Name) {
  auto [Kind, Version] = Name.split('_');
  return is_contained({"sm", "compute", "lto"}, Kind) ? Version : "";
}

class FlagReader {
public:
  explicit FlagReader(StringRef Directory) : Directory(Directory) {}

  void read(ArrayRef<std::string> Arguments, Compiler Reader, unsigned Depth);
  CompileFlags finish();

private:
  std::vector<std::string> valuesOf(const Flag &Entry, StringRef Value, Compiler Reader) const;
  void apply(const Flag &Entry, StringRef Value, Compiler Reader, unsigned Depth);
  void readFile(StringRef Name, Compiler Reader, unsigned Depth);
  void addCode(StringRef Code, StringRef Virtual);
  void addGeneratedCode(StringRef Specification);

  StringRef Directory;
  CompileFlags Own, PassedOn;
  MapVector<const Flag *, bool> Switches;
  /// nvcc's `-arch` and `-code`.
  std::string VirtualArch, RealArchs;
  StringSet<> FilesRead;
};

void FlagReader::read(ArrayRef<std::string> Arguments, Compiler Reader, unsigned Depth) {
  while (!Arguments.empty() && Depth < MaxNesting) {
    StringRef Argument = Arguments.consume_front();
    if (Argument.consume_front("@")) {
      readFile(Argument, Reader, Depth);
      continue;
    }
    if (Argument.consume_front("-Wp,")) {
      read(splitList(Argument), Reader == Compiler::Other ? Reader : Compiler::BehindNvcc,
           Depth + 1);
      continue;
    }
    auto [Name, Value] = Argument.split('=');
    const Flag *Entry = findFlag(Name);
    if (!Entry) {
      const auto *Joined = find_if(JoinedFlags, [&](StringRef F) { return Name.starts_with(F); });
      if (Joined == std::end(JoinedFlags))
        continue;
      Entry = findFlag(*Joined);
      Value = Argument.drop_front(Joined->size());
    } else if (Entry->Value != FlagValue::None && Name == Argument && !Arguments.empty()) {
      // gcc's `-O` and `-Werror` take no value, where nvcc's do.
      if (Entry->Meaning != FlagMeaning::Ignored || Arguments.front().find_first_of("-@") != 0)
        Value = Arguments.consume_front();
    }
    for (const std::string &Item : valuesOf(*Entry, Value, Reader))
      if (!Item.empty() || Entry->Value == FlagValue::None)
        apply(*Entry, Item, Reader, Depth);
  }
}

std::vector<std::string> FlagReader::valuesOf(const Flag &Entry, StringRef Value,
                                              Compiler Reader) const {
  std::vector<std::string> Whole = {Value.str()}, Items = splitList(Value);
  switch (Entry.Meaning) {
  case FlagMeaning::Define:
    if (Reader == Compiler::Unknown)
      return all_of(Items, isDefinition) ? Items : Whole;
    return Reader == Compiler::Nvcc ? Items : Whole;
  case FlagMeaning::IncludeFolder:
  case FlagMeaning::SystemFolder:
  case FlagMeaning::ForcedInclude:
  case FlagMeaning::OptionsFile:
    if (Items.size() > 1 && sys::fs::exists(absolutePath(Value, Directory)))
      return Whole;
    return mayBeNvcc(Reader) ? Items : Whole;
  case FlagMeaning::Forwarded:
    return {join(Items, " ")};
  case FlagMeaning::GenerateCode:
    return Whole;
  default:
    return Entry.Value == FlagValue::List ? Items : Whole;
  }
}

void FlagReader::apply(const Flag &Entry, StringRef Value, Compiler Reader, unsigned Depth) {
  // Options files and generated commands keep quotes that a shell would have taken.
  StringRef Bare = Value.trim("\"'");
  CompileFlags &Flags = Reader == Compiler::BehindNvcc ? PassedOn : Own;
  switch (Entry.Meaning) {
  case FlagMeaning::Ignored:
  case FlagMeaning::Foreign:
    return;
  case FlagMeaning::Forwarded:
    return read(splitCommand(Value), Compiler::BehindNvcc, Depth + 1);
  case FlagMeaning::OptionsFile:
    return readFile(Bare, Compiler::Nvcc, Depth);
  case FlagMeaning::Define:
    return Flags.MacroFlags.push_back("-D" + Value.str());
  case FlagMeaning::Undefine:
    return Flags.MacroFlags.push_back("-U" + Value.str());
  case FlagMeaning::Switch:
    // gcc means something else by `-G`.
    if (mayBeNvcc(Reader) || Entry.Long.empty())
      Switches[&Entry] = !is_contained({"false", "legacy", "null"}, Bare);
    return;
  case FlagMeaning::IncludeFolder:
    return Flags.IncludeFolders.push_back(absolutePath(Bare, Directory));
  case FlagMeaning::SystemFolder:
    return Flags.SystemIncludeFolders.push_back(absolutePath(Bare, Directory));
  case FlagMeaning::ForcedInclude:
    return Flags.ForcedIncludes.push_back(Bare.str());
  case FlagMeaning::Standard:
    if (Bare.contains("++"))
      Flags.Standard = Bare;
    return;
  case FlagMeaning::Language:
    if (Bare == "hip")
      Flags.Dialect = Vendor::Amd;
    else if (Bare == "cu" || Bare == "cuda")
      Flags.Dialect = Vendor::Nvidia;
    return;
  case FlagMeaning::VirtualArch:
    if (Reader != Compiler::BehindNvcc)
      VirtualArch = Bare;
    return;
  case FlagMeaning::RealArchs:
    RealArchs += Value.str() + ",";
    return;
  case FlagMeaning::GenerateCode:
    return addGeneratedCode(Value);
  case FlagMeaning::OffloadArch:
    // `gfx90a:xnack-` has the limits of gfx90a.
    return Flags.Archs.push_back(Bare.split(':').first.str());
  case FlagMeaning::MaxRegisters:
    // 0, and ptxas's `archmax`, lift an earlier limit.
    if (int64_t Count = 0; !Bare.getAsInteger(0, Count) && Count > 0)
      Flags.MaxRegisters = Count;
    else
      Flags.MaxRegisters.reset();
    return;
  case FlagMeaning::Output:
    if (Reader != Compiler::BehindNvcc)
      Flags.Output = absolutePath(Bare, Directory);
    return;
  case FlagMeaning::Toolkit:
    Flags.ToolkitPath = Bare == "builtin" ? Bare.str() : absolutePath(Bare, Directory);
    return;
  }
}

void FlagReader::readFile(StringRef Name, Compiler Reader, unsigned Depth) {
  std::string Path = absolutePath(Name, Directory);
  if (!FilesRead.insert(Path).second)
    return;
  Expected<SourceText> File =
      sys::fs::is_regular_file(Path) ? readText(Path) : createStringError("no such file");
  if (!File)
    return Own.Problems.push_back("options file " + Path + ": " + toString(File.takeError()));
  read(splitCommand(File->Text), Reader, Depth + 1);
}

void FlagReader::addCode(StringRef Code, StringRef Virtual) {
  StringRef Version = versionOf(Code), Source = versionOf(Virtual);
  if (Version.empty())
    return;
  std::string Name = "sm_" + Version.str();
  Own.Archs.push_back(Code.starts_with("compute_") ? Name + "+PTX" : Name);
  if (!Source.empty() && Source != Version)
    Own.CompiledAs[Name] = "sm_" + Source.str();
}

/// `arch=compute_80,code=[sm_80,compute_80]`, the list also in quotes.
void FlagReader::addGeneratedCode(StringRef Specification) {
  SmallVector<StringRef> Words, Codes;
  SplitString(Specification, Words, ",=[]\"'\\ ");
  StringRef Key, Virtual;
  for (StringRef Word : Words) {
    if (Word == "arch" || Word == "code")
      Key = Word;
    else if (Key == "code")
      Codes.push_back(Word);
    else
      Virtual = Word;
  }
  for (StringRef Code : Codes)
    addCode(Code, Virtual);
}

CompileFlags FlagReader::finish() {
  if (!RealArchs.empty())
    addGeneratedCode("arch=" + VirtualArch + ",code=" + RealArchs);
  else if (VirtualArch.starts_with("sm_")) // nvcc embeds PTX beside the machine code.
    addCode("compute_" + versionOf(VirtualArch).str(), VirtualArch);
  else if (!versionOf(VirtualArch).empty())
    addCode(VirtualArch, VirtualArch);
  else if (!VirtualArch.empty())
    Own.Archs.push_back(VirtualArch);

  // nvcc puts what it passes on before its own flags, wherever that stands in the command.
  CompileFlags Flags;
  for (auto [Entry, IsOn] : Switches)
    if (IsOn)
      Flags.MacroFlags.push_back("-D" + Entry->Macro.str());
  Flags.append(PassedOn);
  Flags.append(Own);
  // A forced include is looked for in the working folder first, then like any header.
  for (std::string &Name : Flags.ForcedIncludes) {
    std::string Found = absolutePath(Name, Directory);
    for (StringRef Folder : concat<std::string>(Flags.IncludeFolders, Flags.SystemIncludeFolders))
      if (!sys::fs::exists(Found) && sys::fs::exists(absolutePath(Name, Folder)))
        Found = absolutePath(Name, Folder);
    Name = Found;
  }
  return Flags;
}

} // namespace

CompileFlags readCompileFlags(ArrayRef<std::string> Arguments, StringRef Directory) {
  FlagReader Reader(Directory);
  Reader.read(Arguments, Compiler::Unknown, 0);
  return Reader.finish();
}

CompileFlags readCompileCommand(ArrayRef<std::string> Command, StringRef Directory) {
  // The compiler follows any launchers and their flags; a later nvcc can only be `-ccbin`'s value.
  auto IsGpuCompiler = [](StringRef Word) {
    StringRef Name = path::stem(Word, path::Style::windows);
    return !Word.starts_with("-") && !Word.contains('=') &&
           (Name.starts_with("nvcc") || Name == "hipcc") &&
           is_contained({"", ".exe", ".bin", ".sh", ".pl"}, path::extension(Word));
  };
  const std::string *Found = find_if(Command, IsGpuCompiler);
  bool IsNamed = Found != Command.end();
  bool IsNvcc = IsNamed && path::stem(*Found, path::Style::windows) != "hipcc";
  auto HasOneOf = [&](std::initializer_list<StringRef> Names) {
    return any_of(Command,
                  [&](StringRef Word) { return is_contained(Names, Word.split('=').first); });
  };
  // A wrapper of any name is nvcc if it is given nvcc's flags. Clang puts up with `-Xcompiler`.
  IsNvcc |= HasOneOf({"-gencode", "--generate-code", "-Xcompiler", "--options-file"}) &&
            !HasOneOf({"--offload-arch", "--cuda-gpu-arch", "--amdgpu-target"});

  FlagReader Reader(Directory);
  if (IsNvcc)
    Reader.read(nvccFlagsIn("NVCC_PREPEND_FLAGS"), Compiler::Nvcc, 0);
  Reader.read(IsNamed ? ArrayRef(Found, Command.end()) : Command,
              IsNvcc ? Compiler::Nvcc : Compiler::Other, 0);
  if (IsNvcc)
    Reader.read(nvccFlagsIn("NVCC_APPEND_FLAGS"), Compiler::Nvcc, 0);
  CompileFlags Flags = Reader.finish();
  Flags.IsNvcc = IsNvcc;
  if (IsNamed && !Flags.Dialect)
    Flags.Dialect = IsNvcc ? Vendor::Nvidia : Vendor::Amd;
  if (IsNamed && IsNvcc && Flags.ToolkitPath.empty() && path::is_absolute(*Found))
    Flags.ToolkitPath = path::parent_path(path::parent_path(*Found));
  // The build may come from another machine.
  if (!sys::fs::exists(joinPath(Flags.ToolkitPath, "include/crt/host_defines.h")))
    Flags.ToolkitPath.clear();
  return Flags;
}

void CompileFlags::append(const CompileFlags &Later) {
  for (auto List :
       {&CompileFlags::IncludeFolders, &CompileFlags::SystemIncludeFolders,
        &CompileFlags::ForcedIncludes, &CompileFlags::MacroFlags, &CompileFlags::Problems})
    append_range(this->*List, Later.*List);
  if (Later.Dialect)
    Dialect = Later.Dialect;
  if (!Later.Standard.empty())
    Standard = Later.Standard;
  if (!Later.Archs.empty())
    std::tie(Archs, CompiledAs) = std::tie(Later.Archs, Later.CompiledAs);
  if (Later.MaxRegisters)
    MaxRegisters = Later.MaxRegisters;
  if (!Later.ToolkitPath.empty())
    ToolkitPath = Later.ToolkitPath;
  if (!Later.Output.empty())
    Output = Later.Output;
}

bool CompileFlags::compilesLike(CompileFlags Other) const {
  Other.Output = Output;
  return *this == Other;
}

std::vector<std::string> CompileFlags::forClang() const {
  std::vector<std::string> Arguments;
  for (const std::string &Folder : IncludeFolders)
    Arguments.push_back("-I" + Folder);
  for (const std::string &Folder : SystemIncludeFolders)
    Arguments.insert(Arguments.end(), {"-isystem", Folder});
  append_range(Arguments, MacroFlags);
  for (const std::string &File : ForcedIncludes)
    Arguments.insert(Arguments.end(), {"-include", File});
  if (!Standard.empty())
    Arguments.push_back("-std=" + Standard);
  return Arguments;
}

} // namespace launchlint
