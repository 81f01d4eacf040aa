#pragma once

#include <concepts>
#include <tuple>

/// Defines `fieldsOf`, through which a struct is encoded. The members are bound by position, so
/// that a new one does not compile until it is listed.
#define LAUNCHLINT_FIELDS(Type, ...)                                                               \
  template <typename T>                                                                            \
    requires std::same_as<std::remove_const_t<T>, Type>                                            \
  auto fieldsOf(T &Whole) {                                                                        \
    auto &[__VA_ARGS__] = Whole;                                                                   \
    return std::tie(__VA_ARGS__);                                                                  \
  }
