#include "server/Log.h"
#include "server/Version.h"
#include "server/cli/Commands.h"
#include "server/cli/Report.h"
#include "server/lsp/Serve.h"

#include "llvm/Support/WithColor.h"

namespace alsp::server {
namespace {

constexpr const char *kOverview =
    "a language server and checker for MLIR's affine IR\n\n"
    "  With no subcommand, it serves an editor on standard input and output.\n"
    "  Exit status: 0 if all is well, 1 for errors in the input, 2 for a wrong call or an\n"
    "  unreadable file.";

cl::opt<bool> stdio("stdio", cl::desc("Serve an editor on standard input and output (the default)"),
                    cl::cat(ownFlags()));
// VS Code's client adds this.
cl::opt<int64_t> clientProcess("clientProcessId", cl::ReallyHidden, cl::cat(ownFlags()));

Status serve();

Subcommand serveCommand("serve", "Serve many editors on a Unix socket", serve);
cl::opt<std::string> socketPath("socket", cl::Required, cl::value_desc("PATH"),
                                cl::desc("The socket to make, which only you can open"),
                                cl::sub(serveCommand), cl::cat(ownFlags()));
cl::opt<LogLevel>
    logLevel("log-level", cl::desc("What the server writes to standard error"),
             cl::init(LogLevel::Warning),
             cl::values(clEnumValN(LogLevel::Error, "error", "its own failures"),
                        clEnumValN(LogLevel::Warning, "warning", "and bad messages (the default)"),
                        clEnumValN(LogLevel::Info, "info", "and editors that come and go"),
                        clEnumValN(LogLevel::Debug, "debug", "and each message and version")),
             cl::sub(cl::SubCommand::getTopLevel()), cl::sub(serveCommand), cl::cat(ownFlags()));

Status serve() { return complain(toString(serveSocket(socketPath))); }

} // namespace

cl::OptionCategory &ownFlags() {
  static cl::OptionCategory category("Options");
  return category;
}

Status complain(StringRef message) {
  llvm::WithColor::error(llvm::errs(), "affine-lsp") << printable(message) << "\n";
  return Status::BadCall;
}

int run(int argc, const char *const *argv) {
  for (cl::SubCommand *command : cl::getRegisteredSubcommands())
    cl::HideUnrelatedOptions(ownFlags(), *command);
  cl::SetVersionPrinter([](llvm::raw_ostream &out) { out << "affine-lsp " << kVersion << "\n"; });
  if (!cl::ParseCommandLineOptions(argc, argv, kOverview, &llvm::errs()))
    return static_cast<int>(Status::BadCall);
  setLogLevel(logLevel);
  if (cl::SubCommand::getTopLevel())
    serveStdio(clientProcess);

  llvm::outs().enable_colors(llvm::outs().has_colors() && !std::getenv("NO_COLOR"));
  llvm::errs().enable_colors(llvm::errs().has_colors() && !std::getenv("NO_COLOR"));
  cl::SubCommand *chosen = *llvm::find_if(cl::getRegisteredSubcommands(),
                                          [](cl::SubCommand *each) { return bool(*each); });
  Status status = static_cast<Subcommand *>(chosen)->run();
  llvm::outs().flush();
  if (std::error_code error = llvm::outs().error()) {
    llvm::outs().clear_error();
    status = complain("cannot write the output: " + error.message());
  }
  return static_cast<int>(status);
}

} // namespace alsp::server
