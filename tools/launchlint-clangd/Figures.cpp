#include "Figures.h"
#include "Output/Display.h"

using namespace llvm;

namespace launchlint::lsp {
namespace {

Location wholeLine(unsigned Line, StringRef Text) {
  return {.Line = Line, .Length = unsigned(lineOf(Text, Line - 1).size())};
}

/// A kernel's name, a launch's `>>>`, or the line of a launch that a function or macro makes.
Location lastPartOf(const Insight &Found, StringRef Text) {
  const Location &Open = Found.Spelled;
  if (!Open)
    return Found.Where;
  StringRef Line = lineOf(Text, Open.Line - 1);
  StringRef Rest = Text.substr(Line.begin() - Text.begin() + Open.Column - 1);
  size_t At = Rest.find(">>>");
  if (Open.File != Found.Where.File || Open < Found.Where || !Rest.starts_with("<<<") ||
      At == StringRef::npos)
    return wholeLine(Found.Where.Line, Text);
  Location Close{.Line = Open.Line, .Length = 3};
  while (Line.end() < Rest.begin() + At)
    Line = lineOf(Text, Close.Line++);
  Close.Column = Rest.begin() + At - Line.begin() + 1;
  return Close;
}

/// Its fence is longer than any that the text holds, so all of it stays text.
std::string codeBlock(StringRef Text) {
  std::string Fence = "```";
  while (Text.contains(Fence))
    Fence += '`';
  return Fence + "text\n" + Text.str() + Fence;
}

std::optional<json::Value> withHover(const json::Value &Position, const json::Value &Result,
                                     const json::Array &Figures, const Capabilities &Editor) {
  std::string Detail;
  const json::Value *Range = &member(Result, "range");
  for (const json::Value &Each : Figures)
    if (holdsPosition(member(Each, "range"), Position)) {
      Detail += (Detail.empty() ? "" : "\n") + stringMember(Each, "detail");
      if (*Range == nullptr)
        Range = &member(Each, "range");
    }
  if (Detail.empty())
    return std::nullopt;
  std::string Kind = stringMember(Result, "contents.kind");
  if (Kind.empty())
    Kind = Editor.MarkdownHovers ? "markdown" : "plaintext";
  std::string Text = Kind == "markdown" ? codeBlock(Detail) : Detail;
  if (std::string Clangds = stringMember(Result, "contents.value"); !Clangds.empty())
    Text = Clangds + (Kind == "markdown" ? "\n\n---\n" : "\n\n") + Text;
  return json::Object{{"contents", json::Object{{"kind", Kind}, {"value", Text}}},
                      {"range", *Range}};
}

std::optional<json::Value> withHints(const json::Value &Range, const json::Value &Result,
                                     const json::Array &Figures) {
  json::Array Hints = Result.getAsArray() ? *Result.getAsArray() : json::Array();
  size_t Clangds = Hints.size();
  for (const json::Value &Each : Figures)
    if (const json::Value &Hint = member(Each, "hint");
        Hint != nullptr && (Range == nullptr || holdsPosition(Range, member(Hint, "position"))))
      Hints.push_back(Hint);
  if (Hints.size() == Clangds)
    return std::nullopt;
  return Hints;
}

} // namespace

json::Value figuresOf(const Insight &Found, StringRef Text, Units Counting) {
  Location Last = lastPartOf(Found, Text);
  json::Object Range{{"start", member(rangeOf(Found.Where, Text, Counting), "start")},
                     {"end", member(rangeOf(Last, Text, Counting), "end")}};
  json::Object Figures{{"range", std::move(Range)}, {"detail", validUtf8(Found.Detail)}};
  if (!Found.Short.empty()) {
    Location Line = wholeLine(Last.Line, Text);
    Figures["hint"] = json::Object{{"position", member(rangeOf(Line, Text, Counting), "end")},
                                   {"label", Found.Short},
                                   {"paddingLeft", true}};
  }
  return Figures;
}

std::optional<json::Value> withFigures(const json::Value &Request, const json::Value &Result,
                                       const json::Array &Figures, const Capabilities &Editor) {
  if (stringMember(Request, "method") == "textDocument/hover")
    return withHover(member(Request, "params.position"), Result, Figures, Editor);
  return withHints(member(Request, "params.range"), Result, Figures);
}

} // namespace launchlint::lsp
