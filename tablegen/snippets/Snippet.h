#pragma once

// Turns the C++ expressions in TableGen records into terms. It follows the usual operators, lambdas
// that only return, and the calls of `Vocabulary.h`. Anything else makes the nearest group in
// brackets around it unknown, and leaves the rest of the expression as it is.

#include "tablegen/Basics.h"

namespace alsp::tablegen {

/// `values` names the operation's operands and results, for which the snippet may call getters.
Term decodeCondition(StringRef cpp, ArrayRef<std::string> values = {});

/// For a snippet that yields a type, or a list of types.
Term decodeType(StringRef cpp);

} // namespace alsp::tablegen
