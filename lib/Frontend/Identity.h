#pragma once

#include <string>

namespace launchlint {

/// Stands for launchlint's sources and the Clang that runs now. It is the same in the command and
/// in the clang-tidy module, so that each can use what the other has cached.
std::string codeIdentity();

/// Stands for all that the environment says about the toolkit and the standard library.
std::string environmentIdentity();

} // namespace launchlint
