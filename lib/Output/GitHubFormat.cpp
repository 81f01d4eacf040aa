// The workflow commands that GitHub Actions turns into annotations.

#include "Output/Display.h"
#include "Output/Formats.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace launchlint {
namespace {

/// `Reserved` are the characters that would end the text in its place.
std::string escaped(StringRef Text, StringRef Reserved = "") {
  std::string Result;
  while (!Text.empty()) {
    StringRef Plain = Text.take_until(
        [&](char C) { return C == '%' || C == '\r' || C == '\n' || Reserved.contains(C); });
    Result += printable(Plain);
    StringRef Special = Text.substr(Plain.size(), 1);
    if (!Special.empty())
      Result += "%" + toHex(Special);
    Text = Text.drop_front(Plain.size() + Special.size());
  }
  return Result;
}

} // namespace

void writeGitHub(raw_ostream &OS, const Results &Outcome, Sources &Files) {
  constexpr std::array Commands{"notice", "warning", "error"};
  for (const Finding &Found : Outcome.Findings) {
    std::string Message = Found.Message;
    for (const Note &Extra : Found.Notes) {
      const Location &Where = placeOf(Extra, Found);
      Message += "\n" + Files.repositoryPath(Where.File) + ":" + utostr(Where.Line) +
                 ": note: " + Extra.Message;
    }
    auto [Begin, End] = characterColumns(Found.Where, Files);
    OS << "::" << Commands[size_t(Found.Severity)]
       << " file=" << escaped(Files.repositoryPath(Found.Where.File), ":,")
       << ",line=" << Found.Where.Line << ",endLine=" << Found.Where.Line << ",col=" << Begin
       << ",endColumn=" << End << ",title=" << escaped(Found.Check, ":,")
       << "::" << escaped(Message) << '\n';
  }
}

} // namespace launchlint
