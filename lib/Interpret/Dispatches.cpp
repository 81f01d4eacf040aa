#include "Interpret/CallNames.h"
#include "Interpret/Interpreter.h"
#include "Interpret/Wrappers.h"

namespace launchlint {
namespace {

using ir::Node, ir::Opcode;

/// A loop over sizes gets to one dispatch many times.
constexpr size_t MaxDispatches = 64;

bool mentions(const Node *Code, StringRef Name) {
  return holds(Code, [&](const Node *Piece) { return nameIn(Piece) == Name; });
}

bool contains(const Node *Code, const Node *Inner) {
  return holds(Code, [&](const Node *Piece) { return Piece == Inner; });
}

/// Whether running it changes nothing.
bool isPlain(const Node *Code) {
  return !holds(Code, [](const Node *Piece) {
    return !Piece->isConversion() &&
           !llvm::is_contained({Opcode::Integer, Opcode::Name, Opcode::Member, Opcode::This,
                                Opcode::Binary, Opcode::SizeOf},
                               Piece->Op);
  });
}

/// The comparisons that a test combines; false if it has any other part.
bool collectComparisons(const Node *Test, llvm::SmallVectorImpl<const Node *> &Into) {
  Test = Test ? bare(Test) : nullptr;
  if (!is(Test, Opcode::Binary))
    return false;
  if (isLogical(Test->Applies))
    return collectComparisons(Test->operand(0), Into) && collectComparisons(Test->operand(1), Into);
  Into.push_back(Test);
  return isComparison(Test->Applies) && isPlain(Test);
}

/// `default: break;`
bool isIdle(const Node *Body, const Node *Default) {
  return holds(Body, [&](const Node *Piece) {
    return Piece->Op == Opcode::Label && Piece->Value == Default->Value &&
           is(Piece->operand(0), Opcode::Break);
  });
}

/// 0, 1, 2 and so on number modes or axes.
bool isNumbering(ArrayRef<Number> Cases) {
  constexpr Number LeastSize = 16;
  return Cases.back() < LeastSize || Cases.back() - Cases.front() < Number(int64_t(Cases.size()));
}

} // namespace

bool Dispatches::launches(const Node *Code) const {
  auto Leads = [&](const ir::Function *Callee) {
    return Callee && Callee->Definition && Run.Code.leadsHere(Callee->Definition);
  };
  return holds(Code, [&](const Node *Piece) {
    if (Piece->Op != Opcode::Call)
      return Piece->Op == Opcode::Launch;
    const auto *Named = Piece->operand(0) ? Piece->operand(0)->refers<ir::Lookup>() : nullptr;
    return Piece->Refers || Leads(calleeOf(Piece)) ||
           (Named && llvm::any_of(Named->Candidates, Leads));
  });
}

/// Whether the code after the choice can tell that this part of it ran: by a flag, or by not being
/// reached.
bool Dispatches::tellsItRan(const Node *Code, const Node *Choice) const {
  // A test without a launch in its arms deals with an error.
  if (!Code ||
      (Code->Op == Opcode::If && !launches(Code->operand(3)) && !launches(Code->operand(4))))
    return false;
  if (Code->Op == Opcode::Return) {
    const ir::Function *Function = Current->Definition;
    return !Function->Result->is(ir::TypeKind::Void) ||
           Function->Body->Code->Operands.back() != Choice;
  }
  if (Code->Op == Opcode::Goto || Code->Op == Opcode::Continue || Code->Op == Opcode::Lost)
    return true;
  if (Code->Op == Opcode::Assign || Code->Applies == ir::Operator::Increment) {
    const ir::Entity *Target = bare(Code->operand(0))->Refers;
    if (!Target || !holds(Choice, [&](const Node *Piece) {
          return Piece->Op == Opcode::Declare && Piece->Refers == Target;
        }))
      return true;
  }
  return llvm::any_of(Code->Operands, [&](const Node *Part) { return tellsItRan(Part, Choice); });
}

/// Whether another test of the size may launch in its place, or complain afterwards.
bool Dispatches::isDecidedElsewhere(const Node *Choice, StringRef Name) const {
  bool IsAfter = false;
  return holds(Current->Definition->Body->Code, [&](const Node *Piece) {
    IsAfter |= Piece == Choice;
    // The same cases again, for another kernel or type, leave the same sizes over.
    bool IsTest =
        Piece->Op == Opcode::If ||
        (Piece->Op == Opcode::Switch &&
         (Choice->Op != Opcode::Switch || Piece->Operands.size() != Choice->Operands.size()));
    if (IsAfter && Piece->Op == Opcode::Call && named::asserts(Piece->Name))
      return mentions(Piece, Name) && !contains(Choice, Piece);
    return IsTest && mentions(Piece->operand(2), Name) && (IsAfter || launches(Piece)) &&
           !contains(Piece, Choice) && !contains(Choice, Piece);
  });
}

bool Dispatches::isSilent(const Node *Choice, StringRef Name) {
  auto [Known, IsNew] = Silent.try_emplace(Choice);
  if (IsNew)
    Known->second =
        launches(Choice) && !tellsItRan(Choice, Choice) && !isDecidedElsewhere(Choice, Name);
  return Known->second;
}

std::optional<Number> Dispatches::constantIn(const Node *Label) {
  llvm::SaveAndRestore Unread(Read);
  const auto *Known = isPlain(Label) ? dyn_cast<NumberValue>(Run.valueOf(Label)) : nullptr;
  return Known && Known->Is->isConstant() ? std::optional(Known->Is->Value) : std::nullopt;
}

void Dispatches::record(const Node *Choice, const Node *Written, const Value *Subject,
                        std::vector<Number> Cases) {
  llvm::sort(Cases);
  Cases.erase(llvm::unique(Cases), Cases.end());
  const ir::Type *Type = bare(Written)->Type;
  std::optional<NumberType> Counts = Run.numberTypeOf(Type);
  if (Cases.size() < 2 || !Counts || Counts->Floating || Counts->Bits < 16 || Type->Enum ||
      Run.Found.Dispatches.size() >= MaxDispatches || Run.IsMuted || libraryCallAround(Current))
    return;
  const Term *Size = Make.term(Subject, *Counts);
  // A size that was worked out, such as a logarithm, may well be numbered from 0.
  if (isNumbering(Cases) && (Size->isConstant() || stripConversions(Size)->Unknown))
    return;
  const auto *Known = dyn_cast<NumberValue>(Subject);
  Run.Found.Dispatches.push_back({Written->written()->whole(),
                                  Make.describe(Written).str(),
                                  {Size, Known ? Known->From : Make.lineageOf(Subject)},
                                  std::move(Cases),
                                  Terms.both(Store.Now.Reached->Whole, Run.Outside.Invariants),
                                  Recorder::callers(Current),
                                  Choice->Op == Opcode::Switch,
                                  Run.Entry && Run.Entry->IsMain});
}

void Dispatches::noteNoCase(const Node *Switch, const Value *Subject) {
  if (!Store.Now.isLive() || !Run.isOnHost() || !Current->Definition || Switch->HidesCases)
    return;
  const Node *Written = Switch->operand(2), *Body = Switch->operand(3);
  std::vector<Number> Cases;
  for (const Node *Case : Switch->Operands.drop_front(std::min<size_t>(4, Switch->Operands.size())))
    if (std::optional<Number> Label =
            Case->Operands.empty() ? std::nullopt : constantIn(Case->operand(0)))
      Cases.push_back(*Label);
    else if (!Case->Operands.empty() || !isIdle(Body, Case))
      return;
  StringRef Name;
  holds(Written, [&](const Node *Piece) { return !(Name = nameIn(Piece)).empty(); });
  if (!Name.empty() && isSilent(Switch, Name))
    record(Switch, Written, Subject, std::move(Cases));
}

void Dispatches::noteElse(const Node *If) {
  if (!Run.isOnHost() || !Current->Definition)
    return;
  const Node *Head = Heads.lookup(If), *Else = If->operand(4);
  if (is(Else, Opcode::If))
    Heads[Else] = Head ? Head : If;
  if (Else || !Head)
    return;
  llvm::SmallVector<const Node *> Comparisons;
  for (const Node *Arm = Head; Arm; Arm = Arm->operand(4))
    if (Arm->IsConstexpr || !collectComparisons(Arm->operand(2), Comparisons) ||
        !launches(Arm->operand(3)))
      return;
  const Node *Written = Comparisons[0]->operand(nameIn(Comparisons[0]->operand(0)).empty());
  StringRef Name = nameIn(Written);
  if (Name.empty() || !isSilent(Head, Name))
    return;
  std::vector<Number> Cases;
  for (const Node *Each : Comparisons) {
    bool IsOnLeft = nameIn(Each->operand(0)) == Name;
    std::optional<Number> Bound = constantIn(Each->operand(IsOnLeft));
    if (!Bound || nameIn(Each->operand(!IsOnLeft)) != Name)
      return;
    Cases.push_back(*Bound);
  }
  llvm::SaveAndRestore Unread(Read);
  record(Head, Written, Run.valueOf(Written), std::move(Cases));
}

} // namespace launchlint
