#include "server/Version.h"
#include "server/cli/Commands.h"
#include "server/cli/Report.h"
#include "server/lsp/Session.h"
#include "transforms/Passes.h"

#include "llvm/Support/CommandLine.h"
#include "llvm/Support/WithColor.h"

namespace alsp::server {
namespace {

namespace cl = llvm::cl;

constexpr const char *kOverview =
    "a language server and checker for MLIR's affine IR\n\n"
    "  With no subcommand, it serves an editor on standard input and output.\n"
    "  Exit status: 0 if all is well, 1 for errors in the input, 2 for a wrong call or an\n"
    "  unreadable file.";

cl::OptionCategory category("Options");
cl::opt<bool> stdio("stdio", cl::desc("Serve an editor on standard input and output (the default)"),
                    cl::cat(category));
// VS Code's client adds this.
cl::opt<std::string> clientProcess("clientProcessId", cl::ReallyHidden, cl::cat(category));

cl::SubCommand checkCommand("check",
                            "Report the mistakes in files, or in the .mlir files below folders");
cl::list<std::string> checkPaths(cl::Positional, cl::OneOrMore, cl::desc("PATH..."),
                                 cl::sub(checkCommand), cl::cat(category));
cl::opt<Format>
    format("format", cl::desc("How to write the diagnostics"), cl::init(Format::Text),
           cl::values(clEnumValN(Format::Text, "text", "with source lines (the default)"),
                      clEnumValN(Format::Json, "json", "one JSON object"),
                      clEnumValN(Format::Sarif, "sarif", "SARIF 2.1.0, for code scanning"),
                      clEnumValN(Format::Github, "github", "GitHub workflow commands")),
           cl::sub(checkCommand), cl::cat(category));
cl::opt<bool>
    noLints("no-lints",
            cl::desc("Only parse and verify; there are no lints yet, so this changes nothing"),
            cl::sub(checkCommand), cl::cat(category));
cl::opt<bool> warningsAsErrors("warnings-as-errors", cl::desc("Report each warning as an error"),
                               cl::sub(checkCommand), cl::cat(category));
cl::opt<bool> verifyDiagnostics(
    "verify-diagnostics",
    cl::desc("Also fail on an expected-error comment, or the like, that is not met"),
    cl::sub(checkCommand), cl::cat(category));
cl::opt<bool> fix("fix", cl::desc("Apply the safe fixes, and report what is left"),
                  cl::sub(checkCommand), cl::cat(category));
cl::opt<unsigned> jobs("j", cl::Prefix, cl::value_desc("N"),
                       cl::desc("Check N files at once (default: one for each core)"),
                       cl::sub(checkCommand), cl::cat(category));

cl::SubCommand lowerCommand("lower", "Print a file with its affine operations lowered");
cl::SubCommand optCommand("opt", "Print a file after the passes, which run in the order given");
cl::opt<std::string> input(cl::Positional, cl::Required, cl::desc("FILE"), cl::sub(lowerCommand),
                           cl::sub(optCommand), cl::cat(category));
cl::opt<std::string> output("o", cl::value_desc("FILE"), cl::init("-"), cl::desc("Write to FILE"),
                            cl::sub(lowerCommand), cl::sub(optCommand), cl::cat(category));

cl::SubCommand mapCommand("map",
                          "Describe, simplify, compose, invert, join or evaluate affine maps");
cl::opt<std::string> mapVerb(cl::Positional, cl::Required,
                             cl::desc("info|simplify|compose|inverse|concat|eval"),
                             cl::sub(mapCommand), cl::cat(category));
// What follows the verb is not read as options, so a number may be negative.
cl::list<std::string> mapWords(cl::ConsumeAfter, cl::desc("MAP... [NUMBER...]"),
                               cl::sub(mapCommand), cl::cat(category));

cl::SubCommand explainCommand("explain", "Say what a diagnostic code means, with an example");
cl::opt<std::string> code(cl::Positional, cl::Required, cl::desc("CODE"), cl::sub(explainCommand),
                          cl::cat(category));

using Pipeline = SmallVector<const transforms::Pass *>;

Status runSubcommand(Pipeline passes) {
  if (checkCommand)
    return check({{checkPaths.begin(), checkPaths.end()},
                  format,
                  warningsAsErrors,
                  verifyDiagnostics,
                  fix,
                  jobs});
  if (mapCommand)
    return calculateMap(mapVerb.getValue(), mapWords);
  if (explainCommand)
    return explain(code.getValue());
  if (lowerCommand)
    passes.insert(passes.begin(), transforms::findPass("lower-affine"));
  return transformFile(input.getValue(), passes, output.getValue());
}

} // namespace

Status complain(StringRef message) {
  llvm::WithColor::error(llvm::errs(), "affine-lsp") << printable(message) << "\n";
  return Status::BadCall;
}

int run(int argc, const char *const *argv) {
  Pipeline passes;
  std::vector<std::unique_ptr<cl::opt<bool>>> passFlags;
  for (const transforms::Pass &pass : transforms::allPasses())
    passFlags.push_back(std::make_unique<cl::opt<bool>>(
        StringRef(pass.name), cl::desc(pass.summary), cl::ValueDisallowed, cl::sub(optCommand),
        cl::sub(lowerCommand), cl::cat(category),
        cl::callback([&](const bool &) { passes.push_back(&pass); })));
  for (cl::SubCommand *command : cl::getRegisteredSubcommands())
    cl::HideUnrelatedOptions(category, *command);
  cl::SetVersionPrinter([](llvm::raw_ostream &out) { out << "affine-lsp " << kVersion << "\n"; });
  if (!cl::ParseCommandLineOptions(argc, argv, kOverview, &llvm::errs()))
    return static_cast<int>(Status::BadCall);
  if (cl::SubCommand::getTopLevel())
    return serveStdio();

  llvm::outs().enable_colors(llvm::outs().has_colors() && !std::getenv("NO_COLOR"));
  llvm::errs().enable_colors(llvm::errs().has_colors() && !std::getenv("NO_COLOR"));
  Status status = runSubcommand(passes);
  llvm::outs().flush();
  if (std::error_code error = llvm::outs().error()) {
    llvm::outs().clear_error();
    status = complain("cannot write the output: " + error.message());
  }
  return static_cast<int>(status);
}

} // namespace alsp::server
