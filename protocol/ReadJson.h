#pragma once

// Parses the JSON of a message, within limits on its depth and size.

#include "protocol/Rpc.h"

namespace alsp::protocol {

/// Copying and printing JSON recurse.
constexpr int kMaxJsonDepth = 200;
/// A value takes many times its text in memory.
constexpr size_t kMaxJsonValues = 10'000'000;

/// Parses a message. Throws a `ParseError` if it is no JSON, or has too many values. In a string
/// value, bytes that are no UTF-8 are kept, and a lone surrogate becomes U+FFFD.
Json readJson(std::string text);

bool isTooDeep(const Json &value, int room = kMaxJsonDepth);

} // namespace alsp::protocol
