#include "Project/Config/TypedLists.h"
#include "Support/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace launchlint {
namespace {

/// Splits at the separators outside brackets and double quotes, and drops empty pieces.
SmallVector<StringRef> piecesOf(StringRef Text, StringRef Separators) {
  SmallVector<StringRef> Pieces;
  int Depth = 0;
  bool Quoted = false;
  for (size_t Start = 0, At = 0; At <= Text.size(); ++At) {
    if (At == Text.size() || (Depth <= 0 && !Quoted && Separators.contains(Text[At]))) {
      if (StringRef Piece = Text.slice(Start, At).trim(); !Piece.empty())
        Pieces.push_back(Piece);
      Start = At + 1;
      continue;
    }
    Quoted ^= Text[At] == '"';
    // `1<<10` opens no template's arguments.
    bool IsAngle = Text[At] == '<' && Text.substr(At).contains('>');
    Depth += IsAngle || StringRef("([{").contains(Text[At]);
    Depth -= Depth > 0 && StringRef(")]}>").contains(Text[At]);
  }
  return Pieces;
}

bool isFlag(StringRef Piece) { return Piece.starts_with("-D") || Piece.starts_with("-U"); }

/// Whether a piece is the next macro, given the text of the one so far.
bool startsMacro(StringRef Piece, StringRef SoFar) {
  static const Regex Name("^[A-Za-z_][A-Za-z0-9_]*$"),
      Assignment("^[A-Za-z_][A-Za-z0-9_]*=([^=]|$)"),
      Finished("^[^=]+(= *(-?[0-9][0-9A-Za-z.]*|true|false|\".*\"))?$");
  if (SoFar.size() == 2 && isFlag(SoFar))
    return false;
  return isFlag(Piece) || (!SoFar.ends_with("=") && Assignment.match(Piece)) ||
         (Name.match(Piece) && Finished.match(SoFar));
}

} // namespace

TypedDefines splitDefines(StringRef Text) {
  TypedDefines Result;
  SmallVector<StringRef> Macros;
  for (StringRef Piece : piecesOf(Text, ",; \t\r\n")) {
    if (Macros.empty() || startsMacro(Piece, Macros.back())) {
      Macros.push_back(Piece);
      continue;
    }
    StringRef Gap(Macros.back().end(), Piece.begin() - Macros.back().end());
    Result.IsAmbiguous |= Gap.contains(", ") && isUpper(Piece.front());
    Macros.back() = Text.slice(Macros.back().begin() - Text.begin(), Piece.end() - Text.begin());
  }
  for (StringRef Macro : Macros) {
    auto [Name, Value] = Macro.drop_front(isFlag(Macro) ? 2 : 0).split('=');
    Result.Flags.push_back(((Macro.starts_with("-U") ? "-U" : "-D") + Name.trim() +
                            (Macro.contains('=') ? "=" : "") + Value.trim())
                               .str());
  }
  return Result;
}

std::vector<std::string> splitPaths(StringRef Text, StringRef Folder) {
  auto Exists = [&](StringRef Path) { return sys::fs::exists(absolutePath(Path, Folder)); };
  auto StandsAlone = [&](StringRef Word) {
    return Word.starts_with("-I") || Word.contains('*') || Exists(Word.ltrim('!'));
  };
  if (!Text.empty() && Exists(Text))
    return {Text.str()};
  std::vector<std::string> Paths;
  for (StringRef Item : piecesOf(Text, ",;\r\n")) {
    SmallVector<StringRef> Words = piecesOf(Item, " \t");
    if (Exists(Item) || !(Item.starts_with("-I") || all_of(Words, StandsAlone)))
      Words = {Item};
    for (StringRef Word : Words) {
      Word.consume_front("-I");
      std::string Path = Word.trim("\"'").str();
      for (size_t At = 0; At < Path.size(); ++At)
        if (Path[At] == '\\' && !StringRef("[]!# ").contains(Path[At + 1]))
          Path[At] = '/';
      SmallString<128> Expanded(Path);
      if (Path.starts_with("~/"))
        sys::fs::expand_tilde(Path, Expanded);
      if (!Expanded.empty())
        Paths.emplace_back(Expanded);
    }
  }
  return Paths;
}

} // namespace launchlint
