#pragma once

#include "Interpret/AlikeLaunches.h"
#include "Interpret/Part.h"

namespace launchlint {

/// Adds launches and function attributes to the interpreter's `Trace`, under the paths that make
/// them.
class Recorder : Part {
public:
  using Part::Part;

  /// A grid, a block or a cluster of the launch `Of`. Here and below, `Written` may be null.
  Shape shapeOf(Launch &Of, const Value *Dimensions, const Node *Written);
  void setShared(Launch &Made, const Value *Bytes, const Node *Written);
  /// `Made` holds the configuration.
  void launch(Launch Made, const Value *Kernel, llvm::ArrayRef<const Value *> Arguments,
              const ir::Site *At);
  size_t launchCount() const;
  /// `Given` is null if anything may be set. `Device` is null for a call that is about the current
  /// device.
  void set(const Value *Kernels, Setting What, const Term *Given, const Node *Site,
           const Term *Device = nullptr);
  /// From now on, the graph node holds the launches recorded since there were `First`.
  void fillNode(const Value *Node, size_t First);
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

  /// Empty unless the value is one kernel that the pass declares.
  std::string kernelKey(const Value *Kernel);
  /// Those from `Innermost` outwards.
  static std::vector<Note> callers(const Frame *Innermost);
  /// The launches and shared-memory accesses so far that are worth judging.
  size_t newsCount() const;

private:
  bool isOthersKernel(const Value *Kernel) const;
  /// Notes on the launch where one of its sizes comes from.
  void addOrigin(Launch &Made, const Term *Size, const Value *Given);
  std::vector<const Term *> numbersPassed(const Value *Kernel,
                                          llvm::ArrayRef<const Value *> Arguments);
  void recordOne(Launch Made, const ir::Site *At, const Frame *Wrapper);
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
  /// In a run that began in another file, and how many of its launches were one of many.
  AlikeLaunches FromAfar;
  size_t Repeats = 0;
};

} // namespace launchlint
