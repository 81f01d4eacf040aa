#include "Frontend/Parse.h"
#include "Frontend/Pass.h"
#include "Frontend/Preamble.h"
#include "Frontend/PreambleCache.h"
#include "Frontend/Workspace.h"

using namespace llvm;

namespace launchlint {
namespace {

using Visitor = function_ref<void(const ParsedUnit &)>;

class UnitParser {
public:
  UnitParser(Workspace &Shared, Visitor Visit) : Shared(Shared), Cache(Shared), Visit(Visit) {}

  Expected<ParseOutcome> run() {
    planPreamble(Shared);
    Expected<Pass> Host = beginHostPass();
    if (!Host)
      return Host.takeError();
    bool NeedsDevicePasses = Host->testsArchitecture() || !Shared.Request.Shortcuts;
    uint64_t HostHash = NeedsDevicePasses ? Host->projectHash() : 0;
    if (NeedsDevicePasses && Shared.Request.Shortcuts)
      HostCodeHash = Host->hostCodeHash();
    Outcome.WantedMacro = Host->wantedMacro();
    InstalledIncludes Included = Host->installedIncludes();
    if (Error Failure = finish(std::move(*Host), {}))
      return Failure;
    if (NeedsDevicePasses)
      if (Error Failure = runDevicePasses(HostHash, Included))
        return Failure;

    const SourceFiles::Dependencies &Asked = Shared.Files->dependencies();
    Outcome.FilesRead.assign(Asked.Read.begin(), Asked.Read.end());
    Outcome.FilesMissed.assign(Asked.Missed.begin(), Asked.Missed.end());
    Outcome.FoldersListed.assign(Asked.Listed.begin(), Asked.Listed.end());
    return std::move(Outcome);
  }

private:
  struct Group {
    Pass First;
    uint64_t Hash;
    std::vector<std::string> Targets;
  };

  Expected<Pass> beginHostPass() {
    Cache.prepare();
    {
      Expected<Pass> Host = Pass::begin(Shared, nullptr);
      if (!Host || !Shared.Request.Standard.empty() || !Host->needsCxx20())
        return Host;
    }
    Shared.Standard = "gnu++20";
    Shared.PrecompiledParts = 0;
    Cache.prepare();
    return Pass::begin(Shared, nullptr);
  }

  Error runDevicePasses(uint64_t HostHash, const InstalledIncludes &Included) {
    if (Shared.Request.Shortcuts && Shared.Request.Targets.size() > 1) {
      if (extendPreamble(Shared, Included))
        Cache.prepare();
      Cache.require();
    }
    std::vector<Group> Groups;
    for (const Target &Each : Shared.Request.Targets) {
      Expected<Pass> Device = Pass::begin(Shared, &Each);
      if (!Device)
        return Device.takeError();
      uint64_t Hash = Device->projectHash();
      if (Shared.Request.Shortcuts && Hash == HostHash)
        continue;
      auto Alike = find_if(Groups, [&](const Group &Other) {
        return Shared.Request.Shortcuts && Other.Hash == Hash;
      });
      if (Alike != Groups.end())
        Alike->Targets.push_back(Each.Name);
      else
        Groups.push_back({std::move(*Device), Hash, {Each.Name}});
    }
    for (Group &Each : Groups)
      if (Error Failure = finish(std::move(Each.First), std::move(Each.Targets)))
        return Failure;
    return Error::success();
  }

  /// Takes the pass, so that its AST is freed before the next is built.
  Error finish(Pass Begun, std::vector<std::string> Targets) {
    bool HasHostsCode = !Targets.empty() && HostCodeHash && Begun.hostCodeHash() == HostCodeHash;
    Error Failure = Begun.finish(std::move(Targets), HasHostsCode, Visit);
    for (std::string &Line : Begun.problems())
      if (Reported.insert(Line).second)
        Outcome.Problems.push_back(std::move(Line));
    return Failure;
  }

  Workspace &Shared;
  PreambleCache Cache;
  Visitor Visit;
  std::optional<uint64_t> HostCodeHash;
  ParseOutcome Outcome;
  std::set<std::string> Reported;
};

} // namespace

Expected<ParseOutcome> parse(const ParseRequest &Request, Visitor Visit) {
  auto Files = makeIntrusiveRefCnt<SourceFiles>(Request.Overlays);
  if (Error Failure = Files->text(Request.File).takeError())
    return Failure;
  Expected<SearchPath> Folders = findSearchPath(Request, *Files);
  if (!Folders)
    return Folders.takeError();
  replaceCompilerHeaders(*Folders, *Files);
  Workspace Shared(Request, Files, std::move(*Folders));
  return UnitParser(Shared, Visit).run();
}

} // namespace launchlint
