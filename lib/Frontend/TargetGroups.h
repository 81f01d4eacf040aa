#pragma once

#include "Frontend/Slicing/Slice.h"
#include "llvm/Support/Error.h"
#include <list>

namespace launchlint {

class ClangRun;
class PassVisitor;
struct Effort;
struct Target;

/// Targets that share a device pass.
struct TargetGroup {
  /// In the order of the request.
  std::vector<const Target *> Targets;
  /// Of the slices of its kernels and of its launches.
  std::pair<uint64_t, uint64_t> Hashes;
  SparedBodies Spared;
  bool HasHostsCode = false;
  std::string LaunchesAsOn;
  /// Absent if the whole pass must be parsed.
  std::optional<BraceEnds> Unneeded;
  /// See `Slice::hashOfInstantiators`.
  std::optional<uint64_t> Instantiators;
  /// What its pass adds to the preamble.
  std::set<std::string> OwnHeaders;
  /// The host's preprocessor could not read it, so it may yet turn out to be another's equal.
  bool IsUncompared = false;
};

/// Finds out from the preprocessor alone which targets need a pass of their own.
class TargetGrouper {
public:
  explicit TargetGrouper(ClangRun &Host) : Host(Host) {}

  /// Must come before the host pass is parsed.
  llvm::Error read(llvm::ArrayRef<Target> Targets, Effort &Spent);
  /// Whether the host or any target has a kernel.
  bool haveKernels();
  /// Cuts the host pass down, with the kernels' bodies only if they may serve a target.
  void sliceHostPass(bool IsLinked);

  struct Result {
    std::vector<TargetGroup> Groups;
    SparedBodies SparedOnHost;
    /// Some target is left to the host pass.
    bool HostServesTarget = false;
  };
  /// `Visitor` has run the host pass, and made the demand.
  Result group(const BodyDemand &Demand, const PassVisitor &Visitor);

private:
  /// A pass's map, with the slice that is asked for most.
  class Pass {
  public:
    explicit Pass(const CodeMap &Map) : Map(Map) {}

    const Slice &kernels();
    Slice kernels(const SparedBodies &Spared);

    const CodeMap &Map;

  private:
    std::optional<Slice> Whole;
  };

  /// Targets for which the preprocessor gives the same code.
  struct Reading {
    Reading(CodeMap Made, const Target &First) : Map(std::move(Made)), Targets{&First} {}

    CodeMap Map;
    Pass Sliced{Map};
    std::vector<const Target *> Targets;
  };

  Pass &hostPass();
  SparedBodies sparedIn(Pass &Code, const BodyDemand &Demand);
  bool canDoWithoutHostCode(const CodeMap &Map, const SparedBodies &Spared,
                            const BodyDemand &Demand);

  ClangRun &Host;
  std::optional<Pass> OnHost;
  /// None if the code cannot tell the targets from the host.
  std::list<Reading> Readings;
  bool HostHasBodies = true;
  std::map<uint64_t, SparedBodies> SparedByKernels;
};

} // namespace launchlint
