#include "Frontend/Preprocess/GpuSwitch.h"
#include "Frontend/ParseRequest.h"
#include "models/parsing.h"
#include "clang/Lex/Preprocessor.h"

using namespace llvm;

namespace launchlint {

/// `GPU`, `HAVE_CUDA` and `APP_CUDA_ENABLED` are; `NO_CUDA` and `USE_CUDA_GRAPHS` are not.
static bool isSwitch(StringRef Name, const NameList &Platform) {
  SmallVector<StringRef> Parts;
  Name.split(Parts, '_', /*MaxSplit=*/-1, /*KeepEmpty=*/false);
  if (Parts.size() < 2)
    return Platform.matches(Name);
  StringRef Last = Parts.pop_back_val(), Before = Parts.back();
  return (Platform.matches(Last) && models::SwitchParts.matches(Before)) ||
         (Platform.matches(Before) && models::SwitchParts.matches(Last));
}

/// The identifiers in the main file's conditionals.
static SmallVector<StringRef> testedNames(const clang::Preprocessor &PP) {
  const clang::SourceManager &Sources = PP.getSourceManager();
  clang::FileID Main = Sources.getMainFileID();
  clang::Lexer Raw(Main, Sources.getBufferOrFake(Main), Sources, PP.getLangOpts());
  SmallVector<StringRef> Names;
  bool FollowsHash = false, IsInTest = false;
  clang::Token Next;
  for (Raw.LexFromRawLexer(Next); Next.isNot(clang::tok::eof); Raw.LexFromRawLexer(Next)) {
    StringRef Name = Next.is(clang::tok::raw_identifier) ? Next.getRawIdentifier() : "";
    if (Next.isAtStartOfLine())
      IsInTest = false;
    else if (FollowsHash)
      IsInTest = Name.starts_with("if") || Name.starts_with("elif");
    else if (IsInTest && !Name.empty())
      Names.push_back(Name);
    FollowsHash = Next.isAtStartOfLine() && Next.is(clang::tok::hash);
  }
  return Names;
}

std::string missingGpuSwitch(clang::Preprocessor &PP, const ParseRequest &Request) {
  const NameList &Platform =
      Request.platform() == Vendor::Amd ? models::AmdSwitchParts : models::NvidiaSwitchParts;
  SmallVector<StringRef> Switches = testedNames(PP);
  erase_if(Switches, [&](StringRef Name) {
    return !isSwitch(Name, Platform) || is_contained(Request.MacroFlags, "-U" + Name.str());
  });
  auto IsSet = [&](StringRef Name) { return PP.isMacroDefined(Name); };
  return Switches.empty() || any_of(Switches, IsSet) ? "" : Switches.front().str();
}

} // namespace launchlint
