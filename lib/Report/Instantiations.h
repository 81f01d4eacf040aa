#pragma once

#include "Report/Table.h"

namespace launchlint {

/// "gemm" for "gemm<64, float>".
llvm::StringRef templateOf(llvm::StringRef Kernel);

/// The lines that one kernel or instantiation has in a table.
struct KernelLines {
  std::string Kernel;
  /// Without the kernel's name.
  std::vector<TableRow> Lines;
};

/// Instantiations of one template whose lines are equal.
struct Fold {
  /// "gemm<*, float> (12 alike)", or the kernel's name if it stands alone.
  std::string Title;
  /// Positions in the list that was folded.
  std::vector<size_t> Members;
};

/// In the order of each fold's first member. Unless `Folds`, every kernel stands alone.
std::vector<Fold> foldAlike(llvm::ArrayRef<KernelLines> All, bool Folds);

} // namespace launchlint
