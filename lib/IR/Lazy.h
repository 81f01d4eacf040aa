#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/StringSaver.h"
#include <ranges>

namespace launchlint::ir {

template <class T> using List = llvm::ArrayRef<T>;

/// A part of the IR that is lowered when it is first read, since most parts never are.
template <class T> class Lazy {
public:
  struct Cell {
    const T *Value = nullptr;
    const T &(*Fill)(Cell &) = nullptr;
  };

  Lazy() = default;
  explicit Lazy(Cell *Held) : Held(Held) {}

  /// False if there is no such part. It then reads as `nothing`.
  explicit operator bool() const { return Held != nullptr; }
  const T &operator*() const {
    return !Held ? nothing() : Held->Value ? *Held->Value : Held->Fill(*Held);
  }
  const T *operator->() const { return &**this; }
  /// Null unless it has been read.
  const T *known() const { return Held ? Held->Value : nullptr; }

  static const T &nothing() {
    static const T Nothing{};
    return Nothing;
  }

private:
  Cell *Held = nullptr;
};

/// The same for a part that has an answer for each of many keys.
template <class K, class V> class Table {
public:
  struct Entry {
    K Key{};
    V Value{};
    const Entry *Next = nullptr;
  };
  struct Cell {
    const Entry *First = nullptr;
    V (*Ask)(Cell &, K) = nullptr;
  };

  Table() = default;
  explicit Table(Cell *Held) : Held(Held) {}

  V operator[](K Key) const {
    for (const Entry *Each = known(); Each; Each = Each->Next)
      if (Each->Key == Key)
        return Each->Value;
    return Held ? Held->Ask(*Held, Key) : V();
  }
  const Entry *known() const { return Held ? Held->First : nullptr; }

private:
  Cell *Held = nullptr;
};

/// Owns all that a module is made of.
class Arena {
public:
  Arena() = default;
  Arena(const Arena &) = delete;
  ~Arena() {
    for (auto [Object, Destroy] : Destructors)
      Destroy(Object);
  }

  template <class T> T *make(T Model = {}) {
    T *Made = new (Memory) T(std::move(Model));
    if constexpr (!std::is_trivially_destructible_v<T>)
      Destructors.emplace_back(Made, [](void *Object) { static_cast<T *>(Object)->~T(); });
    return Made;
  }
  llvm::StringRef text(const llvm::Twine &Text) {
    return Text.isSingleStringRef() && Text.getSingleStringRef().empty() ? "" : Strings.save(Text);
  }
  template <class Items> auto list(const Items &Given) {
    using Item = std::ranges::range_value_t<Items>;
    static_assert(std::is_trivially_destructible_v<Item>);
    return std::empty(Given) ? List<Item>() : List<Item>(Given).copy(Memory);
  }

  template <class Make, class T = std::invoke_result_t<Make>> Lazy<T> later(Make Lower) {
    using Cell = Lazy<T>::Cell;
    struct Waiting : Cell {
      Arena *Owner;
      Make Lower;
    };
    auto Fill = [](Cell &Held) -> const T & {
      auto &Self = static_cast<Waiting &>(Held);
      return *(Self.Value = Self.Owner->make(Self.Lower()));
    };
    return Lazy<T>(make(Waiting{{nullptr, Fill}, this, Lower}));
  }
  template <class T> Lazy<T> now(T Value) {
    return Lazy<T>(make(typename Lazy<T>::Cell{make(std::move(Value))}));
  }

  template <class K, class Make, class V = std::invoke_result_t<Make, K>>
  Table<K, V> table(Make Answer, const typename Table<K, V>::Entry *Known = nullptr) {
    using Cell = Table<K, V>::Cell;
    struct Waiting : Cell {
      Arena *Owner;
      Make Answer;
    };
    auto Ask = [](Cell &Held, K Key) {
      auto &Self = static_cast<Waiting &>(Held);
      if constexpr (std::is_same_v<K, llvm::StringRef>)
        Key = Self.Owner->text(Key);
      V Value = Self.Answer(Key);
      Self.First = Self.Owner->make(typename Table<K, V>::Entry{Key, Value, Self.First});
      return Value;
    };
    return Table<K, V>(make(Waiting{{Known, Ask}, this, Answer}));
  }

private:
  llvm::BumpPtrAllocator Memory;
  llvm::StringSaver Strings{Memory};
  std::vector<std::pair<void *, void (*)(void *)>> Destructors;
};

} // namespace launchlint::ir
