#pragma once

#include "IR/Lazy.h"
#include "IR/Opcodes.h"
#include "Model/Term.h"
#include "llvm/Support/Casting.h"

namespace launchlint::ir {

struct Class;
struct Enum;
struct Node;
struct TemplateParameter;
struct Type;

/// Some tokens of the source.
struct Span {
  llvm::StringRef File;
  unsigned Line = 0, Column = 0;
  /// On its first line, and of its first token.
  unsigned Length = 0, FirstLength = 0;
  /// Empty unless it is written in one short piece.
  llvm::StringRef Text;
  bool IsFromMacro = false;

  Location whole() const { return {File.str(), Line, Column, Length}; }
  Location start() const { return {File.str(), Line, Column, FirstLength}; }
};
using Mark = Lazy<Span>;

LAUNCHLINT_WORDS(EntityKind, Type, Lookup, MacroUse, Site, Class, Field, Variable, Function, Enum,
                 TemplateParameter)

/// What instructions refer to. Each exists once in its module, so its address identifies it.
struct Entity {
  EntityKind Form;
};

template <EntityKind K, class Base = Entity> struct EntityOf : Base {
  constexpr EntityOf() : Base{} { this->Form = K; }
  static bool classof(const Entity *Each) { return Each->Form == K; }
};

/// A template's argument. With neither part, and no pack, it is of a kind that is not followed.
struct Argument {
  const ir::Type *Type = nullptr;
  const Node *Value = nullptr;
  /// `Value` is an integer that the compiler has worked out.
  bool IsNumber = false;
  bool Expands = false;
  List<Argument> Pack;
};

/// A template's parameters, and the arguments that are given for them.
struct Instance {
  List<const TemplateParameter *> Parameters;
  List<Argument> Arguments;
  /// For a type: the class template, if no specialization can take its place.
  const Class *Pattern = nullptr;
};

/// For messages, and to tell the instantiations of a kernel apart.
struct Spelling {
  llvm::StringRef Shown, Key;
};

/// `Parameter` is a template's, and `Member` is `typename T::name`.
LAUNCHLINT_WORDS(TypeKind, None, Void, Bool, Integer, Real, Enum, Pointer, Null, Reference,
                 RvalueReference, Array, Record, Parameter, Member, Other)

struct Type : EntityOf<EntityKind::Type> {
  TypeKind Kind = TypeKind::None;
  /// Of a built-in type, a `Parameter`, a `Member`, or an alias of a type that is not known.
  llvm::StringRef Name;
  /// Of a class, or of the template that it is written with.
  llvm::StringRef ClassName;
  /// Zero unless it is a number that is followed.
  uint8_t Bits = 0;
  bool IsSigned = false;
  bool IsConst = false, IsChar = false, IsScalar = false, IsArithmetic = false;
  /// Without the scoped enums.
  bool IsInteger = false;
  /// It depends on a template parameter or on a missing declaration.
  bool IsDependent = false;
  /// `Wrapper<T>`, which is a class whatever T is.
  bool IsDependentClass = false;
  /// It is written with `auto`; and nothing has been deduced for that.
  bool HasAuto = false, IsUndeduced = false;

  const Type *Pointee = nullptr, *Element = nullptr;
  std::optional<int64_t> Length;
  const Class *Record = nullptr;
  const ir::Enum *Enum = nullptr;
  /// The `T` of a `Member`, and what a dependent alias stands for.
  const Type *Scope = nullptr, *Means = nullptr;
  /// Without aliases and `const`, if that is another type.
  const Type *Plain = nullptr;

  /// Absent unless it is complete and free of errors.
  Lazy<std::optional<int64_t>> Size;
  Lazy<Instance> Written;
  /// The integers among its template arguments, however deep.
  Lazy<List<int64_t>> Numbers;
  Lazy<Spelling> Spelt;
  /// As a demangler prints it.
  Lazy<llvm::StringRef> Demangled;
  /// Its key in `Unit::TypesNamed`: its namespaces, its classes and its own name, a line each. For
  /// a class that is read from its template, it is the template's. Empty if nothing is known of the
  /// type, and absent if no name stands for it.
  Lazy<std::optional<llvm::StringRef>> Portable;

  bool is(TypeKind Wanted) const { return Kind == Wanted; }
  bool isReference() const { return is(TypeKind::Reference) || is(TypeKind::RvalueReference); }
  const Type *withoutReference() const { return isReference() ? Pointee : this; }
  const Type *plain() const { return Plain ? Plain : this; }
  /// The name of the class that it is or points to, if any.
  llvm::StringRef className() const { return (Pointee ? Pointee : this)->ClassName; }
  std::optional<NumberType> number() const {
    return Bits ? std::optional(NumberType{Bits, IsSigned, is(TypeKind::Real)}) : std::nullopt;
  }
};

/// Stands where there is no type, so that no type is null.
inline constexpr Type NoType;

} // namespace launchlint::ir
