#pragma once

// Joins what several files say into whole dialects.

#include "tablegen/Basics.h"

#include "llvm/ADT/STLFunctionalExtras.h"

namespace alsp::tablegen {

/// One description for each name, with its lists sorted. Files that include each other repeat
/// definitions. If two definitions of a name differ, as in the chapters of a tutorial, neither can
/// be trusted: both are left out, and the dialect is not complete.
std::vector<schema::DialectDescription> merge(std::vector<schema::DialectDescription> parts);

/// Gives a dialect that is already linked, or null.
using DialectFinder = llvm::function_ref<const schema::DialectDescription *(StringRef name)>;

/// Replaces each C++ class that the descriptions mention by the name that it has in IR. What is
/// neither in `dialects` nor in the dialect that `findOther` gives for its namespace becomes
/// unknown.
void link(std::vector<schema::DialectDescription> &dialects, DialectFinder findOther);

} // namespace alsp::tablegen
