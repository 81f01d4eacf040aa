#pragma once

#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprCXX.h"
#include <optional>

namespace launchlint {

/// A call, whether or not Clang could resolve it.
struct CallSyntax {
  const clang::Expr *Callee = nullptr;
  llvm::ArrayRef<const clang::Expr *> Arguments;
  /// The callee's own name, if it has one, and where it is written.
  llvm::StringRef Name;
  clang::SourceLocation NameAt;
};
std::optional<CallSyntax> asCall(const clang::Stmt *Code);

/// The parts of a rewritten `<<<...>>>`; see marker::Launch. Whatever was lost is null.
struct ChevronSyntax {
  clang::SourceLocation At;
  const clang::VarDecl *Grid = nullptr, *Block = nullptr, *Shared = nullptr;
  /// The most complete form of the kernel's name that parsed.
  const clang::Expr *Kernel = nullptr;
  /// Only the name without its template arguments parsed.
  bool LacksTemplateArguments = false;
  std::optional<CallSyntax> Call;
};
std::optional<ChevronSyntax> asChevrons(const clang::Stmt *Code);

/// The largest integer in the expression that comes out of a macro, if any above 1 does.
clang::SourceLocation macroLiteralIn(const clang::Stmt *Code);

/// Whether it names a stand-in.
bool isUndeclared(const clang::Expr *Name);

/// It may be given null.
const clang::ClassTemplateDecl *classTemplateOf(const clang::TemplateSpecializationType *Written);
/// For `Traits<T>`: the template's class, if no specialization can take its place.
const clang::CXXRecordDecl *solePatternOf(const clang::Type *Written);

/// Empty for an operator, a constructor or an anonymous declaration.
llvm::StringRef nameOf(const clang::NamedDecl *Declaration);
/// As `ir::spellingOf`.
llvm::StringRef spellingOf(const clang::NamedDecl *Declared);
/// The name that a reference, a member access or an unresolved lookup spells.
llvm::StringRef nameIn(const clang::Expr *Reference);
/// The name of the class that a type is or points to, if any.
llvm::StringRef classNameOf(clang::QualType Type);

/// The declaration whose body a call runs: the function's own, or that of the template it comes
/// from where Clang could not instantiate it. Null if neither is in sight.
const clang::FunctionDecl *definitionOf(const clang::FunctionDecl *Function);

/// Whether a function is declared never to return, or its own body throws or calls one that is.
bool mayNotReturn(const clang::FunctionDecl *Function);
bool hasMutableFields(clang::QualType Type);
/// Whether a class derives from one that is not declared.
bool hasUnknownBase(const clang::CXXRecordDecl *Class);

/// Unless it is, the template's own definition is sure to be the one that applies.
template <class Template> bool isSpecialised(const Template *Primary) {
  return llvm::any_of(Primary->specializations(), [](const auto *Each) {
    return Each->getTemplateSpecializationKind() == clang::TSK_ExplicitSpecialization;
  });
}

bool hasMarker(const clang::Decl *Declaration, llvm::StringRef Marker);
bool isKernel(const clang::FunctionDecl *Function);
bool isShared(const clang::VarDecl *Variable);

/// Absent unless the type is complete and free of errors.
std::optional<int64_t> sizeOf(const clang::ASTContext &Context, clang::QualType Type);
/// What Clang's constant evaluator makes of an integer expression that is free of errors.
std::optional<llvm::APSInt> constantOf(const clang::ASTContext &Context, const clang::Expr *Value);

} // namespace launchlint
