#pragma once

#include "Frontend/Slicing/TokenOutline.h"
#include "llvm/ADT/DenseSet.h"

namespace launchlint {

/// The names through which code can reach a kernel, a launch, a function attribute or a global
/// variable of the project. Absent if code can reach one without a name, as through an operator.
std::optional<llvm::DenseSet<const clang::IdentifierInfo *>>
namesThatMatter(const TokenList &Tokens, llvm::ArrayRef<OutlineEntry> Outline);

/// The variables that an entry without a body may define, but for constants.
llvm::SmallVector<const clang::IdentifierInfo *, 2> variablesIn(const TokenList &Tokens,
                                                                const OutlineEntry &Entry);

/// Whether device code may launch a kernel, or write a variable that the host reads.
bool kernelsAffectHost(const TokenList &Tokens);

/// Whether the token declares a kernel, launches one or sets an attribute of one.
bool concernsKernels(const TokenList &Tokens, TokenIndex I);

/// Whether a launch begins at the token.
bool beginsLaunch(const TokenList &Tokens, TokenIndex I);

} // namespace launchlint
