#pragma once

#include "Interpret/Value.h"
#include <set>
#include <string>

namespace launchlint {

class Interpreter;
struct Program;

/// A kernel template with the arguments that a launch gave it, in a form that outlives its pass.
struct BoundKernel {
  struct Argument {
    std::string Parameter;
    /// With neither of these, it is not known.
    const Term *Number = nullptr;
    /// As `ir::Type::Portable`.
    std::string Type;
    /// If that names a class template.
    std::vector<Argument> Arguments;
  };

  /// That of the template by itself.
  std::string Key;
  std::vector<Argument> Arguments;

  /// Absent if an argument is of another kind.
  static std::optional<BoundKernel> of(const FunctionValue &Kernel, const Program &Code);
  /// The same in another pass, if that has the types. It lives as long as the interpreter and this
  /// object.
  std::optional<FunctionValue> in(const ir::Function *Template, Interpreter &Owner) const;
  /// Adds the names that such a pass must declare.
  void addTypeNames(std::set<std::string> &Into) const;
};

} // namespace launchlint
