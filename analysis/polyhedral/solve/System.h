#pragma once

// Gathers the constraints of one question, before they become a `Set`.

#include "polyhedral/model/Nest.h"

namespace alsp::polyhedral {

/// Two iterations of one run of a loop.
struct Pairing {
  /// The loop's variable, which is larger in the second.
  Id carrier = kNone;

  /// The form in the second iteration. What is defined outside the loop is shared.
  LinearForm second(const Nest &nest, const LinearForm &form) const;
};

/// Constraints on some variables of a nest, with the definitions of all that they mention.
class System {
public:
  explicit System(const Nest &nest, Pairing pairing = {}) : nest(nest), pairing(pairing) {}

  /// Has it define no loop variable, and nothing from outside the loop of `outermost`.
  System &leaveOpen(Id outermost);
  /// Requires that the place runs.
  System &enter(Index place, bool inSecond = false);
  /// Requires that the access touches something where its place runs.
  System &requireLanes(const Access &access, bool inSecond = false);
  System &enter(const Access &access) { return enter(nest.placeOf(access)).requireLanes(access); }
  System &require(Clause clause);
  System &mention(const LinearForm &form);

  ArrayRef<Clause> clauses() const { return all; }
  /// The variables that are chosen freely come first, then those of the first iteration, then those
  /// of the second.
  SmallVector<Id, 16> ids() const;
  /// Set if it may have solutions that the program lacks, to say why.
  const std::string &doubt() const { return reason; }
  /// Why a place that it entered may not run, if the cause is outside the nest.
  const std::string &outerDoubt() const { return nest.places[0].doubt; }
  /// Roughly how many times longer one of isl's operations takes on it than on a plain system.
  unsigned weight() const;
  bool isTooLarge() const;

private:
  void define(Id id);
  bool hasTooManyIds() const;

  const Nest &nest;
  Pairing pairing;
  std::vector<Clause> all;
  SmallVector<Id, 16> known;
  unsigned raggedBits = 0;
  std::string reason;
  std::optional<unsigned> openDepth;
};

/// The parameters behind a form, and the loop variables, outermost first.
SmallVector<Id> namedCausesOf(const Nest &nest, ArrayRef<LinearForm> forms);

} // namespace alsp::polyhedral
