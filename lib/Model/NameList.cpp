#include "Model/NameList.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace launchlint {

bool hasWord(StringRef Name, ArrayRef<StringLiteral> Words) {
  auto Run = [&](size_t From, auto Holds) {
    return size_t(std::find_if_not(Name.begin() + From, Name.end(), Holds) - Name.begin()) - From;
  };
  while (!(Name = Name.drop_front(Run(0, [](char C) { return !isAlpha(C); }))).empty()) {
    size_t Capitals = Run(0, [](char C) { return isUpper(C); });
    size_t Small = Run(Capitals, [](char C) { return isLower(C); });
    // In `CUDAError`, the last capital begins the next word; in `SMs` it does not.
    size_t Length = Capitals > 1 && Small > 1 ? Capitals - 1 : Capitals + Small;
    StringRef Word = Name.take_front(Length);
    auto IsWord = [&, Initial = toLower(Word.front())](StringRef Each) {
      return Each.front() == Initial && Word.equals_insensitive(Each);
    };
    if (any_of(Words, IsWord))
      return true;
    Name = Name.drop_front(Length);
  }
  return false;
}

bool NameList::matches(StringRef Name) const {
  switch (Holds) {
  case Names:
    return is_contained(Entries, Name);
  case Words:
    return hasWord(Name, Entries);
  case Prefixes:
    return any_of(Entries, [&](StringRef Each) { return Name.starts_with(Each); });
  case Suffixes:
    return any_of(Entries, [&](StringRef Each) { return Name.ends_with(Each); });
  case Parts:
    return any_of(Entries, [&](StringRef Each) { return Name.contains(Each); });
  }
  return false;
}

} // namespace launchlint
