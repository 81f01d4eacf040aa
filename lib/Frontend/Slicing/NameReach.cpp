#include "Frontend/Slicing/NameReach.h"
#include "llvm/ADT/STLExtras.h"

using namespace clang;
using namespace clang::tok;

namespace launchlint {

bool NameReach::isMentioned(const IdentifierInfo *Name, bool AsMember) const {
  // A precompiled header may declare what is defined here, or call it from a template.
  return Mentioned.contains(Name) || (AsMember && MentionedMembers.contains(Name)) ||
         Name->isFromAST() || isImplicitName(Name);
}

void NameReach::add(Candidate Declared, bool Waits) {
  Candidate &Made = All.emplace_back(std::move(Declared));
  if (!Waits)
    return Pending.push_back(&Made);
  const Names &Own = Made.Entry.Names;
  if (Own.empty() ||
      llvm::any_of(Own, [&](const auto *Name) { return isMentioned(Name, Made.IsMember); }))
    return awaitClasses(Made);
  for (const IdentifierInfo *Name : Own)
    Waiting[Name].push_back(&Made);
}

void NameReach::awaitClasses(Candidate &Waits) {
  llvm::erase_if(Waits.Classes, [&](const auto *Name) { return isMentioned(Name); });
  (Waits.Classes.empty() ? Pending : Waiting[Waits.Classes.front()]).push_back(&Waits);
}

void NameReach::run(llvm::function_ref<void(const Candidate &)> Visit) {
  while (!Pending.empty())
    if (Candidate &Next = *Pending.pop_back_val(); !std::exchange(Next.IsReached, true))
      Visit(Next);
}

void NameReach::readMentions(TokenRange Range, ArrayRef<const IdentifierInfo *> Declared) {
  for (TokenIndex I : positionsIn(Range)) {
    const IdentifierInfo *Name = Tokens.identifier(I);
    if (!Name || Mentioned.contains(Name))
      continue;
    // One line of a system header may declare dozens of functions.
    if (Tokens.is(I + 1, l_paren) && Tokens.parent(I) == Tokens.parent(Range.Begin) &&
        !Tokens.is(I - 1, coloncolon) && llvm::is_contained(Declared, Name))
      continue;
    bool IsMember = Tokens.is(I - 1, period) ||
                    (Tokens.is(I - 1, arrow) && Tokens.is(I - 2, identifier, kw_this));
    if ((IsMember ? MentionedMembers : Mentioned).insert(Name).second)
      for (Candidate *Waits : Waiting.lookup(Name))
        if (Waits->IsMember || !IsMember)
          awaitClasses(*Waits);
  }
}

} // namespace launchlint
