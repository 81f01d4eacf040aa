#pragma once

#include "IR/Opcodes.h"
#include "llvm/ADT/StringRef.h"
#include <optional>

/// What a function or a macro that is out of sight does, going by its name.
namespace launchlint::named {

/// `CUDA_CHECK`, as opposed to `cudaCheck`.
bool isMacro(llvm::StringRef Name);
bool asserts(llvm::StringRef Name);
/// A well-known library's macro, of which it is no guess that it stops the code.
bool isKnownGuard(llvm::StringRef Name);
/// The comparison that a macro such as `CHECK_LE` makes.
std::optional<ir::Operator> comparisonIn(llvm::StringRef Name);
/// The value of its condition with which a guard such as `CHECK` or `RETURN_IF` lets the code go
/// on. `IsFatal` says that its first argument is `FATAL`.
std::optional<bool> goesOnIf(llvm::StringRef Name, bool IsFatal);
bool mayEndProgram(llvm::StringRef Name);
/// It stops only when the status that it is given is bad, as `HANDLE_ERROR` does.
bool mayCheckStatus(llvm::StringRef Name);
bool prints(llvm::StringRef Name);
/// A standard function or class whose results come from outside the program.
bool asksTheWorld(llvm::StringRef Name);
/// It may set a kernel's attributes, as a getter, a check or a quotient would not.
bool mayConfigure(llvm::StringRef Name, bool IsResultUsed);
bool onlyReadsArguments(llvm::StringRef Name, bool IsResultUsed);

} // namespace launchlint::named
