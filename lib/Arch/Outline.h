#pragma once

#include <optional>
#include <string>

namespace launchlint {

/// A YAML document of nested maps as text that takes no parser to read: a line per key, in order,
/// of `LINE \t DEPTH \t KEY \t VALUE`. A list's items are joined by `ListSeparator`.
///
/// yaml-cpp needs longer for arch-db than a cached run takes in all, so the build does this step
/// for the built-in files. For that program's sake, this file does without LLVM.
struct Outline {
  static constexpr char ListSeparator = '\x1f';
  std::string Text;
  /// `LINE: CAUSE`, if the document is not of that form.
  std::optional<std::string> Error;
};

Outline outlineOfYaml(const std::string &Yaml);

} // namespace launchlint
