#include "Proxy.h"
#include "Figures.h"
#include "Project/SourceScan.h"
#include "Support/Stamps.h"
#include "llvm/ADT/StringSwitch.h"
#include <unistd.h>

using namespace llvm;

namespace launchlint::lsp {

/// One list for each version of a text keeps the editor from flickering, but a slow analysis must
/// not hide clangd's errors.
static constexpr std::chrono::milliseconds LongestHold(500);
/// An editor does not ask for a hover again, so that waits longer.
static constexpr std::chrono::seconds LongestWaitForFigures(5);
static constexpr int MostJobs = 2;
static constexpr int64_t RequestCancelled = -32800, ContentModified = -32801;
/// The ids of this program's own requests begin so. clangd's are numbers.
static constexpr StringLiteral OwnRequest = "launchlint-";

static bool takesFigures(StringRef Method) {
  return Method == "textDocument/hover" || Method == "textDocument/inlayHint";
}

static std::string response(const json::Value &Id, json::Value Result) {
  return serialize(json::Object{{"jsonrpc", "2.0"}, {"id", Id}, {"result", std::move(Result)}});
}

static std::string notification(StringRef Method, json::Value Params) {
  return serialize(
      json::Object{{"jsonrpc", "2.0"}, {"method", Method}, {"params", std::move(Params)}});
}

/// A message that is not JSON becomes null, and is passed on for its recipient to complain of.
static json::Value parseMessage(StringRef Text) {
  return expectedToOptional(json::parse(Text)).value_or(nullptr);
}

/// LSP 3.17 has `positionEncoding`; clangd had `offsetEncoding` before it.
static Units unitsOf(const json::Value &Response) {
  std::string Name = stringMember(Response, "result.capabilities.positionEncoding");
  return StringSwitch<Units>(Name.empty() ? stringMember(Response, "result.offsetEncoding") : Name)
      .Case("utf-8", Units::Utf8)
      .Case("utf-32", Units::Utf32)
      .Default(Units::Utf16);
}

Proxy::Proxy(int FromClangd, int ToClangd, StringRef Build, bool HasClangd)
    : FromEditor(STDIN_FILENO), FromClangd(FromClangd), ToEditor(STDOUT_FILENO), ToClangd(ToClangd),
      Commands(Build), HasClangd(HasClangd) {}

void Proxy::run() {
  while (FromClangd.isOpen()) {
    waitAndReceive();
    while (std::optional<std::string> Message = FromEditor.next())
      onEditorMessage(*Message);
    while (std::optional<std::string> Message = FromClangd.next())
      onClangdMessage(*Message);
    if (!FromEditor.isOpen()) {
      // Jobs hold a copy of the pipe, whose end is what makes clangd exit.
      Documents.clear();
      if (!ToClangd.hasBacklog())
        ToClangd.close();
    }
    for (auto &[File, Open] : Documents) {
      if (Open.HeldUntil && *Open.HeldUntil <= Clock::now())
        publish(Open);
      if (!Open.Held.empty() && (Open.isCurrent() || Open.Held.front().Until <= Clock::now()))
        releaseResponses(Open);
    }
    startJobs();
  }
  ToEditor.drain();
}

void Proxy::waitAndReceive() {
  SmallVector<pollfd> Interests{FromEditor.interest(), FromClangd.interest(), ToEditor.interest(),
                                ToClangd.interest()};
  SmallVector<Document *> Running;
  bool IsHolding = false;
  for (auto &[File, Open] : Documents) {
    IsHolding |= Open.HeldUntil || !Open.Held.empty();
    if (Open.Job) {
      Running.push_back(&Open);
      Interests.push_back(Open.Job->interest());
    }
  }
  poll(Interests.data(), Interests.size(), IsHolding ? LongestHold.count() / 10 : -1);

  if (Interests[0].revents)
    FromEditor.receive();
  if (Interests[1].revents)
    FromClangd.receive();
  ToEditor.flush();
  ToClangd.flush();
  for (auto [Open, Interest] : zip(Running, ArrayRef(Interests).take_back(Running.size())))
    if (Interest.revents)
      if (std::optional<json::Value> Answer = Open->Job->receive())
        onLinted(*Open, *Answer);
}

void Proxy::onEditorMessage(StringRef Text) {
  json::Value Message = parseMessage(Text);
  std::string Method = stringMember(Message, "method");
  const json::Value &Params = member(Message, "params");

  if (Method.empty() && stringMember(Message, "id").starts_with(OwnRequest))
    return;
  if (Method == "initialize" || Method == "textDocument/codeAction" || takesFigures(Method))
    Awaited.insert_or_assign(serialize(member(Message, "id")), Message);
  // clangd needs a file's command before the text, and all else in the editor's order.
  if (Method == "textDocument/didOpen")
    onOpen(Params);
  else if (Method == "textDocument/didChange")
    onChange(Params);
  ToClangd.send(Text);

  if (Method == "initialize") {
    onInitialize(Params);
  } else if (Method == "textDocument/didClose") {
    onClose(Params);
  } else if (Method == "textDocument/didSave" || Method == "workspace/didChangeWatchedFiles") {
    if (Document *Saved = documentAt(stringMember(Params, "textDocument.uri")))
      Saved->TouchedAt = Clock::now();
    onFilesChanged();
  } else if (Method == "shutdown") {
    for (auto &[File, Open] : Documents)
      releaseResponses(Open);
  } else if (Method == "workspace/didChangeConfiguration") {
    Commands.adopt(member(Params, "settings"));
    onFilesChanged();
  }
}

void Proxy::onClangdMessage(StringRef Text) {
  json::Value Message = parseMessage(Text);
  std::string Method = stringMember(Message, "method");
  if (Method == "textDocument/publishDiagnostics" && mergeDiagnostics(member(Message, "params")))
    return;
  // clangd's own requests have ids too, which are not the editor's.
  if (Method.empty())
    if (auto Request = Awaited.extract(serialize(member(Message, "id")))) {
      std::string Asked = stringMember(Request.mapped(), "method");
      if (Asked == "initialize")
        Editor.Counting = unitsOf(Message);
      else if (takesFigures(Asked) ? holdForFigures(Request.mapped(), Message)
                                   : mergeCodeActions(member(Request.mapped(), "params"), Message))
        return;
    }
  ToEditor.send(Text);
}

void Proxy::onInitialize(const json::Value &Params) {
  const json::Value &Supports = member(Params, "capabilities.textDocument");
  Editor.RelatedInformation = member(Supports, "publishDiagnostics.relatedInformation") == true;
  Editor.CodeActionLiterals = member(Supports, "codeAction.codeActionLiteralSupport") != nullptr;
  Editor.MarkdownHovers = is_contained(arrayMember(Supports, "hover.contentFormat"), "markdown");
  Editor.RefreshesHints = member(Params, "capabilities.workspace.inlayHint.refreshSupport") == true;
  Commands.adopt(member(Params, "initializationOptions"));
}

void Proxy::onOpen(const json::Value &Params) {
  std::string Uri = stringMember(Params, "textDocument.uri");
  std::string File = pathOf(Uri);
  if (File.empty())
    return;
  releaseResponses(Documents[File]);
  Documents[File] = {.Uri = std::move(Uri),
                     .Text = stringMember(Params, "textDocument.text"),
                     .Version = member(Params, "textDocument.version")};
  Commands.refresh();
  sendCompileCommand(File, Documents[File]);
}

void Proxy::onChange(const json::Value &Params) {
  Document *Open = documentAt(stringMember(Params, "textDocument.uri"));
  if (!Open)
    return;
  releaseResponses(*Open);
  Open->TouchedAt = Clock::now();
  for (const json::Value &Change : arrayMember(Params, "contentChanges"))
    applyChange(Open->Text, Change, Editor.Counting);
  Open->Version = member(Params, "textDocument.version");
  Open->IsEdited = true;
  // Any buffer may take a size from this one.
  for (Document &Each : make_second_range(Documents))
    Each.NeedsLint = true;
  if (HasClangd && scanSource(Open->Text).Includes != Open->Includes)
    sendCompileCommand(pathOf(Open->Uri), *Open);
}

void Proxy::onClose(const json::Value &Params) {
  if (auto Closed = Documents.extract(pathOf(stringMember(Params, "textDocument.uri")))) {
    releaseResponses(Closed.mapped());
    for (Document &Each : make_second_range(Documents))
      Each.NeedsLint = true;
  }
}

/// Editors do not tell of a build, which brings new registers.
void Proxy::noticeBuild(Document &Open) {
  for (const json::Value &Object : Open.Objects)
    if (Open.isCurrent() && stampOf(Object.getAsString().value_or("")).Changed >= Open.LintedAt)
      Open.NeedsLint = true;
}

/// A saved header, configuration or database may change the findings in any buffer.
void Proxy::onFilesChanged() {
  Commands.refresh();
  for (auto &[File, Open] : Documents) {
    Open.NeedsLint = true;
    sendCompileCommand(File, Open);
  }
}

/// clangd reparses only if the command differs from the one that it has.
void Proxy::sendCompileCommand(const std::string &File, Document &Open) {
  Open.Includes = scanSource(Open.Text).Includes;
  Commands.lookUp(File, Open.Text);
  if (!HasClangd)
    return;
  if (std::optional<json::Value> Settings = Commands.settingsForClangd(File))
    ToClangd.send(notification("workspace/didChangeConfiguration",
                               json::Object{{"settings", std::move(*Settings)}}));
}

bool Proxy::mergeDiagnostics(const json::Value &Params) {
  Document *Open = documentAt(stringMember(Params, "uri"));
  if (!Open)
    return false;
  Open->FromClangd = arrayMember(Params, "diagnostics");
  if (Open->isCurrent())
    publish(*Open);
  else if (!Open->HeldUntil)
    Open->HeldUntil = Clock::now() + LongestHold;
  return true;
}

bool Proxy::mergeCodeActions(const json::Value &Params, const json::Value &Response) {
  const json::Array &Kinds = arrayMember(Params, "context.only");
  Document *Open = documentAt(stringMember(Params, "textDocument.uri"));
  // Edits for an earlier text would land in the wrong place.
  if (!Open || Open->IsEdited || (!Kinds.empty() && !is_contained(Kinds, "quickfix")))
    return false;

  json::Array Actions;
  for (const json::Value &Found : Open->Findings)
    if (member(Found, "action") != nullptr &&
        shareLine(member(Found, "diagnostic.range"), member(Params, "range")))
      Actions.push_back(member(Found, "action"));
  if (Actions.empty())
    return false;
  append_range(Actions, arrayMember(Response, "result"));
  ToEditor.send(response(member(Response, "id"), std::move(Actions)));
  return true;
}

bool Proxy::holdForFigures(const json::Value &Request, const json::Value &Response) {
  Document *Open = documentAt(stringMember(Request, "params.textDocument.uri"));
  // A response that was cancelled or overtaken by an edit is no longer wanted.
  if (!Open || is_contained({RequestCancelled, ContentModified},
                            member(Response, "error.code").getAsInteger().value_or(0)))
    return false;
  noticeBuild(*Open);
  Open->Held.push_back({Request, Response, Clock::now() + LongestWaitForFigures});
  return true;
}

void Proxy::releaseResponses(Document &Open) {
  for (const HeldResponse &Held : std::exchange(Open.Held, {})) {
    // Figures of an earlier text would land in the wrong place.
    std::optional<json::Value> Result =
        Open.IsEdited
            ? std::nullopt
            : withFigures(Held.Request, member(Held.Response, "result"), Open.Figures, Editor);
    ToEditor.send(Result ? response(member(Held.Response, "id"), *Result)
                         : serialize(Held.Response));
  }
}

/// A job for an outdated text runs on: it may be filling the cache that makes the next one fast.
void Proxy::startJobs() {
  auto Running = count_if(Documents, [](const auto &Entry) { return Entry.second.Job != nullptr; });
  // A save queues every buffer, and the user is waiting for the one that was touched last.
  SmallVector<std::pair<const std::string, Document> *> Queue(make_pointer_range(Documents));
  sort(Queue, [](auto *A, auto *B) { return A->second.TouchedAt > B->second.TouchedAt; });
  for (auto &[File, Open] : make_pointee_range(Queue)) {
    if (!Open.NeedsLint || Open.Job || Running >= MostJobs)
      continue;
    Open.NeedsLint = false;
    Open.LintedAt = fileClockNow();
    LintRequest Request = Commands.requestFor(File);
    Request.Text = Open.Text;
    for (const auto &[Path, Other] : Documents)
      if (Path != File)
        Request.Others[Path] = Other.Text;
    Request.WantsInsights = Request.MayFork = true;
    if (Error Failure = LintJob::start(Request, Open.Uri, Editor).moveInto(Open.Job))
      onLinted(Open, notLinted(toString(std::move(Failure))));
    else
      ++Running;
  }
}

void Proxy::onLinted(Document &Open, const json::Value &Answer) {
  bool IsEarly = member(Answer, "early") == true;
  if (!IsEarly)
    Open.Job.reset();
  if (Open.NeedsLint)
    return;
  bool WasEdited = std::exchange(Open.IsEdited, false);
  Open.Objects = arrayMember(Answer, "objects");
  const json::Array &Findings = arrayMember(Answer, "findings");
  const json::Array &Figures = arrayMember(Answer, "figures");
  // After an edit, hints that were asked for may have gone out without the figures.
  if ((std::exchange(Open.Figures, Figures) != Figures || (WasEdited && !Figures.empty())) &&
      Editor.RefreshesHints && !IsEarly)
    ToEditor.send(serialize(json::Object{{"jsonrpc", "2.0"},
                                         {"id", (OwnRequest + Twine(++Refreshes)).str()},
                                         {"method", "workspace/inlayHint/refresh"}}));
  bool AreNew = std::exchange(Open.Findings, Findings) != Findings;
  if (AreNew || Open.HeldUntil || Open.ShowsOldFindings)
    publish(Open);
}

void Proxy::publish(Document &Open) {
  Open.HeldUntil.reset();
  Open.ShowsOldFindings = Open.IsEdited;
  json::Array Diagnostics = Open.FromClangd;
  for (const json::Value &Found : Open.Findings)
    Diagnostics.push_back(member(Found, "diagnostic"));
  json::Object Params{{"uri", Open.Uri}, {"diagnostics", std::move(Diagnostics)}};
  if (Open.Version != nullptr && !Open.IsEdited)
    Params["version"] = Open.Version;
  ToEditor.send(notification("textDocument/publishDiagnostics", std::move(Params)));
}

Proxy::Document *Proxy::documentAt(StringRef Uri) {
  auto Entry = Documents.find(pathOf(Uri));
  return Entry == Documents.end() ? nullptr : &Entry->second;
}

} // namespace launchlint::lsp
