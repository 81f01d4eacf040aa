#include "Report/Selection.h"
#include "Report/Instantiations.h"
#include "Support/Text.h"
#include <set>

using namespace llvm;

namespace launchlint {
namespace {

std::string withoutSpaces(StringRef Text) {
  std::string Result = Text.str();
  std::erase(Result, ' ');
  return Result;
}

/// Greater is worse, and what is not known is least.
using Badness = std::array<double, 5>;

Badness badness(const KernelRow &Callee, std::optional<double> Occupancy, ReportOrder Order) {
  auto Local = double(Callee.LocalBytes.value_or(0));
  double Spills = Callee.SpillStores ? double(*Callee.SpillStores) : Local;
  auto Registers = double(Callee.Registers.value_or(-1));
  double Idle = Occupancy ? 1 - *Occupancy : -1;
  switch (Order) {
  case ReportOrder::Place:
    return {};
  case ReportOrder::Worst:
    return {double(Occupancy == 0), Spills, Idle, Local, Registers};
  case ReportOrder::Occupancy:
    return {Idle};
  case ReportOrder::Spills:
    return {Spills, Local};
  case ReportOrder::Registers:
    return {Registers};
  }
  llvm_unreachable("unknown order");
}

template <typename Row, typename Measure> void sortGroups(std::vector<Row> &Rows, Measure Of) {
  std::vector<std::pair<Badness, ArrayRef<Row>>> Groups;
  for (ArrayRef<Row> Group : groupsOf<Row>(Rows))
    Groups.emplace_back(Of(*std::ranges::max_element(Group, {}, Of)), Group);
  sort(Groups, [](const auto &A, const auto &B) {
    return A.first != B.first ? A.first > B.first : A.second.data() < B.second.data();
  });
  std::vector<Row> Sorted;
  for (ArrayRef<Row> Group : make_second_range(Groups))
    append_range(Sorted, Group);
  Rows = std::move(Sorted);
}

} // namespace

bool KernelFilter::Pattern::matches(StringRef Kernel) const {
  // A star in a whole name, as in k<float *>, is part of a type.
  return withoutSpaces(Kernel) == Name || templateOf(Kernel) == Name ||
         (Glob && (Glob->match(Kernel) || Glob->match(templateOf(Kernel))));
}

Expected<KernelFilter> KernelFilter::create(ArrayRef<std::string> Patterns,
                                            const ReportRows &Rows) {
  std::set<StringRef> Kernels;
  for (const LaunchRow &Row : Rows.Launches)
    Kernels.insert(Row.Callee.Kernel);
  for (const KernelRow &Row : Rows.Kernels)
    Kernels.insert(Row.Kernel);

  KernelFilter Filter;
  for (StringRef Typed : Patterns) {
    // The report's names have no namespaces.
    size_t Colons = templateOf(Typed).rfind("::");
    StringRef Name = Typed.substr(Colons == StringRef::npos ? 0 : Colons + 2).trim();
    Pattern Next{withoutSpaces(Name), expectedToOptional(GlobPattern::create(Name))};
    if (none_of(Kernels, [&](StringRef Kernel) { return Next.matches(Kernel); })) {
      std::vector<std::string> Names;
      for (StringRef Kernel : Kernels)
        Names.emplace_back(Name.contains('<') ? Kernel : templateOf(Kernel));
      return createStringError("--kernel: no kernel is named '" + Typed + "'" +
                               suggestion(Name, Names, "; 'report --kernels' lists them"));
    }
    Filter.Patterns.push_back(std::move(Next));
  }
  return Filter;
}

bool KernelFilter::keeps(StringRef Kernel) const {
  return Patterns.empty() ||
         any_of(Patterns, [&](const Pattern &Each) { return Each.matches(Kernel); });
}

void KernelFilter::apply(ReportRows &Rows) const {
  erase_if(Rows.Launches, [&](const LaunchRow &Row) { return !keeps(Row.Callee.Kernel); });
  erase_if(Rows.Kernels, [&](const KernelRow &Row) { return !keeps(Row.Kernel); });
}

void sortWorstFirst(ReportRows &Rows, ReportOrder Order) {
  if (Order == ReportOrder::Place)
    return;
  // A kernel's occupancy is that of its worst launch.
  std::map<std::pair<Location, std::string>, std::optional<double>> Lowest;
  for (const LaunchRow &Row : Rows.Launches)
    if (std::optional<double> Occupancy = Row.occupancy()) {
      std::optional<double> &Known = Lowest[{Row.Callee.Where, Row.Callee.Kernel}];
      Known = std::min(Known.value_or(1), *Occupancy);
    }
  sortGroups(Rows.Launches,
             [&](const LaunchRow &Row) { return badness(Row.Callee, Row.occupancy(), Order); });
  sortGroups(Rows.Kernels, [&](const KernelRow &Row) {
    return badness(Row, Lowest[{Row.Where, Row.Kernel}], Order);
  });
}

bool belongTogether(const LaunchRow &A, const LaunchRow &B) {
  return A.Spelled == B.Spelled && A.Where == B.Where && A.Callee.Kernel == B.Callee.Kernel;
}

bool belongTogether(const KernelRow &A, const KernelRow &B) {
  return A.Where == B.Where && A.Kernel == B.Kernel;
}

} // namespace launchlint
