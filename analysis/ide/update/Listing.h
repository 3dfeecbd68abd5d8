#pragma once

// A program as lines of text, with its functions and the names of its values and aliases. A tool's
// output may be in any dialect, or no MLIR at all, so the names are found by their spelling and by
// the braces at the ends of lines.

#include "ide/navigation/Functions.h"

#include "llvm/ADT/StringMap.h"

namespace alsp::ide {

/// `%x`, or an alias such as `#map`, with its sigil.
struct ListedName {
  Range range;
  /// Where the name first stands in its scope.
  Offset definition = 0;

  bool isDefinition() const { return range.begin == definition; }
};

class Listing {
public:
  explicit Listing(const document::Snapshot &snapshot);

  const text::Text &text() const { return source; }
  const document::Options &options() const { return readingOptions; }
  /// `range` must lie within one line.
  StringRef view(Range range) const { return *source.view(range); }
  /// The line without the blanks at its ends.
  Range line(uint32_t number) const { return trimmed(source.lineRange(number)); }
  Range trimmed(Range withinLine) const;

  /// The names that start within `range`.
  ArrayRef<ListedName> namesIn(Range range) const;
  ArrayRef<NamedFunction> functions() const { return listedFunctions; }
  const NamedFunction *functionAt(Offset offset) const;
  const NamedFunction *functionNamed(StringRef name) const;

private:
  text::Text source;
  document::Options readingOptions;
  std::vector<ListedName> names;
  std::vector<NamedFunction> listedFunctions;
  llvm::StringMap<size_t> functionsByName;
};

} // namespace alsp::ide
