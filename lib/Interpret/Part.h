#pragma once

#include "Interpret/Machine.h"

namespace launchlint {

class Interpreter;

/// The base of the interpreter's parts, each of which has one job and the state that it needs.
class Part {
public:
  explicit Part(Interpreter &Run);

protected:
  using Node = ir::Node;
  using Opcode = ir::Opcode;
  using Nodes = llvm::ArrayRef<const Node *>;

  Interpreter &Run;
  Linker &Link;
  TermPool &Terms;
  Values &Make;
  Memory &Store;
  Frame *&Current;
  /// What the current expression, statement or loop has read so far.
  const Lineage *&Read;
};

} // namespace launchlint
