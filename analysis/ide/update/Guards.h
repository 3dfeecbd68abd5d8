#pragma once

// A `-NOT` guards the output between the matches of its neighbours. An update that moved a
// neighbour, or pointed it at the forbidden text, would disarm the `-NOT` without changing it.

#include "ide/update/MatchedCall.h"

namespace alsp::ide {

/// The `-NOT` directives among those from `first` through `last`, or that these bound.
SmallVector<const lit::Directive *> guardsAround(ArrayRef<lit::Directive> directives, size_t first,
                                                 size_t last);

/// The run of `-NOT` directives that ends just before `next`.
ArrayRef<lit::Directive> guardsBefore(ArrayRef<lit::Directive> directives, size_t next);

/// Whether the line has what the `-NOT` forbids. Runs FileCheck.
bool forbids(const lit::Directive &guard, const VariableValues &values, StringRef line);

} // namespace alsp::ide
