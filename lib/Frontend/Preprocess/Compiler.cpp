#include "Frontend/Preprocess/Compiler.h"
#include "Frontend/FileKind.h"
#include "Frontend/Workspace.h"
#include "models/launchers.h"
#include "models/parsing.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/TargetParser/Host.h"

using namespace llvm;

namespace launchlint {
namespace {

/// The `#define` line for `NAME` or `NAME=VALUE`.
std::string defineDirective(StringRef Macro) {
  auto [Name, Value] = Macro.take_until([](char C) { return C == '\n' || C == '\r'; }).split('=');
  // The second line end keeps a final backslash from swallowing the next directive.
  return ("#define " + Name + " " + (Macro.contains('=') ? Value : "1") + "\n\n").str();
}

std::string dialectMacros(const ParseRequest &Request) {
  std::string Text = Request.Dialect == Vendor::Amd ? "#define __LAUNCHLINT_HIP__\n" : "";
  return Request.Dialect == Request.platform() ? Text : Text + "#define __LAUNCHLINT_PORTED__\n";
}

std::string platformMacros(const Workspace &Shared) {
  if (Shared.Request.platform() == Vendor::Amd)
    return join(map_range(models::AmdMacros.Entries, defineDirective), "");
  std::set<int> Architectures;
  for (const Target &Each : Shared.Request.Targets)
    for (const std::string &Macro : Each.macros())
      if (auto [Name, Value] = StringRef(Macro).split('='); Name == "__CUDA_ARCH__")
        if (int Version = 0; to_integer(Value, Version))
          Architectures.insert(Version);
  std::string Text =
      Shared.Folders.Toolkit.empty()
          ? ""
          : "#define __LAUNCHLINT_RUNTIME__ \"" + Shared.Folders.Toolkit + "/cuda_runtime.h\"\n";
  if (!Architectures.empty())
    Text += "#define __CUDA_ARCH_LIST__ " + join(map_range(Architectures, itostr), ",") + "\n";
  return Text;
}

std::string flagMacros(ArrayRef<std::string> Flags) {
  std::string Text;
  for (StringRef Flag : Flags)
    Text += Flag.starts_with("-U") ? "#undef " + Flag.substr(2).str() + "\n"
                                   : defineDirective(Flag.substr(2));
  return Text;
}

} // namespace

std::vector<std::string> compilerArguments(const Workspace &Shared, bool IsPreamble) {
  std::vector<std::string> Arguments = {
      "-triple", sys::getProcessTriple(), "-xc++", "-std=" + Shared.Standard,
      "-fgnuc-version=4.2.1", "-fcxx-exceptions", "-fexceptions", "-fdeclspec", "-fno-cxx-modules",
      "-fsized-deallocation", "-fpch-instantiate-templates", "-nostdsysteminc", "-nobuiltininc",
      // A corrected typo would be a value that the source does not have.
      "-fno-spell-checking",
      // Private members are as good as any, and a lost `friend` or base class hides none.
      "-fno-access-control"};
  if (!IsPreamble) {
    for (const std::string &Folder : Shared.Folders.Quoted)
      append_values(Arguments, "-iquote", Folder);
    for (const std::string &Folder : Shared.Folders.Project)
      append_values(Arguments, "-I", Folder);
    for (StringRef Prefix : models::FollowedHeaders.Entries)
      Arguments.push_back("--system-header-prefix=" + Prefix.str());
  }
  for (const std::string &Folder : IsPreamble ? Shared.Folders.Installed : Shared.Folders.System)
    append_values(Arguments, "-isystem", Folder);
  return Arguments;
}

std::string directivesOfPass(const ParseRequest &Request, const Target *Device) {
  std::string Text = "#include <launchlint_recovery.h>\n";
  for (const std::string &Macro : Device ? Device->macros() : std::vector<std::string>())
    Text += StringRef(Macro).contains('=') ? defineDirective(Macro) : "#undef " + Macro + "\n";
  // <nv/target> settles its conditions as it is read, which may have been for the host.
  if (Device)
    Text += "#ifdef _NV__TARGET_MACROS\n#undef _NV__TARGET_MACROS\n"
            "#include <nv/detail/__target_macros>\n#endif\n";
  if (kindOf(Request.File).IsC)
    Text += "#ifndef restrict\n#define restrict __restrict\n#endif\n";
  for (const std::string &Header : Request.ForcedIncludes)
    Text += "#include \"" + Header + "\"\n";
  return Text;
}

std::string directivesOfUnit(const Workspace &Shared) {
  return dialectMacros(Shared.Request) + platformMacros(Shared) +
         flagMacros(Shared.Request.MacroFlags) + "#include <launchlint_prelude.h>\n";
}

} // namespace launchlint
