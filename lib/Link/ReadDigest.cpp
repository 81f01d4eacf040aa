#include "Link/ReadDigest.h"
#include "IR/Stream.h"
#include "llvm/Support/xxhash.h"

namespace launchlint {
namespace {

using namespace ir;

class Digester final : public Sink {
public:
  /// It wants the parts that have been read, or else those that `Before` had.
  Digester(bool WithPlaces, const ReadParts *Before) : WithPlaces(WithPlaces), Before(Before) {}

  void integer(int64_t Value) override {
    if (!std::exchange(IsPlace, false))
      Tokens.push_back(Value);
  }
  void real(double Value) override { Tokens.push_back(llvm::bit_cast<int64_t>(Value)); }
  void text(llvm::StringRef Value) override { integer(int64_t(llvm::xxh3_64bits(Value))); }
  void word(size_t Which, Words) override { integer(int64_t(Which)); }
  void gap(Gap Kind) override { integer(int64_t(Kind)); }
  void label(Label Id, const Entity &) override { integer(int64_t(Id.Number)); }
  void beginList(size_t Size) override { integer(int64_t(Size)); }
  void endList() override {}
  void beginRecord() override {}
  void key(size_t Which, Words Among, bool) override {
    integer(int64_t(Which + 1));
    IsPlace = !WithPlaces && llvm::is_contained(PlaceKeys, llvm::StringRef(Among[Which]));
  }
  void endRecord() override {
    integer(0);
    if (Tokens.size() > 4096)
      Tokens = {int64_t(digest())};
  }
  bool wants(bool WasRead) override {
    size_t Byte = Parts / CHAR_BIT, Bit = Parts++ % CHAR_BIT;
    if (Before)
      WasRead = Byte < Before->Which.size() && (Before->Which[Byte] >> Bit & 1);
    if (Bit == 0)
      Wanted.push_back(0);
    Wanted.back() |= WasRead << Bit;
    return WasRead;
  }

  ReadParts finish() && { return {std::move(Wanted), digest()}; }

private:
  static constexpr llvm::StringLiteral PlaceKeys[] = {"line", "column"};

  uint64_t digest() const {
    return llvm::xxh3_64bits(llvm::ArrayRef(reinterpret_cast<const uint8_t *>(Tokens.data()),
                                            Tokens.size() * sizeof(int64_t)));
  }

  bool WithPlaces, IsPlace = false;
  const ReadParts *Before;
  std::vector<int64_t> Tokens;
  std::vector<uint8_t> Wanted;
  size_t Parts = 0;
};

ReadParts digest(const Unit &Export, llvm::ArrayRef<std::string> Names, Digester Out) {
  Module Part;
  Part.HasMain = Export.HasMain;
  Part.HasLostCode = Export.HasLostCode;
  Part.Usages =
      Part.table<llvm::StringRef>([&](llvm::StringRef Name) { return Export.Usages[Name]; });
  for (llvm::StringRef Name : Names)
    Part.Usages[Name];
  write(Part, Out);
  return std::move(Out).finish();
}

} // namespace

ReadParts partsReadOf(const Unit &Export, llvm::ArrayRef<std::string> Names, bool WithPlaces) {
  return digest(Export, Names, Digester(WithPlaces, nullptr));
}

bool hasSameParts(const Unit &Export, llvm::ArrayRef<std::string> Names, bool WithPlaces,
                  const ReadParts &Before) {
  return digest(Export, Names, Digester(WithPlaces, &Before)).Digest == Before.Digest;
}

} // namespace launchlint
