#pragma once

#include "Project/Names/NameTree.h"

namespace launchlint {

/// A port to another GPU often lies in a folder of its own, and is built with the first one's
/// `main`. Gives such a folder and the sources that its build file takes from elsewhere; or
/// nothing.
std::vector<std::string> programThatBorrows(llvm::StringRef Folder, llvm::StringRef Root,
                                            NameTree &Tree);

} // namespace launchlint
