// Follows strings through the lists, dictionaries and variables of a setup.py, into its extensions.
// A function's body is read once, where it is defined.

#include "BuildFiles/PythonTokens.h"
#include "BuildFiles/Readers.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;
namespace path = llvm::sys::path;

namespace launchlint::build {
namespace {

Words unknownValue() { return {{UnknownText.str()}}; }

Words valueOfTruth(Truth Holds) {
  return Holds == Truth::Unknown ? unknownValue() : Words{{Holds == Truth::Yes ? "True" : "False"}};
}

/// Each word on the left, followed by each on the right.
Words concatenated(const Words &Left, StringRef Between, const Words &Right) {
  return expand({"${left}" + Between.str() + "${right}"},
                [&](StringRef Side) { return Side == "left" ? Left : Right; });
}

class SetupReader {
public:
  SetupReader(StringRef File, Description &Into)
      : File(File), Folder(path::parent_path(File)), Into(Into) {
    Values.set("__file__", {{File.str()}});
    Values.set("__name__", {{"__main__"}});
  }

  void read();

private:
  using Body = Branches::Body;
  struct Block {
    size_t Indent;
    bool IsBranch;
    /// The function whose body it is or lies in.
    std::string Function;
  };

  void readHead(size_t Indent, PythonTokens Head);
  void readSimple(PythonTokens Tokens);
  void store(PythonTokens Place, const Words &Value, bool Appends);
  void doubt(StringRef Name);
  Truth bind(PythonTokens Loop);

  Truth holds(PythonTokens Test);
  Words list(PythonTokens Tokens);
  Words element(PythonTokens Tokens);
  Words keyed(StringRef Key, Words Value);
  Words sum(PythonTokens Tokens);
  Words primary(PythonTokens Tokens);
  Words literal(const PythonToken &Token);
  Words group(bool IsParenthesis, PythonTokens Inner);
  Words call(StringRef Name, const Words &Receiver, PythonTokens Arguments);

  static constexpr unsigned DeepestExpression = 64;

  std::string File, Folder;
  Description &Into;
  std::vector<Block> Blocks;
  Branches Inside;
  Variables Values;
  /// How often the file spells each name.
  StringMap<unsigned> Mentions;
  unsigned Depth = 0;
};

Truth SetupReader::holds(PythonTokens Test) {
  SaveAndRestore Deeper(Depth, Depth + 1);
  if (Test.empty() || Depth > DeepestExpression)
    return Truth::Unknown;
  for (StringRef Joiner : {"or", "and"})
    if (std::vector<PythonTokens> Parts = splitAt(Test, Joiner); Parts.size() > 1) {
      auto Each = to_vector(map_range(Parts, [&](PythonTokens Part) { return holds(Part); }));
      return Joiner == "or" ? *max_element(Each) : *min_element(Each);
    }
  if (Test.front() == "not")
    return !holds(Test.drop_front());
  if (std::vector<PythonTokens> Sides = splitAt(Test, "is"); Sides.size() == 2)
    return spelling(Sides[1]) == "not None" ? holds(Sides[0])
           : spelling(Sides[1]) == "None"   ? !holds(Sides[0])
                                            : Truth::Unknown;
  if (std::vector<PythonTokens> Sides = splitAt(Test, "in");
      Sides.size() == 2 && !Sides[0].empty() && spelling(Sides[1]) == "os.environ")
    return truthOf(Sides[0].back() == "not");
  auto TextOf = [&](PythonTokens Side) { return settledText(sum(Side), Inside.needs()); };
  for (StringRef Operator : {"==", "!="})
    if (std::vector<PythonTokens> Sides = splitAt(Test, Operator); Sides.size() == 2) {
      std::optional<std::string> Left = TextOf(Sides[0]), Right = TextOf(Sides[1]);
      return Left && Right ? truthOf((Left == Right) == (Operator == "==")) : Truth::Unknown;
    }
  if (Into.isGpuSwitch(StringRef(spelling(Test)).rtrim("()")))
    return Truth::Yes;
  std::optional<std::string> Text = TextOf(Test);
  return Text ? truthOf(!is_contained({"", "False", "0"}, *Text)) : Truth::Unknown;
}

Words SetupReader::list(PythonTokens Tokens) {
  Words All;
  for (PythonTokens Each : splitAt(Tokens, ","))
    append_range(All, element(Each));
  return All;
}

/// The value of a keyword argument, or of a dictionary's entry.
Words SetupReader::keyed(StringRef Key, Words Value) {
  Into.noteTargets(Key.upper() == Key ? Key : "", under(Value, Inside.needs()));
  if (Key == "include_dirs" || Key == "extra_include_paths")
    return prefixed("-I", std::move(Value));
  if (Key == "define_macros")
    return prefixed("-D", std::move(Value));
  return is_contained({"cxx", "gcc", "extra_cflags", "extra_link_args"}, Key) ? Words() : Value;
}

/// `name in values`. Tells whether there are any.
Truth SetupReader::bind(PythonTokens Loop) {
  std::vector<PythonTokens> Sides = splitAt(Loop, "in");
  Words Elements = Sides.size() == 2 && Sides[0].size() == 1 ? element(Sides[1]) : unknownValue();
  for (const PythonToken &Name : Sides[0])
    Values.set(Name.Text, Elements);
  return hasElements(Elements);
}

Words SetupReader::element(PythonTokens Tokens) {
  SaveAndRestore Deeper(Depth, Depth + 1);
  if (Tokens.empty())
    return {};
  if (Depth > DeepestExpression)
    return unknownValue();
  if (Tokens.size() > 2 && (Tokens[1] == "=" || Tokens[1] == ":"))
    return keyed(Tokens[0].Text, element(Tokens.drop_front(2)));
  if (std::vector<PythonTokens> Parts = splitAt(Tokens, "for"); Parts.size() > 1) {
    for (PythonTokens Loop : drop_begin(Parts))
      bind(Loop);
    return element(Parts[0]);
  }
  if (std::vector<PythonTokens> Parts = splitAt(Tokens, "if"); Parts.size() > 1) {
    PythonTokens Rest = Tokens.drop_front(Parts[0].size() + 1), Test = splitAt(Rest, "else")[0];
    Branches Choice;
    Choice.open(spelling(Test), holds(Test));
    Words Both = under(element(Parts[0]), Choice.needs());
    Choice.otherwise();
    append_range(Both, under(element(Rest.drop_front(std::min(Test.size() + 1, Rest.size()))),
                             Choice.needs()));
    return Both;
  }
  // `os.getenv("A") or "default"` is a value, and the other operators give truths.
  if (std::vector<PythonTokens> Parts = splitAt(Tokens, "or");
      Parts.size() == 2 && holds(Parts[0]) == Truth::No)
    return element(Parts[1]);
  if (any_of(std::array{"or", "and", "not", "is", "==", "!="},
             [&](StringRef Operator) { return splitAt(Tokens, Operator).size() > 1; }))
    return valueOfTruth(holds(Tokens));
  return sum(Tokens);
}

Words SetupReader::sum(PythonTokens Tokens) {
  std::vector<PythonTokens> Terms = splitAt(Tokens, "+");
  bool IsText = any_of(Terms, [](PythonTokens Term) {
    return !Term.empty() && Term.front().Is == PythonToken::String;
  });
  Words All;
  for (auto [Index, Term] : enumerate(Terms)) {
    Words Path;
    for (auto [Position, Part] : enumerate(splitAt(Term, "/")))
      Path = Position ? concatenated(Path, "/", primary(Part)) : primary(Part);
    if (IsText && Index)
      All = concatenated(All, "", Path);
    else
      append_range(All, Path);
  }
  return All;
}

Words SetupReader::literal(const PythonToken &Token) {
  Words All;
  for (std::string &Flag : splitFlags(Token.Text))
    append_range(All, expand({std::move(Flag), {File, Token.Line}},
                             [&](StringRef Name) { return Values.get(Name); }));
  // An argument for CMake.
  for (const Word &Each : All)
    if (auto [Name, Value] = StringRef(Each.Text).split('='); Name.consume_front("-D"))
      Into.noteTargets(Name, under({Each.withText(Value.str())}, Inside.needs()));
  return All;
}

Words SetupReader::group(bool IsParenthesis, PythonTokens Inner) {
  static const Regex MacroName("^[A-Za-z_][A-Za-z0-9_]*$");
  // A macro, as `define_macros` lists them.
  if (IsParenthesis && Inner.size() > 2 && Inner[0].Is == PythonToken::String && Inner[1] == "," &&
      MacroName.match(Inner[0].Text) && splitAt(Inner, ",").size() == 2)
    return Inner[2] == "None" ? literal(Inner[0])
                              : concatenated(literal(Inner[0]), "=", element(Inner.drop_front(2)));
  return list(Inner);
}

Words SetupReader::call(StringRef Name, const Words &Receiver, PythonTokens Arguments) {
  StringRef Last = Name.substr(Name.rfind('.') + 1);
  std::vector<PythonTokens> Each = splitAt(Arguments, ",");
  if (Last == "getenv" || Name.ends_with("environ.get") || Name.ends_with("environ.setdefault"))
    return Each.size() > 1 && Each[0].size() == 1 ? keyed(Each[0][0].Text, element(Each[1]))
                                                  : Words();
  if (Name.ends_with("path.join")) {
    Words Path = element(Each[0]);
    for (PythonTokens Part : drop_begin(Each))
      Path = Part.empty() ? Path : concatenated(Path, "/", element(Part));
    return Path;
  }
  Words Given = list(Arguments);
  if (Last.ends_with("Extension") || Last == "load") {
    std::vector<std::string> Sources = Into.sourcesAmong(Given, Folder);
    if (Sources.empty() && Last == "CUDAExtension")
      Sources = {Folder};
    Into.Compilations.push_back({System::SetupPy, Folder, Sources, Given, Inside.needs()});
    return {};
  }
  if (Last == "dirname")
    return concatenated(Given, "/", {{".."}});
  if (Last == "getcwd" || Last == "cwd")
    return {{Folder, {File, 1}}};
  if (is_contained({"Path", "str", "int", "list", "set", "sorted", "dict", "abspath", "realpath",
                    "glob", "join"},
                   Last))
    return Given;
  if (Last == "split" || Last == "replace") {
    Words Parts;
    for (const Word &Whole : Receiver) {
      SmallVector<StringRef> Pieces;
      SplitString(Whole.Text, Pieces, Given.empty() ? " " : Given[0].Text);
      if (Last == "replace")
        Parts.push_back(Whole.withText(join(Pieces, Given.size() > 1 ? Given[1].Text : "")));
      else
        for (StringRef Piece : Pieces)
          Parts.push_back(Whole.withText(Piece.str()));
    }
    return Parts;
  }
  if (is_contained({"strip", "lower", "resolve", "absolute", "copy"}, Last))
    return Receiver;
  Words Returned = Values.get((Name + "()").str());
  return Returned.empty() ? unknownValue() : Returned;
}

/// A literal, group or name, with the attributes, calls and subscripts that follow it.
Words SetupReader::primary(PythonTokens Tokens) {
  Tokens = Tokens.drop_while([](const PythonToken &Next) { return Next == "*"; });
  if (Tokens.empty())
    return unknownValue();
  Origin Here{File, Tokens.front().Line};
  Words Value;
  std::string Name;
  if (const PythonToken &First = Tokens.front(); First == "(" || First == "[" || First == "{") {
    Value = group(First == "(", takeGroup(Tokens));
  } else if (Tokens.consume_front().Is == PythonToken::String) {
    Value = literal(First);
  } else if (Name = First.Text; isDigit(Name.front()) || Name == "True" || Name == "False") {
    Value = {{Name}};
  } else if (Name != "None") {
    Value = Values.get(Name).empty() ? unknownValue() : Values.get(Name);
  }
  for (Word &Each : Value)
    if (!Each.From.Line)
      Each.From = Here;
  for (Words Receiver; !Tokens.empty();) {
    if (Tokens.size() > 1 && Tokens[0] == ".") {
      Name += "." + Tokens[1].Text;
      Receiver = std::move(Value);
      Value = Tokens[1] == "parent" ? concatenated(Receiver, "/", {{".."}}) : unknownValue();
      Tokens = Tokens.drop_front(2);
    } else if (Tokens[0] == "(") {
      Value = call(Name, Receiver, takeGroup(Tokens));
    } else {
      return unknownValue();
    }
  }
  return Value;
}

/// `Place` is a name, or a name with subscripts.
void SetupReader::store(PythonTokens Place, const Words &Value, bool Appends) {
  if (Place.empty())
    return;
  const auto *Key = find_if(Place, [](const auto &Each) { return Each.Is == PythonToken::String; });
  if (Key != Place.end())
    Values.append(Place[0].Text, keyed(Key->Text, Value), Inside.needs());
  else if (Appends)
    Values.append(Place[0].Text, Value, Inside.needs());
  else if (Place.size() == 1 || Place[1] == ":")
    Values.set(Place[0].Text, Value, Inside.needs());
  else if (Place[1] == "[")
    doubt(Place[0].Text);
}

void SetupReader::doubt(StringRef Name) {
  Values.doubt(Name, [](StringRef) { return true; }, Inside.needs());
}

void SetupReader::readSimple(PythonTokens Tokens) {
  if (Tokens.empty())
    return;
  if (Tokens[0] == "return" && !Blocks.empty())
    Values.append(Blocks.back().Function + "()", list(Tokens.drop_front()), Inside.needs());
  if (Tokens[0] == "return" || Tokens[0] == "continue" || Tokens[0] == "break")
    return Inside.jumpOutOf(Tokens[0] == "return" ? Body::Function : Body::Loop);
  if (Tokens[0] == "del" && Tokens.size() > 1)
    return doubt(Tokens[1].Text);
  for (StringRef Operator : {"=", "+="})
    if (std::vector<PythonTokens> Sides = splitAt(Tokens, Operator); Sides.size() > 1)
      return store(Sides[0], list(Sides.back()), Operator == "+=");
  for (StringRef Operator : {"-=", "*=", "/=", "%="})
    if (splitAt(Tokens, Operator).size() > 1)
      return Values.set(Tokens[0].Text, unknownValue(), Inside.needs());
  std::vector<PythonTokens> Parts = splitAt(Tokens, ".");
  PythonTokens Call = Parts.back();
  StringRef Method =
      Parts.size() > 1 && Call.size() > 2 ? StringRef(Call.consume_front().Text) : "";
  if (Method == "append" || Method == "extend")
    return store(Parts[0], list(takeGroup(Call)), true);
  if (Method == "pop" || Method == "clear")
    return doubt(Tokens[0].Text);
  if (Method == "remove") {
    std::optional<std::string> Gone = settledText(list(takeGroup(Call)), Inside.needs());
    return Values.doubt(
        Tokens[0].Text, [&](StringRef Text) { return !Gone || Text == *Gone; }, Inside.needs());
  }
  element(Tokens);
}

/// `Head` is what comes before the colon that opens a block.
void SetupReader::readHead(size_t Indent, PythonTokens Head) {
  PythonTokens Rest = Head.drop_front();
  if (Head[0] == "elif")
    return Inside.otherwise(spelling(Rest), holds(Rest));
  if (Head[0] == "else")
    return Inside.otherwise();
  bool IsBranch = Head[0] == "if" || Head[0] == "except";
  bool IsAtTop = Blocks.empty();
  Blocks.push_back({Indent, IsBranch, IsAtTop ? "" : Blocks.back().Function});
  if (Head[0] == "if") {
    Inside.open(spelling(Rest), holds(Rest));
  } else if (IsBranch) {
    Inside.open("an exception is raised", Truth::No);
  } else if (Head[0] == "for") {
    Inside.enter(Body::Loop, "'for " + spelling(Rest) + "' runs", bind(Rest));
  } else if (Head[0] == "while") {
    Inside.enter(Body::Loop, spelling(Rest), holds(Rest));
  } else if (Head[0] == "def" && !Rest.empty()) {
    const std::string &Name = Blocks.back().Function = Rest[0].Text;
    // setuptools calls methods by itself, and another file may import a function.
    Inside.enter(Body::Function, Name + "() is called",
                 IsAtTop && Mentions[Name] == 1 ? Truth::Unknown : Truth::Yes);
  } else {
    Inside.enter(Body::Block);
  }
}

void SetupReader::read() {
  std::vector<PythonStatement> Statements = pythonStatements(Into.textOf(File));
  for (const PythonStatement &Each : Statements)
    for (const PythonToken &Token : Each.Tokens)
      if (Token.Is == PythonToken::Name)
        ++Mentions[Token.Text];
  for (const auto &[Indent, Tokens] : Statements) {
    bool GoesOn = Tokens[0] == "elif" || Tokens[0] == "else";
    for (; !Blocks.empty() && Blocks.back().Indent >= Indent + GoesOn; Blocks.pop_back())
      Blocks.back().IsBranch ? Inside.close() : Inside.exit();
    PythonTokens Rest = Tokens, Head = splitAt(Tokens, ":")[0];
    if (Head.size() < Rest.size() && Tokens[0].Is == PythonToken::Name &&
        is_contained({"if", "elif", "else", "for", "while", "def", "class", "with", "try", "except",
                      "finally"},
                     Tokens[0].Text)) {
      // A loop has an `else` too.
      if (!GoesOn || (!Blocks.empty() && Blocks.back().IsBranch))
        readHead(Indent, Head);
      Rest = Rest.drop_front(Head.size() + 1);
    }
    readSimple(Rest);
  }
}

} // namespace

void readSetupPy(StringRef File, Description &Into) { SetupReader(File, Into).read(); }

} // namespace launchlint::build
