#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace launchlint {

enum class Phase : uint8_t { Headers, Preprocess, Parse, Evaluate, Kernels, Check, Others };

/// What one file cost, for `--stats`. All but the times are the same on every machine.
struct Effort {
  /// Passes that were preprocessed, passes that were parsed, and passes whose host code was run.
  int64_t Read = 0, Parsed = 0, Evaluated = 0;
  /// Kernels whose bodies were looked into, and the evaluator's steps.
  int64_t Bodies = 0, Steps = 0;
  /// CPU time, by `Phase`.
  std::array<int64_t, size_t(Phase::Others) + 1> Microseconds{};

  int64_t totalTime() const;
};

/// Adds its lifetime to a phase, without the time of the timers that run inside it.
class PhaseTimer {
public:
  PhaseTimer(Effort &Spent, Phase During) : Spent(Spent), During(During), Start(unclaimed()) {}
  PhaseTimer(const PhaseTimer &) = delete;
  ~PhaseTimer() { Spent.Microseconds[size_t(During)] += unclaimed() - Start; }

private:
  int64_t unclaimed() const;

  Effort &Spent;
  Phase During;
  int64_t Start;
};

} // namespace launchlint
