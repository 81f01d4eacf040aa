#include "Library/Texts.h"
#include "llvm/ADT/StringExtras.h"

// A string holds the literal or the unknown value that it was made from. Texts are compared through
// numbers of `TextType`.

namespace launchlint {

bool isString(const ir::Class *Class) {
  return Class && isOneOf(Class->Name, {"basic_string", "basic_string_view"}) &&
         !Class->Arguments->empty() && Class->Arguments->front().Type &&
         Class->Arguments->front().Type->IsChar;
}

namespace {

/// Marks an input that was compared with the name of an option.
constexpr Key NamedKey{"#option"};

bool isCString(const ir::Type *Type) {
  return (Type->is(ir::TypeKind::Pointer) && Type->Pointee->IsChar) ||
         (Type->is(ir::TypeKind::Array) && Type->Element->IsChar);
}

bool parsesNumber(StringRef Name) {
  return isOneOf(Name,
                 {"atof", "atoi", "atol", "atoll", "stod", "stof", "stoi", "stol", "stoll", "stoul",
                  "stoull", "strtod", "strtof", "strtol", "strtoll", "strtoul", "strtoull"});
}

class Texts : LibraryModel {
public:
  using LibraryModel::LibraryModel;

  const Value *call(const Call &Made);
  const Value *held(const Value *Given, bool IsCString);
  const Term *idOf(const Value *Text);

private:
  const Value *concatenate(const Value *Left, const Value *Right);
  const Value *argument(const Call &Made, size_t Position);
  const Value *viewOf(const UnknownValue *Text, const Key &Which);
  const Value *foldSearch(const Call &Made, const Value *Within, const Value *Wanted);
  const Term *lengthOf(const Value *Text);
  const Term *areEqual(const Value *Left, const Value *Right);
  const Value *compare(const Call &Made, const Value *Left, const Value *Right);
  const Value *compareUntyped(const Call &Made);
  const UnknownValue *tailOfInput(const Value *Pointer);
  const Value *parseNumber(const Call &Made);
  const Value *callMethod(const Call &Made, const ir::Function *Method);
};

/// The text that a string, or a pointer to characters, has now. Null if that is not followed.
const Value *Texts::held(const Value *Given, bool IsCString) {
  bool IsFollowed = true;
  const Value *Text = Make.map(Run.load(Given), [&](const Value *Each) {
    const auto *Unknown = dyn_cast<UnknownValue>(Each);
    if (isa<ZeroValue>(Each))
      return Make.text("");
    if (Unknown && !Unknown->Text && IsCString) {
      // From now on, a write through the pointer is seen.
      Store.dereference(Unknown);
      Each = Store.contentsOf(Unknown);
    }
    IsFollowed &= isa<UnknownValue>(Each);
    return Each;
  });
  return IsFollowed ? Text : nullptr;
}

const Value *Texts::argument(const Call &Made, size_t Position) {
  if (Position >= Made.Written.size() || Position >= Made.Arguments.size())
    return nullptr;
  return textIn(Run, Made.Arguments[Position], Made.Written[Position]->Type);
}

/// Null unless both are literals, or choices among some.
const Value *Texts::concatenate(const Value *Left, const Value *Right) {
  constexpr size_t Longest = 256;
  bool IsKnown = Left && Right;
  auto Join = [&](const Value *First) {
    return Make.map(Right, [&](const Value *Second) {
      std::optional<StringRef> A = cast<UnknownValue>(First)->Text,
                               B = cast<UnknownValue>(Second)->Text;
      IsKnown &= A && B && A->size() + B->size() <= Longest;
      return A && B && IsKnown ? Make.text((*A + *B).str()) : First;
    });
  };
  const Value *Joined = IsKnown ? Make.map(Left, Join) : nullptr;
  return IsKnown ? Joined : nullptr;
}

/// Which text it is, its number and its letters depend on each other, so only the one that is asked
/// for first is an input.
const Value *Texts::viewOf(const UnknownValue *Text, const Key &Which) {
  const std::array<Key, 5> Views{
      {{"#text"}, {"#integer"}, {"#real"}, Make.index(0), Make.index(1)}};
  auto WasAsked = [&](const Key &Each) { return Make.wasAsked(Text, Each); };
  if (!Symbol::isInput(Text->Origin) || WasAsked(Which))
    return Make.part(Text, Which);
  const Value *First = llvm::none_of(Views, WasAsked) ? Make.part(Text, Which) : nullptr;
  for (const Key &Each : Views)
    if (!WasAsked(Each))
      Make.settlePart(
          Text, Each,
          Make.unknown(Symbol::Untracked, Text->Name, "is read from a text", Make.stepOf(Text)));
  return First ? First : Make.part(Text, Which);
}

/// `find`, `strstr` and their kin on two literals.
const Value *Texts::foldSearch(const Call &Made, const Value *Within, const Value *Wanted) {
  const auto *A = dyn_cast_or_null<UnknownValue>(Within),
             *B = dyn_cast_or_null<UnknownValue>(Wanted);
  if (!A || !B || !A->Text || !B->Text)
    return nullptr;
  size_t At = A->Text->find(*B->Text);
  if (Made.Name == "strstr")
    return At == StringRef::npos ? Make.zero() : Make.text(A->Text->substr(At));
  if (Made.Name == "find")
    return Make.integer(At, SizeType);
  if (Made.Name == "starts_with")
    return Make.number(Terms.truth(At == 0));
  return Made.Name == "ends_with" ? Make.number(Terms.truth(A->Text->ends_with(*B->Text)))
                                  : nullptr;
}

const Term *Texts::idOf(const Value *Text) {
  if (const auto *Choice = dyn_cast<ChoiceValue>(Text))
    return Terms.select(Choice->Condition, idOf(Choice->Then), idOf(Choice->Else));
  const auto *Unknown = cast<UnknownValue>(Text);
  return Unknown->Text ? Terms.text(*Unknown->Text)
                       : Make.term(viewOf(Unknown, {"#text"}), TextType);
}

const Term *Texts::lengthOf(const Value *Text) {
  if (const auto *Choice = dyn_cast<ChoiceValue>(Text))
    return Terms.select(Choice->Condition, lengthOf(Choice->Then), lengthOf(Choice->Else));
  const auto *Unknown = cast<UnknownValue>(Text);
  if (Unknown->Text)
    return Terms.constant(Unknown->Text->size(), SizeType);
  // It is no input of its own, as it depends on which text this is.
  Key Which{"#length"};
  if (!isa<NumberValue>(Make.part(Unknown, Which)))
    Make.settlePart(
        Unknown, Which,
        Make.number(Terms.symbol(
            {.Name = Unknown->Name.str(),
             .Reason = "is a text whose length is not followed",
             .Least = 1,
             .Most = IntType.max(),
             .From = Terms.keep(Lineage{.Left = Make.stepOf(Unknown), .Value = idOf(Text)})},
            SizeType)));
  const Term *Length = Make.term(Make.part(Unknown, Which), SizeType);
  return Terms.select(areEqual(Text, Make.text("")), Terms.constant(0, SizeType), Length);
}

const Term *Texts::areEqual(const Value *Left, const Value *Right) {
  return Terms.binary(Op::Equal, idOf(Left), idOf(Right));
}

const Value *Texts::compare(const Call &Made, const Value *Left, const Value *Right) {
  if (!Left || !Right)
    return nullptr;
  const auto *A = dyn_cast<UnknownValue>(Left), *B = dyn_cast<UnknownValue>(Right);
  const Term *Count = Made.Name.starts_with("strn") && Made.Arguments.size() == 3
                          ? Make.term(Run.load(Made.Arguments[2]), SizeType)
                          : Terms.constant(SizeType.max(), SizeType);
  bool IgnoresCase = Made.Name.contains("case");
  if (A && A->Text && B && B->Text && Count->isConstant()) {
    StringRef First = A->Text->take_front(size_t(Count->Value));
    StringRef Second = B->Text->take_front(size_t(Count->Value));
    return Make.integer(IgnoresCase ? First.compare_insensitive(Second) : First.compare(Second));
  }
  auto Result = [&](Number Sign) { return Terms.constant(Sign, IntType); };
  const Value *Order = Make.unknown(Symbol::Untracked, Make.describe(Made.Site), "orders two texts",
                                    Run.readsOf(Made));
  // An option such as `--threads=64` is known by its name alone.
  bool IsOption = A && Symbol::isInput(A->Origin) && B && B->Text && B->Text->starts_with("-") &&
                  B->Text->ends_with("=") && Count->is(B->Text->size());
  if (IsOption)
    Make.settlePart(A, NamedKey, Make.zero());
  // Texts that differ may still agree in their beginnings, or but for their case.
  const Term *IfDifferent = IgnoresCase || (!Count->is(SizeType.max()) && !IsOption)
                                ? Make.term(Order, IntType)
                                : Terms.select(Make.truth(Order), Result(-1), Result(1));
  return Make.number(Terms.select(areEqual(Left, Right), Result(0), IfDifferent));
}

/// `each.name == wanted` in a generic lambda, where one side's value shows that it is a text.
const Value *Texts::compareUntyped(const Call &Made) {
  for (size_t Side : {0, 1}) {
    const auto *Untyped = dyn_cast<UnknownValue>(Run.load(Made.Arguments[Side]));
    const ir::Node *Typed = Made.Written[1 - Side];
    if (!Untyped || !Untyped->Text ||
        !(isString(Typed->Type->Record) || Typed->Op == ir::Opcode::Text))
      continue;
    if (const Value *Other = argument(Made, 1 - Side)) {
      const Term *Same = areEqual(Untyped, Other);
      return Make.number(Made.Site->Applies == ir::Operator::Equal ? Same : Terms.negate(Same));
    }
  }
  return nullptr;
}

/// The text at `argv[1] + 10`. Null unless that is an input which nothing has written.
const UnknownValue *Texts::tailOfInput(const Value *Pointer) {
  const auto *Into = dyn_cast<PointerValue>(Pointer);
  if (!Into || Into->To.Path.size() != 1)
    return nullptr;
  const auto *Whole = dyn_cast<UnknownValue>(Store.Now.read(Into->To.Root));
  const Term *Offset = Into->To.Path[0].Index;
  if (!Whole || !Symbol::isInput(Whole->Origin) || !Make.wasAsked(Whole, NamedKey) || !Offset ||
      !Offset->isConstant())
    return nullptr;
  std::string Skipped = " + " + std::to_string(int64_t(Offset->Value));
  Key Which{Make.keepText("#" + Skipped)};
  if (!Make.wasAsked(Whole, Which)) {
    UnknownValue *Tail =
        Make.unknown(Whole->Origin, Make.keepText(Whole->Name + Skipped), Whole->Reason);
    Tail->Whole = Whole;
    Make.settlePart(Whole, Which, Tail);
  }
  return cast<UnknownValue>(Make.part(Whole, Which));
}

const Value *Texts::parseNumber(const Call &Made) {
  std::optional<NumberType> Type = Run.numberTypeOf(Made.Site->Type);
  const auto *Text = dyn_cast_or_null<UnknownValue>(argument(Made, 0));
  if (!Text && !Made.Arguments.empty())
    Text = tailOfInput(Store.load(Made.Arguments[0]));
  auto Base = [&] { return Make.term(Run.load(Made.Arguments[2]), IntType); };
  if (!Type || !Text)
    return nullptr;
  const Value *Result = nullptr;
  if (int32_t Spelt = 0; Text->Text && (Made.Arguments.size() < 3 || Base()->is(10)) &&
                         llvm::to_integer(*Text->Text, Spelt, 10))
    Result = Make.integer(Spelt);
  else if (Symbol::isInput(Text->Origin))
    Result = viewOf(Text, {Type->Floating ? "#real" : "#integer"});
  if (Result && Made.Arguments.size() > 1)
    Store.forget(Run.load(Made.Arguments[1]), Symbol::Untracked, "is where a number ends",
                 Make.stepOf(Text));
  return Result ? Make.convert(Result, *Type) : nullptr;
}

const Value *Texts::callMethod(const Call &Made, const ir::Function *Method) {
  size_t Given = llvm::count_if(Made.Written, std::not_fn(&ir::Node::IsDefault));
  if (!isString(Method->owner()) || Given > 1)
    return nullptr;
  if (Method->IsConstructor)
    return Given == 0 ? Make.text("") : argument(Made, 0);
  if (Method->Operator == ir::Operator::Assign || Made.Name == "clear") {
    const Value *New = Given == 0 ? Make.text("") : argument(Made, 0);
    if (New)
      Run.store(Made.Object, New, Made.Site->At);
    return New ? Made.Object : nullptr;
  }
  const Value *Text = held(Made.Object, /*IsCString=*/false);
  if (!Text)
    return nullptr;
  if (Made.Name == "c_str" || Method->IsConversion)
    return Text;
  if (Made.Name == "append" || (Method->Operator == ir::Operator::Other && Given == 1)) {
    const Value *Longer = concatenate(Text, argument(Made, 0));
    if (Longer)
      Run.store(Made.Object, Longer, Made.Site->At);
    return Longer ? Made.Object : nullptr;
  }
  if (Made.Name == "empty")
    return Make.number(areEqual(Text, Make.text("")));
  if (isOneOf(Made.Name, {"size", "length"}))
    return Make.number(lengthOf(Text));
  return Made.Name == "compare" ? compare(Made, Text, argument(Made, 0))
                                : foldSearch(Made, Text, argument(Made, 0));
}

const Value *Texts::call(const Call &Made) {
  if (Run.isInKernel())
    return nullptr;
  if (!Made.Callee)
    return is(Made.Site, ir::Opcode::Binary) ? compareUntyped(Made) : nullptr;
  if (const ir::Function *Method = Made.method())
    return !Method->IsStatic && (Made.Object || Method->IsConstructor) ? callMethod(Made, Method)
                                                                       : nullptr;
  if (!Made.isResolved())
    return nullptr;
  if (parsesNumber(Made.Name))
    return parseNumber(Made);
  if (isOneOf(Made.Name, {"strcmp", "strncmp", "strcasecmp", "strncasecmp"}))
    return compare(Made, argument(Made, 0), argument(Made, 1));
  const Value *First = argument(Made, 0);
  if (!First)
    return nullptr;
  if (Made.Name == "strstr")
    return foldSearch(Made, First, argument(Made, 1));
  if (Made.Name == "strlen")
    return Make.number(lengthOf(First));
  StringRef Spelt = isa<UnknownValue>(First) ? cast<UnknownValue>(First)->Text.value_or("") : "";
  if (isOneOf(Made.Name, {"setenv", "unsetenv", "putenv", "_putenv_s"}))
    Run.SetEnvironment.insert(Spelt.split('=').first);
  if (Made.Name == "getenv" &&
      (Run.SetEnvironment.contains(Spelt) || Run.SetEnvironment.contains("")))
    return nullptr;
  if (Made.Name == "getenv" && Run.TrialGpus)
    return Run.TrialGpus == 1 ? Make.text("1") : Make.zero();
  if (const auto *Variable = dyn_cast<UnknownValue>(First);
      Made.Name == "getenv" && Variable && Variable->Text) {
    Key Setting{"#environment"};
    if (const auto *Known = cast<UnknownValue>(Make.part(Variable, Setting));
        !Symbol::isInput(Known->Origin))
      Make.settlePart(Variable, Setting,
                      Make.unknown(Symbol::External, Make.keepText("$" + *Variable->Text),
                                   "is an environment variable"));
    return Make.part(Variable, Setting);
  }
  ir::Operator Operator = Made.Callee->Operator;
  const Value *Second = argument(Made, 1);
  if (Operator == ir::Operator::Add && llvm::none_of(Made.Written, [](const ir::Node *Each) {
        return Each->IsXvalue && Each->Op != ir::Opcode::Temporary;
      }))
    return concatenate(First, Second);
  if (!Second || (Operator != ir::Operator::Equal && Operator != ir::Operator::Unequal))
    return nullptr;
  const Term *Same = areEqual(First, Second);
  return Make.number(Operator == ir::Operator::Equal ? Same : Terms.negate(Same));
}

} // namespace

const Value *textIn(Machine &Run, const Value *Given, const ir::Type *Type) {
  return isString(Type->Record) || isCString(Type) ? Texts(Run).held(Given, isCString(Type))
                                                   : nullptr;
}

const Term *identityOfText(Machine &Run, const Value *Given, const ir::Type *Type) {
  const Value *Text = textIn(Run, Given, Type);
  return Text ? Texts(Run).idOf(Text) : nullptr;
}

const Value *callText(Machine &Run, const Call &Made) { return Texts(Run).call(Made); }

} // namespace launchlint
