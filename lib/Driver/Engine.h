#pragma once

#include "Driver/Insights.h"
#include "Model/Finding.h"
#include "llvm/Support/Error.h"
#include <map>
#include <optional>

namespace launchlint {

/// One file to lint inside another program, such as an editor's language server.
struct LintRequest {
  /// An absolute path.
  std::string File;
  /// The editor's buffer, in UTF-8. Without it the file is read.
  std::optional<std::string> Text;
  /// The editor's other buffers, by absolute path.
  std::map<std::string, std::string> Others;
  /// The file's compile command, compiler first, and the folder that it runs in. Without one, a
  /// compilation database is looked for as on the command line.
  std::vector<std::string> Command;
  std::string CommandFolder;
  /// As `-p`: where that database is, if the user said so.
  std::string Build;
  /// Added to the command, in any compiler's spelling. Their paths start at `CommandFolder`.
  std::vector<std::string> Flags;
  /// As `--arch` and `--checks`; empty to leave them to the configuration.
  std::string Archs, Checks;
  bool WantsInsights = false;
  /// The process has no other thread at work, so that a linked file's crash can be kept from it.
  bool MayFork = false;
};

struct LintAnswer {
  std::vector<Finding> Findings;
  /// Empty unless they were wanted. Their places are in the file itself.
  std::vector<Insight> Insights;
  /// The objects that the file's commands write: the answer is out of date once one changes.
  std::vector<std::string> Objects;
};

/// The findings that `launchlint FILE` gives, sorted, after NOLINT and the configured levels.
/// Those in included headers and linked files are among them; a finding in `File` itself carries
/// that very path, even if it is a link. A file that the configuration excludes has none. It shares
/// the command's cache, but a text that is not the one on disk neither gets a result from there nor
/// leaves one.
///
/// Fails on a wrong configuration, target or check name, and on a file that cannot be linted.
/// May be called from several threads at once, and needs a stack of 8 MB.
llvm::Expected<std::vector<Finding>> lintFile(const LintRequest &Request);
using EarlyAnswer = llvm::function_ref<void(LintAnswer)>;

/// The same, with what else an editor shows. Where the cache has the findings but no insights, as
/// after a run of the command, `Early` gets the findings before the file is parsed.
llvm::Expected<LintAnswer> examineFile(const LintRequest &Request, EarlyAnswer Early = nullptr);

} // namespace launchlint
