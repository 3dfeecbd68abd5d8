#pragma once

// What other code needs to know about `func.func`.

#include "dialects/Define.h"

namespace alsp::dialects {

/// `@name`, as the attribute "sym_name".
void parseSymbolName(OpParser &p);
/// `(` arguments `)` (`->` results)?. Returns the arguments, if they have names.
SmallVector<Value> parseSignature(OpParser &p, bool allowsEllipsis = false);
/// visibility? `@name` signature (`attributes` dictionary)? region?. With `needsBody`, only a
/// function that is not public may lack the region.
void parseFunction(OpParser &p, bool needsBody);
/// Reads a `func.func` whose declarations needed no `private`.
void parseOldFunction(OpParser &p);

/// Whether every call of the function stands in its own symbol table.
bool isPrivateFunction(const Operation &function);
/// Whether the signature promises that nothing else leads to the memory of this argument.
bool isNoAlias(const Operation &function, size_t argument);

} // namespace alsp::dialects
