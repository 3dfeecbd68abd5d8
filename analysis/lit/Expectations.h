#pragma once

#include "ir/Diagnostic.h"
#include "text/Text.h"

namespace alsp::lit {

/// A lit test's `// expected-error@+1 {{text}}`, or the like.
struct Expectation {
  enum class Kind : uint8_t { Error, Warning, Note, Remark };

  Kind kind = Kind::Error;
  Range range;
  /// Nothing for `@unknown`, which suits any line.
  std::optional<uint32_t> line;
  std::string text;
  /// Parts of the text between `{{` and `}}` are regular expressions.
  bool isPattern = false;

  bool isFoundIn(StringRef message) const;
};

/// In the order of the text.
std::vector<Expectation> findExpectations(const text::Text &text);

/// Whether the expectation has the words of our message, or of MLIR's for the same fault.
bool hasWordsOf(const Expectation &expectation, const ir::Diagnostic &diagnostic);

/// The lines on which we or MLIR report the fault.
SmallVector<uint32_t> linesOf(const text::Text &text, const ir::Diagnostic &diagnostic);

/// Adds the comment that expects an error.
text::Edit expectationFor(const text::Text &text, const ir::Diagnostic &diagnostic);

} // namespace alsp::lit
