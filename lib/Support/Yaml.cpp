#include "Support/Yaml.h"
#include "Support/Slips.h"
#include "llvm/Support/Regex.h"
#include <sstream>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/yaml.h>

using namespace llvm;

namespace launchlint {
namespace {

using YAML::anchor_t;
using YAML::Mark;
using Style = YAML::EmitterStyle::value;

class Watcher : public YAML::EventHandler {
public:
  explicit Watcher(StringRef Text) : Text(Text) {}

  void OnDocumentStart(const Mark &At) override {
    // yaml-cpp would find an empty document at a stray comma for ever.
    if (std::exchange(LastDocument, At.pos) == At.pos)
      throw YAML::Exception(At, "expected a key here");
  }
  void OnScalar(const Mark &At, const std::string &Tag, anchor_t,
                const std::string &Value) override {
    checkTag(At, Tag);
    if (Tag == "!")
      checkQuotes(At);
    else if (StringRef(Value).contains(" - "))
      checkIndentation(At, Value);
  }
  void OnSequenceStart(const Mark &At, const std::string &Tag, anchor_t, Style) override {
    checkTag(At, Tag);
  }
  void OnMapStart(const Mark &At, const std::string &Tag, anchor_t, Style) override {
    checkTag(At, Tag);
  }
  void OnDocumentEnd() override {}
  void OnNull(const Mark &, anchor_t) override {}
  void OnAlias(const Mark &, anchor_t) override {}
  void OnSequenceEnd() override {}
  void OnMapEnd() override {}

private:
  static void checkTag(const Mark &At, StringRef Tag) {
    if (Tag.size() > 1 && Tag.starts_with("!"))
      throw YAML::Exception(At, "put '" + Tag.str() + "' in quotes; YAML reads it as a tag");
  }

  /// An entry that is indented too far continues the one above it.
  void checkIndentation(const Mark &At, StringRef Value) const {
    auto [Line, Rest] = Text.substr(At.pos).split('\n');
    if (Value.size() > Line.rtrim().size() && Rest.ltrim().starts_with("- "))
      throw YAML::Exception(At, "the next entry is indented further than this one");
  }

  /// An open quote runs on to the next one or to the end, over entries and keys.
  void checkQuotes(const Mark &At) const {
    static const Regex NextEntry("\n *(- |[-a-z_]+:[ \r\n])");
    StringRef Rest = Text.substr(At.pos);
    if (Rest.starts_with("!"))
      throw YAML::Exception(At,
                            "put an entry that starts with '!' in quotes, with no space after it");
    if (!Rest.starts_with("\"") && !Rest.starts_with("'"))
      return;
    size_t End = 1;
    while (End < Rest.size() && Rest[End] != Rest.front())
      End += Rest[End] == '\\' && Rest.front() == '"' ? 2 : 1;
    if (End >= Rest.size() || NextEntry.match(Rest.take_front(End)))
      throw YAML::Exception(At, "the quote that opens here is not closed");
  }

  StringRef Text;
  int LastDocument = -1;
};

} // namespace

Error checkYaml(const std::string &Text, StringRef FileName) {
  auto Failure = [&](const YAML::Exception &Mistake, StringRef Hint) {
    return createStringError(FileName + ":" + Twine(std::max(Mistake.mark.line, 0) + 1) + ": " +
                             Mistake.msg + Hint);
  };
  try {
    std::istringstream Stream(Text);
    YAML::Parser Reader(Stream);
    Watcher Slips(Text);
    while (Reader.HandleNextDocument(Slips)) {
    }
  } catch (const YAML::ParserException &Mistake) {
    return Failure(Mistake, yamlSyntaxSlip(Text));
  } catch (const YAML::Exception &Mistake) {
    return Failure(Mistake, "");
  }
  return Error::success();
}

} // namespace launchlint
