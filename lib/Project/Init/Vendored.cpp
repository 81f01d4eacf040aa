#include "Project/Init/Vendored.h"
#include "BuildFiles/Words.h"
#include "Project/Config/Excludes.h"
#include "Project/SourceTree.h"
#include "Support/Files.h"
#include "Support/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace launchlint {

VendoredFinder::VendoredFinder(StringRef Root) : Root(Root) {
  readSubmodules();
  readAttributes();
}

void VendoredFinder::readSubmodules() {
  static const Regex Form("^[ \t]*path[ \t]*=[ \t]*\"?([^\"]+)\"?$");
  for (const build::Line &Next : build::joinedLines(textOrNothing(joinPath(Root, ".gitmodules"))))
    if (SmallVector<StringRef> Parts; Form.match(Next.Text, &Parts))
      Declared[absolutePath(Parts[1], Root)] = {.Evidence = ".gitmodules:" + utostr(Next.Number),
                                                .Line = UINT_MAX};
}

void VendoredFinder::readAttributes() {
  static const Regex Form(
      "^[ \t]*([^ \t#]+)[ \t](.*[ \t])?([-!]?)linguist-vendored(=true|=false)?([ \t]|$)"),
      WholeFolder("^/?([^*]+)(/[*]+)+$");
  for (const build::Line &Next :
       build::joinedLines(textOrNothing(joinPath(Root, ".gitattributes")))) {
    SmallVector<StringRef> Parts, Folder;
    if (!Form.match(Next.Text, &Parts))
      continue;
    Exclusion Said{.Evidence = ".gitattributes:" + utostr(Next.Number), .Line = Next.Number};
    if (!Parts[3].empty() || Parts[4] == "=false") {
      Said.Pattern = "!" + Parts[1].str();
      TakenBack.push_back(std::move(Said));
    } else if (WholeFolder.match(Parts[1], &Folder)) {
      Declared[absolutePath(Folder[1], Root)] = std::move(Said);
    }
  }
}

/// Why a folder seems to be someone else's, or an empty string.
static std::string signOfVendoring(StringRef Folder) {
  static const Regex Name(
      "^((third|3rd)[-_]?party|externals?|extern|vendor(ed)?|_?deps|submodules)$",
      Regex::IgnoreCase);
  if (Name.match(sys::path::filename(Folder)))
    return "by its name";
  return checkoutOf(Folder) == Folder ? "a git checkout of its own" : "";
}

bool VendoredFinder::setsAside(const std::string &Folder, std::vector<std::string> &Own) {
  Exclusion Sign =
      Declared.contains(Folder) ? Declared[Folder] : Exclusion{.Evidence = signOfVendoring(Folder)};
  if (Sign.Evidence.empty())
    return false;
  std::vector<std::string> Files, Kept, Unreadable;
  if (!TakenBack.empty())
    Files = codeFilesIn(Folder, [](StringRef) { return false; }, Unreadable);
  std::vector<Exclusion> Exceptions;
  for (const Exclusion &Each : TakenBack) {
    auto Matched = partition(Files, [&](StringRef File) {
      return Each.Line < Sign.Line || !isExcludedBy(Each.Pattern.substr(1), Root, File);
    });
    if (Matched != Files.end() && !is_contained(Found, Each))
      Exceptions.push_back(Each);
    Kept.insert(Kept.end(), Matched, Files.end());
    Files.erase(Matched, Files.end());
  }
  if (Files.empty() && !Kept.empty())
    return false;
  Found.push_back({patternFor(Root, Folder), Sign.Evidence, Folder, Sign.Line});
  append_range(Found, Exceptions);
  append_range(Own, Kept);
  return true;
}

std::vector<Exclusion> VendoredFinder::excludes() const {
  std::vector<Exclusion> Ordered = Found;
  sort(Ordered, [](const Exclusion &A, const Exclusion &B) {
    return std::tie(A.Line, A.Pattern) < std::tie(B.Line, B.Pattern);
  });
  return Ordered;
}

} // namespace launchlint
