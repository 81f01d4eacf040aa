#include "Project/CompileDatabase.h"
#include "Project/Flags/FlagTable.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"
#include "gtest/gtest.h"

using namespace launchlint;
using namespace llvm;
using Strings = std::vector<std::string>;

static CompileFlags command(StringRef Text) { return readCompileCommand(splitCommand(Text), "/b"); }
static CompileFlags flags(StringRef Text) { return readCompileFlags(splitCommand(Text), "/b"); }

static std::string nvccHelp() {
  std::string Help;
  FILE *Pipe = popen("nvcc --help 2>/dev/null", "r"); // NOLINT(bugprone-command-processor)
  for (int Next = 0; (Next = fgetc(Pipe)) != EOF;)
    Help += char(Next);
  pclose(Pipe);
  return Help;
}

TEST(FlagTable, AgreesWithNvccHelp) {
  std::string Help = nvccHelp();
  if (Help.empty())
    GTEST_SKIP() << "nvcc is not installed";
  Regex Heading(R"(^(--[^ ]+) +([^ ].*[^ ])? *\((-[^ ]+)\) *$)");
  int Compared = 0;
  for (StringRef Line : split(Help, '\n')) {
    SmallVector<StringRef> Parts;
    if (!Heading.match(Line, &Parts))
      continue;
    SCOPED_TRACE(Line.str());
    FlagValue Value = Parts[2].ends_with(",...") ? FlagValue::List : FlagValue::One;
    const Flag *Known = find_if(nvccFlags(), [&](const Flag &F) { return F.Long == Parts[1]; });
    if (Known == nvccFlags().end()) {
      EXPECT_TRUE(Parts[2].empty());
      continue;
    }
    EXPECT_EQ(Known->Short, Parts[3]);
    EXPECT_EQ(Known->Value, Parts[2].empty() ? FlagValue::None : Value);
    ++Compared;
  }
  EXPECT_GT(Compared, 50);
}

TEST(CompileFlags, ReadsEverySpellingOfTargets) {
  const std::pair<StringRef, Strings> Cases[] = {
      {"-gencode arch=compute_80,code=sm_80", {"sm_80"}},
      {"-gencode=arch=compute_90a,code=sm_90a", {"sm_90a"}},
      {"--generate-code=arch=compute_86,code=[compute_86,sm_86]", {"sm_86+PTX", "sm_86"}},
      {R"(-gencode arch=compute_75,code=\"sm_75,compute_75\")", {"sm_75", "sm_75+PTX"}},
      {"-gencode code=lto_89,arch=compute_89", {"sm_89"}},
      {"-arch=sm_86", {"sm_86+PTX"}},
      {"-arch=compute_86 -Xptxas -arch=sm_90", {"sm_86+PTX"}},
      {"-arch=lto_86", {"sm_86"}},
      {"--gpu-architecture compute_80 --gpu-code sm_80,sm_86", {"sm_80", "sm_86"}},
      {"-arch all-major", {"all-major"}},
      {"-arch=native", {"native"}},
      {"--offload-arch=gfx90a:xnack-,gfx942 --cuda-gpu-arch=sm_70", {"gfx90a", "gfx942", "sm_70"}},
  };
  for (const auto &[Text, Archs] : Cases)
    EXPECT_EQ(flags(Text).Archs, Archs) << Text.str();
}

TEST(CompileFlags, ReadsPathsAndMacros) {
  CompileFlags Flags = command("ccache /opt/nvcc -ccbin g++ -I inc,../x -I=/eq -isystem=/s -DA=1,B "
                               "-Xcompiler=-fPIC,-DHOST --compiler-options '-I host -O2' -UC "
                               "--std c++20 -rdc=true -maxrregcount 64 -c a.cu");
  EXPECT_TRUE(Flags.IsNvcc);
  EXPECT_EQ(Flags.Dialect, Vendor::Nvidia);
  EXPECT_EQ(Flags.MaxRegisters, 64);
  EXPECT_EQ(Flags.forClang(),
            (Strings{"-I/b/host", "-I/b/inc", "-I/x", "-I/eq", "-isystem", "/s", "-D__CUDACC_RDC__",
                     "-DHOST", "-DA=1", "-DB", "-UC", "-std=c++20"}));
  EXPECT_EQ(command("nvcc -Xptxas -v,--maxrregcount=40").MaxRegisters, 40);
}

// As `nvcc --dryrun` 13.0 shows it.
TEST(CompileFlags, SettlesRepeatsAsNvccDoes) {
  EXPECT_EQ(command("nvcc -DN=1 -Xcompiler -DN=2").MacroFlags, (Strings{"-DN=2", "-DN=1"}));
  EXPECT_EQ(command("nvcc -maxrregcount=32 -Xptxas -maxrregcount=64").MaxRegisters, 32);
  EXPECT_EQ(command("nvcc -maxrregcount=32 -maxrregcount=0").MaxRegisters, std::nullopt);
  EXPECT_EQ(command("nvcc -maxrregcount=0x20").MaxRegisters, 32);
  EXPECT_EQ(command("nvcc -rdc=true -rdc=false").MacroFlags, Strings{});
}

TEST(CompileFlags, AppendsOnlyWhatChangesSomething) {
  CompileFlags All{.IncludeFolders = {"/a"}, .MacroFlags = {"-DA", "-DB=1", "-DF(x)=x", "-UF"}};
  All.append({.IncludeFolders = {"/b", "/a"}, .MacroFlags = {"-DA", "-DB=2", "-DF(x)=x", "-UC"}});
  EXPECT_EQ(All.forClang(), (std::vector<std::string>{"-I/a", "-I/b", "-DA", "-DB=1", "-DF(x)=x",
                                                      "-UF", "-DB=2", "-DF(x)=x", "-UC"}));
}

TEST(CompileFlags, DefinesWhatNvccDoes) {
  EXPECT_EQ(
      command("nvcc -dlto -ewp --default-stream per-thread").MacroFlags,
      (Strings{"-D__CUDACC_RDC__", "-D__CUDACC_EWP__", "-DCUDA_API_PER_THREAD_DEFAULT_STREAM"}));
  EXPECT_EQ(command("nvcc --default-stream=legacy -Xcompiler -G").MacroFlags, Strings{});
}

TEST(CompileFlags, KnowsWhatATargetIsCompiledAs) {
  using Pairs = std::map<std::string, std::string>;
  EXPECT_EQ(flags("-code sm_80,sm_86 -arch compute_80").CompiledAs, (Pairs{{"sm_86", "sm_80"}}));
  EXPECT_EQ(flags("-gencode code=sm_103,arch=compute_100f -arch=sm_90a").CompiledAs,
            (Pairs{{"sm_103", "sm_100f"}}));
}

TEST(CompileFlags, TakesNoResponseFileForAValue) {
  EXPECT_EQ(command("clang++ -Werror @missing.rsp").Problems.size(), 1U);
}

TEST(CompileFlags, SplitsAtCommasOnlyForNvcc) {
  EXPECT_EQ(command("clang++ -DA=1,B").MacroFlags, Strings{"-DA=1,B"});
  EXPECT_EQ(readCompileCommand({"nvcc", R"(-DA=1\,2)"}, "/").MacroFlags, Strings{"-DA=1,2"});
  EXPECT_EQ(flags("-DSHAPE=32,8").MacroFlags, Strings{"-DSHAPE=32,8"});
  EXPECT_EQ(flags("-DA=1,B=2").MacroFlags, (Strings{"-DA=1", "-DB=2"}));
}

TEST(CompileFlags, DropsWhatLoadsOrWrites) {
  EXPECT_EQ(
      command("clang++ -Xclang -load -Xclang evil.so -fplugin=evil.so -o out -MF deps -O -DKEPT "
              "-Xlinker -Ilinker -save-temps")
          .forClang(),
      Strings{"-DKEPT"});
}

TEST(CompileFlags, TellsTheDialect) {
  EXPECT_EQ(command("sccache /opt/rocm/bin/hipcc -c a.cpp").Dialect, Vendor::Amd);
  EXPECT_EQ(command("hipcc -Xcompiler -fPIC --offload-arch=gfx90a").Dialect, Vendor::Amd);
  EXPECT_EQ(command("hipcc -gencode arch=compute_80,code=sm_80").Dialect, Vendor::Nvidia);
  EXPECT_EQ(command("clang++ -x hip -c a.cu").Dialect, Vendor::Amd);
  EXPECT_EQ(command("clang++ -xcuda -c a.cpp").Dialect, Vendor::Nvidia);
  EXPECT_EQ(command("g++ -c nvcc_notes.cpp").Dialect, std::nullopt);
}

TEST(CompileDatabase, KeepsEachDistinctCommand) {
  CompileDatabase Database = cantFail(CompileDatabase::parse(R"([
    {"directory": "/b", "file": "../a.cu", "command": "nvcc -DN=1 -o one.o -c ../a.cu"},
    {"directory": "/b", "file": "/a.cu", "command": "nvcc -DN=1 -o two.o -c ../a.cu"},
    {"directory": "/b", "file": "/a.cu", "arguments": ["gcc", "-D__NVCC__", "-D__CUDA_ARCH__=800"]},
    {"directory": ".", "file": "../a.cu", "arguments": ["nvcc", "-DN=2", "-Iinc"]}])",
                                                             "/b/compile_commands.json"));
  std::vector<CompileFlags> Found = Database.flagsOf("/a.cu");
  ASSERT_EQ(Found.size(), 2U);
  EXPECT_EQ(Found[0].forClang(), Strings{"-DN=1"});
  EXPECT_EQ(Found[0].Output, "/b/one.o");
  EXPECT_EQ(Found[1].forClang(), (Strings{"-I/b/inc", "-DN=2"}));
  EXPECT_TRUE(Database.flagsOf("/other/a.cu").empty());
}

TEST(CompileDatabase, NamesWhatIsBroken) {
  const std::pair<std::string, StringRef> Cases[] = {
      {"", "/db: the file is empty"},
      {"[\n{\"file\": ", "/db: invalid JSON on line 2"},
      {"[{},\n]", "/db: invalid JSON on line 2: Invalid JSON value; JSON takes no comma after"},
      {"// Ours.\n[]", "/db: invalid JSON on line 1: Invalid JSON value; JSON has no comments"},
      {"[\n<<<<<<< HEAD\n",
       "/db: invalid JSON on line 2: Invalid JSON value; the file has an unres"},
      {"{}", "/db: expected an array"},
      {R"([{"command": "nvcc"}])", "/db: entry 1: missing value at entry.file"},
      {R"([{"file": "a.cu"}])", "/db: entry 1: has neither"},
      {std::string(100000, '['), "/db: JSON nested deeper"},
  };
  for (const auto &[Json, Start] : Cases)
    EXPECT_EQ(toString(CompileDatabase::parse(Json, "/db").takeError()).substr(0, Start.size()),
              Start);
}
