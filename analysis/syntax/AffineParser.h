#pragma once

// Reads affine expressions, maps and sets.

#include "syntax/Parser.h"

namespace alsp::syntax {

/// Reads a dimension or symbol at the current token. Null, with no token taken, if there is none.
using InputParser = llvm::function_ref<affine::Expr()>;

/// `endInMlir` is what MLIR says if the expression is followed by something that cannot end it.
affine::Expr parseAffineExpr(Parser &parser, InputParser input, StringRef endInMlir);

/// `affine_map<...>` or `affine_set<...>`.
ir::Attribute parseMapOrSet(Parser &parser);

/// `(` dimensions `)` (`[` symbols `]`)? `->` `(` results `)`
affine::Map parseBareMap(Parser &parser);

} // namespace alsp::syntax
