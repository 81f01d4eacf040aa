#include "Kernel/BoundKernel.h"
#include "Interpret/Interpreter.h"
#include "Interpret/KernelKeys.h"
#include "llvm/ADT/StringExtras.h"

namespace launchlint {
namespace {

using Argument = BoundKernel::Argument;

/// Class templates within each other's arguments.
constexpr unsigned MostLevels = 6;

bool describe(const Frame &Bindings, Interpreter &Run, std::vector<Argument> &Into,
              unsigned Level = 0) {
  for (const auto &[Name, Bound] : Bindings.TemplateArguments) {
    Argument &Next = Into.emplace_back(Argument{Name.str()});
    if (const auto *Known = dyn_cast<NumberValue>(Bound)) {
      Next.Number = Known->Is;
    } else if (const auto *Given = dyn_cast<TypeValue>(Bound)) {
      TypeValue Type = Run.Generic.resolve(Given->Is, Given->Scope);
      if (!*Type.Is->Portable)
        return false;
      Next.Type = **Type.Is->Portable;
      if (const Frame *Own = Run.Generic.argumentsOf(Type);
          Own && (Level == MostLevels || !describe(*Own, Run, Next.Arguments, Level + 1)))
        return false;
    } else if (!isa<UnknownValue, ChoiceValue>(Bound)) {
      return false;
    }
  }
  return true;
}

/// Null if the pass lacks one of the types.
const Frame *bindingsFrom(ArrayRef<Argument> Arguments, Interpreter &Owner) {
  Frame &Bindings = Owner.makeFrame();
  for (const auto &[Parameter, Number, Type, Own] : Arguments) {
    const Value *&Bound = Bindings.TemplateArguments[Parameter];
    if (Type.empty()) {
      Bound = Number ? Owner.Make.number(Number)
                     : Owner.Make.unknown(Symbol::Untracked, Parameter, "is a template parameter");
      continue;
    }
    auto *Named = Owner.Make.make<TypeValue>();
    Named->Is = Owner.Code.Pass.TypesNamed[Type];
    Named->Scope = bindingsFrom(Own, Owner);
    if (!Named->Is || !Named->Scope)
      return nullptr;
    Bound = Named;
  }
  return &Bindings;
}

void addNames(ArrayRef<Argument> Arguments, std::set<std::string> &Into) {
  for (const Argument &Each : Arguments) {
    for (StringRef Line : llvm::split(Each.Type, '\n'))
      if (!Line.empty())
        Into.emplace(Line.split('<').first);
    addNames(Each.Arguments, Into);
  }
}

} // namespace

std::optional<BoundKernel> BoundKernel::of(const FunctionValue &Kernel, const Program &Code) {
  FunctionValue Template;
  Template.Declaration = Kernel.Declaration;
  BoundKernel Made{keyOfKernel(Template)};
  Interpreter Run(Code);
  if (Kernel.Bindings->Enclosing || !describe(*Kernel.Bindings, Run, Made.Arguments))
    return std::nullopt;
  return Made;
}

std::optional<FunctionValue> BoundKernel::in(const ir::Function *Template,
                                             Interpreter &Owner) const {
  FunctionValue Made;
  Made.Declaration = Template;
  Made.Bindings = bindingsFrom(Arguments, Owner);
  return Made.Bindings ? std::optional(Made) : std::nullopt;
}

void BoundKernel::addTypeNames(std::set<std::string> &Into) const { addNames(Arguments, Into); }

} // namespace launchlint
