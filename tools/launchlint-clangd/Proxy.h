#pragma once

#include "CompileCommands.h"
#include "LintJob.h"
#include <chrono>

namespace launchlint::lsp {

/// Stands between an editor and clangd. Every message passes through; on the way, launchlint's
/// findings join clangd's diagnostics, their fixes join its code actions, and each launch's
/// figures join its hovers and inlay hints.
class Proxy {
public:
  /// The editor is at standard input and output. `Build` is clangd's --compile-commands-dir.
  /// Unless it `HasClangd`, the pipes lead to a stand-in.
  Proxy(int FromClangd, int ToClangd, llvm::StringRef Build, bool HasClangd);

  /// Returns when clangd has closed its output.
  void run();

private:
  using Clock = std::chrono::steady_clock;

  /// clangd's response to a request for a hover or hints, while it waits for the figures.
  struct HeldResponse {
    llvm::json::Value Request, Response;
    Clock::time_point Until;
  };

  struct Document {
    /// As the editor spells it.
    std::string Uri;
    std::string Text;
    llvm::json::Value Version = nullptr;
    /// The headers that the text named when clangd was last given a command.
    std::vector<std::string> Includes;
    llvm::json::Array FromClangd;
    /// In the form that `diagnose` gives.
    llvm::json::Array Findings, Figures, Objects;
    /// When the last job began, by the file system's clock.
    int64_t LintedAt = 0;
    /// When the user last opened, changed or saved it.
    Clock::time_point TouchedAt = Clock::now();
    /// The findings are those of an earlier text.
    bool IsEdited = true;
    /// The editor was last sent such findings, and so no version.
    bool ShowsOldFindings = false;
    /// The text, or a file that it depends on, changed after the last job began.
    bool NeedsLint = true;
    std::unique_ptr<LintJob> Job;
    /// Set while clangd's diagnostics wait for the findings of the same text.
    std::optional<Clock::time_point> HeldUntil;
    std::vector<HeldResponse> Held;

    bool isCurrent() const { return !NeedsLint && !Job; }
  };

  void waitAndReceive();
  void onEditorMessage(llvm::StringRef Text);
  void onClangdMessage(llvm::StringRef Text);

  void onInitialize(const llvm::json::Value &Params);
  void onOpen(const llvm::json::Value &Params);
  void onChange(const llvm::json::Value &Params);
  void onClose(const llvm::json::Value &Params);
  void onFilesChanged();
  void noticeBuild(Document &Open);
  void sendCompileCommand(const std::string &File, Document &Open);

  /// These return whether they took the place of clangd's message.
  bool mergeDiagnostics(const llvm::json::Value &Params);
  bool mergeCodeActions(const llvm::json::Value &Params, const llvm::json::Value &Response);
  bool holdForFigures(const llvm::json::Value &Request, const llvm::json::Value &Response);
  void releaseResponses(Document &Open);

  void startJobs();
  void onLinted(Document &Open, const llvm::json::Value &Answer);
  void publish(Document &Open);
  Document *documentAt(llvm::StringRef Uri);

  Inbox FromEditor, FromClangd;
  Outbox ToEditor, ToClangd;
  CompileCommands Commands;
  Capabilities Editor;
  /// By path, because clangd spells a URI its own way.
  std::map<std::string, Document> Documents;
  /// The editor's requests whose responses matter here, by their serialized id.
  std::map<std::string, llvm::json::Value> Awaited;
  unsigned Refreshes = 0;
  bool HasClangd;
};

} // namespace launchlint::lsp
