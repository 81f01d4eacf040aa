#pragma once

#include "llvm/ADT/StringRef.h"
#include <optional>
#include <poll.h>
#include <string>

namespace launchlint::lsp {

/// Reads framed LSP messages from a descriptor, which it owns.
class Inbox {
public:
  explicit Inbox(int Descriptor) : Descriptor(Descriptor) {}
  Inbox(const Inbox &) = delete;
  ~Inbox() { close(); }

  /// Takes in what has arrived. Call it only once `poll` has seen something.
  void receive();
  /// The next whole message, without its header.
  std::optional<std::string> next();

  bool isOpen() const { return Descriptor >= 0; }
  pollfd interest() const { return {Descriptor, POLLIN, 0}; }
  void close();

private:
  int Descriptor;
  std::string Received;
};

/// Writes framed LSP messages to a descriptor, which it owns. It never blocks: a peer that is
/// itself busy writing to us would wait for ever.
class Outbox {
public:
  explicit Outbox(int Descriptor);
  Outbox(const Outbox &) = delete;
  ~Outbox() { close(); }

  void send(llvm::StringRef Message);
  /// Writes as much of the backlog as the peer takes now.
  void flush();
  /// Waits until the peer has taken the backlog or is gone.
  void drain();

  bool hasBacklog() const { return !Backlog.empty(); }
  pollfd interest() const { return {hasBacklog() ? Descriptor : -1, POLLOUT, 0}; }
  void close();

private:
  int Descriptor;
  std::string Backlog;
};

} // namespace launchlint::lsp
