#include "Kernel/KernelHead.h"
#include "Interpret/Interpreter.h"
#include "Interpret/KernelKeys.h"
#include "Kernel/GemmStages.h"
#include "Model/Arithmetic.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

namespace launchlint {
namespace {

/// As a demangler prints it. Empty if the parameter's argument is not known.
std::string demangled(const ir::TemplateParameter *Parameter, const Frame &Bindings) {
  const Value *Bound = Bindings.TemplateArguments.lookup(Parameter->Name);
  if (const auto *Type = dyn_cast_or_null<TypeValue>(Bound); Type && !Type->Is->IsDependent)
    return Type->Is->Demangled->str();
  const auto *Known = dyn_cast_or_null<NumberValue>(Bound);
  const ir::Type *Of = Parameter->Type;
  if (!Known || !Known->Is->isConstant() || !Of || !Of->number() || Of->number()->Floating)
    return "";
  std::string Digits = toText(Known->Is->Value);
  return llvm::StringSwitch<std::string>(*Of->Demangled)
      .Case("bool", Known->Is->is(0) ? "false" : "true")
      .Case("int", Digits)
      .Case("unsigned int", Digits + "u")
      .Case("long", Digits + "l")
      .Case("unsigned long", Digits + "ul")
      .Default("(" + Of->Demangled->str() + ")" + Digits);
}

std::string mangledName(const FunctionValue &Function) {
  const ir::KernelHead &Head = *Function.Declaration->Head;
  if (Head.MangledParameters.empty())
    return Head.Mangled.str();
  if (!Function.Bindings)
    return "";
  std::vector<std::string> Arguments;
  for (const ir::TemplateParameter *Parameter : Function.Declaration->Template->Parameters)
    if (Arguments.emplace_back(demangled(Parameter, *Function.Bindings)).empty())
      return "";
  return (Head.Mangled + "<" + llvm::join(Arguments, ", ") + ">" + Head.MangledParameters).str();
}

std::vector<int64_t> templateNumbersOf(const FunctionValue &Function) {
  std::vector<int64_t> Numbers = Function.Declaration->Head->Numbers;
  if (Function.Bindings)
    for (const Value *Bound : llvm::make_second_range(Function.Bindings->TemplateArguments)) {
      if (const auto *Known = dyn_cast<NumberValue>(Bound);
          Known && Known->Is->isConstant() && Known->Is->Type != BoolType)
        Numbers.push_back(int64_t(Known->Is->Value));
      else if (const auto *Type = dyn_cast<TypeValue>(Bound))
        llvm::append_range(Numbers, *Type->Is->Numbers);
    }
  return Numbers;
}

class AttributeReader {
public:
  AttributeReader(const Program &Code, const FunctionValue &Function)
      : Code(Code), Function(Function) {}

  std::optional<AttributeValue> argument(const ir::Attribute &Attribute, size_t Position) {
    if (Position >= Attribute.Arguments.size())
      return std::nullopt;
    const auto &[Given, IsLiteral] = Attribute.Arguments[Position];
    AttributeValue Read{Given.Constant, Given.At->whole(), IsLiteral};
    if (Given.Value)
      Read.Value = Interpreter(Code).constantIn(Given.Value, Function);
    if (Given.Macro)
      Read.Macro = *Given.Macro->Notes;
    // nvcc keeps the low 32 bits.
    if (Read.Value)
      Read.Value = int32_t(*Read.Value);
    return Read;
  }

  ShapeAttribute shape(const ir::Attribute &Attribute) {
    ShapeAttribute Read{Attribute.At->whole()};
    Dims Sizes{1, 1, 1};
    for (size_t D = 0; D < Sizes.size(); ++D)
      if (std::optional<AttributeValue> Given = argument(Attribute, D)) {
        if (!Given->Value)
          return Read;
        Sizes[D] = *Given->Value;
      }
    Read.IsEmpty = Attribute.Arguments.empty();
    if (!Read.IsEmpty)
      Read.Value = Sizes;
    return Read;
  }

private:
  const Program &Code;
  const FunctionValue &Function;
};

void readAttributes(const Program &Code, const FunctionValue &Function, Kernel &Into) {
  AttributeReader Read(Code, Function);
  for (const ir::Attribute &Each : Function.Declaration->Head->Attributes)
    switch (Each.Kind) {
    case ir::AttributeKind::Bounds:
      Into.Declared.push_back({Each.At->whole(), Read.argument(Each, 0), Read.argument(Each, 1),
                               Read.argument(Each, 2)});
      break;
    case ir::AttributeKind::MaxRegisters:
      Into.MaxRegisters = Read.argument(Each, 0);
      break;
    case ir::AttributeKind::ClusterDims:
      Into.ClusterDims = Read.shape(Each);
      break;
    case ir::AttributeKind::BlockSize:
      Into.BlockSize = Read.shape(Each);
      break;
    case ir::AttributeKind::Tile:
      Into.Tile = Each.At->start();
    }
  for (const Bounds &Each : Into.Declared) {
    Bounds &Effective = Into.Effective ? *Into.Effective : Into.Effective.emplace();
    Effective.Where = Each.Where;
    for (auto Argument : {&Bounds::MaxThreads, &Bounds::MinBlocks, &Bounds::MaxClusterBlocks})
      if (Each.*Argument)
        Effective.*Argument = Each.*Argument;
  }
}

} // namespace

void describeHead(const Program &Code, const FunctionValue &Function, Kernel &Into) {
  const ir::Function *Declared = Function.Declaration, *Definition = Declared->Definition;
  const ir::KernelHead &Head = *Declared->Head;
  Into.Name = displayName(Declared, Function.Bindings);
  Into.BaseName = Declared->Name;
  Into.TemplateNumbers = templateNumbersOf(Function);
  Into.MangledName = mangledName(Function);
  Into.IsCompiled = !Into.MangledName.empty() && Head.HasAllTypes;
  Into.IsExternal = Declared->IsVisible || Head.IsHandedOut;
  Into.IsPublished =
      !Code.Pass.HasMain && (Head.IsHandedOut || (Declared->IsVisible && Head.IsDeclaredApart));
  Into.Where = (Definition ? Definition : Declared)->At->whole();
  Into.InstantiatedAt = Declared->InstantiatedAt.value_or(ir::Mark())->whole();
  Into.IsDefined = Definition != nullptr;
  Into.Staged = stagedMemoryOf(Code, Declared);
  readAttributes(Code, Function, Into);
}

} // namespace launchlint
