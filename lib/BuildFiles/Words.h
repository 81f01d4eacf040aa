#pragma once

// What the languages of build files have in common: variables that hold lists of words, set under
// conditions. Every branch is read, and each word remembers the branches that it came through.

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringMap.h"
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace launchlint::build {

/// In this order, `and` is the minimum and `or` the maximum.
enum class Truth : uint8_t { No, Unknown, Yes };
inline Truth truthOf(bool Holds) { return Holds ? Truth::Yes : Truth::No; }
inline Truth operator!(Truth Value) { return Truth(int(Truth::Yes) - int(Value)); }

/// A branch that a default build does not take, or may not take.
struct Condition {
  Condition(llvm::StringRef Text, Truth Holds = Truth::Unknown);

  /// Reads on from a value: "if USE_FP16". Every word copies its conditions, so equal texts are
  /// kept once.
  llvm::StringRef Text;
  Truth Holds;
  bool operator==(const Condition &Other) const {
    return Text.data() == Other.Text.data() && Holds == Other.Holds;
  }
};
using Conditions = std::vector<Condition>;

/// Whether someone who is inside the branches `Given` is inside all of `Needs`.
bool implies(const Conditions &Given, const Conditions &Needs);

struct Origin {
  /// Absolute.
  std::string File;
  unsigned Line = 0;
};

/// Stands in a word for a part that cannot be told without running something.
constexpr llvm::StringLiteral UnknownText = "$?";

struct Word {
  std::string Text;
  Origin From;
  Conditions Needs;
  /// The branches in which its variable was later set to something else.
  std::vector<Conditions> ReplacedIn;

  bool isKnown() const { return !llvm::StringRef(Text).contains('$'); }
  /// Whether it is there for someone who is inside the branches `Given`.
  Truth isPresent(const Conditions &Given) const;
  bool isReplaced(const Conditions &Given) const;
  Word withText(std::string Other) const { return {std::move(Other), From, Needs, ReplacedIn}; }
};
using Words = std::vector<Word>;

Words under(Words List, const Conditions &Needs);
/// Those that are meant may be gone or changed, if the branches `Needs` can be taken.
void doubt(Words &List, llvm::function_ref<bool(llvm::StringRef)> IsMeant, const Conditions &Needs);
Words prefixed(llvm::StringRef Prefix, Words List);
/// Never `No`: what is empty here may well be set by whoever runs the build.
Truth hasElements(llvm::ArrayRef<Word> List);
/// The words that are there, joined by spaces; absent if that cannot be told.
std::optional<std::string> settledText(llvm::ArrayRef<Word> List, const Conditions &Given);

/// The `if`s around the place that is being read, and the jumps that lead past it.
class Branches {
public:
  /// What `return`, `break` and `continue` end, and a block that no jump ends.
  enum class Body : uint8_t { Function, Loop, Iteration, Block };

  void open(llvm::StringRef Test, Truth Holds);
  /// An `else if`; without a test, an `else`.
  void otherwise(llvm::StringRef Test = "", Truth Holds = Truth::Yes);
  void close();
  /// A body begins, which runs if the test holds.
  void enter(Body Kind, llvm::StringRef Test = "", Truth Holds = Truth::Yes);
  /// It ends, with the `if`s that it has left open.
  void exit();
  /// The rest of the innermost such body is only for those who do not get here.
  void jumpOutOf(Body Kind);
  Conditions needs() const;

private:
  struct Level {
    std::string Test;
    Condition Current;
    Truth IsTaken;
    /// Absent for an `if`.
    std::optional<Body> Kind;
    /// What it takes to get past the body's jumps so far.
    Conditions NotLeft;
  };
  bool isInIf() const { return !Levels.empty() && !Levels.back().Kind; }

  std::vector<Level> Levels;
};

class Variables {
public:
  void set(llvm::StringRef Name, Words Value, const Conditions &Needs = {});
  void append(llvm::StringRef Name, Words Value, const Conditions &Needs = {});
  /// Sets it as far as it is not defined yet.
  void setDefault(llvm::StringRef Name, Words Value, Conditions Needs);
  /// Takes out some of its words.
  void remove(llvm::StringRef Name, llvm::function_ref<bool(llvm::StringRef)> IsMeant,
              const Conditions &Needs);
  /// Some of its words are edited in a way that is not followed.
  void doubt(llvm::StringRef Name, llvm::function_ref<bool(llvm::StringRef)> IsMeant,
             const Conditions &Needs);
  void erase(llvm::StringRef Name) { Values.erase(Name); }

  Words get(llvm::StringRef Name) const { return read(Name); }
  Truth isDefined(llvm::StringRef Name, const Conditions &Given) const;
  /// Sorted.
  std::vector<std::string> names() const;

private:
  llvm::ArrayRef<Word> read(llvm::StringRef Name) const;
  Words &edit(llvm::StringRef Name);

  /// Each scope has a copy of all variables, and shares those that it leaves alone.
  llvm::StringMap<std::shared_ptr<Words>> Values;
};

/// The position of the bracket that closes the one at `Open`, or the text's size.
size_t closingBracket(llvm::StringRef Text, size_t Open);
/// Splits at any of `Separators` that lies outside references and quotes. Empty parts stay.
std::vector<llvm::StringRef> splitOutsideReferences(llvm::StringRef Text,
                                                    llvm::StringRef Separators);
/// `-O3 -DA` is two flags, but `-DT=unsigned int` and `my folder` are one word each.
std::vector<std::string> splitFlags(llvm::StringRef Text);

/// Replaces each `$(NAME)` and `${NAME}`. Within a longer word, a list gives one word per element.
Words expand(const Word &Written, llvm::function_ref<Words(llvm::StringRef)> Lookup);

/// A text's lines without their ends, joined where a backslash continues one.
struct Line {
  std::string Text;
  unsigned Number = 0;
};
std::vector<Line> joinedLines(llvm::StringRef Text);

} // namespace launchlint::build
