#pragma once

// Which types the lanes of a vector can have.

#include "ir/Type.h"

namespace alsp::dialects {

inline bool isVectorElement(ir::Type type) {
  return type.isIndex() || type.isInteger() || type.isFloat();
}

} // namespace alsp::dialects
