#include "Analysis/BoundKernel.h"
#include "Analysis/Evaluator.h"
#include "Analysis/KernelNames.h"

using namespace clang;

namespace launchlint {
namespace {

const Type *typeNamed(StringRef Name, const ASTContext &Context) {
  for (QualType Each :
       {Context.BoolTy, Context.CharTy, Context.SignedCharTy, Context.UnsignedCharTy,
        Context.ShortTy, Context.UnsignedShortTy, Context.IntTy, Context.UnsignedIntTy,
        Context.LongTy, Context.UnsignedLongTy, Context.LongLongTy, Context.UnsignedLongLongTy,
        Context.FloatTy, Context.DoubleTy})
    if (Each.getAsString() == Name)
      return Each.getTypePtr();
  const auto *Class =
      Context.getTranslationUnitDecl()->lookup(&Context.Idents.get(Name)).find_first<RecordDecl>();
  return Class ? Context.getCanonicalTagType(Class).getTypePtr() : nullptr;
}

/// Empty for a type that is not known, and absent for one that no name stands for.
std::optional<std::string> nameOfType(const TypeValue &Given, const ASTContext &Context) {
  const Type *Plain = Given.Is->getUnqualifiedDesugaredType();
  if (const auto *Parameter = dyn_cast<TemplateTypeParmType>(Plain)) {
    for (const Frame *Scope = Given.Scope; Scope; Scope = Scope->Enclosing)
      if (const Value *Bound = Scope->TemplateArguments.lookup(nameOf(Parameter->getDecl())))
        return isa<TypeValue>(Bound) && Bound != &Given
                   ? nameOfType(*cast<TypeValue>(Bound), Context)
                   : "";
    return "";
  }
  if (const auto *StandIn = dyn_cast<DecltypeType>(Plain);
      StandIn && isUndeclared(StandIn->getUnderlyingExpr()))
    return "";
  const RecordDecl *Class = Plain->getAsRecordDecl();
  std::string Name = Class ? nameOf(Class).str() : QualType(Plain, 0).getAsString();
  const Type *Found = Name.empty() || Plain->isDependentType() ? nullptr : typeNamed(Name, Context);
  return Found && ASTContext::hasSameType(Found, Plain) ? std::optional(Name) : std::nullopt;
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
    std::optional<std::string> Type =
        Given ? nameOfType(*Given, Kernel.Declaration->getASTContext()) : std::nullopt;
    if (const auto *Known = dyn_cast<NumberValue>(Bound))
      Next.Number = Known->Is;
    else if (Type)
      Next.Type = *Type;
    else if (!isa<UnknownValue>(Bound))
      return std::nullopt;
  }
  return Made;
}

std::optional<FunctionValue> BoundKernel::in(const FunctionDecl *Template, Evaluator &Owner) const {
  Frame &Bindings = Owner.makeFrame();
  for (const auto &[Parameter, Number, Type] : Arguments) {
    const Value *&Bound = Bindings.TemplateArguments[Parameter];
    if (Type.empty()) {
      Bound = Number ? Owner.Make.number(Number)
                     : Owner.Make.unknown(Symbol::Untracked, Parameter, "is a template parameter");
      continue;
    }
    auto *Named = Owner.Make.make<TypeValue>();
    Named->Is = typeNamed(Type, Owner.Context);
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
