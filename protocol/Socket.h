#pragma once

// The Unix socket on which the daemon listens.

#include "llvm/Support/Error.h"
#include "llvm/Support/FileSystem/UniqueID.h"

#include <memory>
#include <string>

namespace alsp::protocol {

/// A Unix socket that takes connections from its owner alone. Its file lives as long as it does.
class ListeningSocket {
public:
  /// Replaces a socket on which nobody listens, and no other file. It changes the umask for a
  /// moment, so no other thread may be running.
  static llvm::Expected<std::unique_ptr<ListeningSocket>> open(const std::string &path);
  ~ListeningSocket();

  int descriptor() const { return socket; }
  /// The descriptor of a client that is waiting, if one is. Never blocks.
  llvm::Expected<std::optional<int>> accept() const;

private:
  explicit ListeningSocket(std::string path);
  llvm::Error bind();

  std::string path;
  int socket;
  /// The identity of the socket file that it made.
  std::optional<llvm::sys::fs::UniqueID> identity;
};

} // namespace alsp::protocol
