#include "server/cli/Commands.h"
#include "server/cli/Report.h"
#include "server/workspace/Config.h"
#include "server/workspace/Files.h"
#include "transforms/Passes.h"

namespace alsp::server {

using namespace ir;

namespace {

Status transform();

Subcommand lowerCommand("lower", "Print a file with its affine operations lowered", transform);
Subcommand optCommand("opt", "Print a file after the passes, which run in the order given",
                      transform);
cl::opt<std::string> inputPath(cl::Positional, cl::Required, cl::desc("FILE"),
                               cl::sub(lowerCommand), cl::sub(optCommand), cl::cat(ownFlags()));
cl::opt<std::string> output("o", cl::value_desc("FILE"), cl::init("-"), cl::desc("Write to FILE"),
                            cl::sub(lowerCommand), cl::sub(optCommand), cl::cat(ownFlags()));

std::vector<std::string> spellings;

/// The help shows a value for any flag that is not a `bool`.
template <typename Value>
std::unique_ptr<cl::Option> flagFor(const transforms::PassInfo &pass) {
  return std::make_unique<cl::list<Value>>(
      StringRef(pass.name), cl::desc(pass.summary), cl::value_desc(pass.options),
      pass.options.empty() ? cl::ValueDisallowed : cl::ValueOptional, cl::sub(optCommand),
      cl::sub(lowerCommand), cl::cat(ownFlags()), cl::callback([&](const Value &options) {
        spellings.push_back(pass.options.empty() ? pass.name.str() : say(pass.name, "=", options));
      }));
}

const auto kPassFlags = [] {
  std::vector<std::unique_ptr<cl::Option>> flags;
  for (const transforms::PassInfo &pass : transforms::allPasses())
    flags.push_back(pass.options.empty() ? flagFor<bool>(pass) : flagFor<std::string>(pass));
  return flags;
}();

Status transform() {
  SmallVector<transforms::Pass> passes;
  if (lowerCommand)
    passes.push_back({transforms::lowerAffine});
  for (const std::string &spelling : spellings)
    if (llvm::Error error = transforms::parsePass(spelling).moveInto(passes.emplace_back()))
      return complain(toString(std::move(error)));
  StringRef input = inputPath.getValue();
  Configs configs;
  const auto &[config, configError] = configs.forFile(input);
  if (!configError.empty())
    return complain(configError);
  llvm::Expected<Source> source = readSource(input);
  if (!source)
    return complain(toString(source.takeError()));

  document::Snapshot snapshot(std::move(source->text), config->options);
  transforms::Outcome outcome = transforms::runPasses(snapshot, passes);
  if (!outcome.errors.empty()) {
    FileReport report{input.str()};
    for (Diagnostic &error : outcome.errors)
      report.records.push_back(recordOf(snapshot.text(), {std::move(error)}));
    writeText(llvm::errs(), report);
    return Status::BadInput;
  }
  for (const Note &remark : outcome.remarks) {
    text::Position at = snapshot.text().positionOf(remark.range.begin, text::Encoding::CodePoints);
    llvm::errs() << printable(say(input == "-" ? "<stdin>" : input, ":", at.line + 1, ":",
                                  at.column + 1, ": remark: ", remark.message))
                 << "\n";
  }
  if (output == "-")
    llvm::outs() << outcome.printed.text;
  else if (llvm::Error error = writeFile(output, outcome.printed.text))
    return complain(toString(std::move(error)));
  return Status::Fine;
}

} // namespace
} // namespace alsp::server
