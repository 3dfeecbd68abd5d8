#pragma once

// Finds the pure operations and the aliases that nothing uses. A `UsageReader` summarises one
// piece, which the linter keeps between edits, and an `UnusedFinder` joins the summaries into
// hints.

#include "document/Snapshot.h"
#include "document/Walk.h"

namespace alsp::diagnostics {

/// The definitions and uses of one piece that matter to the rest of the document.
struct Usage {
  /// A statement, and how far into the piece it starts.
  using Statement = std::pair<const ir::Operation *, Offset>;

  /// The pure operations whose results the piece itself does not use.
  std::vector<Statement> unused;
  std::vector<Statement> aliases;
  /// The names of the values that it uses and that are defined outside it.
  std::vector<ir::Name> imports;
};

/// Reads the statements of one piece, which `Scope::reader` is set to.
class UsageReader {
public:
  explicit UsageReader(Offset pieceStart) : pieceStart(pieceStart) {}

  void read(const document::Visit &visit);
  Usage finish();

private:
  Offset pieceStart;
  Usage usage;
  llvm::DenseSet<const ir::Value *> used;
  llvm::DenseSet<ir::Name> imports;
};

/// Joins the usages of a document's pieces.
class UnusedFinder {
public:
  /// Adds the usage of the piece that `scope` is at.
  void add(const Usage &usage, document::Scope &scope);
  /// Adds a statement that no usage covers, such as the header of a large function.
  void add(const document::Visit &visit);

  /// It judges only the `most` unused values, and as many aliases, that are nearest to `focus`.
  std::vector<ir::Diagnostic> finish(const document::Snapshot &snapshot, Offset focus,
                                     size_t most) const;

private:
  /// Its offsets count from the start of the document.
  Usage all;
  llvm::DenseSet<const ir::Value *> used;
};

} // namespace alsp::diagnostics
