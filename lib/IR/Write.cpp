#include "IR/Schema.h"
#include "IR/Stream.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"

namespace launchlint::ir {
namespace {

template <class K, class V> bool isLeftOut(const Table<K, V> &Part) { return !Part.known(); }
template <class T, size_t Size> bool isLeftOut(const std::array<T, Size> &Part) {
  return Part == std::array<T, Size>{};
}
bool isLeftOut(const Type *Part) { return !Part || Part == &NoType; }
bool isLeftOut(Opcode) { return false; }
bool isLeftOut(double Part) { return llvm::bit_cast<uint64_t>(Part) == 0; }
template <class T> bool isLeftOut(const T &Part) {
  if constexpr (std::is_scalar_v<T>)
    return Part == T();
  else if constexpr (requires { Part.empty(); })
    return Part.empty();
  else if constexpr (std::is_constructible_v<bool, T>)
    return !Part;
  else
    return false;
}

class Writer {
public:
  explicit Writer(Sink &Out) : Out(Out) {}

  void run(const Unit &Root) {
    write(Root);
    for (size_t Next = 0; Next < Numbers.size(); ++Next) {
      const Entity *Each = Numbers.begin()[Next].first;
      Out.beginEntity();
      Out.label({Each->Form, Next}, *Each);
      withKind(Each->Form, [&]<class T>(T *) { this->write(*llvm::cast<T>(Each)); });
    }
  }

private:
  void write(double Value) { Out.real(Value); }
  void write(llvm::StringRef Text) { Out.text(Text); }
  void write(const std::string &Text) { Out.text(Text); }

  template <class T> void write(const T *Pointer) {
    bool IsThere = Pointer && static_cast<const void *>(Pointer) != &NoType;
    Out.gap(IsThere ? Gap::None : Gap::Null);
    if (!IsThere)
      return;
    if constexpr (std::is_base_of_v<Entity, T>)
      Out.label({Pointer->Form, Numbers.insert({Pointer, Numbers.size()}).first->second}, *Pointer);
    else
      write(*Pointer);
  }

  /// As a list of one or none, since a gap here could be taken for that of what it holds.
  template <class T> void write(const std::optional<T> &Part) {
    write(Part ? List<T>(&*Part, 1) : List<T>());
  }

  template <class T> Gap gapFor(const Lazy<T> &Part) {
    if (!Part)
      return Gap::NoPart;
    if (!Out.wants(Part.known()))
      return Gap::Unread;
    // One that a stored module lacks stays unread.
    *Part;
    return Part.known() ? Gap::None : Gap::Unread;
  }

  template <class T> void write(const Lazy<T> &Part) { write(Part, gapFor(Part)); }
  template <class T> void write(const Lazy<T> &Part, Gap Kind) {
    Out.gap(Kind);
    if (Kind != Gap::None)
      return;
    Out.beginPart();
    write(*Part);
    Out.endPart();
  }

  template <class K, class V> void write(const Table<K, V> &Part) {
    llvm::SmallVector<const typename Table<K, V>::Entry *> Entries;
    for (const auto *Each = Part.known(); Each; Each = Each->Next)
      Entries.push_back(Each);
    Out.beginList(Entries.size());
    for (const auto *Each : llvm::reverse(Entries)) {
      write(Each->Key);
      write(Each->Value);
    }
    Out.endList();
  }

  template <class T> void write(const T &Value) {
    if constexpr (std::is_enum_v<T>) {
      Out.word(size_t(Value), wordsFor<T>());
    } else if constexpr (std::is_integral_v<T>) {
      Out.integer(Value);
    } else if constexpr (std::ranges::range<T>) {
      Out.beginList(Value.size());
      for (const auto &Item : Value)
        write(Item);
      Out.endList();
    } else {
      static const std::vector<std::string> Names = splitWords(Schema<T>::Names);
      Out.beginRecord();
      size_t Position = 0;
      std::apply([&](const auto &...Parts) { (writePart(Position++, Names, Parts), ...); },
                 Schema<T>::of(Value));
      Out.endRecord();
    }
  }

  template <class T> void writePart(size_t Position, Words Names, const T &Part) {
    if (isLeftOut(Part))
      return;
    Out.key(Position, Names, std::is_same_v<T, bool>);
    if constexpr (!std::is_same_v<T, bool>)
      write(Part);
  }

  template <class T> void writePart(size_t Position, Words Names, const Lazy<T> &Part) {
    if (Gap Kind = gapFor(Part); Kind != Gap::Unread) {
      Out.key(Position, Names, /*IsFlag=*/false);
      write(Part, Kind);
    }
  }

  Sink &Out;
  llvm::MapVector<const Entity *, size_t> Numbers;
};

} // namespace

std::vector<std::string> splitWords(llvm::StringRef Listed) {
  std::vector<std::string> Split;
  for (llvm::StringRef Each : llvm::split(Listed, ',')) {
    Each = Each.trim();
    bool IsKey = Each.consume_front("A.");
    Split.push_back(IsKey ? llvm::toLower(Each.front()) + Each.drop_front().str() : Each.str());
  }
  return Split;
}

void write(const Unit &Pass, Sink &Out) { Writer(Out).run(Pass); }

} // namespace launchlint::ir
