#include "Project/Flags/ShellLine.h"
#include "Project/Flags/CompileFlags.h"
#include "Support/Paths.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/StringSaver.h"

using namespace llvm;

namespace launchlint {

std::vector<std::string> splitCommand(StringRef Command) {
  BumpPtrAllocator Memory;
  StringSaver Saver(Memory);
  SmallVector<const char *> Words;
  cl::TokenizeGNUCommandLine(Command, Saver, Words);
  return {Words.begin(), Words.end()};
}

namespace {

/// Generators leave `|` and `;` unquoted in values, so those count only beside a space.
constexpr StringLiteral Separators[] = {"&&", " || ", " | ", "; "};
constexpr unsigned MaxNestedShells = 4;

/// Splits at the separators that no quote or backslash protects.
SmallVector<StringRef> splitAtSeparators(StringRef Line) {
  SmallVector<StringRef> Parts;
  size_t Start = 0;
  char Quote = 0;
  for (size_t At = 0; (At = Line.find_first_of("\\\"'&|;", At)) != StringRef::npos; ++At) {
    char C = Line[At];
    if (C == '\\') {
      At += Quote != '\'';
    } else if (C == '"' || C == '\'') {
      Quote = Quote == C ? 0 : Quote ? Quote : C;
    } else if (!Quote) {
      size_t First = C == '|' && At > 0 ? At - 1 : At;
      const auto *Found =
          find_if(Separators, [&](StringRef Each) { return Line.substr(First).starts_with(Each); });
      if (Found == std::end(Separators))
        continue;
      Parts.push_back(Line.slice(Start, First));
      Start = First + Found->size();
      At = Start - 1;
    }
  }
  Parts.push_back(Line.substr(Start));
  return Parts;
}

class Shell {
public:
  explicit Shell(StringRef Directory) : Directory(Directory) {}

  void readLine(StringRef Line, unsigned Depth = 0) {
    for (StringRef Part : splitAtSeparators(Line))
      readWords(splitCommand(Part.ltrim(" (")), Depth);
  }

  void readWords(ArrayRef<std::string> Words, unsigned Depth = 0) {
    if (Words.empty())
      return;
    StringRef Program = sys::path::filename(Words.front());
    if (Program == "cd" && Words.size() > 1) {
      Directory = absolutePath(Words.back(), Directory);
    } else if (Program == "export") {
      append_range(Exported, Words.drop_front());
    } else if (is_contained({"sh", "bash", "dash", "zsh"}, Program) && Words.size() > 2 &&
               Words[Words.size() - 2].ends_with("c") && Words[Words.size() - 2].starts_with("-")) {
      if (Depth < MaxNestedShells)
        readLine(Words.back(), Depth + 1);
    } else {
      Commands.push_back({Exported, Directory});
      append_range(Commands.back().Words, Words);
    }
  }

  std::vector<ShellCommand> Commands;

private:
  std::string Directory;
  std::vector<std::string> Exported;
};

} // namespace

std::vector<ShellCommand> commandsInLine(StringRef Line, StringRef Directory) {
  Shell Reader(Directory);
  Reader.readLine(Line);
  return std::move(Reader.Commands);
}

std::vector<ShellCommand> commandsInWords(ArrayRef<std::string> Words, StringRef Directory) {
  Shell Reader(Directory);
  while (!Words.empty()) {
    auto Command = Words.take_until([](StringRef Word) { return Word == "&&" || Word == ";"; });
    Reader.readWords(Command);
    Words = Words.drop_front(std::min(Command.size() + 1, Words.size()));
  }
  return std::move(Reader.Commands);
}

} // namespace launchlint
