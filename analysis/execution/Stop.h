#pragma once

// Why an execution ends before its function returns, and where.

#include "ir/Diagnostic.h"

#include <chrono>

namespace alsp::execution {

/// A moment of an execution.
struct Moment {
  /// The name of the operation that is being executed, in the document.
  Range range;
  /// The values of the loop variables, as in `%i = 3, %j = 0`.
  std::string iteration;
  /// The calls that led here, innermost first.
  std::vector<ir::Note> calls;

  /// Says ", when %i = 3", or nothing outside loops.
  std::string when() const { return iteration.empty() ? "" : ", when " + iteration; }
};

struct Stop {
  enum class Kind : uint8_t {
    /// The program has undefined behaviour, or an assertion fails.
    Fault,
    /// There is an error in its text, or an operation or a type that we cannot execute.
    Unsupported,
    StepLimit,
    MemoryLimit,
    TimeLimit,
    /// With symbolic data, a branch or an address depends on the data.
    NeedsNumbers,
  };

  Kind kind = Kind::Fault;
  std::string message;
  Moment moment;
  /// For the use of an undefined value, which one it is. A `Probe` finds where it was made.
  std::optional<uint64_t> undefined;
};

using Clock = std::chrono::steady_clock;

constexpr uint64_t kDefaultSteps = 10'000'000'000;
constexpr uint64_t kDefaultMegabytes = 1024;
constexpr size_t kMostNestedCalls = 100'000;

struct Limits {
  /// A step is about one operation on scalars.
  uint64_t steps = kDefaultSteps;
  uint64_t megabytes = kDefaultMegabytes;
  Clock::time_point deadline = Clock::time_point::max();
};

} // namespace alsp::execution
