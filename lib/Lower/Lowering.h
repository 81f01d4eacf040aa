#pragma once

#include "Frontend/PassVisitor.h"
#include "IR/Module.h"
#include "Model/Effort.h"

namespace launchlint {

class Lowerer;

/// Lowers each pass of the parser, and hands it to a reader that knows nothing of Clang.
class Lowering : public PassVisitor {
public:
  Lowering(ir::PassReader &Reader, Effort &Spent);
  ~Lowering() override;

  BodyDemand visitHost(const ParsedUnit &Unit) override;
  bool visitDevice(const ParsedUnit &Unit) override;
  std::optional<KernelInstances> kernelInstances() const override;
  llvm::DenseSet<clang::SourceLocation> unreadBodies() const override;
  void visitBodies(const ParsedUnit &Unit, const SparedBodies &Spared) override;

  /// Once the parser is done, these can be written but not read any further.
  const ir::Passes &passes() const { return Passes; }

private:
  const ir::Module &begin(const ParsedUnit &Unit);

  ir::PassReader &Reader;
  Effort &Spent;
  ir::Passes Passes;
  std::unique_ptr<Lowerer> Current;
};

} // namespace launchlint
