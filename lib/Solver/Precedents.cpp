#include "Solver/Precedents.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/xxhash.h"

namespace launchlint {
namespace {

llvm::SmallVector<const Term **> termsIn(std::vector<Path> &Ways) {
  llvm::SmallVector<const Term **> Slots;
  for (Path &Way : Ways) {
    llvm::append_values(Slots, &Way.Condition, &Way.Relevant);
    for (const Term *&Value : llvm::concat<const Term *>(Way.Values, Way.Unfolded))
      Slots.push_back(&Value);
  }
  return Slots;
}

} // namespace

auto Precedents::formOf(llvm::ArrayRef<const Term *> Roots) -> std::pair<Form, Symbols> {
  Formula Nodes(Roots);
  Symbols Found;
  llvm::SmallVector<uint64_t, 512> Words{Nodes.size()};
  auto AddNumber = [&](Number Value) { Words.append({Value.key().first, Value.key().second}); };
  for (unsigned Position = 0; Position < Nodes.size(); ++Position) {
    const auto &[Part, Operands] = Nodes[Position];
    auto [Bits, Signed, Floating] = Part->Type;
    Words.push_back(uint64_t(Part->Operation) << 32 | uint64_t(Part->Origins) << 16 | Bits << 2 |
                    Signed << 1 | int(Floating));
    if (Part->Unknown) {
      Found.push_back(Part);
      AddNumber(Part->Unknown->Least);
      AddNumber(Part->Unknown->Most);
    } else if (Part->isConstant()) {
      AddNumber(Part->Value);
    } else {
      llvm::append_range(Words, Operands);
    }
  }
  for (const Term *Root : Roots)
    Words.push_back(Nodes.positionOf(Root));
  auto [Low, High] =
      llvm::xxh3_128bits({reinterpret_cast<const uint8_t *>(Words.data()), Words.size_in_bytes()});
  return {Form(Low, High), std::move(Found)};
}

std::optional<Witness> Precedents::witness(const Term *Condition, Overflow Policy) {
  auto [Key, Own] = formOf(Condition);
  auto [Entry, IsNew] = Witnesses.try_emplace({Key, Policy}, Own, std::nullopt);
  auto &[Theirs, Earlier] = Entry->second;
  if (IsNew)
    Earlier = searchWitness(Condition, Policy);
  if (IsNew || !Earlier)
    return Earlier;
  Witness Renamed;
  for (auto [Old, New] : llvm::zip_equal(Theirs, Own))
    Renamed.Values[New] = Earlier->ofSymbol(Old);
  return Renamed;
}

std::vector<Path> Precedents::paths(const Term *Condition, llvm::ArrayRef<const Term *> Values) {
  llvm::SmallVector<const Term *> Roots(Values);
  Roots.push_back(Condition);
  auto [Key, Own] = formOf(Roots);
  auto [Entry, IsNew] = Paths.try_emplace(Key, Own, std::vector<Path>());
  auto &[Theirs, Earlier] = Entry->second;
  if (IsNew)
    return Earlier = splitIntoPaths(Terms, Condition, Values);

  llvm::SmallDenseMap<const Term *, const Term *, 32> NewFor;
  for (auto [Old, New] : llvm::zip_equal(Theirs, Own))
    NewFor[Old] = New;
  std::vector<Path> Ways = Earlier;
  llvm::SmallVector<const Term **> Slots = termsIn(Ways);
  Formula Nodes(llvm::to_vector(llvm::make_pointee_range(Slots)));
  std::vector<const Term *> Renamed =
      Nodes.rewrite(Terms, [&](unsigned Position) { return NewFor.lookup(Nodes[Position].Of); });
  for (const Term **Slot : Slots)
    *Slot = Renamed[Nodes.positionOf(*Slot)];
  return Ways;
}

} // namespace launchlint
