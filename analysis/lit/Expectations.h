#pragma once

// Reads the comments in which a lit test says what diagnostics it expects. The syntax is exactly
// that of mlir-opt's `--verify-diagnostics`: what it takes for a plain comment, we do too.

#include "ir/Diagnostic.h"
#include "text/Text.h"

namespace alsp::lit {

/// A lit test's `// expected-error@+1 {{text}}`, or the like.
struct Expectation {
  enum class Kind : uint8_t { Error, Warning, Note, Remark };

  Kind kind = Kind::Error;
  Range range;
  /// It has no line if it is for `@unknown`, a diagnostic with no location.
  std::optional<uint32_t> line;
  std::string text;
  /// Parts of the text between `{{` and `}}` are regular expressions.
  bool isPattern = false;

  bool isFoundIn(StringRef message) const;
};

/// Lists the expectations in the order of the text.
std::vector<Expectation> findExpectations(const text::Text &text);
/// Lists those within `windows`, which are runs of whole lines, in order and apart.
std::vector<Expectation> findExpectations(const text::Text &text, ArrayRef<Range> windows);

/// Whether the text has an expectation, or a `RUN:` line near its top.
bool isLitTest(const text::Text &text);

} // namespace alsp::lit
