#pragma once

#include "dialects/Define.h"

namespace alsp::dialects {

/// Reads a `func.func` whose declarations needed no `private`.
void parseOldFunction(OpParser &p);

} // namespace alsp::dialects
