#pragma once

// Shrinks the text of MLIR's files, which would otherwise be a third of the binary.

#include "tablegen/Basics.h"

namespace alsp::tablegen {

std::string compress(StringRef text);

/// Takes only what `compress` made.
std::string decompress(StringRef bytes);

} // namespace alsp::tablegen
