#include "Support/Slips.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace launchlint {
namespace {

struct Slip {
  StringRef Pattern, Cause;
};

constexpr Slip Conflict{"^<<<<<<< ", "; the file has an unresolved merge conflict"};
constexpr Slip Fence{"^```", "; remove the Markdown fence"};

StringRef firstIn(StringRef Text, ArrayRef<Slip> Slips) {
  for (auto [Pattern, Cause] : Slips)
    if (Regex(Pattern, Regex::Newline).match(Text))
      return Cause;
  return "";
}

} // namespace

StringRef yamlSlip(StringRef Text) {
  return firstIn(
      Text, {Conflict,
             Fence,
             {"^ *\t", "; YAML is indented with spaces, not tabs"},
             {"\xc2\xa0", "; the file has a no-break space, which YAML does not take for a space"},
             {"^[^#]*([-:,] +|[[,])\xe2\x80[\x98\x9c\x9e]", "; YAML takes only straight quotes"}});
}

StringRef yamlSyntaxSlip(StringRef Text) {
  if (StringRef Cause = yamlSlip(Text); !Cause.empty())
    return Cause;
  return firstIn(
      Text,
      {{"^([^#\"']*([-:,] +|[[,])| *)[*]", "; put an entry that starts with '*' in quotes"},
       {"^[^#\"']*(- +[{][^:]*[}].|[[].*[^ ,[][{[])",
        "; put an entry with braces or brackets in quotes"},
       {"^[^#\"']*(\"[^\"]*|'[^']*)$", "; a quote is not closed"},
       {"^[^#]*: +[[][^]]+$", "; a bracket may not be closed"},
       {"^[-a-z_]+: +[^ #&\n].*\n +[-a-z_]+:", "; a key is indented below one that has a value"},
       {"^[^#]*\"[^\"]*\\\\", "; write paths with '/', as a backslash escapes in double quotes"}});
}

StringRef jsonSlip(StringRef Text) {
  return firstIn(Text, {Conflict,
                        Fence,
                        {"^[ \t]*(//|/\\*|#)", "; JSON has no comments"},
                        {",[ \t\r\n]*[]}]", "; JSON takes no comma after the last item"}});
}

} // namespace launchlint
