#include "IR/Forms.h"
#include "IR/Stream.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Support/LEB128.h"

// Every token is a number in LEB128. All texts come first, each after its length, and then how far
// each entity lies from the one before. Those, and the length that precedes a lazy part, let the
// rest be read in any order.

namespace launchlint::ir {
namespace {

constexpr size_t KindsOfLabel = 16;
constexpr int64_t FitOneByte = 64;

void append(std::string &Bytes, int64_t Value) {
  if (Value >= 0 && Value < FitOneByte)
    return Bytes.push_back(char(Value));
  std::array<uint8_t, 10> Digits;
  Bytes.append(Digits.begin(), Digits.begin() + llvm::encodeSLEB128(Value, Digits.data()));
}

class Encoder final : public Sink {
public:
  void integer(int64_t Value) override { append(Bytes, Value); }
  void real(double Value) override { integer(llvm::bit_cast<int64_t>(Value)); }
  void text(llvm::StringRef Value) override {
    integer(Texts.try_emplace(Value, Texts.size()).first->second);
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
  void beginPart() override {
    OpenParts.push_back(Bytes.size());
    integer(0);
  }
  void endPart() override {
    size_t Start = OpenParts.pop_back_val();
    std::string Length;
    append(Length, int64_t(Bytes.size() - Start - 1));
    Bytes.replace(Start, 1, Length);
  }
  void beginEntity() override { Entities.push_back(Bytes.size()); }

  std::string finish() const {
    std::string All;
    append(All, int64_t(Texts.size()));
    for (llvm::StringRef Each : llvm::make_first_range(Texts)) {
      append(All, int64_t(Each.size()));
      All += Each;
    }
    append(All, int64_t(Entities.size()));
    for (size_t Before = 0; size_t Each : Entities)
      append(All, int64_t(Each - std::exchange(Before, Each)));
    return All += Bytes;
  }

private:
  std::string Bytes;
  llvm::MapVector<llvm::StringRef, int64_t> Texts;
  llvm::SmallVector<size_t> OpenParts;
  std::vector<size_t> Entities;
};

class Decoder final : public IndexedSource {
public:
  explicit Decoder(llvm::StringRef Bytes) : Bytes(Bytes), Rest(Bytes) {
    for (size_t Count = beginList(); hasItem(Count);)
      Texts.emplace_back(takeSized(), false);
    for (size_t Count = beginList(), Place = 0; hasItem(Count);)
      Entities.push_back(Place += below(Rest.size()));
    Records = Rest;
  }

  int64_t integer() override {
    if (!Rest.empty() && *Rest.bytes_begin() < FitOneByte && !hasFailed())
      return std::exchange(Rest, Rest.drop_front()).front();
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
    size_t Which = below(Texts.size());
    if (hasFailed())
      return "";
    auto &[Text, IsCopied] = Texts[Which];
    return std::exchange(IsCopied, true) ? Text : Text = Into.text(Text);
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
  void beginPart() override { integer(); }
  bool atEnd() override { return Rest.empty(); }
  std::string position() const override {
    return "byte " + std::to_string(Bytes.size() - Rest.size());
  }

  size_t entities() const override { return Entities.size(); }
  void goToEntity(size_t Number) override { goTo(Entities[Number]); }
  size_t skipPart() override { return takeSized().data() - Records.data(); }
  void goTo(size_t Place) override { Rest = Records.substr(Place); }

private:
  llvm::StringRef takeSized() {
    size_t Size = below(Rest.size());
    return std::exchange(Rest, Rest.substr(Size)).take_front(Size);
  }
  size_t below(size_t Limit) {
    auto Value = size_t(integer());
    if (Value >= Limit)
      fail("a count is out of range");
    return hasFailed() ? 0 : Value;
  }

  llvm::StringRef Bytes, Records, Rest;
  /// Each with whether the module has its own copy by now.
  std::vector<std::pair<llvm::StringRef, bool>> Texts;
  std::vector<size_t> Entities;
};

} // namespace

std::string encode(const Module &Pass) {
  Encoder Out;
  write(Pass, Out);
  return Out.finish();
}

llvm::Expected<std::unique_ptr<Module>> decode(llvm::StringRef Bytes) {
  Decoder In(Bytes);
  return read(In);
}

llvm::Expected<std::unique_ptr<Module>> decodeOnDemand(llvm::StringRef Bytes) {
  return readOnDemand(std::make_unique<Decoder>(Bytes));
}

} // namespace launchlint::ir
