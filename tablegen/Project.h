#pragma once

// Decides what a project's files amount to: which dialects are its own, which of MLIR's it replaces
// or adds to, and of which we have seen every operation.

#include "tablegen/IncludeGraph.h"
#include "tablegen/Link.h"

namespace alsp::tablegen {

/// `sources` are the files that the project names, and `readings` those of them that were read, by
/// path. The dialects are linked.
std::vector<schema::DialectDescription> assembleProject(ArrayRef<Source> sources,
                                                        const IncludeGraph &graph,
                                                        std::map<std::string, Reading> readings,
                                                        DialectFinder findBuiltIn);

} // namespace alsp::tablegen
