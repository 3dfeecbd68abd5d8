#pragma once

// Lists the values that a statement at some position could use.

#include "document/Snapshot.h"
#include "document/Walk.h"

namespace alsp::ide {

/// A value that a statement may use.
struct VisibleValue {
  ir::Name name;
  /// The 1 of `%r#1`, if the name stands for several.
  std::optional<uint32_t> number;
  /// As they hold at that statement.
  ir::ValueFacts facts;
  bool isArgument = false;

  std::string spelling() const;
};

using UseValue = llvm::function_ref<void(const VisibleValue &)>;

/// Visits the values that are defined on every path to the current statement, nearest first.
void forEachVisibleValue(const document::Scope &scope, UseValue use);

/// Visits the values that a new statement at the end of a region of `owner` could use.
void forEachValueAtEnd(const document::Snapshot &snapshot, const document::LocatedOp &owner,
                       const document::LocatedRegion &body, UseValue use);

/// What is known of a value that the current statement names. All is unknown if it is undefined.
ir::ValueFacts factsOf(document::Scope &scope, ir::Name name, uint32_t number = 0);

} // namespace alsp::ide
