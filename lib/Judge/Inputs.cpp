#include "Judge/Inputs.h"
#include "Judge/Measures.h"
#include "Solver/Formula.h"
#include "Support/Text.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/raw_ostream.h"

namespace launchlint {
namespace {

constexpr size_t MaxInputsShown = 6;

/// `batch = 0` is no way past a test of `batch * rows`.
const Term *withPositiveFactors(TermPool &Terms, const Term *Goal,
                                llvm::ArrayRef<const Term *> Inputs) {
  Formula Nodes(Goal);
  llvm::SmallPtrSet<const Term *, 8> Products(llvm::from_range, Inputs);
  llvm::SmallVector<const Term *> Factors;
  for (unsigned At = 0; At < Nodes.size(); ++At) {
    const Term *Part = Nodes[At].Of;
    if ((Part->Operation != Op::Mul && stripConversions(Part) == Part) ||
        llvm::none_of(Part->operands(), [&](const Term *Each) { return Products.contains(Each); }))
      continue;
    Products.insert(Part);
    llvm::append_range(Factors, Part->operands());
  }
  llvm::SmallPtrSet<const Term *, 8> Seen(llvm::from_range, Inputs);
  while (!Factors.empty()) {
    const Term *Each = stripConversions(Factors.pop_back_val());
    if (!Seen.insert(Each).second)
      continue;
    if (Each->Operation == Op::Mul)
      llvm::append_range(Factors, Each->operands());
    else if (Each->Unknown && isCount(Each))
      Goal = Terms.both(Goal, Terms.above(Each, 0));
  }
  return Goal;
}

/// ` = 3`, ` != nullptr` or ` != "min"`.
std::string stateOf(const TermPool &Terms, const Term *Input, Number Value,
                    llvm::ArrayRef<const Term *> Tests) {
  if (Input->Unknown->IsAddress)
    return Value == 0 ? " = nullptr" : " != nullptr";
  if (Input->Type == TextType && !Terms.textOf(Value))
    for (const Term *Test : subterms(Tests))
      if (Test->Operation == Op::Equal && Test->operand(0) == Input &&
          Test->operand(1)->isConstant())
        return " != " + valueText(Terms, Input, Test->operand(1)->Value);
  return " = " + valueText(Terms, Input, Value);
}

/// Leaves out what only the branches read that its inputs do not take.
std::vector<const Term *> symbolsUsedBy(const Witness &Example,
                                        llvm::ArrayRef<const Term *> Values) {
  Formula Nodes(Values);
  std::vector<Computed> Results =
      Nodes.evaluate([&](unsigned Position) { return Example.ofSymbol(Nodes[Position].Of); });
  llvm::SmallPtrSet<const Term *, 32> Used(llvm::from_range, Values);
  for (unsigned Position = Nodes.size(); Position-- > 0;) {
    auto [Part, Operands] = Nodes[Position];
    if (!Used.contains(Part))
      continue;
    if (Part->Operation == Op::Select &&
        llvm::all_of(symbolsIn(Part->operand(0)),
                     [](const Term *Each) { return Each->Unknown->isInput(); }))
      Used.insert({Part->operand(0), Part->operand(Results[Operands[0]].Value != 0 ? 1 : 2)});
    else
      Used.insert_range(Part->operands());
  }
  std::vector<const Term *> Symbols = symbolsIn(Values);
  llvm::erase_if(Symbols, [&](const Term *Each) { return !Used.contains(Each); });
  return Symbols;
}

} // namespace

bool isCount(const Term *Unknown) {
  const Symbol &Meaning = *Unknown->Unknown;
  return Meaning.isInput() && !Meaning.Named && !Meaning.IsAddress && !Unknown->Type.Floating &&
         Unknown->Type != BoolType && Unknown->Type != TextType;
}

const Term *withPlausibleInputs(TermPool &Terms, const Term *Goal,
                                llvm::ArrayRef<const Term *> Inputs, const Term *Empty) {
  for (const Term *Input : Inputs)
    if (Input == Empty)
      Goal = Terms.both(Goal, Terms.equals(Input, 0));
    else if (Input->Unknown->isInput() && !Input->Unknown->Named && Input->Type != BoolType &&
             Input->Type != TextType)
      Goal = Terms.both(Goal, Terms.above(Input, 0));
  if (!Empty && !Inputs.empty() && Goal->HasProduct)
    Goal = withPositiveFactors(Terms, Goal, Inputs);
  return withMeasuresInStep(Terms, Goal, Inputs, Empty);
}

const Term *withEnumerators(TermPool &Terms, const Term *Goal) {
  for (const Term *Input : symbolsIn(Goal)) {
    const Enumerators *Named = Input->Unknown->Named;
    if (!Named)
      continue;
    // They are sorted, and mostly form one run.
    const Term *IsNamed = Terms.truth(false);
    for (size_t First = 0, Last = 0; First < Named->size(); First = ++Last) {
      while (Last + 1 < Named->size() && (*Named)[Last + 1].first <= (*Named)[Last].first + 1)
        ++Last;
      const Term *IsAbove = Terms.above(Input, (*Named)[First].first - 1);
      IsNamed = Terms.either(
          IsNamed, Terms.both(IsAbove, Terms.negate(Terms.above(Input, (*Named)[Last].first))));
    }
    Goal = Terms.both(Goal, IsNamed);
  }
  return Goal;
}

std::string valueText(const TermPool &Terms, const Term *Input, Number Value) {
  if (Input->Type == BoolType)
    return Value != 0 ? "true" : "false";
  if (Input->Type == TextType) {
    std::optional<llvm::StringRef> Text = Terms.textOf(Value);
    std::string Escaped;
    llvm::raw_string_ostream(Escaped).write_escaped(Text.value_or(""));
    return Text ? "\"" + Escaped + "\"" : "some other text";
  }
  if (const Enumerators *Named = Input->Unknown->Named)
    for (const auto &[Its, Name] : *Named)
      if (Its == Value)
        return Name;
  bool IsLetter = Input->Type == NumberType{8, true} && Value >= '0' && llvm::isAlnum(char(Value));
  return IsLetter ? std::string{'\'', char(Value), '\''} : toText(Value);
}

std::string inputsText(const TermPool &Terms, const Witness &Example,
                       llvm::ArrayRef<const Term *> Values) {
  std::vector<std::string> Shown;
  for (const Term *Input : symbolsUsedBy(Example, Values))
    if (Input->Unknown->isInput() && Shown.size() < MaxInputsShown)
      Shown.push_back(Input->Unknown->Name +
                      stateOf(Terms, Input, Example.ofSymbol(Input), Values));
  return listed(Shown);
}

} // namespace launchlint
