#include "Diagnostics.h"
#include "Figures.h"
#include "Output/Display.h"
#include "Output/Findings.h"
#include "Support/Files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace launchlint::lsp {
namespace {

constexpr StringLiteral Source = "launchlint";

int severityOf(Level Severity) {
  switch (Severity) {
  case Level::Error:
    return 1;
  case Level::Warning:
    return 2;
  case Level::Remark:
    return 3;
  }
  llvm_unreachable("unknown level");
}

std::string placeText(const Location &Where) {
  return formatv("{0}:{1}:{2}", sys::path::filename(Where.File), Where.Line, Where.Column);
}

/// Turns the findings of one buffer into the protocol's terms.
class Translator {
public:
  Translator(const LintRequest &Request, StringRef Uri, const Capabilities &Editor)
      : File(Request.File), Uri(Uri), Editor(Editor), Texts(Request.Others) {
    Texts[File] = *Request.Text;
  }

  json::Value translate(Finding Found) {
    if (Found.Where.File != File)
      moveIntoBuffer(Found);
    json::Object Result{{"diagnostic", diagnostic(Found)}};
    if (!Found.Fix.empty())
      Result["action"] = action(Found);
    return Result;
  }

private:
  StringRef textOf(const std::string &Path) {
    auto [Entry, IsNew] = Texts.try_emplace(Path);
    if (IsNew)
      Entry->second = textOrNothing(Path);
    return Entry->second;
  }

  json::Value range(const Location &Where) {
    return rangeOf(Where, textOf(Where.File), Editor.Counting);
  }

  std::string uri(const Location &Where) { return Where.File == File ? Uri : uriOf(Where.File); }

  /// The line that includes the header by name, else the first line.
  Location includeOf(StringRef Header) {
    StringRef Name = sys::path::filename(Header);
    unsigned Number = 0;
    for (StringRef Line : split(textOf(File), '\n')) {
      ++Number;
      StringRef Directive = Line.ltrim();
      if (!Directive.consume_front("#") || !Directive.ltrim().starts_with("include"))
        continue;
      size_t Open = Line.find_first_of("\"<") + 1;
      StringRef Spelled = Line.slice(Open, Line.find_first_of("\">", Open));
      if (sys::path::filename(Spelled) == Name)
        return {File, Number, unsigned(Open + 1), unsigned(Spelled.size())};
    }
    return {File, 1, 1, 0};
  }

  /// A diagnostic must lie in its buffer. One from a header goes to the line that caused it.
  void moveIntoBuffer(Finding &Found) {
    auto Cause = find_if(Found.Notes, [&](const Note &Each) { return Each.Where.File == File; });
    Location Anchor = Cause == Found.Notes.end() ? includeOf(Found.Where.File) : Cause->Where;
    Found.Message = "in " + placeText(Found.Where) + ": " + Found.Message;
    Found.Notes.insert(Found.Notes.begin(), {Found.Where, "found here"});
    Found.Where = std::move(Anchor);
  }

  json::Value diagnostic(const Finding &Found) {
    std::string Message = Found.Message;
    json::Array Related;
    for (const Note &Each : Found.Notes) {
      const Location &Where = placeOf(Each, Found);
      if (Editor.RelatedInformation)
        Related.push_back(
            json::Object{{"location", json::Object{{"uri", uri(Where)}, {"range", range(Where)}}},
                         {"message", validUtf8(Each.Message)}});
      else
        Message += "\n" + placeText(Where) + ": note: " + Each.Message;
    }
    json::Object Result{{"range", range(Found.Where)},
                        {"severity", severityOf(Found.Severity)},
                        {"code", Found.Check},
                        {"source", Source},
                        {"message", validUtf8(Message)}};
    if (!Related.empty())
      Result["relatedInformation"] = std::move(Related);
    return Result;
  }

  json::Value action(const Finding &Found) {
    json::Object Changes;
    for (const Edit &Each : Found.Fix)
      Changes.try_emplace(uri(Each.Where), json::Array())
          .first->second.getAsArray()
          ->push_back(
              json::Object{{"range", range(Each.Where)}, {"newText", validUtf8(Each.Text)}});
    json::Value Edits = json::Object{{"changes", std::move(Changes)}};

    const Edit &First = Found.Fix.front();
    std::string Title = formatv("{0} '{1}' ({2})", First.Where.Length ? "change to" : "insert",
                                validUtf8(First.Text), Found.Check);
    // An editor that takes only commands sends this one to clangd, which applies the edit.
    if (!Editor.CodeActionLiterals)
      return json::Object{
          {"title", Title}, {"command", FixCommand}, {"arguments", json::Array{Edits}}};
    return json::Object{{"title", Title},
                        {"kind", "quickfix"},
                        {"isPreferred", true},
                        {"diagnostics", json::Array{diagnostic(Found)}},
                        {"edit", std::move(Edits)}};
  }

  std::string File, Uri;
  const Capabilities &Editor;
  std::map<std::string, std::string> Texts;
};

} // namespace

json::Value diagnose(const LintRequest &Request, StringRef Uri, const Capabilities &Editor,
                     function_ref<void(const json::Value &)> Early) {
  Translator Buffer(Request, Uri, Editor);
  auto Translate = [&](LintAnswer Answer, bool IsEarly) -> json::Value {
    json::Array Findings, Figures;
    for (Finding &Found : Answer.Findings)
      Findings.push_back(Buffer.translate(std::move(Found)));
    for (const Insight &Found : Answer.Insights)
      Figures.push_back(figuresOf(Found, *Request.Text, Editor.Counting));
    return json::Object{{"findings", std::move(Findings)},
                        {"figures", std::move(Figures)},
                        {"objects", json::Array(map_range(Answer.Objects, validUtf8))},
                        {"early", IsEarly}};
  };
  Expected<LintAnswer> Answer =
      examineFile(Request, [&](LintAnswer Kept) { Early(Translate(std::move(Kept), true)); });
  return Answer ? Translate(std::move(*Answer), false) : notLinted(toString(Answer.takeError()));
}

json::Value notLinted(const Twine &Reason) {
  json::Object Diagnostic{{"range", rangeOf({}, "", Units::Utf8)},
                          {"severity", severityOf(Level::Remark)},
                          {"source", Source},
                          {"message", validUtf8(("launches were not checked: " + Reason).str())}};
  return json::Object{
      {"findings", json::Array{json::Object{{"diagnostic", std::move(Diagnostic)}}}}};
}

} // namespace launchlint::lsp
