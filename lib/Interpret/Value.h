#pragma once

#include "IR/Node.h"

namespace launchlint {

using llvm::ArrayRef, llvm::StringRef;
using llvm::cast, llvm::dyn_cast, llvm::dyn_cast_or_null, llvm::isa;

struct Frame;
struct KnownParts;

/// What the interpreter knows about an expression or an object. Values are immutable, and live as
/// long as the `Memory` that made them.
struct Value {
  enum Kind : uint8_t {
    Zero,
    Numeric,
    Unknown,
    Record,
    Reference,
    Pointer,
    Shared,
    Function,
    Closure,
    Type,
    Choice,
  };
  Kind Form;
};

template <Value::Kind K> struct ValueOf : Value {
  ValueOf() : Value{K} {}
  static bool classof(const Value *V) { return V->Form == K; }
};

/// Zero of any type: a null pointer, or an object whose every part is zero.
struct ZeroValue : ValueOf<Value::Zero> {};

struct NumberValue : ValueOf<Value::Numeric> {
  const Term *Is = nullptr;
  /// Where it was first given a name.
  ir::Mark SetAt;
  /// What it was divided by, if it is a quotient that is at most rounded.
  const Term *Divisor = nullptr;
  /// What was divided, and the first operand of the sum that it is, as `n` in `n + 256 - 1`.
  const Term *Dividend = nullptr, *Augend = nullptr;
  /// The `(a, b)` that it was the last operand of when it became a `dim3`.
  const ir::Node *Comma = nullptr;
  /// All that was read to compute it.
  const Lineage *From = nullptr;
  /// A literal in it that a macro supplied.
  const ir::MacroUse *Literal = nullptr;
  /// The two that it was merged from.
  const NumberValue *Then = nullptr, *Else = nullptr;
};

/// A value of any type that the source does not give. Its parts and the symbol that stands for it
/// are made on demand, once, so that it equals itself.
struct UnknownValue : ValueOf<Value::Unknown> {
  Symbol::Kind Origin = Symbol::Untracked;
  llvm::StringRef Name, Reason;
  /// Reading it is undefined, so a path that leaves it need not be told from the others. Code
  /// that does read it must have set it out of sight, and so the first read clears this.
  mutable bool IsUninitialised = false;
  /// It points to the object of the method at which the run began.
  bool IsThis = false;
  /// The function out of sight that wrote it, or what it is a part of.
  llvm::StringRef Writer;
  /// For the result of a call: an earlier result of the same call.
  const UnknownValue *Twin = nullptr;
  /// What it was computed from, and the object that it is a part or a measure of.
  const Lineage *Reads = nullptr;
  const UnknownValue *Whole = nullptr;
  /// Stands for it in the lineage of others. Made on demand.
  mutable const Lineage *Step = nullptr;
  /// As in `Symbol`.
  llvm::StringRef Undeclared;
  /// For a string literal. Its address is what is unknown.
  std::optional<llvm::StringRef> Text;
  /// For a table of the GPUs' properties, or a part of one.
  const KnownParts *Known = nullptr;

  bool isWhollyUnknown() const { return !Text && !Known; }
};

/// Selects a field by name, or an element by index. Going by name lets code whose types did not
/// resolve be followed like any other. A name that begins with `#` is another view of the same
/// value, such as the number that a text spells.
struct Key {
  llvm::StringRef Field;
  const Term *Index = nullptr;
  /// Writing it ends the life of its siblings.
  bool InUnion = false;

  bool operator==(const Key &Other) const { return Field == Other.Field && Index == Other.Index; }
};

/// The number of elements in a container, or in an `optional`.
constexpr Key SizeKey{"size()"};

/// The numbers that are known in an object that is otherwise opaque. It outlives the values.
struct KnownParts {
  /// Which part it is of the object around it. An empty key stands for every element.
  Key Which;
  /// Null unless it is a number itself.
  const Term *Is = nullptr;
  std::vector<KnownParts> Parts;

  const KnownParts *find(const Key &Wanted) const {
    for (const KnownParts &Each : Parts)
      if (Each.Which == Wanted || (Wanted.Index && Each.Which == Key()))
        return &Each;
    return nullptr;
  }
};

/// A struct, an array, or a standard container that is followed as one.
struct RecordValue : ValueOf<Value::Record> {
  using Part = std::pair<Key, const Value *>;
  llvm::ArrayRef<Part> Parts;
  /// Where the parts that are not listed are read from.
  const Value *Rest = nullptr;
  /// The number of elements, or -1.
  int64_t Length = -1;
  /// The class that it was constructed as, for virtual calls.
  const ir::Class *Class = nullptr;
};

/// Whether the value is a record that has that part of its own, and not through its `Rest`.
inline bool listsPart(const Value *Of, const Key &Which) {
  const auto *Whole = dyn_cast<RecordValue>(Of);
  return Whole && llvm::is_contained(llvm::make_first_range(Whole->Parts), Which);
}

/// A variable, a temporary, or what an unknown pointer points to.
struct Object {
  /// Rises with the time of creation.
  unsigned Id = 0;
  /// Its value until it is written.
  const Value *Initial = nullptr;
  llvm::StringRef Name;
  const ir::Variable *Variable = nullptr;
  bool IsConst = false;
  /// It ends with its block.
  bool IsScoped = false;
  /// It outlives the function being evaluated, so code out of sight may write it.
  bool IsGlobal = false;
  /// For a global: only the calls that `GlobalVariables` knows of may write it by its name.
  bool HasKnownWriters = false;
  /// Its address has gone where the interpreter cannot follow.
  bool Escaped = false;
  /// It was reached through a pointer of unknown origin, so it may be any escaped object.
  bool MayAlias = false;
  /// A pointer parameter of the entry point leads to it, so it may be a global variable too.
  bool IsCallers = false;
  /// Its type is not known, and may be a reference to this.
  const Value *MayReferTo = nullptr;
};

struct Place {
  Object *Root = nullptr;
  llvm::ArrayRef<Key> Path;
};

/// An lvalue.
struct ReferenceValue : ValueOf<Value::Reference> {
  Place To;
};

struct PointerValue : ValueOf<Value::Pointer> {
  Place To;
  /// What it pointed to before it became a `void *`.
  const ir::Type *Pointee = nullptr;
};

/// A place in shared memory, whose contents are not followed: an lvalue or a pointer.
struct SharedValue : ValueOf<Value::Shared> {
  const ir::Variable *Array = nullptr;
  /// In bytes; null when not known.
  const Term *Offset = nullptr;
  /// For an lvalue, the expression that names it and its size.
  const ir::Node *Access = nullptr;
  int64_t Size = 0;
};

struct FunctionValue : ValueOf<Value::Function> {
  const ir::Function *Declaration = nullptr;
  /// For a template that the compiler did not instantiate, the arguments that are known.
  const Frame *Bindings = nullptr;
};

struct ClosureValue : ValueOf<Value::Closure> {
  const ir::Node *Lambda = nullptr;
  /// Holds the copies that it captured, and is enclosed by the frame where it was made.
  const Frame *Captures = nullptr;
  /// The objects that calling it may write.
  llvm::ArrayRef<const Value *> Reaches;
};

/// A template's type argument, with the frame in which its own dependent names are looked up.
struct TypeValue : ValueOf<Value::Type> {
  const ir::Type *Is = nullptr;
  const Frame *Scope = nullptr;
};

/// How many of a value's alternatives are not known.
struct Unknowns {
  bool All = false, AnyOpaque = false, AllOpaque = false;

  static Unknowns of(const Value *Held);
};

/// One of two values that are not numbers. Numbers make the choice inside their term.
struct ChoiceValue : ValueOf<Value::Choice> {
  const Term *Condition = nullptr;
  const Value *Then = nullptr, *Else = nullptr;
  unsigned Alternatives = 2;
  /// What `Unknowns::of` gives.
  Unknowns Holds;
};

inline Unknowns Unknowns::of(const Value *Held) {
  if (const auto *Choice = llvm::dyn_cast<ChoiceValue>(Held))
    return Choice->Holds;
  const auto *Unknown = llvm::dyn_cast<UnknownValue>(Held);
  bool IsOpaque = Unknown && Symbol::isOpaque(Unknown->Origin);
  return {Unknown != nullptr, IsOpaque, IsOpaque && Unknown->isWhollyUnknown()};
}

} // namespace launchlint
