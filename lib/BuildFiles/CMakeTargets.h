#pragma once

#include "BuildFiles/CMakeLanguage.h"
#include <map>

namespace launchlint::build {

/// What a command's arguments, or a property's value, are to a compiler.
std::optional<llvm::StringRef> flagPrefixOf(llvm::StringRef Name);

/// What a folder gives its targets.
struct FolderSettings {
  Words Flags, Archs;
};

/// A CMake project's libraries and programs.
class CMakeTargets {
public:
  /// `Folder` and `Inside` are the reader's, and follow it through the project.
  CMakeTargets(const Description &Project, const std::string &Folder, const Branches &Inside)
      : Project(Project), Folder(Folder), Inside(Inside) {}

  /// `add_library` and its like.
  void declare(const std::string &Name, llvm::StringRef Command, const Words &Arguments,
               Words Archs);
  /// `target_sources` and its like.
  void extend(const Words &Names, llvm::StringRef Command, const Words &Arguments);
  /// `Arguments` has the words of each of the command's own.
  void setProperties(const CMakeCommand &Command, llvm::ArrayRef<Words> Arguments);
  Words asFlags(llvm::StringRef Prefix, const Words &Arguments) const;

  /// `Folders` has each folder that was read.
  std::vector<Compilation> compilations(const std::map<std::string, FolderSettings> &Folders) const;

private:
  struct Target {
    std::string Folder;
    Conditions Needs;
    /// `Public` flags also reach the targets that link to it.
    Words Sources, Flags, Public, Archs;
    std::vector<std::string> Links;
    bool HasFixedArchs = false;
  };

  void addToTarget(Target &Built, llvm::StringRef Command, const Words &Arguments);
  void setProperty(llvm::ArrayRef<Word> Names, llvm::StringRef Property, const Words &Value,
                   bool IsSpelledOut);
  void addLinkedFlags(const Target &Built, std::set<std::string> &Seen, Words &Flags) const;

  const Description &Project;
  const std::string &Folder;
  const Branches &Inside;
  std::map<std::string, Target> Targets;
};

} // namespace launchlint::build
