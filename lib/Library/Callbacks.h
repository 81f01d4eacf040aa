#pragma once

#include "Library/LibraryModel.h"

namespace launchlint {

/// Something that a library's function is handed and calls: a lambda, one of the project's
/// functions or function objects, or one of `std::plus` and its kin.
class Callback {
public:
  /// Stands for a built-in operator.
  Callback(Machine &Run, const Call &Made, ir::Operator Applies)
      : Run(&Run), Site(Made.Site), Applies(Applies) {}
  /// Absent unless a call of that argument is followed, whatever it is given.
  static std::optional<Callback> in(Machine &Run, const Call &Made, size_t Position);
  /// The overload of that argument which takes a `Given`. Absent unless its type tells.
  static std::optional<Callback> taking(Machine &Run, const Call &Made, size_t Position,
                                        const ir::Type *Given, bool IsConst, bool IsLvalue);

  /// Then it takes only numbers.
  bool isOperator() const { return Applies != ir::Operator::None; }
  const Value *operator()(ArrayRef<const Value *> Arguments) const;

private:
  bool choose(const ir::Function *Operator, const Value *Holder);

  Machine *Run;
  const ir::Node *Site;
  ir::Operator Applies;
  /// The `int` of `std::plus<int>`.
  const ir::Type *Operands = &ir::NoType;
  const Value *Target = nullptr, *Object = nullptr;
  const ir::Function *Callee = nullptr;
};

} // namespace launchlint
