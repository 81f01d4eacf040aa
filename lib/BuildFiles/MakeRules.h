#pragma once

// Which of a Makefile's rules makes which file.

#include "BuildFiles/Words.h"

namespace launchlint::build {

/// Make expands `Written` once all variables are set. It is empty for a rule's first line.
struct RecipeLine {
  Words Targets, Prerequisites, Written;
  Conditions Needs;
};

/// `a.o: FLAGS += -DA`.
struct TargetSetting {
  Words Targets;
  Word Assignment;

  bool holdsFor(llvm::ArrayRef<Word> Made) const;
};

/// What `Targets: Pattern: Prerequisites` needs.
Words staticPrerequisites(const Words &Targets, const Words &Pattern, const Words &Prerequisites);

/// Adds to each pattern rule's prerequisites the sources for which Make would choose it. A file or
/// a pattern with settings of its own gets a copy of the rule to itself.
void applyPatternRules(std::vector<RecipeLine> &Lines, llvm::ArrayRef<TargetSetting> Settings,
                       llvm::StringRef Folder);

} // namespace launchlint::build
