#include "server/lsp/Serve.h"

#include "protocol/Socket.h"
#include "server/Heap.h"
#include "server/Version.h"
#include "server/lsp/Session.h"

#include <csignal>

#include <sys/resource.h>
#include <thread>
#include <unistd.h>

namespace alsp::server {

using ir::say;

namespace {

void prepareProcess() {
  // A write to an editor that has gone is an error, and no reason to die.
  std::signal(SIGPIPE, SIG_IGN);
  shareOneHeap();
}

/// An editor takes six descriptors, and the usual soft limit is 1,024.
void allowManyDescriptors() {
  if (rlimit limit{}; getrlimit(RLIMIT_NOFILE, &limit) == 0) {
    limit.rlim_cur = limit.rlim_max;
    setrlimit(RLIMIT_NOFILE, &limit);
  }
}

class Daemon {
public:
  Daemon(protocol::EventLoop &loop, const protocol::ListeningSocket &socket)
      : loop(loop), socket(socket) {}

  void acceptAll() {
    // What is lacking, most likely descriptors, may be back in a while.
    constexpr std::chrono::milliseconds kRetry{500};
    while (true) {
      llvm::Expected<std::optional<int>> client = socket.accept();
      if (!client) {
        log(LogLevel::Warning, "cannot accept an editor: " + toString(client.takeError()));
        loop.postAfter(kRetry, [this] { acceptAll(); });
        return;
      }
      if (!*client)
        break;
      admit(**client);
    }
    loop.whenReadable(socket.descriptor(), [this] { acceptAll(); });
  }

private:
  void admit(int descriptor) {
    std::string name = say("editor ", ++editorCount);
    try {
      std::thread([descriptor, name] { serve(descriptor, name); }).detach();
    } catch (const std::system_error &error) {
      log(LogLevel::Error, say("cannot serve ", name, ": ", error.what()));
      close(descriptor);
    }
  }

  /// An editor has its own loop and workers, so nothing that it does holds up another.
  static void serve(int descriptor, const std::string &name) {
    log(LogLevel::Info, name + " has connected");
    try {
      protocol::EventLoop loop;
      protocol::Connection connection(loop, descriptor, descriptor);
      Session session(loop, connection, name);
      loop.run();
    } catch (const std::exception &error) {
      log(LogLevel::Error, say(name, ": ", error.what()));
    }
    close(descriptor);
    trimHeap();
    log(LogLevel::Info, name + " has left");
  }

  protocol::EventLoop &loop;
  const protocol::ListeningSocket &socket;
  size_t editorCount = 0;
};

} // namespace

void serveStdio(int64_t editorProcess) {
  prepareProcess();
  log(LogLevel::Info, say("affine-lsp ", kVersion, " is serving standard input and output"));
  protocol::EventLoop loop;
  protocol::Connection connection(loop, STDIN_FILENO, STDOUT_FILENO);
  Session session(loop, connection, "the editor");
  session.followProcess(editorProcess);
  loop.run();
  std::quick_exit(session.exitStatus());
}

llvm::Error serveSocket(const std::string &path) {
  prepareProcess();
  allowManyDescriptors();
  protocol::EventLoop loop;
  std::unique_ptr<protocol::ListeningSocket> socket;
  loop.onSignal({SIGTERM, SIGINT, SIGHUP}, [&] {
    socket.reset();
    log(LogLevel::Info, "stopped by a signal");
    std::quick_exit(0);
  });
  if (llvm::Error error = protocol::ListeningSocket::open(path).moveInto(socket))
    return error;
  log(LogLevel::Info, say("affine-lsp ", kVersion, " is listening on ", path));
  Daemon daemon(loop, *socket);
  daemon.acceptAll();
  loop.run();
  return llvm::Error::success();
}

} // namespace alsp::server
