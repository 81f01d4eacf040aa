#include "Driver/Causes.h"
#include "llvm/ADT/STLExtras.h"
#include <map>

namespace launchlint {

void groupByCause(std::vector<Finding> &Findings) {
  // Only within a file, since each file's findings are shown as soon as they are final.
  std::map<std::tuple<std::string, std::string, Level, std::string>, size_t> FirstWith;
  std::vector<Finding> Grouped;
  for (Finding &Found : Findings) {
    auto KeyOf = [&](const std::string &Cause) {
      return std::tuple(Found.Where.File, Found.Check, Found.Severity, Cause);
    };
    size_t Position = Grouped.size();
    for (const std::string &Cause : Found.Causes)
      if (auto Known = FirstWith.find(KeyOf(Cause)); Known != FirstWith.end())
        Position = std::min(Position, Known->second);
    for (const std::string &Cause : Found.Causes)
      FirstWith.try_emplace(KeyOf(Cause), Position);
    if (Position == Grouped.size()) {
      Grouped.push_back(std::move(Found));
      continue;
    }
    Finding &First = Grouped[Position];
    Note Also{Found.Where, Found.Message == First.Message
                               ? "this launch fails in the same way"
                               : "this launch fails too: " + Found.Message};
    if (Found.Where != First.Where && !llvm::is_contained(First.Notes, Also))
      First.Notes.push_back(std::move(Also));
  }
  Findings = std::move(Grouped);
}

} // namespace launchlint
