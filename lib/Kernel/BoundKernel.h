#pragma once

#include "Interpret/Value.h"
#include <string>

namespace launchlint {

class Interpreter;

/// A kernel template with the arguments that a launch gave it, in a form that outlives its pass.
struct BoundKernel {
  struct Argument {
    std::string Parameter;
    /// With neither of these, it is not known.
    const Term *Number = nullptr;
    /// The name of an arithmetic type, or of a class outside any namespace.
    std::string Type;
  };

  /// That of the template by itself.
  std::string Key;
  std::vector<Argument> Arguments;

  /// Absent if an argument is of another kind.
  static std::optional<BoundKernel> of(const FunctionValue &Kernel);
  /// The same in another pass, if that has the types. It lives as long as the interpreter and this
  /// object.
  std::optional<FunctionValue> in(const ir::Function *Template, Interpreter &Owner) const;
};

} // namespace launchlint
