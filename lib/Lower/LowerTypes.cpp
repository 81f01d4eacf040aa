#include "Lower/CodeLowerer.h"
#include "Lower/KernelNames.h"
#include "Lower/PortableTypes.h"
#include "Lower/TemplateNumbers.h"

using namespace clang;

namespace launchlint {
namespace {

ir::TypeKind kindOf(const Type *Of) {
  using enum ir::TypeKind;
  if (isa<TemplateTypeParmType, DependentNameType>(Of))
    return isa<TemplateTypeParmType>(Of) ? Parameter : Member;
  if (Of->isReferenceType())
    return Of->isLValueReferenceType() ? Reference : RvalueReference;
  return Of->isVoidType()       ? Void
         : Of->isBooleanType()  ? Bool
         : Of->isEnumeralType() ? Enum
         : Of->isIntegerType()  ? Integer
         : Of->isFloatingType() ? Real
         : Of->isPointerType()  ? Pointer
         : Of->isNullPtrType()  ? Null
         : Of->isArrayType()    ? Array
         : Of->isRecordType()   ? Record
                                : Other;
}

std::optional<NumberType> numberOf(const ASTContext &Context, QualType Of) {
  if (Of->isDependentType())
    return std::nullopt;
  if (Of->isBooleanType())
    return BoolType;
  if (Of->isIntegralOrEnumerationType() && Context.getIntWidth(Of) <= 64)
    return NumberType{uint8_t(Context.getIntWidth(Of)), Of->isSignedIntegerOrEnumerationType()};
  if (Of->isSpecificBuiltinType(BuiltinType::Float))
    return FloatType;
  if (Of->isSpecificBuiltinType(BuiltinType::Double))
    return DoubleType;
  return std::nullopt;
}

} // namespace

const ir::Type *Lowerer::type(QualType Type) {
  return writtenType(Type.isNull() || Type->isDependentType() ? Type : Type.getCanonicalType());
}

const ir::Type *Lowerer::writtenType(QualType Type) {
  if (Type.isNull())
    return &ir::NoType;
  auto [Made, IsNew] = entityFor<ir::Type>(Type.getAsOpaquePtr());
  if (!IsNew)
    return Made;
  const clang::Type *Bare = Type.getTypePtr();
  Made->Kind = kindOf(Bare);
  if (const auto *Builtin = dyn_cast<BuiltinType>(Bare))
    Made->Name = Builtin->getName(Context.getPrintingPolicy());
  if (std::optional<NumberType> Number = numberOf(Context, Type))
    std::tie(Made->Bits, Made->IsSigned) = std::pair(Number->Bits, Number->Signed);
  Made->IsConst = Type.isConstQualified();
  Made->IsChar = Bare->isCharType();
  Made->IsScalar = Bare->isScalarType();
  Made->IsArithmetic = Bare->isArithmeticType();
  Made->IsInteger = Bare->isIntegerType();
  Made->HasAuto = Bare->getContainedAutoType();
  Made->IsUndeduced = Bare->isUndeducedType();
  if (QualType Pointee = Bare->getPointeeType(); !Pointee.isNull())
    Made->Pointee = type(Pointee);
  else
    Made->ClassName = Into.text(classNameOf(Type));
  if (const ArrayType *Array = Context.getAsArrayType(Type)) {
    Made->Element = type(Array->getElementType());
    if (const auto *Sized = dyn_cast<ConstantArrayType>(Array))
      Made->Length = Sized->getSExtSize();
  }
  Made->Record = record(Bare->getAsCXXRecordDecl());
  Made->Enum = enumeration(Bare->getAsEnumDecl());
  if (Bare->isDependentType())
    describeDependent(*Made, Type);
  if (QualType Plain = Bare->getCanonicalTypeUnqualified(); Plain != Type && !Made->IsDependent)
    Made->Plain = writtenType(Plain);

  QualType Own(Bare, 0);
  Made->Size = Into.later([this, Own] { return sizeOf(Context, Own); });
  Made->Written = Into.later([this, Bare] { return instanceOf(Bare); });
  Made->Numbers = Into.later([this, Bare] { return Into.list(templateNumbersOf(*Bare)); });
  Made->Spelt = Into.later([this, Own] {
    return ir::Spelling{Into.text(shownName(Context, Own)), Into.text(Own.getAsString())};
  });
  Made->Demangled = Into.later([this, Own] { return Into.text(demangledName(Context, Own)); });
  Made->Portable = Into.later([this, Bare] {
    std::optional<std::string> Name = portableNameOf(Bare, Context);
    return Name ? std::optional(Into.text(*Name)) : std::nullopt;
  });
  return Made;
}

void Lowerer::describeDependent(ir::Type &Made, QualType Type) {
  const clang::Type *Bare = Type.getTypePtr();
  Made.IsDependent = true;
  Made.IsDependentClass = classTemplateOf(Bare->getAsNonAliasTemplateSpecializationType());
  const auto *Shield = dyn_cast<TemplateSpecializationType>(Bare);
  if (const auto *Parameter = dyn_cast<TemplateTypeParmType>(Bare)) {
    Made.Name = Into.text(nameOf(Parameter->getDecl()));
  } else if (const auto *Member = dyn_cast<DependentNameType>(Bare)) {
    Made.Name = Into.text(Member->getIdentifier()->getName());
    if (NestedNameSpecifier Scope = Member->getQualifier();
        Scope.getKind() == NestedNameSpecifier::Kind::Type)
      Made.Scope = writtenType(QualType(Scope.getAsType(), 0));
  } else if (Shield && nameOf(Shield->getTemplateName().getAsTemplateDecl()) == marker::Sized) {
    Made.Means = writtenType(Shield->template_arguments()[0].getAsType().getNonReferenceType());
  } else if (const auto *OfValue = dyn_cast<TypeOfExprType>(Bare)) {
    Made.Means = writtenType(OfValue->getUnderlyingExpr()->getType());
  } else if (QualType Plainer = Type.getSingleStepDesugaredType(Context);
             Plainer.getTypePtr() != Bare) {
    Made.Means = writtenType(Plainer);
    if (const auto *Alias = dyn_cast<TypedefType>(Bare))
      Made.Name = Into.text(nameOf(Alias->getDecl()));
  }
}

ir::Instance Lowerer::instanceOf(const Type *Written) {
  const CXXRecordDecl *Pattern = solePatternOf(Written);
  if (!Pattern)
    return {};
  return {parameters(Pattern->getDescribedTemplateParams()),
          arguments(cast<TemplateSpecializationType>(Written)->template_arguments()),
          record(Pattern)};
}

const ir::Type *Lowerer::typeNamed(StringRef Name) {
  const Type *Found = findType(Name, Context);
  return Found ? writtenType(QualType(Found, 0)) : nullptr;
}

ir::Argument Lowerer::argument(const TemplateArgument &Given) {
  ir::Argument Made{.Expands = !Given.isNull() && Given.isPackExpansion()};
  switch (Given.getKind()) {
  case TemplateArgument::Type:
    Made.Type = writtenType(Given.getAsType());
    break;
  case TemplateArgument::Integral:
    Made.Value = CodeLowerer(*this).integer(Given.getAsIntegral(), Given.getIntegralType());
    Made.IsNumber = true;
    break;
  case TemplateArgument::Expression:
    Made.Value = CodeLowerer(*this).expression(Given.getAsExpr());
    break;
  case TemplateArgument::Declaration:
    Made.Value = CodeLowerer(*this).name(Given.getAsDecl());
    break;
  case TemplateArgument::Pack:
    Made.Pack = arguments(Given.pack_elements());
    break;
  default:
    break;
  }
  return Made;
}

ir::List<ir::Argument> Lowerer::arguments(ArrayRef<TemplateArgument> Given) {
  return listOf(Given, [&](const TemplateArgument &Each) { return argument(Each); });
}

ir::List<const ir::TemplateParameter *> Lowerer::parameters(const TemplateParameterList *Listed) {
  return listOf(Listed ? Listed->asArray() : ArrayRef<const NamedDecl *>(),
                [&](const NamedDecl *Each) { return parameter(Each); });
}

} // namespace launchlint
