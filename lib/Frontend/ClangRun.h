#pragma once

#include "Frontend/CodeMap.h"
#include "Frontend/KernelInstance.h"
#include "Frontend/ParseOutcome.h"
#include "Model/BodyDemand.h"
#include "llvm/Support/Error.h"
#include <memory>
#include <string>
#include <vector>

namespace launchlint {

class Slice;
struct ParsedUnit;
struct Target;
struct Workspace;

/// One run of Clang over a translation unit, in steps, so that each is taken only if it is needed.
class ClangRun {
public:
  /// Preprocesses the unit for the device pass of a target, or for the host if that is null.
  static llvm::Expected<ClangRun> begin(Workspace &Shared, const Target *Device,
                                        BraceEnds Unneeded);

  /// The workspace's preamble in precompiled form.
  static llvm::Expected<std::string> precompile(Workspace &Shared);

  ClangRun(ClangRun &&) noexcept;
  ClangRun &operator=(ClangRun &&) noexcept;
  ~ClangRun();

  bool testsArchitecture() const;
  /// The preamble's tentative headers must be read in their places.
  bool isMisread() const;
  /// See `ParseOutcome::WantedMacro`.
  std::string wantedMacro() const;
  const GpuSwitches &switches() const;
  /// The project's code holds a keyword that only C++20 has.
  bool needsCxx20() const;
  /// It says `using namespace std;`.
  bool opensStd() const;
  bool kernelsAffectHost() const;
  /// The project's code is long, and its host code does not depend on what its kernels do.
  bool isWorthSlicing() const;
  bool hasLaunch() const;

  /// These two are for a neighbour, and must come before `map`. The first gives the switch.
  std::string weakenSwitchedCode();
  void dropUnusedHeaderCode();
  const CodeMap &map();
  /// What the map of a target's device pass would be, at a fraction of that pass's cost. Must come
  /// before `parse`, and lives no longer than this pass.
  llvm::Expected<CodeMap> mapFor(const Target &Device);
  /// Whether a target's map would be that of one that was `Mapped`.
  bool sharesMap(const Target &Mapped, const Target &Other) const;

  /// Leaves only a slice of `map()` to be parsed.
  void keepOnly(const Slice &Needed);
  /// Leaves only the kernels, with those instantiations, and those types. Does nothing, and returns
  /// false, if it cannot.
  bool keepOnly(const KernelInstances &Wanted, const std::set<std::string> &TypeNames,
                const SparedBodies &Spared);
  /// After `parse`, whether one of those could not be instantiated.
  bool lacksInstance() const;
  /// Parses the tokens, and holds back the bodies of kernels' instantiations. Can be called once.
  llvm::Expected<ParsedUnit &> parse();
  /// Why the pass could not be finished, if it could not.
  llvm::Error failure() const;

  bool hasErrorsInMainFile() const;
  /// Missing headers and parse errors, as `file:line:col: message`.
  std::vector<std::string> problems() const;

private:
  struct State;
  explicit ClangRun(std::unique_ptr<State> Self);

  std::unique_ptr<State> Self;
};

} // namespace launchlint
