#include "IR/Forms.h"
#include "IR/Stream.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Format.h"

namespace launchlint::ir {
namespace {

/// Only to make labels readable.
llvm::StringRef hintFor(const Entity &Named) {
  if (const auto *Declared = llvm::dyn_cast<Declaration>(&Named))
    return Declared->Name;
  if (const auto *Looked = llvm::dyn_cast<Lookup>(&Named))
    return Looked->Name;
  const auto *Typed = llvm::dyn_cast<Type>(&Named);
  if (!Typed)
    return "";
  return !Typed->Name.empty()        ? Typed->Name
         : !Typed->ClassName.empty() ? Typed->ClassName
                                     : wordsFor<TypeKind>()[size_t(Typed->Kind)];
}

class Printer final : public Sink {
public:
  void integer(int64_t Value) override { next() << Value; }
  void real(double Value) override { next() << llvm::format("%.17g", Value); }
  void text(llvm::StringRef Value) override {
    next() << '"';
    llvm::printEscapedString(Value, Out);
    Out << '"';
  }
  void word(size_t Which, Words Among) override { next() << Among[Which]; }
  void gap(Gap Kind) override {
    if (Kind != Gap::None)
      next() << char(Kind);
  }
  void label(Label Id, const Entity &Named) override {
    if (Id.Number == Labels.size()) {
      std::string Hint = hintFor(Named).str();
      std::ranges::replace_if(Hint, std::not_fn(llvm::isAlnum), '_');
      std::string Made =
          llvm::StringRef(wordsFor<EntityKind>()[size_t(Id.Kind)]).lower() + ":" + Hint;
      unsigned Count = ++Uses[Made];
      Labels.push_back(Count > 1 ? Made + "." + std::to_string(Count) : Made);
    }
    next() << Labels[Id.Number];
  }
  void beginList(size_t) override { open('['); }
  void endList() override { close(']'); }
  void beginRecord() override {
    if (Open.ends_with('[') && llvm::count(Open, '[') < MaxIndent) {
      Out << '\n';
      Out.indent(2 * llvm::count(Open, '['));
    }
    open('(');
  }
  void key(size_t Which, Words Among, bool IsFlag) override {
    if (Among[Which] != "op" && Among[Which] != "operands")
      next() << Among[Which] << (IsFlag ? "" : "=");
  }
  void endRecord() override {
    close(')');
    if (Open.empty())
      Out << '\n';
  }

  std::string Text;

private:
  /// Keeps the text's length in step with the code's.
  static constexpr int MaxIndent = 50;

  llvm::raw_ostream &next() {
    if (!Text.empty() && !llvm::StringRef("([= \n").contains(Text.back()))
      Out << ' ';
    return Out;
  }
  void open(char Bracket) {
    next() << Bracket;
    Open += Bracket;
  }
  void close(char Bracket) {
    Out << Bracket;
    Open.pop_back();
  }

  llvm::raw_string_ostream Out{Text};
  /// The brackets that are not closed yet.
  std::string Open;
  std::vector<std::string> Labels;
  llvm::StringMap<unsigned> Uses;
};

} // namespace

std::string print(const Module &Pass) {
  Printer Out;
  write(Pass, Out);
  return std::move(Out.Text);
}

} // namespace launchlint::ir
