#pragma once

#include "Model/ResourceUsage.h"
#include "llvm/Support/Error.h"

namespace launchlint {

/// Whether the file begins as one that `readBinary` takes.
bool isBinary(llvm::StringRef Path);

/// The kernels in an object, archive, shared library, executable, cubin, fatbin, AMD code object or
/// offload bundle. `Cuobjdump` is the program for NVIDIA's code, or empty. The error does not name
/// the file.
llvm::Expected<std::vector<ResourceUsage>> readBinary(llvm::StringRef Path,
                                                      llvm::StringRef Cuobjdump);

/// The error for NVIDIA's code without the program.
class NoCuobjdump : public llvm::ErrorInfo<NoCuobjdump> {
public:
  static inline char ID;
  void log(llvm::raw_ostream &OS) const override {
    OS << "cuobjdump is neither in the CUDA Toolkit nor on PATH";
  }
  std::error_code convertToErrorCode() const override { return llvm::inconvertibleErrorCode(); }
};

} // namespace launchlint
