#include "Lower/Lowerer.h"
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

llvm::SmallVector<WrittenAttribute> writtenOn(const FunctionDecl *Kernel) {
  llvm::SmallVector<WrittenAttribute> Attributes;
  // An instantiation lacks the attributes that failed to instantiate or were declared after it.
  if (const FunctionDecl *Pattern = Kernel->getTemplateInstantiationPattern())
    collect(Pattern, Attributes);
  if (Kernel->getMostRecentDecl()->getTemplateSpecializationKind() == TSK_ExplicitSpecialization)
    collect(Kernel, Attributes, /*OnlyOwn=*/true);
  if (Attributes.empty() || Kernel->getTemplateInstantiationPattern())
    collect(Kernel, Attributes);
  return Attributes;
}

bool isLiteral(const Expr *Argument, const SourceManager &Sources) {
  const Expr *Token = Argument->IgnoreImplicit();
  Token = isa<ParenExpr>(Token) ? cast<ParenExpr>(Token)->getSubExpr() : Token;
  // The attribute's keyword is itself a macro, so one level of expansion is no macro of the user's.
  SourceLocation At = Token->getBeginLoc();
  return isa<IntegerLiteral>(Token) &&
         (Sources.isMacroArgExpansion(At) ? Sources.getImmediateSpellingLoc(At) : At).isFileID();
}

} // namespace

ir::List<ir::Attribute> Lowerer::attributesOf(const FunctionDecl *Kernel) {
  static constexpr std::pair<llvm::StringLiteral, ir::AttributeKind> Kinds[] = {
      {marker::Bounds, ir::AttributeKind::Bounds},
      {marker::MaxRegisters, ir::AttributeKind::MaxRegisters},
      {marker::ClusterDims, ir::AttributeKind::ClusterDims},
      {marker::BlockSize, ir::AttributeKind::BlockSize},
      {marker::Tile, ir::AttributeKind::Tile}};
  llvm::SmallVector<WrittenAttribute> Written = writtenOn(Kernel);
  llvm::sort(Written, [&](const auto &A, const auto &B) { return Places.isBefore(A.At, B.At); });
  llvm::SmallVector<ir::Attribute> Attributes;
  for (const WrittenAttribute &Each : Written) {
    llvm::SmallVector<ir::AttributeArgument, 3> Arguments;
    for (const Expr *Argument : Each.Arguments) {
      // The parentheses around it are the parser's own.
      ir::Mark At = mark(Argument ? Argument->IgnoreParenImpCasts()->getSourceRange() : Each.At);
      Arguments.push_back({initialiser(Argument, At, /*Folds=*/true),
                           Argument && isLiteral(Argument, Context.getSourceManager())});
    }
    for (auto [Marker, Kind] : Kinds)
      if (Each.Name == Marker)
        Attributes.push_back({Kind, mark(Each.At), Into.list(Arguments)});
  }
  return Into.list(Attributes);
}

} // namespace launchlint
