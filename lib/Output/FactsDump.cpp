#include "Output/FactsDump.h"
#include "Model/Facts.h"
#include "Output/Display.h"
#include "Output/TermWriter.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace launchlint {
namespace {

StringRef nameOf(Setting What) {
  static constexpr StringLiteral Names[] = {
      "max-dynamic-shared", "carveout",      "non-portable-cluster", "cache-config",
      "shared-mode",        "cluster-width", "cluster-height",       "cluster-depth"};
  static_assert(std::size(Names) == size_t(Setting::ClusterDepth) + 1);
  return Names[size_t(What)];
}

StringRef nameOf(SizeMode Mode) {
  static constexpr StringLiteral Names[] = {"", "portable", "non-portable", "oversized"};
  static_assert(std::size(Names) == size_t(SizeMode::Oversized) + 1);
  return Names[size_t(Mode)];
}

std::string textOf(const std::optional<AttributeValue> &Given) {
  return !Given ? "" : Given->Value ? itostr(*Given->Value) : "?";
}

std::string textOf(const Dims &Size) {
  return formatv("({0}, {1}, {2})", Size[0], Size[1], Size[2]);
}

std::string textOf(const std::optional<ShapeAttribute> &Given) {
  if (!Given)
    return "";
  return Given->IsEmpty ? "()" : Given->Value ? textOf(*Given->Value) : "?";
}

std::string thoseThatHold(std::initializer_list<std::pair<bool, StringRef>> Traits) {
  SmallVector<StringRef> Held;
  for (auto [Holds, Name] : Traits)
    if (Holds)
      Held.push_back(Name);
  return join(Held, ", ");
}

class Dumper {
public:
  Dumper(const UnitFacts &Facts, StringRef MainFile, const Sources &Files)
      : Facts(Facts), MainFile(MainFile), Files(Files) {}

  std::string run() {
    addPass(Facts.Host);
    for (const OpenDispatch &Each : Facts.Code.Dispatches)
      addDispatch(Each);
    for (const PassFacts &Pass : Facts.Device)
      addPass(Pass);
    return std::move(Text);
  }

private:
  void line(unsigned Depth, const Twine &Line) {
    Text += std::string(size_t(2) * Depth, ' ') + printable(Line.str()) + "\n";
  }

  void field(const Twine &Name, const std::string &Value) {
    if (!Value.empty())
      line(2, Name + ": " + Value);
  }

  void legend(const TermWriter &Terms) {
    for (const std::string &Entry : Terms.legend())
      line(2, "where " + Entry);
  }

  std::string at(const Location &Where) const {
    if (!Where)
      return "";
    return formatv(" at {0}{1}:{2}",
                   Where.File == MainFile ? "" : Files.displayPath(Where.File) + ":", Where.Line,
                   Where.Column);
  }

  std::string kernelOf(const PassFacts &Pass, const std::string &Key) const {
    auto Found = Pass.Kernels.find(Key);
    return Found == Pass.Kernels.end() ? "?" : Found->second.Name + at(Found->second.Where);
  }

  static std::string list(ArrayRef<const Term *> Values, TermWriter &Terms) {
    SmallVector<std::string, 3> Texts;
    for (const Term *Each : Values)
      Texts.push_back(Terms.write(Each));
    return Texts.empty() ? "" : "(" + join(Texts, ", ") + ")";
  }

  void addBody(const KernelBody &Body) {
    TermWriter Terms(Facts.Terms);
    if (Body.HasStaticShared)
      field("static shared",
            (Body.StaticSharedIsExact ? "" : "at least ") + itostr(Body.StaticShared));
    field("body", thoseThatHold({{Body.Complete, "seen whole"},
                                 {bool(Body.ExternShared), "extern shared"},
                                 {Body.HasBarrier, "barrier"},
                                 {Body.Observes, "observes"}}));
    field("full warp", Body.FullWarpOperationName + at(Body.FullWarpOperation));
    if (Body.ReadsLastLanes)
      line(2, "reads the last lanes" + at(Body.ReadsLastLanes));
    if (Body.HeaviestAt)
      field("likely registers",
            itostr(Body.LikelyRegisters) + ", for " + Body.Heaviest + at(Body.HeaviestAt));
    for (const BlockPrimitive &Each : Body.Primitives)
      field("primitive" + at(Each.Where), Each.Name + " for " + textOf(Each.Block));
    for (const SharedAccess &Each : Body.Accesses) {
      std::string End = Terms.write(Each.End);
      field("access" + at(Each.Where),
            formatv("{0} up to byte {1}{2} if {3}", Each.Array, End,
                    Each.ArrayBytes ? " of " + itostr(*Each.ArrayBytes) : "",
                    Terms.write(Each.Reached)));
    }
    for (const IndexGuard &Each : Body.Guards) {
      std::string Index = Terms.write(Each.Index);
      field("guard" + at(Each.Where), Index + " below " + Terms.write(Each.Size) +
                                          (Each.GuardsAllWork ? ", for all work" : ""));
    }
    legend(Terms);
  }

  void addKernel(const Kernel &Function) {
    line(1, "kernel " + Function.Name + at(Function.Where));
    field("is", thoseThatHold({{!Function.IsDefined, "only declared"},
                               {!Function.IsCompiled, "not instantiated"},
                               {!Function.IsExternal, "internal"},
                               {Function.IsPublished, "published"}}));
    field("template numbers", join(map_range(Function.TemplateNumbers, itostr), ", "));
    if (const std::optional<Bounds> &Given = Function.Effective) {
      field("max threads", textOf(Given->MaxThreads));
      field("min blocks", textOf(Given->MinBlocks));
      field("max cluster blocks", textOf(Given->MaxClusterBlocks));
    }
    field("max registers", textOf(Function.MaxRegisters));
    field("cluster", textOf(Function.ClusterDims));
    field("block", textOf(Function.BlockSize));
    addBody(Function.Body);
  }

  void addLaunch(const PassFacts &Pass, const Launch &Call) {
    TermWriter Terms(Facts.Terms);
    line(1, "launch " + Call.KernelName + at(Call.Where));
    field("kernel", kernelOf(Pass, Call.KernelKey));
    field("is", thoseThatHold({{Call.IsDormant, "dormant"},
                               {Call.IsCooperative, "cooperative"},
                               {Call.IsGraphNode, "a graph node"},
                               {Call.IsFromDevice, "from the device"},
                               {Call.IsDriverCall, "a driver call"},
                               {Call.HasUnknownAttributes, "with unknown attributes"},
                               {Call.FollowsUnseenCall, "after an unseen call"},
                               {Call.OnRefusal == Reaction::GoesOn, "allowed to fail"},
                               {Call.OnRefusal == Reaction::Expects, "expected to fail"}}));
    field("reached", Terms.write(Call.Reached));
    field("grid", list(Call.Grid.Dim, Terms));
    field("block", list(Call.Block.Dim, Terms));
    if (Call.Cluster)
      field("cluster", list(Call.Cluster->Dim, Terms));
    field("shared", Terms.write(Call.Shared));
    field("shared mode", nameOf(Call.SharedMode).str());
    field("cluster mode", nameOf(Call.ClusterMode).str());
    field("arguments", list(Call.Arguments, Terms));
    for (const auto &[What, Set] : Call.Settings)
      field(nameOf(What), Terms.write(Set.Value) + at(Set.Where));
    if (Call.Frozen)
      field("frozen", Call.Frozen->Name + at(Call.Frozen->Where));
    for (const Note &Caller : Call.Callers)
      field("through", Caller.Message + at(Caller.Where));
    legend(Terms);
  }

  void addSetting(const PassFacts &Pass, const SettingCall &Set) {
    TermWriter Terms(Facts.Terms);
    line(1, "setting " + nameOf(Set.What) + at(Set.Where));
    field("kernel", kernelOf(Pass, Set.KernelKey));
    field("reached", Terms.write(Set.Reached));
    field("value", Terms.write(Set.Value));
    legend(Terms);
  }

  void addDispatch(const OpenDispatch &Open) {
    TermWriter Terms(Facts.Terms);
    line(1, "dispatch" + at(Open.Where));
    field("size", Terms.write(Open.Subject.Size));
    field("unmatched", Terms.write(Open.Unmatched));
    legend(Terms);
  }

  void addPass(const PassFacts &Pass) {
    line(0, Pass.Targets.empty() ? "host pass" : "device pass for " + join(Pass.Targets, ", "));
    std::multimap<std::pair<Location, StringRef>, const Kernel *> Kernels;
    for (const Kernel &Function : make_second_range(Pass.Kernels))
      Kernels.emplace(std::pair(Function.Where, StringRef(Function.Name)), &Function);
    for (const Kernel *Function : make_second_range(Kernels))
      addKernel(*Function);
    for (const Launch &Call : Pass.Launches)
      addLaunch(Pass, Call);
    for (const SettingCall &Set : Pass.Settings)
      addSetting(Pass, Set);
    for (const LostLaunch &Lost : Pass.Lost) {
      line(1, "lost launch" + at(Lost.Where));
      field("cause", Lost.Cause);
    }
  }

  const UnitFacts &Facts;
  StringRef MainFile;
  const Sources &Files;
  std::string Text;
};

} // namespace

std::string dumpFacts(const UnitFacts &Facts, StringRef MainFile, const Sources &Files) {
  return Dumper(Facts, MainFile, Files).run();
}

} // namespace launchlint
