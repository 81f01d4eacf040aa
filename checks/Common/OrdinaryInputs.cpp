#include "Common/OrdinaryInputs.h"
#include "Judge/Inputs.h"
#include "Judge/StatedInputs.h"
#include "models/inputs.h"

using llvm::formatv;

namespace launchlint {
namespace {

/// Below the 1,048,560 rows that tiles of 16 allow, as nearly every two-dimensional launch has.
constexpr int64_t MostRows = 1'000'000;
/// The widest row that a block is expected to take whole: one `float` each still fits 48 KiB.
constexpr int64_t MostWidth = 8192;
/// Of all inputs multiplied.
constexpr int64_t MostElements = int64_t(1) << 30;
/// Lengths that no code takes for too short to matter: any, and one that rounds up.
constexpr int64_t UsualLength = 1024, ShortLength = 32;
constexpr int64_t MostOfFew = 64, MostChannels = 1024;

/// What the names of a value say about it. They can only make a failure remote.
struct Convention {
  std::optional<int64_t> Most;
  /// It is no size of the problem, so a failure needs another input that is.
  bool IsMinor = false;
  /// The caller picks it to suit the problem.
  bool IsSetting = false;

  void add(llvm::StringRef Whole) {
    llvm::StringRef Name = memberNameOf(Whole);
    // The words of `channels.size(0)` are about the tensor, and not about this size.
    if (Name.contains('(') && !models::ArgumentWords.matches(Name))
      return;
    auto Cap = [&](int64_t Value) { Most = std::min(Most.value_or(Value), Value); };
    IsSetting |= models::SettingWords.matches(Name) || models::DimensionNames.matches(Name);
    bool IsFew = models::FewWords.matches(Name) || models::ElementSizeEndings.matches(Name.lower());
    if (IsSetting || IsFew || models::ArgumentWords.matches(Whole)) {
      Cap(MostOfFew);
      IsMinor = true;
    } else if (models::ChannelWords.matches(Name)) {
      Cap(MostChannels);
      IsMinor = true;
    } else if (models::SideWords.matches(Name)) {
      Cap(MostWidth);
    }
  }
};

/// Whether the input, or a variable that holds it, has such a name.
bool isNamed(const Term *Value, const Launch &Call, const NameList &Words) {
  const Term *Input = stripConversions(Value);
  return Input->Unknown && (Words.matches(memberNameOf(Input->Unknown->Name)) ||
                            llvm::any_of(Call.Names, [&](const NamedValue &Each) {
                              return stripConversions(Each.Value) == Input &&
                                     Words.matches(Each.Name);
                            }));
}

/// `batch * heads`.
bool isMultipleOfBatch(const Term *Value, const Launch &Call) {
  Value = stripConversions(Value);
  return Value->Operation == Op::Mul && llvm::any_of(Value->operands(), [&](const Term *Factor) {
           return isNamed(Factor, Call, models::BatchWords) || isMultipleOfBatch(Factor, Call);
         });
}

/// In `grid_y = rows`, the grid is no choice of the caller's.
bool isBlockPerItem(const Term *Input, const Term *Size, Strain Kind) {
  const Symbol &Meaning = *Input->Unknown;
  llvm::StringRef Name = memberNameOf(Meaning.Name);
  return Kind == Strain::Grid && stripConversions(Size) == Input &&
         (Meaning.Shape ? Meaning.Axis == 0
                        : models::BatchWords.matches(Name) || models::ItemWords.matches(Name));
}

Convention conventionOf(const Term *Input, const Launch &Call, bool IsBlockPerItem) {
  Convention Found;
  Found.add(Input->Unknown->Name);
  for (const NamedValue &Each : Call.Names) {
    if (Each.Value != Input)
      continue;
    Convention Named;
    Named.add(Each.Name);
    if (!Named.IsSetting || !IsBlockPerItem)
      Found.add(Each.Name);
  }
  // What is neither a parameter nor a tensor's size was read from a file or the environment.
  Found.IsMinor |= Input->Unknown->Origin == Symbol::External && !Input->Unknown->Shape;
  return Found;
}

/// `(n + 255) / 256` or `ceil(n / 256.0) / 4`, which shows that the code is meant for any length.
bool roundsUp(const Term *Size) {
  return llvm::any_of(subterms(Size), [](const Term *Part) {
    if (Part->Operation != Op::Div && Part->Operation != Op::Shr)
      return false;
    const Term *Sum = stripConversions(Part->operand(0));
    return Sum->Operation == Op::Add || Sum->Operation == Op::Ceil ||
           (Sum->Operation == Op::Sub && stripConversions(Sum->operand(0))->Operation == Op::Add);
  });
}

bool dividesBy(const Term *Size, const Term *Input) {
  return llvm::any_of(subterms(Size), [&](const Term *Part) {
    return Part->Operation == Op::Div && stripConversions(Part->operand(1)) == Input;
  });
}

/// What counts as the input's size: `x.numel() / x.size(-1)` is a number of rows.
const Term *extentOf(const Term *Input, const Term *Size, const Path &Way) {
  unsigned Shape = Input->Unknown->Shape;
  if (!Shape || Input->Unknown->Axis)
    return Input;
  auto HasMeasure = [&](const Term *Value) {
    return llvm::any_of(symbolsIn(Value),
                        [&](const Term *Each) { return Each->Unknown->Shape == Shape; });
  };
  // A size that the path fixes has been replaced by its value.
  auto WasMeasure = [&](const Term *Value) {
    return Value->isConstant() && llvm::any_of(atomsOf(Way.Condition), [&](const auto &Each) {
             auto [Test, Outcome] = Each;
             return Outcome && Test->Operation == Op::Equal && Test->operand(1)->is(Value->Value) &&
                    HasMeasure(Test->operand(0));
           });
  };
  for (const Term *Part : subterms(Size))
    if (Part->Operation == Op::Div && stripConversions(Part->operand(0)) == Input &&
        (HasMeasure(Part->operand(1)) || WasMeasure(Part->operand(1))))
      return Part;
  return Input;
}

/// A block that is simply an input is its caller's choice; one with a clamp is the code's own.
bool hasClamp(const Term *Size) {
  return llvm::any_of(subterms(Size), [](const Term *Part) {
    return Part->Operation == Op::Min &&
           llvm::any_of(Part->operands(), [](const Term *Each) { return symbolsIn(Each).empty(); });
  });
}

/// `bytes <= budget`: whatever the other input is called, the caller gives it as the limit.
bool hasCallersLimit(const Term *Size, const Term *Condition) {
  Size = stripConversions(Size);
  return !Size->Unknown && llvm::any_of(atomsOf(Condition), [&](const auto &Each) {
    auto [Test, Outcome] = Each;
    if (Test->Operation != Op::Less)
      return false;
    const Term *Limit = stripConversions(Test->operand(Outcome));
    return stripConversions(Test->operand(!Outcome)) == Size && Limit->Unknown && isCount(Limit) &&
           !shareSymbols(Limit, Size);
  });
}

} // namespace

llvm::StringRef uncheckedTwinOf(Strain Kind) {
  switch (Kind) {
  case Strain::Grid:
    return "launch-unchecked-grid";
  case Strain::Block:
    return "launch-unchecked-block";
  case Strain::SharedMemory:
    return "launch-unchecked-shared-memory";
  case Strain::ZeroDimension:
    return "launch-unchecked-empty-grid";
  case Strain::None:
    break;
  }
  return "";
}

const Term *ordinaryProblem(const CheckContext &Context, const Launch &Call, const Path &Way,
                            const Term *Size, Strain Kind) {
  TermPool &Terms = Context.terms();
  std::vector<const Term *> InSize = symbolsIn(Size);
  llvm::erase_if(InSize, std::not_fn(isCount));
  if (InSize.empty() || (Kind == Strain::Block && !hasClamp(Size)) ||
      (Kind == Strain::ZeroDimension ? InSize.size() > 1 : hasCallersLimit(Size, Way.Relevant)))
    return nullptr;

  auto Stated = statedValuesOf(Call, Context.Settings.Inputs);
  auto IsStated = [&](const Term *Value) {
    return llvm::any_of(Stated,
                        [&](auto &Each) { return Each.first == Value && Each.second->Most; });
  };
  const Term *Usual = Terms.truth(true), *Elements = Terms.constant(1, WideType);
  auto Cap = [&](const Term *Value, int64_t Most) {
    Usual = Terms.both(Usual, Terms.negate(Terms.above(Value, Most)));
  };
  bool HasProblemSize = false;
  for (const Term *Input : symbolsIn({Size, Way.Relevant})) {
    if (!isCount(Input))
      continue;
    Convention Named = IsStated(Input)
                           ? Convention()
                           : conventionOf(Input, Call, isBlockPerItem(Input, Size, Kind));
    if (!llvm::is_contained(InSize, Input)) {
      // A limit that the caller sets, as in `if (n < limit)`.
      if (Named.IsMinor && Named.Most)
        Cap(Input, MostWidth);
      continue;
    }
    // A failure at its smallest value says little, since callers raise it with the problem.
    if (Named.IsSetting || (Named.IsMinor && dividesBy(Size, Input)))
      return nullptr;
    HasProblemSize |= !Named.IsMinor;
    const Term *Extent = extentOf(Input, Size, Way);
    if (!IsStated(Input))
      Cap(Extent, Named.Most.value_or(Kind == Strain::Grid ? MostRows : MostWidth));
    Elements = Terms.binary(Op::Min, Terms.product({Elements, Extent}),
                            Terms.constant(MostElements + 1, WideType));
  }
  for (const NamedValue &Each : Call.Names) {
    Convention Named;
    Named.add(Each.Name);
    // A variable that is named like a setting of the launch holds the very size in question.
    if (!Each.Value->Unknown && !IsStated(Each.Value) && Named.Most && !Named.IsSetting &&
        !(Kind == Strain::Grid && isMultipleOfBatch(Each.Value, Call)))
      Cap(Each.Value, *Named.Most);
  }
  if (InSize.size() > 1)
    Cap(Elements, MostElements);
  if (Kind == Strain::ZeroDimension)
    Usual = Terms.both(Usual, Terms.above(extentOf(InSize[0], Size, Way),
                                          (roundsUp(Size) ? ShortLength : UsualLength) - 1));
  return HasProblemSize ? Usual : nullptr;
}

void explainOrdinary(Draft &Made, const Launch &Call) {
  auto KeyOf = [](const Location &At) { return formatv("{0}:{1}", At.File, At.Line).str(); };
  Made.Twin = uncheckedTwinOf(Made.Ordinary);
  Made.Causes = {KeyOf(Made.Where)};
  auto AddPlace = [&](const Term *Size, const Location &SetAt) {
    if (SetAt && !Size->isConstant() && llvm::is_contained(Made.Claimed.Sizes, Size))
      Made.Causes.push_back(KeyOf(SetAt));
  };
  AddPlace(Call.Shared, Call.SharedSetAt);
  for (const Shape *Set : {&Call.Grid, &Call.Block})
    for (auto [Size, SetAt] : llvm::zip(Set->Dim, Set->SetAt))
      AddPlace(Size, SetAt);

  const Witness &Example = Made.Proven->Inputs;
  std::vector<const Term *> Inputs = symbolsIn(Made.Claimed.Quoted);
  const Term *Largest = *llvm::max_element(Inputs, [&](const Term *A, const Term *B) {
    return Example.ofSymbol(A) < Example.ofSymbol(B);
  });
  const std::string &Name = Largest->Unknown->Name;
  Made.Causes.push_back(KeyOf(Call.EntryAt) + " " + Name);
  Made.note(Call.EntryAt ? Call.EntryAt : Made.Where,
            formatv("if no caller passes such a value of '{0}', test for that, or give its range "
                    "under 'inputs' in .launchlint.yaml",
                    Name));
}

} // namespace launchlint
