#include "server/lsp/Serve.h"

#include "server/Version.h"
#include "server/lsp/Session.h"

#include <csignal>
#include <unistd.h>

namespace alsp::server {

void serveEditor(int input, int output, const std::string &name, int64_t editorProcess) {
  // A write to an editor that has gone is an error, and no reason to die.
  std::signal(SIGPIPE, SIG_IGN);
  try {
    protocol::EventLoop loop;
    protocol::Connection connection(loop, input, output);
    Session session(loop, connection, name);
    session.followProcess(editorProcess);
    loop.run();
    std::quick_exit(session.exitStatus());
  } catch (const std::exception &error) {
    log(LogLevel::Error, ir::say(name, ": ", error.what()));
    std::quick_exit(1);
  }
}

void serveStdio(int64_t editorProcess) {
  log(LogLevel::Info, ir::say("affine-lsp ", kVersion, " is serving standard input and output"));
  serveEditor(STDIN_FILENO, STDOUT_FILENO, "the editor", editorProcess);
}

} // namespace alsp::server
