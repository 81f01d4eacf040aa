#pragma once

#include <string>
#include <vector>

/// Sets Clang up to read a file as the project's own compiler does.
namespace launchlint {

struct ParseRequest;
struct Target;
struct Workspace;

/// The options of Clang's front end.
std::vector<std::string> compilerArguments(const Workspace &Shared, bool IsPreamble);

/// What every pass begins with: the compiler's macros, the user's, and the built-in declarations.
std::string directivesOfUnit(const Workspace &Shared);

/// What follows the preamble in the device pass of a target, or in the host pass if that is null.
/// Only this part differs between passes.
std::string directivesOfPass(const ParseRequest &Request, const Target *Device);

} // namespace launchlint
