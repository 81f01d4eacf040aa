#pragma once

#include "Link/Surroundings.h"
#include "Model/Effort.h"
#include "Model/Facts.h"
#include <memory>

namespace launchlint {

/// Adds the kernels and launches of each pass to the facts.
class FactFinder : public ir::PassReader {
public:
  /// `UseOf` tells what the checks can make of the kernel's body at a launch. Without
  /// surroundings, the file is read by itself.
  FactFinder(UnitFacts &Facts, std::function<LaunchUse(const Launch &)> UseOf, Effort &Spent,
             Surroundings *Around);
  ~FactFinder() override;

  BodyDemand readHost(const ir::Module &Unit) override;
  bool readDevice(const ir::Module &Unit) override;
  void readBodies() override;

private:
  class Pass;

  UnitFacts &Facts;
  std::function<LaunchUse(const Launch &)> UseOf;
  Effort &Spent;
  Surroundings *Around;
  std::unique_ptr<Pass> Current;
  /// What the host pass leaves for the others.
  struct Summary;
  std::unique_ptr<Summary> OfHost;
  bool HostHasBodies = false;
};

} // namespace launchlint
