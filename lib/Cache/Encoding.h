#pragma once

#include "Model/Finding.h"
#include "Model/Term.h"
#include "Support/Fields.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/bit.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/LEB128.h"
#include <map>
#include <ranges>

namespace launchlint {

LAUNCHLINT_FIELDS(Note, Where, Message, IsCall)

template <typename A, typename B> auto fieldsOf(const std::pair<A, B> &Pair) {
  return std::tie(Pair.first, Pair.second);
}

/// Writes numbers, containers and the structs that have `fieldsOf`.
class Encoder {
public:
  template <typename... Ts> std::string encode(const Ts &...Values) {
    (write(Values), ...);
    return std::move(Bytes);
  }

  /// The terms that were written, each as its position here plus one.
  llvm::SetVector<const Term *> Terms;

private:
  void write(const Term *Value) {
    if (Value && Terms.insert(Value))
      Positions[Value] = Terms.size();
    write(Positions.lookup(Value));
  }
  /// Only the judge reads it, and that has been done.
  static void write(const Lineage *) {}
  /// Two doubles hold 106 binary digits, which is more than any type has.
  void write(Number Value) {
    write(double(Value));
    write(Value.isFinite() ? double(Value - double(Value)) : 0.0);
  }
  /// Each file is spelt once.
  void write(const Location &Where) {
    auto [Known, IsNew] = Files.try_emplace(Where.File, Files.size());
    write(Known->second);
    if (IsNew)
      write(Where.File);
    for (unsigned Each : {Where.Line, Where.Column, Where.Length})
      write(Each);
  }
  template <typename T> void write(const std::optional<T> &Value) {
    write(Value.has_value());
    if (Value)
      write(*Value);
  }
  void write(double Value) { write(llvm::bit_cast<uint64_t>(Value)); }
  void write(const std::string &Text) { write(llvm::StringRef(Text)); }
  void write(llvm::StringRef Text) {
    write(Text.size());
    OS << Text;
  }
  void write(llvm::ArrayRef<llvm::support::ulittle32_t> Numbers) {
    write(llvm::StringRef(reinterpret_cast<const char *>(Numbers.data()),
                          Numbers.size() * sizeof(uint32_t)));
  }
  template <typename T> void write(const T &Value) {
    if constexpr (std::is_scalar_v<T>) {
      llvm::encodeULEB128(uint64_t(Value), OS);
    } else if constexpr (std::ranges::range<T>) {
      write(Value.size());
      for (const auto &Item : Value)
        write(Item);
    } else {
      std::apply([&](const auto &...Fields) { (write(Fields), ...); }, fieldsOf(Value));
    }
  }

  llvm::DenseMap<const Term *, size_t> Positions;
  llvm::StringMap<size_t> Files;
  std::string Bytes;
  llvm::raw_string_ostream OS{Bytes};
};

/// Views that it gives point into its input.
struct Decoder {
  bool read(std::string &Text) {
    llvm::StringRef View;
    return read(View) && (Text = View, true);
  }
  bool read(llvm::ArrayRef<llvm::support::ulittle32_t> &Numbers) {
    llvm::StringRef View;
    bool IsRead = read(View);
    Numbers = {reinterpret_cast<const llvm::support::ulittle32_t *>(View.data()),
               View.size() / sizeof(uint32_t)};
    return IsRead;
  }
  bool read(llvm::StringRef &Text) {
    size_t Size = 0;
    if (!read(Size) || Size > Rest.size())
      return false;
    Text = Rest.take_front(Size);
    Rest = Rest.drop_front(Size);
    return true;
  }
  bool read(const Term *&Value) {
    size_t Position = 0;
    if (!read(Position) || Position > Terms.size())
      return false;
    Value = Position ? Terms[Position - 1] : nullptr;
    return true;
  }
  static bool read(const Lineage *&) { return true; }
  bool read(Number &Value) {
    uint64_t High = 0, Low = 0;
    bool IsRead = read(High) && read(Low);
    Value = Number(llvm::bit_cast<double>(High)) + llvm::bit_cast<double>(Low);
    return IsRead;
  }
  bool read(Location &Where) {
    size_t File = 0;
    if (!read(File) || File > Files.size() || (File == Files.size() && !read(Files.emplace_back())))
      return false;
    Where.File = Files[File];
    return read(Where.Line) && read(Where.Column) && read(Where.Length);
  }
  template <typename K, typename V> bool read(std::map<K, V> &Items) {
    std::vector<std::pair<K, V>> Listed;
    bool IsRead = read(Listed);
    Items.insert(std::move_iterator(Listed.begin()), std::move_iterator(Listed.end()));
    return IsRead;
  }
  template <typename A, typename B> bool read(std::pair<A, B> &Pair) {
    return read(Pair.first) && read(Pair.second);
  }
  template <typename T> bool read(std::vector<T> &Items) {
    size_t Count = 0;
    return read(Count) && Count <= Rest.size() &&
           (Items.resize(Count), llvm::all_of(Items, [&](T &Item) { return read(Item); }));
  }
  template <typename T, size_t Size> bool read(std::array<T, Size> &Items) {
    size_t Count = 0;
    return read(Count) && Count == Size && llvm::all_of(Items, [&](T &Item) { return read(Item); });
  }
  template <typename T> bool read(std::optional<T> &Value) {
    bool IsThere = false;
    return read(IsThere) && (!IsThere || read(Value.emplace()));
  }
  template <typename T> bool read(T &Value) {
    if constexpr (std::is_scalar_v<T>) {
      unsigned Length = 0;
      const char *Failure = nullptr;
      Value = T(llvm::decodeULEB128(Rest.bytes_begin(), &Length, Rest.bytes_end(), &Failure));
      Rest = Rest.substr(Length);
      return !Failure;
    } else {
      return std::apply([&](auto &...Fields) { return (read(Fields) && ...); }, fieldsOf(Value));
    }
  }

  llvm::StringRef Rest;
  /// In the order of `Encoder::Terms`.
  std::vector<const Term *> Terms;
  std::vector<std::string> Files;
};

} // namespace launchlint
