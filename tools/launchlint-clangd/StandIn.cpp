#include "StandIn.h"
#include "Channel.h"
#include "Protocol.h"
#include <unistd.h>

using namespace llvm;

namespace launchlint::lsp {
namespace {

constexpr int MethodNotFound = -32601, IncrementalChanges = 2;

json::Value initializeResult() {
  json::Object Changes{{"openClose", true}, {"change", IncrementalChanges}, {"save", true}};
  json::Object Offered{
      {"textDocumentSync", std::move(Changes)},
      {"hoverProvider", true},
      {"inlayHintProvider", true},
      {"codeActionProvider", true},
      {"executeCommandProvider", json::Object{{"commands", json::Array{FixCommand}}}}};
  return json::Object{
      {"capabilities", std::move(Offered)},
      {"serverInfo", json::Object{{"name", "launchlint"}, {"version", LAUNCHLINT_VERSION}}}};
}

class StandIn {
public:
  int run();

private:
  void send(json::Object Message);
  void onNotification(StringRef Method, const json::Value &Params);
  void onRequest(const json::Value &Id, StringRef Method, const json::Value &Params);

  Inbox In{STDIN_FILENO};
  Outbox Out{STDOUT_FILENO};
  bool IsShutDown = false;
  int64_t Requests = 0;
};

void StandIn::send(json::Object Message) {
  Message["jsonrpc"] = "2.0";
  Out.send(serialize(std::move(Message)));
}

/// The proxy adds its findings to each list of diagnostics, so every text needs one.
void StandIn::onNotification(StringRef Method, const json::Value &Params) {
  if (Method == "exit")
    In.close();
  if (is_contained({"textDocument/didOpen", "textDocument/didChange", "textDocument/didClose"},
                   Method))
    send(json::Object{{"method", "textDocument/publishDiagnostics"},
                      {"params", json::Object{{"uri", member(Params, "textDocument.uri")},
                                              {"diagnostics", json::Array()}}}});
}

void StandIn::onRequest(const json::Value &Id, StringRef Method, const json::Value &Params) {
  json::Value Result = nullptr;
  if (Method == "initialize") {
    Result = initializeResult();
    // An editor registers each command once, and its clangd may have registered this one.
    if (member(Params, "capabilities.textDocument.codeAction.codeActionLiteralSupport") != nullptr)
      Result.getAsObject()->getObject("capabilities")->erase("executeCommandProvider");
  } else if (Method == "shutdown") {
    IsShutDown = true;
  } else if (Method == "textDocument/codeAction" || Method == "textDocument/inlayHint") {
    Result = json::Array();
  } else if (Method == "workspace/executeCommand") {
    for (const json::Value &Edit : arrayMember(Params, "arguments"))
      send(json::Object{{"id", ++Requests},
                        {"method", "workspace/applyEdit"},
                        {"params", json::Object{{"edit", Edit}}}});
  } else if (Method != "textDocument/hover") {
    return send(json::Object{
        {"id", Id},
        {"error", json::Object{{"code", MethodNotFound}, {"message", "needs clangd"}}}});
  }
  send(json::Object{{"id", Id}, {"result", std::move(Result)}});
}

int StandIn::run() {
  while (In.isOpen()) {
    In.receive();
    while (std::optional<std::string> Text = In.next()) {
      json::Value Message = expectedToOptional(json::parse(*Text)).value_or(nullptr);
      std::string Method = stringMember(Message, "method");
      if (const json::Value &Id = member(Message, "id"); Id == nullptr)
        onNotification(Method, member(Message, "params"));
      else if (!Method.empty())
        onRequest(Id, Method, member(Message, "params"));
    }
    Out.drain();
  }
  return IsShutDown ? 0 : 1;
}

} // namespace

int standInForClangd() { return StandIn().run(); }

} // namespace launchlint::lsp
