#include "server/cli/Commands.h"
#include "server/cli/Report.h"
#include "server/workspace/Config.h"
#include "server/workspace/Files.h"
#include "transforms/Passes.h"

namespace alsp::server {

using namespace ir;

Status transformFile(StringRef input, ArrayRef<const transforms::Pass *> passes, StringRef output) {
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
  if (output == "-")
    llvm::outs() << outcome.printed.text;
  else if (llvm::Error error = writeFile(output, outcome.printed.text))
    return complain(toString(std::move(error)));
  return Status::Fine;
}

} // namespace alsp::server
