#pragma once

#include "IR/Entities.h"

namespace launchlint::ir {

/// One instruction, with its operands below it. Opcodes.h says which each has.
struct Node {
  Opcode Op = Opcode::Unknown;
  /// On a `Call`, it is written as that operator.
  Operator Applies = Operator::None;

  bool IsLvalue = false, IsXvalue = false;
  /// Its type depends on a template parameter or on a missing declaration.
  bool IsUntyped = false;
  /// It holds a parse error; and either that or anything that is not instantiated.
  bool IsBroken = false, IsIncomplete = false;
  /// The compiler kept its operands, but could not give it a meaning.
  bool IsRecovered = false;
  /// A conversion or a construction that the source does not spell.
  bool IsImplicit = false;
  bool IsParenthesised = false;
  /// A parameter's or a member's default.
  bool IsDefault = false;
  /// A pack or a designated item, after which positions mean nothing.
  bool Expands = false;
  /// `true` or `false`, as written.
  bool IsLiteral = false;

  /// Members: `a->b`, `a.Base::b`, and an `Overloads` or `Initialise` that is about a member.
  bool IsArrow = false, IsQualified = false, IsMember = false;
  bool IsPostfix = false;
  /// A comma whose left side does nothing.
  bool IsIdle = false;
  /// A `Call` whose result the compiler knows to be `Value`.
  bool IsFolded = false;
  /// A `Construct`, `Build` or `New` with braces; a `Construct` that first zeroes its object.
  bool IsBraced = false, IsZeroed = false;
  /// A `List` whose last operand fills the rest; one so long that its numbers were left out, or a
  /// `Text` whose letters were, as they are wide or hold a zero.
  bool IsFilled = false, IsCut = false;
  /// A `New` of an array, or with arguments for its allocator; and one in the place that its last
  /// operand points to.
  bool IsRaw = false, IsInPlace = false;
  /// A `Capture` that copies, or a `Lambda` that copies all it uses, or refers to it.
  bool Copies = false, RefersToAll = false, IsMutable = false;
  /// A `Launch` whose arguments parsed; one whose kernel's template arguments did not.
  bool HasArguments = false, LacksTemplateArguments = false;
  /// A `Declare` of a static or a reference that may get another value each time.
  bool Varies = false, ReadsParameter = false;
  /// An `if constexpr`; an `If` into whose arms a `goto` may lead.
  bool IsConstexpr = false, HoldsLabel = false;
  /// A `do` loop.
  bool RunsFirst = false;
  /// A `Switch` in which an undeclared macro may hold cases.
  bool HidesCases = false;
  /// A `Label` that a later `goto` names.
  bool IsJumpedBackTo = false;
  /// `Lost` code that held a `return`, a `throw` or the like.
  bool MayLeave = false;

  const ir::Type *Type = &NoType;
  /// The name that it spells, or that of its callee.
  llvm::StringRef Name;
  const Entity *Refers = nullptr;
  int64_t Value = 0;
  double Real = 0;
  Mark At;
  /// With its parentheses, if it has any.
  std::optional<Mark> Outer;
  List<const Node *> Operands;

  const Node *operand(size_t Position) const {
    return Position < Operands.size() ? Operands[Position] : nullptr;
  }
  template <class T> const T *refers() const { return llvm::dyn_cast_or_null<T>(Refers); }
  Mark written() const { return Outer.value_or(At); }
  bool isExpression() const { return Op < Opcode::Block; }
  bool isConversion() const { return Op >= Opcode::Convert && Op <= Opcode::Destroy; }
  bool isRvalue() const { return !IsLvalue && !IsXvalue; }
};

inline bool is(const Node *Code, Opcode Op) { return Code && Code->Op == Op; }
/// Without the conversions that the source does not spell.
const Node *bare(const Node *Expression);
const Node *withoutCasts(const Node *Expression);
/// The `CHECK_LE(n, 1024)` in `CHECK_LE(n, 1024) << "too long"`.
const Node *withoutMessage(const Node *Statement);
/// The name that a variable, a member access or an unresolved lookup spells.
llvm::StringRef nameIn(const Node *Expression);
/// Whether it names something that nothing declares.
bool isUndeclared(const Node *Expression);
/// The function that a `Call` was resolved to; null for anything else.
const Function *calleeOf(const Node *Code);
/// Whether it, or anything that is written within it, is meant.
bool holds(const Node *Code, llvm::function_ref<bool(const Node *)> IsMeant);

} // namespace launchlint::ir
