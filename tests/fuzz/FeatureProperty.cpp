#include "fuzz/Properties.h"
#include "fuzz/Requests.h"
#include "ide/actions/Actions.h"
#include "ide/format/Formatter.h"
#include "transforms/Pipeline.h"

#include "llvm/Support/Endian.h"

namespace alsp::test::fuzz {

using document::Snapshot;
using ir::say;

std::string features(StringRef input) {
  constexpr size_t kScriptSize = 3;
  if (input.size() <= kScriptSize)
    return {};
  StringRef script = input.take_back(kScriptSize);
  Snapshot snapshot{text::Text(input.drop_back(kScriptSize))};
  const text::Text &text = snapshot.text();
  Offset offset = llvm::support::endian::read16le(script.data()) % (text.size() + 1);
  askAround(snapshot, offset);

  Snapshot formatted(text.apply(ide::format(snapshot, wholeOf(snapshot))));
  bool isValid = !hasErrors(snapshot);
  // Indentation guides recovery, so broken text may be read otherwise once it is laid out.
  if (isValid && !ide::format(formatted, wholeOf(formatted)).empty())
    return say("formatting again changes this:\n", formatted.text().str());

  std::vector<std::pair<std::string, text::Text>> results{{"formatting", formatted.text()}};
  std::string fault;
  ide::forEachRefactoring(snapshot, offset, [&](const ide::Refactoring &each) {
    if (!each.build)
      return;
    transforms::Rewrite rewrite = each.build();
    if (StringRef(rewrite.refusal).contains("this is a bug in affine-lsp"))
      fault = say(each.title, ": ", rewrite.refusal);
    results.emplace_back(each.title, text.apply(rewrite.edits));
  });
  if (!fault.empty())
    return fault;
  const transforms::PassInfo &pass =
      transforms::allPasses()[script.bytes_end()[-1] % transforms::allPasses().size()];
  transforms::Outcome outcome = transforms::runPasses(
      snapshot, llvm::cantFail(transforms::parsePass(say(pass.name, "=", pass.options))));
  // A pass may fail on valid input only by saying that it cannot express an operation.
  for (const ir::Diagnostic &error : outcome.errors)
    if (error.code == ir::Code::InternalError || (isValid && error.code != ir::Code::CannotLower))
      return say(pass.name, " fails: ", error.message, "\n", text.str());
  // The printer does not know what names an opaque operation's text defines.
  if (outcome.errors.empty() && snapshot.diagnostics().empty())
    results.emplace_back(pass.name, text::Text(outcome.printed.text));

  if (!isValid)
    return {};
  for (const auto &[title, result] : results) {
    Snapshot changed(result);
    if (std::vector<ir::Diagnostic> errors = transforms::errorsIn(changed, wholeOf(changed));
        !errors.empty())
      return say(title, " gives an error on ", transforms::summarize(result, errors), "\n",
                 result.str());
  }
  return {};
}

} // namespace alsp::test::fuzz
