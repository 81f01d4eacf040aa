#include "IR/Forms.h"
#include "IR/Stream.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"

using llvm::StringRef;

namespace launchlint::ir {
namespace {

class Parser final : public Source {
public:
  explicit Parser(StringRef Text) : Text(Text), Rest(Text) {}

  int64_t integer() override { return number<int64_t>(); }
  double real() override { return number<double>(); }
  StringRef text(Arena &Into) override {
    expect("\"");
    std::string Value;
    while (!hasFailed() && !Rest.consume_front("\"")) {
      uint8_t Byte = 0;
      if (Rest.empty())
        fail("a text does not end");
      else if (Rest.consume_front("\\\\"))
        Value += '\\';
      else if (!Rest.consume_front("\\"))
        Value += take(1);
      else if (llvm::to_integer(take(2), Byte, 16))
        Value += char(Byte);
      else
        fail("expected two hexadecimal digits after '\\'");
    }
    return Into.text(Value);
  }
  size_t word(Words Among) override { return find(token(), Among); }
  Gap gap(Gap One, Gap Other) override {
    for (Gap Each : {One, Other})
      // A minus may begin a number, too.
      if (peek() == char(Each) && (Rest.size() == 1 || !llvm::isAlnum(Rest[1]))) {
        take(1);
        return Each;
      }
    return Gap::None;
  }
  Label label() override {
    StringRef Whole = token();
    Words Kinds = wordsFor<EntityKind>();
    const auto *Kind =
        llvm::find_if(Kinds, [&](StringRef Each) { return Whole.starts_with(Each.lower() + ":"); });
    if (Kind != Kinds.end())
      return {EntityKind(Kind - Kinds.begin()),
              Labels.try_emplace(Whole, Labels.size()).first->second};
    fail("expected a label such as 'function:main', not '" + Whole + "'");
    return {};
  }
  size_t beginList() override {
    expect("[");
    return 0;
  }
  bool hasItem(size_t &) override { return !hasFailed() && !skip("]"); }
  void beginRecord() override { expect("("); }
  std::optional<size_t> key(Words Among) override {
    if (hasFailed() || skip(")"))
      return std::nullopt;
    size_t Which = find(peek() == '[' ? "operands" : llvm::isUpper(peek()) ? "op" : token(), Among);
    Rest.consume_front("=");
    return hasFailed() ? std::nullopt : std::optional(Which);
  }
  bool atEnd() override {
    peek();
    return Rest.empty();
  }
  std::string position() const override {
    return "line " + std::to_string(Text.drop_back(Rest.size()).count('\n') + 1);
  }

private:
  StringRef take(size_t Count) { return std::exchange(Rest, Rest.substr(Count)).take_front(Count); }
  /// Passes over white space, and over comments, which begin with `;`.
  char peek() {
    while ((Rest = Rest.ltrim()).starts_with(";"))
      take(Rest.find('\n'));
    return Rest.empty() ? '\0' : Rest.front();
  }
  bool skip(StringRef Mark) { return peek() && Rest.consume_front(Mark); }
  void expect(StringRef Mark) {
    if (!skip(Mark))
      fail("expected '" + Mark + "'");
  }
  StringRef token() {
    peek();
    return take(Rest.find_first_of(" \t\r\n()[]=\";"));
  }
  size_t find(StringRef Word, Words Among) {
    const auto *Found = llvm::find(Among, Word);
    if (Found == Among.end())
      fail(Word.empty() ? "expected a word" : "'" + Word + "' means nothing here");
    return hasFailed() ? 0 : Found - Among.begin();
  }
  template <class T> T number() {
    StringRef Digits = token();
    T Value = 0;
    bool IsNumber = !Digits.empty();
    if constexpr (std::is_integral_v<T>)
      IsNumber &= llvm::to_integer(Digits, Value, 10);
    else
      IsNumber &= llvm::to_float(Digits, Value);
    if (!IsNumber)
      fail("expected a number, not '" + Digits + "'");
    return Value;
  }

  StringRef Text, Rest;
  llvm::StringMap<size_t> Labels;
};

} // namespace

llvm::Expected<std::unique_ptr<Module>> parse(StringRef Text) {
  Parser In(Text);
  return read(In);
}

} // namespace launchlint::ir
