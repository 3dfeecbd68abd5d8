#pragma once

// Renames a value, a block, a symbol, an alias or a variable of FileCheck, unless that would change
// what any name means.

#include "document/Snapshot.h"

#include "llvm/Support/Error.h"

namespace alsp::ide {

struct Renameable {
  Range range;
  /// The name includes its sigil.
  std::string name;
};

/// The name at `offset`, or why it cannot be renamed.
llvm::Expected<Renameable> prepareRename(const document::Snapshot &snapshot, Offset offset);

/// The edits, or why the name is invalid or clashes. `newName` may leave out the sigil.
llvm::Expected<std::vector<text::Edit>> rename(const document::Snapshot &snapshot, Offset offset,
                                               StringRef newName);

} // namespace alsp::ide
