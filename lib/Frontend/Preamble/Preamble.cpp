#include "Frontend/Preamble/Preamble.h"
#include "Frontend/Preamble/LikelyBranches.h"
#include "Frontend/Preprocess/BuiltinHeaders.h"
#include "Frontend/Preprocess/Compiler.h"
#include "Frontend/Workspace.h"
#include "models/headers.h"
#include "models/launchers.h"
#include "clang/Basic/TokenKinds.h"
#include "clang/Lex/DependencyDirectivesScanner.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Path.h"
#include <deque>

using namespace llvm;
namespace scan = clang::dependency_directives_scan;

namespace launchlint {
namespace {

std::string includeOf(StringRef Name) { return "#include <" + Name.str() + ">\n"; }

bool isStandard(StringRef Name) { return !Name.contains('.') && !Name.contains('/'); }

/// Headers that are worth precompiling, and that mean the same wherever they are included.
bool isPrecompilable(StringRef Name) {
  return (isStandard(Name) || models::PrecompilableHeaders.matches(Name)) &&
         !Name.contains_insensitive("gl") && !models::PreludeHeaders.matches(Name);
}

/// Finds the installed headers that a unit includes, without preprocessing it.
class IncludeScanner {
public:
  explicit IncludeScanner(Workspace &Shared) : Shared(Shared) {
    for (StringRef Flag : Shared.Request.MacroFlags)
      define(Flag.drop_front(2).split('=').first, Flag.starts_with("-D"));
  }

  InstalledIncludes Found;
  bool WantsCxx20 = false, MentionsStd = false, OpensStd = false;

  /// Follows the includes outside any `#if`.
  void scanFile(const std::string &Path) {
    std::optional<StringRef> Text = expectedToOptional(Shared.Files->text(Path));
    SmallVector<scan::Token> Tokens;
    SmallVector<scan::Directive> Directives;
    if (!Text || Seen.size() > MostFiles || !Seen.insert(Path).second ||
        clang::scanSourceForDependencyDirectives(*Text, Tokens, Directives))
      return;
    MentionsStd |= Text->contains("std::") || Text->contains("namespace std");
    OpensStd |= Text->contains("namespace std;");
    auto Operand = [&](size_t I) {
      ArrayRef<scan::Token> Line = Directives[I].Tokens;
      return Line.size() > 2 ? Text->substr(Line[2].Offset, Line[2].Length) : "";
    };
    size_t First = !Directives.empty() && Directives[0].Kind == scan::pp_pragma_once;
    bool HasGuard = Directives.size() > First + 1 && Directives[First].Kind == scan::pp_ifndef &&
                    Directives[First + 1].Kind == scan::pp_define &&
                    Operand(First) == Operand(First + 1);
    LikelyBranches Branches(Defined);
    for (size_t I = HasGuard ? First + 2 : 0; I < Directives.size(); ++I) {
      auto [Line, Kind] = Directives[I];
      if (Kind == scan::pp_define || Kind == scan::pp_undef) {
        Found.noteMacro(Operand(I));
        if (Branches.isLikely())
          define(Operand(I), Kind == scan::pp_define);
      } else if (Kind == scan::pp_include && !Branches.isInside()) {
        follow(Operand(I), Path);
      } else if (Kind == scan::pp_include && Branches.isLikely()) {
        Likely.emplace_back(Operand(I), Path);
      } else if (Line.size() > 2 && Line.front().is(clang::tok::hash)) {
        Branches.follow(map_to_vector(Line.drop_front().drop_back(), [&](const scan::Token &Each) {
          return Text->substr(Each.Offset, Each.Length);
        }));
      }
    }
  }

  /// Follows those inside the branches that are likely to be taken.
  std::set<std::string> scanLikelyBranches() {
    for (; !Likely.empty(); Likely.pop_front())
      follow(Likely.front().first, Likely.front().second);
    // Whether this one is needed cannot be seen from what a pass includes.
    Found.Names.erase(TorchHeader.str());
    return Found.Names;
  }

private:
  static constexpr size_t MostFiles = 200;
  static constexpr StringLiteral TorchHeader = "launchlint_torch.h";

  void define(StringRef Name, bool IsDefined) {
    if (IsDefined)
      Defined.insert(Name);
    else
      Defined.erase(Name);
  }

  void follow(StringRef Operand, StringRef Includer) {
    bool IsAngled = Operand.starts_with("<");
    if (Operand.size() < 3 || (!IsAngled && !Operand.starts_with("\"")))
      return;
    StringRef Name = Operand.drop_front().drop_back();
    if (models::FollowedHeaders.matches(Name)) {
      MentionsStd = true;
      return;
    }
    auto Holds = [&](StringRef Folder) {
      return Shared.Files->isFolder(sys::path::parent_path((Folder + "/" + Name).str())) &&
             Shared.Files->isFile(Folder + "/" + Name);
    };
    if (StringRef Beside = sys::path::parent_path(Includer); !IsAngled && Holds(Beside))
      return scanFile((Beside + "/" + Name).str());
    const SearchPath &Folders = Shared.Folders;
    if (auto Folder = find_if(Folders.Quoted, Holds); !IsAngled && Folder != Folders.Quoted.end())
      return scanFile(*Folder + "/" + Name.str());
    if (auto Folder = find_if(Folders.Project, Holds); Folder != Folders.Project.end())
      return scanFile(*Folder + "/" + Name.str());
    if (auto Folder = find_if(Folders.System, Holds); Folder != Folders.System.end()) {
      WantsCxx20 |= models::Cxx20Headers.matches(Name);
      if (is_contained(Folders.Installed, *Folder))
        Found.noteHeader(Name);
    } else if (std::optional<std::string> Path = Shared.Headers.find(Name, Includer, IsAngled)) {
      scanFile(*Path);
    } else if (!Found.StoppedAll && Holds(builtin::LastResort)) {
      Found.Names.emplace(TorchHeader);
    }
  }

  Workspace &Shared;
  StringSet<> Seen, Defined;
  /// The operands of includes, with their files.
  std::deque<std::pair<std::string, std::string>> Likely;
};

/// Each set of headers is precompiled apart, and hardly two files of a large project have the same.
/// More names in `std` could clash with the project's only after `using namespace std`.
bool takesAllCommonHeaders(const IncludeScanner &Scanner, Workspace &Shared) {
  constexpr ptrdiff_t Many = 8;
  auto IsCommon = [](StringRef Name) { return models::CommonHeaders.matches(Name); };
  if (Scanner.OpensStd || Shared.OpensStd || Scanner.Found.StoppedAll ||
      count_if(Scanner.Found.Names, IsCommon) < Many)
    return false;
  // An include folder may hold a program called `random` or `queue`.
  const SearchPath &Folders = Shared.Folders;
  return none_of(concat<const std::string>(Folders.Project, Folders.System), [&](StringRef Folder) {
    return !is_contained(Folders.Installed, Folder) &&
           any_of(models::CommonHeaders.Entries,
                  [&](StringRef Name) { return Shared.Files->isFile(Folder + "/" + Name); });
  });
}

/// The GNU form of a standard, as host compilers default to. The built-in headers need C++11.
std::string languageStandard(StringRef Named) {
  StringRef Year = Named.take_back(2);
  return "gnu++" + (Year == "98" || Year == "03" ? "11" : Year.str());
}

} // namespace

bool isLasting(StringRef Header) {
  return isPrecompilable(Header) || models::PreludeHeaders.matches(Header);
}

void InstalledIncludes::noteMacro(StringRef Name) {
  StoppedAll |= models::StandardMacros.matches(Name);
  StoppedVendors |= models::VendorMacros.matches(Name);
  StoppedAlgorithms |= models::AlgorithmMacros.matches(Name);
}

void InstalledIncludes::noteHeader(StringRef Name) {
  bool IsStopped = StoppedAll || (StoppedVendors && !isStandard(Name)) ||
                   (StoppedAlgorithms && models::AlgorithmHeaders.matches(Name));
  if (!IsStopped && isPrecompilable(Name))
    Names.emplace(Name);
}

std::set<std::string> lackedByPreamble(std::set<std::string> Headers, const Workspace &Shared) {
  std::string Planned = join(Shared.Preamble, "");
  std::erase_if(Headers,
                [&](StringRef Name) { return StringRef(Planned).contains(includeOf(Name)); });
  return Headers;
}

void setTentative(Workspace &Shared, std::set<std::string> Headers) {
  if (!Shared.Tentative.empty())
    Shared.Preamble.pop_back();
  if (Shared.PrecompiledParts > Shared.Preamble.size())
    Shared.PrecompiledParts = 0;
  Shared.Tentative = std::move(Headers);
  if (!Shared.Tentative.empty())
    Shared.Preamble.push_back(join(map_to_vector(Shared.Tentative, includeOf), ""));
}

void planPreamble(Workspace &Shared) {
  const ParseRequest &Request = Shared.Request;
  IncludeScanner Scanner(Shared);
  for (const std::string &Header : Request.ForcedIncludes)
    Scanner.scanFile(Header);
  Scanner.scanFile(Request.File);

  Shared.Standard = !Request.Standard.empty() ? languageStandard(Request.Standard)
                    : Scanner.WantsCxx20      ? "gnu++20"
                                              : "gnu++17";
  std::string Everyday, Others;
  std::set<std::string> Names = Request.Shortcuts ? Scanner.Found.Names : std::set<std::string>();
  Shared.HasExtraHeaders = takesAllCommonHeaders(Scanner, Shared);
  if (Shared.HasExtraHeaders) {
    for (StringRef Name : models::CommonHeaders.Entries) {
      Everyday += includeOf(Name);
      Names.erase(Name.str());
    }
  } else if (Scanner.MentionsStd || !Request.Shortcuts) {
    // Files rely on `std::min` and `std::numeric_limits` coming with the special functions of
    // <cmath>.
    Everyday = "#include <bits/stl_algobase.h>\n#include <limits>\n";
  }
  for (const std::string &Name : Names)
    (models::EverydayHeaders.matches(Name) ? Everyday : Others) += includeOf(Name);
  Shared.Preamble = {directivesOfUnit(Shared), Everyday, Others};
  erase(Shared.Preamble, "");
  Shared.Tentative.clear();
  Shared.PrecompiledParts = 0;
  if (Request.Shortcuts)
    setTentative(Shared, lackedByPreamble(Scanner.scanLikelyBranches(), Shared));
}

} // namespace launchlint
