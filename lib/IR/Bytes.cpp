#include "IR/Forms.h"
#include "IR/Stream.h"
#include "llvm/Support/LEB128.h"

// Every token is a number in LEB128. A text is spelt where it first comes, and numbered after that.

namespace launchlint::ir {
namespace {

constexpr size_t KindsOfLabel = 16;

class Encoder final : public Sink {
public:
  void integer(int64_t Value) override {
    if (Value >= 0 && Value < 64)
      return Bytes.push_back(char(Value));
    std::array<uint8_t, 10> Digits;
    Bytes.append(Digits.begin(), Digits.begin() + llvm::encodeSLEB128(Value, Digits.data()));
  }
  void real(double Value) override { integer(llvm::bit_cast<int64_t>(Value)); }
  void text(llvm::StringRef Value) override {
    auto [Known, IsNew] = Texts.try_emplace(Value, Texts.size());
    integer(Known->second);
    if (!IsNew)
      return;
    integer(int64_t(Value.size()));
    Bytes += Value;
  }
  void word(size_t Which, Words) override { integer(int64_t(Which)); }
  void gap(Gap Kind) override { integer(int64_t(Kind)); }
  void label(Label Id, const Entity &) override {
    integer(int64_t(Id.Number * KindsOfLabel + size_t(Id.Kind)));
  }
  void beginList(size_t Size) override { integer(int64_t(Size)); }
  void endList() override {}
  void beginRecord() override {}
  void key(size_t Which, Words, bool) override { integer(int64_t(Which + 1)); }
  void endRecord() override { integer(0); }

  std::string Bytes;

private:
  llvm::DenseMap<llvm::StringRef, int64_t> Texts;
};

class Decoder final : public Source {
public:
  explicit Decoder(llvm::StringRef Bytes) : Bytes(Bytes), Rest(Bytes) {}

  int64_t integer() override {
    unsigned Length = 0;
    const char *Fault = nullptr;
    int64_t Value = llvm::decodeSLEB128(Rest.bytes_begin(), &Length, Rest.bytes_end(), &Fault);
    Rest = Rest.substr(Length);
    if (Fault)
      fail(Fault);
    return hasFailed() ? 0 : Value;
  }
  double real() override { return llvm::bit_cast<double>(integer()); }
  llvm::StringRef text(Arena &Into) override {
    size_t Which = below(Texts.size() + 1);
    if (Which == Texts.size()) {
      size_t Size = below(Rest.size());
      Texts.push_back(Into.text(Rest.take_front(Size)));
      Rest = Rest.substr(Size);
    }
    return Texts[Which];
  }
  size_t word(Words Among) override { return below(Among.size()); }
  Gap gap(Gap One, Gap Other) override {
    int64_t Kind = integer();
    if (Kind != 0 && Kind != int64_t(One) && Kind != int64_t(Other))
      fail("a value is of the wrong kind");
    return hasFailed() ? Gap::None : Gap(Kind);
  }
  Label label() override {
    auto Both = size_t(integer());
    if (Both % KindsOfLabel >= wordsFor<EntityKind>().size())
      fail("a label is of no kind");
    return hasFailed() ? Label() : Label{EntityKind(Both % KindsOfLabel), Both / KindsOfLabel};
  }
  size_t beginList() override { return below(Rest.size()); }
  bool hasItem(size_t &Count) override { return !hasFailed() && Count-- > 0; }
  void beginRecord() override {}
  std::optional<size_t> key(Words Among) override {
    size_t Which = below(Among.size() + 1);
    return Which ? std::optional(Which - 1) : std::nullopt;
  }
  bool atEnd() override { return Rest.empty(); }
  std::string position() const override {
    return "byte " + std::to_string(Bytes.size() - Rest.size());
  }

private:
  size_t below(size_t Limit) {
    auto Value = size_t(integer());
    if (Value >= Limit)
      fail("a count is out of range");
    return hasFailed() ? 0 : Value;
  }

  llvm::StringRef Bytes, Rest;
  std::vector<llvm::StringRef> Texts;
};

} // namespace

std::string encode(const Module &Pass) {
  Encoder Out;
  write(Pass, Out);
  return std::move(Out.Bytes);
}

llvm::Expected<std::unique_ptr<Module>> decode(llvm::StringRef Bytes) {
  Decoder In(Bytes);
  return read(In);
}

} // namespace launchlint::ir
