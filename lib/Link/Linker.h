#pragma once

#include "Link/Surroundings.h"
#include "llvm/ADT/StringMap.h"
#include <unordered_map>

namespace launchlint {

/// Whether two declarations, in any modules, may be of one function.
bool mayBeSame(const ir::Function *A, const ir::Function *B);
/// What a call of the virtual method runs on an object of that class; null if that is not known.
const ir::Function *overriderIn(const ir::Class *Class, const ir::Function *Method);

/// Finds what one pass's declarations mean in the project's other files, and theirs in it. Where
/// there is no definition, or several, the answer is null and the name stays opaque.
class Linker {
public:
  /// Without surroundings, it finds nothing.
  explicit Linker(const ir::Module &Own, Surroundings *Around = nullptr);

  bool isLinked() const { return Around != nullptr; }
  bool isOwn(const ir::Declaration *Declared) const { return Declared->In == &Own; }
  size_t filesRead() const { return Around->filesRead(); }
  void noteCut() { Around->noteCut(); }
  void expectCaller(llvm::StringRef File, llvm::StringRef Name) {
    Around->expectCaller(File, Name);
  }

  /// For a function without a body in its own module. One that only launches other files' kernels
  /// is not worth reading, unless the caller `NeedsLauncher`.
  const ir::Function *definitionOf(const ir::Function *Declared, bool NeedsLauncher);
  /// Its own definition, or the one that has been found.
  const ir::Function *knownDefinitionOf(const ir::Function *Declared) const {
    return Declared->Definition ? Declared->Definition : Functions.lookup(Declared);
  }
  /// Whether the project's text has a definition for it.
  bool isInProject(const ir::Function *Declared);
  /// Whether the own file has none of those; and whether each of them launches, too.
  bool isOnlyElsewhere(const ir::Function *Declared);
  bool isOthersLauncher(const ir::Function *Declared);
  /// Whether its definition can be found without reading a further file.
  bool isRead(const ir::Function *Declared);
  /// The own module's declaration of another's kernel. Absent if it may be any of several.
  std::optional<const ir::Function *> ownKernelFor(const ir::Function *Kernel);

  /// The one declaration that stands for all of a variable's.
  const ir::Variable *identityOf(const ir::Variable *Declared);
  const ir::Variable *definitionOf(const ir::Variable *Declared);
  /// `NoOtherFile`: nothing writes it, and only the file that defines it names it.
  enum class Writers : uint8_t { Some, None, NoOtherFile };
  Writers writersOf(const ir::Variable *Defined);
  /// Whether all the other files that name it can be read, and `Accepts` what they declare it as.
  bool allDeclarations(const ir::Variable *Defined,
                       llvm::function_ref<bool(const ir::Variable *)> Accepts);

  /// The other files that may use a definition. Unless it is exported, they can only do so through
  /// a method that it overrides.
  NameAnswer usersOf(const ir::Function *Definition, bool IsExported);
  /// Whether other files may lead to it before `main` begins, going by their text.
  bool mayOthersStart(const ir::Function *Definition);
  std::optional<ir::NameUsage> usageIn(llvm::StringRef File, llvm::StringRef Name,
                                       size_t MostFiles = MostForDefinitions);
  ir::NameUsage usageIn(const ir::Unit *Module, llvm::StringRef Name);

private:
  NameAnswer ask(NameQuestion::Kind Asks, const ir::Declaration *About, llvm::StringRef Name,
                 const ir::LinkName &Linked, llvm::StringRef Interface = "");
  const NameAnswer &definersOf(const ir::Function *Declared);
  /// Absent if a file that may hold one cannot be read.
  std::optional<llvm::SmallVector<const ir::Declaration *>> exportsIn(const NameAnswer &Definers,
                                                                      llvm::StringRef Name);

  const ir::Module &Own;
  Surroundings *Around;
  llvm::DenseMap<const ir::Unit *, std::string> Files;
  llvm::DenseMap<const ir::Function *, const ir::Function *> Functions;
  std::unordered_map<const ir::Function *, NameAnswer> Definers;
  llvm::DenseMap<const ir::Variable *, const ir::Variable *> Variables;
  llvm::DenseMap<const ir::Variable *, Writers> Written;
  llvm::StringMap<const ir::Variable *> Identities;
};

} // namespace launchlint
