#include "Project/SourceScan.h"
#include "Support/SourceText.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace launchlint {

static bool isWordCharacter(char C) { return isAlnum(C) || C == '_'; }

/// The position after the literal that opens at `Start`. One left open ends with its line.
static size_t endOfLiteral(StringRef Text, size_t Start) {
  if (Text[Start] == '"' && Start > 0 && Text[Start - 1] == 'R') {
    std::string Closing = ")" + Text.substr(Start + 1, 16).split('(').first.str() + "\"";
    if (size_t End = Text.find(Closing, Start); End != StringRef::npos)
      return End + Closing.size();
  }
  size_t End = Start + 1;
  while (End < Text.size() && Text[End] != Text[Start] && Text[End] != '\n')
    End += Text[End] == '\\' ? 2 : 1;
  return std::min(End + 1, Text.size());
}

/// As before the separators in `1'000'000`, and not in `case'{'`.
static bool endsInNumber(StringRef Text) {
  size_t Start = Text.size();
  while (Start > 0 && isWordCharacter(Text[Start - 1]))
    --Start;
  return Start < Text.size() && (isDigit(Text[Start]) || Text.take_front(Start).ends_with("'"));
}

std::string codeOf(StringRef Text) {
  std::string Code = Text.str();
  auto Blank = [&](size_t From, size_t To) {
    std::replace_if(&Code[From], &Code[To], [](char C) { return C != '\n'; }, ' ');
  };
  for (size_t At = 0; At < Text.size();) {
    size_t End = At + 1;
    if (Text[At] == '/' && Text.substr(At).starts_with("//")) {
      Blank(At, End = std::min(Text.find('\n', At), Text.size()));
    } else if (Text[At] == '/' && Text.substr(At).starts_with("/*")) {
      size_t Closing = Text.find("*/", At + 2);
      Blank(At, End = Closing == StringRef::npos ? Text.size() : Closing + 2);
    } else if (Text[At] == '"' || (Text[At] == '\'' && !endsInNumber(Text.take_front(At)))) {
      End = endOfLiteral(Text, At);
      Blank(At + 1, std::max(At + 1, End - 1));
    }
    At = End;
  }
  return Code;
}

StringRef includedName(StringRef Line) {
  return Line.substr(Line.find_first_of("<\"")).substr(1).take_until([](char C) {
    return C == '>' || C == '"';
  });
}

namespace {

constexpr StringLiteral KernelMarks[] = {"__global__",
                                         "__launch_bounds__",
                                         "<<<",
                                         "LaunchKernel",
                                         "LaunchCooperativeKernel",
                                         "GraphAddKernelNode",
                                         "__tile_global__",
                                         "cuda::launch",
                                         "gemm::device::",
                                         "conv::device::"};
constexpr StringLiteral LaunchedParts[] = {"KERNEL", "CUDA", "HIP", "GPU"};
constexpr StringLiteral PlatformWords[] = {"HIP", "ROCM", "AMD", "CUDA", "NVCC", "NVIDIA"};

/// Whether a name such as `hipMalloc` is on the line.
bool usesApi(StringRef Line, StringRef Prefix) {
  for (size_t At = 0; (At = Line.find(Prefix, At)) != StringRef::npos; ++At) {
    StringRef Rest = Line.substr(At + Prefix.size());
    if ((At == 0 || !isWordCharacter(Line[At - 1])) && !Rest.empty() && isUpper(Rest.front()))
      return true;
  }
  return false;
}

/// `Call` begins with the opening parenthesis.
size_t argumentsOf(StringRef Call) {
  size_t Count = 1;
  int Depth = 0;
  for (char Each : Call) {
    Depth += int(Each == '(') - int(Each == ')');
    if (Depth <= 0)
      break;
    Count += Depth == 1 && Each == ',';
  }
  return Count;
}

/// As in `LIBRARY_LAUNCH_KERNEL(kernel, grid, block)`, which may be all that a file shows of a
/// launch.
bool usesLaunchMacro(StringRef Code) {
  for (size_t At = 0; (At = Code.find("LAUNCH", At)) != StringRef::npos; ++At) {
    size_t Start = At;
    while (Start > 0 && isWordCharacter(Code[Start - 1]))
      --Start;
    StringRef Name = Code.substr(Start).take_while(isWordCharacter);
    StringRef Call = Code.substr(Start + Name.size()).ltrim();
    if (any_of(LaunchedParts, [&](StringRef Part) { return Name.contains(Part); }) &&
        Call.starts_with("(") && argumentsOf(Call) >= 3)
      return true;
  }
  return false;
}

class Scanner {
public:
  SourceScan scan(StringRef Text);

private:
  void readDirective(StringRef Directive, StringRef Written);
  bool isPortable() const { return is_contained(TestsPlatform, true); }

  SourceScan Result;
  /// For each open conditional.
  std::vector<bool> TestsPlatform;
  bool UsesHip = false, UsesCuda = false;
};

void Scanner::readDirective(StringRef Directive, StringRef Written) {
  // An include guard may have a platform in its name without testing for it.
  bool IsGuard =
      Directive.starts_with("ifndef") && is_contained({"H", "HH", "HPP", "CUH", "INCLUDED"},
                                                      Directive.rtrim("_ \t\r").rsplit('_').second);
  if (Directive.starts_with("if")) {
    TestsPlatform.push_back(!IsGuard && any_of(PlatformWords, [&](StringRef Word) {
      return Directive.contains(Word);
    }));
  } else if (Directive.starts_with("endif") && !TestsPlatform.empty()) {
    TestsPlatform.pop_back();
  } else if (Directive.starts_with("include")) {
    StringRef Name = includedName(Written);
    Result.HasComputedInclude |= Name.empty();
    if (Name.empty())
      return;
    Result.Includes.push_back(Name.str());
    Result.IncludesGpuCode |= Name == "hip/hip_runtime.h" || kindOf(Name).Dialect;
    UsesHip |= !isPortable() && Name.starts_with("hip/");
    UsesCuda |= !isPortable() && Name.starts_with("cuda");
  }
}

SourceScan Scanner::scan(StringRef Text) {
  std::string Code = codeOf(Text);
  Result.HasKernels =
      any_of(KernelMarks, [&](StringRef Mark) { return StringRef(Code).contains(Mark); });
  Result.UsesLaunchMacro = usesLaunchMacro(Code);
  for (StringRef Line : split(Code, '\n')) {
    if (StringRef Directive = Line.ltrim(); Directive.consume_front("#"))
      readDirective(Directive.ltrim(), Text.substr(Line.data() - Code.data(), Line.size()));
    UsesHip = UsesHip || (!isPortable() && usesApi(Line, "hip"));
    UsesCuda = UsesCuda || (!isPortable() && usesApi(Line, "cuda"));
  }
  if (UsesHip != UsesCuda)
    Result.Dialect = UsesHip ? Vendor::Amd : Vendor::Nvidia;
  return std::move(Result);
}

} // namespace

SourceScan scanSource(StringRef Text) { return Scanner().scan(withLineFeeds(Text)); }

} // namespace launchlint
