#pragma once

#include <vector>

namespace clang {
class FunctionDecl;
class Sema;
} // namespace clang

namespace launchlint {

/// The body of `std::make_unique<Tiled<256>>` is skipped, as a library's are. This instantiates
/// what it would have: a constructor and the virtual methods, and with them their kernels.
class Factories {
public:
  /// To be told of every function that Clang means to instantiate.
  void note(const clang::FunctionDecl *Instance);
  /// Also for the factories that those call.
  void construct(clang::Sema &S);

private:
  std::vector<const clang::FunctionDecl *> Waiting;
};

} // namespace launchlint
