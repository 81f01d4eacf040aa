#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Allocator.h"
#include "llvm/Support/Endian.h"
#include <vector>

namespace launchlint {

/// An identifier's hash. Two that share one cost a needless parse at worst.
using Word = uint32_t;
Word wordOf(llvm::StringRef Identifier);
/// They may lie anywhere in an entry of the cache, which is then not copied.
using WordList = llvm::ArrayRef<llvm::support::ulittle32_t>;

/// Identifiers, sorted. The lowest bit is set in those that are written with arguments.
struct Mentions {
  WordList Words;

  bool calls(Word Name) const { return llvm::binary_search(Words, Name | 1); }
  bool has(Word Name) const { return calls(Name) || llvm::binary_search(Words, Name); }
};

/// What is known of the thing that a name stands for, which rules out some ways to write it.
struct Sense {
  /// A function or a variable outside any class.
  bool IsFree = false;
  /// A function or a constructor. One that only converts an argument is then missed.
  bool IsFunction = false;

  auto operator<=>(const Sense &) const = default;
};

/// A function, variable or macro that a file's text defines, or a variable that it only declares.
/// A type's alias counts as a macro.
struct Defined {
  enum Kind : uint8_t { Function, Variable, Macro, Declared };
  Kind Is = Function;
  /// Several where the text leaves doubt, as in `API(int) f()`. A call operator has its class's
  /// too.
  WordList Names;
  /// Zero unless it is written in a class, or after `Class::`.
  Word Class = 0;
  /// The innermost one that the text shows around it.
  Word Namespace = 0;
  /// Other files cannot name it.
  bool IsInternal = false;
  /// Each file that uses it has its own definition.
  bool IsInline = false;
  bool IsKernel = false;
  /// A function that returns nothing.
  bool IsVoid = false;
  /// A function that only the device runs.
  bool IsOnDevice = false;
  /// It launches a kernel or names one of its file, itself or through others in its file.
  bool Launches = false;
  /// Not those after `std::`.
  Mentions Uses;
  /// Those of them that it only ever writes after `.` or `->`.
  Mentions Members;
  /// And those that it only ever writes before `&`, `*` or `::`.
  Mentions Types;

  Word scope() const { return Class ? Class : Namespace; }
  Sense sense() const;
  bool mayUse(Word Name, Sense Meant) const {
    return Uses.has(Name) && !(Meant.IsFree && Members.has(Name)) &&
           !(Meant.IsFunction && Types.has(Name));
  }
};

/// What a file defines and uses, as far as its text tells without preprocessing.
struct FileNames {
  std::vector<Defined> Definitions;
  /// Those of all its definitions.
  Mentions Uses;
  /// The classes that it defines, and the namespaces that it opens.
  Mentions Scopes;
  /// As written between the quotes or angle brackets.
  std::vector<llvm::StringRef> Includes;
  /// The positions there of those in quotes.
  std::vector<unsigned> Quoted;
  /// The second is false for one inside an `#if`, such as a library file's self-test.
  bool HasMain = false, SurelyHasMain = false;
};

FileNames scanNames(llvm::StringRef Text, bool IsHeader, llvm::BumpPtrAllocator &Arena);

} // namespace launchlint
