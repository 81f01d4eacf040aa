#include "Frontend/CodeMap.h"
#include "Frontend/Preprocess/Rewrite.h"
#include "Frontend/Slicing/NamesThatMatter.h"
#include "models/parsing.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;
using namespace clang::tok;

namespace launchlint {
namespace {

bool isOnlySemicolon(const TokenList &Tokens, TokenRange Entry) {
  return Entry.End == Entry.Begin + 1 && Tokens.is(Entry.Begin, semi);
}

bool opensDeviceLibrary(const TokenList &Tokens, TokenIndex First) {
  return Tokens.is(First, kw_using) && Tokens.is(First + 1, kw_namespace) &&
         models::DeviceNamespaces.matches(Tokens.name(First + 2));
}

/// `NoToken` unless the member declares a method. An override has no name in the outline.
TokenIndex methodNameIn(const TokenList &Tokens, TokenRange Member) {
  for (TokenIndex I = Member.Begin; I < Member.End && !Tokens.is(I, equal);
       I = Tokens.closingAngle(I, Member.End).value_or(Tokens.after(I) - 1) + 1)
    if (Tokens.is(I, identifier) && Tokens.opensParentheses(I + 1))
      return I;
  return NoToken;
}

class Mapper {
public:
  Mapper(CodeMap &Map, const TokenList &Tokens, const BracesRead &Braces,
         const SourceManager &Sources)
      : Map(Map), Tokens(Tokens), Braces(Braces), Sources(Sources) {}

  void add(const OutlineEntry &Entry, int Class, const IdentifierInfo *ClassName = nullptr) {
    // Its methods come after it, and so its place is kept for it.
    auto Position = int(Map.Pieces.size());
    Map.Pieces.emplace_back();
    Piece Made{.Whole = Entry.Whole, .BodyAt = Entry.Body, .Class = Class, .Names = Entry.Names};
    Made.IsInMainFile = Sources.isWrittenInMainFile(
        Sources.getExpansionLoc(Tokens[Entry.Whole.Begin].getLocation()));
    Made.Owner = Class == Piece::NoClass ? ownerOf(Entry) : Class;
    readSpecifiers(Entry, ClassName, Made);
    Made.IsTemplate |= Class != Piece::NoClass && IsInTemplate;
    IsInTemplate = Class == Piece::NoClass ? Made.IsTemplate : IsInTemplate;
    bool IsMethod = Made.Owner != Piece::NoClass && Entry.Body != NoToken;
    readHead(headOf(Entry), Position, Made,
             IsMethod ? methodNameIn(Tokens, headOf(Entry)) : NoToken);
    if (Made.Head.DeclaresKernel)
      Made.Signature = &signatureOf(headOf(Entry));
    if (Entry.Body != NoToken) {
      Made.Body = &contentsOf(Entry.Body, Made.IsDeviceOnly, Made.BodySource);
      Made.BodyPlace = Tokens[Entry.Body].getLocation();
    }
    Made.OpensDeviceLibrary = opensDeviceLibrary(Tokens, Entry.Whole.Begin);
    for (const IdentifierInfo *Name : Made.Names)
      Map.Declaring[Name].push_back(Position);
    Map.Pieces[Position] = std::move(Made);
  }

  /// A default argument may be given in any declaration of a function.
  void allowDefaults() {
    for (const IdentifierInfo *Name : WithDefaults)
      for (int Position : Map.Declaring.lookup(Name))
        Map.Pieces[Position].Parameters.Least = 0;
  }

private:
  SmallVector<int, 1> classesNamedAt(TokenIndex I) const {
    const IdentifierInfo *Name = Tokens.identifier(I);
    return llvm::filter_to_vector<1>(Map.Declaring.lookup(Name), [&](int Position) {
      return Map.Pieces[Position].ClassName == Name;
    });
  }

  int ownerOf(const OutlineEntry &Entry) const {
    std::optional<TokenIndex> Name =
        Entry.Body == NoToken ? std::nullopt : functionNameOf(Tokens, Entry);
    TokenIndex Scope = Name ? scopeOf(Tokens, *Name) : NoToken;
    // In `Outer::Inner::run`, the class is no piece, and one of its name is another.
    if (Scope == NoToken || Map.Declaring.contains(Tokens.identifier(scopeOf(Tokens, Scope))))
      return Piece::NoClass;
    SmallVector<int, 1> Classes = classesNamedAt(Scope);
    // The scope may as well be a namespace, or a class of another namespace.
    if (const IdentifierInfo *Method = Tokens.identifier(*Name))
      llvm::erase_if(Classes, [&](int Position) { return !Map.Pieces[Position].mentions(Method); });
    return Classes.size() == 1 ? Classes.front() : Piece::NoClass;
  }

  /// Whether parentheses begin with a class's name alone, as those of `bool isSorted(Matrix);` do.
  bool takesClass(TokenIndex Open) const {
    return Tokens.is(Open, l_paren) && Tokens.is(Open + 2, comma, r_paren) &&
           !classesNamedAt(Open + 1).empty();
  }

  void readSpecifiers(const OutlineEntry &Entry, const IdentifierInfo *ClassName, Piece &Into) {
    bool IsHost = false, IsDevice = false, IsImplicit = false;
    TokenIndex Parameters = NoToken;
    for (TokenIndex I = Entry.Whole.Begin, End = headOf(Entry).End; I < End; I = Tokens.after(I)) {
      StringRef Name = Tokens.name(I);
      IsHost |= Name == "__host__";
      IsDevice |= Name == "__device__" || Name == "__global__";
      IsImplicit |=
          Tokens.is(I, kw_virtual, tilde) ||
          (ClassName && (Name == "override" || Name == "final")) ||
          (ClassName && Tokens.is(I + 1, l_paren) && models::CalledByLibrary.matches(Name));
      Into.IsTemplate |= Tokens.is(I, kw_template, kw_auto);
      Into.IsConstant |= Tokens.is(I, kw_constexpr, kw_consteval, kw_auto, kw_try);
      // A short name may as well be the result's type.
      bool MayBeSpecifier = Name.size() > 5 || (!Tokens.is(I + 1, coloncolon, less, star, amp) &&
                                                !Tokens.is(I + 2, l_paren));
      Into.MayRunOnDevice |= Parameters == NoToken && MayBeSpecifier && looksLikeMacro(Name) &&
                             !Tokens.is(I + 1, comma, greater, equal);
      if (!Name.empty() && Tokens.opensParentheses(I + 1) && !isDialectKeyword(Name)) {
        Into.PossibleNames.push_back(Tokens.identifier(I));
        if (Parameters == NoToken && llvm::is_contained(Entry.Names, Tokens.identifier(I)))
          Parameters = I + 1;
      }
    }
    Into.MayRunOnDevice |= IsDevice || Into.IsConstant;
    Into.IsDeviceOnly = IsDevice && !IsHost && Entry.Body != NoToken;
    Into.IsDevicePrototype = IsDevice && Parameters != NoToken && Entry.Body == NoToken;
    Into.IsVariable =
        Entry.Body == NoToken && !takesClass(Parameters) && !variablesIn(Tokens, Entry).empty();
    if (!Entry.Names.empty())
      Into.PossibleNames = Entry.Names;
    if (IsImplicit || llvm::is_contained(Entry.Names, ClassName) ||
        llvm::any_of(Entry.Names, isImplicitName))
      Into.Names.clear();
    if (Parameters == NoToken)
      return;
    Into.IsFree = Into.Class == Piece::NoClass && !Tokens.is(Parameters - 2, coloncolon, tilde);
    if (Entry.Body != NoToken && Entry.Names.size() == 1)
      Into.Parameters = Arity::ofList(Tokens, Parameters);
    for (TokenIndex I : positionsIn(Tokens.inside(Parameters))) {
      Into.IsTemplate |= Tokens.is(I, kw_auto);
      if (Tokens.is(I, equal))
        WithDefaults.insert_range(Entry.Names);
    }
  }

  void readHead(TokenRange Range, int Position, Piece &Into, TokenIndex Declared = NoToken) {
    for (TokenIndex I = Range.Begin; I < Range.End; ++I) {
      Into.Head.add(Tokens, I, Into.IsDeviceOnly, Sources, I == Declared);
      if (!Tokens.is(I, l_brace) || Tokens.partner(I) <= I || Tokens.partner(I) >= Range.End)
        continue;
      if (Tokens.regionIn(I) == Region::Class && Tokens.regionAt(I) == Region::Namespace) {
        readClass(I, Position, Into);
      } else {
        const KnownBrace *Source = nullptr;
        Into.Head.add(contentsOf(I, Into.IsDeviceOnly, Source));
        if (Source)
          Into.Tables.push_back(Source);
      }
      I = Tokens.partner(I);
    }
  }

  const Digest &signatureOf(TokenRange Head) {
    Digest &Made = *Map.Bodies.emplace_back(std::make_unique<Digest>());
    for (TokenIndex I = Head.Begin; I < Head.End; ++I)
      if (isDialectAttribute(Tokens.name(I)) && Tokens.opensParentheses(I + 1))
        I = Tokens.partner(I + 1);
      else
        Made.add(Tokens, I, /*OnDevice=*/true, Sources);
    return Made;
  }

  /// An alias or a constant in a class. The standard library asks only for those in lower case.
  bool isOwnConstant(const OutlineEntry &Member) const {
    TokenIndex First = Member.Whole.Begin;
    bool IsConstant =
        Tokens.is(First, kw_static, kw_constexpr) && Tokens.is(First + 1, kw_static, kw_constexpr);
    return (IsConstant || Tokens.is(First, kw_using)) && Member.Names.size() == 1 &&
           llvm::any_of(Member.Names[0]->getName(), llvm::isUpper);
  }

  void readClass(TokenIndex Open, int Position, Piece &Into) {
    TokenIndex Key = Open - 1;
    for (; !Tokens.is(Key, kw_struct, kw_class, kw_union, eof); Key = Tokens.before(Key))
      if (Tokens.identifier(Key) && !Tokens.is(Key + 1, l_paren) && Tokens.name(Key) != "final")
        Into.ClassName = Tokens.identifier(Key);
    for (const OutlineEntry &Member : membersOf(Tokens, Open)) {
      Into.HasPrivateState |= !Into.IsTemplate && (Tokens.is(Key, kw_class) ||
                                                   Tokens.is(Member.Whole.Begin, kw_private));
      if (Member.Body != NoToken || isOwnConstant(Member)) {
        add(Member, Position, Into.ClassName);
        continue;
      }
      readHead(Member.Whole, Position, Into, methodNameIn(Tokens, Member.Whole));
      for (TokenIndex I = Member.Whole.Begin; I < Member.Whole.End; I = Tokens.after(I))
        if (Tokens.is(I, l_paren) && Tokens.is(I - 1, identifier) &&
            llvm::any_of(positionsIn(Tokens.inside(I)),
                         [&](TokenIndex Inner) { return Tokens.is(Inner, equal); }))
          WithDefaults.insert(Tokens.identifier(I - 1));
    }
  }

  const Digest &contentsOf(TokenIndex Open, bool OnDevice, const KnownBrace *&Source) {
    KnownBrace *Known = Braces.lookup(Tokens[Open].getLocation());
    Source = Known;
    if (Known && Known->Contents)
      return *Known->Contents;
    Digest &Made =
        Known ? Known->Contents.emplace() : *Map.Bodies.emplace_back(std::make_unique<Digest>());
    for (TokenIndex I = Open + 1; I < Tokens.partner(Open); ++I) {
      if (TokenIndex End = OnDevice ? endOfInertStatement(Tokens, I) : I; End > I) {
        I = End - 1;
        continue;
      }
      Made.add(Tokens, I, OnDevice, Sources);
      // Another pass may have met these braces outside any, and so have left them empty here.
      if (KnownBrace *Inner =
              Tokens.is(I, l_brace) ? Braces.lookup(Tokens[I].getLocation()) : nullptr;
          Inner && Inner->Contents)
        Made.add(*Inner->Contents);
    }
    return Made;
  }

  CodeMap &Map;
  const TokenList &Tokens;
  const BracesRead &Braces;
  const SourceManager &Sources;
  llvm::DenseSet<const IdentifierInfo *> WithDefaults;
  bool IsInTemplate = false;
};

} // namespace

CodeMap::CodeMap(const TokenList &Tokens, const BracesRead &Braces, const SourceManager &Sources) {
  Mapper Builder(*this, Tokens, Braces, Sources);
  for (const OutlineEntry &Entry : outlineOf(Tokens))
    // A `;` is all that is left of a header's `static_assert`.
    if (touchesProject(Tokens, Entry) && !isOnlySemicolon(Tokens, Entry.Whole))
      Builder.add(Entry, Piece::NoClass);
  Builder.allowDefaults();
}

Mention::Form Piece::formOf(const IdentifierInfo *Name) const {
  Mention::Form Most = Mention::Form::Declared;
  for (const Digest *Code : {&Head, Body})
    if (Code && Code->Mentions.contains(Name))
      Most = std::max(Most, Code->Mentions.lookup(Name).Is);
  return Most;
}

SmallVector<int> CodeMap::usersOf(const IdentifierInfo *Name) const {
  // A few searches cost less than an index of every name.
  constexpr unsigned MostSearches = 24;
  auto [Known, IsNew] = Users.try_emplace(Name);
  if (IsNew && ++Searches < MostSearches)
    for (auto [Position, Each] : llvm::enumerate(Pieces))
      if (Each.mentions(Name))
        Known->second.push_back(int(Position));
  if (!IsNew || Searches < MostSearches)
    return Known->second;
  if (Searches == MostSearches)
    indexUsers();
  return Users[Name];
}

void CodeMap::indexUsers() const {
  Users.clear();
  for (auto [Position, Each] : llvm::enumerate(Pieces))
    for (const Digest *Code : {&Each.Head, Each.Body})
      if (Code)
        for (const IdentifierInfo *Name : llvm::make_first_range(Code->Mentions))
          Users[Name].push_back(int(Position));
}

} // namespace launchlint
