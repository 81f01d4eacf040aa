#pragma once

#include "Model/Lineage.h"
#include "Model/Location.h"
#include "Model/Number.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Allocator.h"
#include <array>
#include <cstdint>
#include <deque>
#include <limits>
#include <map>
#include <optional>
#include <vector>

namespace launchlint {

/// An arithmetic C++ type. `bool` is the unsigned type of one bit.
struct NumberType {
  uint8_t Bits = 32;
  bool Signed = true;
  bool Floating = false;

  Number min() const { return Floating ? -max() : Signed ? -max() - 1 : 0; }
  Number max() const {
    if (Floating)
      return Bits == 32 ? std::numeric_limits<float>::max() : std::numeric_limits<double>::max();
    return Number::ofInteger((Int128(1) << (Bits - Signed)) - 1);
  }
  bool operator==(const NumberType &) const = default;
};
constexpr NumberType BoolType{1, false}, IntType{32, true}, UnsignedType{32, false},
    LongType{64, true}, SizeType{64, false}, FloatType{32, true, true}, DoubleType{64, true, true};
/// No C++ type: wide enough that a product of three dimensions does not wrap.
constexpr NumberType WideType{100, true};
/// No C++ type: a number that stands for a text, so that equal texts are equal numbers.
constexpr NumberType TextType{63, true};

enum class Op : uint8_t {
  Constant,
  Symbol,
  Convert,
  Not,
  /// Its operand, marked as the test that decides how often a loop runs.
  LoopEnds,
  Floor,
  Ceil,
  Round,
  Sqrt,
  Log,
  Log2,
  Log10,
  CountLeadingZeros,
  Add,
  Sub,
  Mul,
  Div,
  Rem,
  Shl,
  Shr,
  BitAnd,
  BitOr,
  BitXor,
  Min,
  Max,
  Pow,
  Equal,
  Less,
  And,
  Or,
  Select,
};

/// What a target's database entry says, as the runtime would report it.
enum class DeviceProperty : uint8_t {
  Major,
  Minor,
  WarpSize,
  MaxThreadsPerBlock,
  MaxBlockX,
  MaxBlockY,
  MaxBlockZ,
  MaxGridX,
  MaxGridY,
  MaxGridZ,
  MaxThreadsPerSM,
  MaxBlocksPerSM,
  RegistersPerBlock,
  RegistersPerSM,
  SharedPerBlock,
  SharedPerBlockOptIn,
  SharedPerSM,
  SharedReservedPerBlock,
  Multiprocessors,
  HasClusters,
};

/// The values of an enum that a caller would pass, with their names.
using Enumerators = std::vector<std::pair<Number, std::string>>;

/// A number that the source does not give.
struct Symbol {
  enum Kind : uint8_t {
    /// An input: a parameter of the function where evaluation began, or read through one.
    Parameter,
    /// An input from a source that is modelled, such as `atoi(argv[1])` or a tensor's size.
    External,
    /// Opaque: code in sight computes it, in a way that is not followed.
    Untracked,
    /// Opaque: it comes from code out of sight, a missing header or the device.
    Unseen,
    /// A choice that both ways really happen, such as whether this call is the first.
    Choice,
    /// Whether a runtime call succeeded.
    Status,
    /// What an occupancy query returned: valid for its kernel, but not known.
    Valid,
    Device,
    /// In a kernel's body. `Index` is the dimension, or the parameter's position.
    ThreadIndex,
    BlockIndex,
    BlockDim,
    GridDim,
    KernelParameter,
  };
  Kind Origin = Untracked;
  /// As the source spells it, for witnesses.
  std::string Name;
  /// Why it is unknown, as a phrase: "is the result of 'atoi'".
  std::string Reason;
  DeviceProperty Property = DeviceProperty::Major;
  unsigned Index = 0;
  /// What is known of its range beyond its type.
  Number Least = -std::numeric_limits<Number>::infinity();
  Number Most = std::numeric_limits<Number>::infinity();
  /// An earlier result of the same call. A witness gives both one value.
  const struct Term *Twin = nullptr;
  /// What it was computed from, and what it is a part of.
  const Lineage *From = nullptr;
  /// The name that it comes from, if nothing declares that.
  std::string Undeclared;
  /// It stands for a pointer, of which only being null or not matters.
  bool IsAddress = false;
  /// Null unless it is an enum.
  const Enumerators *Named = nullptr;
  /// For a measure of a tensor: a number, not 0, that is equal for tensors of one shape, and the
  /// axis as it was asked for. The number of elements has no axis.
  unsigned Shape = 0;
  std::optional<int> Axis;
  /// For a tensor's number of axes, and for its stride along `Axis`: its `Shape`.
  unsigned RankOf = 0, StrideOf = 0;

  static bool isOpaque(Kind Origin) { return Origin == Untracked || Origin == Unseen; }
  bool isOpaque() const { return isOpaque(Origin); }
  static bool isInput(Kind Origin) { return Origin == Parameter || Origin == External; }
  bool isInput() const { return isInput(Origin); }
};

/// A value as a formula over symbols. Terms are immutable and unique in their pool, so equal
/// formulas have equal addresses, and a term's `Id` is greater than its operands'.
struct Term {
  Op Operation = Op::Constant;
  NumberType Type;
  /// A bit for each `Symbol::Kind` that occurs in it.
  uint16_t Origins = 0;
  /// Somewhere in it, two values are multiplied of which neither is a constant.
  bool HasProduct = false;
  unsigned Id = 0;
  /// The longest chain of operands below it.
  unsigned Depth = 0;
  std::array<const Term *, 3> Slots{};
  Number Value = 0;
  const Symbol *Unknown = nullptr;
  /// For `TermPool`: a list of the first few terms whose newest operand this is.
  mutable const Term *FirstUser = nullptr;
  const Term *NextUser = nullptr;

  bool dependsOn(Symbol::Kind Origin) const { return Origins >> Origin & 1; }
  bool dependsOnOpaque() const { return dependsOn(Symbol::Untracked) || dependsOn(Symbol::Unseen); }
  bool dependsOnInput() const {
    return dependsOn(Symbol::Parameter) || dependsOn(Symbol::External);
  }
  /// It is a constant on each GPU.
  bool dependsOnlyOnDevice() const { return !(Origins & ~(1 << Symbol::Device)); }
  bool isConstant() const { return Operation == Op::Constant; }
  bool is(Number N) const { return isConstant() && Value == N; }
  const Term *operand(unsigned I) const { return Slots[I]; }
  llvm::ArrayRef<const Term *> operands() const {
    return {Slots.data(), size_t(!!Slots[0] + !!Slots[1] + !!Slots[2])};
  }
};

/// Makes and owns terms, and simplifies as it does. Operands of arithmetic must have one type,
/// but for a shift's count.
class TermPool {
public:
  const Term *constant(Number Value, NumberType Type);
  const Term *truth(bool Value) { return constant(Value, BoolType); }
  /// A new symbol, unequal to all others.
  const Term *symbol(Symbol Meaning, NumberType Type);
  const Term *device(DeviceProperty Property);
  /// The constant of `TextType` that stands for the text.
  const Term *text(llvm::StringRef Text);
  /// Absent for a number that no text was given.
  std::optional<llvm::StringRef> textOf(Number Value) const;
  /// For what is learnt of a symbol after it was made.
  Symbol &meaningOf(const Term *Unknown) { return const_cast<Symbol &>(*Unknown->Unknown); }

  /// These live as long as the terms.
  const Enumerators *keep(Enumerators Values) { return &Enums.emplace_back(std::move(Values)); }
  const Lineage *keep(Lineage Step) {
    Step.Id = LineageSteps++;
    return new (Arena) Lineage(Step);
  }
  /// All that either comes from. Each may be null.
  const Lineage *join(const Lineage *A, const Lineage *B);

  const Term *convert(const Term *Value, NumberType Type);
  const Term *unary(Op Operation, const Term *Operand);
  const Term *binary(Op Operation, const Term *Left, const Term *Right);
  const Term *select(const Term *Condition, const Term *Then, const Term *Else);

  const Term *negate(const Term *Condition) { return unary(Op::Not, Condition); }
  const Term *both(const Term *A, const Term *B) { return binary(Op::And, A, B); }
  const Term *either(const Term *A, const Term *B) { return binary(Op::Or, A, B); }
  /// x * y * z, which cannot wrap.
  const Term *product(llvm::ArrayRef<const Term *> Factors);
  /// The same operation as `Model`, on other operands.
  const Term *rebuild(const Term *Model, llvm::ArrayRef<const Term *> Operands);
  /// These compare as mathematics does, whatever the type.
  const Term *above(const Term *Value, Number Limit);
  const Term *equals(const Term *Value, Number N);

private:
  const Term *intern(Op Operation, NumberType Type, std::array<const Term *, 3> Slots,
                     Number Value = 0);
  Term &add(Op Operation, NumberType Type, std::array<const Term *, 3> Slots, Number Value);
  const Term *fold(Op Operation, NumberType Type, const Term *Left, const Term *Right);
  const Term *simplifyLogic(Op Operation, const Term *Left, const Term *Right);
  const Term *simplifyArithmetic(Op Operation, const Term *Left, const Term *Right);
  const Term *asClamp(const Term *Condition, const Term *Then, const Term *Else);

  llvm::BumpPtrAllocator Arena;
  unsigned LineageSteps = 0;
  llvm::SpecificBumpPtrAllocator<Symbol> Symbols;
  unsigned NextId = 0;
  std::deque<Enumerators> Enums;
  std::map<std::string, const Term *, std::less<>> Texts;
  /// Most constants are small, and finding them here is faster than in `Unique`.
  std::array<const Term *, 509> RecentConstants{};
  /// The terms that are on no list of users: by operation and type, then by the operands or by the
  /// digits of a constant.
  llvm::DenseMap<std::tuple<unsigned, uint64_t, uint64_t>, const Term *> Unique;
  std::array<const Term *, size_t(DeviceProperty::HasClusters) + 1> Properties{};
};

/// Every term that the roots are made of, operands before their users. Null roots are skipped.
std::vector<const Term *> subterms(llvm::ArrayRef<const Term *> Roots);

/// The symbols among `subterms(Roots)`.
std::vector<const Term *> symbolsIn(llvm::ArrayRef<const Term *> Roots);

/// The comparisons and flags that a condition combines, each with the outcome that helps it hold.
std::vector<std::pair<const Term *, bool>> atomsOf(const Term *Condition);

/// The term under any conversions.
const Term *stripConversions(const Term *Value);

} // namespace launchlint
