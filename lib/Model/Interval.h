#pragma once

#include "Model/Term.h"

namespace launchlint {

/// The numbers from `Least` to `Most`, both included.
struct Interval {
  Number Least = 0, Most = 0;

  static Interval of(NumberType Type) { return {Type.min(), Type.max()}; }
  bool isExact() const { return Least == Most; }
  bool isEmpty() const { return !(Least <= Most); }
  bool contains(Number N) const { return Least <= N && N <= Most; }
  bool within(Interval Other) const { return Other.Least <= Least && Most <= Other.Most; }
  Interval meet(Interval Other) const {
    return {std::max(Least, Other.Least), std::min(Most, Other.Most)};
  }
  Interval join(Interval Other) const {
    return {std::min(Least, Other.Least), std::max(Most, Other.Most)};
  }
  bool operator==(const Interval &) const = default;
};

} // namespace launchlint
