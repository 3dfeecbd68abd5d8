#pragma once

// A nest is first read alone. Before a witness is shown, it is read again with what runs before it,
// since an assertion or a call there, or the calls of its function, may keep the program from
// reaching the witness.

#include "document/Snapshot.h"
#include "polyhedral/model/Nest.h"

namespace alsp::polyhedral {

/// Reads the nests that start at `starts`, which are in order and all in `function`. It costs as
/// much as the function up to the last of them, and the functions that it calls.
void forEachNestInContext(const document::Snapshot &snapshot, Range function,
                          ArrayRef<Offset> starts, llvm::function_ref<void(Nest)> visit,
                          Offset largest);

/// Whether the program may not go on after the operation, as far as it shows by itself.
bool mayStop(const ir::Operation &op);

struct Enclosure {
  /// This is `Nest::function`.
  Range function;
  /// Its calls may limit its arguments.
  bool isPrivate = false;
};

Enclosure enclosureOf(const document::Snapshot &snapshot, Range nest);

} // namespace alsp::polyhedral
