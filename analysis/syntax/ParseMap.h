#pragma once

#include "ir/Context.h"
#include "ir/Diagnostic.h"

#include <variant>

namespace alsp::syntax {

/// Reads a text that is one map, with or without `affine_map<>` around it. Otherwise gives the
/// first error, whose range is in that text.
std::variant<affine::Map, ir::Diagnostic> parseMap(ir::Context &context, StringRef spelling);

} // namespace alsp::syntax
