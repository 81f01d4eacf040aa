#include "Frontend/Slicing/Slice.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/SetOperations.h"

using namespace clang;

namespace launchlint {
namespace {

bool isKernel(const Piece &Each) { return Each.Head.DeclaresKernel; }

bool has(const Piece &Each, bool Digest::*Trait) {
  return Each.Head.*Trait || (Each.Body && Each.Body->*Trait);
}

bool isAny(const Piece &) { return true; }
bool never(const Piece &) { return false; }
bool isTemplate(const Piece &Each) { return Each.IsTemplate; }

/// The host may use a `constexpr` device function in a constant.
bool isDevices(const Piece &Each) {
  return isKernel(Each) ? Each.IsDeviceOnly || Each.IsDevicePrototype
                        : Each.IsDeviceOnly && !Each.IsConstant;
}

/// Mentions of its name in an earlier form cannot lead to the piece.
Mention::Form leastFormOf(const Piece &Used) {
  if (Used.Names.empty())
    return Mention::Form::Declared;
  if (Used.IsFree)
    return Mention::Form::Plain;
  // Without an owner, any class that declares such a method may be its own.
  return Used.Body && Used.Owner != Piece::NoClass ? Mention::Form::Member
                                                   : Mention::Form::Declared;
}

bool isRun(const SparedBodies &Spared, const Piece &Kernel) {
  auto Found =
      Kernel.Names.size() == 1 ? Spared.find(Kernel.Names[0]->getName().str()) : Spared.end();
  return Found == Spared.end() || !Found->second.IsWhole;
}

} // namespace

/// Adds pieces to a slice, and with them all that they mention.
class Slice::Closure {
public:
  /// `Limit` has the last word on how far a piece is used.
  Closure(Slice &Into, llvm::function_ref<Use(const Piece &, Use)> Limit)
      : Pieces(Into.Map->Pieces), Map(*Into.Map), Uses(Into.Uses), Limit(Limit),
        Climbed(Pieces.size()) {}

  void need(int Position, Use How) {
    const Piece &Needed = Pieces[Position];
    if (Needed.Owner != Piece::NoClass && Uses[Needed.Owner] == Use::None) {
      Waiting[Needed.Owner].emplace_back(Position, How);
      return;
    }
    if (Needed.HasPrivateState)
      How = Use::Run;
    How = Limit(Needed, Needed.IsConstant ? std::max(How, Use::Parsed) : How);
    if (How <= Uses[Position])
      return;
    Uses[Position] = How;
    Pending.push_back(Position);
  }

  /// A method too, whether or not anything mentions its class.
  void needSurely(int Position, Use How) {
    if (int Owner = Pieces[Position].Owner; Owner != Piece::NoClass)
      need(Owner, Use::Declared);
    need(Position, How);
  }

  /// Also whatever mentions the piece, and on from there through those that `PassesOn` accepts.
  void needWithUsers(int Position, Use How, bool (*PassesOn)(const Piece &)) {
    llvm::SmallVector<int> Open{Position};
    llvm::DenseSet<std::pair<const IdentifierInfo *, unsigned>> Searched;
    while (!Open.empty()) {
      int Next = Open.pop_back_val();
      const Piece &Used = Pieces[Next];
      needSurely(Next, How);
      if (Climbed[Next] || !PassesOn(Used))
        continue;
      Climbed[Next] = true;
      // Code that runs without being named, as a constructor does, runs where its class is. The
      // users of a class also instantiate its templates.
      if (Used.Owner != Piece::NoClass && (Used.Names.empty() || Used.IsTemplate))
        Open.push_back(Used.Owner);
      if (Used.Class != Piece::NoClass && Used.Names.empty())
        continue;
      Mention::Form Least = leastFormOf(Used);
      for (const IdentifierInfo *Name : Used.PossibleNames)
        if (Searched.insert({Name, unsigned(Least)}).second)
          llvm::copy_if(Map.usersOf(Name), std::back_inserter(Open),
                        [&](int User) { return Pieces[User].formOf(Name) >= Least; });
    }
  }

  void finish(bool (*WritersPassOn)(const Piece &)) {
    for (auto [Position, Each] : llvm::enumerate(Pieces))
      if (Each.Names.empty())
        need(int(Position), Use::Declared);
    while (!Pending.empty()) {
      int Position = Pending.back();
      Pending.pop_back();
      const Piece &Needed = Pieces[Position];
      Use How = Uses[Position];
      follow(Needed.Head, How);
      if (Needed.Body && How >= Use::Parsed)
        follow(*Needed.Body, How);
      for (auto [Method, Wanted] : std::exchange(Waiting[Position], {}))
        need(Method, Wanted);
      for (int Method = Position + 1; Needed.HasPrivateState && size_t(Method) < Pieces.size() &&
                                      Pieces[Method].Class == Position;
           ++Method)
        need(Method, Use::Run);
      // What a variable holds depends on all the code that may write it.
      if (Needed.IsVariable && How == Use::Run)
        for (const IdentifierInfo *Name : Needed.Names)
          for (int User : Map.usersOf(Name))
            needWithUsers(User, Use::Parsed, WritersPassOn);
    }
  }

  void follow(const Digest &Code, Use How) {
    Use Passed = How == Use::Run ? Use::Run : Use::Declared;
    for (auto [Name, Written] : Code.Mentions) {
      auto Found = Map.Declaring.find(Name);
      if (Found == Map.Declaring.end())
        continue;
      Arity Arguments = Written.Arguments;
      bool MayBeFree = Written.Is > Mention::Form::Member;
      if (Found->second.size() > FewOverloads &&
          !Followed.insert({Name, Arguments.Least, Arguments.Most, Passed == Use::Run, MayBeFree})
               .second)
        continue;
      for (int Position : Found->second)
        if (const Piece &Each = Pieces[Position];
            Each.Parameters.meets(Arguments) && (MayBeFree || !Each.Body || !Each.IsFree))
          need(Position, Passed);
    }
  }

private:
  static constexpr size_t FewOverloads = 2;

  ArrayRef<Piece> Pieces;
  const CodeMap &Map;
  std::vector<Use> &Uses;
  llvm::function_ref<Use(const Piece &, Use)> Limit;
  std::vector<int> Pending;
  std::vector<bool> Climbed;
  /// A vector library has hundreds of overloads that mention each other's name.
  llvm::DenseSet<std::tuple<const IdentifierInfo *, unsigned, unsigned, unsigned, unsigned>>
      Followed;
  /// Methods that are mentioned, by their class, which is not yet.
  llvm::DenseMap<int, llvm::SmallVector<std::pair<int, Use>, 0>> Waiting;
};

Slice Slice::ofSome(const CodeMap &Map, llvm::function_ref<bool(const Piece &)> IsListed,
                    llvm::function_ref<bool(const Piece &)> IsRun, const NameSet *Mentioned) {
  bool RunsAny = llvm::any_of(Map.Pieces, [&](const Piece &Each) {
    return isKernel(Each) && IsListed(Each) && IsRun(Each);
  });
  auto Limit = [&](const Piece &Each, Use How) {
    if (isKernel(Each) && Each.Body)
      return IsListed(Each) && IsRun(Each) ? Use::Run : Use::Declared;
    // What a kernel mentions can only be a namesake of a host's launcher.
    if (How == Use::Run && Each.IsFree && !Each.MayRunOnDevice && has(Each, &Digest::Launches))
      return Use::Declared;
    // The host may hand it to a kernel, which then runs it without its name.
    return RunsAny && Each.MayRunOnDevice ? Use::Run : How;
  };
  Slice Made(Map);
  Closure Needed(Made, Limit);
  auto IsMentioned = [&](const IdentifierInfo *Name) { return Mentioned->contains(Name); };
  // A template is instantiated by the code that mentions it.
  for (auto [Position, Each] : llvm::enumerate(Map.Pieces))
    if (has(Each, &Digest::DeclaresKernel) && IsListed(Each))
      Needed.needWithUsers(int(Position), Use::Parsed, Mentioned ? never : isTemplate);
    else if (Mentioned && llvm::any_of(Each.Names, IsMentioned))
      Needed.need(int(Position), Use::Declared);
  if (llvm::any_of(Made.Uses, [](Use How) { return How != Use::None; }))
    Needed.finish(never);
  return Made;
}

Slice Slice::ofKernels(const CodeMap &Map, const SparedBodies &Spared) {
  return ofSome(Map, isAny, std::bind_front(isRun, std::cref(Spared)));
}

Slice Slice::ofKernelsAlone(const CodeMap &Map, const SparedBodies &Spared,
                            const NameSet &Mentioned) {
  Slice Made = ofSome(Map, isAny, std::bind_front(isRun, std::cref(Spared)), &Mentioned);
  // The pass was read without the bodies that lie outside this one.
  Slice Whole = ofKernels(Map, Spared);
  for (auto [Own, Other] : llvm::zip(Made.Uses, Whole.Uses))
    Own = std::min(Own, Other);
  return Made;
}

Slice Slice::ofHeads(const CodeMap &Map, const std::set<std::string> &Kernels) {
  auto IsListed = [&](const Piece &Each) {
    return Each.Names.size() != 1 || Kernels.contains(Each.Names[0]->getName().str());
  };
  return ofSome(Map, IsListed, never);
}

Slice Slice::ofAllHeads(const CodeMap &Map) { return ofSome(Map, isAny, never); }

bool Slice::mayDeviceInstantiate(const CodeMap &Map) {
  Slice Users(Map);
  auto Unchanged = [](const Piece &, Use How) { return How; };
  Closure Needed(Users, Unchanged);
  for (auto [Position, Each] : llvm::enumerate(Map.Pieces))
    if (isKernel(Each) && Each.IsTemplate)
      Needed.needWithUsers(int(Position), Use::Parsed, isTemplate);
  NameSet Templates;
  for (auto [Each, How] : llvm::zip(Map.Pieces, Users.Uses))
    if (How != Use::None && Each.IsTemplate)
      Templates.insert_range(Each.PossibleNames);
  return llvm::any_of(Map.Pieces, [&](const Piece &Each) {
    return Each.Body && Each.IsDeviceOnly && llvm::any_of(Templates, [&](const auto *Name) {
             return Each.Body->Mentions.count(Name);
           });
  });
}

std::optional<uint64_t> Slice::hashOfInstantiators(const CodeMap &Map) {
  if (mayDeviceInstantiate(Map))
    return std::nullopt;
  auto Limit = [](const Piece &Each, Use) {
    return !isDevices(Each) ? Use::Run : isKernel(Each) ? Use::None : Use::Declared;
  };
  Slice Made(Map);
  Closure Needed(Made, Limit);
  llvm::hash_code Signatures = 0;
  for (auto [Position, Each] : llvm::enumerate(Map.Pieces))
    if (isKernel(Each) && Each.IsTemplate) {
      Needed.needWithUsers(int(Position), Use::Run, isTemplate);
      Needed.follow(*Each.Signature, Use::Run);
      Signatures = llvm::hash_combine(Signatures, Each.Signature->Hash);
    }
  Needed.finish(never);
  return llvm::hash_combine(Signatures, Made.hash());
}

Slice::Heads Slice::idleIn(const CodeMap &Host, const llvm::DenseSet<SourceLocation> &Unread,
                           const Slice *Kernels) {
  // A run on cached IR starts anew if it enters a body that the IR lacks. The IR will have those
  // that the kernels use, so they cannot count as idle.
  auto IsUsed = [&](size_t At) { return Kernels && Kernels->Uses[At] == Use::Run; };
  Heads Idle, Busy;
  for (auto [Position, Each] : llvm::enumerate(Host.Pieces))
    if (Each.Body)
      (Unread.contains(Each.BodyPlace) && !IsUsed(Position) ? Idle : Busy).insert(Each.Head.Hash);
  return llvm::set_difference(Idle, Busy);
}

Slice Slice::ofLaunches(const CodeMap &Map, const Heads &Idle) {
  auto Limit = [&](const Piece &Each, Use) {
    if (isDevices(Each) || Each.OpensDeviceLibrary)
      return Use::None;
    bool IsIdle = Each.Body && !Each.IsConstant && !has(Each, &Digest::Launches) &&
                  Idle.contains(Each.Head.Hash);
    return IsIdle ? Use::Declared : Use::Run;
  };
  return ofHostCode(Map, Limit, /*WithKernels=*/false, /*IsLinked=*/false);
}

Slice Slice::ofHostPass(const Slice &Kernels, bool IsLinked) {
  auto Limit = [](const Piece &Each, Use) { return isDevices(Each) ? Use::Declared : Use::Run; };
  Slice Made = ofHostCode(*Kernels.Map, Limit, /*WithKernels=*/true, IsLinked);
  for (auto [Own, Other] : llvm::zip(Made.Uses, Kernels.Uses))
    Own = std::max(Own, Other);
  return Made;
}

Slice Slice::ofNeighbour(const CodeMap &Map) {
  Slice Made(Map);
  for (auto [Each, How] : llvm::zip(Map.Pieces, Made.Uses))
    How = Each.IsDeviceOnly && !Each.IsConstant ? Use::Declared : Use::Run;
  return Made;
}

bool Slice::runsKernels() const {
  return llvm::any_of(llvm::seq(Uses.size()), [&](size_t At) {
    return isKernel(Map->Pieces[At]) && Map->Pieces[At].Body && Uses[At] == Use::Run;
  });
}

bool Slice::mayLackUseOf(const IdentifierInfo *Name) const {
  return llvm::any_of(llvm::seq(Uses.size()), [&](size_t At) {
    const Piece &Each = Map->Pieces[At];
    return Each.mentions(Name) &&
           (Each.IsTemplate || Uses[At] < (Each.Body ? Use::Parsed : Use::Declared));
  });
}

bool Slice::mayLackSetterOf(const IdentifierInfo *Field) const {
  return llvm::any_of(Map->usersOf(Field), [&](int At) {
    const Piece &Each = Map->Pieces[At];
    return Each.Body && !Each.IsFree && Uses[At] < Use::Parsed &&
           Each.Body->Mentions.lookup(Field).IsAssignedMember;
  });
}

Slice Slice::ofHostCode(const CodeMap &Map, llvm::function_ref<Use(const Piece &, Use)> Limit,
                        bool WithKernels, bool IsLinked) {
  auto IsOnHost = [](const Piece &Each) { return !Each.IsDeviceOnly; };
  Slice Made(Map);
  Closure Needed(Made, Limit);
  bool Launches = false;
  for (auto [Position, Each] : llvm::enumerate(Map.Pieces)) {
    Launches |= has(Each, &Digest::Launches);
    // Code that mentions a kernel may hand it to a launcher out of sight.
    if (has(Each, &Digest::Launches) || (WithKernels && isKernel(Each)))
      Needed.needWithUsers(int(Position), Use::Run,
                           [](const Piece &Used) { return isKernel(Used) || !Used.IsDeviceOnly; });
    if (IsLinked && Each.IsInMainFile && !Each.IsTemplate && !Each.IsDeviceOnly)
      Needed.needSurely(int(Position), Use::Run);
  }
  if (Launches || WithKernels)
    Needed.finish(IsOnHost);
  return Made;
}

uint64_t Slice::hash() const {
  llvm::hash_code Hash = 0;
  for (auto [Each, How] : llvm::zip(Map->Pieces, Uses))
    if (How != Use::None)
      Hash = llvm::hash_combine(Hash, Each.Head.Hash,
                                Each.Body && How >= Use::Parsed ? Each.Body->Hash : 0);
  return Hash;
}

BraceEnds Slice::unneededBraces() const {
  BraceEnds Unneeded;
  // A header may be read twice, and be needed only once.
  for (bool IsNeeded : {false, true})
    for (auto [Each, How] : llvm::zip(Map->Pieces, Uses)) {
      auto Note = [&](const KnownBrace *Brace) {
        if (IsNeeded)
          Unneeded.erase(Brace->Begin);
        else
          Unneeded[Brace->Begin] = Brace->End;
      };
      if (Each.BodySource && IsNeeded == (How >= Use::Parsed))
        Note(Each.BodySource);
      if (IsNeeded == (How != Use::None))
        llvm::for_each(Each.Tables, Note);
    }
  return Unneeded;
}

TokenList Slice::cut(const TokenList &Tokens) const {
  std::vector<Token> Kept;
  Kept.reserve(Tokens.size());
  TokenIndex Next = 0;
  auto LeaveOut = [&](TokenRange Range) {
    if (Range.Begin < Next)
      return;
    llvm::append_range(Kept, Tokens.all().take_front(Range.Begin).drop_front(Next));
    Next = Range.End;
  };
  for (auto [Each, How] : llvm::zip(Map->Pieces, Uses))
    if (How == Use::None)
      LeaveOut(Each.Whole);
    else if (How == Use::Declared && Each.Body && !Tokens.inside(Each.BodyAt).empty())
      LeaveOut(Tokens.inside(Each.BodyAt));
  LeaveOut({Tokens.size(), Tokens.size()});
  return TokenList(std::move(Kept));
}

SparedBodies sparedBodies(const CodeMap &Map, const BodyDemand &Demand) {
  SparedBodies Spared;
  for (const auto &[Name, Need] : Demand.Optional) {
    auto IsIt = [&](const Piece &Each) {
      return isKernel(Each) && Each.Names.size() == 1 && Each.Names[0]->getName() == Name;
    };
    if (llvm::none_of(Map.Pieces, [&](const Piece &Each) { return Each.Body && IsIt(Each); }))
      continue;
    Slice Reached = Slice::ofSome(Map, IsIt, IsIt);
    bool HasStatic = false, HasExtern = false, IsInSight = true;
    auto IsDefined = [&](const IdentifierInfo *Function) {
      return llvm::any_of(Map.Declaring.lookup(Function),
                          [&](int Position) { return Map.Pieces[Position].Body; });
    };
    for (auto [Each, How] : llvm::zip(Map.Pieces, Reached.Uses)) {
      if (How == Slice::Use::None || (isKernel(Each) && !IsIt(Each)))
        continue;
      HasStatic |= has(Each, &Digest::HasStaticShared);
      HasExtern |= has(Each, &Digest::HasExternShared);
      IsInSight &= !Each.IsDevicePrototype || llvm::all_of(Each.Names, IsDefined);
    }
    if (!HasStatic)
      Spared[Name] = {Need == BodyNeed::Never || (Need == BodyNeed::IfExternShared && !HasExtern),
                      IsInSight};
  }
  return Spared;
}

} // namespace launchlint
