#include "ir/Wording.h"
#include "server/Log.h"
#include "server/Version.h"
#include "server/cli/Commands.h"
#include "server/cli/Report.h"
#include "server/dialects/ChildReader.h"
#include "server/lsp/Serve.h"

#include "llvm/Support/WithColor.h"

#include <deque>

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

enum class Colouring : uint8_t { Auto, Always, Never };
Colouring colouring = Colouring::Auto;

/// LLVM has a `--color` of its own at the top level, so each subcommand gets one that hides it.
std::unique_ptr<cl::Option> colourFlagFor(cl::SubCommand &command) {
  return std::make_unique<cl::opt<Colouring, /*ExternalStorage=*/true>>(
      "color", cl::location(colouring), cl::desc("When to colour messages"), cl::ValueOptional,
      cl::values(clEnumValN(Colouring::Auto, "auto",
                            "on a terminal, unless NO_COLOR is set (the default)"),
                 clEnumValN(Colouring::Always, "always", "also in a pipe or a log"),
                 clEnumValN(Colouring::Never, "never", "not even on a terminal"),
                 clEnumValN(Colouring::Always, "", "")),
      cl::sub(command), cl::cat(ownFlags()));
}

void applyColouring() {
  for (llvm::raw_ostream *stream : {&llvm::outs(), &llvm::errs()})
    stream->enable_colors(colouring == Colouring::Auto
                              ? stream->has_colors() && !std::getenv("NO_COLOR")
                              : colouring == Colouring::Always);
  llvm::WithColor::setAutoDetectFunction(
      [](const llvm::raw_ostream &stream) { return stream.colors_enabled(); });
}

/// The error for the first flag that the subcommand lacks, if the subcommand words that itself.
std::string findUnknownFlag(ArrayRef<const char *> arguments) {
  auto commands = cl::getRegisteredSubcommands();
  auto named = llvm::find_if(commands, [&](cl::SubCommand *each) {
    return !arguments.empty() && !each->getName().empty() && each->getName() == arguments[0];
  });
  auto *command = named == commands.end() ? nullptr : static_cast<Subcommand *>(*named);
  if (!command || !command->unknownFlag)
    return {};
  for (size_t i = 1; i < arguments.size() && StringRef(arguments[i]) != "--"; ++i) {
    StringRef argument = arguments[i];
    if (!argument.starts_with("-") || argument == "-")
      continue;
    StringRef flag = argument.ltrim('-').split('=').first;
    const cl::Option *option = command->OptionsMap.lookup(flag);
    if (!option || option->getOptionHiddenFlag() == cl::ReallyHidden)
      return command->unknownFlag(flag);
    if (option->getValueExpectedFlag() == cl::ValueRequired && !argument.contains('='))
      ++i;
  }
  return {};
}

/// LLVM would take the `@main` of `--at @main` for a file of more arguments, and the `never` of
/// `--color never` for an input.
bool mustBeJoined(StringRef flag, StringRef next) {
  return flag == "--at" || flag == "-at" ||
         (flag == "--color" && llvm::is_contained({"auto", "always", "never"}, next));
}

} // namespace

cl::OptionCategory &ownFlags() {
  static cl::OptionCategory category("Options");
  return category;
}

cl::OptionCategory &passFlags() {
  static cl::OptionCategory category(
      "Passes", "A pass takes its options in quotes: --PASS=\"name=value name\"");
  return category;
}

Status complain(StringRef message) {
  llvm::WithColor::error(llvm::errs(), "affine-lsp") << printable(message) << "\n";
  return Status::BadCall;
}

int run(int argc, const char *const *argv) {
  actAsChildIfAsked(ArrayRef(argv, argc));
  std::vector<std::unique_ptr<cl::Option>> colourFlags;
  for (cl::SubCommand *command : cl::getRegisteredSubcommands()) {
    if (!command->getName().empty())
      colourFlags.push_back(colourFlagFor(*command));
    cl::HideUnrelatedOptions({&ownFlags(), &passFlags()}, *command);
  }
  // These debug LLVM's option library, and it would suggest them for a misspelt flag.
  for (StringRef name : {"print-options", "print-all-options"})
    cl::getRegisteredOptions().lookup(name)->setHiddenFlag(cl::ReallyHidden);
  if (std::string error = findUnknownFlag(ArrayRef(argv, argc).drop_front()); !error.empty()) {
    applyColouring();
    return static_cast<int>(complain(error));
  }
  cl::SetVersionPrinter([](llvm::raw_ostream &out) { out << "affine-lsp " << kVersion << "\n"; });
  std::deque<std::string> joined;
  std::vector<const char *> arguments;
  for (int i = 0; i < argc; ++i) {
    const char *flag = argv[i];
    arguments.push_back(i + 1 < argc && mustBeJoined(flag, argv[i + 1])
                            ? joined.emplace_back(ir::say(flag, "=", argv[++i])).c_str()
                            : flag);
  }
  if (!cl::ParseCommandLineOptions(static_cast<int>(arguments.size()), arguments.data(), kOverview,
                                   &llvm::errs()))
    return static_cast<int>(Status::BadCall);
  setLogLevel(logLevel);
  if (cl::SubCommand::getTopLevel())
    serveStdio(clientProcess);

  applyColouring();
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
