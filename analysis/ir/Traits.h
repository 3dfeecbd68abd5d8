#pragma once

// The traits that an operation may have, as bits.

#include <cstdint>

namespace alsp::ir {

using Traits = uint32_t;

namespace trait {

/// It has no effect and cannot trap, so its result is a valid symbol when all of its operands are.
constexpr Traits kPure = 1U << 0;
/// Whether it is pure depends on its operands' values or on its regions.
constexpr Traits kSometimesPure = 1U << 1;
/// Its result is its attribute "value".
constexpr Traits kConstant = 1U << 2;
/// Its result is a valid dimension when all of its operands are.
constexpr Traits kIndexMapping = 1U << 3;
constexpr Traits kTerminator = 1U << 4;
constexpr Traits kSymbol = 1U << 5;
/// It applies to each element, so its vectors and tensors have one shape.
constexpr Traits kElementwise = 1U << 6;

// These describe the operation's regions.
constexpr Traits kIsolatedFromAbove = 1U << 7;
/// Each index that is defined directly in its regions is a symbol.
constexpr Traits kAffineScope = 1U << 8;
constexpr Traits kSymbolTable = 1U << 9;
/// Its one block needs no terminator, and may use a value before defining it.
constexpr Traits kGraphRegion = 1U << 10;
constexpr Traits kSingleBlock = 1U << 11;
constexpr Traits kNoRegionArguments = 1U << 12;
/// Its custom form may leave out a terminator that has no operands.
constexpr Traits kImplicitTerminator = 1U << 13;
/// It is part of a pass dump, which may leave out the symbols and aliases that it uses.
constexpr Traits kExcerpt = 1U << 14;
/// It only computes its results, but it is not pure, because it may trap.
constexpr Traits kMayTrap = 1U << 15;
/// It is a symbol whose region's arguments are what its callers pass.
constexpr Traits kFunction = 1U << 16;
/// Its region holds only operations that combine the results of parallel iterations.
constexpr Traits kCombinesResults = 1U << 17;

} // namespace trait
} // namespace alsp::ir
