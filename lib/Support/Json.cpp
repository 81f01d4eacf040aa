#include "Support/Json.h"
#include "Support/Slips.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace launchlint {

static bool nestsDeeperThan(StringRef Text, int Limit) {
  int Depth = 0;
  bool InString = false;
  for (size_t At = 0; At < Text.size() && Depth <= Limit; ++At) {
    char C = Text[At];
    if (C == '\\')
      ++At;
    else if (C == '"')
      InString = !InString;
    else if (!InString)
      Depth += (C == '[' || C == '{') - (C == ']' || C == '}');
  }
  return Depth > Limit;
}

Expected<json::Value> parseJson(StringRef Text) {
  // LLVM's parser recurses without a limit.
  constexpr int MaxNesting = 64;
  if (nestsDeeperThan(Text, MaxNesting))
    return createStringError("JSON nested deeper than " + Twine(MaxNesting) + " levels");
  if (Text.trim().empty())
    return createStringError("the file is empty");
  Expected<json::Value> Parsed = json::parse(json::isUTF8(Text) ? Text.str() : json::fixUTF8(Text));
  if (Parsed)
    return Parsed;
  // "[3:14, byte=57]: Expected ',' or ']'"
  std::string Message = toString(Parsed.takeError());
  auto [Place, Cause] = StringRef(Message).split("]: ");
  return createStringError("invalid JSON on line " + Place.ltrim('[').split(':').first + ": " +
                           Cause + jsonSlip(Text));
}

} // namespace launchlint
