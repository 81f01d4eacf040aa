#pragma once

#include "Model/Interval.h"
#include "Solver/Formula.h"

namespace launchlint {

/// Which results that leave their type are taken into account.
enum class Overflow : uint8_t {
  /// Those that C++ defines: unsigned arithmetic and conversions wrap.
  Wraps,
  /// The same, but for negative numbers that are converted to a type too small for them.
  NoNegatives,
  Never,
};

/// An interval for each node of a formula, holding every value that it can have while the
/// required conditions hold. Copy it to try an assumption.
class Ranges {
public:
  Ranges(const Formula &Of, Overflow Policy);

  /// Narrows a node, and tells the others. False means that no values fit.
  bool require(unsigned Position, Interval Within);
  bool require(const Term *Condition) { return require(Nodes->positionOf(Condition), {1, 1}); }

  Interval at(unsigned Position) const { return Known[Position].Range; }
  Interval of(const Term *Part) const { return at(Nodes->positionOf(Part)); }
  /// Whether a requirement, not the node's operands or type, set that end of its interval.
  bool isHeldAbove(unsigned Position) const { return Known[Position].HeldAbove; }
  bool isHeldBelow(unsigned Position) const { return Known[Position].HeldBelow; }

private:
  struct Entry {
    Interval Range;
    /// The required conditions are sure to evaluate it. Only such nodes constrain their operands.
    bool Evaluated = false;
    bool MayWrap = false;
    /// Its range has changed since its users were last computed.
    bool IsFresh = true;
    bool HeldAbove = false, HeldBelow = false;
    /// By `Clock`: when it last changed, and when it last told its operands.
    uint32_t ChangedAt = 1, ToldAt = 0;
  };

  Interval fromOperands(unsigned Position);
  Interval fit(unsigned Position, Interval Exact);
  bool forward();
  /// Whether it may have something to tell its operands that it has not yet.
  bool hasNews(unsigned Position) const;
  void backward(unsigned Position);
  void backwardCondition(unsigned Position);
  void backwardArithmetic(unsigned Position);
  void narrow(unsigned Position, Interval Within);
  void markEvaluated(unsigned Position);
  void exclude(unsigned Position, Interval Single);

  const Formula *Nodes;
  Overflow Policy;
  std::vector<Entry> Known;
  uint32_t Clock = 1;
  bool Changed = false, Contradicted = false;
};

} // namespace launchlint
