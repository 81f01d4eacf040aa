#include "Project/Flags/CompileFlags.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace launchlint {

StringRef macroOf(StringRef Flag) {
  return Flag.consume_front("-D") || Flag.consume_front("-U") ? Flag.split('=').first : "";
}

static bool holdsOnDevice(const PassFlag &Flag, StringRef TargetName) {
  return Flag.Pass == "device" || Flag.Pass == TargetName;
}

/// The last of the flags that is about the macro, or one that leaves it undefined.
static std::string lastAbout(ArrayRef<std::string> Flags, StringRef Macro) {
  auto Last = find_if(reverse(Flags), [&](StringRef Flag) { return macroOf(Flag) == Macro; });
  return Last == Flags.rend() ? "-U" + Macro.str() : *Last;
}

/// Whether that very flag is the last word on its macro.
static bool isInForce(ArrayRef<std::string> Flags, StringRef Flag) {
  auto NameIn = [](StringRef Each) { return macroOf(Each).split('(').first; };
  auto Last = find_if(reverse(Flags), [&](StringRef Each) { return NameIn(Each) == NameIn(Flag); });
  return Last != Flags.rend() && *Last == Flag;
}

void CompileFlags::addMacro(const std::string &Flag) {
  erase_if(PassFlags, [&](const PassFlag &Old) { return macroOf(Old.Text) == macroOf(Flag); });
  MacroFlags.push_back(Flag);
}

std::vector<std::string> CompileFlags::hostMacroFlags() const {
  std::vector<std::string> Flags = MacroFlags;
  for (const PassFlag &Flag : PassFlags)
    if (Flag.Pass == "host" && !macroOf(Flag.Text).empty())
      Flags.push_back(Flag.Text);
  return Flags;
}

std::vector<std::string> CompileFlags::deviceMacroFlags(StringRef TargetName) const {
  std::vector<std::string> Flags;
  for (const PassFlag &Flag : PassFlags) {
    StringRef Macro = macroOf(Flag.Text);
    if (!Macro.empty() && Flag.Pass == "host")
      Flags.insert(Flags.begin(), lastAbout(MacroFlags, Macro));
    else if (!Macro.empty() && holdsOnDevice(Flag, TargetName))
      Flags.push_back(Flag.Text);
  }
  return Flags;
}

bool CompileFlags::asksForWave64(StringRef TargetName) const {
  auto Last = find_if(reverse(PassFlags), [&](const PassFlag &Flag) {
    return holdsOnDevice(Flag, TargetName) && macroOf(Flag.Text).empty();
  });
  return Last != PassFlags.rend() && Last->Text == "-mwavefrontsize64";
}

bool CompileFlags::defines(StringRef Macro) const {
  return lastAbout(MacroFlags, Macro).starts_with("-D");
}

void CompileFlags::append(const CompileFlags &Later) {
  for (auto List : {&CompileFlags::QuoteFolders, &CompileFlags::IncludeFolders,
                    &CompileFlags::SystemIncludeFolders})
    for (const std::string &Folder : Later.*List)
      if (!is_contained(this->*List, Folder))
        (this->*List).push_back(Folder);
  append_range(ForcedIncludes, Later.ForcedIncludes);
  append_range(Problems, Later.Problems);
  for (const std::string &Flag : Later.MacroFlags) {
    bool IsRepeated = isInForce(MacroFlags, Flag);
    addMacro(Flag);
    if (IsRepeated)
      MacroFlags.pop_back();
  }
  append_range(PassFlags, Later.PassFlags);
  if (Later.BuiltBy != Toolchain::Assumed)
    BuiltBy = Later.BuiltBy;
  if (Later.DefaultBound)
    DefaultBound = Later.DefaultBound;
  if (Later.Dialect)
    Dialect = Later.Dialect;
  NamesDialect |= Later.NamesDialect;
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
  for (const std::string &Folder : QuoteFolders)
    Arguments.insert(Arguments.end(), {"-iquote", Folder});
  for (const std::string &Folder : IncludeFolders)
    Arguments.push_back("-I" + Folder);
  for (const std::string &Folder : SystemIncludeFolders)
    Arguments.insert(Arguments.end(), {"-isystem", Folder});
  append_range(Arguments, hostMacroFlags());
  for (const std::string &File : ForcedIncludes)
    Arguments.insert(Arguments.end(), {"-include", File});
  if (!Standard.empty())
    Arguments.push_back("-std=" + Standard);
  return Arguments;
}

} // namespace launchlint
