#include "BuildFiles/ConfigValues.h"
#include "Support/Paths.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace launchlint::build {

/// The targets that a flag lists, or an empty string.
static StringRef targetsIn(StringRef Flag) {
  static const Regex Named("^--?(arch|code|gpu-architecture|gpu-code|offload-arch|cuda-gpu-arch|"
                           "amdgpu-target)="),
      Bare("^(sm_|compute_|gfx)[0-9][0-9a-f]*$");
  if (Flag.contains("arch=compute_") && Flag.contains(",code="))
    return Flag.split(",code=").second;
  if (Named.match(Flag))
    return Flag.split('=').second;
  return Bare.match(Flag) ? Flag : "";
}

std::vector<ConfigValue> configValuesIn(ArrayRef<Word> Flags, StringRef Folder) {
  static const Regex Form("^(-D|-U|-I|-isystem=?|-iquote|--define-macro=?|--include-path=?)(.*)$"),
      Definition("^[A-Za-z_][A-Za-z0-9_]*(=|$)");
  std::vector<ConfigValue> Found;
  while (!Flags.empty()) {
    const Word &Flag = Flags.consume_front();
    SmallVector<StringRef> Parts;
    if (!Form.match(Flag.Text, &Parts)) {
      SplitString(targetsIn(Flag.Text), Parts, ",;[] \"'\\");
      for (StringRef Name : Parts)
        Found.push_back({ConfigValue::Target, Flag.withText(Name.str())});
      continue;
    }
    Word Value =
        Parts[2].empty() && !Flags.empty() ? Flags.consume_front() : Flag.withText(Parts[2].str());
    if (Parts[1] == "-U") {
      for (ConfigValue &Earlier : Found)
        if (StringRef(Earlier.Value.Text).split('=').first == Value.Text &&
            Value.isPresent({}) != Truth::No)
          Earlier.Value.Needs.push_back({"but -U takes it back"});
    } else if (Parts[1] != "-D" && !Parts[1].starts_with("--define")) {
      Found.push_back(
          {ConfigValue::IncludeFolder, Value.withText(absolutePath(Value.Text, Folder))});
    } else if (Definition.match(Value.Text)) {
      Found.push_back({ConfigValue::Macro, std::move(Value)});
    }
  }
  return Found;
}

} // namespace launchlint::build
