#pragma once

#include "Frontend/Preprocess/Tokens.h"

namespace clang {
class SourceManager;
} // namespace clang

/// The steps that turn preprocessed CUDA and HIP into C++ that Clang keeps in its AST.
namespace launchlint {

class TokenEdits;

/// An undeclared name that has an unknown value, and may be called.
constexpr llvm::StringLiteral UnknownValue = "__launchlint_unknown";

constexpr llvm::StringLiteral HipLaunchMacro = "hipLaunchKernelGGL";

/// `__global__`, `__device__` and their kin.
bool isDialectKeyword(llvm::StringRef Name);
/// `__launch_bounds__` and the other dialect keywords that take arguments.
bool isDialectAttribute(llvm::StringRef Name);

/// Whether `<<<` begins here, with or without a space in it.
bool opensChevrons(const TokenList &Tokens, TokenIndex I);

/// Of two functions that differ only in being `__host__` or `__device__`, renames the one that
/// the other pass calls.
void separateOverloads(TokenList &Tokens, bool IsDevicePass, clang::IdentifierTable &Identifiers);

/// Repairs the syntax around macros whose header is missing.
void repairUnknownMacros(const TokenList &Tokens, const clang::SourceManager &Sources,
                         TokenEdits &Edits);

/// Keeps an unknown name, or a bracket left open, from costing the code around it.
void shieldFromUnknowns(const TokenList &Tokens, TokenEdits &Edits);

/// Writes launches and attributes in the forms that ParsedUnit.h describes.
TokenList rewriteDialect(const TokenList &Tokens, clang::IdentifierTable &Identifiers);

} // namespace launchlint
