#pragma once

// The entry to this layer: the registry that the parser and the checker are given.

#include "ir/Registry.h"

namespace alsp::schema {
class Catalog;
} // namespace alsp::schema

namespace alsp::dialects {

/// MLIR's own dialects, with their older spellings.
const ir::Registry &registry();

/// A project's dialects on top of those. Making it costs next to nothing.
std::shared_ptr<const ir::Registry> makeRegistry(std::shared_ptr<const schema::Catalog> project);

} // namespace alsp::dialects
