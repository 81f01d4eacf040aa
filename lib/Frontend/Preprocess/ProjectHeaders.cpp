#include "Frontend/Preprocess/ProjectHeaders.h"
#include "Frontend/Preprocess/SourceFiles.h"
#include "Frontend/Preprocess/TreeIndex.h"
#include "models/headers.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace launchlint {
namespace {

bool isWithin(StringRef Path, StringRef Folder) {
  return Path.consume_front(Folder) && (Path.empty() || Path.front() == '/');
}

/// Whether a folder's name says that others include from it.
bool isSharedFolder(StringRef Folder) {
  return models::SharedFolders.matches(sys::path::filename(Folder).lower());
}

/// The first name below `Folder`, without its last word: `scan-cuda` and `scan-hip` are twins.
StringRef stemBelow(StringRef Path, StringRef Folder) {
  StringRef Name = Path.substr(Folder.size() + 1).split('/').first;
  return Name.take_front(Name.find_last_of("-_"));
}

} // namespace

std::optional<std::string> ProjectHeaders::find(StringRef Name, StringRef Includer, bool IsAngled) {
  if (Root.empty() || sys::path::is_absolute(Name))
    return std::nullopt;
  SmallString<128> Suffix(Name);
  replace(Suffix, '\\', '/');
  sys::path::remove_dots(Suffix, /*remove_dot_dot=*/true);
  StringRef Wanted = Suffix;
  while (Wanted.consume_front("../")) {
  }

  SmallString<256> Start(sys::path::parent_path(Includer));
  sys::path::remove_dots(Start, /*remove_dot_dot=*/true);
  StringRef Top = StringRef(Root).rtrim('/');
  for (StringRef Folder = isWithin(Start, Top) ? StringRef(Start) : Top;
       !Folder.empty() && isWithin(Folder, Top); Folder = sys::path::parent_path(Folder)) {
    // The nearest place needs no listing, which spares most files the walk.
    if (std::string Beside = (Folder + "/" + Wanted).str(); Files.isFile(Beside))
      return Beside;
    std::vector<std::string> Candidates = search(sys::path::filename(Wanted), Folder);
    erase_if(Candidates, [&](StringRef Path) { return !Path.ends_with(("/" + Wanted).str()); });
    if (!Candidates.empty()) {
      if (!Wanted.contains('/'))
        dropNamesakesOfGenerated(Candidates, Folder);
      return choose(std::move(Candidates), Wanted, Folder, Start, IsAngled);
    }
    if (Folder == "/")
      break;
  }
  return std::nullopt;
}

std::vector<StringRef> ProjectHeaders::macrosOfGenerated(StringRef Name) {
  static const Regex Definition("^[ \t]*#[ \t]*([a-z]*define(01)?|undef)[ \t]+([A-Za-z0-9_]+)");
  std::vector<StringRef> Macros;
  if (Root.empty())
    return Macros;
  for (StringRef Ending : models::TemplateEndings.Entries)
    for (const std::string &Path :
         search((sys::path::filename(Name) + Ending).str(), StringRef(Root).rtrim('/')))
      for (StringRef Line : split(expectedToOptional(Files.text(Path)).value_or(""), '\n'))
        if (SmallVector<StringRef> Parts; Definition.match(Line, &Parts))
          Macros.push_back(Parts.back());
  return Macros;
}

std::vector<std::string> ProjectHeaders::search(StringRef Name, StringRef Folder) {
  std::vector<std::string> Found = Tree.filesNamed(Name, Folder);
  Searches.insert({Folder.str(), Name.str(), TreeIndex::hashOf(Found)});
  return Found;
}

/// Where the build makes `config.h` from a `config.h.in`, one that lies deeper is a library's.
void ProjectHeaders::dropNamesakesOfGenerated(std::vector<std::string> &Candidates,
                                              StringRef Fork) {
  std::vector<std::string> Templates =
      search((sys::path::filename(Candidates.front()) + ".in").str(), Fork);
  erase_if(Candidates, [&](const std::string &Path) {
    auto IsHigher = [&](StringRef Each) { return Each.count('/') < StringRef(Path).count('/'); };
    return any_of(Templates, IsHigher) &&
           !hasWord(StringRef(Path).substr(Fork.size()), {"build", "generated"});
  });
}

/// `Fork` is the folder in which the candidates' paths part from `Start`, the includer's folder.
std::optional<std::string> ProjectHeaders::choose(std::vector<std::string> Candidates,
                                                  StringRef Name, StringRef Fork, StringRef Start,
                                                  bool IsAngled) {
  auto IsTwin = [&](StringRef Path) {
    return isWithin(Start, Fork) && stemBelow(Path, Fork) == stemBelow(Start, Fork);
  };
  auto IsShared = [&](StringRef Path) { return isSharedFolder(Path.drop_back(Name.size() + 1)); };
  auto IsSharedHere = [&](StringRef Path) {
    return IsShared(Path) && Path.drop_back(Name.size()).substr(Fork.size()).count('/') == 2;
  };
  if (any_of(Candidates, IsSharedHere))
    erase_if(Candidates, std::not_fn(IsSharedHere));
  else if (any_of(Candidates, IsTwin))
    erase_if(Candidates, std::not_fn(IsTwin));
  auto IsForGpus = [&](StringRef Path) {
    return IsTwin(Path) &&
           models::GpuFolderWords.matches(Path.substr(Fork.size() + 1).split('/').first);
  };
  if (any_of(Candidates, IsForGpus))
    erase_if(Candidates, std::not_fn(IsForGpus));
  // `<config.h>` in a sibling's private folder is more likely a namesake than the header meant.
  if (IsAngled && Fork != Start && !Name.contains('/') && Candidates.size() > 1)
    erase_if(Candidates, std::not_fn(IsShared));

  auto TextOf = [&](const std::string &Path) { return expectedToOptional(Files.text(Path)); };
  // Stopping at the first difference spares reading, and depending on, all the namesakes.
  auto Differs = [&](const std::string &Path) {
    return TextOf(Path) != TextOf(Candidates.front());
  };
  if (Candidates.empty() || !Files.isFile(Candidates.front()) || any_of(Candidates, Differs))
    return std::nullopt;
  return Candidates.front();
}

} // namespace launchlint
