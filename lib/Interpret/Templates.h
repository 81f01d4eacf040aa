#pragma once

#include "Interpret/Part.h"

namespace launchlint {

/// Stands in for the compiler where that did not instantiate: binds templates' parameters by name,
/// and looks up what depends on them.
class Templates : Part {
public:
  using Part::Part;

  /// The arguments of the specializations that a declaration is, or is a member of.
  const Frame *bindingsOf(const ir::Declaration *Declared);
  const Value *argumentNamed(llvm::StringRef Name, const Frame *Scope) const;
  /// Substitutes what is known into a dependent type. `Is` stays dependent where that fails.
  TypeValue resolve(const ir::Type *Type, const Frame *Scope, unsigned Depth = 0);
  /// What the parameters stand for, if it is a class that is read from its template; else null.
  const Frame *argumentsOf(const TypeValue &Type);
  /// A member of a class or of its bases, with the bindings for its own dependent names.
  std::pair<const ir::Entity *, const Frame *>
  lookUpMember(const TypeValue &Type, llvm::StringRef Name, unsigned Depth = 0);
  const Value *evaluateScopedName(const Node *Name);
  /// Without types, a name is followed only where the number of arguments leaves one function.
  const Value *chooseOverload(const Node *Overloads, std::optional<size_t> Arguments);
  const Value *functionNamed(const ir::Function *Function, const Frame *Scope,
                             ir::List<ir::Argument> Arguments);

private:
  void bindArguments(Frame &Into, const ir::Instance &Given);
  const Value *evaluateArgument(const ir::Argument &Argument);
};

} // namespace launchlint
