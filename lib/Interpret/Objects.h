#pragma once

#include "Interpret/Part.h"

namespace launchlint {

/// Initialises and converts values, and runs constructors.
class Objects : Part {
public:
  using Part::Part;

  /// A reference is not followed here. `Initialiser` may be null.
  const Value *initialValue(const ir::Type *Type, const Node *Initialiser);
  /// The same, but a reference gets what it refers to.
  const Value *boundValue(const ir::Type *Type, const Node *Initialiser);
  const Value *coerce(const Value *From, const ir::Type *Type);
  const Value *constructFrom(const ir::Type *Type, Call Made);

  const Value *evaluateBuild(const Node *Build);
  const Value *evaluateConstruct(const Node *Construct, const Value *Into = nullptr);
  const Value *evaluateList(const Node *List);
  const Value *evaluateNew(const Node *New);
  /// Makes what a `New` asks for in that lvalue, so that a constructor has its address.
  void constructAt(const Value *Object, const Node *New, const Node *Initialiser);
  const Value *runConstructor(Call &Made, const Value *Into, bool Zeroed);
  void initialiseMembers(Nodes Initialisers);
  void watchDestructor(const ir::Type *Type, const Value *Object, bool IsTemporary = false);
  /// The same fields in an object whose virtual calls go by that class. Null leaves them open.
  const Value *withClass(const Value *Copy, const ir::Class *Class);

private:
  const Value *build(const ir::Type *Type, Nodes Arguments, const Node *Site);
  const Value *makeArray(const ir::Type *Type, Nodes Items, const Node *Filler, bool IsCut);
  const Value *makeAggregate(const ir::Class *Class, Nodes Items, const ir::Field *UnionMember);
  const Value *asDim3(const Value *From, const Node *Written);
  const Value *makeDim3(Nodes Arguments);
  const Value *emptyObject(const ir::Class *Class, bool Zeroed);
  const Value *blurred(const Value *Known, StringRef Reason);
  const Value *takeOut(const Value *Temporary, unsigned FirstId);
  const Value *onHeap(const ir::Class *Class, const Value *Object);
  bool mayStopWhenDestroyed(const ir::Class *Class, bool IsTemporary);
  const Value *copyOf(const Node *Construct);
  void nameValues(const Value *Number, const ir::Enum *Enum);

  llvm::DenseMap<const ir::Enum *, const Enumerators *> Enums;
};

} // namespace launchlint
