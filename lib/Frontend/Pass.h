#pragma once

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"
#include <memory>
#include <string>
#include <vector>

namespace launchlint {

struct InstalledIncludes;
struct ParsedUnit;
struct Target;
struct Workspace;

/// One run of Clang over a translation unit, in two steps, so that passes which preprocess alike
/// can be told apart from the others before any of them is parsed.
class Pass {
public:
  /// Preprocesses the unit for the device pass of a target, or for the host if that is null.
  static llvm::Expected<Pass> begin(Workspace &Shared, const Target *Device);

  /// The workspace's preamble in precompiled form.
  static llvm::Expected<std::string> precompile(Workspace &Shared);

  Pass(Pass &&) noexcept;
  Pass &operator=(Pass &&) noexcept;
  ~Pass();

  bool testsArchitecture() const;
  const InstalledIncludes &installedIncludes() const;
  /// See `ParseOutcome::WantedMacro`.
  std::string wantedMacro() const;
  /// The project's code holds a keyword that only C++20 has.
  bool needsCxx20() const;
  /// Equal for two passes in which the project's code came out the same in all that matters.
  uint64_t projectHash() const;
  /// The same for its host code alone.
  uint64_t hostCodeHash() const;

  /// Parses the tokens; see `ParsedUnit` for the first two. Can be called once.
  llvm::Error finish(std::vector<std::string> Targets, bool HasHostsCode,
                     llvm::function_ref<void(const ParsedUnit &)> Visit);
  /// Missing headers and parse errors, as `file:line:col: message`.
  std::vector<std::string> problems() const;

private:
  struct State;
  explicit Pass(std::unique_ptr<State> Self);

  std::unique_ptr<State> Self;
};

} // namespace launchlint
