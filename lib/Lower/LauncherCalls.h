#pragma once

#include "Frontend/ParsedUnit.h"
#include "Lower/Syntax.h"

namespace launchlint {

/// The declarations that a call may mean; none if its callee is not declared, or is no name.
llvm::SmallVector<const clang::FunctionDecl *, 2> candidatesOf(const CallSyntax &Call);

/// With the namespaces and classes that are known, and without template arguments.
std::string qualifiedNameOf(const ParsedUnit &Unit, const CallSyntax &Call);

/// The row that says how the call launches a kernel, or null. The user's rows always hold, and the
/// built-in ones unless the project has the launcher's code.
const LauncherRow *launcherOf(const ParsedUnit &Unit, const CallSyntax &Call);

/// Whether the project's code has a library make a launch, by a call that is followed.
bool callsLibraryLaunch(const ParsedUnit &Unit, const CallSyntax &Call);

} // namespace launchlint
