#pragma once

// Copies statements of a snapshot into a module.

#include "module/Module.h"

namespace alsp::module {

/// How much `import` reads outside its range.
enum class Surroundings : uint8_t {
  /// It reads nothing. That is enough to decide on a change, or to change whole functions.
  Skip,
  /// It finds the section's aliases, the function's names, and the uses of the imported results.
  Read,
};

/// Copies the outermost statements that lie within `range`. There must be no error in them.
void import(Module &module, Range range, Surroundings surroundings = Surroundings::Read);

/// Copies the whole document, with an empty opaque operation in place of each run of statements in
/// `leftOut`. Those are in order, and share no value with the rest.
void importAllBut(Module &module, ArrayRef<Range> leftOut);

/// The function around `range`, whose names a new value must avoid; or else the whole text.
Range nameScopeAround(const document::Snapshot &snapshot, Range range);

} // namespace alsp::module
