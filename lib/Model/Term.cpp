#include "Model/Term.h"
#include "Model/Arithmetic.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SetVector.h"

namespace launchlint {
namespace {

bool isCondition(Op Operation) { return Operation >= Op::Equal && Operation <= Op::Or; }

bool isCommutative(Op Operation) {
  return llvm::is_contained(
      {Op::Add, Op::Mul, Op::BitAnd, Op::BitOr, Op::BitXor, Op::Min, Op::Max, Op::Equal},
      Operation);
}

bool areOpposite(const Term *A, const Term *B) {
  return (A->Operation == Op::Not && A->operand(0) == B) ||
         (B->Operation == Op::Not && B->operand(0) == A);
}

bool picksBetweenConstants(const Term *Value) {
  return Value->Operation == Op::Select && Value->operand(1)->isConstant() &&
         Value->operand(2)->isConstant();
}

bool picksAmongConstants(const Term *Value) {
  constexpr unsigned MaxDepth = 4;
  auto Picks = [](auto &Self, const Term *Part, unsigned Depth) -> bool {
    return Part->isConstant() ||
           (Part->Operation == Op::Select && Depth < MaxDepth &&
            Self(Self, Part->operand(1), Depth + 1) && Self(Self, Part->operand(2), Depth + 1));
  };
  return Value->Operation == Op::Select && Picks(Picks, Value, 0);
}

bool keepsValue(NumberType From, NumberType To) {
  return !From.Floating && !To.Floating && To.min() <= From.min() && From.max() <= To.max();
}

bool isWidening(const Term *Value) {
  return Value->Operation == Op::Convert && keepsValue(Value->operand(0)->Type, Value->Type);
}

/// Of a sum or a product of the GPU's properties, on any GPU.
std::optional<Number> largestOnAnyGpu(const Term *Value) {
  constexpr unsigned MaxDepth = 6;
  if (Value->Type.Floating || Value->Depth > MaxDepth || !Value->dependsOnlyOnDevice())
    return std::nullopt;
  std::optional<Number> Largest;
  if (Value->isConstant() && Value->Value >= 0)
    Largest = Value->Value;
  else if (Value->Unknown)
    Largest = Value->Unknown->Most;
  else if (Value->Operation == Op::Convert)
    Largest = largestOnAnyGpu(Value->operand(0));
  else if (Value->Operation == Op::Add || Value->Operation == Op::Mul)
    if (auto Left = largestOnAnyGpu(Value->operand(0)), Right = largestOnAnyGpu(Value->operand(1));
        Left && Right)
      Largest = Value->Operation == Op::Add ? *Left + *Right : *Left * *Right;
  return Largest <= std::min(Value->Type.max(), IntType.max()) ? Largest : std::nullopt;
}

/// Code that numbers other vendors' GPUs from a large offset has long branches for those.
bool isAboveOnAnyGpu(const Term *Limit, const Term *Value) {
  std::optional<Number> Largest = Limit->isConstant() ? largestOnAnyGpu(Value) : std::nullopt;
  return Largest && *Largest < Limit->Value;
}

} // namespace

Term &TermPool::add(Op Operation, NumberType Type, std::array<const Term *, 3> Slots,
                    Number Value) {
  Term &Made = *new (Arena) Term{Operation, Type, 0, false, NextId++, 0, Slots, Value};
  Made.HasProduct = Operation == Op::Mul && !Slots[0]->isConstant() && !Slots[1]->isConstant();
  for (const Term *Operand : Made.operands()) {
    Made.Depth = std::max(Made.Depth, Operand->Depth + 1);
    Made.Origins |= Operand->Origins;
    Made.HasProduct |= Operand->HasProduct;
  }
  return Made;
}

const Term *TermPool::intern(Op Operation, NumberType Type, std::array<const Term *, 3> Slots,
                             Number Value) {
  auto IdOf = [](const Term *Each) { return Each ? uint64_t(Each->Id) : 0; };
  // The newest operand mostly has few users, which are near it in memory, unlike a table's entries.
  if (const Term *Newest = std::ranges::max(Slots, {}, IdOf)) {
    constexpr unsigned MostListed = 6;
    unsigned Listed = 0;
    for (const Term *User = Newest->FirstUser; User; User = User->NextUser, ++Listed)
      if (User->Slots == Slots && User->Operation == Operation && User->Type == Type)
        return User;
    if (Listed < MostListed) {
      Term &Made = add(Operation, Type, Slots, Value);
      Made.NextUser = std::exchange(Newest->FirstUser, &Made);
      return &Made;
    }
  }
  auto [Low, High] = Value.key();
  const Term *&Known = Unique[{
      unsigned(Operation) << 16 | Type.Bits << 2 | Type.Signed << 1 | Type.Floating,
      Slots[0] ? IdOf(Slots[0]) << 32 | IdOf(Slots[1]) : Low, Slots[0] ? IdOf(Slots[2]) : High}];
  return Known ? Known : Known = &add(Operation, Type, Slots, Value);
}

const Term *TermPool::constant(Number Value, NumberType Type) {
  uint64_t Digits = Value.key().first;
  const Term *&Recent =
      RecentConstants[(Digits * 7 + Type.Bits + Type.Signed) % RecentConstants.size()];
  if (!Recent || Recent->Value != Value || Recent->Type != Type)
    Recent = intern(Op::Constant, Type, {}, Value);
  return Recent;
}

const Term *TermPool::symbol(Symbol Meaning, NumberType Type) {
  Term &Made = add(Op::Symbol, Type, {}, 0);
  Made.Origins = 1 << Meaning.Origin;
  Made.Unknown = new (Symbols.Allocate()) Symbol(std::move(Meaning));
  return &Made;
}

const Term *TermPool::device(DeviceProperty Property) {
  const Term *&Known = Properties[size_t(Property)];
  if (Known)
    return Known;
  Symbol Meaning{.Origin = Symbol::Device,
                 .Name = "a device property",
                 .Reason = "depends on the GPU",
                 .Property = Property,
                 .Least = 0};
  if (Property == DeviceProperty::Multiprocessors) {
    Meaning.Name = "the number of SMs";
    Meaning.Least = 1;
    Meaning.Most = 1024;
  } else if (Property == DeviceProperty::Major || Property == DeviceProperty::Minor) {
    // They are the digits of a 16-bit number in the architecture's name.
    Meaning.Most = Property == DeviceProperty::Major ? UINT16_MAX / 10 : 9;
  }
  return Known = symbol(std::move(Meaning), IntType);
}

const Term *TermPool::text(llvm::StringRef Text) {
  // Negative, so that a witness which is free to choose picks none of them.
  return Texts.try_emplace(Text.str(), constant(-1 - Number(Texts.size()), TextType)).first->second;
}

std::optional<llvm::StringRef> TermPool::textOf(Number Value) const {
  for (const auto &[Text, Stand] : Texts)
    if (Stand->is(Value))
      return Text;
  return std::nullopt;
}

const Lineage *TermPool::join(const Lineage *A, const Lineage *B) {
  if (!A || !B || A == B)
    return A ? A : B;
  return A->Left == B || A->Right == B ? A : keep(Lineage{A, B});
}

const Term *TermPool::fold(Op Operation, NumberType Type, const Term *Left, const Term *Right) {
  Computed Result = compute(Operation, Type, Left->Value, Right ? Right->Value : 0);
  if (Result.Undefined || (Result.Overflowed && Left->Type.Floating))
    return symbol({.Name = "a result", .Reason = "is undefined in C++"}, Type);
  return constant(Result.Value, Type);
}

const Term *TermPool::convert(const Term *Value, NumberType Type) {
  if (Value->Type == Type)
    return Value;
  if (Type == BoolType)
    return negate(binary(Op::Equal, Value, constant(0, Value->Type)));
  if (Value->isConstant())
    return fold(Op::Convert, Type, Value, nullptr);
  if (isWidening(Value))
    return convert(Value->operand(0), Type);
  if (picksBetweenConstants(Value))
    return select(Value->operand(0), convert(Value->operand(1), Type),
                  convert(Value->operand(2), Type));
  return intern(Op::Convert, Type, {Value});
}

const Term *TermPool::unary(Op Operation, const Term *Operand) {
  if (Operand->isConstant())
    return fold(Operation, Operand->Type, Operand, nullptr);
  if (Operation == Op::Not && Operand->Operation == Op::Not)
    return Operand->operand(0);
  return intern(Operation, Operand->Type, {Operand});
}

const Term *TermPool::simplifyLogic(Op Operation, const Term *Left, const Term *Right) {
  if (Operation == Op::And || Operation == Op::Or) {
    bool Decisive = Operation == Op::Or;
    if (Left->is(Decisive) || Right->is(Decisive) || areOpposite(Left, Right))
      return truth(Decisive);
    if (Left->isConstant() || Left == Right)
      return Right;
    return Right->isConstant() ? Left : nullptr;
  }
  if (Left == Right && !Left->Type.Floating)
    return truth(Operation == Op::Equal);
  if (isAboveOnAnyGpu(Right, Left))
    return truth(Operation == Op::Less);
  if (isAboveOnAnyGpu(Left, Right))
    return truth(false);
  if (Operation != Op::Equal || !Right->isConstant())
    return nullptr;
  if (Left->Type == BoolType)
    return Right->is(0) ? negate(Left) : Left;
  return isWidening(Left) ? equals(Left->operand(0), Right->Value) : nullptr;
}

const Term *TermPool::simplifyArithmetic(Op Operation, const Term *Left, const Term *Right) {
  // Floating-point numbers too: one of an undeclared type looks like an integer, and must agree.
  if (Left == Right && Operation == Op::Sub)
    return constant(0, Left->Type);
  if (Left->Type.Floating)
    return nullptr;
  if (Right->is(0) &&
      llvm::is_contained({Op::Add, Op::Sub, Op::Shl, Op::Shr, Op::BitOr, Op::BitXor}, Operation))
    return Left;
  if (Right->is(0) && (Operation == Op::Mul || Operation == Op::BitAnd))
    return Right;
  if (Right->is(1) && (Operation == Op::Mul || Operation == Op::Div))
    return Left;
  if (Left == Right && (Operation == Op::Min || Operation == Op::Max))
    return Left;
  return nullptr;
}

const Term *TermPool::binary(Op Operation, const Term *Left, const Term *Right) {
  NumberType Type = isCondition(Operation) ? BoolType : Left->Type;
  if (Left->isConstant() && Right->isConstant())
    return fold(Operation, Type, Left, Right);
  if (isCommutative(Operation) &&
      (Left->isConstant() || (!Right->isConstant() && Right->Id < Left->Id)))
    std::swap(Left, Right);
  if (const Term *Simpler = isCondition(Operation) ? simplifyLogic(Operation, Left, Right)
                                                   : simplifyArithmetic(Operation, Left, Right))
    return Simpler;
  if (Right->isConstant() &&
      (Operation == Op::Equal ? picksAmongConstants(Left) : picksBetweenConstants(Left)))
    return select(Left->operand(0), binary(Operation, Left->operand(1), Right),
                  binary(Operation, Left->operand(2), Right));
  if (Left->isConstant() && picksBetweenConstants(Right))
    return select(Right->operand(0), binary(Operation, Left, Right->operand(1)),
                  binary(Operation, Left, Right->operand(2)));
  return intern(Operation, Type, {Left, Right});
}

/// `a < b ? a : b` and `if (a > b) a = b;` are clamps like `min`, not two paths.
const Term *TermPool::asClamp(const Term *Condition, const Term *Then, const Term *Else) {
  if (Condition->Operation != Op::Less)
    return nullptr;
  const Term *Low = Condition->operand(0), *High = Condition->operand(1);
  NumberType Type = Then->Type;
  if (Low->Type.Floating != Type.Floating)
    return nullptr;
  if (convert(Low, Type) == Then && convert(High, Type) == Else)
    return convert(binary(Op::Min, Low, High), Type);
  if (convert(High, Type) == Then && convert(Low, Type) == Else)
    return convert(binary(Op::Max, Low, High), Type);
  return nullptr;
}

const Term *TermPool::select(const Term *Condition, const Term *Then, const Term *Else) {
  if (Condition->isConstant())
    return Condition->is(0) ? Else : Then;
  if (Condition->Operation == Op::Not)
    return select(Condition->operand(0), Else, Then);
  if (Then->Operation == Op::Select && Then->operand(0) == Condition)
    Then = Then->operand(1);
  if (Else->Operation == Op::Select && Else->operand(0) == Condition)
    Else = Else->operand(2);
  if (Then == Else)
    return Then;
  if (Then->Type == BoolType && Then->isConstant())
    return Then->is(0) ? both(negate(Condition), Else) : either(Condition, Else);
  if (Else->Type == BoolType && Else->isConstant())
    return Else->is(0) ? both(Condition, Then) : either(negate(Condition), Then);
  if (const Term *Clamp = asClamp(Condition, Then, Else))
    return Clamp;
  return intern(Op::Select, Then->Type, {Condition, Then, Else});
}

const Term *TermPool::product(llvm::ArrayRef<const Term *> Factors) {
  const Term *Result = constant(1, WideType);
  for (const Term *Factor : Factors)
    Result = binary(Op::Mul, Result, convert(Factor, WideType));
  return Result;
}

const Term *TermPool::rebuild(const Term *Model, llvm::ArrayRef<const Term *> Operands) {
  if (Operands == Model->operands())
    return Model;
  if (Model->Operation == Op::Convert)
    return convert(Operands[0], Model->Type);
  if (Operands.size() == 1)
    return unary(Model->Operation, Operands[0]);
  if (Operands.size() == 2)
    return binary(Model->Operation, Operands[0], Operands[1]);
  return select(Operands[0], Operands[1], Operands[2]);
}

const Term *TermPool::above(const Term *Value, Number Limit) {
  if (Limit < Value->Type.min() || Limit >= Value->Type.max())
    return truth(Limit < Value->Type.min());
  return binary(Op::Less, constant(Limit, Value->Type), Value);
}

const Term *TermPool::equals(const Term *Value, Number N) {
  if (N < Value->Type.min() || N > Value->Type.max())
    return truth(false);
  return binary(Op::Equal, Value, constant(N, Value->Type));
}

/// Those of `subterms` that are wanted.
template <class Filter>
static std::vector<const Term *> partsOf(llvm::ArrayRef<const Term *> Roots, Filter IsWanted) {
  // By `Id`. It is all false between calls, and is kept since the solver makes very many.
  thread_local llvm::BitVector Seen;
  llvm::SmallVector<const Term *, 128> Reached;
  auto Add = [&](const Term *Each) {
    if (Each && Each->Id >= Seen.size())
      Seen.resize(2 * Each->Id + 1);
    if (Each && !Seen.test(Each->Id)) {
      Seen.set(Each->Id);
      Reached.push_back(Each);
    }
  };
  llvm::for_each(Roots, Add);
  for (size_t Next = 0; Next < Reached.size(); ++Next) // NOLINT(modernize-loop-convert): it grows.
    llvm::for_each(Reached[Next]->Slots, Add);
  // Plain numbers sort fastest: the `Id`, and below it the position in `Reached`.
  llvm::SmallVector<uint64_t, 128> Keys;
  for (auto [Position, Each] : llvm::enumerate(Reached)) {
    Seen.reset(Each->Id);
    if (IsWanted(Each))
      Keys.push_back(uint64_t(Each->Id) << 32 | Position);
  }
  // Users are reached before their operands, so this is close to the order already.
  std::ranges::reverse(Keys);
  std::ranges::sort(Keys);
  std::vector<const Term *> Found(Keys.size());
  llvm::transform(Keys, Found.begin(), [&](uint64_t Key) { return Reached[uint32_t(Key)]; });
  return Found;
}

std::vector<const Term *> subterms(llvm::ArrayRef<const Term *> Roots) {
  return partsOf(Roots, [](const Term *) { return true; });
}

std::vector<const Term *> symbolsIn(llvm::ArrayRef<const Term *> Roots) {
  return partsOf(Roots, [](const Term *Each) { return Each->Unknown != nullptr; });
}

std::vector<std::pair<const Term *, bool>> atomsOf(const Term *Condition) {
  std::vector<std::pair<const Term *, bool>> Atoms;
  llvm::SmallSetVector<std::pair<const Term *, unsigned>, 16> Parts;
  Parts.insert({Condition, true});
  for (size_t Next = 0; Next < Parts.size(); ++Next) { // NOLINT(modernize-loop-convert): it grows.
    auto [Part, Outcome] = Parts[Next];
    if (Part->Operation == Op::Select)
      Parts.insert({Part->operand(0), !Outcome});
    if (llvm::is_contained({Op::Not, Op::And, Op::Or, Op::LoopEnds, Op::Select}, Part->Operation))
      for (const Term *Operand : Part->operands())
        Parts.insert({Operand, Outcome ^ unsigned(Part->Operation == Op::Not)});
    else if (!Part->isConstant())
      Atoms.emplace_back(Part, Outcome);
  }
  return Atoms;
}

const Term *stripConversions(const Term *Value) {
  while (Value->Operation == Op::Convert)
    Value = Value->operand(0);
  return Value;
}

} // namespace launchlint
