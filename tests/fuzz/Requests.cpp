#include "fuzz/Requests.h"

#include "diagnostics/Lints.h"
#include "ide/actions/Actions.h"
#include "ide/completion/Completion.h"
#include "ide/completion/Signatures.h"
#include "ide/decorations/Colours.h"
#include "ide/decorations/InlayHints.h"
#include "ide/hover/Hover.h"
#include "ide/navigation/Navigation.h"
#include "ide/navigation/Outline.h"
#include "ide/navigation/Rename.h"
#include "ide/navigation/Selection.h"
#include "ide/plot/Plot.h"
#include "transforms/Pipeline.h"

#include "llvm/Support/xxhash.h"

namespace alsp::test::fuzz {

using document::Snapshot;

Offset somePlaceIn(const text::Text &text) {
  return llvm::xxh3_64bits(text.str()) % (text.size() + 1);
}

void askAround(const Snapshot &snapshot, Offset offset) {
  diagnostics::Linter().lint(snapshot);
  ide::outline(snapshot);
  ide::inlayHints(snapshot, wholeOf(snapshot));
  ide::forEachSemanticToken(snapshot, wholeOf(snapshot), [](const ide::SemanticToken &) {});
  ide::hover(snapshot, offset);
  ide::complete(snapshot, offset);
  ide::signatureAt(snapshot, offset);
  ide::highlightsAt(snapshot, offset);
  ide::selectionsAt(snapshot, offset);
  ide::quickFixes(snapshot, diagnostics::review(snapshot), wholeOf(snapshot));
  llvm::consumeError(ide::rename(snapshot, offset, "other").takeError());
  llvm::consumeError(ide::plot(snapshot, offset).takeError());
}

bool hasErrors(const Snapshot &snapshot) {
  return !transforms::errorsIn(snapshot, wholeOf(snapshot)).empty();
}

} // namespace alsp::test::fuzz
