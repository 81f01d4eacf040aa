#pragma once

#include "Driver/Engine.h"
#include "llvm/Support/JSON.h"
#include <map>
#include <memory>
#include <set>

namespace launchlint {
struct CompileFlags;
class Planner;
} // namespace launchlint

namespace launchlint::lsp {

/// Keeps launchlint and clangd on the same flags: what the editor tells clangd counts for
/// launchlint, and what launchlint makes of an nvcc build is told to clangd.
class CompileCommands {
public:
  /// `Build` is clangd's --compile-commands-dir, or empty.
  explicit CompileCommands(llvm::StringRef Build);
  ~CompileCommands();

  /// Takes in clangd's `initializationOptions`, or the `settings` of a change of configuration.
  void adopt(const llvm::json::Value &Settings);
  /// Forgets the databases and configurations that have been read.
  void refresh();

  /// Finds out how an open file is compiled. The next two go by that.
  void lookUp(const std::string &File, llvm::StringRef Text);
  LintRequest requestFor(const std::string &File) const;
  /// The settings that give clangd a command for the file, unless its own will do.
  std::optional<llvm::json::Value> settingsForClangd(const std::string &File);

private:
  struct Command {
    std::vector<std::string> Words;
    std::string Folder;
  };

  std::vector<CompileFlags> commandsOf(const std::string &File);

  std::string Build;
  std::vector<std::string> FallbackFlags;
  /// By file.
  std::map<std::string, Command> FromEditor;
  /// The files that no command is known for.
  std::set<std::string> FallsBack;
  /// The files for which clangd has a command of ours, which it keeps until it gets another.
  std::set<std::string> Translated;
  std::unique_ptr<Planner> Plans;
};

} // namespace launchlint::lsp
