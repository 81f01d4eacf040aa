#include "Channel.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Errno.h"
#include <fcntl.h>
#include <unistd.h>
#include <utility>

using namespace llvm;

namespace launchlint::lsp {

static void closeOnce(int &Descriptor) {
  if (Descriptor >= 0)
    ::close(std::exchange(Descriptor, -1));
}

/// Zero for a header that has no valid length, which is thereby skipped.
static size_t contentLength(StringRef Header) {
  for (StringRef Field : split(Header, '\n')) {
    size_t Length = 0;
    if (Field.consume_front_insensitive("Content-Length:") &&
        !Field.trim().getAsInteger(10, Length))
      return Length;
  }
  return 0;
}

void Inbox::receive() {
  char Chunk[1 << 16];
  ssize_t Size = sys::RetryAfterSignal(-1, ::read, Descriptor, +Chunk, sizeof Chunk);
  if (Size > 0)
    Received.append(Chunk, Size);
  else if (Size == 0 || errno != EAGAIN)
    close();
}

std::optional<std::string> Inbox::next() {
  while (true) {
    // Like clangd, accept a header whose lines end in a bare line feed.
    size_t Blank = std::min(Received.find("\n\r\n"), Received.find("\n\n"));
    if (Blank == std::string::npos)
      return std::nullopt;
    size_t Body = Received.find('\n', Blank + 1) + 1;
    size_t Length = contentLength(StringRef(Received).take_front(Blank));
    if (Received.size() - Body < Length)
      return std::nullopt;
    std::string Message = Received.substr(Body, Length);
    Received.erase(0, Body + Length);
    if (Length)
      return Message;
  }
}

void Inbox::close() { closeOnce(Descriptor); }

Outbox::Outbox(int Descriptor) : Descriptor(Descriptor) {
  fcntl(Descriptor, F_SETFL, fcntl(Descriptor, F_GETFL) | O_NONBLOCK);
}

void Outbox::send(StringRef Message) {
  Backlog += "Content-Length: " + utostr(Message.size()) + "\r\n\r\n";
  Backlog += Message;
  flush();
}

void Outbox::flush() {
  while (hasBacklog()) {
    ssize_t Size = sys::RetryAfterSignal(-1, ::write, Descriptor, Backlog.data(), Backlog.size());
    if (Size >= 0)
      Backlog.erase(0, Size);
    else if (errno == EAGAIN)
      return;
    else
      close();
  }
}

void Outbox::drain() {
  while (hasBacklog()) {
    pollfd Interest = interest();
    poll(&Interest, 1, -1);
    flush();
  }
}

void Outbox::close() {
  closeOnce(Descriptor);
  Backlog.clear();
}

} // namespace launchlint::lsp
