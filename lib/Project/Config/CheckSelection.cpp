#include "Project/Config/CheckSelection.h"
#include "Support/Text.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace launchlint {

static constexpr StringLiteral Prefix = "launch-";

bool matchesCheck(StringRef Pattern, StringRef Name) {
  SmallVector<StringRef> Pieces;
  Pattern.split(Pieces, '*');
  if (Pieces.size() == 1)
    return Pattern == Name;
  if (!Name.consume_front(Pieces.front()) || !Name.consume_back(Pieces.back()))
    return false;
  for (StringRef Piece : ArrayRef(Pieces).drop_front().drop_back()) {
    size_t At = Name.find(Piece);
    if (At == StringRef::npos)
      return false;
    Name = Name.substr(At + Piece.size());
  }
  return true;
}

Expected<std::vector<const CheckInfo *>> findChecks(StringRef Pattern) {
  std::string Prefixed = Pattern.starts_with(Prefix) ? Pattern.str() : (Prefix + Pattern).str();
  std::vector<const CheckInfo *> Found;
  std::vector<std::string> Names;
  for (const CheckInfo &Check : allChecks()) {
    Names.push_back(Check.Name);
    if (matchesCheck(Pattern, Check.Name) || matchesCheck(Prefixed, Check.Name))
      Found.push_back(&Check);
  }
  if (!Found.empty())
    return Found;
  return createStringError("unknown check '" + Pattern + "'" +
                           suggestion(Prefixed, Names, "; --list-checks shows them all"));
}

std::set<std::string> defaultChecks() {
  std::set<std::string> Enabled;
  for (const CheckInfo &Check : allChecks())
    if (Check.OnByDefault)
      Enabled.insert(Check.Name);
  return Enabled;
}

Error selectChecks(StringRef Patterns, std::set<std::string> &Enabled) {
  SmallVector<StringRef> Words;
  SplitString(Patterns, Words, ",; \t\r\n");
  for (StringRef Pattern : Words) {
    bool Removes = Pattern.consume_front("-");
    Expected<std::vector<const CheckInfo *>> Checks = findChecks(Pattern);
    if (!Checks)
      return Checks.takeError();
    for (const CheckInfo *Check : *Checks) {
      if (Removes)
        Enabled.erase(Check->Name);
      else
        Enabled.insert(Check->Name);
    }
  }
  return Error::success();
}

} // namespace launchlint
