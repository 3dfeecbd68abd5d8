#pragma once

// Visits the statements of a checked document together with what is known of their values.

#include "document/Resolver.h"

namespace alsp::document {

/// A statement, with what checking knows of it. The lists are valid until the next call.
struct Visit : LocatedOp {
  ArrayRef<Binding> operands;
  ArrayRef<ir::ValueFacts> results;
  /// Looks up other names as the statement sees them.
  Scope &scope;
};

/// Is told of statements in the order of the text, sections included.
class Visitor {
public:
  virtual ~Visitor() = default;
  virtual void enter(const Visit &visit) = 0;
  virtual void enterRegion(const ir::Region &, ArrayRef<ir::ValueFacts> /*arguments*/) {}
  virtual void leaveRegion() {}
  virtual void leave(const ir::Operation &) {}
  /// Is asked before the statements of each piece, with the scope at its start. False skips the
  /// piece. While `checked` is the same pointer, so are its text and the facts of its imports.
  virtual bool enterPiece(const CheckedSlot &, Scope &) { return true; }
  virtual void leavePiece() {}
  /// Is asked before each piece and each statement, with its range in the document. False skips it.
  virtual bool wants(Range) { return true; }
};

/// Visits the statements that touch `range`, at a cost that depends on them alone.
void walk(const text::Text &text, ir::Context &context, const CheckedRegion &file, Range range,
          Visitor &visitor);

/// Calls `use` with what checking knows at the statement.
void inspect(const Snapshot &snapshot, const LocatedOp &statement,
             llvm::function_ref<void(const Visit &)> use);

/// Calls `use` with each statement that touches `window`, outer ones first.
void inspectAll(const Snapshot &snapshot, Range window,
                llvm::function_ref<void(const Visit &)> use);

} // namespace alsp::document
