#pragma once

#include "ir/Basics.h"
#include "text/Text.h"

namespace alsp::test {

/// A change such as a user makes: to a few characters, to a line, or by a snippet of MLIR.
text::Edit randomEdit(llvm::function_ref<uint32_t()> random, const text::Text &text);

} // namespace alsp::test
