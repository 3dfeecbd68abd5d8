#pragma once

// Signature help for calls and for applied maps.

#include "document/Snapshot.h"

namespace alsp::ide {

struct Signature {
  std::string label;
  /// Within the label.
  std::vector<Range> parameters;
  /// Past the last if there are too many operands.
  size_t active = 0;
};

/// The signature of the function or the map whose operands the cursor is among.
std::optional<Signature> signatureAt(const document::Snapshot &snapshot, Offset offset);

/// `@f(%a: i32, %b: f32) -> f32`, for a statement that defines a function of a known type.
std::optional<Signature> signatureOf(const ir::Operation &function);

} // namespace alsp::ide
