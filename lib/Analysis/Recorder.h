#pragma once

#include "Analysis/Evaluator.h"

namespace launchlint {

/// Adds launches and function attributes to the evaluator's `Trace`, under the paths that make
/// them.
class Recorder : Extension {
public:
  using Extension::Extension;

  /// `Made` holds the configuration. `At` is the launch's `ProgramIndex::Site::At`.
  void launch(Launch Made, const Value *Kernel, llvm::ArrayRef<const Value *> Arguments,
              const clang::Expr *Site, clang::SourceLocation At);
  /// Notes on the launch where one of its sizes comes from.
  void addOrigin(Launch &Made, const Term *Size, const Value *Given);
  /// `Given` is null if anything may be set. `Device` is null for a call that is about the current
  /// device.
  void set(const Value *Kernels, Setting What, const Term *Given, const clang::Expr *Site,
           const Term *Device = nullptr);
  /// Stands for the graph node that holds the launches recorded since there were `First`.
  const Value *nodeOfLaunches(size_t First);
  /// The launches that were recorded for a graph node; none if it is not known.
  llvm::MutableArrayRef<Launch> launchesOfNode(const Value *Node);
  /// The kernel with that key, or any if it is empty, may have been given every opt-in.
  void maySetAnything(const std::string &Key);
  /// Code out of sight may have replaced the last opt-in, by a call back if not by itself.
  void forgetOptIns();
  /// Code out of sight may call a function that it is handed, or set a kernel's attributes.
  void noteEscape(const FunctionValue *Function);
  /// Launches whose sizes hold the symbol got them from a static local's first call.
  void freeze(const Term *Kept, FrozenValue Variable) { Frozen[Kept] = std::move(Variable); }

  /// Empty unless the value is one kernel.
  std::string kernelKey(const Value *Kernel);

private:
  std::vector<const Term *> numbersPassed(const Value *Kernel,
                                          llvm::ArrayRef<const Value *> Arguments);
  void recordOne(Launch Made, clang::SourceLocation At);
  std::vector<Note> callers() const;
  std::vector<LaunchDemand> launchesBefore(const std::string &Key) const;

  llvm::DenseMap<const Term *, FrozenValue> Frozen;
  std::map<std::pair<std::string, Setting>, const Value *> KernelSettings;
  std::map<std::pair<std::string, std::vector<const void *>>, std::pair<const Guard *, size_t>>
      Recorded;
  /// By kernel, its first launches: their positions and their paths.
  std::map<std::string, std::vector<std::pair<size_t, const Guard *>>> FirstLaunches;
  /// The first position of each graph node's launches, and their number.
  llvm::DenseMap<const Value *, std::pair<size_t, size_t>> Nodes;
  /// The first device that a call named.
  const Term *NamedDevice = nullptr;
};

} // namespace launchlint
