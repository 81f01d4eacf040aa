#include "Frontend/Preprocess/SwitchTests.h"
#include "Frontend/GpuSwitch.h"
#include "Frontend/ParseRequest.h"
#include "Frontend/Preprocess/Rewrite.h"
#include "Model/LaunchApi.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace launchlint {

GpuSwitches SwitchTests::take() {
  for (std::vector<std::string> *Names : {&Found.Tested, &Found.LeftOut}) {
    llvm::sort(*Names);
    Names->erase(llvm::unique(*Names), Names->end());
  }
  if (!Found.lacksOnly(Found.Needed))
    Found.Needed.clear();
  return std::exchange(Found, {});
}

void SwitchTests::forEachToken(Range Text, llvm::function_ref<void(const Token &)> Visit) const {
  const SourceManager &Sources = PP.getSourceManager();
  auto [File, Begin] = Sources.getDecomposedExpansionLoc(Text.getBegin());
  Location End = Sources.getExpansionLoc(Text.getEnd());
  StringRef Whole = Sources.getBufferData(File);
  Lexer Raw(Sources.getLocForStartOfFile(File), PP.getLangOpts(), Whole.begin(),
            Whole.begin() + Begin, Whole.end());
  Token Next;
  for (Raw.LexFromRawLexer(Next); Next.isNot(tok::eof) && Next.getLocation() <= End;
       Raw.LexFromRawLexer(Next))
    Visit(Next);
}

void SwitchTests::forEachName(Range Text, llvm::function_ref<void(StringRef)> Visit) const {
  forEachToken(Text, [&](const Token &Next) {
    if (Next.is(tok::raw_identifier))
      Visit(Next.getRawIdentifier());
  });
}

bool SwitchTests::holdsGpuCode(Range Text) const {
  bool Holds = false, IsAfterShift = false;
  forEachToken(Text, [&](const Token &Next) {
    StringRef Name = Next.is(tok::raw_identifier) ? Next.getRawIdentifier() : "";
    Holds |= Name == "__global__" || Name == HipLaunchMacro || isLaunchFunction(Name) ||
             (IsAfterShift && Next.is(tok::less));
    IsAfterShift = Next.is(tok::lessless);
  });
  return Holds;
}

void SwitchTests::noteTest(Location Start, Range Test) {
  if (Test.isInvalid() || PP.getSourceManager().isInSystemHeader(Start))
    return;
  forEachName(Test, [&](StringRef Name) {
    if (!isGpuSwitch(Name, Request.platform()) ||
        llvm::is_contained(Request.MacroFlags, "-U" + Name.str()))
      return;
    Found.Tested.emplace_back(Name);
    StringRef &Lacking = Conditionals[Start];
    if (PP.isMacroDefined(Name))
      Found.IsOneSet = true;
    else
      Lacking = Name;
  });
}

void SwitchTests::Ifdef(Location At, const Token &Name, const MacroDefinition &) {
  noteTest(At, Name.getLocation());
}

void SwitchTests::Ifndef(Location At, const Token &Name, const MacroDefinition &) {
  noteTest(At, Name.getLocation());
}

void SwitchTests::Elif(Location, Range Test, ConditionValueKind, Location Start) {
  noteTest(Latest = Start, Test);
}

void SwitchTests::SourceRangeSkipped(Range Skipped, Location) {
  auto Test = Conditionals.find(Latest);
  if (Test == Conditionals.end())
    return;
  if (Request.IsNeighbour)
    forEachName(Skipped, [&](StringRef Name) { Found.LeftOut.emplace_back(Name); });
  else if (Request.StopsForSwitch && Found.Needed.empty() && holdsGpuCode(Skipped))
    Found.Needed = Test->second;
}

} // namespace launchlint
