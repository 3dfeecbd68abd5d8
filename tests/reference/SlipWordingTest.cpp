// Holds the errors and fixes for seeded slips in loop headers against mlir-opt.

#include "lit/MlirErrors.h"
#include "support/RandomSlip.h"
#include "support/Support.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

#include <map>

namespace alsp::test {
namespace {

struct TheirError {
  /// Within its text, from 0.
  uint32_t line = 0;
  std::string message;
};

/// The first error of mlir-opt in each text, from one run.
std::vector<std::optional<TheirError>> firstErrorsOf(const std::vector<std::string> &texts) {
  std::string input;
  std::map<unsigned, size_t> byFirstLine;
  unsigned line = 1;
  for (auto [i, text] : llvm::enumerate(texts)) {
    byFirstLine[line] = i;
    input += text + "// -----\n";
    line += 1 + llvm::count(text, '\n');
  }
  std::string errors = Sandbox().run("mlir-opt-22 --split-input-file -o /dev/null", input).errors;
  std::vector<std::optional<TheirError>> found(texts.size());
  llvm::Regex pattern("^<stdin>:([0-9]+):[0-9]+: error: (.*)");
  for (StringRef report : llvm::split(errors, '\n')) {
    SmallVector<StringRef> parts;
    if (!pattern.match(report, &parts))
      continue;
    unsigned reported = std::stoul(parts[1].str());
    auto [firstLine, index] = *std::prev(byFirstLine.upper_bound(reported));
    if (!found[index])
      found[index] = {reported - firstLine, parts[2].str()};
  }
  return found;
}

} // namespace

TEST_CASE(
    "mlir-opt rejects a slip in the words and on the line that we give, and accepts each fix") {
  const char *wanted = std::getenv("ALSP_TEST_SEEDS");
  std::vector<std::string> slipped;
  for (unsigned seed = 0, seeds = wanted ? std::stoul(wanted) : 400; seed < seeds; ++seed)
    slipped.push_back(RandomSlip(seed).slipped);

  std::vector<std::string> fixed;
  for (auto [source, theirs] : llvm::zip(slipped, firstErrorsOf(slipped))) {
    document::Snapshot snapshot = snapshotOf(source);
    std::vector<ir::Diagnostic> ours = snapshot.diagnostics();
    INFO(say(StringRef(source).split("%n3) {\n").second, theirs ? theirs->message : ""));
    CHECK(ours.empty() == !theirs);
    if (ours.empty() || !theirs)
      continue;
    StringRef words = StringRef(ours[0].mlirMessage).split('\n').first;
    CHECK_MESSAGE((!words.empty() && StringRef(theirs->message).ends_with(words)), words.str());
    CHECK(lit::predictErrors(snapshot, ours.data())[0].line.value_or(0) == theirs->line);
    for (const ir::Fix &fix : ours[0].fixes)
      fixed.push_back(snapshot.text().apply(fix.edits).str());
  }
  CHECK(!fixed.empty());
  for (auto [source, theirs] : llvm::zip(fixed, firstErrorsOf(fixed)))
    CHECK_MESSAGE(!theirs, say(source, theirs ? theirs->message : ""));
}

} // namespace alsp::test
