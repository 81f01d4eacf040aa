#pragma once

#include "llvm/ADT/StringRef.h"
#include <cstdint>

/// An enum whose enumerators the text form spells.
#define LAUNCHLINT_WORDS(Name, ...)                                                                \
  enum class Name : uint8_t { __VA_ARGS__ };                                                       \
  constexpr llvm::StringLiteral wordsOf(Name) { return #__VA_ARGS__; }

namespace launchlint::ir {

// The instructions, with their operands in brackets. `a?` may be null, and `-> X` is what the
// instruction refers to. Those before `Block` are expressions.
// clang-format off
LAUNCHLINT_WORDS(Opcode,
  Unknown,      // A value that is not followed. `Name` says why.
  Integer,      // `Value`; -> MacroUse, if a macro supplied it
  Real,         // `Real`
  Text,         // A string literal, in `Name`
  Zero,         // Of any type
  This,
  Name,         // -> Variable, Function or TemplateParameter
  Member,       // [object] -> Field, or a static member or method
  Index,        // [array, index]
  Unary,        // [operand]
  Binary,       // [left, right]
  Assign,       // [target, value], with an operator for `+=` and its kin
  Choose,       // [test, then, else]
  OrElse,       // [first, second]: `a ?: b`
  SizeOf,       // -> Type
  Call,         // [callee, argument...]; -> Site, if the callee is a launch function
  Launch,       // [grid?, block?, shared?, kernel?, argument...] -> Site
  Lambda,       // [Capture...] -> Function
  Scope,        // [Block]: a block whose last statement is its value
  Throw,        // [thrown?]
  Opaque,       // [operand...]: anything else, which may read and write its operands
  TooDeep,      // Stands for an expression that is nested too deeply to lower

  // Objects
  Construct,    // [argument...] -> Function
  Inherit,      // -> Function: passes the current parameters to a base's constructor
  List,         // [item...]: braces; -> Field, for a union
  New,          // [operand...] -> Type

  // Where types are missing, these go by names and by the number of arguments.
  Overloads,    // [object?] -> Lookup
  MemberNamed,  // [object?] -> Lookup
  ScopedName,   // -> Lookup: `T::name`
  Build,        // [argument...] -> Type: `T(a, b)`
  Arguments,    // [argument...]: the `(a, b)` in `T x(a, b)`

  // Conversions, each [operand]
  Convert,      // Loads it, and converts a number.
  Cast,         // To a type that is not known
  IsSet,        // A pointer to `bool`
  Decay,        // An array to a pointer
  Upcast,       // -> Class: the derived one
  Reinterpret,
  OtherCast,
  Discard,      // Runs it, and gives zero.
  Same,
  Temporary,    // Puts it into a new object.
  Destroy,      // Has its destructor run at the end of the statement.

  // Statements
  Block,        // [statement...]
  Sequence,     // [statement...], without a scope of its own
  Declare,      // [initialiser?] -> Variable
  If,           // [init?, Declare?, test?, then?, else?]
  Switch,       // [init?, Declare?, subject, body?, Case...]
  Loop,         // [init?, Declare?, test?, step?, body?]
  Each,         // [init?, range?, body?] -> Variable
  Label,        // [statement?], numbered by `Value`
  Goto,         // To the label numbered `Value`
  Break,
  Continue,
  Return,       // [value?]
  Try,          // [Block, Catch...]
  Abort,        // Ends the path.
  Assembly,     // [operand...], each of which it may write
  Lost,         // [Text...]: code that did not parse, and the names in it

  // Parts of the above
  Case,         // [least?, most?]: goes to the label `Value`. `default` has neither.
  Catch,        // [Block], with the type that it catches, if any
  Capture,      // [initialiser?] -> Variable, or nothing for `this`
  Initialise    // [value?]: a launch's size, a base, or a member -> Field
)

LAUNCHLINT_WORDS(Operator,
  None, Add, Sub, Mul, Div, Rem, Shl, Shr, BitAnd, BitOr, BitXor,
  Equal, Unequal, Less, AtMost, Greater, AtLeast, And, Or,
  Comma, PointerToMember, Assign, Call, Subscript, Arrow,
  Not, Complement, Negate, Plus, Address, Dereference, Increment, Decrement, Other
)
// clang-format on

inline bool isEquality(Operator Of) { return Of == Operator::Equal || Of == Operator::Unequal; }
inline bool isComparison(Operator Of) { return Of >= Operator::Equal && Of <= Operator::AtLeast; }
inline bool isLogical(Operator Of) { return Of == Operator::And || Of == Operator::Or; }

} // namespace launchlint::ir
