#pragma once

// The functions of the math dialect that the host's C library computes, as compiled programs do.

#include "dialects/evaluate/Primitive.h"

namespace alsp::dialects {

/// The `detail` of `Primitive::Library` for an operation of math, named without its dialect.
std::optional<uint16_t> findLibraryFunction(StringRef name);

/// A format that is narrower than f32 is computed in f32, and then rounded.
Evaluated callLibraryFunction(uint16_t number, Format format, ArrayRef<llvm::APInt> operands);

} // namespace alsp::dialects
