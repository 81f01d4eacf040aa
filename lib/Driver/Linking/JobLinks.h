#pragma once

#include "Driver/Linking/Neighbours.h"
#include "Link/Surroundings.h"

namespace launchlint {

/// One job's way to the rest of its project, which records all that it gives.
class JobLinks final : public Surroundings {
public:
  /// `Switch` is what an earlier run of the job has settled on, which may be none.
  JobLinks(Neighbours &Project, const Job &Work, std::optional<std::string> Switch);

  const std::string &ownFile() const override { return Own; }
  NameAnswer ask(const NameQuestion &Question) override;
  std::optional<ir::NameUsage> usageIn(llvm::StringRef File, llvm::StringRef Name,
                                       size_t MostFiles) override;
  void expectCaller(llvm::StringRef File, llvm::StringRef Name) override;
  size_t filesRead() const override { return Used.size(); }
  void noteCut() override { WasCut = true; }

  /// The job's own launches need the switch, so a file that does not fit it counts as unread.
  bool KeepsSwitch = false;

  /// Gives up the files that lacked a part which was read. If any did, the job must be run again.
  bool dropLacking();
  /// Empty if there is none.
  std::string neededSwitch() const { return Switch.value_or(""); }
  /// Whether a file that tests it was read before it was found.
  bool hasMissedSwitch() const;
  /// Whether a file tests another switch, or sets or unsets this one itself.
  bool hasRivalSwitch() const;
  void recordIn(JobResult &Result);

private:
  struct Opened {
    std::set<std::string> Names;
    Neighbours::Loaded *Read = nullptr;
    /// The job's own, so that it shows what this job read. Null if the file cannot be read.
    std::unique_ptr<ir::Module> Module;
  };

  bool hasMissedSwitch(const Opened &Use) const;
  bool isRival(const Opened &Use) const;

  Neighbours &Project;
  const ParseRequest &Request;
  std::string Own;
  std::optional<std::string> Switch;
  std::map<NameQuestion, NameAnswer> Asked;
  std::map<std::string, Opened> Used;
  bool WasCut = false;
};

/// Whether the project would give a job today what it gave then. Only if it `MayParse` does that
/// hold after an edit to another file, and the record is then brought up to date.
bool stillHolds(LinkRecord &Links, Neighbours &Project, const Job &Work, bool MayParse);

} // namespace launchlint
