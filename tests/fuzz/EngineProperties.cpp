#include "diagnostics/Lints.h"
#include "diagnostics/Review.h"
#include "fuzz/Comparison.h"
#include "fuzz/Properties.h"
#include "fuzz/RandomEdit.h"
#include "fuzz/Requests.h"

#include "llvm/Support/Endian.h"

namespace alsp::test::fuzz {
namespace {

using document::Snapshot;

Snapshot inOnePiece(const Snapshot &snapshot) {
  document::Options options = snapshot.options();
  options.pieceSize = 1U << 24;
  return Snapshot(snapshot.text(), options);
}

std::vector<Range> rangesOf(const ir::Diagnostic &diagnostic) {
  std::vector<Range> ranges{diagnostic.range};
  for (const ir::Note &note : diagnostic.notes)
    ranges.push_back(note.range);
  for (const ir::Fix &fix : diagnostic.fixes)
    for (const text::Edit &edit : fix.edits)
      ranges.push_back(edit.range);
  return ranges;
}

/// Compares a snapshot, and what `linter` finds in it, with a fresh reading of its text.
std::string differenceFromFresh(const Snapshot &snapshot, diagnostics::Linter &linter) {
  Snapshot fresh = inOnePiece(snapshot);
  std::string difference = differenceBetween(snapshot, fresh);
  return difference.empty() ? differenceBetween(linter.lint(snapshot).diagnostics,
                                                diagnostics::Linter().lint(fresh).diagnostics)
                            : difference;
}

} // namespace

std::string faultInDiagnostics(const Snapshot &snapshot) {
  diagnostics::Linter linter;
  for (const diagnostics::Problem &problem : diagnostics::review(
           snapshot, {.verifiesExpectations = true}, linter.lint(snapshot).diagnostics))
    for (Range range : rangesOf(problem))
      if (range.begin > range.end || range.end > snapshot.text().size())
        return ir::say("`", problem.message, "` has the range ", range.begin, "-", range.end);
  return differenceFromFresh(snapshot, linter);
}

std::string checker(StringRef input) {
  return faultInDiagnostics(Snapshot(text::Text(input), {.pieceSize = 8U << (input.size() % 4)}));
}

std::string edits(StringRef input) {
  constexpr size_t kScriptSize = 48;
  if (input.size() < kScriptSize)
    return {};
  StringRef script = input.take_back(kScriptSize);
  auto choose = [&]() -> uint32_t {
    uint32_t choice = script.empty() ? 0 : llvm::support::endian::read16le(script.data());
    script = script.substr(2);
    return choice;
  };
  text::Text original(input.drop_back(kScriptSize));
  Snapshot snapshot(original, {.pieceSize = 8U << (choose() % 6)});
  diagnostics::Linter linter;
  linter.lint(snapshot);
  for (bool isLast = false; !isLast;) {
    isLast = script.empty();
    text::Text next =
        isLast ? original : snapshot.text().apply(randomEdit(choose, snapshot.text()));
    Snapshot updated = snapshot.update(next);
    if (std::string difference = differenceFromFresh(updated, linter); !difference.empty())
      return ir::say(difference, "\n--- from ---\n", snapshot.text().str(), "\n--- to ---\n",
                     next.str());
    snapshot = std::move(updated);
  }
  return {};
}

} // namespace alsp::test::fuzz
