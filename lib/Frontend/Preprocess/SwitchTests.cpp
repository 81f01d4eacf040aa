#include "Frontend/Preprocess/SwitchTests.h"
#include "Frontend/GpuSwitch.h"
#include "Frontend/ParseRequest.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace launchlint {

GpuSwitches SwitchTests::take() {
  for (std::vector<std::string> *Names : {&Found.Tested, &Found.LeftOut}) {
    llvm::sort(*Names);
    Names->erase(llvm::unique(*Names), Names->end());
  }
  return std::exchange(Found, {});
}

void SwitchTests::forEachName(Range Text, llvm::function_ref<void(StringRef)> Visit) const {
  const SourceManager &Sources = PP.getSourceManager();
  auto [File, Begin] = Sources.getDecomposedExpansionLoc(Text.getBegin());
  Location End = Sources.getExpansionLoc(Text.getEnd());
  StringRef Whole = Sources.getBufferData(File);
  Lexer Raw(Sources.getLocForStartOfFile(File), PP.getLangOpts(), Whole.begin(),
            Whole.begin() + Begin, Whole.end());
  Token Next;
  for (Raw.LexFromRawLexer(Next); Next.isNot(tok::eof) && Next.getLocation() <= End;
       Raw.LexFromRawLexer(Next))
    if (Next.is(tok::raw_identifier))
      Visit(Next.getRawIdentifier());
}

void SwitchTests::noteTest(Location Start, Range Test) {
  if (Test.isInvalid() || PP.getSourceManager().isInSystemHeader(Start))
    return;
  forEachName(Test, [&](StringRef Name) {
    if (!isGpuSwitch(Name, Request.platform()) ||
        llvm::is_contained(Request.MacroFlags, "-U" + Name.str()))
      return;
    Found.IsOneSet |= PP.isMacroDefined(Name);
    Found.Tested.emplace_back(Name);
    Conditionals.insert(Start);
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
  if (Request.IsNeighbour && Conditionals.contains(Latest))
    forEachName(Skipped, [&](StringRef Name) { Found.LeftOut.emplace_back(Name); });
}

} // namespace launchlint
