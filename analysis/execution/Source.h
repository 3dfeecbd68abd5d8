#pragma once

// Says which function to execute, and where its callees and globals are. `run` and `compare` both
// start from a `Version`.

#include "document/Located.h"
#include "document/Snapshot.h"

#include <functional>

namespace alsp::execution {

/// A document with its errors, which keep a function from being executed.
class Source {
public:
  explicit Source(const document::Snapshot &snapshot);

  /// Returns the first error within `range`, or null.
  const ir::Diagnostic *errorIn(Range range) const;
  /// Says "line 3".
  std::string lineOf(Range range) const;

  const document::Snapshot &snapshot;

private:
  std::vector<ir::Diagnostic> errors;
};

/// One version of a function.
struct Version {
  const Source *source = nullptr;
  document::LocatedOp function;
  /// A dump has a function's callees and globals in other sections. This is asked first, if it is
  /// set.
  std::function<document::LocatedOp(ir::Name)> findInDump;

  /// Looks up `@path[0]::@path[1]...` as the symbol `user` sees it. The result is null if there is
  /// no such symbol.
  document::LocatedOp lookUp(const document::LocatedOp &user, ArrayRef<ir::Name> path) const;
  document::LocatedOp lookUp(const document::LocatedOp &user, ir::Attribute symbol) const;
};

struct Parameter {
  std::string name;
  ir::Type type;
};

/// The arguments of a function that has a body.
std::vector<Parameter> parametersOf(const document::LocatedOp &function);

} // namespace alsp::execution
