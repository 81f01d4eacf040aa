#include "Analysis/KernelNames.h"
#include "Analysis/Evaluator.h"
#include "Model/Arithmetic.h"
#include "clang/AST/Mangle.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/InterleavedRange.h"

using namespace clang;

namespace launchlint {
namespace {

PrintingPolicy policyFor(const FunctionDecl *Function) {
  PrintingPolicy Policy = Function->getASTContext().getPrintingPolicy();
  Policy.SplitTemplateClosers = false;
  return Policy;
}

/// A parameter whose argument is not known stands for itself.
std::string argumentText(const NamedDecl *Parameter, const Frame *Bindings,
                         const PrintingPolicy &Policy) {
  const Value *Bound = Bindings ? Bindings->TemplateArguments.lookup(nameOf(Parameter)) : nullptr;
  if (const auto *Known = dyn_cast_or_null<NumberValue>(Bound); Known && Known->Is->isConstant())
    return Known->Is->Type == BoolType ? llvm::toStringRef(Known->Is->is(1)).str()
                                       : toText(Known->Is->Value);
  if (const auto *Type = dyn_cast_or_null<TypeValue>(Bound); Type && !Type->Is->isDependentType())
    return QualType(Type->Is, 0).getAsString(Policy);
  return nameOf(Parameter).empty() ? "?" : nameOf(Parameter).str();
}

/// Adds what a dependent type argument stands for, which the display name leaves out.
void addBindings(const Frame *Scope, std::string &Key, unsigned Depth = 0) {
  constexpr unsigned MaxDepth = 6;
  for (; Scope && Depth < MaxDepth; Scope = Scope->Enclosing)
    for (const auto &[Name, Bound] : Scope->TemplateArguments) {
      if (const auto *Known = dyn_cast<NumberValue>(Bound); Known && Known->Is->isConstant())
        Key += " " + Name.str() + "=" + toText(Known->Is->Value);
      if (const auto *Type = dyn_cast<TypeValue>(Bound)) {
        Key += " " + QualType(Type->Is, 0).getAsString();
        if (Type->Is->isDependentType() && Type->Scope != Scope)
          addBindings(Type->Scope, Key, Depth + 1);
      }
    }
}

} // namespace

std::string displayName(const FunctionDecl *Function, const Frame *Bindings) {
  std::string Name;
  llvm::raw_string_ostream Stream(Name);
  PrintingPolicy Policy = policyFor(Function);
  Policy.AnonymousTagLocations = false;
  Function->getNameForDiagnostic(Stream, Policy, /*Qualified=*/false);
  const FunctionDecl *Definition = definitionOf(Function);
  const TemplateParameterList *Parameters =
      Function->getDescribedFunctionTemplate()
          ? (Definition ? Definition : Function)->getDescribedTemplateParams()
          : nullptr;
  if (Parameters)
    Stream << '<'
           << llvm::interleaved(llvm::map_range(*Parameters,
                                                [&](const NamedDecl *Parameter) {
                                                  return argumentText(Parameter, Bindings, Policy);
                                                }))
           << '>';
  return Name;
}

std::string keyOfKernel(const FunctionValue &Kernel) {
  const FunctionDecl *Function = Kernel.Declaration;
  std::string Key = displayName(Function, Kernel.Bindings) + " ";
  // Unlike the display name, this tells one lambda from another.
  llvm::raw_string_ostream Stream(Key);
  Function->getNameForDiagnostic(Stream, policyFor(Function), /*Qualified=*/true);
  for (const ParmVarDecl *Parameter : Function->parameters())
    Key += " " + Parameter->getType().getCanonicalType().getUnqualifiedType().getAsString();
  addBindings(Kernel.Bindings, Key);
  return Key;
}

std::string mangledName(const FunctionDecl *Kernel) {
  if (Kernel->isInvalidDecl() || Kernel->isDependentContext() ||
      Kernel->getType()->isDependentType())
    return "";
  if (const TemplateArgumentList *Arguments = Kernel->getTemplateSpecializationArgs())
    if (llvm::any_of(
            Arguments->asArray(),
            [](const TemplateArgument &Each) { return Each.isInstantiationDependent(); }) ||
        Kernel->getPrimaryTemplate()->getTemplatedDecl()->getType()->containsErrors())
      return "";
  std::unique_ptr<MangleContext> Mangler(Kernel->getASTContext().createMangleContext());
  if (!Mangler->shouldMangleDeclName(Kernel))
    return nameOf(Kernel).str();
  std::string Name;
  llvm::raw_string_ostream Stream(Name);
  Mangler->mangleName(GlobalDecl(Kernel), Stream);
  return Name;
}

} // namespace launchlint
