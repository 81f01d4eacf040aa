#include "CompileCommands.h"
#include "ClangdFlags.h"
#include "Project/Planner.h"
#include "Protocol.h"
#include "Support/Paths.h"
#include "TreeHeaders.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace launchlint::lsp {

static std::vector<std::string> strings(const json::Array &Values) {
  std::vector<std::string> Result;
  for (const json::Value &Value : Values)
    if (std::optional<StringRef> Text = Value.getAsString())
      Result.emplace_back(*Text);
  return Result;
}

static bool hasFlagsFile(StringRef File) {
  auto HasOne = [](StringRef Folder) {
    return sys::fs::exists(joinPath(Folder, "compile_flags.txt"));
  };
  return !findUpwards(sys::path::parent_path(File), HasOne).empty();
}

CompileCommands::CompileCommands(StringRef Build)
    : Build(Build.empty() ? "" : absolutePath(Build, workingFolder())) {}

CompileCommands::~CompileCommands() = default;

void CompileCommands::adopt(const json::Value &Settings) {
  if (std::string Folder = stringMember(Settings, "compilationDatabasePath"); !Folder.empty())
    Build = absolutePath(Folder, workingFolder());
  append_range(FallbackFlags, strings(arrayMember(Settings, "fallbackFlags")));
  if (const json::Object *Changes = member(Settings, "compilationDatabaseChanges").getAsObject())
    for (const auto &[File, Change] : *Changes)
      FromEditor[File.str()] = {
          strings(arrayMember(Change, "compilationCommand")),
          absolutePath(stringMember(Change, "workingDirectory"), workingFolder())};
}

void CompileCommands::refresh() { Plans.reset(); }

LintRequest CompileCommands::requestFor(const std::string &File) const {
  LintRequest Request{.File = File};
  // Editors name the folder before the first build has made it.
  if (!Build.empty() && !CompileDatabase::findIn(Build).empty())
    Request.Build = Build;
  if (auto Given = FromEditor.find(File); Given != FromEditor.end()) {
    Request.Command = Given->second.Words;
    Request.CommandFolder = Given->second.Folder;
  } else if (FallsBack.contains(File)) {
    Request.Flags = FallbackFlags;
    Request.CommandFolder = sys::path::parent_path(File);
  }
  return Request;
}

std::vector<CompileFlags> CompileCommands::commandsOf(const std::string &File) {
  if (auto Given = FromEditor.find(File); Given != FromEditor.end())
    return {readCompileCommand(Given->second.Words, Given->second.Folder)};
  return Plans->builds().flagsOf(File);
}

void CompileCommands::lookUp(const std::string &File, StringRef Text) {
  if (!Plans) {
    Plans = std::make_unique<Planner>(PlanOptions{.Build = requestFor(File).Build});
    // The lint that follows meets the same trouble, and shows it.
    consumeError(Plans->load());
  }
  Plans->tree().setText(File, Text);
  FallsBack.erase(File);
  if (Plans->tree().holdsGpuCode(File) && commandsOf(File).empty())
    FallsBack.insert(File);
}

std::optional<json::Value> CompileCommands::settingsForClangd(const std::string &File) {
  bool HasCommand = !FallsBack.contains(File);
  if (!Plans->tree().holdsGpuCode(File) || (!HasCommand && hasFlagsFile(File)))
    return std::nullopt;
  StringRef Folder = sys::path::parent_path(File);
  CompileFlags Flags =
      HasCommand ? commandsOf(File).front() : readCompileFlags(FallbackFlags, Folder);
  auto Jobs = expectedToOptional(Plans->plan({.File = File, .Flags = Flags}));
  if (!Jobs)
    return std::nullopt;

  const ParseRequest &Request = Jobs->front().Request;
  std::vector<std::string> Found = foldersOfTreeHeaders(Request, Plans->tree());
  if (!Found.empty() || (HasCommand ? Flags.IsNvcc : kindOf(File).Dialect.has_value()))
    Translated.insert(File);
  if (!Translated.contains(File))
    return std::nullopt;
  json::Object Command{{"workingDirectory", Folder.str()},
                       {"compilationCommand", commandForClangd(Request, Found)}};
  return json::Object{{"compilationDatabaseChanges", json::Object{{File, std::move(Command)}}}};
}

} // namespace launchlint::lsp
