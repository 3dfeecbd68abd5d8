#pragma once

// Generated documents, for the benchmark and for the tests that count work.

#include "ir/Basics.h"

#include <string>

namespace alsp::test {

enum class Layout : uint8_t { ManyFunctions, OneFunction, Weights };

/// Tiled stencils, valid and free of faults, of which no two have the same constants. `Weights` has
/// a fiftieth of the lines, and 160 hexadecimal digits for each line that was asked for.
std::string kernels(Layout layout, size_t lines);

/// A document in which one thing is repeated, as would make a careless tool take quadratic time.
struct Repetition {
  const char *name;
  std::string (*make)(size_t count);
  bool hasErrors = false;
};

ArrayRef<Repetition> repetitions();

} // namespace alsp::test
