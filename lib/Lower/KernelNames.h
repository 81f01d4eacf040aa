#pragma once

#include "clang/AST/Type.h"

namespace launchlint {

/// As users write them.
std::string shownName(const clang::FunctionDecl *Function);
std::string shownName(const clang::ASTContext &Context, clang::QualType Type);
/// Unlike the shown name, this tells one lambda from another.
std::string signatureOf(const clang::FunctionDecl *Kernel);
/// The text that a demangler would print.
std::string demangledName(clang::ASTContext &Context, clang::QualType Type);
/// `Mangled` and `MangledParameters` of an `ir::KernelHead`.
std::pair<std::string, std::string> mangledName(const clang::FunctionDecl *Kernel);

} // namespace launchlint
