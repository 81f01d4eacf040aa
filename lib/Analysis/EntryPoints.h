#pragma once

#include "Link/Routes.h"
#include <deque>
#include <map>

namespace launchlint {

struct Trace;

/// Decides at which functions runs begin, from who calls them and from what earlier runs entered.
class EntryPoints {
public:
  enum class Start : uint8_t {
    None,
    /// Outsiders can call it, with any arguments.
    OnInputs,
    /// The project chooses its arguments, and that could not be followed.
    OnOpaque,
    /// Other files' calls were followed. It runs on inputs too, in case it cannot be decided
    /// whether those calls are made.
    ForAnyCaller,
  };

  /// Where a pass began its runs. Other files' code is the same for every pass, so a later one
  /// repeats only those of their runs that found something.
  struct Choices {
    llvm::DenseMap<const ir::Function *, Start> FromAfar;
    /// By place and name, which lambdas can share.
    std::map<std::pair<Location, std::string>, std::deque<Start>> Own;
  };

  EntryPoints(const Linker &Link, const Routes &Ways, std::optional<Choices> OfHost);

  /// To be asked once of each route, and of callers before their callees.
  Start startOf(const Route &Way);
  /// `From` is null for the initialiser of a global variable.
  void noteRun(const Route *From, Start How, const Trace &Found);
  /// For a start that is not made. What the function calls is then run on opaque arguments.
  void noteSkipped(const Route &From) { Skipped.insert(From.About.Definition); }
  bool hasSkipped() const { return !Skipped.empty(); }
  /// For a run in another file that was out of steps before it found anything.
  void noteInVain(const Route &From) { ++InVain[From.About.Definition->At->start()]; }
  /// Whether too many instantiations of the same template ended so. It then counts as one of them.
  bool givesUpOn(const Route &Way);
  /// Absent if no other file's code leads here.
  std::optional<Choices> takeChoices() { return std::move(Chosen); }

private:
  Start decide(const Route &Way) const;
  /// Whether `main`, or code that has called this one's object, picks among a template's
  /// instantiations, and never this one.
  bool wasPassedOver(const ir::Function *Function) const;

  const Linker &Link;
  const Routes &Ways;
  std::optional<Choices> OfHost, Chosen;
  llvm::DenseSet<const ir::Function *> Entered, EnteredFromHere, EnteredFromMain;
  /// What may have been called without being run: by an entry point of the file's own, and by one
  /// of the project's.
  llvm::DenseSet<const ir::Function *> Missed, MissedFromAfar;
  llvm::DenseSet<const ir::Function *> Skipped, GivenUp, Unresolved;
  /// By the place of a template.
  std::map<Location, unsigned> InVain;
  /// The virtual methods and functions behind pointers that a run from `main` has entered.
  llvm::DenseSet<const ir::Function *> PickedByMain;
  /// The classes whose virtual methods code outside them has called.
  llvm::DenseSet<const ir::Class *> Called;
};

} // namespace launchlint
