#include "Driver/Console.h"
#include "Output/Display.h"
#include "Support/Paths.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;
using namespace std::chrono_literals;

namespace launchlint {

static constexpr StringLiteral EraseLine = "\r\x1b[K";

Console::Console(bool IsSilent)
    : WorkingFolder(workingFolder()), IsSilent(IsSilent),
      IsTerminal(sys::Process::StandardErrIsDisplayed() && sys::Process::GetEnv("TERM") != "dumb"),
      NextProgress(std::chrono::steady_clock::now() + 500ms) {}

std::string Console::shortened(const Twine &Message) const {
  std::string Text = Message.str(), Prefix = WorkingFolder + "/";
  for (size_t At = 0; (At = Text.find(Prefix, At)) != std::string::npos; ++At)
    if (At == 0 || Text[At - 1] == ' ' || Text[At - 1] == '\'')
      Text.erase(At, Prefix.size());
  return Text;
}

void Console::line(const Twine &Text) {
  clearProgress();
  outs().flush();
  if (!IsSilent)
    errs() << printable(Text.str()) + "\n";
}

bool Console::say(StringRef Label, const std::string &Message) {
  bool IsNew = Said.insert(Message).second;
  if (IsNew)
    line("launchlint: " + Label + ": " + Message);
  return IsNew;
}

void Console::error(const Twine &Message) {
  if (std::string Text = shortened(Message); say("error", Text))
    Errors.push_back(std::move(Text));
}

void Console::warning(const Twine &Message) { say("warning", shortened(Message)); }
void Console::note(const Twine &Message) { say("note", shortened(Message)); }

void Console::reportAll(const std::set<std::string> &NewErrors,
                        const std::set<std::string> &Warnings) {
  for (const std::string &Message : NewErrors)
    error(Message);
  for (const std::string &Message : Warnings)
    warning(Message);
}

void Console::progress(size_t Done, size_t Total) {
  auto Now = std::chrono::steady_clock::now();
  if (!IsTerminal || Now < NextProgress)
    return;
  NextProgress = Now + 100ms;
  ShowsProgress = true;
  errs() << (EraseLine + "launchlint: " + Twine(Done) + " of " + Twine(Total) + " files").str();
}

void Console::clearProgress() {
  if (std::exchange(ShowsProgress, false))
    errs() << EraseLine;
}

} // namespace launchlint
