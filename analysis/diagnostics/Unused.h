#pragma once

#include "document/Snapshot.h"
#include "document/Walk.h"

namespace alsp::diagnostics {

/// What some statements define and use, as far as they cannot settle it among themselves.
struct Usage {
  /// Pure operations whose results they do not use.
  std::vector<std::pair<const ir::Operation *, Offset>> unused;
  std::vector<std::pair<const ir::Operation *, Offset>> aliases;
  /// The values from outside that they use.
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
  /// `scope` is at the piece.
  void add(const Usage &usage, document::Scope &scope, Offset shift);
  /// For a statement that is in no usage.
  void add(const document::Visit &visit);

  std::vector<ir::Diagnostic> finish(const document::Snapshot &snapshot) const;

private:
  Usage all;
  llvm::DenseSet<const ir::Value *> used;
};

} // namespace alsp::diagnostics
