#include "Project/Names/NameScan.h"
#include "Model/LaunchApi.h"
#include "Project/SourceScan.h"
#include "Support/SourceText.h"
#include "models/parsing.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace launchlint {

Word wordOf(StringRef Identifier) { return (Word(xxh3_64bits(Identifier)) | 2) & ~Word(1); }

Sense Defined::sense() const {
  // A call operator goes by its class's name, and a reference to the class is enough to call it.
  static const Word Operator = wordOf("operator");
  return {!Class && Is <= Variable, Is == Function && !is_contained(Names, Operator)};
}

namespace {

bool isWordCharacter(char C) { return isAlnum(C) || C == '_' || C == '$' || !isASCII(C); }
bool isIdentifier(StringRef Token) {
  return !Token.empty() && isWordCharacter(Token[0]) && !isDigit(Token[0]);
}

void addTokens(StringRef Code, std::vector<StringRef> &Tokens) {
  for (size_t At = 0, End = 1; At < Code.size(); At = End++) {
    if (isWordCharacter(Code[At]))
      while (End < Code.size() && isWordCharacter(Code[End]))
        ++End;
    else if (Code[At] == ':' || Code[At] == '<')
      End += Code.substr(At).starts_with("<<<") ? 2 : Code.substr(At).starts_with("::");
    if (!isSpace(Code[At]) && Code[At] != '\\')
      Tokens.push_back(Code.slice(At, End));
  }
}

/// A definition whose text is still being read.
struct Draft {
  Defined Made;
  std::vector<Word> Names, Uses;
  /// The uses that may mean something outside any class; and those that may mean a function.
  std::vector<Word> Free, Functions;
};

bool isBeforeMember(ArrayRef<StringRef> Before) {
  auto Back = [&](size_t By) { return By <= Before.size() ? Before[Before.size() - By] : ""; };
  return (Back(1) == "." && Back(2) != ".") || (Back(1) == ">" && Back(2) == "-" && Back(3) != "-");
}

bool isAfterType(ArrayRef<StringRef> After) {
  // `callback && ...` tests a function's address.
  return !After.empty() && (After[0] == "*" || After[0] == "::" ||
                            (After[0] == "&" && (After.size() < 2 || After[1] != "&")));
}

void addUses(ArrayRef<StringRef> Tokens, Draft &Into) {
  for (auto [At, Token] : enumerate(Tokens)) {
    StringRef Next = At + 1 < Tokens.size() ? Tokens[At + 1] : "";
    bool IsCalled = Next == "(" || Next.starts_with("<");
    Into.Made.Launches |=
        Token == "<<<" || (Next == "(" && Token.contains("Launch") &&
                           (isLaunchFunction(Token) || Token.ends_with("KernelGGL")));
    if (!isIdentifier(Token) || (At > 1 && Tokens[At - 1] == "::" && Tokens[At - 2] == "std"))
      continue;
    Word Name = wordOf(Token);
    Into.Uses.push_back(Name | Word(IsCalled));
    if (!isBeforeMember(Tokens.take_front(At)))
      Into.Free.push_back(Name);
    if (!isAfterType(Tokens.drop_front(At + 1)))
      Into.Functions.push_back(Name);
  }
}

/// What comes before a declaration's `{` or `;`.
struct Head {
  explicit Head(ArrayRef<StringRef> Tokens);

  ArrayRef<StringRef> Tokens;
  /// The names before parentheses, and those that may be variables'.
  std::vector<Word> Called, Plain;
  Word Qualifier = 0, ClassName = 0;
  bool HasClassKey = false, HasValue = false;
  /// It is only the use of a macro, as in `TEST(Suite, Name) {`.
  bool isMacro() const {
    return Called.size() == 1 && at(1) == "(" && none_of(Tokens.front(), isLower);
  }

  /// And that use is complete, so a name on the next line begins something else.
  bool isWholeMacro() const {
    return isMacro() && afterBrackets(1) == Tokens.size() && Tokens.back() == ")";
  }
  /// As in `extern const dim3 Block(16, 16);`.
  bool isConstructed() const {
    const StringRef *Open = find(Tokens, "(");
    return Tokens.end() - Open > 1 && isDigit(Open[1][0]) && Called.size() == 1 && Plain.empty();
  }

  bool has(StringRef Token) const { return is_contained(Tokens, Token); }
  bool returnsVoid() const {
    const StringRef *Void = find(Tokens, "void");
    return Tokens.end() - Void > 2 && isIdentifier(Void[1]) && (Void[2] == "(" || Void[2] == "::");
  }
  /// A prototype or an explicit instantiation that cannot be read as a variable.
  bool definesNothing() const {
    return !HasValue && (returnsVoid() || (at(0) == "template" && at(1) != "<"));
  }

private:
  StringRef at(size_t At) const { return At < Tokens.size() ? Tokens[At] : ";"; }
  size_t afterAngles(size_t At) const;
  size_t afterBrackets(size_t At) const;
};

size_t Head::afterAngles(size_t At) const {
  int Depth = 0;
  for (size_t End = At; at(At) == "<" && End < Tokens.size(); End = afterBrackets(End)) {
    Depth += int(at(End) == "<") - int(at(End) == ">");
    if (Depth == 0)
      return End + 1;
  }
  return At;
}

size_t Head::afterBrackets(size_t At) const {
  int Depth = 0;
  do
    Depth += int(at(At) == "(" || at(At) == "[") - int(at(At) == ")" || at(At) == "]");
  while (++At < Tokens.size() && Depth > 0);
  return At;
}

Head::Head(ArrayRef<StringRef> Tokens) : Tokens(Tokens) {
  Word Scope = 0;
  bool InValue = false;
  for (size_t At = 0; At < Tokens.size();) {
    StringRef Token = Tokens[At];
    // A base, a member's initialiser, the result's type or a constraint follows.
    bool EndsFunction =
        !Called.empty() && (Token == "requires" || (Token == "-" && at(At + 1) == ">"));
    if (!InValue && (Token == ":" || EndsFunction))
      return;
    InValue = Token == "=" || (InValue && Token != ",");
    HasValue |= InValue;
    HasClassKey &= Token != "*" && Token != "&";
    if (!isIdentifier(Token) || InValue) {
      At = afterBrackets(At);
      continue;
    }
    At = Token == "operator" ? size_t(find(Tokens.drop_front(At), "(") - Tokens.begin())
                             : afterAngles(At + 1);
    StringRef Next = at(At);
    if (Token == "class" || Token == "struct" || Token == "union")
      HasClassKey = true;
    else if (Next == "(" && !models::KeywordsWithArguments.matches(Token))
      Called.push_back(wordOf(Token));
    else if (Next == "=" || Next == ";" || Next == "," || Next == "[" || Next == "__attribute__")
      Plain.push_back(wordOf(Token));
    if (Next != "(" && Token != "final")
      ClassName = wordOf(Token);
    if (Scope && Next != "::" && !isIdentifier(Next) && Next != "*" && Next != "&")
      Qualifier = Scope;
    Scope = Next == "::" ? wordOf(Token) : 0;
  }
}

class Scanner {
public:
  /// `GoesByLayout` ends a body at a `}` that starts a line.
  Scanner(bool IsHeader, bool GoesByLayout, BumpPtrAllocator &Arena)
      : IsHeader(IsHeader), GoesByLayout(GoesByLayout), Arena(Arena) {}

  FileNames scan(StringRef Text);
  /// Macros and inactive branches may hold braces that the text does not balance.
  bool endsInBody() const { return Depth > 0; }

private:
  struct Scope {
    Word Class = 0, Namespace = 0;
    bool IsAnonymous = false;
  };

  void readDirective(StringRef Directive, StringRef Written);
  void readCode(StringRef Line);
  void open();
  void close(StringRef Next);
  void endDeclaration();
  void endMacro();
  void mayDeclare(ArrayRef<StringRef> Tokens);
  void define(Defined::Kind Is, const Head &Read, std::vector<Word> Names);
  WordList keep(ArrayRef<Word> Words);
  Mentions settle(std::vector<Word> Used);
  Mentions allBut(Mentions All, std::vector<Word> Names);
  void finish();

  bool IsHeader, GoesByLayout;
  BumpPtrAllocator &Arena;
  std::vector<Draft> Drafts;
  std::vector<Word> Opened;
  FileNames Result;
  std::vector<Scope> Scopes{1};
  /// The head that is being read, or a line of the body.
  std::vector<StringRef> Pending, OfLine;
  /// The open braces of a body, and the position of its definition.
  unsigned Depth = 0;
  size_t Body = 0;
  /// `Depth` at each open `#if`, from which each of its branches starts.
  std::vector<unsigned> Conditions;
};

void Scanner::readDirective(StringRef Directive, StringRef Written) {
  // Under a condition, they may not be there.
  if (Directive.starts_with("el") || Directive.starts_with("endif"))
    erase_if(Pending, [](StringRef Each) { return Each == "static" || Each == "inline"; });
  if (Directive.starts_with("if")) {
    Conditions.push_back(Depth);
  } else if (Directive.starts_with("el") && !Conditions.empty()) {
    Depth = Conditions.back();
  } else if (Directive.starts_with("endif") && !Conditions.empty()) {
    Conditions.pop_back();
  } else if (Directive.starts_with("include")) {
    if (Directive.contains('"') && !includedName(Written).empty())
      Result.Quoted.push_back(Result.Includes.size());
    if (StringRef Name = includedName(Written); !Name.empty())
      Result.Includes.push_back(Name.copy(Arena));
  } else if (Directive.consume_front("define")) {
    std::vector<StringRef> Tokens;
    addTokens(Directive, Tokens);
    if (Tokens.size() < 2)
      return;
    Draft Macro{{.Is = Defined::Macro}, {wordOf(Tokens[0])}};
    addUses(ArrayRef(Tokens).drop_front(), Macro);
    if (!Macro.Uses.empty())
      Drafts.push_back(std::move(Macro));
  }
}

void Scanner::define(Defined::Kind Is, const Head &Read, std::vector<Word> Names) {
  auto IsAnonymous = [](const Scope &Each) { return Each.IsAnonymous; };
  Word Class = Scopes.back().Class;
  Body = Drafts.size();
  Defined Made{.Is = Is,
               .Class = Read.Qualifier ? Read.Qualifier : Class,
               .Namespace = Scopes.back().Namespace,
               .IsInternal = ((Read.has("static") || Read.isMacro()) && !Class) ||
                             any_of(Scopes, IsAnonymous),
               .IsInline = Class || Read.has("inline") || Read.has("__forceinline__"),
               .IsKernel = Read.has("__global__"),
               .IsVoid = Is == Defined::Function && Read.returnsVoid(),
               .IsOnDevice = Is == Defined::Function && !Read.has("__host__") &&
                             (Read.has("__device__") || Read.has("__global__"))};
  if (Is == Defined::Function && !Made.Class && is_contained(Names, wordOf("main"))) {
    Result.HasMain = true;
    Result.SurelyHasMain |= Conditions.empty();
  }
  if (std::ranges::search(Read.Tokens, std::array<StringRef, 3>{"operator", "(", ")"}) &&
      Made.Class)
    Names.insert(Names.begin(), Made.Class);
  Draft &Added = Drafts.emplace_back(Draft{Made, std::move(Names)});
  addUses(Read.Tokens, Added);
  erase_if(Added.Uses, [&](Word Each) { return is_contained(Added.Names, Each & ~Word(1)); });
}

void Scanner::open() {
  Head Read(Pending);
  StringRef Last = Pending.empty() ? "" : Pending.back();
  if (Read.has("namespace") || (Last == "\"" && Read.has("extern"))) {
    Scopes.push_back(
        {.Namespace = Read.has("extern") ? 0 : wordOf(Last), .IsAnonymous = Last == "namespace"});
    append_range(Opened, map_range(Pending, wordOf));
  } else if (Read.HasClassKey && !Read.HasValue && !Read.has("enum") && Last != ")" &&
             Last != "const" && Last != "noexcept") {
    Scopes.push_back({.Class = Read.ClassName});
    Opened.push_back(Read.ClassName);
  } else {
    Depth = 1;
    // What follows the braces of a member's initialiser belongs to the same constructor.
    if (!Drafts.empty() && (Pending.empty() || Pending.front() == ","))
      addUses(Pending, Drafts[Body]);
    else if (Read.HasValue || Read.Called.empty())
      define(Defined::Variable, Read, Read.Plain);
    else
      define(Defined::Function, Read, Read.Called);
  }
}

void Scanner::close(StringRef Next) {
  // As in `struct Early { ... } early;`.
  if (Word Class = Scopes.back().Class; Class && isIdentifier(Next)) {
    Drafts.push_back({{.Is = Defined::Variable}, {}, {Class}, {Class}, {Class}});
    mayDeclare(Next);
  }
  Scopes.resize(std::max<size_t>(Scopes.size() - 1, 1));
}

/// Any of the names may be a variable's.
void Scanner::mayDeclare(ArrayRef<StringRef> Tokens) {
  Draft Made{{.Is = Defined::Declared}};
  append_range(Made.Names, map_range(make_filter_range(Tokens, isIdentifier), wordOf));
  Drafts.push_back(std::move(Made));
}

/// A macro that is used outside any function needs no semicolon.
void Scanner::endMacro() {
  constexpr size_t MostTokens = 256;
  if (!Pending.empty() && Pending.size() <= MostTokens && Pending.back() == ")" &&
      Head(Pending).isWholeMacro()) {
    endDeclaration();
    Pending.clear();
  }
}

void Scanner::endDeclaration() {
  Head Read(Pending);
  bool InClass = Scopes.back().Class;
  bool OnlyDeclares = !Read.HasValue && ((Read.has("extern") && !Read.isConstructed()) || InClass ||
                                         (IsHeader && !Read.Called.empty()));
  if (!InClass && (Read.isMacro() || (Read.has("extern") && Read.Called.empty())))
    mayDeclare(Pending);
  else if (OnlyDeclares && !Read.Plain.empty() && (!InClass || Read.has("static")))
    Drafts.push_back({{.Is = Defined::Declared}, Read.Plain});
  bool IsAlias = Read.has("typedef") || Read.has("using");
  if (IsAlias && IsHeader && !Scopes.back().Class && (Read.HasValue || !Read.has("using")))
    return define(Defined::Macro, Read, Read.Plain);
  if (Pending.size() < 2 || OnlyDeclares || IsAlias || Read.has("namespace") ||
      Read.definesNothing())
    return;
  if (Pending.back() == "default")
    return define(Defined::Function, Read, Read.Called);
  // `Plan plan(size);` and other prototypes look alike.
  append_range(Read.Plain, Read.Called);
  define(Defined::Variable, Read, Read.Plain);
}

void Scanner::readCode(StringRef Line) {
  OfLine.clear();
  addTokens(Line, OfLine);
  if (Depth == 0 && !OfLine.empty() && isIdentifier(OfLine[0]))
    endMacro();
  for (ArrayRef<StringRef> Rest = OfLine; !Rest.empty();) {
    if (Depth > 0) {
      size_t End = 0;
      for (; End < Rest.size() && Depth > 0; ++End)
        Depth += int(Rest[End] == "{") - int(Rest[End] == "}");
      ArrayRef<StringRef> OfBody = Rest.take_front(End);
      addUses(OfBody, Drafts[Body]);
      if (is_contained(OfBody, "extern") && !is_contained(OfBody, "__shared__"))
        mayDeclare(OfBody);
      Rest = Rest.drop_front(End);
      continue;
    }
    StringRef Token = Rest.consume_front();
    if (Token == "}")
      endMacro();
    if (Token == "{")
      open();
    else if (Token == ";")
      endDeclaration();
    else if (Token == "}")
      close(Rest.empty() ? "" : Rest.front());
    else if (Token != ":" || Pending.empty() ||
             !is_contained({"public", "protected", "private"}, Pending.back())) {
      Pending.push_back(Token);
      continue;
    }
    Pending.clear();
  }
}

WordList Scanner::keep(ArrayRef<Word> Words) {
  auto *Kept = Arena.Allocate<WordList::value_type>(Words.size());
  copy(Words, Kept);
  return {Kept, Words.size()};
}

Mentions Scanner::settle(std::vector<Word> Used) {
  sort(Used);
  return {keep(ArrayRef(Used).take_front(unique(Used) - Used.begin()))};
}

Mentions Scanner::allBut(Mentions All, std::vector<Word> Names) {
  sort(Names);
  std::vector<Word> Rest;
  copy_if(All.Words, std::back_inserter(Rest),
          [&](Word Each) { return !binary_search(Names, Each & ~Word(1)); });
  return {keep(Rest)};
}

void Scanner::finish() {
  std::vector<Word> AllUsed;
  for (auto &[Made, Names, Uses, Free, Functions] : Drafts) {
    Made.Names = keep(Names);
    Made.Uses = settle(std::move(Uses));
    Made.Members = allBut(Made.Uses, std::move(Free));
    Made.Types = allBut(Made.Uses, std::move(Functions));
    append_range(AllUsed, Made.Uses.Words);
    Result.Definitions.push_back(Made);
  }
  Result.Uses = settle(std::move(AllUsed));
  Result.Scopes = settle(std::move(Opened));

  std::vector<const Defined *> Launchers;
  // What names a kernel mostly hands it to a header's launcher.
  for (const Defined &Each : Result.Definitions)
    if (Each.Launches || Each.IsKernel)
      Launchers.push_back(&Each);
  while (!Launchers.empty()) {
    const Defined *Callee = Launchers.back();
    Launchers.pop_back();
    // A function object is called under its class's name.
    bool IsOperator = Callee->Class && is_contained(Callee->Names, wordOf("operator"));
    WordList Names = IsOperator ? keep(Callee->Class) : Callee->Names;
    for (Word Name : make_filter_range(Names, [&](Word N) { return Result.Uses.has(N); }))
      for (Defined &Caller : Result.Definitions)
        if (!Caller.Launches && Caller.Uses.has(Name) && !std::exchange(Caller.Launches, true))
          Launchers.push_back(&Caller);
  }
}

FileNames Scanner::scan(StringRef Text) {
  std::string Code = codeOf(Text);
  for (size_t At = 0, End = 0; At < Code.size(); At = End + 1) {
    End = std::min(Code.find('\n', At), Code.size());
    while (End < Code.size() && StringRef(Code).slice(At, End).rtrim(" \t\r").ends_with("\\"))
      End = std::min(Code.find('\n', End + 1), Code.size());
    if (GoesByLayout && Code[At] == '}')
      Depth = std::min(Depth, 1U);
    if (StringRef Line = StringRef(Code).slice(At, End).ltrim(); Line.consume_front("#"))
      readDirective(Line.ltrim(), Text.slice(At, End));
    else
      readCode(Line);
  }
  endMacro();
  finish();
  return std::move(Result);
}

} // namespace

FileNames scanNames(StringRef Text, bool IsHeader, BumpPtrAllocator &Arena) {
  std::string Lines = withLineFeeds(Text);
  Scanner ByBraces(IsHeader, /*GoesByLayout=*/false, Arena);
  FileNames Found = ByBraces.scan(Lines);
  return ByBraces.endsInBody() ? Scanner(IsHeader, /*GoesByLayout=*/true, Arena).scan(Lines)
                               : Found;
}

} // namespace launchlint
