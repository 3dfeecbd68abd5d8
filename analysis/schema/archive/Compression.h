#pragma once

// Shrinks the embedded dialects and files, which would otherwise be half of the binary.

#include "llvm/ADT/StringRef.h"

#include <string>

namespace alsp::schema {

std::string compress(llvm::StringRef text);

/// Takes only what `compress` made.
std::string decompress(llvm::StringRef bytes);

} // namespace alsp::schema
