#include "Driver/Fixes.h"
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

static bool overlap(const Location &A, const Location &B) {
  return A.Line == B.Line && (A.Column == B.Column ||
                              (A.Column < B.Column + B.Length && B.Column < A.Column + A.Length));
}

bool FileEdits::add(ArrayRef<Edit> Fix) {
  std::vector<Edit> Together = Edits;
  for (const Edit &New : Fix) {
    const Location &Where = New.Where;
    if (is_contained(Together, New))
      continue;
    if (Where.Line == 0 || Where.Line > lineCount() || Where.Column == 0 ||
        size_t(Where.Column - 1) + Where.Length > line(Where.Line).rtrim("\r\n").size() ||
        any_of(Together, [&](const Edit &Old) { return overlap(Old.Where, Where); }))
      return false;
    Together.insert(upper_bound(Together, New), New);
  }
  Edits = std::move(Together);
  return true;
}

std::string FileEdits::editedLine(size_t Number) const {
  std::string Line = line(Number).str();
  for (const Edit &Change : reverse(Edits))
    if (Change.Where.Line == Number)
      Line.replace(Change.Where.Column - 1, Change.Where.Length, Change.Text);
  return Line;
}

std::string FileEdits::edited() const {
  std::string Result;
  for (size_t Number = 1; Number <= lineCount(); ++Number)
    Result += editedLine(Number);
  return Result;
}

std::string FileEdits::diff(StringRef Name, StringRef Prefix) const {
  constexpr size_t Context = 3;
  // The tab tells patch where a name with spaces ends.
  std::string Diff = formatv("--- {0}{1}\n+++ {0}{1}\n", Name, Name.contains(' ') ? "\t" : "");
  for (ArrayRef<Edit> Rest = Edits; !Rest.empty();) {
    size_t First = std::max<size_t>(Rest.front().Where.Line, Context + 1) - Context, Last = First;
    while (!Rest.empty() && Rest.front().Where.Line <= Last + Context + 1)
      Last = std::min(Rest.consume_front().Where.Line + Context, lineCount());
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
