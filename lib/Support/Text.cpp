#include "Support/Text.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace launchlint {

std::string counted(int64_t Count, llvm::StringRef Noun) {
  return std::to_string(Count) + " " + Noun.str() + (Count == 1 ? "" : "s");
}

std::string percent(double Fraction) {
  std::string Text = llvm::formatv("{0:F1}", 100 * Fraction);
  llvm::StringRef Digits = Text;
  Digits.consume_back(".0");
  return Digits.str() + "%";
}

std::string listed(llvm::ArrayRef<std::string> Items) {
  if (Items.size() < 2)
    return llvm::join(Items, "");
  return llvm::join(Items.drop_back(), ", ") + " and " + Items.back();
}

static std::string toDepth(llvm::StringRef Name, int Deepest) {
  std::string Short;
  int Depth = 0;
  for (char Each : Name) {
    Depth -= Each == '>';
    if (Depth < Deepest)
      Short += Each;
    if (Each == '<' && ++Depth == Deepest)
      Short += "...";
  }
  return Short;
}

std::string withShortNames(llvm::StringRef Message) {
  constexpr size_t LongestName = 80;
  constexpr int DeepestShown = 3;
  llvm::SmallVector<llvm::StringRef> Pieces;
  Message.split(Pieces, '\'');
  std::string Text;
  for (llvm::StringRef Piece : Pieces) {
    std::string Short = Piece.str();
    for (int Depth = DeepestShown; Depth > 0 && Short.size() > LongestName && Piece.ends_with(">");
         --Depth)
      Short = toDepth(Piece, Depth);
    Text += Short + '\'';
  }
  Text.pop_back();
  return Text;
}

std::string suggestion(llvm::StringRef Typed, llvm::ArrayRef<std::string> Candidates,
                       const llvm::Twine &Otherwise) {
  const std::string *Best = nullptr;
  size_t BestDistance = std::max<size_t>(2, Typed.size() / 3) + 1;
  for (const std::string &Candidate : Candidates) {
    size_t Distance = Typed.edit_distance_insensitive(Candidate);
    if (Distance < BestDistance) {
      Best = &Candidate;
      BestDistance = Distance;
    }
  }
  return Best ? "; did you mean '" + *Best + "'?" : Otherwise.str();
}

} // namespace launchlint
