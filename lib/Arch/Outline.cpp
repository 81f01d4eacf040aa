#include "Arch/Outline.h"
#include <algorithm>
#include <set>
#include <yaml-cpp/yaml.h>

namespace launchlint {
namespace {

// Aliases let a small file stand for an endless one.
constexpr int MaxDepth = 3;
constexpr size_t MaxBytes = size_t(4) << 20;

std::string scalar(const YAML::Node &Value) {
  if (!Value.IsScalar())
    throw YAML::Exception(Value.Mark(), "expected a plain value");
  std::string Text = Value.Scalar();
  std::ranges::replace_if(Text, [](unsigned char C) { return C < ' ' || C == 0x7f; }, ' ');
  return Text;
}

void append(std::string &Text, const std::string &More, const YAML::Node &From) {
  if (Text.size() + More.size() > MaxBytes)
    throw YAML::Exception(From.Mark(), "the file expands to more than 4 MiB");
  Text += More;
}

void flatten(const YAML::Node &Map, int Depth, std::string &Text) {
  if (Depth == MaxDepth)
    throw YAML::Exception(Map.Mark(), "expected a value or a list, not further keys");
  std::set<std::string> Seen;
  for (const auto &Entry : Map) {
    const YAML::Node &Value = Entry.second;
    std::string Key = scalar(Entry.first);
    if (!Seen.insert(Key).second)
      throw YAML::Exception(Entry.first.Mark(), "'" + Key + "' is given twice");
    append(Text,
           std::to_string(Entry.first.Mark().line + 1) + '\t' + std::to_string(Depth) + '\t' + Key +
               '\t',
           Entry.first);
    if (Value.IsScalar())
      append(Text, scalar(Value), Value);
    for (size_t I = 0; Value.IsSequence() && I < Value.size(); ++I) {
      if (Depth == 0 && Value[I].IsMap())
        throw YAML::Exception(Value[I].Mark(), "write '" + Key + "' as 'NAME:' keys, not a list");
      append(Text, std::string(I ? 1 : 0, Outline::ListSeparator) + scalar(Value[I]), Value);
    }
    Text += '\n';
    if (Value.IsMap())
      flatten(Value, Depth + 1, Text);
  }
}

} // namespace

Outline outlineOfYaml(const std::string &Yaml) {
  Outline Result;
  try {
    std::vector<YAML::Node> Documents = YAML::LoadAll(Yaml);
    std::erase_if(Documents, [](const YAML::Node &Root) { return Root.IsNull(); });
    Documents.resize(std::max<size_t>(Documents.size(), 1));
    for (const YAML::Node &Root : Documents) {
      if (!Root.IsMap())
        throw YAML::Exception(Root.Mark(), "expected keys such as 'version' and 'architectures'");
      flatten(Root, 0, Result.Text);
    }
  } catch (const YAML::Exception &Problem) {
    Result.Error = std::to_string(std::max(Problem.mark.line, 0) + 1) + ": " + Problem.msg;
  }
  return Result;
}

} // namespace launchlint
