#pragma once

// Finds the pure operations and the aliases that nothing uses. A `UsageReader` summarises one
// piece, which the linter keeps between edits, and an `UnusedFinder` joins the summaries into
// hints.

#include "document/Snapshot.h"
#include "document/Walk.h"

namespace alsp::diagnostics {

/// The definitions and uses of one piece that matter to the rest of the document.
struct Usage {
  /// The pure operations whose results the piece itself does not use.
  std::vector<std::pair<const ir::Operation *, Offset>> unused;
  std::vector<std::pair<const ir::Operation *, Offset>> aliases;
  /// The names of the values that it uses and that are defined outside it.
  std::vector<ir::Name> imports;
};

/// Reads the statements of one piece, which `Scope::reader` is set to. Each statement is kept with
/// its shift to the coordinates of that piece.
class UsageReader {
public:
  explicit UsageReader(Offset shift) : shift(shift) {}

  void read(const document::Visit &visit);
  Usage finish();

private:
  Offset shift;
  Usage usage;
  llvm::DenseSet<const ir::Value *> used;
  llvm::DenseSet<ir::Name> imports;
};

/// Joins the usages of a document's pieces.
class UnusedFinder {
public:
  /// Adds the usage of the piece that `scope` is at.
  void add(const Usage &usage, document::Scope &scope, Offset shift);
  /// Adds a statement that no usage covers, such as the header of a large function.
  void add(const document::Visit &visit);

  std::vector<ir::Diagnostic> finish(const document::Snapshot &snapshot) const;

private:
  Usage all;
  llvm::DenseSet<const ir::Value *> used;
};

} // namespace alsp::diagnostics
