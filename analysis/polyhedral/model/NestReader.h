#pragma once

#include "document/Snapshot.h"
#include "document/Walk.h"
#include "polyhedral/model/Buffers.h"

namespace alsp::polyhedral {

/// Builds one nest as a walk passes its statements. It trusts no statement to be free of errors:
/// one that makes no sense is an obstacle, and the rest of the nest is still understood.
class NestReader {
public:
  NestReader(const document::Snapshot &snapshot, document::Scope &scope, Reads *reads,
             std::string doubt);

  void enter(const document::Visit &visit);
  void enterRegion(const ir::Region &region);
  void leaveRegion();
  /// Gives the nest, on leaving its first statement.
  std::optional<Nest> leave();

private:
  Statement &current() { return nest.statements[open]; }
  Place &body(size_t region) { return nest.places[current().bodies[region]]; }

  bool readLoop(const ir::Operation &op);
  bool readCountedLoop(const ir::Operation &op);
  void addVariable(const ir::Value &value, std::vector<LinearForm> lower,
                   std::vector<LinearForm> upper, int64_t step);
  bool readCondition(const ir::Operation &op);
  /// False if it may touch memory in a way that is not known.
  bool readEffects(const ir::Operation &op);
  bool readAccess(const ir::Operation &op);
  bool addWholeAccess(Access::Kind kind, const ir::Operand &memref);
  void addAccess(Access access, const ir::Operand &memref);
  bool isForeignArithmetic(const ir::Operation &op);

  const text::Text &text;
  Nest nest;
  Values values;
  Buffers buffers;
  Index open = kNone;
  Index place = 0;
};

/// A load, store or atomic update of one element or vector.
bool isAccess(const ir::Operation &op);

/// The doubt about code in a region of an operation whose control flow is not modelled.
std::string doubtWithin(const ir::Operation &owner);

} // namespace alsp::polyhedral
