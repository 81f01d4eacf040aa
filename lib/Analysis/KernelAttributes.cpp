#include "Analysis/KernelAttributes.h"
#include "Analysis/Evaluator.h"
#include "clang/AST/Attr.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace launchlint {
namespace {

/// One attribute as it is written, with the arguments that survived parsing.
struct WrittenAttribute {
  StringRef Name;
  SourceLocation At;
  llvm::SmallVector<const Expr *, 3> Arguments;
};

std::optional<size_t> countIn(const AnnotateAttr *Annotation, const ASTContext &Context) {
  std::optional<llvm::APSInt> Count =
      Annotation->args_size() > 0 ? constantOf(Context, *Annotation->args_begin()) : std::nullopt;
  return Count ? std::optional<size_t>(Count->getZExtValue()) : std::nullopt;
}

/// Adds the attributes of every declaration; an argument that is there already is replaced.
void collect(const FunctionDecl *Function, llvm::SmallVectorImpl<WrittenAttribute> &Into,
             bool OnlyOwn = false) {
  const ASTContext &Context = Function->getASTContext();
  for (const FunctionDecl *Declaration : Function->redecls()) {
    // An explicit specialization redeclares an instantiation, whose attributes it may replace.
    if (OnlyOwn && Declaration->isFirstDecl() && Declaration != Function->getMostRecentDecl())
      continue;
    for (const AnnotateAttr *Annotation : Declaration->specific_attrs<AnnotateAttr>()) {
      std::optional<size_t> Count = countIn(Annotation, Context);
      if (!Count || Annotation->isInherited() ||
          !Annotation->getAnnotation().starts_with("launchlint."))
        continue;
      bool IsArgument = Annotation->getAnnotation() == marker::Argument;
      auto IsSame = [&](const WrittenAttribute &Each) {
        return Each.At == Annotation->getLocation() &&
               (IsArgument || Each.Name == Annotation->getAnnotation());
      };
      auto Owner = llvm::find_if(llvm::reverse(Into), IsSame);
      if (!IsArgument && Owner == Into.rend())
        Into.push_back({Annotation->getAnnotation(), Annotation->getLocation(),
                        llvm::SmallVector<const Expr *, 3>(*Count, nullptr)});
      else if (IsArgument && Owner != Into.rend() && *Count < Owner->Arguments.size() &&
               Annotation->args_size() == 2)
        Owner->Arguments[*Count] = Annotation->args_begin()[1];
    }
  }
}

class Reader {
public:
  Reader(const Program &Code, const FunctionValue &Function) : Code(Code), Function(Function) {}

  std::optional<AttributeValue> argument(const WrittenAttribute &Attribute, size_t Position) {
    if (Position >= Attribute.Arguments.size())
      return std::nullopt;
    const Expr *Argument = Attribute.Arguments[Position];
    if (!Argument)
      return AttributeValue{std::nullopt, Code.Places.locate(Attribute.At)};
    // The parentheses around it are the parser's own.
    const Expr *Written = Argument->IgnoreParenImpCasts();
    AttributeValue Read{std::nullopt, Code.Places.locate(Written->getSourceRange())};
    const Expr *Token = Argument->IgnoreImplicit();
    Token = isa<ParenExpr>(Token) ? cast<ParenExpr>(Token)->getSubExpr() : Token;
    // The attribute's keyword is itself a macro, so one level of expansion is no macro of the
    // user's.
    const SourceManager &Sources = Code.Unit.Context.getSourceManager();
    SourceLocation At = Token->getBeginLoc();
    Read.IsLiteral =
        isa<IntegerLiteral>(Token) &&
        (Sources.isMacroArgExpansion(At) ? Sources.getImmediateSpellingLoc(At) : At).isFileID();
    if (std::optional<llvm::APSInt> Constant = constantOf(Code.Unit.Context, Argument))
      Read.Value = Constant->extOrTrunc(64).getSExtValue();
    else
      Read.Value = Evaluator(Code).constantIn(Argument, Function);
    Read.Macro = Code.Places.macroOf(macroLiteralIn(Argument));
    // nvcc keeps the low 32 bits.
    if (Read.Value)
      Read.Value = int32_t(*Read.Value);
    return Read;
  }

  ShapeAttribute shape(const WrittenAttribute &Attribute) {
    ShapeAttribute Read{Code.Places.locate(Attribute.At)};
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

} // namespace

void readAttributes(const Program &Code, const FunctionValue &Function, Kernel &Into) {
  llvm::SmallVector<WrittenAttribute> Attributes;
  // An instantiation lacks the attributes that failed to instantiate or were declared after it.
  if (const FunctionDecl *Pattern = Function.Declaration->getTemplateInstantiationPattern())
    collect(Pattern, Attributes);
  if (Function.Declaration->getMostRecentDecl()->getTemplateSpecializationKind() ==
      TSK_ExplicitSpecialization)
    collect(Function.Declaration, Attributes, /*OnlyOwn=*/true);
  if (Attributes.empty() || Function.Declaration->getTemplateInstantiationPattern())
    collect(Function.Declaration, Attributes);
  llvm::sort(Attributes, [&](const WrittenAttribute &A, const WrittenAttribute &B) {
    return Code.Places.isBefore(A.At, B.At);
  });

  Reader Read(Code, Function);
  for (const WrittenAttribute &Each : Attributes) {
    if (Each.Name == marker::Bounds)
      Into.Declared.push_back({Code.Places.locate(Each.At), Read.argument(Each, 0),
                               Read.argument(Each, 1), Read.argument(Each, 2)});
    else if (Each.Name == marker::MaxRegisters)
      Into.MaxRegisters = Read.argument(Each, 0);
    else if (Each.Name == marker::ClusterDims)
      Into.ClusterDims = Read.shape(Each);
    else if (Each.Name == marker::BlockSize)
      Into.BlockSize = Read.shape(Each);
  }
  for (const Bounds &Each : Into.Declared) {
    Bounds &Effective = Into.Effective ? *Into.Effective : Into.Effective.emplace();
    Effective.Where = Each.Where;
    for (auto Argument : {&Bounds::MaxThreads, &Bounds::MinBlocks, &Bounds::MaxClusterBlocks})
      if (Each.*Argument)
        Effective.*Argument = Each.*Argument;
  }
}

} // namespace launchlint
