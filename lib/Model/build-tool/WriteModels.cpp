// write-models FOLDER IN.yaml...: the build's step from the files of models/ to a header for each,
// and one source that defines all their lists.

#include "ModelFile.h"
#include <filesystem>
#include <fstream>
#include <iostream>
#include <map>
#include <optional>
#include <sstream>

namespace fs = std::filesystem;
using launchlint::ModelEntry;

static std::optional<std::string> contentsOf(const fs::path &Path) {
  std::ifstream File(Path);
  std::ostringstream Text;
  Text << File.rdbuf();
  return File ? std::optional(Text.str()) : std::nullopt;
}

static bool save(const fs::path &Path, const std::string &Text) {
  if (std::ofstream(Path) << Text << std::flush)
    return true;
  std::cerr << Path.string() << ": cannot be written\n";
  return false;
}

static std::string inNamespace(const std::string &Code) {
  return "\nnamespace launchlint::models {\n\n" + Code + "} // namespace launchlint::models\n";
}

static std::string declaratorOf(const ModelEntry &Entry) {
  return (Entry.Kind.empty() ? "const NameTable<" + Entry.Struct + "> " : "const NameList ") +
         Entry.Name;
}

static std::string headerOf(const std::vector<ModelEntry> &Entries, const fs::path &Source) {
  std::string Includes = "#include \"Model/NameList.h\"\n", Code;
  for (const ModelEntry &Entry : Entries) {
    if (!Entry.Header.empty())
      Includes += "#include " + Entry.Header + "\n";
    Code += "/// " + Entry.Means + "\nextern " + declaratorOf(Entry) + ";\n\n";
  }
  return "// Made from models/" + Source.filename().string() + ".\n#pragma once\n\n" + Includes +
         inNamespace(Code);
}

static std::string definitionOf(const ModelEntry &Entry) {
  std::string Array = Entry.Name + "_";
  std::string Code = "constexpr " + (Entry.Kind.empty() ? Entry.Struct : "llvm::StringLiteral") +
                     " " + Array + "[] = {\n";
  for (const std::string &Item : Entry.Items)
    Code += "    " + Item + ",\n";
  return Code + "};\nconstinit " + declaratorOf(Entry) + "{" +
         (Entry.Kind.empty() ? "" : "NameList::" + Entry.Kind + ", ") + Array + "};\n\n";
}

int main(int Count, char **Arguments) {
  if (Count < 3) {
    std::cerr << "usage: write-models FOLDER IN.yaml...\n";
    return 2;
  }
  fs::path Folder = Arguments[1];
  std::error_code Ignored; // Writing into the folder then fails.
  fs::create_directories(Folder, Ignored);
  std::map<std::string, std::string> PlaceOf;
  std::string Includes, Definitions;
  for (const std::string &Path : std::vector<std::string>(Arguments + 2, Arguments + Count)) {
    std::optional<std::string> Yaml = contentsOf(Path);
    auto [Entries, Error] = launchlint::readModelFile(Yaml.value_or(""));
    if (!Error.empty()) {
      std::cerr << Path << ':' << (Yaml ? Error : " cannot be read") << '\n';
      return 1;
    }
    for (const ModelEntry &Entry : Entries) {
      std::string Place = Path + ':' + std::to_string(Entry.Line);
      if (auto [First, IsNew] = PlaceOf.try_emplace(Entry.Name, Place); !IsNew) {
        std::cerr << Place << ": '" << Entry.Name << "' is also at " << First->second << '\n';
        return 1;
      }
      Definitions += definitionOf(Entry);
    }
    std::string Name = fs::path(Path).stem().string() + ".h", Header = headerOf(Entries, Path);
    // A header that keeps its date has nothing compiled again.
    if (contentsOf(Folder / Name) != Header && !save(Folder / Name, Header))
      return 1;
    Includes += "#include \"" + Name + "\"\n";
  }
  return save(Folder / "models.cpp", Includes + inNamespace(Definitions)) ? 0 : 1;
}
