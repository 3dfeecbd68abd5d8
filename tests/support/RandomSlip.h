#pragma once

// Seeded valid loops, each with one slip in its header. This shares no code with the product, and
// knows nothing of how slips are mended: it only shuffles tokens.

#include <cstdint>
#include <string>
#include <vector>

namespace alsp::test {

struct RandomSlip {
  explicit RandomSlip(unsigned seed);

  /// Such as "move" or "drop a wrapper".
  std::string kind;
  bool isParallel = false;
  /// Whole functions. The slip may happen to leave the second valid.
  std::string original;
  std::string slipped;
  /// The comments in the loop's header.
  std::vector<std::string> comments;
  /// The loop's first line, counted from 0.
  uint32_t line = 0;
};

} // namespace alsp::test
