#pragma once

// Reads a file of IR dumps as the history of each symbol: which section has which version of it,
// and which pass led from one version to the next.

#include "document/Located.h"
#include "document/Snapshot.h"

#include "llvm/ADT/DenseMap.h"

#include <deque>

namespace alsp::ide {

struct DumpSection {
  enum class Kind : uint8_t { AfterPass, BeforePass, NoHeading };

  document::LocatedOp statement;
  Kind kind = Kind::NoHeading;
  /// As in "After Canonicalizer (canonicalize)".
  std::string title;
  /// The pass's flag, or its name if the heading has no flag.
  std::string pass;
  /// The pass failed, and may have left its work half done.
  bool hasFailed = false;
  /// It has the first version of all that it holds.
  bool isFirst = false;

  Range heading() const { return statement.nameRange(); }
};

/// One version of a function or a global, or of all else that a module holds.
struct DumpUnit {
  /// As in `@kernels::@blur`. For the rest of a module, it ends in `::`.
  std::string name;
  size_t section = 0;
  /// It is null for the rest of a module.
  document::LocatedOp symbol;
  SmallVector<Range, 1> ranges;
};

/// Two versions that follow each other. One is null if the symbol is new, or is gone.
struct DumpStep {
  const DumpUnit *before = nullptr;
  const DumpUnit *after = nullptr;
  /// The section that shows the result, and the one whose heading names the pass.
  size_t section = 0;
  size_t heading = 0;
  /// No heading names a pass between the two. If they differ, the dump leaves some passes out.
  bool isUnnamed = false;
  /// The passes start again here, as they do for the next chunk of a split input or the next
  /// module. So the two may be different symbols of one name.
  bool mayBeUnrelated = false;
};

class Dump {
public:
  explicit Dump(const document::Snapshot &snapshot);
  Dump(const Dump &) = delete;
  Dump &operator=(const Dump &) = delete;

  /// The version of a symbol that holds before section `end`, or else its first. It is null if
  /// there is none, or if several symbols have the name.
  document::LocatedOp findSymbol(ir::Name name, size_t end) const;
  size_t sectionAt(Offset offset) const;

  const document::Snapshot &snapshot;
  std::vector<DumpSection> sections;
  /// They are in the order of their headings.
  std::vector<DumpStep> steps;

private:
  class Reader;

  void markRestarts();

  std::deque<DumpUnit> units;
  /// The versions of each symbol that has this name, without its modules.
  llvm::DenseMap<ir::Name, SmallVector<std::vector<const DumpUnit *>, 1>> histories;
};

/// Whether any section has the heading of a pass.
bool isDump(const document::Snapshot &snapshot);

/// The symbols of one section, with those of its modules.
std::vector<DumpUnit> unitsOf(const document::LocatedOp &section);

} // namespace alsp::ide
