#include "Frontend/Preprocess/UnsetSwitches.h"
#include "Frontend/GpuSwitch.h"
#include "Frontend/ParseRequest.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace launchlint {

NamesBySwitch UnsetSwitches::take() {
  if (IsOneSet)
    Found.clear();
  for (std::vector<std::string> &Names : llvm::make_second_range(Found)) {
    llvm::sort(Names);
    Names.erase(llvm::unique(Names), Names.end());
  }
  return std::exchange(Found, {});
}

void UnsetSwitches::forEachName(Range Text, llvm::function_ref<void(StringRef)> Visit) const {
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

void UnsetSwitches::noteTest(Location Start, Range Test) {
  if (Test.isInvalid() || PP.getSourceManager().isInSystemHeader(Start))
    return;
  forEachName(Test, [&](StringRef Name) {
    if (!isGpuSwitch(Name, Request.platform()) ||
        llvm::is_contained(Request.MacroFlags, "-U" + Name.str()))
      return;
    IsOneSet |= PP.isMacroDefined(Name);
    Tested.try_emplace(Start, Name);
    Found.try_emplace(Name.str());
  });
}

void UnsetSwitches::Ifdef(Location At, const Token &Name, const MacroDefinition &) {
  noteTest(At, Name.getLocation());
}

void UnsetSwitches::Ifndef(Location At, const Token &Name, const MacroDefinition &) {
  noteTest(At, Name.getLocation());
}

void UnsetSwitches::Elif(Location, Range Test, ConditionValueKind, Location Start) {
  noteTest(Latest = Start, Test);
}

void UnsetSwitches::SourceRangeSkipped(Range Skipped, Location) {
  if (StringRef Switch = Tested.lookup(Latest); !Switch.empty() && Request.IsNeighbour)
    forEachName(Skipped,
                [&Names = Found[Switch.str()]](StringRef Name) { Names.emplace_back(Name); });
}

} // namespace launchlint
