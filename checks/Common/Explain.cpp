#include "Common/Explain.h"
#include "Judge/Inputs.h"
#include "llvm/ADT/SetOperations.h"

using llvm::formatv;

namespace launchlint {
namespace {

constexpr size_t MostAssumptions = 8, MostBranches = 2, MostOtherFiles = 4;

/// Of the places where a comparison is tested, the last one before the launch.
Location placeOf(const Term *Atom, const CheckContext &Context, const Launch &Call) {
  const TestFacts *Test = Context.Rule.factsOf(Atom);
  if (!Test || Test->Places.empty())
    return {};
  Location Best = Test->Places.front();
  for (const Location &Each : Test->Places)
    if (Each.File == Call.Where.File && Each.Line <= Call.Where.Line)
      Best = Each;
  return Best;
}

void noteMacros(Draft &Made, const CheckContext &Context, const Launch &Call) {
  for (const SizeOrigin &Origin : Call.Origins) {
    if (!llvm::is_contained(Made.Claimed.Sizes, Origin.Size))
      continue;
    Number Value = Made.Proven->Inputs.valueOf(Context.Solve.onTarget(Origin.Size, Context.On));
    for (const Assignment &Each : Origin.Assignments)
      if (Each.Value == Origin.Size || Each.Value->is(Value))
        for (const Note &Step : Each.Macro)
          Made.note(Step.Where, Step.Message);
  }
}

/// The latest test that bounds what the finding quotes, but not enough.
void noteLooseGuard(Draft &Made, const CheckContext &Context, const Launch &Call) {
  TermPool &Terms = Context.terms();
  for (auto [Atom, Outcome] : atomsOf(Made.Claimed.Holds)) {
    const Term *Test = Outcome ? Atom : Terms.negate(Atom);
    if (Atom->Operation != Op::Less || !Atom->operand(Outcome)->isConstant() ||
        !shareSymbols(Atom, Made.Claimed.Quoted) || Made.Proven->Inputs.valueOf(Test) == 0)
      continue;
    std::string Inputs = inputsText(Terms, Made.Proven->Inputs, Atom);
    if (Location At = placeOf(Atom, Context, Call); At && !Inputs.empty()) {
      Made.note(At, "this test lets " + Inputs + " through");
      return;
    }
  }
}

/// The tests of inputs that pick the sizes, or else the last one on the way to the launch.
void noteBranches(Draft &Made, const CheckContext &Context, const Launch &Call) {
  llvm::SmallVector<const Term *> Tests;
  for (const Term *Part : subterms(Made.Claimed.Sizes))
    if (Part->Operation == Op::Select)
      Tests.push_back(Part->operand(0));
  const Term *Reached = Call.Reached;
  Tests.push_back(Reached->Operation == Op::And ? Reached->operand(1) : Reached);
  llvm::SmallPtrSet<const Term *, 8> Said(llvm::from_range, symbolsIn(Made.Claimed.Quoted));
  size_t Noted = 0;
  for (const Term *Test : Tests)
    for (auto [Atom, Outcome] : atomsOf(Test)) {
      std::vector<const Term *> Inputs = symbolsIn(Atom);
      auto IsNews = [&](const Term *Each) {
        return Each->Unknown->isInput() && !Said.contains(Each) &&
               Made.Proven->Inputs.Values.contains(Each);
      };
      Location At = llvm::all_of(Inputs, IsNews) ? placeOf(Atom, Context, Call) : Location();
      if (!At || Noted++ >= MostBranches)
        continue;
      Said.insert_range(Inputs);
      Made.note(At, "it happens with " + inputsText(Context.terms(), Made.Proven->Inputs, Atom));
    }
}

void noteAssumptions(Draft &Made, const CheckContext &Context, const Launch &Call) {
  std::vector<Note> Notes;
  for (const Term *Assumed : Made.Proven->Assumed)
    for (auto [Atom, Outcome] : atomsOf(Assumed)) {
      std::vector<const Term *> Symbols = symbolsIn(Atom);
      auto Opaque = llvm::find_if(Symbols, [](const Term *Each) {
        return !isFree(Each) && Each->Unknown->Origin != Symbol::Status;
      });
      Location At = Opaque == Symbols.end() ? Location() : placeOf(Atom, Context, Call);
      if (At && llvm::none_of(Notes, [&](const Note &Each) { return Each.Where == At; }))
        Notes.push_back({At, formatv("assuming that some run gets past this; '{0}' is not known",
                                     (*Opaque)->Unknown->Name)});
    }
  for (const Note &Each : llvm::ArrayRef(Notes).take_back(MostAssumptions))
    Made.note(Each.Where, Each.Message);
  if (Notes.size() > MostAssumptions)
    Made.advise("assuming the same of " +
                counted(int64_t(Notes.size() - MostAssumptions), "more test"));
}

} // namespace

Location whereSet(const Launch &Call, const Term *Size, int64_t Value, const Location &Otherwise) {
  for (const SizeOrigin &Origin : Call.Origins)
    for (const Assignment &Each : Origin.Assignments)
      if (Origin.Size == Size && Each.Value != Size && Each.Where && Each.Value->is(Value))
        return Each.Where;
  return Otherwise;
}

void traceSizes(Draft &Made, const CheckContext &Context, const Launch &Call) {
  Made.IsAboutLaunch = true;
  if (Call.Handovers.empty() && Context.Facts.Code.Elsewhere.empty())
    return;
  Ancestry Sources;
  for (const SizeOrigin &Origin : Call.Origins)
    if (llvm::is_contained(Made.Claimed.Sizes, Origin.Size))
      Sources.add(Origin.From);

  auto Supplies = [&](const Handover &Step) {
    Ancestry Given;
    Given.add(Step.Given);
    return Given.sharesStep(Sources) || llvm::set_intersects(Given.Constants, Sources.Constants);
  };
  // A size that an input decides is wrong whoever passes that on.
  if (symbolsIn(Made.Claimed.Quoted).empty())
    for (const Handover &Step : Call.Handovers)
      if (Supplies(Step))
        Made.Supplier = Step.Where;
  if (llvm::none_of(Made.Notes, [&](const Note &Each) { return Each.Where == Made.Supplier; }))
    Made.note(Made.Supplier, "the value is passed here");

  std::set<unsigned> Elsewhere(Sources.Elsewhere.begin(), Sources.Elsewhere.end());
  size_t Noted = 0;
  for (unsigned Position : Elsewhere) {
    const Note &Source = Context.Facts.Code.Elsewhere[Position - 1];
    auto IsThere = [&](const Note &Each) { return Each.Where.File == Source.Where.File; };
    if (Source.Where.File != Made.Where.File && llvm::none_of(Made.Notes, IsThere) &&
        Noted++ < MostOtherFiles)
      Made.note(Source.Where, Source.Message);
  }
}

void explainProof(Draft &Made, const CheckContext &Context, const Launch &Call) {
  noteMacros(Made, Context, Call);
  if (Made.IsRefusal) {
    noteLooseGuard(Made, Context, Call);
    noteBranches(Made, Context, Call);
  }
  noteAssumptions(Made, Context, Call);
}

} // namespace launchlint
