#include "Project/Config/Excludes.h"
#include "Support/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <fnmatch.h>
#include <set>

using namespace llvm;
namespace path = llvm::sys::path;

namespace launchlint {

/// `**` stands for any number of folders. Parts left over are inside a folder that matched.
static bool matchesParts(ArrayRef<StringRef> Pattern, ArrayRef<StringRef> Parts) {
  // The number of parts that the pattern so far can have matched, for each way of matching.
  std::set<size_t> Reached = {0};
  for (StringRef Glob : Pattern) {
    std::set<size_t> Next;
    for (size_t At = Reached.empty() ? Parts.size() + 1 : *Reached.begin(); At <= Parts.size();
         ++At) {
      if (Glob == "**")
        Next.insert(At);
      else if (At < Parts.size() && Reached.contains(At) &&
               fnmatch(Glob.str().c_str(), Parts[At].str().c_str(), 0) == 0)
        Next.insert(At + 1);
    }
    Reached = std::move(Next);
  }
  return !Reached.empty();
}

/// `Folder` is where the pattern starts.
static bool matchesFile(StringRef Written, StringRef Folder, StringRef File) {
  SmallVector<StringRef> Pattern, Parts;
  SplitString(Written, Pattern, "/");
  if (Pattern.empty())
    return false;
  erase(Pattern, ".");
  for (; !Pattern.empty() && Pattern.front() == ".."; Pattern.erase(Pattern.begin()))
    Folder = path::parent_path(Folder);
  // As in .gitignore, a pattern without a folder matches at any depth.
  if (!Written.rtrim('/').contains('/'))
    Pattern.insert(Pattern.begin(), "**");

  std::string Start = isWithin(File, Folder) ? Folder.str() : realPath(Folder);
  if (!isWithin(File, Start))
    return false;
  SplitString(pathFrom(Start, File), Parts, "/");
  return matchesParts(Pattern, Parts);
}

/// A leading `/` is the configuration's folder, as in .gitignore, or else the root. `/src` in a
/// project that lies in /src is not meant to take all of it.
static bool matchesPath(StringRef Written, StringRef Folder, StringRef File) {
  return matchesFile(Written, Folder, File) ||
         (Written.starts_with("/") && !matchesFile(Written, "/", Folder) &&
          matchesFile(Written, "/", File));
}

/// Tries each of the patterns that `{a,b}` stands for, as long as `Budget` lasts.
static bool matchesAlternative(StringRef Written, StringRef Folder, StringRef File, int &Budget) {
  if (--Budget < 0)
    return false;
  size_t Close = Written.find('}'), Open = Written.take_front(Close).rfind('{');
  if (Close == StringRef::npos || Open == StringRef::npos ||
      !Written.slice(Open, Close).contains(','))
    return matchesPath(Written, Folder, File);
  return any_of(split(Written.slice(Open + 1, Close), ','), [&](StringRef Choice) {
    return matchesAlternative(
        (Written.take_front(Open) + Choice.trim() + Written.substr(Close + 1)).str(), Folder, File,
        Budget);
  });
}

bool isExcludedBy(ArrayRef<std::string> Patterns, StringRef Folder, StringRef Path) {
  constexpr int MaxAlternatives = 4096;
  bool MayBeTakenBack = false;
  for (StringRef Written : reverse(Patterns)) {
    bool TakesBack = Written.consume_front("!");
    MayBeTakenBack |= TakesBack;
    // A folder is still entered if a later pattern may take back something in it.
    if (int Budget = MaxAlternatives; matchesAlternative(Written, Folder, Path, Budget))
      return !TakesBack && !(MayBeTakenBack && sys::fs::is_directory(Path));
  }
  return false;
}

std::string patternFor(StringRef Folder, StringRef Path) {
  std::string Pattern = "/";
  // These would be read as a glob or a list.
  for (char C : pathFrom(Folder, Path))
    Pattern += StringRef("*[{,\\").contains(C) ? '?' : C;
  return sys::fs::is_directory(Path) ? Pattern + "/" : Pattern;
}

} // namespace launchlint
