#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace launchlint {

/// A name that more sources than this define is not linked.
constexpr size_t MostNamesakes = 4;

/// What linking asks about a name, and the text of the project's files answers without a parse.
struct NameQuestion {
  enum Kind : uint8_t {
    /// The sources that may hold the definition which `From` means.
    Function,
    Variable,
    /// The other sources that may use the function or kernel which `From` defines.
    Users,
    /// The same where their text cannot name that function: an operator, which is asked for by its
    /// class, or an override in a class that only `From` has.
    IndirectUsers,
    /// All other sources that may name the variable which `From` defines.
    Writers,
    /// Some other file whose code may lead to a function of `From`'s before `main` begins.
    Starters,
  };
  Kind Asks = Function;
  /// A source, by its real path.
  std::string From;
  /// `Scope` is the innermost class or namespace.
  std::string Name, Scope;
  bool IsMember = false;
  /// For `Users`: a class or namespace without which no code can call the function, if any.
  std::string Interface;

  auto operator<=>(const NameQuestion &) const = default;
};

/// A source that answers a question.
struct NameHit {
  std::string File;
  /// One inside an `#if` does not count.
  bool HasMain = false;
  /// It is a test, a benchmark or an example of the code that asked.
  bool IsTest = false;
  /// Its definition launches a kernel, itself or through others in its file.
  bool Launches = false;
  /// It writes the name with arguments.
  bool Calls = false;
  /// It may well mean something else: it only writes what a header's wrapper is called, or does not
  /// seem to know the `Interface`.
  bool IsDoubtful = false;
  /// It writes the name of the question's `Scope`.
  bool NamesScope = false;

  bool operator==(const NameHit &) const = default;
};

struct NameAnswer {
  /// The nearest first; then the doubtful, and tests last.
  std::vector<NameHit> Hits;
  /// False if the project is too large to search.
  bool IsComplete = true;

  bool operator==(const NameAnswer &) const = default;
};

} // namespace launchlint
