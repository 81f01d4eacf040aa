#include "Output/Display.h"
#include "Project/Config/Config.h"
#include "Project/Init/Proposal.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/YAMLParser.h"

using namespace llvm;

namespace launchlint {

static std::string asScalar(StringRef Text) {
  static const Regex Plain("^[A-Za-z0-9_./][A-Za-z0-9_./=+-]*$");
  return Plain.match(Text) && !Text.equals_insensitive("null")
             ? Text.str()
             : "\"" + yaml::escape(Text, /*EscapePrintable=*/false) + "\"";
}

static std::string listText(StringRef Key, ArrayRef<ProposedValue> Given, size_t MostDoubtful) {
  constexpr size_t LongestDoubt = 60, WidestColumn = 40;
  if (Given.empty())
    return "";
  auto IsSure = [](const ProposedValue &Value) { return Value.Doubt.empty(); };
  std::vector<ProposedValue> Values;
  copy_if(Given, std::back_inserter(Values), IsSure);
  size_t Sure = Values.size();
  copy_if(Given, std::back_inserter(Values), std::not_fn(IsSure));
  size_t Omitted = Values.size() - std::min(Values.size(), Sure + MostDoubtful), Width = 0;
  Values.resize(Values.size() - Omitted);
  for (ProposedValue &Value : Values) {
    Value.Text = (IsSure(Value) ? "  - " : "  # - ") + asScalar(Value.Text);
    Width = std::max(Width, std::min(Value.Text.size(), WidestColumn));
  }

  std::string Text = Key.str() + ":\n";
  for (const auto &[Item, Source, Doubt] : Values) {
    std::string Comment = Source + (Doubt.empty() ? "" : ", ") + Doubt.substr(0, LongestDoubt) +
                          (Doubt.size() > LongestDoubt ? "..." : "");
    Text += Item + std::string(Width - std::min(Item.size(), Width), ' ') + "  # " +
            printable(Comment) + "\n";
  }
  return Omitted ? Text + formatv("  # and {0} more that are doubtful\n", Omitted).str() : Text;
}

static std::string partsText(ArrayRef<ProposedPart> Parts) {
  std::string Text = Parts.empty() ? "" : "targets-for:\n";
  for (const auto &[Pattern, Targets, Doubtful] : Parts)
    Text += "  " + asScalar(Pattern) + ": [" + join(map_range(Targets, asScalar), ", ") + "]" +
            (Doubtful.empty() ? "" : "  # " + join(Doubtful, ", ")) + "\n";
  return Text;
}

std::string configText(const Proposal &Values) {
  return "# From 'launchlint init'. Values in comments are doubtful: take in those that hold.\n"
         "version: " +
         itostr(Config::Version) + "\n" +
         (Values.Targets.empty() ? "# The build files name no GPU, so the defaults are checked.\n"
                                   "# targets: [sm_80, sm_90]\n"
                                 : listText("targets", Values.Targets, 12)) +
         partsText(Values.Parts) + listText("includes", Values.Includes, 4) +
         listText("defines", Values.Defines, 8) + listText("excludes", Values.Excludes, 8);
}

} // namespace launchlint
