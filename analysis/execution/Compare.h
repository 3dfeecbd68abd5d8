#pragma once

// Decides whether two versions of a function compute the same.
//
// Both are executed with indices as numbers and data as symbols, so loops, buffers and order leave
// no trace. Equal fingerprints in all that they leave behind prove them the same. Different ones
// prove nothing, so a difference is only reported once it has shown in an execution on numbers.

#include "execution/Inputs.h"
#include "execution/Stop.h"

namespace alsp::execution {

enum class Verdict : uint8_t {
  /// They have the same results and final memory, for all data and all sizes.
  Same,
  /// So they do, except that sums or products of floats are grouped or ordered differently.
  Rounding,
  /// There is no difference for the sizes or the data that the message names.
  Agrees,
  Differs,
  Unknown,
};

StringRef spellingOf(Verdict verdict);

enum class Side : uint8_t { Before, After };

struct Comparison {
  /// A place in the document of one version.
  struct Note {
    Side side = Side::Before;
    Range range;
    std::string message;
  };

  Verdict verdict = Verdict::Unknown;
  std::string message;
  std::vector<Note> notes;
};

constexpr std::chrono::seconds kDefaultComparisonTime{10};

struct CompareOptions {
  /// A choice that names no parameter is ignored.
  std::vector<SizeChoice> sizes;
  /// The steps and the memory are those of each execution. Once all executions together have taken
  /// that many steps, no further input is tried.
  Limits limits{.steps = UINT64_MAX};
};

/// Memref arguments are taken not to overlap. An input on which the first version is undefined
/// shows no difference.
Comparison compare(const Version &before, const Version &after, const CompareOptions &options);

} // namespace alsp::execution
