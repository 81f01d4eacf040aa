// From the ways in which people name a GPU to a product.

#include "Arch/Database.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace launchlint {
namespace {

/// What nvidia-smi and rocminfo print before a name.
constexpr StringRef Brands[] = {"nvidia", "amd", "instinct"};
/// Words that make another chip, so that leaving one out does not name the product.
constexpr StringRef Variants[] = {"ti", "super", "xt", "xtx", "d", "laptop", "sff"};
/// Sizes of memory and kinds of board, which leave the chip as it is, but in these brands.
constexpr StringRef Trim =
    "[- ]([0-9]+ ?GB?|HBM[0-9]e?|OAM|VF|(Max-Q )?(Workstation|Server) Edition)( |$)";
constexpr StringRef BrandsThatVary[] = {"GeForce", "Jetson"};

/// Letters and digits alone, in lower case.
std::string squeezed(StringRef Name) {
  std::string Result = Name.lower();
  std::erase_if(Result, [](char C) { return !isAlnum(C); });
  return Result;
}

enum class Match : uint8_t { None, OtherVariant, SomeWords, Whole };

/// Whether `Typed`, which is squeezed, consists of some of the product's words in their order.
Match matchOf(StringRef Typed, const Product &Card) {
  auto IsTyped = [&](StringRef Name) { return squeezed(Name) == Typed; };
  if (IsTyped(Card.Name) || any_of(Card.Aliases, IsTyped))
    return Match::Whole;
  Match Result = Match::SomeWords;
  for (StringRef Word : split(Card.Name, ' '))
    if (!Typed.consume_front(squeezed(Word)) && is_contained(Variants, squeezed(Word)))
      Result = Match::OtherVariant;
  return Typed.empty() ? Result : Match::None;
}

std::string quotedNames(ArrayRef<const Product *> Cards) {
  std::vector<std::string> Names;
  for (const Product *Card : Cards)
    Names.push_back("'" + Card->Name + "'");
  return join(Names, ", ");
}

/// The products that have a word like one of `Name`'s.
std::vector<const Product *> similarTo(StringRef Name, ArrayRef<Product> Products) {
  std::vector<const Product *> Similar;
  std::string Typed = squeezed(Name);
  for (const Product &Card : Products)
    if (any_of(split(Card.Name, ' '), [&](StringRef Word) {
          std::string Model = squeezed(Word);
          return Model.size() > 3 && isDigit(Model[2]) && isDigit(Model[3]) &&
                 (StringRef(Typed).contains(Model) || StringRef(Typed).edit_distance(Model) < 2);
        }))
      Similar.push_back(&Card);
  return Similar;
}

/// The products that a name fits best, and how well.
std::pair<Match, std::vector<const Product *>> bestMatches(StringRef Name,
                                                           ArrayRef<Product> Products) {
  std::string Squeezed = squeezed(Name);
  StringRef Typed = Squeezed;
  for (StringRef Brand : Brands)
    Typed.consume_front(Brand);

  Match Best = Match::OtherVariant;
  std::vector<const Product *> Candidates;
  for (const Product &Card : Products) {
    Match Found = std::max(Typed.empty() ? Match::None : matchOf(Typed, Card),
                           Squeezed.empty() ? Match::None : matchOf(Squeezed, Card));
    if (Found > Best) {
      Best = Found;
      Candidates.clear();
    }
    if (Found == Best)
      Candidates.push_back(&Card);
  }
  return {Best, Candidates};
}

/// "A100 PCIe" for "A100 80GB PCIe".
std::string withoutTrim(StringRef Name) {
  std::string Plain = Name.str();
  for (Regex Word(Trim, Regex::IgnoreCase); Word.match(Plain);)
    Plain = Word.sub(" ", Plain);
  return Plain;
}

} // namespace

Expected<Target> ArchDatabase::targetOfProduct(StringRef Name) const {
  auto [Best, Candidates] = bestMatches(Name, Products);
  auto Varies = [](const Product *Card) {
    return is_contained(BrandsThatVary, StringRef(Card->Name).split(' ').first);
  };
  if (Best == Match::OtherVariant)
    if (auto Plain = bestMatches(withoutTrim(Name), Products); none_of(Plain.second, Varies))
      std::tie(Best, Candidates) = std::move(Plain);
  if (Best == Match::OtherVariant) {
    if (Candidates.empty())
      Candidates = similarTo(Name, Products);
    return createStringError("unknown GPU '" + Name + "'; " +
                             (Candidates.empty()
                                  ? "'launchlint archs' lists the known ones"
                                  : "did you mean " + quotedNames(Candidates) + "?"));
  }
  // The last one, so that a user's file wins where it gives a name again.
  const Product &Card = *Candidates.back();
  if (Best != Match::Whole && any_of(Candidates, [&](const Product *Other) {
        return Other->ArchName != Card.ArchName || Other->Multiprocessors != Card.Multiprocessors;
      }))
    return createStringError("GPU '" + Name + "' is ambiguous; it could be " +
                             quotedNames(Candidates));
  return Target{.Limits = find(Card.ArchName),
                .Name = Card.ArchName,
                .Multiprocessors = Card.Multiprocessors,
                .Product = Card.Name};
}

} // namespace launchlint
