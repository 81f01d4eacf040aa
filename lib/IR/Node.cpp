#include "IR/Node.h"

namespace launchlint::ir {

const Node *bare(const Node *Expression) {
  while (Expression->isConversion() && Expression->IsImplicit)
    Expression = Expression->operand(0);
  return Expression;
}

const Node *withoutCasts(const Node *Expression) {
  while (Expression->isConversion())
    Expression = Expression->operand(0);
  return Expression;
}

const Node *withoutMessage(const Node *Statement) {
  Statement = bare(Statement);
  if (Statement->Applies != Operator::Shl || Statement->Op == Opcode::Assign)
    return Statement;
  return withoutMessage(Statement->operand(Statement->Op == Opcode::Call ? 1 : 0));
}

llvm::StringRef nameIn(const Node *Expression) {
  const Node *Named = bare(Expression);
  return llvm::is_contained({Opcode::Name, Opcode::Member, Opcode::Overloads, Opcode::MemberNamed,
                             Opcode::ScopedName},
                            Named->Op)
             ? Named->Name
             : "";
}

bool isUndeclared(const Node *Expression) {
  const Node *Named = bare(Expression);
  const auto *Meant = Named->refers<Declaration>();
  return Named->Op == Opcode::Name && Named->IsUntyped && Meant && Meant->IsImplicit;
}

const Function *calleeOf(const Node *Code) {
  if (!is(Code, Opcode::Call) || Code->IsRecovered)
    return nullptr;
  const Node *Callee = bare(Code->operand(0));
  while (Callee->Op == Opcode::Unary)
    Callee = bare(Callee->operand(0));
  return is(Callee, Opcode::Name) || is(Callee, Opcode::Member) ? Callee->refers<Function>()
                                                                : nullptr;
}

bool holds(const Node *Code, llvm::function_ref<bool(const Node *)> IsMeant) {
  if (!Code || Code->IsDefault)
    return false;
  auto Holds = [&](const Node *Part) { return holds(Part, IsMeant); };
  return IsMeant(Code) || llvm::any_of(Code->Operands, Holds) ||
         (Code->Op == Opcode::Lambda && Holds(Code->refers<Function>()->Body->Code));
}

} // namespace launchlint::ir
