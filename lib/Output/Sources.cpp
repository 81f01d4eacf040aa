#include "Output/Sources.h"
#include "Support/SourceText.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace launchlint {
namespace {

std::string below(StringRef Folder, StringRef File) {
  StringRef Rest = File;
  if (!Folder.empty() && Rest.consume_front(Folder.rtrim('/')) && Rest.consume_front("/"))
    return Rest.str();
  return File.str();
}

std::string decodedFile(StringRef File) {
  // A `#line` directive can name anything, a pipe or a device too.
  if (!sys::fs::is_regular_file(File))
    return "";
  ErrorOr<std::unique_ptr<MemoryBuffer>> Bytes = MemoryBuffer::getFile(File);
  if (!Bytes)
    return "";
  std::optional<SourceText> Decoded = expectedToOptional(decodeSource((*Bytes)->getBuffer()));
  return Decoded ? std::move(Decoded->Text) : "";
}

} // namespace

Sources::Sources(std::string WorkingFolder, std::string RepositoryRoot)
    : WorkingFolder(std::move(WorkingFolder)), RepositoryRoot(std::move(RepositoryRoot)) {}

Sources Sources::forCurrentFolder() {
  SmallString<256> Current;
  if (sys::fs::real_path(".", Current))
    return {"", ""};
  StringRef Root = Current;
  while (!Root.empty() && !sys::fs::exists(Root + "/.git"))
    Root = sys::path::parent_path(Root);
  return {Current.str().str(), (Root.empty() ? Current.str() : Root).str()};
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
    setText(Where.File, decodedFile(Where.File));
  const Contents &Entry = Files[Where.File];
  if (!Where || Where.Line > Entry.LineStarts.size())
    return "";
  return StringRef(Entry.Text).substr(Entry.LineStarts[Where.Line - 1]).take_until([](char C) {
    return C == '\n' || C == '\r';
  });
}

} // namespace launchlint
