#pragma once

// Which rows the report shows, and in what order.

#include "Report/Report.h"
#include "llvm/Support/GlobPattern.h"

namespace launchlint {

/// The kernels that `--kernel` names: all without it.
class KernelFilter {
public:
  /// Fails on a name or glob that none of the kernels has.
  static llvm::Expected<KernelFilter> create(llvm::ArrayRef<std::string> Patterns,
                                             const ReportRows &Rows);

  bool keeps(llvm::StringRef Kernel) const;
  void apply(ReportRows &Rows) const;

private:
  struct Pattern {
    /// Without spaces.
    std::string Name;
    std::optional<llvm::GlobPattern> Glob;

    bool matches(llvm::StringRef Kernel) const;
  };
  std::vector<Pattern> Patterns;
};

/// Takes rows that are sorted by place. Those of one kernel at one place stay together, where the
/// worst of them belongs.
void sortWorstFirst(ReportRows &Rows, ReportOrder Order);

/// Whether two rows are of one kernel at one place.
bool belongTogether(const LaunchRow &A, const LaunchRow &B);
bool belongTogether(const KernelRow &A, const KernelRow &B);

/// The runs of rows that belong together.
template <typename Row> std::vector<llvm::ArrayRef<Row>> groupsOf(llvm::ArrayRef<Row> Rows) {
  std::vector<llvm::ArrayRef<Row>> Groups;
  for (; !Rows.empty(); Rows = Rows.drop_front(Groups.back().size()))
    Groups.push_back(Rows.take_while([&](const Row &R) { return belongTogether(Rows[0], R); }));
  return Groups;
}

} // namespace launchlint
