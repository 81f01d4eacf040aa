#include "Library/Options.h"
#include "Interpret/Budgets.h"

namespace launchlint {
namespace {

std::optional<StringRef> literalIn(const Value *Held) {
  const auto *Unknown = dyn_cast<UnknownValue>(Held);
  return Unknown ? Unknown->Text : std::nullopt;
}

} // namespace

const Value *Options::argument() {
  if (!Argument)
    Argument = Store.allocate(Make.unknown(Symbol::Unseen, "optarg", "is set by code out of sight"),
                              {.Name = "optarg", .IsGlobal = true});
  return Argument;
}

/// False unless the table is known up to its end.
bool Options::addLongOptions(const Value *Table, Enumerators &Into,
                             llvm::SmallVectorImpl<const Value *> &Flags) {
  for (unsigned Position = 0; isa<PointerValue>(Table) && Position < 4 * budget::Elements;
       ++Position) {
    const Value *Row = Store.load(Store.dereference(Table, Make.index(Position).Index));
    const Value *Name = Make.part(Row, {"name"}), *Flag = Make.part(Row, {"flag"});
    if (isa<ZeroValue>(Name))
      return true;
    const Term *Code = Make.term(Make.part(Row, {"val"}), IntType);
    std::optional<StringRef> Spelt = literalIn(Name);
    if (!Spelt || !Code->isConstant() || !isa<ZeroValue, PointerValue>(Flag))
      return false;
    Into.emplace_back(isa<ZeroValue>(Flag) ? Code->Value : 0, "--" + Spelt->str());
    Flags.push_back(Flag);
  }
  return false;
}

const Value *Options::call(const Call &Made) {
  bool IsLong = isOneOf(Made.Name, {"getopt_long", "getopt_long_only"});
  if ((!IsLong && Made.Name != "getopt") || !Made.isResolved() ||
      Made.Arguments.size() != (IsLong ? 5 : 3))
    return nullptr;
  const auto *Words = dyn_cast<UnknownValue>(Store.load(Made.Arguments[1]));
  std::optional<StringRef> Letters = literalIn(Store.load(Made.Arguments[2]));
  // With a leading `-`, each operand comes back as an option.
  if (!Words || !Symbol::isInput(Words->Origin) || !Letters || Letters->starts_with("-"))
    return nullptr;
  Enumerators Codes{{-1, "none"}, {'?', "an unknown one"}};
  Letters->consume_front("+");
  if (Letters->starts_with(":"))
    Codes.emplace_back(':', "one without its argument");
  for (char Letter : *Letters)
    if (Letter != ':')
      Codes.emplace_back(Letter, std::string{'-', Letter});
  llvm::SmallVector<const Value *> Written;
  if (IsLong && !addLongOptions(Store.load(Made.Arguments[3]), Codes, Written))
    return nullptr;
  if (IsLong)
    Written.push_back(Store.load(Made.Arguments[4]));
  llvm::sort(Codes);

  constexpr llvm::StringLiteral Reason = "comes from the command line";
  Symbol Meaning{.Origin = Symbol::External,
                 .Name = "the option",
                 .Reason = Reason.str(),
                 .Least = Codes.front().first,
                 .Most = Codes.back().first};
  Meaning.Named = Terms.keep(std::move(Codes));
  const Term *Code = Terms.symbol(std::move(Meaning), IntType);
  for (const Value *Each : Written)
    Store.forget(Each, Symbol::Untracked, Reason, Terms.keep(Lineage{.Value = Code}));
  Store.store(argument(), Make.unknown(Symbol::External, "optarg", Reason));
  // A loop over them is followed for two, as one option may set each side of a block.
  Make.FurthestItem = std::max<int64_t>(Make.FurthestItem, 1);
  return Make.number(Code);
}

} // namespace launchlint
