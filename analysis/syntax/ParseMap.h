#pragma once

// Parses a map, a set or a type that stands alone, as on the command line.

#include "ir/Attribute.h"
#include "ir/Context.h"
#include "ir/Diagnostic.h"
#include "syntax/AliasScope.h"

#include <variant>

namespace alsp::syntax {

/// Reads a text that is one map, with or without `affine_map<>` around it. Otherwise gives the
/// first error, whose range is in that text.
std::variant<affine::Map, ir::LocalDiagnostic> parseMap(ir::Context &context, StringRef spelling);

/// Reads a text that is one `affine_map<...>` or `affine_set<...>`. Null if it has an error.
ir::Attribute parseMapOrSet(ir::Context &context, StringRef spelling);

/// Reads a text that is one type, in which these aliases are defined. Null if it has an error.
ir::Type parseLoneType(ir::Context &context, StringRef spelling, ArrayRef<AliasBinding> aliases);

class Parser;
/// Runs a grammar on a text that stands alone. Returns whether it reported nothing.
bool parseAlone(ir::Context &context, StringRef spelling,
                llvm::function_ref<void(Parser &)> grammar);

} // namespace alsp::syntax
