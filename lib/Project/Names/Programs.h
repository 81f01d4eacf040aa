#pragma once

#include "Model/NameQuestion.h"
#include "Project/Names/NameTree.h"
#include "llvm/ADT/SetVector.h"

namespace launchlint {

/// Tells from their text which of a project's files make up one program, and which of those may
/// define or use a name. docs/linking.md has the rules. Paths are real paths.
class Programs {
public:
  /// Whether the build compiles a file.
  using IsBuiltTest = std::function<bool(llvm::StringRef)>;

  /// `Members` are the files and folders of one program, where its build file gives them. It
  /// `IsInBuild` if that program is one which the build makes.
  Programs(NameTree &Tree, std::string Root, IsBuiltTest IsBuilt,
           std::vector<std::string> Members = {}, bool IsInBuild = false)
      : Tree(Tree), Root(std::move(Root)), IsBuilt(std::move(IsBuilt)), Members(std::move(Members)),
        IsInBuild(IsInBuild) {}

  /// The same project, as the program of a file in it sees it.
  Programs &seenFrom(llvm::StringRef Path);

  const NameAnswer &ask(const NameQuestion &Question);

  /// The sources through which a file is read; empty if it is compiled by itself or by nothing.
  std::vector<std::string> includersOf(llvm::StringRef Path);
  /// The other sources whose launches or kernels a file's code may bear on, the nearest first.
  std::vector<std::string> affectedBy(llvm::StringRef Path);

private:
  using File = NameTree::File;
  using Definition = NameTree::Definition;
  struct Sought {
    Word Name = 0;
    Defined::Kind Is = Defined::Function;
    /// As in `NameQuestion`; absent if any will do.
    std::optional<Word> Scope;
    bool IsMember = false;

    bool mayBe(const Defined &Each) const {
      return Each.Is == Is && (!Scope || Each.Class == Scope || (!Each.Class && !IsMember));
    }
    auto operator<=>(const Sought &) const = default;
  };

  /// A source's definition that uses a name. See `NameHit::IsDoubtful`.
  struct Use {
    Definition In;
    bool IsDoubtful = false;
  };

  static NameAnswer nearestFirst(llvm::StringRef From, std::map<llvm::StringRef, NameHit> Hits);

  bool isMember(const File &Source) const;
  llvm::StringRef programFolderOf(const File &Member);
  llvm::StringRef folderOfUsers(const File &Definer, const Sought &What);
  llvm::StringRef nearestMainAbove(const File &Member);
  bool shareHeader(const File &User, const File &Definer);
  const llvm::SetVector<const File *> &filesOf(const File &Source);
  bool includesScope(const File &Source, Word Scope);
  bool areOfTwoPrograms(const File &One, const File &Other);
  bool mayShareProgram(const File &User, const File &Definer);
  const std::vector<const File *> &sourcesOf(const File &Included);
  const std::vector<Definition> &definitions(const File &From, const Sought &What);
  bool isCommonMethod(llvm::StringRef Folder, Word Name, Word Class);
  std::vector<Use> usesIn(llvm::StringRef Folder, Word Name, Sense Meant);
  const std::vector<Use> &usesOfOthers(llvm::StringRef Folder, const Sought &What);
  std::vector<Definition> calleesOf(const File &Holder, Word Used);
  bool mayInclude(const File &Source, const File &Header);
  std::vector<Definition> inlineCalleesOf(const File &Source, Word Used);
  std::vector<Definition> launchingOperatorsFor(const File &Source);
  NameAnswer indirectUsers(const File &From, Word Name, Word Class);
  bool isLauncher(Definition Function);
  bool mayDeclare(const File &Source, Word Variable, const File &Definer);
  NameAnswer definers(const File &From, const Sought &What);
  NameAnswer users(const File &From, const Sought &What, llvm::StringRef Interface);
  NameAnswer starters(const File &From, Word Name);

  NameTree &Tree;
  std::string Root;
  IsBuiltTest IsBuilt;
  std::vector<std::string> Members;
  bool IsInBuild;
  std::unique_ptr<Programs> OfBuild;
  /// By folder; null for one that borrows no `main`.
  llvm::StringMap<std::unique_ptr<Programs>> Borrowers;
  std::map<NameQuestion, NameAnswer> Answers;
  std::map<Definition, bool> Launchers;
  std::map<Sought, bool> HasFewDefinitions;
  std::map<const File *, std::vector<const File *>> Sources;
  std::map<const File *, llvm::SetVector<const File *>> Headers;
  std::map<std::pair<const File *, Sought>, std::vector<Definition>> Definitions;
  std::map<std::pair<std::string, Sought>, std::vector<Use>> Uses;
};

} // namespace launchlint
