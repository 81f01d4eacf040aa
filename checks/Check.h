#pragma once

#include "Checks.h"
#include "Common/SettingIndex.h"
#include "Judge/Judge.h"
#include "Support/Text.h"
#include "llvm/Support/FormatVariadic.h"

namespace launchlint {

/// The kind of size that an input which nothing bounds takes too far.
enum class Strain : uint8_t { None, Grid, Block, SharedMemory, ZeroDimension };

/// A finding on one target. Those that are the same mistake are merged into a single finding.
struct Draft : Finding {
  /// Takes the place of `%limit` in the message, with the target: "1024 on sm_75 and 1536 on
  /// sm_86".
  std::string Limit;
  /// For a finding about a launch: when it holds, and about which sizes. By default it holds
  /// whenever the launch runs. No such finding is kept without a proof, which a check that quotes
  /// the inputs gets for itself.
  Claim Claimed;
  std::optional<Proof> Proven;
  /// The runtime refuses the launch.
  bool IsRefusal = false;
  /// See `isPlaceholder`.
  bool IsPlaceholder = false;
  /// Given if it fails for an ordinary problem, and the code sets no limit of its own.
  Strain Ordinary = Strain::None;

  Draft &limit(int64_t Value);
  Draft &proven(Claim Made, Proof By);
  /// A note without a place is left out.
  Draft &note(const Location &At, const llvm::Twine &Text);
  /// A note at the finding itself, for the way out.
  Draft &advise(const llvm::Twine &Text) { return note(Where, Text); }
};

/// What a check gets for one target.
struct CheckContext {
  UnitFacts &Facts;
  const CheckSettings &Settings;
  Judge &Rule;
  SettingIndex &Attributes;
  const Target &On;
  llvm::StringRef CheckName;
  /// It asks what would happen on a GPU that is no target.
  bool IsTrial = false;
  Solver &Solve = Rule.solver();
  std::deque<Draft> Drafts;
  /// What new drafts claim, and whether they are about a placeholder; `forEachExact` sets these.
  Claim Current;
  bool IsOnPlaceholder = false;
  /// How often ordinary inputs were looked for, by a launch's place and its sizes.
  mutable std::map<std::pair<Location, std::vector<const Term *>>, unsigned> OrdinaryTries;

  CheckContext trialOn(const Target &Other) const {
    return {Facts, Settings, Rule, Attributes, Other, CheckName, true};
  }
  std::optional<Proof> prove(const Launch &Call, const Claim &Made) const {
    return Rule.prove(Call, On, Made);
  }
  const Arch &limits() const { return *On.Limits; }
  /// The target with the SMs of its named product, or else of its largest known one.
  Target largestProduct() const;
  TermPool &terms() const { return Facts.Terms; }
  /// The launched kernel as this target compiles it, or null.
  const Kernel *kernelOf(const Launch &Call) const { return Facts.kernelOf(Call, On.Name); }
  /// The value of one of the check's `Options`.
  double option(const CheckOption &Option) const;

  Draft &report(Level Severity, const Location &At, const llvm::Twine &Message);
  /// Points at `Argument` if that is on the launch's first line, and else at the launch. Notes for
  /// the calls that led there are added.
  Draft &report(Level Severity, const Launch &Call, const Location &Argument,
                const llvm::Twine &Message);
  /// For a mistake in a kernel. Notes for its instantiation and its first launches are added.
  Draft &report(Level Severity, const Kernel &Function, const Location &At,
                const llvm::Twine &Message);

  /// The paths that decide `Values` at the launch, on this target.
  const std::vector<Path> &paths(const Launch &Call, llvm::ArrayRef<const Term *> Values) const {
    return Solve.paths(Call.Reached, Values, On);
  }
  /// Calls `Visit` for each path on which all the values are constants. What it reports is kept if
  /// the judge finds that the path is taken.
  void forEachExact(const Launch &Call, llvm::ArrayRef<const Term *> Values,
                    llvm::function_ref<void(llvm::ArrayRef<int64_t>, const Path &)> Visit);
  /// False only where the condition is sure never to hold on this target.
  bool mayHold(const Term *Condition) const {
    return Solve.isPossible(Solve.onTarget(Condition, On));
  }
};

/// A check fills in the hooks that it needs. Each runs once per target.
struct Check {
  bool OnByDefault = true;
  /// The highest level that it reports at.
  Level Severity = Level::Warning;
  void (*OnKernel)(CheckContext &, const Kernel &) = nullptr;
  void (*OnLaunch)(CheckContext &, const Launch &) = nullptr;
  void (*OnUnit)(CheckContext &) = nullptr;
  llvm::ArrayRef<CheckOption> Options;
  /// If not, `OnLaunch` is not repeated for targets on which a launch and its kernel are the same.
  bool ReadsLimits = true;
};

namespace check {
#define CHECK(Variable, Name) extern const Check Variable;
#include "Checks.def"
#undef CHECK
} // namespace check

/// x * y * z, capped so that it cannot wrap.
int64_t productOf(llvm::ArrayRef<int64_t> Dimensions);
/// "32 x 16 x 1".
std::string shapeText(llvm::ArrayRef<int64_t> Dimensions);
/// "block.y".
std::string dimensionName(llvm::StringRef Shape, unsigned Dimension);
/// "'blur'", or "the kernel" if it has no name.
std::string kernelText(const CheckContext &Context, const Launch &Call);

} // namespace launchlint
