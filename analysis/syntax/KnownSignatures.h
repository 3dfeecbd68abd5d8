#pragma once

// Remembers the operations whose structure was found to be sound. The conditions of a definition
// from TableGen are interpreted, and a large file has the same operation on the same types again
// and again.

#include "affine/NodeSet.h"
#include "ir/Diagnostic.h"
#include "ir/OpDefinition.h"

namespace alsp::syntax {

/// The threads of one parse share it.
class KnownSignatures {
public:
  /// Does what `ir::checkStructure` does, with the `reports` that `reporter` adds to.
  bool checkStructure(ir::Context &context, ir::Reporter &reporter,
                      const std::vector<ir::LocalDiagnostic> &reports, ir::Operation &op);

private:
  struct Signature {
    /// All that the check reads of an operation.
    ArrayRef<uintptr_t> key;
    /// The types of the operands and then of the results, with those that the check filled in.
    ArrayRef<ir::Type> types;
    uint32_t hash;
  };

  affine::NodeSet<Signature> sound;
  std::atomic<size_t> count = 0;
};

} // namespace alsp::syntax
