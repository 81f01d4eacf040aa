#pragma once

#include "Interpret/Part.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace launchlint {

/// What a class guarantees of the members of an object that was made out of sight.
class Outsiders : Part {
public:
  using Part::Part;

  /// Null unless every object holds the same constants there.
  const Value *fixedValueOf(const ir::Field *Field);
  /// Settles what the field holds, if the object is an input whose class has a say in that.
  void applyClass(const Value *Object, const ir::Field *Field);
  void noteDerivedClass(const Value *Object, const Node *Upcast);

  /// What the classes' constructors and setters demand of their arguments.
  const Term *Invariants = Terms.truth(true);

private:
  /// An object from outside, as its class could have made it.
  struct Constructed {
    /// Null if the constructors could not be followed.
    const Value *Fresh = nullptr, *AfterSetters = nullptr;
    /// Chooses `AfterSetters` over any other state.
    const Term *WasJustSet = nullptr;
    llvm::DenseSet<const ir::Function *> Ran;
  };

  const Value *valueByClass(const UnknownValue *Object, const ir::Field *Field);
  Constructed constructOnInputs(const ir::Class *Class);
  void addInputsFor(Call &Made);

  llvm::DenseMap<const ir::Field *, const Value *> FixedFields;
  std::map<std::pair<const Value *, const ir::Class *>, Constructed> Known;
  /// The classes whose constructors or setters are being run on inputs.
  llvm::SmallPtrSet<const ir::Class *, 4> Open;
  /// By name, since each file has its own declaration of a field.
  llvm::DenseSet<std::pair<const Value *, StringRef>> Settled;
  /// The class that such an object was seen to have before it was converted to a base.
  llvm::DenseMap<const Value *, const ir::Class *> DerivedClasses;
};

} // namespace launchlint
