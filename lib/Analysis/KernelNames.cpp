#include "Analysis/KernelNames.h"
#include "Analysis/Evaluator.h"
#include "Model/Arithmetic.h"
#include "clang/AST/Mangle.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/Support/InterleavedRange.h"

using namespace clang;

namespace launchlint {
namespace {

PrintingPolicy policyFor(const FunctionDecl *Function) {
  PrintingPolicy Policy = Function->getASTContext().getPrintingPolicy();
  Policy.SplitTemplateClosers = false;
  return Policy;
}

/// As the definition names them; null for what is no template.
const TemplateParameterList *templateParametersOf(const FunctionDecl *Function) {
  if (!Function->getDescribedFunctionTemplate())
    return nullptr;
  const FunctionDecl *Definition = definitionOf(Function);
  return (Definition ? Definition : Function)->getDescribedTemplateParams();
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

/// GPU compilers number every lambda, as other compilers do only in inline functions: from 1 among
/// those of its scope that have the same parameters.
UnsignedOrNone lambdaNumber(ASTContext &Context, const NamedDecl *Declared) {
  const auto *Lambda = dyn_cast<CXXRecordDecl>(Declared);
  if (!Lambda || !Lambda->isLambda() || Lambda->getLambdaManglingNumber() > 0)
    return std::nullopt;
  auto Parameters = [](const CXXRecordDecl *Closure) {
    const TypeSourceInfo *Written = Closure->getLambdaTypeInfo();
    const auto *Type = Written ? Written->getType()->getAs<FunctionProtoType>() : nullptr;
    return Type ? Type->getParamTypes() : ArrayRef<QualType>();
  };
  unsigned Number = 1;
  for (const Decl *Earlier : Lambda->getDeclContext()->decls()) {
    if (Earlier == Lambda)
      return Number;
    if (const auto *Other = dyn_cast<CXXRecordDecl>(Earlier); Other && Other->isLambda())
      Number += std::ranges::equal(Parameters(Other), Parameters(Lambda), [&](auto A, auto B) {
        return Context.hasSameUnqualifiedType(A, B);
      });
  }
  return std::nullopt;
}

/// These give the text that a demangler would print.
std::string demangled(QualType Type, MangleContext &Mangler) {
  std::string Symbol;
  llvm::raw_string_ostream Stream(Symbol);
  Mangler.mangleCanonicalTypeName(Type.getCanonicalType(), Stream);
  return StringRef(llvm::demangle(Symbol)).split("typeinfo name for ").second.str();
}

std::string demangled(const std::string &Digits, QualType Of, MangleContext &Mangler) {
  std::string Type = demangled(Of, Mangler);
  return llvm::StringSwitch<std::string>(Type)
      .Case("bool", Digits == "0" ? "false" : "true")
      .Case("int", Digits)
      .Case("unsigned int", Digits + "u")
      .Case("long", Digits + "l")
      .Case("unsigned long", Digits + "ul")
      .Default("(" + Type + ")" + Digits);
}

/// Empty if the parameter's argument is not known.
std::string demangled(const NamedDecl *Parameter, const Frame &Bindings, MangleContext &Mangler) {
  const Value *Bound = Bindings.TemplateArguments.lookup(nameOf(Parameter));
  if (const auto *Type = dyn_cast_or_null<TypeValue>(Bound); Type && !Type->Is->isDependentType())
    return demangled(QualType(Type->Is, 0), Mangler);
  const auto *Known = dyn_cast_or_null<NumberValue>(Bound);
  const auto *Typed = dyn_cast<NonTypeTemplateParmDecl>(Parameter);
  if (Known && Known->Is->isConstant() && Typed && !Typed->getType()->isDependentType() &&
      Typed->getType()->isIntegralOrEnumerationType())
    return demangled(toText(Known->Is->Value), Typed->getType(), Mangler);
  return "";
}

std::string signatureWithGaps(const FunctionDecl *Kernel, const Frame *Bindings,
                              MangleContext &Mangler) {
  std::string Text = Kernel->getQualifiedNameAsString();
  if (Kernel->getDescribedFunctionTemplate() && Bindings) {
    std::vector<std::string> Arguments;
    for (const NamedDecl *Parameter : *templateParametersOf(Kernel))
      if (Arguments.emplace_back(demangled(Parameter, *Bindings, Mangler)).empty())
        return "";
    Text += "<" + llvm::join(Arguments, ", ") + ">";
  } else if (Kernel->getTemplatedKind() != FunctionDecl::TK_NonTemplate) {
    return "";
  }
  auto ParameterText = [&](const ParmVarDecl *Parameter) -> std::string {
    QualType Type = Parameter->getType().getCanonicalType().getUnqualifiedType();
    return Type->isInstantiationDependentType() ? "?" : demangled(Type, Mangler);
  };
  return Text + "(" + llvm::join(llvm::map_range(Kernel->parameters(), ParameterText), ", ") + ")";
}

} // namespace

std::string displayName(const FunctionDecl *Function, const Frame *Bindings) {
  std::string Name;
  llvm::raw_string_ostream Stream(Name);
  PrintingPolicy Policy = policyFor(Function);
  Policy.AnonymousTagLocations = false;
  Function->getNameForDiagnostic(Stream, Policy, /*Qualified=*/false);
  if (const TemplateParameterList *Parameters = templateParametersOf(Function))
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

std::string mangledName(const FunctionDecl *Kernel, const Frame *Bindings) {
  if (Kernel->isInvalidDecl() || Kernel->getDeclContext()->isDependentContext())
    return "";
  if (const TemplateArgumentList *Arguments = Kernel->getTemplateSpecializationArgs())
    if (llvm::any_of(
            Arguments->asArray(),
            [](const TemplateArgument &Each) { return Each.isInstantiationDependent(); }) ||
        Kernel->getPrimaryTemplate()->getTemplatedDecl()->getType()->containsErrors())
      return "";
  ASTContext &Context = Kernel->getASTContext();
  std::unique_ptr<MangleContext> Mangler(
      ItaniumMangleContext::create(Context, Context.getDiagnostics(), lambdaNumber));
  if (!Mangler->shouldMangleDeclName(Kernel))
    return nameOf(Kernel).str();
  if (Kernel->isDependentContext() || Kernel->getType()->isDependentType())
    return signatureWithGaps(Kernel, Bindings, *Mangler);
  std::string Name;
  llvm::raw_string_ostream Stream(Name);
  Mangler->mangleName(GlobalDecl(Kernel), Stream);
  return Name;
}

} // namespace launchlint
