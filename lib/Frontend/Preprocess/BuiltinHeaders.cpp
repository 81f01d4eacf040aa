#include "Frontend/Preprocess/BuiltinHeaders.h"
#include "Support/EmbeddedFile.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace launchlint {

ArrayRef<EmbeddedFile> builtinHeaders();
ArrayRef<EmbeddedFile> resourceHeaders();

namespace {

struct Tree {
  StringMap<StringRef> Files;
  /// The file of Headers/ that stands for a vendor's header, or for all that begin alike.
  StringMap<StringRef> Names;
  std::vector<std::pair<std::string, StringRef>> Prefixes;
  StringSet<> Folders;

  Tree() {
    addFiles(builtin::Own, builtinHeaders());
    addFiles(builtin::Resources, resourceHeaders());
    for (StringRef Line : split(Files.lookup((builtin::Own + "/names.txt").str()), '\n'))
      if (!Line.starts_with("#"))
        addNames(Line);
  }

  void addFolders(StringRef Path) {
    do
      Path = sys::path::parent_path(Path);
    while (builtin::contains(Path) && Folders.insert(Path).second);
  }

  void addFiles(StringRef Folder, ArrayRef<EmbeddedFile> Embedded) {
    for (const EmbeddedFile &File : Embedded) {
      std::string Path = (Folder + "/" + File.Name).str();
      Files[Path] = File.Text;
      addFolders(Path);
    }
  }

  void addNames(StringRef Line) {
    SmallVector<StringRef> Words;
    SplitString(Line, Words);
    for (size_t I = 2; I < Words.size(); ++I) {
      std::string Path = (builtin::Root + "/" + Words[0] + "/" + Words[I]).str();
      addFolders(Path);
      if (Path.back() == '*')
        Prefixes.emplace_back(Path.substr(0, Path.size() - 1), Words[1]);
      else
        Names[Path] = Words[1];
    }
  }

  std::optional<StringRef> byPrefix(StringRef Path) const {
    for (const auto &[Prefix, Header] : Prefixes)
      if (Path.starts_with(Prefix))
        return Header;
    return std::nullopt;
  }
};

const Tree &tree() {
  static const Tree Instance;
  return Instance;
}

std::string forwardTo(StringRef Header) {
  return Header == "-" ? "" : ("#include \"" + builtin::Own + "/" + Header + "\"\n").str();
}

} // namespace

std::optional<std::string> builtin::file(StringRef Path) {
  if (auto Found = tree().Files.find(Path); Found != tree().Files.end())
    return Found->second.str();
  if (auto Found = tree().Names.find(Path); Found != tree().Names.end())
    return forwardTo(Found->second);
  if (auto Header = tree().byPrefix(Path); Header && sys::path::has_extension(Path))
    return forwardTo(*Header);
  return std::nullopt;
}

bool builtin::isFolder(StringRef Path) {
  return tree().Folders.contains(Path) ||
         (!sys::path::has_extension(Path) && tree().byPrefix(Path));
}

std::vector<StringRef> builtin::paths() {
  std::vector<StringRef> Paths;
  append_range(Paths, tree().Files.keys());
  append_range(Paths, tree().Names.keys());
  return Paths;
}

uint64_t builtin::fingerprint() {
  uint64_t Hash = 0;
  for (const EmbeddedFile &File : builtinHeaders())
    Hash = Hash * 31 + xxh3_64bits(File.Text);
  return Hash;
}

} // namespace launchlint
