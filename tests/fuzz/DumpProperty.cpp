#include "fuzz/Properties.h"
#include "fuzz/Requests.h"
#include "ide/dumps/Comparisons.h"
#include "ide/dumps/PassChanges.h"

#include "llvm/ADT/STLExtras.h"

namespace alsp::test::fuzz {
namespace {

using document::Snapshot;
using ir::say;

std::vector<ide::FunctionComparison> compareBriefly(const ide::Dump &dump) {
  return ide::comparePasses(dump, {.steps = 5'000, .megabytes = 4});
}

std::string faultInChanges(const ide::Dump &dump) {
  std::vector<std::optional<ide::ChangeSize>> sizes = ide::changeSizesOf(dump);
  std::optional<size_t> lastChange;
  for (auto [section, size] : llvm::enumerate(sizes)) {
    std::string listed = size.value_or(ide::ChangeSize()).describe();
    std::string shown = ide::changesOf(dump, section).value_or(ide::PassChanges()).size.describe();
    if (listed != shown)
      return say("section ", section, " is listed with ", listed, ", but its diff has ", shown);
    if (ide::nextChange(dump, section, /*isBackwards=*/true) != lastChange)
      return say("the change before section ", section, " is not the one that is listed");
    if (size && !size->isEmpty())
      lastChange = section;
  }
  return {};
}

std::string faultInRepeating(const Snapshot &snapshot) {
  std::vector<Range> sections = snapshot.sections();
  if (sections.size() < 2)
    return {};
  std::string last = snapshot.text().slice(sections.back());
  std::string once = say("// -----// IR Dump After Idle (idle) //----- //\n",
                         StringRef(last).split('\n').second, "\n");
  Snapshot twice{text::Text(once + once)};
  if (hasErrors(twice) ||
      twice.sections().size() != Snapshot(text::Text(once)).sections().size() + 1)
    return {};
  ide::Dump dump(twice);
  if (ide::nextChange(dump, 0, /*isBackwards=*/false))
    return "a repeated section has a change:\n" + once;
  for (const ide::FunctionComparison &each : compareBriefly(dump))
    if (each.verdict == execution::Verdict::Differs)
      return say("a repeated section differs: ", each.message, "\n", once);
  return {};
}

} // namespace

std::string dumps(StringRef input) {
  Snapshot snapshot(text::Text(input), {.pieceSize = 64});
  if (std::string fault = faultInDiagnostics(snapshot); !fault.empty())
    return fault;
  askAround(snapshot, somePlaceIn(snapshot.text()));
  ide::Dump dump(snapshot);
  if (std::string fault = faultInChanges(dump); !fault.empty())
    return fault;
  for (const ide::FunctionComparison &each : compareBriefly(dump))
    for (const execution::Comparison::Note &note : each.notes)
      if (note.range.begin > note.range.end || note.range.end > snapshot.text().size())
        return say("`", note.message, "` has the range ", note.range.begin, "-", note.range.end);
  return faultInRepeating(snapshot);
}

} // namespace alsp::test::fuzz
