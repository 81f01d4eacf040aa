#include "Library/Functions.h"
#include "Model/Interval.h"
#include <cmath>
#include <numeric>

namespace launchlint {
namespace {

std::optional<Op> mathFunction(StringRef Name) {
  static constexpr std::pair<llvm::StringLiteral, Op> Table[] = {
      {"ceil", Op::Ceil},     {"floor", Op::Floor}, {"round", Op::Round}, {"lround", Op::Round},
      {"llround", Op::Round}, {"sqrt", Op::Sqrt},   {"log", Op::Log},     {"log2", Op::Log2},
      {"log10", Op::Log10},   {"pow", Op::Pow},     {"exp2", Op::Pow}};
  for (auto [Spelling, Operation] : Table)
    if (Name == Spelling || (Name.ends_with("f") && Name.drop_back() == Spelling))
      return Operation;
  return std::nullopt;
}

/// Functions that are followed only on constants, from 0 to 2^32.
struct HostFunction {
  llvm::StringLiteral Name;
  unsigned Operands;
  double (*Apply)(double, double);
};
constexpr HostFunction Foldable[] = {
    {"trunc", 1, [](double A, double) { return std::trunc(A); }},
    {"rint", 1, [](double A, double) { return std::rint(A); }},
    {"lrint", 1, [](double A, double) { return std::rint(A); }},
    {"nearbyint", 1, [](double A, double) { return std::rint(A); }},
    {"cbrt", 1, [](double A, double) { return std::cbrt(A); }},
    {"fmod", 2, [](double A, double B) { return std::fmod(A, B); }},
    {"ldexp", 2, [](double A, double B) { return A * std::exp2(B); }},
    {"gcd", 2, [](double A, double B) { return double(std::gcd(uint64_t(A), uint64_t(B))); }},
    {"lcm", 2, [](double A, double B) { return double(std::lcm(uint64_t(A), uint64_t(B))); }},
    {"popcount", 1, [](double A, double) { return double(llvm::popcount(uint64_t(A))); }},
    {"ctz", 1,
     [](double A, double) { return A == 0 ? NAN : double(llvm::countr_zero(uint64_t(A))); }},
};

class Functions : LibraryModel {
public:
  using LibraryModel::LibraryModel;

  const Value *call(const Call &Made);

private:
  const Value *foldOnHost(const Call &Made);
  const Value *callMinMax(const Call &Made);
  const Value *callMath(const Call &Made);
  const Value *callUtility(const Call &Made);
  const Value *callMemory(const Call &Made);
};

const Value *Functions::call(const Call &Made) {
  for (auto Kind : {&Functions::callMinMax, &Functions::foldOnHost, &Functions::callMath,
                    &Functions::callUtility, &Functions::callMemory})
    if (const Value *Result = (this->*Kind)(Made))
      return Result;
  return nullptr;
}

const Value *Functions::foldOnHost(const Call &Made) {
  StringRef Name = Made.Name;
  Name.consume_front("__builtin_");
  const auto *Found = llvm::find_if(Foldable, [&](const HostFunction &Each) {
    StringRef Suffix = Name;
    return Suffix.consume_front(Each.Name) && isOneOf(Suffix, {"", "f", "l", "ll"});
  });
  std::optional<NumberType> Type = Made.Site ? Run.numberTypeOf(Made.Site->Type) : std::nullopt;
  if (Found == std::end(Foldable) || !Type || Made.Arguments.size() != Found->Operands)
    return nullptr;
  std::array<double, 2> Operands{};
  for (auto [Operand, Argument] : llvm::zip(Operands, Made.Arguments)) {
    const auto *Known = dyn_cast<NumberValue>(Run.load(Argument));
    if (!Known || !Known->Is->isConstant() || !Interval{0, UINT32_MAX}.contains(Known->Is->Value))
      return nullptr;
    Operand = double(Known->Is->Value);
  }
  double Result = Found->Apply(Operands[0], Operands[1]);
  return std::isfinite(Result) ? Make.convert(Make.integer(Result, DoubleType), *Type) : nullptr;
}

const Value *Functions::callMinMax(const Call &Made) {
  bool IsMin = isOneOf(Made.Name, {"min", "fmin", "fminf", "umin", "llmin", "ullmin"});
  bool IsMax = isOneOf(Made.Name, {"max", "fmax", "fmaxf", "umax", "llmax", "ullmax"});
  if (!IsMin && !IsMax && Made.Name != "clamp")
    return nullptr;
  llvm::SmallVector<const Value *> Operands;
  for (const Value *Argument : Made.Arguments)
    Operands.push_back(Run.load(Argument));
  const auto *List = Operands.size() == 1 ? dyn_cast<RecordValue>(Operands[0]) : nullptr;
  if (List && List->Length > 0 && size_t(List->Length) == List->Parts.size())
    Operands.assign(llvm::to_vector(llvm::make_second_range(List->Parts)));
  else if (Operands.size() != (IsMin || IsMax ? 2 : 3))
    return nullptr;
  std::optional<NumberType> Declared = Run.numberTypeOf(Made.Site->Type);
  if (!llvm::all_of(Operands, llvm::IsaPred<NumberValue, UnknownValue>) ||
      (!Declared && !Made.Site->IsUntyped))
    return nullptr;

  NumberType Type = Declared.value_or(Make.commonType(Operands.front(), Operands.back()));
  const Term *Result = Make.term(Operands[0], Type);
  for (size_t Next = 1; Next < Operands.size(); ++Next)
    Result = Terms.binary(IsMin || (!IsMax && Next == 2) ? Op::Min : Op::Max, Result,
                          Make.term(Operands[Next], Type));
  return Make.number(Result);
}

const Value *Functions::callMath(const Call &Made) {
  if (Made.Arguments.empty() || Made.Arguments.size() > 2)
    return nullptr;
  StringRef Name = Made.Name;
  Name.consume_front("__builtin_");
  std::optional<Op> Operation = mathFunction(Name);
  bool CountsZeros = isOneOf(Name, {"clz", "clzl", "clzll"});
  if (!Operation && !CountsZeros &&
      !isOneOf(Name, {"abs", "labs", "llabs", "fabs", "fabsf", "expect"}))
    return nullptr;
  const Value *First = Run.load(Made.Arguments[0]);
  const ir::Type *Returned = Made.Site->Type;
  if (!isa<NumberValue, UnknownValue>(First) ||
      (!Run.numberTypeOf(Returned) && !Returned->IsDependent))
    return nullptr;
  if (Name == "expect")
    return First;
  if (CountsZeros)
    return Make.convert(
        Make.number(Terms.unary(Op::CountLeadingZeros,
                                Make.term(First, Name == "clz" ? UnsignedType : SizeType))),
        IntType);
  if (!Operation) {
    const Term *Signed =
        Make.term(First, Run.numberTypeOf(Returned).value_or(Make.commonType(First, First)));
    return Make.number(Terms.binary(
        Op::Max, Signed, Terms.binary(Op::Sub, Terms.constant(0, Signed->Type), Signed)));
  }

  NumberType Type = Run.numberTypeOf(Returned) == FloatType ? FloatType : DoubleType;
  auto AsReal = [&](const Value *Of) {
    return Make.term(Make.convert(Of, Make.typeOf(Of).value_or(LongType)), Type);
  };
  const Term *Last = AsReal(Run.load(Made.Arguments.back()));
  const Term *Result =
      *Operation != Op::Pow
          ? Terms.unary(*Operation, Last)
          : Terms.binary(Op::Pow,
                         Name.starts_with("exp2") ? Terms.constant(2, Type) : AsReal(First), Last);
  auto *Rounded = Make.make<NumberValue>();
  Rounded->Is = Result;
  if (const auto *Known = dyn_cast<NumberValue>(First); Known && *Operation == Op::Ceil) {
    Rounded->Divisor = Known->Divisor;
    Rounded->Dividend = Known->Dividend;
  }
  return Run.coerce(Rounded, Returned);
}

const Value *Functions::callUtility(const Call &Made) {
  ArrayRef<const Value *> Arguments = Made.Arguments;
  // make_int2, make_uint3 and the other vector types.
  if (const ir::Class *Vector = Made.Site->Type->Record;
      Vector && Made.Name == "make_" + Vector->Name.str() && !Vector->IsStandard &&
      Vector->Fields->size() == Arguments.size()) {
    llvm::SmallVector<RecordValue::Part> Fields;
    for (auto [Field, Argument] : llvm::zip(*Vector->Fields, Arguments))
      Fields.emplace_back(Make.keyOf(Field), Run.load(Argument));
    return Make.record(Fields, Make.zero());
  }
  if (Made.Name == "invoke" && !Arguments.empty() &&
      isa<ClosureValue, FunctionValue>(Run.load(Arguments[0])))
    return Run.callValue({.Site = Made.Site,
                          .Written = Made.Written.drop_front(),
                          .Arguments = llvm::to_vector<6>(Arguments.drop_front())},
                         Run.load(Arguments[0]));
  if (Arguments.size() == 2 && isOneOf(Made.Name, {"swap", "exchange"}) &&
      Store.load(Arguments[0]) != Arguments[0] &&
      // What points into a vector goes with its elements.
      !isOneOf(Made.Written[0]->Type->className(), {"tuple", "vector"})) {
    const Value *Left = Run.load(Arguments[0]), *Right = Run.load(Arguments[1]);
    std::optional<NumberType> Type = Make.typeOf(Left);
    Run.store(Arguments[0], Type ? Make.convert(Right, *Type) : Right, Made.Site->At);
    if (Made.Name == "swap")
      Run.store(Arguments[1], Left, Made.Site->At);
    return Left;
  }
  if (Arguments.size() == 1 && isOneOf(Made.Name, {"move", "forward", "as_const", "launder"}))
    return Arguments[0];
  if (Arguments.size() == 1 && isOneOf(Made.Name, {"addressof", "ref", "cref"}))
    return Store.addressOf(Arguments[0]);
  return nullptr;
}

/// `memset` and `memcpy` of one whole object.
const Value *Functions::callMemory(const Call &Made) {
  if (!isOneOf(Made.Name, {"memset", "memcpy", "memmove"}) || Made.Arguments.size() != 3)
    return nullptr;
  const auto *Target = dyn_cast<PointerValue>(Run.load(Made.Arguments[0]));
  const Value *Second = Run.load(Made.Arguments[1]);
  const auto *Source = dyn_cast<PointerValue>(Second);
  std::optional<int64_t> Bytes = Target && Target->Pointee ? *Target->Pointee->Size : std::nullopt;
  bool Zeroes = Made.Name == "memset" && Make.term(Second, IntType)->is(0);
  if (Bytes && Make.term(Run.load(Made.Arguments[2]), SizeType)->is(*Bytes) &&
      (Zeroes || (Source && Source->Pointee == Target->Pointee))) {
    Run.store(Store.dereference(Target),
              Zeroes ? Make.zero() : Store.load(Store.dereference(Source)), Made.Site->At);
    return Target;
  }
  if (Source)
    Store.escape(Store.load(Store.dereference(Source)));
  return nullptr;
}

} // namespace

const Value *callStandardFunction(Machine &Run, const Call &Made) {
  return Made.Object ? nullptr : Functions(Run).call(Made);
}

} // namespace launchlint
