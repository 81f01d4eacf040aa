#pragma once

#include "Interpret/Part.h"

namespace launchlint {

/// Finds what a call means, and runs that or hands it to a model or to `UnseenCode`.
class Calls : Part {
public:
  using Part::Part;

  const Value *evaluate(const Node *Site);
  const Value *callValue(const Call &Made, const Value *Callee);
  const Value *call(Call &Made);
  bool shouldEnter(const Call &Made, const ir::Function *Definition);
  const Value *enter(const Call &Made, const ir::Function *Definition);
  const Lineage *readsOf(const Call &Made);
  /// `All` and the numbers among a template's arguments.
  const Lineage *withNumbersOf(const ir::Instance &Bound, const Lineage *All);

private:
  const Value *evaluateCallee(Call &Made);
  const Value *methodOf(const Call &Made, const ir::Function *Method, const Node *Callee);
  const ir::Class *dynamicClassOf(const Value *Object);
  const ir::Function *definitionElsewhere(const Call &Made);
  bool handsOverNothing(const Call &Made, const ir::Function *Definition);
  bool givesBack(const Call &Made) const;
  bool isNotWorthAFile(const Call &Made);
  const Value *runFunction(const Call &Made);
  void bindParameters(const Call &Made);
  const Value *runBody();
};

} // namespace launchlint
