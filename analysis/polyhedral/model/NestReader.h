#pragma once

// Translates the statements of one nest into variables, places and accesses.

#include "document/Snapshot.h"
#include "document/Walk.h"
#include "polyhedral/model/AccessReader.h"

#include <functional>

namespace alsp::polyhedral {

/// Builds one nest as a walk passes its statements. It trusts no statement to be free of errors:
/// one that makes no sense is an obstacle, and the rest of the nest is still understood.
class NestReader {
public:
  NestReader(const document::Snapshot &snapshot, document::Scope &scope, Reads *reads,
             std::string doubt);

  /// Records an operation before the nest after which the program may not go on. If it always runs
  /// before the nest and is an assertion, its condition is followed.
  void addEarlierStop(const document::LocatedOp &stop, bool alwaysRuns);
  /// If this is set, a call for which it is true is no stop.
  std::function<bool(const document::Visit &)> surelyReturns;

  /// Makes the first statement one that only holds those that follow. `leave` ends it.
  void enterOwner(const document::LocatedOp &owner);
  void enter(const document::Visit &visit);
  void enterRegion(const ir::Region &region);
  void leaveRegion();
  /// Gives the nest, on leaving its first statement.
  std::optional<Nest> leave();

private:
  Statement &current() { return nest.statements[open]; }
  Place &body(size_t region) { return nest.places[current().bodies[region]]; }

  bool readLoop(const ir::Operation &op);
  bool readCountedLoop(const ir::LoopParts &loop);
  void addVariable(const ir::Value &value, std::vector<LinearForm> lower,
                   std::vector<LinearForm> upper, int64_t step);
  bool readCondition(const ir::Operation &op);
  /// False if nothing may be moved across the statement.
  bool readEffects(const document::Visit &visit);
  void addStop(Stop stop, const ir::Operand *asserted);
  /// Records that a limit was met unless `fits`, which it returns.
  bool isWithinLimit(bool fits);

  Nest nest;
  Values values;
  AccessReader accesses;
  Index open = kNone;
  Index place = 0;
  size_t followedAssertions = 0;
};

bool runsBodyOnce(const ir::Operation &op);

/// The doubt about code in a region of an operation whose control flow is not modelled.
std::string doubtWithin(const ir::Operation &owner);

/// The nearest operation around the scope that is isolated from above, or else its section.
Range isolatedRangeAround(const document::Scope &scope);

} // namespace alsp::polyhedral
