// Rows as JSON between processes and in the cache: each struct is the array of its members.

#include "Output/Display.h"
#include "Report/Rows.h"

using namespace llvm;

namespace launchlint {
namespace {

// Binding by position stops the build when a struct gains a member that is not listed here.
template <typename T> auto membersOf(T &Value) {
  using Plain = std::remove_const_t<T>;
  if constexpr (std::is_same_v<Plain, CountRange> || std::is_same_v<Plain, ReportRows>) {
    auto &[A, B] = Value;
    return std::tie(A, B);
  } else if constexpr (std::is_same_v<Plain, Location>) {
    auto &[A, B, C, D] = Value;
    return std::tie(A, B, C, D);
  } else if constexpr (std::is_same_v<Plain, BlockDemand>) {
    auto &[A, B, C, D, E] = Value;
    return std::tie(A, B, C, D, E);
  } else if constexpr (std::is_same_v<Plain, KernelRow>) {
    auto &[A, B, C, D, E, F, G, H, I, J, K, L, M, N] = Value;
    return std::tie(A, B, C, D, E, F, G, H, I, J, K, L, M, N);
  } else if constexpr (std::is_same_v<Plain, LaunchRow>) {
    auto &[A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S] = Value;
    return std::tie(A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S);
  } else {
    auto &[X, Y, Z] = Value;
    return std::tie(X, Y, Z);
  }
}

// Members of a class can call each other in any order.
struct Codec {
  static json::Value write(const std::string &Text) { return validUtf8(Text); }
  template <typename T> static json::Value write(const std::optional<T> &Value) {
    return Value ? write(*Value) : nullptr;
  }
  template <typename T> static json::Value write(const std::vector<T> &Items) {
    json::Array Result;
    for (const T &Item : Items)
      Result.push_back(write(Item));
    return Result;
  }
  template <typename T> static json::Value write(const T &Value) {
    if constexpr (std::is_scalar_v<T>) {
      return int64_t(Value);
    } else {
      json::Array Result;
      std::apply([&](const auto &...Members) { (Result.push_back(write(Members)), ...); },
                 membersOf(Value));
      return Result;
    }
  }

  static bool read(const json::Value &From, std::string &Text) {
    Text = From.getAsString().value_or("");
    return From.kind() == json::Value::String;
  }
  template <typename T> static bool read(const json::Value &From, std::optional<T> &Value) {
    return From.getAsNull() || read(From, Value.emplace());
  }
  template <typename T> static bool read(const json::Value &From, std::vector<T> &Items) {
    const json::Array *List = From.getAsArray();
    return List && std::ranges::all_of(*List, [&](const json::Value &Item) {
             return read(Item, Items.emplace_back());
           });
  }
  template <typename T> static bool read(const json::Value &From, T &Value) {
    if constexpr (std::is_scalar_v<T>) {
      Value = T(From.getAsInteger().value_or(0));
      return From.getAsInteger().has_value();
    } else {
      const json::Array *List = From.getAsArray();
      size_t Next = 0;
      auto ReadAll = [&](auto &...Members) {
        return List->size() == sizeof...(Members) && (read((*List)[Next++], Members) && ...);
      };
      return List && std::apply(ReadAll, membersOf(Value));
    }
  }
};

} // namespace

json::Value toJSON(const ReportRows &Rows) { return Codec::write(Rows); }

bool fromJSON(const json::Value &Value, ReportRows &Rows, json::Path Path) {
  Rows = {};
  if (Codec::read(Value, Rows))
    return true;
  Path.report("expected the rows of a report");
  return false;
}

} // namespace launchlint
