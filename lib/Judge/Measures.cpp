#include "Judge/Measures.h"
#include "Judge/Inputs.h"
#include "models/measures.h"
#include "llvm/ADT/StringExtras.h"
#include <map>

using llvm::StringRef;

namespace launchlint {
namespace {

/// What is measured: a `Symbol::Shape`, or else an object by its name.
using Measured = std::pair<unsigned, StringRef>;

struct Measure {
  const Term *Is;
  Measured Of;
  /// The number of elements has none.
  std::optional<int> Axis;
};

/// Beyond those that are asked for by number, as an image's sides may be any two of them.
constexpr int HeightAxis = 100, WidthAxis = 101;

/// The last step of a name such as `x->dims()[2]`.
struct Member {
  StringRef Owner;
  /// In lower case, and with no underscore or `m_`. Empty if the step has another form.
  std::string Word;
  std::optional<int> Index;

  explicit Member(StringRef Name) {
    // An axis that is not known may be any, as one that is counted from the end may.
    if (Name.consume_back("[...]"))
      Index = -1;
    size_t Last = Name.find_last_of(".>");
    if (Last == StringRef::npos)
      return;
    Owner = Name.take_front(Last).rtrim('-');
    StringRef Step = Name.drop_front(Last + 1);
    Step.consume_front("m_");
    StringRef Spelt = Step.take_front(Step.find_first_of("(["));
    if (StringRef Digits = Step.drop_front(Spelt.size()).trim("()[]");
        !Digits.empty() && Digits.getAsInteger(10, Index.emplace()))
      return;
    Word = Spelt.lower();
    llvm::erase(Word, '_');
  }

  bool listsSizes() const { return !Index && models::SizeListNames.matches(Word); }
};

/// The object whose number of axes the symbol may be, as `x.shape().size()` is.
std::optional<Measured> ownerOfRank(const Term *Unknown) {
  if (!isCount(Unknown))
    return std::nullopt;
  Member Last(Unknown->Unknown->Name), Before(Last.Owner);
  return Last.Word == "size" && !Last.Index && Before.listsSizes()
             ? std::optional(Measured(0, Before.Owner))
             : std::nullopt;
}

/// Only PyTorch's measures are known as such. The others are guessed, which only rules out values.
std::optional<Measure> measureOf(const Term *Unknown) {
  const Symbol &Meaning = *Unknown->Unknown;
  if (Meaning.Shape)
    return Measure{Unknown, {Meaning.Shape, ""}, Meaning.Axis};
  if (!isCount(Unknown))
    return std::nullopt;
  Member Last(Meaning.Name), Before(Last.Owner);
  bool IsOfList = Before.listsSizes();
  auto Along = [&](std::optional<int> Axis) {
    return Measure{Unknown, {0, IsOfList ? Before.Owner : Last.Owner}, Axis};
  };
  if (Last.Index)
    return models::SizeListNames.matches(Last.Word) || models::AxisNames.matches(Last.Word)
               ? std::optional(Along(Last.Index))
               : std::nullopt;
  if (models::RowCountNames.matches(Last.Word))
    return Along(0);
  if (models::ColumnCountNames.matches(Last.Word))
    return Along(1);
  if (Last.Word == "height")
    return Along(IsOfList ? 0 : HeightAxis);
  if (Last.Word == "width")
    return Along(IsOfList ? 1 : WidthAxis);
  if (models::ElementCountNames.matches(Last.Word) && !ownerOfRank(Unknown))
    return Along(std::nullopt);
  return std::nullopt;
}

std::vector<Measure> measuresAmong(llvm::ArrayRef<const Term *> Symbols) {
  std::vector<Measure> Found;
  for (const Term *Each : Symbols)
    if (std::optional<Measure> Its = measureOf(Each))
      Found.push_back(*Its);
  return Found;
}

/// The object whose sizes the value may list, as `x.shape()` does.
std::optional<Measured> ownerOfList(const Term *Value) {
  const Symbol *Meaning = stripConversions(Value)->Unknown;
  if (!Meaning || !Meaning->isInput() || Meaning->Shape)
    return std::nullopt;
  Member Last(Meaning->Name);
  return Last.listsSizes() && !ownerOfRank(stripConversions(Value))
             ? std::optional(Measured(0, Last.Owner))
             : std::nullopt;
}

/// Whether it is a stride that, in the usual layout, is a multiple of the size.
bool spans(const Symbol &Stride, const Measure &Size) {
  if (!Stride.StrideOf || Stride.StrideOf != Size.Of.first || !Stride.Axis || !Size.Axis)
    return false;
  return (*Stride.Axis < 0) == (*Size.Axis < 0) ? *Stride.Axis < *Size.Axis
         : *Size.Axis < 0                       ? *Stride.Axis == 0
                                                : *Stride.Axis < -1 && *Size.Axis > 0;
}

class Relations {
public:
  Relations(TermPool &Terms, const Term *Goal, std::vector<Measure> Inputs)
      : Terms(Terms), Goal(Goal), Symbols(symbolsIn(Goal)), Tested(measuresAmong(Symbols)),
        Inputs(std::move(Inputs)) {}

  const Term *inStep(bool MayBeEmpty) {
    followComparedLists();
    // Having no elements is no way past a test.
    for (const Measure &Each : Tested) {
      if (MayBeEmpty || !hasInput(Each.Of))
        continue;
      require(Terms.above(Each.Is, 0));
      if (!Each.Axis)
        coverSizes(Each);
    }
    for (const Measure &Each : Tested)
      if (hasInput(Each.Of) || (Each.Of.first && !Each.Axis))
        relate(Each);
    return Goal;
  }

private:
  static bool isAmong(llvm::ArrayRef<Measure> Some, const Measure &Wanted) {
    return llvm::any_of(Some, [&](const Measure &Each) { return Each.Is == Wanted.Is; });
  }
  bool hasInput(const Measured &Object) const {
    return llvm::any_of(Inputs, [&](const Measure &Each) { return Each.Of == Object; });
  }
  const Term *wide(const Measure &Which) { return Terms.convert(Which.Is, LongType); }
  void require(const Term *Condition) { Goal = Terms.both(Goal, Condition); }

  /// Objects whose lists of sizes are compared keep one shape. A list that equals something opaque
  /// may hold any sizes, so no witness relies on that.
  void followComparedLists() {
    if (llvm::none_of(Symbols, [](const Term *Each) { return ownerOfList(Each).has_value(); }))
      return;
    std::vector<std::pair<Measured, Measured>> Merged;
    auto Current = [&](Measured Object) {
      for (const auto &[From, To] : Merged)
        Object = Object == From ? To : Object;
      return Object;
    };
    std::vector<std::pair<Measured, const Term *>> WithOpaque;
    for (const Term *Test : subterms(Goal)) {
      if (Test->Operation != Op::Equal)
        continue;
      std::optional<Measured> Left = ownerOfList(Test->operand(0));
      std::optional<Measured> Right = ownerOfList(Test->operand(1));
      if (Left && Right)
        Merged.emplace_back(Current(*Left), Current(*Right));
      else if ((Left || Right) && Test->dependsOnOpaque())
        WithOpaque.emplace_back(Left ? *Left : *Right, Test);
    }
    for (Measure &Each : llvm::concat<Measure>(Tested, Inputs))
      Each.Of = Current(Each.Of);
    for (const auto &[Object, Test] : WithOpaque)
      if (llvm::any_of(
              Inputs, [&](const Measure &Each) { return Each.Axis && Each.Of == Current(Object); }))
        require(Terms.negate(Test));
  }

  void coverSizes(const Measure &Count) {
    std::map<int, Measure> ByAxis;
    for (const Measure &Each : Tested)
      if (Each.Of == Count.Of && Each.Axis)
        ByAxis.try_emplace(*Each.Axis, Each);
    if (ByAxis.size() < 2)
      return;
    // A quotient of the count, such as `numel() / size(-1)`, counts what lies along other axes.
    bool AreApart = isDivided(Count.Is);
    llvm::SmallVector<const Term *> Factors;
    for (const auto &[Axis, Size] : ByAxis) {
      const Term *Repeats = Terms.truth(false);
      for (const auto &[Other, OtherSize] : ByAxis)
        if (Axis < 0 && Other >= 0 && !AreApart)
          Repeats = Terms.either(Repeats, isSameAxis(Size, OtherSize));
      Factors.push_back(Terms.select(Repeats, Terms.constant(1, LongType), wide(Size)));
    }
    const Term *Product = Terms.product(Factors), *All = Terms.convert(Count.Is, Product->Type);
    // Code that tests the first size and others, but not the rank, may know that there are no more.
    if (isAmong(Inputs, Count) && ByAxis.contains(0) && !rankOf(Count.Of))
      return require(Terms.binary(Op::Equal, All, Product));
    require(Terms.negate(Terms.binary(Op::Less, All, Product)));
    require(Terms.equals(Terms.binary(Op::Rem, All, Product), 0));
  }

  /// Null unless the object is PyTorch's and the goal tests its number of axes.
  const Term *rankOf(const Measured &Object) const {
    auto Found = llvm::find_if(
        Symbols, [&](const Term *Each) { return Each->Unknown->RankOf == Object.first; });
    return Object.first && Found != Symbols.end() ? *Found : nullptr;
  }

  /// Whether a witness takes two sizes of one object for the same. Unless the rank is tested,
  /// `size(-1)` is each size that it could be in a tensor of at least two axes.
  const Term *isSameAxis(const Measure &A, const Measure &B) {
    if ((*A.Axis < 0) == (*B.Axis < 0) || !A.Of.first)
      return Terms.truth(A.Axis == B.Axis || (*A.Axis < 0) != (*B.Axis < 0));
    int Needed = std::abs(*A.Axis - *B.Axis), Least = 2;
    if (const Term *Rank = rankOf(A.Of))
      return Terms.equals(Rank, Needed);
    for (const Measure &Each : Tested)
      if (Each.Of == A.Of && Each.Axis)
        Least = std::max(Least, *Each.Axis < 0 ? -*Each.Axis : *Each.Axis + 1);
    return Terms.truth(Needed >= Least);
  }

  bool isDivided(const Term *Value) const {
    return llvm::any_of(subterms(Goal), [&](const Term *Part) {
      return Part->Operation == Op::Div && stripConversions(Part->operand(0)) == Value &&
             !Part->operand(1)->isConstant();
    });
  }

  /// Whether the goal compares a stride with 1 or 0, as code does that takes another layout.
  bool isInnermost(const Term *Stride) const {
    return llvm::any_of(subterms(Goal), [&](const Term *Part) {
      return Part->Operation == Op::Equal && stripConversions(Part->operand(0)) == Stride &&
             (Part->operand(1)->is(0) || Part->operand(1)->is(1));
    });
  }

  void relate(const Measure &One) {
    for (const Measure &Other : Tested)
      if (Other.Of == One.Of && (hasInput(One.Of) ? Other.Is->Id > One.Is->Id : Other.Is != One.Is))
        require(relationOf(One, Other));
    if (const Term *Rank = One.Axis ? nullptr : rankOf(One.Of))
      require(relationToRank(One, Rank));
    for (const Term *Each : Symbols)
      if (spans(*Each->Unknown, One) && !isInnermost(Each))
        require(Terms.negate(Terms.binary(Op::Less, Each, wide(One))));
    if (!One.Of.first && One.Axis >= 0 && One.Axis < HeightAxis)
      for (const Term *Each : Symbols)
        if (ownerOfRank(Each) == One.Of)
          require(Terms.above(Each, *One.Axis));
  }

  const Term *relationOf(const Measure &A, const Measure &B) {
    if (A.Axis.has_value() == B.Axis.has_value())
      return Terms.either(A.Axis ? Terms.negate(isSameAxis(A, B)) : Terms.truth(false),
                          Terms.binary(Op::Equal, wide(A), wide(B)));
    const Term *Size = wide(A.Axis ? A : B), *Count = wide(A.Axis ? B : A);
    const Term *Divisor = Terms.binary(Op::Max, Size, Terms.constant(1, Size->Type));
    // The remainder implies the order, but narrows no range in the search for a witness.
    const Term *Fits =
        Terms.both(Terms.above(Size, 0), Terms.negate(Terms.binary(Op::Less, Count, Size)));
    return Terms.both(Terms.equals(Terms.binary(Op::Rem, Count, Divisor), 0),
                      Terms.either(Fits, Terms.equals(Count, 0)));
  }

  /// If a tensor has only the axes whose sizes are tested, `Count` is their product.
  const Term *relationToRank(const Measure &Count, const Term *Rank) {
    llvm::SmallVector<Measure> Sizes;
    llvm::copy_if(Tested, std::back_inserter(Sizes),
                  [&](const Measure &Each) { return Each.Of == Count.Of && Each.Axis; });
    const Term *Holds = Terms.either(Terms.above(Rank, 0), Terms.equals(Count.Is, 1));
    for (int Axes = 1; Axes <= int(Sizes.size()); ++Axes) {
      std::map<int, const Term *> ByAxis;
      for (const Measure &Size : Sizes)
        if (*Size.Axis < Axes && *Size.Axis >= -Axes)
          ByAxis[(*Size.Axis + Axes) % Axes] = Size.Is;
      if (int(ByAxis.size()) < Axes)
        continue;
      const Term *Product = Terms.product(llvm::to_vector(llvm::make_second_range(ByAxis)));
      const Term *IsProduct =
          Terms.binary(Op::Equal, Terms.convert(Count.Is, Product->Type), Product);
      Holds = Terms.both(Holds, Terms.either(Terms.negate(Terms.equals(Rank, Axes)), IsProduct));
    }
    return Holds;
  }

  TermPool &Terms;
  const Term *Goal;
  std::vector<const Term *> Symbols;
  std::vector<Measure> Tested, Inputs;
};

} // namespace

bool isMeasure(const Term *Unknown) { return measureOf(Unknown).has_value(); }

bool mayLimitEachOther(llvm::ArrayRef<const Term *> Few, llvm::ArrayRef<const Term *> Others) {
  std::vector<Measure> Measures = measuresAmong(Few);
  return !Measures.empty() && llvm::any_of(measuresAmong(Others), [&](const Measure &Other) {
    return llvm::any_of(Measures, [&](const Measure &One) {
      return One.Of == Other.Of && (!One.Axis || !Other.Axis || One.Axis == Other.Axis);
    });
  });
}

const Term *withMeasuresInStep(TermPool &Terms, const Term *Goal,
                               llvm::ArrayRef<const Term *> Inputs, bool MayBeEmpty) {
  std::vector<Measure> Measures = measuresAmong(Inputs);
  // Another input may be compared with a measure of PyTorch's, all of which are external.
  if (Measures.empty() && (Inputs.empty() || !Goal->dependsOn(Symbol::External)))
    return Goal;
  return Relations(Terms, Goal, std::move(Measures)).inStep(MayBeEmpty);
}

} // namespace launchlint
