#pragma once

// Chooses the sizes at which two versions are compared, and names those that were tried.

#include "execution/Inputs.h"

namespace alsp::execution {

/// The sizes at which faults tend to show, small ones first: negative, 0, 1, all up to 20, and
/// those around each landmark and its double.
std::vector<int64_t> sizesAround(const std::set<int64_t> &landmarks);

/// Collects inputs, and describes their sizes as in "%N = -2 to 20, 31 to 33".
class TriedSizes {
public:
  void add(const Inputs &inputs);
  /// It is empty if no input had a size.
  std::string describe(ArrayRef<Parameter> parameters) const;

private:
  std::map<size_t, std::set<int64_t>> scalars;
  std::set<int64_t> dimensions;
};

} // namespace alsp::execution
