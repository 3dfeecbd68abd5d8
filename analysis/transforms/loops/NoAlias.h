#pragma once

// Makes a premise true, by promising it in the signature of the function.

#include "document/Snapshot.h"
#include "polyhedral/Premise.h"
#include "transforms/Rewrite.h"

namespace alsp::transforms {

/// Returns the edits that give the premise's arguments the attribute `llvm.noalias`. They only
/// insert, so that the signature keeps its layout. An empty premise needs none.
Rewrite markNoAlias(const document::Snapshot &snapshot, Range function,
                    const polyhedral::Premise &premise);

} // namespace alsp::transforms
