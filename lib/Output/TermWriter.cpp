#include "Output/TermWriter.h"
#include "Model/Arithmetic.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace launchlint {
namespace {

/// A longer operand gets a name.
constexpr size_t LongestOperand = 60;

/// An operator, or the name of a function.
StringRef spellingOf(Op Operation) {
  static constexpr StringLiteral Spellings[] = {
      "",      "",    "",    "!",   "loopEnds", "floor", "ceil", "round", "sqrt", "log", "log2",
      "log10", "clz", "+",   "-",   "*",        "/",     "%",    "<<",    ">>",   "&",   "|",
      "^",     "min", "max", "pow", "==",       "<",     "&&",   "||",    "?"};
  static_assert(std::size(Spellings) == size_t(Op::Select) + 1);
  return Spellings[size_t(Operation)];
}

StringRef nameOf(DeviceProperty Property) {
  static constexpr StringLiteral Names[] = {"major",
                                            "minor",
                                            "warpSize",
                                            "maxThreadsPerBlock",
                                            "maxBlockX",
                                            "maxBlockY",
                                            "maxBlockZ",
                                            "maxGridX",
                                            "maxGridY",
                                            "maxGridZ",
                                            "maxThreadsPerSM",
                                            "maxBlocksPerSM",
                                            "registersPerBlock",
                                            "registersPerSM",
                                            "sharedPerBlock",
                                            "sharedPerBlockOptIn",
                                            "sharedPerSM",
                                            "sharedReservedPerBlock",
                                            "multiprocessors",
                                            "hasClusters"};
  static_assert(std::size(Names) == size_t(DeviceProperty::HasClusters) + 1);
  return Names[size_t(Property)];
}

StringRef nameOf(Symbol::Kind Origin) {
  static constexpr StringLiteral Names[] = {
      "input (parameter)", "input (external)", "opaque (untracked)",
      "opaque (unseen)",   "choice",           "status",
      "valid size",        "device property",  "thread index",
      "block index",       "block size",       "grid size",
      "kernel parameter"};
  static_assert(std::size(Names) == size_t(Symbol::KernelParameter) + 1);
  return Names[Origin];
}

std::string nameOf(NumberType Type) {
  if (Type == BoolType)
    return "bool";
  if (Type == TextType)
    return "text";
  if (Type == WideType)
    return "wide";
  return (Type.Floating ? "f" : Type.Signed ? "i" : "u") + utostr(Type.Bits);
}

} // namespace

std::string TermWriter::write(const Term *Root) {
  if (!Root)
    return "?";
  if (!Known.contains(Root))
    for (const Term *Each : subterms(Root))
      if (!Known.contains(Each)) {
        Written Made = compose(Each);
        Known[Each] = std::move(Made);
      }
  return Known[Root].Text;
}

const TermWriter::Written &TermWriter::part(const Term *Value) {
  Written &Part = Known.find(Value)->second;
  if (Part.Text.size() > LongestOperand) {
    std::string Name = "$" + utostr(++NamedParts);
    Legend.push_back(Name + " = " + Part.Text);
    Part = {Name};
  }
  return Part;
}

std::string TermWriter::operand(const Term *Value) {
  const Written &Part = part(Value);
  return Part.IsTight ? Part.Text : "(" + Part.Text + ")";
}

TermWriter::Written TermWriter::infix(const Term *Value, StringRef Operator) {
  Op Operation = Value->Operation;
  auto Side = [&](const Term *Operand) {
    bool IsChain = Operand->Operation == Operation && (Operation == Op::And || Operation == Op::Or);
    return IsChain ? part(Operand).Text : operand(Operand);
  };
  std::string Left = Side(Value->operand(0));
  return {Left + " " + Operator.str() + " " + Side(Value->operand(1)), /*IsTight=*/false};
}

std::string TermWriter::constant(const Term *Value) const {
  if (Value->Type == BoolType)
    return toStringRef(Value->is(1)).str();
  if (Value->Type == TextType)
    if (std::optional<StringRef> Text = Terms.textOf(Value->Value))
      return '"' + Text->str() + '"';
  return toText(Value->Value);
}

std::string TermWriter::introduce(const Term *Unknown) {
  const Symbol &Meaning = *Unknown->Unknown;
  if (Meaning.Origin == Symbol::Device)
    return "device." + nameOf(Meaning.Property).str();
  bool IsPlain = !Meaning.Name.empty() &&
                 all_of(Meaning.Name, [](char C) { return isAlnum(C) || C == '_' || C == '.'; });
  std::string Name = IsPlain ? Meaning.Name : "`" + Meaning.Name + "`";
  if (unsigned Count = ++Namesakes[Name]; Count > 1)
    Name += "#" + utostr(Count);

  std::string Line = Name + ": " + nameOf(Unknown->Type) + " " + nameOf(Meaning.Origin).str();
  if (Meaning.Least > Unknown->Type.min())
    Line += ", at least " + toText(Meaning.Least);
  if (Meaning.Most < Unknown->Type.max())
    Line += ", at most " + toText(Meaning.Most);
  if (Meaning.isOpaque() && !Meaning.Reason.empty())
    Line += "; it " + Meaning.Reason;
  Legend.push_back(std::move(Line));
  return Name;
}

TermWriter::Written TermWriter::compose(const Term *Value) {
  const Term *First = Value->operand(0);
  switch (Value->Operation) {
  case Op::Constant:
    return {constant(Value)};
  case Op::Symbol:
    return {introduce(Value)};
  case Op::Convert:
    return {nameOf(Value->Type) + "(" + part(First).Text + ")"};
  case Op::Not:
    if (First->Operation == Op::Equal)
      return infix(First, "!=");
    if (First->Operation == Op::Less && !First->operand(0)->Type.Floating)
      return infix(First, ">=");
    return {"!" + operand(First)};
  case Op::Select: {
    std::string Text = operand(First) + " ? ";
    Text += operand(Value->operand(1)) + " : ";
    return {Text + operand(Value->operand(2)), /*IsTight=*/false};
  }
  default:
    StringRef Spelling = spellingOf(Value->Operation);
    if (!isAlpha(Spelling.front()))
      return infix(Value, Spelling);
    SmallVector<std::string, 2> Arguments;
    for (const Term *Each : Value->operands())
      Arguments.push_back(part(Each).Text);
    return {Spelling.str() + "(" + join(Arguments, ", ") + ")"};
  }
}

} // namespace launchlint
