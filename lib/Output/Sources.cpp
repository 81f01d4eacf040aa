#include "Output/Sources.h"
#include "Support/Files.h"
#include "Support/Paths.h"

using namespace llvm;

namespace launchlint {

static std::string below(StringRef Folder, StringRef File) {
  return (isWithin(File, Folder) ? pathFrom(Folder, File) : File).str();
}

Sources::Sources(std::string WorkingFolder, std::string RepositoryRoot)
    : WorkingFolder(std::move(WorkingFolder)), RepositoryRoot(std::move(RepositoryRoot)) {}

Sources Sources::forCurrentFolder() {
  std::string Current = workingFolder();
  StringRef Root = checkoutOf(Current);
  return {Current, Root.empty() ? Current : Root.str()};
}

void Sources::setName(StringRef File, std::string Name) { Names[File] = std::move(Name); }

void Sources::setText(StringRef File, std::string Text) {
  Contents &Entry = Files[File] = {std::move(Text), {0}};
  // As for Clang, a line ends with LF, CR or CRLF.
  const std::string &All = Entry.Text;
  for (size_t I = 0; I < All.size(); ++I)
    if (All[I] == '\n' || (All[I] == '\r' && All[I + 1] != '\n'))
      Entry.LineStarts.push_back(I + 1);
}

std::string Sources::displayPath(StringRef File) const {
  auto Named = Names.find(File);
  return Named == Names.end() ? below(WorkingFolder, File) : Named->second;
}

std::string Sources::repositoryPath(StringRef File) const { return below(RepositoryRoot, File); }

StringRef Sources::line(const Location &Where) {
  if (!Files.contains(Where.File))
    setText(Where.File, textOrNothing(Where.File));
  const Contents &Entry = Files[Where.File];
  if (!Where || Where.Line > Entry.LineStarts.size())
    return "";
  size_t End =
      Where.Line < Entry.LineStarts.size() ? Entry.LineStarts[Where.Line] : Entry.Text.size();
  return StringRef(Entry.Text).slice(Entry.LineStarts[Where.Line - 1], End).rtrim("\r\n");
}

} // namespace launchlint
