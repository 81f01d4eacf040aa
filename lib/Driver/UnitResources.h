#pragma once

#include "Model/ResourceUsage.h"
#include "llvm/ADT/ArrayRef.h"
#include <vector>

namespace launchlint {

struct Job;
struct NamedResources;
struct UnitFacts;

/// Where a job may find what the build made of its kernels.
struct ResourcePlaces {
  /// What `--resources` and `--ptxas-log` name; null without them.
  const NamedResources *Named = nullptr;
  /// The object that the file's compile command writes, even if it has not yet, and the program
  /// that reads NVIDIA's. Either may be empty.
  std::string Object, Cuobjdump;
  /// Stands for the state of all these.
  std::string Digest;
};

/// Finds each kernel's figures on each target. `Sources` are the files that the unit was read from.
/// What is stale, unreadable or unmatched gets a warning.
BuiltKernels matchBuiltKernels(const Job &Work, const UnitFacts &Facts,
                               llvm::ArrayRef<std::string> Sources,
                               std::vector<std::string> &Warnings);

} // namespace launchlint
