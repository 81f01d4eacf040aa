#include "Kernel/BoundKernel.h"
#include "Interpret/Interpreter.h"
#include "Interpret/KernelKeys.h"

namespace launchlint {
namespace {

/// Empty for a type that is not known, and absent for one that no name stands for.
std::optional<StringRef> nameOfType(const TypeValue &Given) {
  const ir::Type *Plain = Given.Is;
  while (Plain->Means)
    Plain = Plain->Means;
  if (!Plain->is(ir::TypeKind::Parameter))
    return *Plain->Portable;
  for (const Frame *Scope = Given.Scope; Scope; Scope = Scope->Enclosing)
    if (const Value *Bound = Scope->TemplateArguments.lookup(Plain->Name))
      return isa<TypeValue>(Bound) && Bound != &Given ? nameOfType(*cast<TypeValue>(Bound)) : "";
  return "";
}

} // namespace

std::optional<BoundKernel> BoundKernel::of(const FunctionValue &Kernel) {
  if (Kernel.Bindings->Enclosing)
    return std::nullopt;
  FunctionValue Template;
  Template.Declaration = Kernel.Declaration;
  BoundKernel Made{keyOfKernel(Template)};
  for (const auto &[Name, Bound] : Kernel.Bindings->TemplateArguments) {
    Argument &Next = Made.Arguments.emplace_back(Argument{Name.str()});
    const auto *Given = dyn_cast<TypeValue>(Bound);
    std::optional<StringRef> Type = Given ? nameOfType(*Given) : std::nullopt;
    if (const auto *Known = dyn_cast<NumberValue>(Bound))
      Next.Number = Known->Is;
    else if (Type)
      Next.Type = *Type;
    else if (!isa<UnknownValue>(Bound))
      return std::nullopt;
  }
  return Made;
}

std::optional<FunctionValue> BoundKernel::in(const ir::Function *Template,
                                             Interpreter &Owner) const {
  Frame &Bindings = Owner.makeFrame();
  for (const auto &[Parameter, Number, Type] : Arguments) {
    const Value *&Bound = Bindings.TemplateArguments[Parameter];
    if (Type.empty()) {
      Bound = Number ? Owner.Make.number(Number)
                     : Owner.Make.unknown(Symbol::Untracked, Parameter, "is a template parameter");
      continue;
    }
    auto *Named = Owner.Make.make<TypeValue>();
    Named->Is = Owner.Code.Pass.TypesNamed[Type];
    if (!Named->Is)
      return std::nullopt;
    Bound = Named;
  }
  FunctionValue Made;
  Made.Declaration = Template;
  Made.Bindings = &Bindings;
  return Made;
}

} // namespace launchlint
