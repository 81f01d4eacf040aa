#pragma once

#include "BuildFiles/Description.h"

namespace launchlint::build {

struct CMakeArgument {
  Word Written;
  bool IsQuoted = false;
};

struct CMakeCommand {
  /// In lower case.
  std::string Name;
  /// Inner parentheses are arguments of their own.
  std::vector<CMakeArgument> Arguments;
};

std::vector<CMakeCommand> parseCMake(llvm::StringRef Text, llvm::StringRef File);

/// The elements of the list that an argument stands for.
Words expandCMake(const CMakeArgument &Argument, const Variables &Values, const Conditions &Given);
/// The words that generator expressions leave when GPU code is built.
Words withoutGenerators(const Words &List, const Description &Of);
/// The outcome of an `if` in a default build on Linux.
Truth evaluateCMake(llvm::ArrayRef<CMakeArgument> Test, const Variables &Values,
                    const Conditions &Given, const Description &Of);

} // namespace launchlint::build
