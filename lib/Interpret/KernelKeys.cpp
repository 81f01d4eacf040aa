#include "Interpret/KernelKeys.h"
#include "Interpret/Frame.h"
#include "Model/Arithmetic.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace launchlint {
namespace {

/// A parameter whose argument is not known stands for itself.
std::string argumentText(const ir::TemplateParameter *Parameter, const Frame *Bindings) {
  const Value *Bound = Bindings ? Bindings->TemplateArguments.lookup(Parameter->Name) : nullptr;
  if (const auto *Known = dyn_cast_or_null<NumberValue>(Bound); Known && Known->Is->isConstant())
    return Known->Is->Type == BoolType ? llvm::toStringRef(Known->Is->is(1)).str()
                                       : toText(Known->Is->Value);
  if (const auto *Type = dyn_cast_or_null<TypeValue>(Bound); Type && !Type->Is->IsDependent)
    return Type->Is->Spelt->Shown.str();
  return Parameter->Name.empty() ? "?" : Parameter->Name.str();
}

/// Adds what a dependent type argument stands for, which the display name leaves out.
void addBindings(const Frame *Scope, std::string &Key, unsigned Depth = 0) {
  constexpr unsigned MaxDepth = 6;
  for (; Scope && Depth < MaxDepth; Scope = Scope->Enclosing)
    for (const auto &[Name, Bound] : Scope->TemplateArguments) {
      if (const auto *Known = dyn_cast<NumberValue>(Bound); Known && Known->Is->isConstant())
        Key += " " + Name.str() + "=" + toText(Known->Is->Value);
      if (const auto *Type = dyn_cast<TypeValue>(Bound)) {
        Key += " " + Type->Is->Spelt->Key.str();
        if (Type->Is->IsDependent && Type->Scope != Scope)
          addBindings(Type->Scope, Key, Depth + 1);
      }
    }
}

} // namespace

std::string displayName(const ir::Function *Function, const Frame *Bindings) {
  if (!Function->IsTemplate)
    return Function->Shown->str();
  auto Text = [&](const ir::TemplateParameter *Each) { return argumentText(Each, Bindings); };
  return Function->Shown->str() + "<" +
         llvm::join(llvm::map_to_vector(Function->Template->Parameters, Text), ", ") + ">";
}

std::string keyOfKernel(const FunctionValue &Kernel) {
  std::string Key =
      displayName(Kernel.Declaration, Kernel.Bindings) + " " + Kernel.Declaration->Signature->str();
  addBindings(Kernel.Bindings, Key);
  return Key;
}

llvm::SmallVector<const ir::Field *> sizeFieldsOf(const ir::Variable *Parameter) {
  constexpr unsigned MaxFields = 24;
  const ir::Class *Class = Parameter->Type->Record;
  if (!Class || Parameter->Type->IsDependent || Class->IsUnion || Class->IsLambda ||
      Class->IsStandard || Class->Fields->size() > MaxFields)
    return {};
  return llvm::filter_to_vector<6>(*Class->Fields, [](const ir::Field *Field) {
    return Field->Type->IsInteger && !Field->IsBitField && !Field->IsInvalid;
  });
}

} // namespace launchlint
