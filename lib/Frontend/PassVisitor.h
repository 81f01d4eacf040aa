#pragma once

#include "Frontend/KernelInstance.h"
#include "Model/BodyDemand.h"
#include "clang/Basic/SourceLocation.h"
#include "llvm/ADT/DenseSet.h"
#include <optional>

namespace launchlint {

struct ParsedUnit;

/// Gets the passes over a translation unit, the host's first. Each comes in two steps, so that no
/// kernel is instantiated whose body nobody asks for.
class PassVisitor {
public:
  virtual ~PassVisitor() = default;

  virtual BodyDemand visitHost(const ParsedUnit &Unit) = 0;
  /// False if the pass is partial and lacks a kernel. It then comes again, with more code.
  virtual bool visitDevice(const ParsedUnit &Unit) = 0;
  /// Those of the pass that has had its first step. Absent if not all can be named.
  virtual std::optional<KernelInstances> kernelInstances() const = 0;
  /// The opening braces of the functions that its first step did not look into.
  virtual llvm::DenseSet<clang::SourceLocation> unreadBodies() const = 0;
  /// The second step. A host pass whose kernels no target has goes without it.
  virtual void visitBodies(const ParsedUnit &Unit, const SparedBodies &Spared) = 0;
};

} // namespace launchlint
