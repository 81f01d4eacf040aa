#include "Driver/Commands/Revision.h"
#include "Support/Files.h"
#include "Support/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Program.h"
#include <unistd.h>

using namespace llvm;
namespace fs = llvm::sys::fs;

namespace launchlint {
namespace {

constexpr StringLiteral Submodule = "160000", RegularFile = "100";

/// A commit hook gets variables that would lead git from a submodule back to the outer repository.
std::vector<StringRef> environmentForGit() {
  std::vector<StringRef> Variables;
  for (char **Next = environ; *Next; ++Next)
    if (!is_contained({"GIT_DIR", "GIT_INDEX_FILE", "GIT_WORK_TREE"},
                      StringRef(*Next).split('=').first))
      Variables.emplace_back(*Next);
  return Variables;
}

/// What git prints. An error has its first complaint, which may be empty.
Expected<std::string> git(StringRef Folder, ArrayRef<StringRef> Arguments, StringRef Input = "") {
  ErrorOr<std::string> Program = sys::findProgramByName("git");
  if (!Program)
    return createStringError("git is not on PATH");
  SmallString<128> In, Out, Complaints;
  FileRemover Removers[3];
  for (auto [Path, Remover] : zip(std::array{&In, &Out, &Complaints}, Removers)) {
    if (std::error_code Failure = fs::createTemporaryFile("launchlint-git", "", *Path))
      return createStringError("cannot make a temporary file: " + Failure.message());
    Remover.setFile(*Path);
  }
  if (Error Failure = replaceFile(In, Input))
    return errorAt(In, std::move(Failure));
  SmallVector<StringRef> Command{"git", "-C", Folder};
  append_range(Command, Arguments);
  if (sys::ExecuteAndWait(*Program, Command, environmentForGit(),
                          {In.str(), Out.str(), Complaints.str()}))
    return createStringError(StringRef(textOrNothing(Complaints)).split('\n').first);
  auto Printed = MemoryBuffer::getFile(Out);
  if (!Printed)
    return errorCodeToError(Printed.getError());
  return (*Printed)->getBuffer().str();
}

std::optional<std::string> lineOf(Expected<std::string> Printed) {
  std::optional<std::string> Text = expectedToOptional(std::move(Printed));
  return Text ? std::optional(StringRef(*Text).trim().str()) : std::nullopt;
}

std::optional<std::string> commitNamed(StringRef Name, StringRef Checkout) {
  if (Name.starts_with("-"))
    return std::nullopt;
  if (auto [Left, Right] = Name.split("..."); Left != Name)
    return lineOf(git(Checkout, {"merge-base", "--", Left, Right.empty() ? "HEAD" : Right}));
  return lineOf(git(Checkout, {"rev-parse", "--verify", "--quiet", (Name + "^{commit}").str()}));
}

/// Removes the first of the fields that `-z` ends with a zero.
StringRef takeField(StringRef &Fields) {
  StringRef First;
  std::tie(First, Fields) = Fields.split('\0');
  return First;
}

Error readTexts(StringRef Checkout, ArrayRef<std::string> Paths, StringRef Blobs, Revision &Into) {
  std::string Printed;
  if (Error Failure = git(Checkout, {"cat-file", "--batch"}, Blobs).moveInto(Printed))
    return Failure;
  StringRef Rest = Printed;
  for (const std::string &Path : Paths) {
    auto [Header, Body] = Rest.split('\n');
    size_t Size = 0;
    if (!to_integer(Header.rsplit(' ').second, Size))
      return createStringError("git lacks the earlier text of " + Path);
    if (auto Source = expectedToOptional(decodeSource(Body.take_front(Size))))
      Into.Texts[Path] = std::move(Source->Text);
    Rest = Body.substr(Size + 1);
  }
  return Error::success();
}

/// Unlike `git diff`, these commands never refresh the index.
Error readChanges(StringRef Checkout, StringRef Commit, Revision &Into) {
  std::string Changes, Untracked, Blobs;
  if (Error Failure = git(Checkout, {"diff-index", "-z", "-M", "--ignore-submodules", Commit, "--"})
                          .moveInto(Changes))
    return Failure;
  if (Error Failure =
          git(Checkout, {"ls-files", "-z", "--others", "--exclude-standard"}).moveInto(Untracked))
    return Failure;
  auto NoteIfAdded = [&](const std::string &Path) {
    if (!Into.Files.contains(Path))
      Into.Added.insert(Path);
  };
  for (StringRef Rest = Untracked; !Rest.empty();)
    NoteIfAdded(joinPath(Checkout, takeField(Rest)));

  std::vector<std::string> Changed;
  for (StringRef Rest = Changes; !Rest.empty();) {
    // `:old-mode new-mode old-blob new-blob status`, the path, and the new path of a rename.
    SmallVector<StringRef> Words;
    SplitString(takeField(Rest), Words, ": ");
    if (Words.size() != 5)
      return createStringError("cannot read what git diff-index prints");
    std::string Path = joinPath(Checkout, takeField(Rest));
    NoteIfAdded(Words[4].starts_with("R")
                    ? Into.RenamedTo[Path] = joinPath(Checkout, takeField(Rest))
                    : Path);
    if (Words[0].starts_with(RegularFile)) {
      Changed.push_back(Path);
      Blobs += Words[2].str() + "\n";
    }
  }
  return readTexts(Checkout, Changed, Blobs, Into);
}

Error readCommit(StringRef Checkout, StringRef Commit, Revision &Into) {
  std::string Listing;
  if (Error Failure = git(Checkout, {"ls-tree", "-z", "-r", Commit}).moveInto(Listing))
    return Failure;
  for (StringRef Rest = Listing; !Rest.empty();) {
    auto [Description, Name] = takeField(Rest).split('\t');
    std::string Path = joinPath(Checkout, Name);
    Into.Files.insert(Path);
    if (!Description.starts_with(Submodule) || checkoutOf(Path) != Path)
      continue;
    if (std::optional<std::string> Inner = commitNamed(Description.rsplit(' ').second, Path)) {
      if (Error Failure = readCommit(Path, *Inner, Into))
        return Failure;
    } else {
      Into.Warnings.push_back("the submodule " + Path +
                              " lacks its earlier commit, so changes in it are not followed");
    }
  }
  return readChanges(Checkout, Commit, Into);
}

} // namespace

Expected<Revision> readRevision(StringRef Name, StringRef Checkout) {
  Expected<std::string> IsShallow = git(Checkout, {"rev-parse", "--is-shallow-repository"});
  if (!IsShallow)
    return IsShallow.takeError();
  Revision Earlier{.Checkout = Checkout.str()};
  std::optional<std::string> Commit = commitNamed(Name, Checkout);
  // Before the first commit, everything is new.
  if (!Commit && Name == "HEAD")
    return Earlier;
  if (!Commit && IsShallow->starts_with("true"))
    return createStringError(
        "this shallow clone lacks '" + Name +
        "'; run 'git fetch --unshallow', and fetch its branch too if that was not cloned "
        "(GitHub Actions: 'fetch-depth: 0'; GitLab: 'GIT_DEPTH: 0')");
  if (!Commit)
    return createStringError("git knows no revision '" + Name + "'");
  if (Error Failure = readCommit(Checkout, *Commit, Earlier))
    return Failure;
  return Earlier;
}

} // namespace launchlint
