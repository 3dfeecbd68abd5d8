#pragma once

// New bounds for a band add up values that the old ones kept apart, as in `%limit + 1`. That
// overflows if the caller passes the largest index to mean "no limit". Past some point, though, a
// parameter makes no difference to the iterations: its bound no longer decides, or its loop is
// empty. So it can be clamped to that point before the nest.

#include "transforms/loops/Band.h"

#include <map>

namespace alsp::transforms {

class ParameterClamps {
public:
  explicit ParameterClamps(const Band &band);

  /// The range of a form in the band's variables and parameters, given the clamps so far.
  ValueRange rangeOf(const polyhedral::LinearForm &form) const;
  /// Clamps parameters until a form cannot pass the largest index, or the smallest. Returns false
  /// if that cannot be done.
  bool keepWithin(const polyhedral::LinearForm &form, bool isLargest);
  bool keepWithin(const polyhedral::LinearForm &form) {
    return keepWithin(form, /*isLargest=*/true) && keepWithin(form, /*isLargest=*/false);
  }

  /// Whether it has clamped any parameter, or one of a form.
  bool hasClamps() const;
  bool changes(const polyhedral::LinearForm &form) const;

  /// Has `inputs` spell each parameter by its clamped value. Returns false if one is no symbol.
  bool define(MapInputs &inputs);
  /// Computes those values before `loop`.
  void compute(LoopBuilder &b, Op &loop) const;

private:
  /// One entry of a bound of the band.
  struct Entry {
    size_t depth = 0;
    bool isUpper = false;
    polyhedral::LinearForm form;
  };

  struct Parameter {
    ValueRange range;
    SmallVector<Entry, 2> entries;
    bool hasFloor = false;
    bool hasCeiling = false;
  };

  /// The value of a parameter above which, or below which, nothing changes.
  std::optional<Wide> thresholdOf(polyhedral::Id id, bool isCeiling) const;

  Band band;
  /// The ranges within the innermost loop.
  ValueRanges inner;
  std::map<polyhedral::Id, Parameter> parameters;
  /// All that varies in the bounds is a sum of the band's variables.
  bool isLinear = true;
  std::vector<std::pair<ir::Name, Clamp>> clamps;
};

/// What is computed for the bound that a form which is at least zero puts on a variable.
polyhedral::LinearForm boundIn(const polyhedral::LinearForm &limit, polyhedral::Id variable);

/// A limit that others imply need not be tight. This makes `%j < %N` of `%j < %N - 1` if the
/// subtraction could overflow.
polyhedral::LinearForm loosened(const ParameterClamps &ranges, const polyhedral::LinearForm &limit,
                                polyhedral::Id variable);

} // namespace alsp::transforms
