#include "Output/Stats.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Twine.h"

using namespace llvm;

namespace launchlint {
namespace {

constexpr std::pair<StringLiteral, int64_t Effort::*> Counts[] = {{"  read", &Effort::Read},
                                                                  {"parsed", &Effort::Parsed},
                                                                  {"   run", &Effort::Evaluated},
                                                                  {"bodies", &Effort::Bodies},
                                                                  {"   steps", &Effort::Steps}};
/// By `Phase`, then their sum.
constexpr StringLiteral Times[] = {"headers", "preprocess", "  parse", "evaluate",
                                   "kernels", " checks",    " others", "total ms"};

int64_t totalTime(const std::optional<Effort> &Spent) { return Spent ? Spent->totalTime() : 0; }

std::string row(const Effort &Spent, const Twine &Name) {
  std::string Text;
  auto Add = [&](StringRef Heading, int64_t Value) {
    std::string Digits = std::to_string(Value);
    Text +=
        std::string(Heading.size() - std::min(Heading.size(), Digits.size()), ' ') + Digits + ' ';
  };
  for (auto [Heading, Count] : Counts)
    Add(Heading, Spent.*Count);
  for (auto [Heading, Time] : zip(Times, Spent.Microseconds))
    Add(Heading, Time / 1000);
  Add(*std::rbegin(Times), totalTime(Spent) / 1000);
  return Text + ' ' + Name.str();
}

} // namespace

std::vector<std::string> statsTable(std::vector<FileEffort> Files) {
  sort(Files, [](const FileEffort &A, const FileEffort &B) {
    return std::pair(totalTime(A.Spent), StringRef(A.File)) <
           std::pair(totalTime(B.Spent), StringRef(B.File));
  });
  std::vector<std::string> Lines(1);
  for (StringRef Heading : concat<const StringLiteral>(make_first_range(Counts), Times))
    Lines[0] += Heading.str() + ' ';
  Lines[0] += " file";

  Effort Sum;
  for (const auto &[File, Spent] : Files) {
    Lines.push_back(row(Spent.value_or(Effort()), File + (Spent ? "" : " (cached)")));
    if (!Spent)
      continue;
    for (auto Count : make_second_range(Counts))
      Sum.*Count += (*Spent).*Count;
    for (auto [Total, Time] : zip(Sum.Microseconds, Spent->Microseconds))
      Total += Time;
  }
  Lines.push_back(row(Sum, "total"));
  return Lines;
}

} // namespace launchlint
