// The daemon only accepts connections. It forks a process for each editor, so that a crash, a leak
// or a runaway job of one session cannot reach another. It has one thread, which makes `fork` safe.

#include "ir/Wording.h"
#include "protocol/Socket.h"
#include "server/Log.h"
#include "server/Version.h"
#include "server/lsp/Serve.h"

#include <array>
#include <csignal>
#include <cstring>
#include <map>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

namespace alsp::server {

using ir::say;

namespace {

class Daemon {
public:
  /// From now on the signals that it handles wait in `signals`.
  Daemon() {
    sigemptyset(&handled);
    for (int signal : {SIGTERM, SIGINT, SIGHUP, SIGCHLD})
      sigaddset(&handled, signal);
    sigprocmask(SIG_BLOCK, &handled, nullptr);
    signals = signalfd(-1, &handled, SFD_CLOEXEC | SFD_NONBLOCK);
    std::signal(SIGCHLD, SIG_DFL);
    // A log that nobody reads any more is no reason to die.
    std::signal(SIGPIPE, SIG_IGN);
  }

  /// Returns once a signal asks it to stop, and every session has ended.
  void run(const protocol::ListeningSocket &socket) {
    // What is lacking, most likely descriptors or memory, may be back in a while.
    constexpr int kRetryInMilliseconds = 500;
    for (bool canAccept = true; !takeSignals(); canAccept = acceptAll(socket)) {
      std::array<pollfd, 2> watched{{{signals, POLLIN}, {socket.descriptor(), POLLIN}}};
      poll(watched.data(), canAccept ? 2 : 1, canAccept ? -1 : kRetryInMilliseconds);
    }
    for (const auto &[process, name] : editors)
      kill(process, SIGKILL);
    for (const auto &[process, name] : editors)
      waitpid(process, nullptr, 0);
  }

private:
  /// Returns whether one of them asks the daemon to stop.
  bool takeSignals() {
    for (signalfd_siginfo info{}; read(signals, &info, sizeof(info)) > 0;)
      if (info.ssi_signo != SIGCHLD)
        return true;
    int status = 0;
    for (pid_t process = 0; (process = waitpid(-1, &status, WNOHANG)) > 0;) {
      auto editor = editors.extract(process);
      if (editor && WIFSIGNALED(status))
        log(LogLevel::Error,
            say("the process of ", editor.mapped(), " has died: ", strsignal(WTERMSIG(status))));
      else if (editor)
        log(LogLevel::Info, editor.mapped() + " has left");
    }
    return false;
  }

  bool acceptAll(const protocol::ListeningSocket &socket) {
    while (true) {
      llvm::Expected<std::optional<int>> client = socket.accept();
      if (!client) {
        log(LogLevel::Warning, "cannot accept an editor: " + toString(client.takeError()));
        return false;
      }
      if (!*client)
        return true;
      admit(**client, socket);
      close(**client);
    }
  }

  void admit(int connection, const protocol::ListeningSocket &socket) {
    std::string name = say("editor ", ++editorCount);
    pid_t daemon = getpid();
    pid_t process = fork();
    if (process < 0)
      log(LogLevel::Error, say("cannot serve ", name, ": ", std::strerror(errno)));
    if (process > 0)
      editors[process] = name;
    if (process != 0)
      return;
    // A session ends with the daemon, even if that is killed.
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != daemon)
      std::quick_exit(1);
    close(socket.descriptor());
    close(signals);
    sigprocmask(SIG_UNBLOCK, &handled, nullptr);
    log(LogLevel::Info, say(name, " has connected, and is served by process ", getpid()));
    serveEditor(connection, connection, name);
  }

  sigset_t handled{};
  int signals;
  /// The name of the editor that each child process serves.
  std::map<pid_t, std::string> editors;
  size_t editorCount = 0;
};

} // namespace

llvm::Error serveSocket(const std::string &path) {
  Daemon daemon;
  std::unique_ptr<protocol::ListeningSocket> socket;
  if (llvm::Error error = protocol::ListeningSocket::open(path).moveInto(socket))
    return error;
  log(LogLevel::Info, say("affine-lsp ", kVersion, " is listening on ", path));
  daemon.run(*socket);
  socket.reset();
  log(LogLevel::Info, "stopped by a signal");
  std::quick_exit(0);
}

} // namespace alsp::server
