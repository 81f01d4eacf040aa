#include "Cache/Encoding.h"
#include "gtest/gtest.h"

using namespace launchlint;

TEST(Encoding, KeepsEveryNumberThatATypeHolds) {
  std::vector<Number> Numbers = {0.1, 1e-300, DoubleType.max(),
                                 std::numeric_limits<Number>::infinity()};
  for (unsigned Width : {0, 53, 63, 64, 100})
    for (int Step : {-1, 0, 1})
      Numbers.push_back(Number::ofInteger(Int128(1) << Width) + Step);
  Numbers.push_back(WideType.max() / 3);
  for (Number Each : Numbers)
    for (Number Sent : {Each, -Each}) {
      std::string Bytes = Encoder().encode(Sent);
      Decoder In{Bytes};
      Number Back;
      EXPECT_TRUE(In.read(Back) && In.Rest.empty() && Back == Sent) << toText(Sent);
    }
}
