#include "Library/Algorithms.h"
#include "Interpret/Budgets.h"
#include "Library/Callbacks.h"
#include "Library/Containers.h"
#include "Library/Queries.h"
#include "Library/Texts.h"

namespace launchlint {
namespace {

/// What a pointer or a vector's iterator points to. Null for other iterators.
const ir::Type *elementTypeOf(const ir::Type *Iterator) {
  if (Iterator->is(ir::TypeKind::Record) && Iterator->className() == "__normal_iterator")
    Iterator = elementTypesOf(Iterator->Record).front();
  return Iterator->is(ir::TypeKind::Pointer) ? Iterator->Pointee : nullptr;
}

/// One call, whose first two arguments span an array or all of an input container.
class Algorithm : LibraryModel {
public:
  Algorithm(Machine &Run, const Call &Made) : LibraryModel(Run), Made(Made) {}

  const Value *run();

private:
  /// Whether the element at a position is the one that is looked for.
  using Test = llvm::function_ref<const Term *(int64_t)>;

  bool findRange();
  const Term *offset(int64_t Position) { return Terms.constant(Position, LongType); }
  const Value *at(const Term *Position);
  const Value *at(int64_t Position) { return at(offset(Position)); }
  const Value *argument(size_t Position);
  const Term *holds(const Value *Result) { return Make.truth(Run.load(Result)); }
  std::optional<Callback> callbackOr(size_t Position, ir::Operator Default);
  const Value *unlessEnded(int64_t Position, const Value *AtEnd, Machine::Action GoOn);
  const Value *firstWhere(Test IsMeant, int64_t From = 0);
  const Value *answer(Test IsMeant);

  const Value *searchByValue();
  const Value *searchByTest();
  const Value *searchSorted();
  const Value *searchExtreme();
  const Value *accumulate();
  const Value *foldFrom(int64_t Position, const Value *Sum, const Callback &Combine);
  const Value *forEach();
  const Value *transform();
  const Value *sort();

  const Call &Made;
  const ir::Type *Element = nullptr;
  /// Either the first is a pointer, or there is an input.
  const Value *First = nullptr, *Input = nullptr;
  const Term *Length = nullptr;
  size_t FirstWrite = Store.writes().size();
  unsigned FirstId = Store.nextId();
};

bool Algorithm::findRange() {
  Element = elementTypeOf(Made.Written[0]->Type);
  if (!Element)
    return false;
  First = Run.load(Made.Arguments[0]);
  const Value *Last = Run.load(Made.Arguments[1]);
  // An iterator that was kept for a while may be older than what the container holds.
  Input = bare(Made.Written[0])->Op == ir::Opcode::Call ? inputBetween(Make, First, Last) : nullptr;
  if (Input) {
    Length = Make.term(Make.part(Input, SizeKey), SizeType);
    return true;
  }
  if (!isa<PointerValue>(First) || !isa<PointerValue>(Last) ||
      cast<PointerValue>(First)->To.Root != cast<PointerValue>(Last)->To.Root)
    return false;
  Length = Make.term(Run.applyBinary(ir::Operator::Sub, Last, First, Made.Site), LongType);
  return Length->isConstant() && Length->Value >= 0 && Length->Value <= budget::Elements;
}

/// A number for what only reads; else an lvalue.
const Value *Algorithm::at(const Term *Position) {
  const Value *Item = Input ? Make.part(Input, {"", Position}) : Store.dereference(First, Position);
  return Element->number() && !isa<NumberValue>(Store.load(Item)) &&
                 (Element->IsConst || !isOneOf(Made.Name, {"for_each", "transform"}))
             ? Run.coerce(Run.load(Item), Element)
             : Item;
}

const Value *Algorithm::argument(size_t Position) {
  const ir::Type *Type = Made.Written[Position]->Type;
  return Type->number() ? Run.coerce(Run.load(Made.Arguments[Position]), Type)
                        : Made.Arguments[Position];
}

/// The last argument if there is one at that position, and else a built-in operator.
std::optional<Callback> Algorithm::callbackOr(size_t Position, ir::Operator Default) {
  if (Made.Arguments.size() != Position && Made.Arguments.size() != Position + 1)
    return std::nullopt;
  std::optional<Callback> Found = Made.Arguments.size() == Position
                                      ? Callback(Run, Made, Default)
                                      : Callback::in(Run, Made, Position);
  // A class or an enum may overload the operator.
  bool AreNumbers = Element->IsArithmetic && Element->number() &&
                    (Position == 2 || Made.Written[2]->Type->number());
  return Found && (!Found->isOperator() || AreNumbers) ? Found : std::nullopt;
}

/// Runs `GoOn` on the paths where there is an element at that position.
const Value *Algorithm::unlessEnded(int64_t Position, const Value *AtEnd, Machine::Action GoOn) {
  const Term *HasMore = Terms.above(Length, Position);
  if (HasMore->isConstant() && Position <= budget::Elements)
    return HasMore->is(1) ? GoOn() : AtEnd;
  const Value *Further = Make.zero();
  auto Continue = [&] {
    if (Position < budget::InputItems) {
      Further = GoOn();
      return Make.zero();
    }
    constexpr llvm::StringLiteral Reason = "depends on more elements than are followed";
    if (llvm::any_of(Store.writes().drop_front(FirstWrite),
                     [&](const Object *Each) { return Each->Id < FirstId || Each->IsGlobal; })) {
      Store.forget(Made.Arguments.back(), Symbol::Untracked, Reason);
      Store.forgetEscaped(Symbol::Untracked, Reason, /*AndGlobals=*/true);
    }
    Further = Make.unknown(Symbol::Untracked, Make.describe(Made.Site), Reason, Run.readsOf(Made));
    return Make.zero();
  };
  Run.branch(HasMore, Continue, [&] { return Make.zero(); });
  // A sum that is zero for want of elements is no mistake in the source.
  const Term *Ends = Terms.negate(HasMore);
  bool IsEmptySum = Position == 0 && cast<NumberValue>(AtEnd)->Is->is(0);
  return Make.merge(IsEmptySum ? Terms.unary(Op::LoopEnds, Ends) : Ends, AtEnd, Further);
}

/// The position of the first element that is meant, or -1. Those after it are not looked at.
const Value *Algorithm::firstWhere(Test IsMeant, int64_t From) {
  return unlessEnded(From, Make.number(offset(-1)), [&] {
    return Run.branch(
        IsMeant(From), [&] { return Make.number(offset(From)); },
        [&] { return firstWhere(IsMeant, From + 1); });
  });
}

/// An iterator, a count or a truth value, as the function gives it.
const Value *Algorithm::answer(Test IsMeant) {
  if (Made.Name.ends_with("_of")) {
    const Term *IsAbsent = Terms.equals(Make.term(firstWhere(IsMeant), LongType), -1);
    return Make.number(Made.Name == "any_of" ? Terms.negate(IsAbsent) : IsAbsent);
  }
  if (Input)
    return nullptr;
  if (Made.Name.starts_with("count")) {
    const Term *Count = offset(0);
    for (int64_t Position = 0; Position < Length->Value; ++Position)
      Count = Terms.binary(Op::Add, Count, Terms.convert(IsMeant(Position), LongType));
    return Make.number(Count);
  }
  llvm::SmallVector<const Term *> Found(size_t(Length->Value), Terms.truth(false));
  firstWhere([&](int64_t Position) { return Found[Position] = IsMeant(Position); });
  const Term *Position = Length;
  for (size_t Each = Found.size(); Each-- > 0;)
    Position = Terms.select(Found[Each], offset(int64_t(Each)), Position);
  return Store.advance(First, Position);
}

const Value *Algorithm::searchByValue() {
  const ir::Type *Type = Made.Written[2]->Type;
  if (Element->number() && Type->number())
    return answer([&](int64_t Position) {
      return holds(
          Run.applyBinary(ir::Operator::Equal, Run.load(at(Position)), argument(2), Made.Site));
    });
  const Term *Wanted =
      isString(Element->Record) && !Input ? identityOfText(Run, argument(2), Type) : nullptr;
  llvm::SmallVector<const Term *> Texts;
  for (int64_t Position = 0; Wanted && Position < Length->Value; ++Position)
    Texts.push_back(identityOfText(Run, at(Position), Element));
  if (!Wanted || llvm::is_contained(Texts, nullptr))
    return nullptr;
  return answer([&](int64_t Position) { return Terms.binary(Op::Equal, Texts[Position], Wanted); });
}

const Value *Algorithm::searchByTest() {
  std::optional<Callback> Accepts = Callback::in(Run, Made, 2);
  if (!Accepts || Accepts->isOperator())
    return nullptr;
  bool IsNegated = isOneOf(Made.Name, {"all_of", "find_if_not"});
  return answer([&](int64_t Position) {
    const Term *Holds = holds((*Accepts)(at(Position)));
    return IsNegated ? Terms.negate(Holds) : Holds;
  });
}

/// In a sorted range, a search from the front finds what one by halves does.
const Value *Algorithm::searchSorted() {
  std::optional<Callback> IsLess = callbackOr(3, ir::Operator::Less);
  if (!IsLess)
    return nullptr;
  return answer([&](int64_t Position) {
    return Made.Name == "upper_bound" ? holds((*IsLess)({argument(2), at(Position)}))
                                      : Terms.negate(holds((*IsLess)({at(Position), argument(2)})));
  });
}

const Value *Algorithm::searchExtreme() {
  std::optional<Callback> IsLess = callbackOr(2, ir::Operator::Less);
  if (!IsLess || Input)
    return nullptr;
  if (Length->is(0))
    return First;
  const Term *Position = offset(0);
  const Value *Best = Run.load(at(Position));
  for (int64_t Next = 1; Next < Length->Value; ++Next) {
    const Value *Other = Run.load(at(Next));
    const Term *IsBetter =
        holds(Made.Name == "min_element" ? (*IsLess)({Other, Best}) : (*IsLess)({Best, Other}));
    Position = Terms.select(IsBetter, offset(Next), Position);
    Best = Make.merge(IsBetter, Other, Best);
  }
  return Store.advance(First, Position);
}

const Value *Algorithm::foldFrom(int64_t Position, const Value *Sum, const Callback &Combine) {
  return unlessEnded(Position, Sum, [&] {
    const Value *Next = Run.coerce(Run.load(Combine({Sum, at(Position)})), Made.Site->Type);
    return foldFrom(Position + 1, Next, Combine);
  });
}

const Value *Algorithm::accumulate() {
  bool HasStart = Made.Arguments.size() > 2;
  std::optional<Callback> Combine = callbackOr(HasStart ? 3 : 2, ir::Operator::Add);
  std::optional<NumberType> Type = Made.Site->Type->number();
  // `reduce` may take the elements in any order, and add them to each other first.
  bool DependsOnOrder = Made.Name == "reduce" && (!Type || Type->Floating || !Element->number() ||
                                                  Element->number()->Floating);
  if (!Combine || !Type || DependsOnOrder || (HasStart && !Made.Written[2]->Type->number()))
    return nullptr;
  return foldFrom(0, HasStart ? argument(2) : Make.integer(0, *Type), *Combine);
}

const Value *Algorithm::forEach() {
  std::optional<Callback> Visit = Callback::in(Run, Made, 2);
  if (!Visit || Visit->isOperator() || Input)
    return nullptr;
  for (int64_t Position = 0; Position < Length->Value; ++Position)
    (*Visit)(at(Position));
  return Store.load(Made.Arguments[2]);
}

const Value *Algorithm::transform() {
  std::optional<Callback> Convert = Callback::in(Run, Made, 3);
  const Value *Output = Run.load(Made.Arguments[2]);
  const ir::Type *Written = elementTypeOf(Made.Written[2]->Type);
  if (!Convert || Convert->isOperator() || Input || !isa<PointerValue>(Output) || !Written ||
      !Written->number())
    return nullptr;
  for (int64_t Position = 0; Position < Length->Value; ++Position)
    Run.store(Store.dereference(Output, offset(Position)),
              Run.coerce(Run.load((*Convert)(at(Position))), Written), Made.Site->At);
  return Store.advance(Output, Length);
}

/// Only constants, in a built-in order.
const Value *Algorithm::sort() {
  std::optional<Callback> IsLess = callbackOr(2, ir::Operator::Less);
  if (!IsLess || !IsLess->isOperator() || Input)
    return nullptr;
  llvm::SmallVector<const Value *> Sorted;
  for (int64_t Position = 0; Position < Length->Value; ++Position) {
    const Value *Next = Run.load(at(Position));
    if (!cast<NumberValue>(Next)->Is->isConstant())
      return nullptr;
    auto ComesAfter = [&](const Value *Each) { return holds((*IsLess)({Next, Each}))->is(1); };
    Sorted.insert(llvm::find_if(Sorted, ComesAfter), Next);
  }
  for (auto [Position, Each] : llvm::enumerate(Sorted))
    Store.store(Store.dereference(First, offset(int64_t(Position))), Each);
  return Make.zero();
}

const Value *Algorithm::run() {
  struct Kind {
    llvm::StringLiteral Name;
    size_t LeastArguments, MostArguments;
    const Value *(Algorithm::*Model)();
  };
  static constexpr Kind Kinds[] = {{"accumulate", 3, 4, &Algorithm::accumulate},
                                   {"all_of", 3, 3, &Algorithm::searchByTest},
                                   {"any_of", 3, 3, &Algorithm::searchByTest},
                                   {"count", 3, 3, &Algorithm::searchByValue},
                                   {"count_if", 3, 3, &Algorithm::searchByTest},
                                   {"find", 3, 3, &Algorithm::searchByValue},
                                   {"find_if", 3, 3, &Algorithm::searchByTest},
                                   {"find_if_not", 3, 3, &Algorithm::searchByTest},
                                   {"for_each", 3, 3, &Algorithm::forEach},
                                   {"lower_bound", 3, 4, &Algorithm::searchSorted},
                                   {"max_element", 2, 3, &Algorithm::searchExtreme},
                                   {"min_element", 2, 3, &Algorithm::searchExtreme},
                                   {"none_of", 3, 3, &Algorithm::searchByTest},
                                   {"reduce", 2, 4, &Algorithm::accumulate},
                                   {"sort", 2, 3, &Algorithm::sort},
                                   {"transform", 4, 4, &Algorithm::transform},
                                   {"upper_bound", 3, 4, &Algorithm::searchSorted}};
  for (const Kind &Each : Kinds)
    if (Each.Name == Made.Name && Each.LeastArguments <= Made.Arguments.size() &&
        Made.Arguments.size() <= Each.MostArguments)
      return findRange() ? (this->*Each.Model)() : nullptr;
  return nullptr;
}

/// `std::next`, `std::prev` and `std::distance`.
const Value *moveIterator(Machine &Run, const Call &Made) {
  if (Made.Arguments.size() != 2 || !elementTypeOf(Made.Written[0]->Type))
    return nullptr;
  const Value *From = Run.load(Made.Arguments[0]), *Second = Run.load(Made.Arguments[1]);
  if (!isa<PointerValue>(From))
    return nullptr;
  if (Made.Name == "distance")
    return Run.applyBinary(ir::Operator::Sub, Second, From, Made.Site);
  return Run.applyBinary(Made.Name == "next" ? ir::Operator::Add : ir::Operator::Sub, From, Second,
                         Made.Site);
}

} // namespace

const Value *callAlgorithm(Machine &Run, const Call &Made) {
  if (!Made.isResolved() || !Made.Callee->IsStandard || Made.Object || Run.isInKernel() ||
      Made.Arguments.size() != Made.Written.size())
    return nullptr;
  return isOneOf(Made.Name, {"distance", "next", "prev"}) ? moveIterator(Run, Made)
                                                          : Algorithm(Run, Made).run();
}

} // namespace launchlint
