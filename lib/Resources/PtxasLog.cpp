#include "Resources/PtxasLog.h"
#include "Support/SourceText.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace launchlint {
namespace {

/// What follows `Marker`, or nothing if the line lacks it.
StringRef after(StringRef Line, StringRef Marker) { return Line.split(Marker).second; }

/// The identifier that follows `Marker`, quoted or not.
StringRef wordAfter(StringRef Line, StringRef Marker) {
  return after(Line, Marker).ltrim('\'').take_while([](char C) {
    return isAlnum(C) || C == '_' || C == '$' || !isASCII(C);
  });
}

/// The 168 of "Used 168 registers", for the unit " registers".
std::optional<int64_t> numberBefore(StringRef Line, StringRef Unit) {
  size_t End = Line.find(Unit);
  if (End == StringRef::npos)
    return std::nullopt;
  StringRef Head = Line.take_front(End);
  uint32_t Value = 0;
  if (Head.substr(Head.find_last_not_of("0123456789") + 1).getAsInteger(10, Value))
    return std::nullopt;
  return Value;
}

/// Reads the lines of one log. They may carry a prefix, such as a CI's timestamp.
class LogReader {
public:
  std::vector<ResourceUsage> read(StringRef Text) {
    SmallVector<StringRef> Lines;
    SplitString(Text, Lines, "\r\n");
    for (StringRef Line : Lines)
      readLine(Line);
    return std::move(Entries);
  }

private:
  void readLine(StringRef Line) {
    // A prefix or a kernel may be named after either tool, so lines are known by their form.
    if (StringRef Name = wordAfter(Line, "Compiling entry function "); !Name.empty()) {
      begin({.Symbol = Name.str(), .TargetName = wordAfter(Line, "' for ").str()});
    } else if (StringRef Name = wordAfter(Line, "Function properties for '"); !Name.empty()) {
      begin({.Symbol = Name.str(),
             .TargetName = wordAfter(Line, "(target: ").str(),
             .IsLinked = true});
    } else if (StringRef Name = wordAfter(Line, "Function properties for "); !Name.empty()) {
      // Device functions get such a line too, and their spills are not the kernel's.
      InProperties = Open && Open->Symbol == Name;
    } else if (std::optional<int64_t> Stores = numberBefore(Line, " bytes spill stores")) {
      if (Open && InProperties) {
        Open->SpillStores = Stores;
        Open->SpillLoads = numberBefore(Line, " bytes spill loads");
        Open->LocalBytes = numberBefore(Line, " bytes stack frame");
      }
    } else {
      for (auto [Tool, Verb] : {std::pair{"ptxas", "Used "}, {"nvlink", ": used "}})
        if (StringRef Usage = after(after(Line, Tool), Verb);
            std::optional<int64_t> Registers = numberBefore(Usage, " registers"))
          return finish(*Registers, Usage);
    }
  }

  void begin(ResourceUsage Entry) {
    if (Open)
      Interrupted.push_back(Entries.size());
    Open = std::move(Entry);
    InProperties = true;
  }

  void finish(int64_t Registers, StringRef Usage) {
    if (!Open) {
      // An interrupted entry's count came after all, so a parallel build has mixed two outputs and
      // any count since then may belong to another kernel.
      if (!Interrupted.empty()) {
        Entries.resize(Interrupted.back());
        Interrupted.pop_back();
      }
      return;
    }
    Open->Registers = Registers;
    Open->Barriers = numberBefore(Usage, " barriers");
    // nvlink's figure can include what the driver reserves.
    if (!Open->IsLinked)
      Open->StaticShared = numberBefore(Usage, " bytes smem").value_or(0);
    if (std::optional<int64_t> WithCallees =
            numberBefore(Usage, Open->IsLinked ? " stack" : " bytes cumulative stack size"))
      Open->LocalBytes = WithCallees;
    if (Open->LocalBytes)
      *Open->LocalBytes += numberBefore(Usage, " bytes lmem").value_or(0);
    Entries.push_back(std::move(*Open));
    Open.reset();
  }

  std::vector<ResourceUsage> Entries;
  /// The entry that waits for its register count.
  std::optional<ResourceUsage> Open;
  bool InProperties = false;
  /// For each entry that another began before it had its count, how many were complete by then.
  std::vector<size_t> Interrupted;
};

} // namespace

std::vector<ResourceUsage> readPtxasLog(StringRef Bytes) {
  // PowerShell's redirections write UTF-16. A log with binary noise is read as it is.
  std::optional<SourceText> Decoded = expectedToOptional(decodeSource(Bytes));
  return LogReader().read(Decoded ? StringRef(Decoded->Text) : Bytes);
}

} // namespace launchlint
