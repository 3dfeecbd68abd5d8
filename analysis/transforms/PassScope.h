#pragma once

// Where a pass works: in the selected part of a document, and there at what `--at` names.

#include "ir/Basics.h"

#include "llvm/Support/Error.h"

#include <string>
#include <vector>

namespace alsp::document {
class Snapshot;
} // namespace alsp::document

namespace alsp::transforms {

/// The argument of `--at`.
struct Where {
  enum class Kind : uint8_t { Everywhere, Line, Variable, Function };

  Kind kind = Kind::Everywhere;
  /// As the user wrote it, with any `%` or `@`.
  std::string spelling;
  /// It counts from 1, in the user's input.
  uint32_t line = 0;

  static llvm::Expected<Where> parse(StringRef text);
  /// The error for when it names nothing.
  std::string whyUnmatched() const;
};

struct PassScope {
  /// What the module has imported.
  Range range;
  /// The functions, loops or structured operations that the pass is limited to, in the order of the
  /// text. None is within another.
  std::vector<Range> roots;
  /// Whether those are loops or structured operations.
  bool areOperations = false;
  /// How many bytes the passes may still add by copying the bodies of loops.
  size_t growthLeft = 0;

  /// Whether the operation with this range is one of the roots, or within one.
  bool covers(Range op) const;
  /// Whether `--at` named the very operations at which to start.
  bool namesOperations() const { return areOperations; }
  bool isNamed(Range op) const;
};

/// Finds what `where` names within a range. `lineOf` gives the line of the input from which the
/// text at an offset came.
PassScope findScope(const document::Snapshot &snapshot, Range range, const Where &where,
                    llvm::function_ref<uint32_t(Offset)> lineOf);

} // namespace alsp::transforms
