#include "Output/Fixes.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace launchlint {

FileEdits::FileEdits(std::string Original) : Text(std::move(Original)), LineStarts{0} {
  for (size_t At = 0; At < Text.size(); ++At)
    if (Text[At] == '\n' || (Text[At] == '\r' && Text[At + 1] != '\n') || At + 1 == Text.size())
      LineStarts.push_back(At + 1);
}

StringRef FileEdits::line(size_t Number) const {
  return StringRef(Text).slice(LineStarts[Number - 1], LineStarts[Number]);
}

bool FileEdits::fits(const Location &Where) const {
  if (Where.Line == 0 || Where.Line > lineCount() || Where.Column == 0 ||
      size_t(Where.Column - 1) + Where.Length > line(Where.Line).rtrim("\r\n").size())
    return false;
  auto Overlaps = [&](const Location &Old) {
    return Old.Line == Where.Line &&
           (Old.Column == Where.Column ||
            (Old.Column < Where.Column + Where.Length && Where.Column < Old.Column + Old.Length));
  };
  auto Next = Edits.lower_bound({Where.Line, Where.Column});
  return (Next == Edits.end() || !Overlaps(Next->second.Where)) &&
         (Next == Edits.begin() || !Overlaps(std::prev(Next)->second.Where));
}

bool FileEdits::add(ArrayRef<Edit> Fix) {
  SmallVector<decltype(Edits)::iterator> Added;
  for (const Edit &New : Fix) {
    std::pair<size_t, unsigned> Place(New.Where.Line, New.Where.Column);
    if (auto Old = Edits.find(Place); Old != Edits.end() && Old->second == New)
      continue;
    if (!fits(New.Where)) {
      for (auto Undone : Added)
        Edits.erase(Undone);
      return false;
    }
    Added.push_back(Edits.emplace(Place, New).first);
  }
  return true;
}

std::string FileEdits::editedLine(size_t Number) const {
  std::string Result;
  size_t Copied = 0;
  for (const Edit &Change : make_second_range(
           make_range(Edits.lower_bound({Number, 0}), Edits.lower_bound({Number + 1, 0})))) {
    Result += (line(Number).slice(Copied, Change.Where.Column - 1) + Change.Text).str();
    Copied = Change.Where.Column - 1 + Change.Where.Length;
  }
  return Result + line(Number).substr(Copied).str();
}

/// As patch and git read it: in C's quotes if it holds what they would take for something else.
static std::string nameInDiff(StringRef Name) {
  auto IsOdd = [](unsigned char C) { return C < ' ' || C == 0x7f || C == '"' || C == '\\'; };
  // The tab tells patch where a name with spaces ends.
  if (none_of(Name, IsOdd) && Name.trim() == Name)
    return Name.str() + (Name.contains(' ') ? "\t" : "");
  std::string Quoted;
  raw_string_ostream(Quoted).write_escaped(Name);
  return '"' + Quoted + '"';
}

std::string FileEdits::edited() const {
  std::string Result;
  for (size_t Number = 1; Number <= lineCount(); ++Number)
    Result += editedLine(Number);
  return Result;
}

std::string FileEdits::diff(StringRef Name, StringRef Prefix) const {
  constexpr size_t Context = 3;
  std::string Diff = formatv("--- {0}\n+++ {0}\n", nameInDiff(Name));
  for (auto Next = Edits.begin(); Next != Edits.end();) {
    size_t First = std::max(Next->first.first, Context + 1) - Context, Last = First;
    for (; Next != Edits.end() && Next->first.first <= Last + Context + 1; ++Next)
      Last = std::min(Next->first.first + Context, lineCount());
    // An edit stays within its line, so both sides have the same lines.
    Diff += formatv("@@ -{0},{1} +{0},{1} @@\n", First, Last - First + 1);
    for (size_t Number = First; Number <= Last; ++Number) {
      auto Add = [&](char Sign, StringRef Line) {
        Diff += (Twine(Sign) + (Number == 1 ? Prefix : "") + Line).str();
        if (!Line.ends_with("\n"))
          Diff += "\n\\ No newline at end of file\n";
      };
      std::string Edited = editedLine(Number);
      Add(Edited == line(Number) ? ' ' : '-', line(Number));
      if (Edited != line(Number))
        Add('+', Edited);
    }
  }
  return Diff;
}

} // namespace launchlint
