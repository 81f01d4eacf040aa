#include "Project/Flags/FlagReader.h"
#include "Support/Files.h"
#include "Support/Paths.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace launchlint {
namespace {

constexpr unsigned MaxNesting = 16;
/// The flags that gcc and clang also take with the value attached.
constexpr StringLiteral JoinedFlags[] = {
    "-I", "-D", "-U", "-x", "-isystem", "-iquote", "-idirafter", "-include", "-imacros", "-Wp,"};
constexpr StringLiteral PassPrefix = "-Xarch_";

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

/// 0, and ptxas's `archmax`, lift an earlier limit.
std::optional<int64_t> limitIn(StringRef Value) {
  int64_t Count = 0;
  return to_integer(Value, Count) && Count > 0 ? std::optional(Count) : std::nullopt;
}

} // namespace

void FlagReader::read(ArrayRef<std::string> Arguments, Syntax Whose) {
  read(Arguments, Source{Whose, Own});
}

void FlagReader::read(ArrayRef<std::string> Arguments, const Source &From) {
  while (!Arguments.empty() && From.Depth < MaxNesting) {
    StringRef Argument = Arguments.consume_front();
    if (Argument.consume_front("@")) {
      readFile(Argument, From.nested(From.Whose));
      continue;
    }
    if (Argument.consume_front(PassPrefix) && !Arguments.empty()) {
      read(Arguments.consume_front(), Source{Other, From.Into, From.Depth + 1, Argument});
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
    for (const std::string &Item : valuesOf(*Entry, Value, From.Whose))
      if (!Item.empty() || Entry->Value == FlagValue::None)
        apply(*Entry, Item, From);
  }
}

std::vector<std::string> FlagReader::valuesOf(const Flag &Entry, StringRef Value,
                                              Syntax Whose) const {
  std::vector<std::string> Whole = {Value.str()}, Items = splitList(Value);
  switch (Entry.Meaning) {
  case FlagMeaning::Define:
    if (Whose == Unknown)
      return all_of(Items, isDefinition) ? Items : Whole;
    return Whose == Nvcc ? Items : Whole;
  case FlagMeaning::IncludeFolder:
  case FlagMeaning::SystemFolder:
  case FlagMeaning::ForcedInclude:
  case FlagMeaning::OptionsFile:
    if (Items.size() > 1 && sys::fs::exists(absolutePath(Value, Directory)))
      return Whole;
    return Whose == Other ? Whole : Items;
  case FlagMeaning::ForHostCompiler:
  case FlagMeaning::ForPtxas:
    // nvcc hands them to a shell.
    return splitCommand(join(Items, " "));
  case FlagMeaning::GenerateCode:
    return Whole;
  default:
    return Entry.Value == FlagValue::List ? Items : Whole;
  }
}

void FlagReader::apply(const Flag &Entry, StringRef Value, const Source &From) {
  // Options files and generated commands keep quotes that a shell would have taken.
  StringRef Bare = Value.trim("\"'");
  CompileFlags &Flags = From.Into;
  auto AddMacro = [&](const Twine &Flag) {
    if (From.Pass.empty())
      return Flags.addMacro(Flag.str());
    Flags.PassFlags.push_back({From.Pass.str(), Flag.str()});
  };
  switch (Entry.Meaning) {
  case FlagMeaning::ForHostCompiler:
  case FlagMeaning::ForPtxas:
  case FlagMeaning::ForPreprocessor:
  case FlagMeaning::ForFrontEnd:
    return PassedOn[Entry.Meaning].push_back(Value.str());
  case FlagMeaning::OptionsFile:
    return readFile(Bare, From.nested(From.Whose == Other ? Other : Nvcc));
  case FlagMeaning::Define:
    return AddMacro("-D" + Value);
  case FlagMeaning::Undefine:
    return AddMacro("-U" + Value);
  case FlagMeaning::Switch:
    // gcc means something else by `-G`.
    if (From.Whose != Other || Entry.Long.empty())
      Switches[Entry.Macro] = !is_contained({"false", "legacy", "null"}, Bare);
    return;
  case FlagMeaning::QuoteFolder:
    return Flags.QuoteFolders.push_back(absolutePath(Bare, Directory));
  case FlagMeaning::IncludeFolder:
    return Flags.IncludeFolders.push_back(absolutePath(Bare, Directory));
  case FlagMeaning::SystemFolder:
    return Flags.SystemIncludeFolders.push_back(absolutePath(Bare, Directory));
  case FlagMeaning::LastFolder:
    return LastFolders.push_back(absolutePath(Bare, Directory));
  case FlagMeaning::MacrosFile:
    return MacrosFiles.push_back(Bare.str());
  case FlagMeaning::ForcedInclude:
    return Flags.ForcedIncludes.push_back(Bare.str());
  case FlagMeaning::PrecompiledHeader:
    // The header that it was made from usually lies beside it.
    if (StringRef Header = Bare.rsplit('.').first;
        sys::fs::is_regular_file(absolutePath(Header, Directory)))
      MacrosFiles.insert(MacrosFiles.begin(), Header.str());
    return;
  case FlagMeaning::Standard:
    if (Bare.contains("++"))
      Flags.Standard = Bare;
    return;
  case FlagMeaning::Language:
    if (Bare == "hip" || Bare == "cu" || Bare == "cuda") {
      Flags.Dialect = Bare == "hip" ? Vendor::Amd : Vendor::Nvidia;
      Flags.NamesDialect = true;
    }
    if (Bare == "cuda")
      Flags.BuiltBy = Toolchain::Clang;
    return;
  case FlagMeaning::Output:
    Flags.Output = absolutePath(Bare, Directory);
    return;
  case FlagMeaning::Toolkit:
    Flags.ToolkitPath = Bare == "builtin" ? Bare.str() : absolutePath(Bare, Directory);
    return;
  case FlagMeaning::HostCompiler:
    HostCompiler = Bare;
    return;
  default:
    return applyToTargets(Entry, Bare, From);
  }
}

void FlagReader::applyToTargets(const Flag &Entry, StringRef Value, const Source &From) {
  CompileFlags &Flags = From.Into;
  std::string Pass = From.Pass.empty() ? "device" : From.Pass.str();
  switch (Entry.Meaning) {
  case FlagMeaning::VirtualArch:
    // ptxas has an `-arch` too.
    if (&Flags == &Own)
      VirtualArch = Value;
    return;
  case FlagMeaning::RealArchs:
    RealArchs += Value.str() + ",";
    return;
  case FlagMeaning::GenerateCode:
    return addGeneratedCode(Value);
  case FlagMeaning::OffloadArch:
    return Flags.Archs.push_back(Value.str());
  case FlagMeaning::NoOffloadArch:
    llvm::erase_if(Flags.Archs, [&](StringRef Name) { return Value == "all" || Name == Value; });
    return;
  case FlagMeaning::Wave64:
  case FlagMeaning::Wave32:
    return Flags.PassFlags.push_back({Pass, Entry.Short.str()});
  case FlagMeaning::DeviceMacro:
    return Flags.PassFlags.push_back({Pass, "-D" + Entry.Macro.str()});
  case FlagMeaning::MaxRegisters:
    Flags.MaxRegisters = limitIn(Value);
    return;
  case FlagMeaning::DefaultBound:
    Flags.DefaultBound = limitIn(Value);
    return;
  default:
    return;
  }
}

void FlagReader::readFile(StringRef Name, const Source &From) {
  std::string Path = absolutePath(Name, Directory);
  if (!FilesRead.insert(Path).second)
    return;
  Expected<SourceText> File = sys::fs::is_regular_file(Path) ? readText(Path, MaxSourceBytes)
                                                             : createStringError("no such file");
  if (!File)
    return Own.Problems.push_back("options file " + Path + ": " + toString(File.takeError()));
  read(splitCommand(File->Text), From);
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

void FlagReader::settleTargets() {
  // `gfx90a:xnack-` has the limits of gfx90a.
  for (std::string &Name : Own.Archs)
    Name = Name.substr(0, Name.find(':'));
  if (!RealArchs.empty())
    addGeneratedCode("arch=" + VirtualArch + ",code=" + RealArchs);
  else if (VirtualArch.starts_with("sm_")) // nvcc embeds PTX beside the machine code.
    addCode("compute_" + versionOf(VirtualArch).str(), VirtualArch);
  else if (!versionOf(VirtualArch).empty())
    addCode(VirtualArch, VirtualArch);
  else if (!VirtualArch.empty())
    Own.Archs.push_back(VirtualArch);
}

/// Each is looked for in the working folder first, then like any header.
void FlagReader::findForcedIncludes(CompileFlags &Flags) const {
  std::vector<std::string> Paths;
  for (StringRef Name : concat<const std::string>(MacrosFiles, Flags.ForcedIncludes)) {
    std::string Found = absolutePath(Name, Directory);
    for (StringRef Folder :
         concat<std::string>(Flags.QuoteFolders, Flags.IncludeFolders, Flags.SystemIncludeFolders))
      if (!sys::fs::exists(Found) && sys::fs::exists(absolutePath(Name, Folder)))
        Found = absolutePath(Name, Folder);
    if (!is_contained(Paths, Found))
      Paths.push_back(std::move(Found));
  }
  Flags.ForcedIncludes = std::move(Paths);
}

CompileFlags FlagReader::finish() {
  // nvcc puts what it passes on before its own flags; gcc and Clang put theirs after.
  CompileFlags Before, After;
  for (auto [Step, Into] : {std::pair(FlagMeaning::ForHostCompiler, &Before),
                            {FlagMeaning::ForPtxas, &Before},
                            {FlagMeaning::ForPreprocessor, &After},
                            {FlagMeaning::ForFrontEnd, &After}})
    read(std::exchange(PassedOn[Step], {}), Source{Other, *Into});
  settleTargets();

  CompileFlags Flags;
  for (auto [Macro, IsOn] : Switches)
    if (IsOn)
      Flags.addMacro("-D" + Macro.str());
  for (const CompileFlags *Part : {&Before, &Own, &After})
    Flags.append(*Part);
  Flags.Output = Own.Output;
  if (sys::path::filename(HostCompiler).contains("clang"))
    Flags.BuiltBy = Toolchain::NvccOverClang;
  append_range(Flags.SystemIncludeFolders, LastFolders);
  findForcedIncludes(Flags);
  return Flags;
}

CompileFlags readCompileFlags(ArrayRef<std::string> Arguments, StringRef Directory) {
  FlagReader Reader(Directory);
  Reader.read(Arguments, FlagReader::Unknown);
  return Reader.finish();
}

} // namespace launchlint
