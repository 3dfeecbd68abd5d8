#pragma once

// Executes two versions on one input, and looks at what they leave behind.

#include "execution/Compare.h"
#include "execution/machine/Fingerprints.h"

namespace alsp::execution {

struct Trial {
  enum class Outcome : uint8_t {
    Equal,
    /// On numbers this is a difference. With symbolic data it only says that there may be one.
    Unequal,
    /// The first version is undefined, so this input shows nothing.
    Undefined,
    NeedsNumbers,
    Unsupported,
    /// One of the two went past a limit.
    Limited,
  };

  Outcome outcome = Outcome::Equal;
  /// What was seen, unless they are equal.
  std::string message;
  std::vector<Comparison::Note> notes;
  /// They are equal as we ran them, but this keeps that from being a proof.
  std::string doubt;
  /// The second version went past a limit, long after the first would have returned.
  bool mayNotReturn = false;
  /// The second version computes a term that is poison for some data.
  bool mayHavePoison = false;
  uint64_t steps = 0;
};

/// Two compiled versions with the same type.
class Pair {
public:
  Pair(const Version &before, const Version &after, Limits limits);

  /// With symbolic data in all that `inputs` leaves open.
  Trial trySymbolic(Inputs inputs, const Fingerprints &fingerprints, bool regroupsFloats) const;
  /// An unequal outcome comes with the witness.
  Trial tryNumbers(const Inputs &inputs, uint64_t mostSteps) const;

  const Program &programOf(Side side) const { return programs[static_cast<size_t>(side)]; }
  const Version &versionOf(Side side) const { return *versions[static_cast<size_t>(side)]; }

  /// A global that may be written starts differently in the two.
  bool haveOtherFirstValues = false;
  /// Both may write the same globals, so any contents of those are an input of both.
  bool shareGlobals = true;
  /// A global whose declaration is not in the text, if there is one. It may be a constant.
  std::string undeclaredGlobal;

private:
  class Runner;
  void addGlobalsOfOther(Side side);

  std::array<const Version *, 2> versions;
  std::array<Program, 2> programs;
  Limits limits;
};

} // namespace alsp::execution
