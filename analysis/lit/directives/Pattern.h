#pragma once

// Splits the pattern of a directive into its text, its `{{regular expressions}}` and its
// `[[VARIABLES]]`, and says why FileCheck would reject it. Nothing here matches a pattern.

#include "ir/Diagnostic.h"
#include "lit/directives/Directive.h"

namespace alsp::lit {

struct PatternPart {
  /// `Numeric` is any `[[#...]]` or `[[@LINE...]]`.
  enum class Kind : uint8_t { Text, Regex, Definition, Use, Numeric };

  Kind kind = Kind::Text;
  /// As it is written, with its brackets.
  StringRef text;
  StringRef name;
  StringRef regex;
};

/// A place where a variable is named.
struct Variable {
  /// The name includes the `$` of a global.
  StringRef name;
  Range range;
  bool isDefinition = false;
};

struct Pattern {
  SmallVector<PatternPart, 8> parts;
  /// They are in the order of the text.
  SmallVector<Variable> variables;
  /// The first mistake. Whether the regular expressions compile is not looked at.
  std::optional<ir::Note> mistake;
};

Pattern parsePattern(const Directive &directive);

/// The range of a part of the directive's pattern.
Range rangeIn(const Directive &directive, StringRef part);

/// The variable's name with which `text` starts, or nothing.
StringRef leadingVariableName(StringRef text);

} // namespace alsp::lit
