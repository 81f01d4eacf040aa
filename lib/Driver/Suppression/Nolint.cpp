#include "Driver/Suppression/Nolint.h"
#include "Project/Config/CheckSelection.h"
#include "Project/SourceScan.h"
#include "Support/SourceText.h"
#include "llvm/ADT/StringExtras.h"
#include <map>

using namespace llvm;

namespace launchlint {

static constexpr StringLiteral Keyword = "NOLINT";

NolintFile::NolintFile(StringRef File, StringRef Saved) {
  if (!Saved.contains(Keyword))
    return;
  std::string Text = withLineFeeds(Saved);
  Code = codeOf(Text);
  // The open NOLINTBEGINs, by their list of checks, which a NOLINTEND has to repeat.
  std::map<std::string, std::vector<size_t>> Open;
  for (StringRef Line : split(Text, '\n')) {
    LineStarts.push_back(Line.data() - Text.data());
    unsigned Number = LineStarts.size();
    for (size_t At = 0; (At = Line.find(Keyword, At)) != StringRef::npos; At += Keyword.size()) {
      // cpplint's NOLINT_NEXT_LINE(...) is another word, and no bare NOLINT.
      StringRef Word = Line.substr(At).take_while([](char C) { return isAlpha(C) || C == '_'; });
      StringRef Rest = Line.substr(At + Word.size());
      bool HasList = Rest.starts_with("(") && Rest.contains(')');
      StringRef List = HasList ? Rest.drop_front().split(')').first : "*";
      Comment Next{{File.str(), Number, unsigned(At + 1),
                    unsigned(Word.size() + (HasList ? List.size() + 2 : 0))},
                   {},
                   {}};
      std::string Key = HasList ? "(" : "";
      for (StringRef Item : split(List, ',')) {
        Next.Patterns.push_back({Item.trim().str()});
        Key += Item.trim().str() + ",";
      }

      StringRef Kind = Word.drop_front(Keyword.size());
      if (Kind.empty() || Kind == "NEXTLINE") {
        Next.Covers.First = Next.Covers.Last = Number + !Kind.empty();
        Comments.push_back(std::move(Next));
      } else if (Kind == "BEGIN") {
        Open[Key].push_back(Comments.size());
        Comments.push_back(std::move(Next));
      } else if (Kind == "END" && !Open[Key].empty()) {
        Comment &Begin = Comments[Open[Key].back()];
        Begin.Covers = {Begin.Where.Line, Number};
        Open[Key].pop_back();
      }
    }
  }
}

LineRange NolintFile::launchAt(unsigned Line) const {
  constexpr unsigned MostLines = 100;
  LineRange Lines{Line, Line};
  if (Line == 0 || Line > LineStarts.size())
    return Lines;
  int Depth = 0;
  StringRef Rest = StringRef(Code).substr(LineStarts[Line - 1]);
  bool InMacro = Rest.ltrim(" \t").starts_with("#") ||
                 StringRef(Code).drop_back(Rest.size()).rtrim("\r\n").ends_with("\\");
  for (StringRef Text : split(Rest, '\n')) {
    if (InMacro && !Text.rtrim().ends_with("\\"))
      break;
    Text = Text.rtrim(" \t\r\\");
    Depth += int(Text.count('(')) - int(Text.count(')'));
    // A macro's call may end without a semicolon; a kernel's name and chevrons go on.
    StringRef Following = Rest.substr(Text.end() - Rest.begin()).ltrim(" \t\r\n\\");
    bool GoesOn = !Following.empty() && StringRef("<>(,?:+-/").contains(Following.front());
    bool Ends = Text.ends_with(";") || Text.ends_with("}") || Text.ends_with("{") ||
                (Text.ends_with(")") && !GoesOn);
    if (Depth < 0 || (Depth == 0 && Ends) || Lines.Last - Line == MostLines)
      break;
    ++Lines.Last;
  }
  return Lines;
}

bool NolintFile::suppresses(StringRef Check, LineRange Lines) {
  bool Suppressed = false;
  for (Comment &Next : Comments)
    if (Next.Covers.First <= Lines.Last && Lines.First <= Next.Covers.Last)
      for (Pattern &Named : Next.Patterns)
        if (matchesCheck(Named.Text, Check))
          Suppressed = Named.Used = true;
  return Suppressed;
}

Location NolintFile::unclosedBefore(StringRef Check, unsigned Line) const {
  for (const Comment &Next : Comments)
    if (Next.Covers.Last == 0 && Next.Where.Line <= Line &&
        any_of(Next.Patterns,
               [&](const Pattern &Named) { return matchesCheck(Named.Text, Check); }))
      return Next.Where;
  return {};
}

std::vector<Finding> NolintFile::unused(const std::set<std::string> &Enabled) const {
  std::vector<Finding> Findings;
  for (const Comment &Next : Comments) {
    std::vector<std::string> Faults;
    for (const Pattern &Named : Next.Patterns) {
      if (Named.Used || !Named.Text.starts_with("launch-"))
        continue;
      Expected<std::vector<const CheckInfo *>> Checks = findChecks(Named.Text);
      if (!Checks)
        Faults.push_back("NOLINT names an " + toString(Checks.takeError()));
      else if (any_of(*Checks,
                      [&](const CheckInfo *Check) { return Enabled.contains(Check->Name); }))
        Faults.push_back("NOLINT for '" + Named.Text + "' suppresses nothing");
    }
    if (!Faults.empty())
      Findings.push_back(
          {.Check = UnusedNolintCheck.str(), .Where = Next.Where, .Message = join(Faults, "; ")});
  }
  return Findings;
}

} // namespace launchlint
