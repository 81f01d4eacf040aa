#include "Frontend/Preprocess/CompilerIdentity.h"
#include "Frontend/Workspace.h"
#include "models/parsing.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace launchlint {
namespace {

/// For a machine without a standard library: a GCC that both CUDA 12 and 13 take.
constexpr unsigned UsualGccVersion = 12;

/// The macros that differ for the project, with their values; 0 for those that it lacks.
std::vector<std::pair<StringRef, unsigned>> projectMacros(const Workspace &Shared) {
  std::vector<std::pair<StringRef, unsigned>> Macros;
  auto Set = [&](llvm::ArrayRef<llvm::StringLiteral> Some, unsigned Value) {
    for (StringRef Name : Some)
      Macros.emplace_back(Name, Value);
  };
  const ParseRequest &Request = Shared.Request;
  // A file that is linted for the GPU code in its headers must get to see that code.
  bool IsForHost = Request.IsPlainCxx && Request.IsNeighbour;
  if (IsForHost)
    Set({"__CUDACC__", "__HIPCC__", "__HIP__"}, 0);
  if (Request.platform() == Vendor::Amd) {
    Set({"CUDART_VERSION"}, 0);
    return Macros;
  }
  Toolchain BuiltBy = Request.toolchain();
  if (IsForHost || BuiltBy != Toolchain::Assumed)
    Set(models::OnlyWithFlag.Entries, 0);
  if (BuiltBy == Toolchain::Clang || (IsForHost && BuiltBy == Toolchain::Assumed))
    Set(models::OnlyNvcc.Entries, 0);
  if (!IsForHost && BuiltBy == Toolchain::Clang)
    Set(models::ClangCudaMacros.Entries, 1);
  else if (!IsForHost)
    Set({"__NVCC_DIAG_PRAGMA_SUPPORT__"}, 1);
  if (BuiltBy != Toolchain::Clang && BuiltBy != Toolchain::NvccOverClang) {
    Set(models::OnlyClang.Entries, 0);
    unsigned Installed = Shared.Folders.GccVersion;
    Set(models::GccVersionMacros.Entries, Installed ? Installed : UsualGccVersion);
  }
  return Macros;
}

/// Exchanges the two sets of definitions wherever the text passes into or out of the project.
class IdentitySwitch : public PPCallbacks {
public:
  explicit IdentitySwitch(Preprocessor &PP) : PP(PP) {}

  void add(StringRef Name, unsigned Value) {
    Shelved.emplace_back(PP.getIdentifierInfo(Name), Value ? number(Value) : nullptr);
  }

  void FileChanged(SourceLocation At, FileChangeReason, SrcMgr::CharacteristicKind Kind,
                   FileID) override {
    bool Enters = Kind == SrcMgr::C_User && !PP.getSourceManager().isWrittenInBuiltinFile(At);
    if (std::exchange(InProject, Enters) == Enters)
      return;
    for (auto &[Name, Other] : Shelved) {
      MacroInfo *Next = std::exchange(Other, PP.getMacroInfo(Name));
      if (Next)
        PP.appendDefMacroDirective(Name, Next, At);
      else if (Other)
        PP.appendMacroDirective(Name, new (PP.getPreprocessorAllocator()) UndefMacroDirective(At));
    }
  }

private:
  MacroInfo *number(unsigned Value) {
    Token Digits;
    Digits.startToken();
    Digits.setKind(tok::numeric_constant);
    PP.CreateString(std::to_string(Value), Digits);
    MacroInfo *Macro = PP.AllocateMacroInfo(Digits.getLocation());
    Macro->setTokens(Digits, PP.getPreprocessorAllocator());
    Macro->setDefinitionEndLoc(Digits.getLocation());
    return Macro;
  }

  Preprocessor &PP;
  /// The definitions that are not in force; null for none.
  std::vector<std::pair<IdentifierInfo *, MacroInfo *>> Shelved;
  bool InProject = false;
};

} // namespace

void presentProjectCompiler(Preprocessor &PP, const Workspace &Shared) {
  auto Switch = std::make_unique<IdentitySwitch>(PP);
  for (auto [Name, Value] : projectMacros(Shared))
    // What a flag defines or removes is the same for all files.
    if (llvm::none_of(Shared.Request.MacroFlags,
                      [&](StringRef Flag) { return Flag.substr(2).split('=').first == Name; }))
      Switch->add(Name, Value);
  PP.addPPCallbacks(std::move(Switch));
}

} // namespace launchlint
