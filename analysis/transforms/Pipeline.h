#pragma once

// Runs passes on a document. Each pass changes a `Module`. The polyhedral model is read from a
// snapshot, so around a loop pass the module's changes are written into the document, which is
// verified and imported again. Source maps lead every message back to the user's text.

#include "module/Print.h"
#include "transforms/Passes.h"
#include "transforms/Rewrite.h"

namespace alsp::transforms {

struct OutputOptions {
  /// The output is the document with only the passes' changes, and so has its comments, locations
  /// and layout.
  bool keepsSource = false;
  /// If it is set, locations are printed. What has none gets its place in the file of this name.
  std::optional<std::string> fileForLocations;
  /// If it is set, a large result may be written here and left out of the outcome, which saves a
  /// copy. Nothing is written unless the whole is sound.
  llvm::raw_ostream *stream = nullptr;
};

/// Text, or the reasons why there is none.
struct Outcome {
  module::Printed printed;
  std::vector<ir::Diagnostic> errors;
  /// Why passes left things alone, in the order of the text.
  std::vector<ir::Note> remarks;
  /// The one error is in the list of passes and has no place: an `--at` names nothing.
  bool isWrongCall = false;
};

/// Runs passes on the whole document, or on the operations that a range selects: those within it,
/// or else the nearest affine operation or function around it.
Outcome runPasses(const document::Snapshot &snapshot, ArrayRef<Pass> passes,
                  std::optional<Range> selection = std::nullopt, const OutputOptions &options = {});

/// Returns the edits that lower the operation that has exactly this range.
Rewrite lowerInPlace(const document::Snapshot &snapshot, Range operation);

/// Returns the errors that touch `range`.
std::vector<ir::Diagnostic> errorsIn(const document::Snapshot &snapshot, Range range);

/// Says "line 3: ... (and 2 more)".
std::string summarize(const text::Text &text, ArrayRef<ir::Diagnostic> errors);

} // namespace alsp::transforms
