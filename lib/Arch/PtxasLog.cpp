#include "Arch/PtxasLog.h"
#include "Arch/KernelSymbol.h"
#include "Support/SourceText.h"
#include "llvm/ADT/STLExtras.h"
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
    bool IsLinker = Line.contains("nvlink");
    if (StringRef Name = wordAfter(Line, "Compiling entry function "); !Name.empty()) {
      begin({.MangledName = Name.str(), .TargetName = wordAfter(Line, "' for ").str()});
    } else if (StringRef Name = wordAfter(Line, "Function properties for "); !Name.empty()) {
      if (IsLinker)
        begin({.MangledName = Name.str(),
               .TargetName = wordAfter(Line, "(target: ").str(),
               .IsLinked = true});
      // Device functions get such a line too, and their spills are not the kernel's.
      InProperties = Open && Open->MangledName == Name;
    } else if (std::optional<int64_t> Stores = numberBefore(Line, " bytes spill stores")) {
      if (Open && InProperties) {
        Open->SpillStores = *Stores;
        Open->SpillLoads = numberBefore(Line, " bytes spill loads").value_or(0);
      }
    } else if (IsLinker || Line.contains("ptxas")) {
      StringRef Usage = after(Line, IsLinker ? "used " : "Used ");
      if (std::optional<int64_t> Registers = numberBefore(Usage, " registers"))
        finish(*Registers, Usage);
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
    Open->StaticShared = numberBefore(Usage, " bytes smem").value_or(0);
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

bool agree(const ResourceUsage *A, const ResourceUsage *B) {
  return std::tie(A->Registers, A->Barriers, A->StaticShared, A->SpillStores, A->SpillLoads) ==
         std::tie(B->Registers, B->Barriers, B->StaticShared, B->SpillStores, B->SpillLoads);
}

} // namespace

size_t PtxasLog::add(StringRef Text) {
  // PowerShell's redirections write UTF-16. A log with binary noise is read as it is.
  std::optional<SourceText> Decoded = expectedToOptional(decodeSource(Text));
  size_t Before = Entries.size();
  for (ResourceUsage &Entry : LogReader().read(Decoded ? StringRef(Decoded->Text) : Text)) {
    uint64_t Signature = signatureHash(Entry.MangledName);
    // nvlink reports no spills, and no target when there is only one: ptxas has said both.
    auto [First, Last] = BySignature.equal_range(Signature);
    for (size_t Index : make_second_range(make_range(First, Last))) {
      const ResourceUsage &Compiled = Entries[Index];
      if (Entry.IsLinked && Compiled.MangledName == Entry.MangledName &&
          (Entry.TargetName == Compiled.TargetName ||
           (Entry.TargetName.empty() && std::next(First) == Last))) {
        Entry.TargetName = Compiled.TargetName;
        Entry.SpillStores = Compiled.SpillStores;
        Entry.SpillLoads = Compiled.SpillLoads;
        break;
      }
    }
    if (Entry.TargetName.empty())
      continue;
    BySignature.emplace(Signature, Entries.size());
    Entries.push_back(std::move(Entry));
  }
  return Entries.size() - Before;
}

const ResourceUsage *PtxasLog::find(StringRef MangledName, StringRef TargetName,
                                    StringRef File) const {
  SmallVector<const ResourceUsage *> Fitting;
  for (const auto &[_, Index] : make_range(BySignature.equal_range(signatureHash(MangledName))))
    if (const ResourceUsage &Entry = Entries[Index];
        Entry.TargetName == TargetName && mayComeFrom(Entry.MangledName, File))
      Fitting.push_back(&Entry);
  if (any_of(Fitting, [](const ResourceUsage *Entry) { return Entry->IsLinked; }))
    erase_if(Fitting, [](const ResourceUsage *Entry) { return !Entry->IsLinked; });
  if (Fitting.empty() ||
      !all_of(Fitting, [&](const ResourceUsage *Entry) { return agree(Entry, Fitting.front()); }))
    return nullptr;
  return Fitting.front();
}

} // namespace launchlint
