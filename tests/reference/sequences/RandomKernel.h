#pragma once

// Seeded functions of several loop nests that feed each other. They have imperfect nests, bounds
// that differ, steps, conditions, carried values, views, calls and structured operations.

#include <string>

namespace alsp::test {

/// Each buffer has this many elements along a dimension. Every access is within it while `%N` is at
/// most `kLargestN`.
constexpr int kKernelExtent = 16;
constexpr int kLargestN = 14;

/// The function `@kernel(%A, %B, %C, %V, %N)` of three matrices, a vector and an index, after a
/// function `@kernel_callee`. `element` is `i64` or `f64`.
std::string randomKernel(unsigned seed, const std::string &element);

} // namespace alsp::test
