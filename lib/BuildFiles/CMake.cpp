#include "BuildFiles/CMakeTargets.h"
#include "BuildFiles/Readers.h"
#include "Support/Files.h"
#include "Support/Paths.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/SaveAndRestore.h"
#include <map>

using namespace llvm;
namespace path = llvm::sys::path;

namespace launchlint::build {
namespace {

/// A folder's own flags are inherited as its variables are. No variable can have this name.
constexpr StringLiteral FolderFlags = " flags";

class CMakeReader {
public:
  CMakeReader(Variables Cache, std::set<std::string> &Unread, Description &Into)
      : Values(std::move(Cache)), Unread(Unread), Into(Into) {}

  void readProject(StringRef Top);

private:
  using Commands = ArrayRef<CMakeCommand>;
  using Body = Branches::Body;

  void readFolder(const std::string &Path);
  void readStrayFolders();
  void readFile(const std::string &File);
  void run(Commands Rest, Body Kind);
  Condition test(const CMakeCommand &Command) const;
  void branch(const CMakeCommand &Command);
  void forEach(const CMakeCommand &Head, Commands Repeated);
  void runWhile(const CMakeCommand &Head, Commands Repeated);
  void call(Commands Definition, ArrayRef<Words> Arguments);
  void inOwnScope(function_ref<void()> Read);
  void execute(StringRef Name, const Words &First, const Words &Others);
  void set(StringRef Name, Words Value);
  void edit(StringRef Command, StringRef Action, Words Operands);
  Words archsInEffect() const;

  static constexpr unsigned DeepestCall = 32, MostCommands = 500000;

  Variables Values;
  std::set<std::string> &Unread;
  Description &Into;
  std::string Folder;
  Branches Inside;
  /// Each with its own `function` or `macro` command first.
  std::map<std::string, std::vector<CMakeCommand>> Functions;
  CMakeTargets Targets{Into, Folder, Inside};
  /// By folder: its flags and its targets, once it has been read to its end.
  std::map<std::string, FolderSettings> Folders;
  /// The variables that outlast the current function or block, and those that outlast all around
  /// it.
  std::set<std::string> Exported, Cached;
  std::set<std::string> Running;
  bool MentionsGpus = false;
  unsigned Depth = 0, Executed = 0;
};

Words CMakeReader::archsInEffect() const {
  Words Own, Others;
  for (const std::string &Name : Values.names())
    if (namesTargets(Name))
      append_range(Name.starts_with("CMAKE_") ? Own : Others,
                   asTargetFlags(Name, Values.get(Name)));
  // A project's own list counts where it cannot be followed to CMake's.
  if (none_of(Own, [](const Word &Each) { return Each.isKnown(); }))
    append_range(Own, Others);
  return Own;
}

void CMakeReader::set(StringRef Name, Words Value) {
  auto End = find_if(
      Value, [](const Word &Each) { return Each.Text == "CACHE" || Each.Text == "PARENT_SCOPE"; });
  bool IsDefault = End != Value.end() && End->Text == "CACHE" && Value.back().Text != "FORCE";
  if (End != Value.end())
    (End->Text == "CACHE" ? Cached : Exported).insert(Name.str());
  Value.erase(End, Value.end());
  if (Name.consume_front("ENV{") && Name.consume_back("}"))
    Into.noteTargets(Name, under(Value, Inside.needs()));
  else if (IsDefault)
    Values.setDefault(Name, std::move(Value), Inside.needs());
  else
    Values.set(Name, std::move(Value), Inside.needs());
}

/// `list`, `string`, `math` and `file`.
void CMakeReader::edit(StringRef Command, StringRef Action, Words Operands) {
  if (Operands.empty())
    return;
  std::string Name = Operands.front().Text;
  Operands.erase(Operands.begin());
  if (Action.starts_with("GLOB")) {
    for (Word &Pattern : Operands)
      Pattern.Text = absolutePath(Pattern.Text, Folder);
    Values.set(Name, Operands, Inside.needs());
  } else if (Action == "APPEND" || Action == "PREPEND") {
    Values.append(Name, Operands, Inside.needs());
  } else if (Command == "list" && Action == "REMOVE_ITEM") {
    auto IsGiven = [&](StringRef Text) {
      return any_of(Operands, [&](const Word &Gone) { return Gone.Text == Text; });
    };
    Values.remove(Name, IsGiven, Inside.needs());
  } else if (Action == "FILTER" && Operands.size() == 3 && Regex(Operands[2].Text).isValid()) {
    Regex Pattern(Operands[2].Text);
    auto IsLeftOut = [&](StringRef Text) {
      return !Text.contains('$') && Pattern.match(Text) == (Operands[0].Text == "EXCLUDE");
    };
    Values.remove(Name, IsLeftOut, Inside.needs());
  } else if (Action == "REMOVE_AT" || Action == "FILTER" || Action.starts_with("POP_")) {
    Values.doubt(Name, [](StringRef) { return true; }, Inside.needs());
  } else if (Command == "math") {
    Values.set(Name, {{UnknownText.str()}}, Inside.needs());
  } else if (Command == "string" || is_contained({"LENGTH", "GET", "FIND", "JOIN"}, Action)) {
    // One of them names the result. A replacement in place mostly changes a list's spelling.
    auto IsReplacedMacro = [&](StringRef Text) {
      return Text.starts_with("-D") && Text.contains(Name);
    };
    for (const Word &Each : Operands)
      if (Action != "REPLACE" || Values.isDefined(Each.Text, Inside.needs()) == Truth::No)
        Values.set(Each.Text, {{UnknownText.str()}}, Inside.needs());
      else
        Values.doubt(Each.Text, IsReplacedMacro, Inside.needs());
  }
}

void CMakeReader::execute(StringRef Command, const Words &First, const Words &Others) {
  const std::string &Name = First.front().Text;
  Words All = First;
  append_range(All, Others);
  if (Command == "set" || Command == "unset") {
    set(Name, Others);
  } else if (is_contained({"list", "string", "math", "file"}, Command)) {
    edit(Command, Name, Others);
  } else if (Command == "project") {
    Values.set("PROJECT_NAME", First);
    Values.set("PROJECT_SOURCE_DIR", {{Folder}});
    Values.set(Name + "_SOURCE_DIR", {{Folder}});
  } else if (Command == "add_subdirectory") {
    readFolder(absolutePath(Name, Folder));
  } else if (Command == "include") {
    readFile(absolutePath(Name, Folder));
    for (const Word &Modules : Values.get("CMAKE_MODULE_PATH"))
      readFile(absolutePath(Name + ".cmake", absolutePath(Modules.Text, Folder)));
  } else if (Command == "remove_definitions") {
    for (const Word &Gone : All)
      Values.remove(FolderFlags, [&](StringRef Text) { return Text == Gone.Text; }, Inside.needs());
  } else if (Command.starts_with("target_")) {
    Targets.extend(First, Command, Others);
  } else if (std::optional<StringRef> Prefix = flagPrefixOf(Command)) {
    Values.append(FolderFlags, Targets.asFlags(*Prefix, All));
  } else if (Command.ends_with("add_library") || Command.ends_with("add_executable") ||
             Command.ends_with("add_module")) {
    Targets.declare(Name, Command, Others, archsInEffect());
  } else if (!is_contained({"message", "mark_as_advanced", "install", "find_package"}, Command)) {
    // Any of its arguments may name a variable that it sets.
    for (const Word &Each : All)
      if (!namesTargets(Each.Text))
        Values.setDefault(Each.Text, {{UnknownText.str()}}, Inside.needs());
  }
}

Condition CMakeReader::test(const CMakeCommand &Command) const {
  auto Spelled = [&](const CMakeArgument &Each) {
    std::string Text = settledText(expandCMake(Each, Values, Inside.needs()), {}).value_or("");
    return Text.empty() ? Each.Written.Text : Text;
  };
  return {join(map_range(Command.Arguments, Spelled), " "),
          evaluateCMake(Command.Arguments, Values, Inside.needs(), Into)};
}

void CMakeReader::branch(const CMakeCommand &Command) {
  if (Command.Name == "endif")
    return Inside.close();
  if (Command.Name == "else")
    return Inside.otherwise();
  auto [Test, Holds] = test(Command);
  Command.Name == "if" ? Inside.open(Test, Holds) : Inside.otherwise(Test, Holds);
}

/// The body is read once.
void CMakeReader::runWhile(const CMakeCommand &Head, Commands Repeated) {
  auto [Test, Holds] = test(Head);
  Inside.enter(Body::Loop, Test, Holds);
  run(Repeated, Body::Iteration);
  Inside.exit();
}

void CMakeReader::forEach(const CMakeCommand &Head, Commands Repeated) {
  Words Elements;
  StringRef Mode = "ITEMS";
  for (const CMakeArgument &Each : drop_begin(Head.Arguments))
    if (is_contained({"IN", "LISTS", "ITEMS", "RANGE", "ZIP_LISTS"}, Each.Written.Text))
      Mode = Each.Written.Text;
    else
      append_range(Elements, Mode == "LISTS" ? Values.get(Each.Written.Text)
                                             : expandCMake(Each, Values, Inside.needs()));
  auto Written = [](const CMakeArgument &Each) { return Each.Written.Text; };
  Inside.enter(Body::Loop, "foreach(" + join(map_range(Head.Arguments, Written), " ") + ") runs",
               hasElements(Elements));
  if (Elements.empty() || Mode == "RANGE" || Mode == "ZIP_LISTS")
    Elements = {{UnknownText.str()}};
  for (const Word &Element : Elements) {
    Values.set(Head.Arguments[0].Written.Text, {Element});
    run(Repeated, Body::Iteration);
  }
  Inside.exit();
}

void CMakeReader::inOwnScope(function_ref<void()> Read) {
  Variables Outer = Values;
  SaveAndRestore ForParent(Exported, {FolderFlags.str()});
  std::set<std::string> CachedBefore = std::exchange(Cached, {});
  Read();
  for (const std::string &Name : concat<const std::string>(Exported, Cached))
    if (Words Value = Values.get(Name); !Value.empty())
      Outer.set(Name, std::move(Value));
  Values = std::move(Outer);
  Cached.merge(CachedBefore);
}

void CMakeReader::call(Commands Definition, ArrayRef<Words> Arguments) {
  ArrayRef<CMakeArgument> Parameters = Definition.front().Arguments;
  // Every branch is read, so a recursion would never end.
  auto [Own, IsFirst] = Running.insert(Parameters.consume_front().Written.Text);
  if (!IsFirst)
    return;
  Words All, Rest;
  for (auto [Index, Argument] : enumerate(Arguments)) {
    append_range(All, Argument);
    if (Index < Parameters.size())
      Values.set(Parameters[Index].Written.Text, Argument);
    else
      append_range(Rest, Argument);
  }
  Values.set("ARGV", All);
  Values.set("ARGN", Rest);
  run(Definition.drop_front(), Definition.front().Name == "macro" ? Body::Block : Body::Function);
  Running.erase(Own);
}

/// The commands up to the one that ends the block which `Rest` starts with.
ArrayRef<CMakeCommand> blockAt(ArrayRef<CMakeCommand> Rest) {
  int Open = 0;
  const std::string &Name = Rest.front().Name;
  return Rest.take_while([&](const CMakeCommand &Next) {
    return (Open += (Next.Name == Name) - (Next.Name == "end" + Name)) > 0;
  });
}

void CMakeReader::run(Commands Rest, Body Kind) {
  SaveAndRestore Deeper(Depth, Depth + 1);
  Inside.enter(Kind);
  while (!Rest.empty() && Depth < DeepestCall && ++Executed < MostCommands) {
    const CMakeCommand &Next = Rest.front();
    if (is_contained({"function", "macro", "foreach", "while"}, Next.Name) &&
        !Next.Arguments.empty()) {
      Commands Block = blockAt(Rest);
      Rest = Rest.drop_front(Block.size());
      if (Next.Name == "foreach")
        forEach(Next, Block.drop_front());
      else if (Next.Name == "while")
        runWhile(Next, Block.drop_front());
      else
        Functions[StringRef(Next.Arguments[0].Written.Text).lower()] = Block;
      continue;
    }
    auto Propagate = [&] {
      for (const CMakeArgument &Each :
           ArrayRef(Next.Arguments).drop_until([](const CMakeArgument &Word) {
             return Word.Written.Text == "PROPAGATE";
           }))
        Exported.insert(Each.Written.Text);
    };
    if (Next.Name == "block" &&
        !(Next.Arguments.size() == 2 && Next.Arguments[1].Written.Text == "POLICIES")) {
      Commands Block = blockAt(Rest);
      Rest = Rest.drop_front(Block.size());
      inOwnScope([&] {
        Propagate();
        run(Block.drop_front(), Body::Block);
      });
      continue;
    }
    Propagate();
    Rest.consume_front();
    if (is_contained({"return", "continue", "break"}, Next.Name)) {
      Inside.jumpOutOf(Next.Name == "return"  ? Body::Function
                       : Next.Name == "break" ? Body::Loop
                                              : Body::Iteration);
      continue;
    }
    if (is_contained({"if", "elseif", "else", "endif"}, Next.Name)) {
      branch(Next);
      continue;
    }
    std::vector<Words> Arguments;
    Words Others;
    for (const CMakeArgument &Each : Next.Arguments) {
      Arguments.push_back(expandCMake(Each, Values, Inside.needs()));
      if (Arguments.size() > 1)
        append_range(Others, Arguments.back());
    }
    auto Known = Functions.find(Next.Name);
    if (Known != Functions.end() && Known->second.front().Name == "macro")
      call(std::vector(Known->second), Arguments);
    else if (Known != Functions.end())
      inOwnScope([&] { call(std::vector(Known->second), Arguments); });
    else if (Next.Name == "option" && !Arguments.empty() && !Arguments[0].empty())
      Values.setDefault(*Cached.insert(Arguments[0][0].Text).first,
                        Arguments.size() > 2 ? Arguments[2] : Words{{"OFF"}}, Inside.needs());
    else if (Next.Name == "set_target_properties" || Next.Name == "set_property")
      Targets.setProperties(Next, Arguments);
    else if (!Arguments.empty())
      execute(Next.Name, Arguments[0].empty() ? Words{{UnknownText.str()}} : Arguments[0], Others);
  }
  Inside.exit();
}

void CMakeReader::readFile(const std::string &File) {
  if (!isWithin(File, Into.Root) || !sys::fs::is_regular_file(File))
    return;
  std::string Text = Into.textOf(File);
  MentionsGpus |= StringRef(Text).contains("CUDA") || StringRef(Text).contains("HIP");
  Words Outer = Values.get("CMAKE_CURRENT_LIST_DIR");
  Values.set("CMAKE_CURRENT_LIST_DIR", {{path::parent_path(File).str()}});
  run(parseCMake(Text, File), Body::Function);
  Values.set("CMAKE_CURRENT_LIST_DIR", Outer);
}

void CMakeReader::readFolder(const std::string &Path) {
  std::string File = joinPath(Path, "CMakeLists.txt");
  if (!Unread.erase(File))
    return;
  SaveAndRestore Place(Folder, Path);
  SaveAndRestore Scope(Values);
  Values.set("CMAKE_CURRENT_SOURCE_DIR", {{Path}});
  readFile(File);
  Words Flags = Values.get(FolderFlags);
  for (const std::string &Name : Values.names())
    if (namesGpuFlags(Name) || (Into.IsHip && Name == "CMAKE_CXX_FLAGS"))
      append_range(Flags, Targets.asFlags("", Values.get(Name)));
  Folders[Path] = {std::move(Flags), archsInEffect()};
  readStrayFolders();
}

/// A folder that is no project of its own was added in a way that could not be followed. Its
/// conditions are about this folder's variables.
void CMakeReader::readStrayFolders() {
  // '0' follows '/'.
  std::vector<std::string> Below(Unread.lower_bound(Folder + "/"),
                                 Unread.lower_bound(Folder + "0"));
  auto IsInUnread = [&](StringRef Path) {
    return Unread.contains(joinPath(Path, "CMakeLists.txt"));
  };
  for (StringRef File : Below)
    if (StringRef Path = path::parent_path(File);
        !isWithin(findUpwards(path::parent_path(Path), IsInUnread), Folder) &&
        none_of(parseCMake(textOrNothing(File), File),
                [](const CMakeCommand &Each) { return Each.Name == "project"; }))
      readFolder(Path.str());
}

void CMakeReader::readProject(StringRef Top) {
  for (auto [Name, Value] : {std::pair<StringRef, StringRef>("CMAKE_SOURCE_DIR", Top),
                             {"UNIX", "1"},
                             {"LINUX", "1"},
                             {"CMAKE_SYSTEM_NAME", "Linux"},
                             {"CMAKE_MODULE_PATH", ""},
                             {"PROJECT_IS_TOP_LEVEL", "1"}})
    Values.set(Name, {{Value.str()}});
  readFolder(Top.str());

  std::set<std::string> Covered;
  for (Compilation &Made : Targets.compilations(Folders)) {
    Covered.insert(Made.Sources.begin(), Made.Sources.end());
    Into.Compilations.push_back(std::move(Made));
  }
  // Sources whose target was not understood still get what their folder sets.
  for (auto &[Path, Settings] : Folders)
    if (MentionsGpus && !Covered.contains(Path)) {
      append_range(Settings.Flags, Settings.Archs);
      Into.Compilations.push_back({System::CMake, Path, {Path}, Settings.Flags});
    }
}

} // namespace

void readCMake(StringRef File, Variables Cache, std::set<std::string> &Unread, Description &Into) {
  CMakeReader(std::move(Cache), Unread, Into).readProject(path::parent_path(File));
}

} // namespace launchlint::build
