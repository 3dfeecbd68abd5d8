#pragma once

// The entry to this layer: it parses a text, or parses it again after an edit.

#include "ir/Registry.h"
#include "syntax/Piece.h"
#include "text/Text.h"

namespace alsp::syntax {

/// How deeply regions may nest.
constexpr unsigned kMaxRegionDepth = 500;

/// The traits that a project declares for its own operations, by name.
using DeclaredTraits = llvm::StringMap<ir::Traits>;

struct ParseOptions {
  const ir::Registry *registry = nullptr;
  std::shared_ptr<const DeclaredTraits> declaredTraits;
  /// The bytes of text in a piece, roughly. No result depends on it.
  Offset pieceSize = 0;
};

/// A parsed file. Its statements are its sections.
struct Tree {
  std::vector<Slot> slots;
  /// The work that this parse did not get from the one before it.
  size_t parsedStatements = 0;
  size_t parsedPieces = 0;
};

Tree parse(const text::Text &text, ir::Context &context, const ParseOptions &options);

/// Gives what `parse` would, sharing the pieces of `previous` that `damage` leaves whole. The
/// context and the options must be those of `previous`.
Tree reparse(const text::Text &text, ir::Context &context, const ParseOptions &options,
             const Tree &previous, text::Damage damage);

} // namespace alsp::syntax
