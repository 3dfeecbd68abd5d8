#pragma once

// Recognises what a compiler writes between its dumps of IR, which `2>&1` captures along with them:
// diagnostics, timing and statistics reports, and stack traces.
//
// The lexer ends a section at the first line of such output. The parser then skips to the next IR.
// Each function that takes `reach` raises it past the text that it looked at, as the lexer does.

#include "ir/Basics.h"
#include "text/Text.h"

namespace alsp::syntax {

/// Drops the escape sequences that colour a terminal from the start of a line.
StringRef dropColours(StringRef line);

/// The `file:line:column` that starts a diagnostic. A number that is unknown is 0.
struct MessagePlace {
  /// The whole place, within the line that was given.
  StringRef text;
  StringRef path;
  uint32_t line = 0;
  uint32_t column = 0;
};

/// Reads the place from a line such as `a.mlir:2:8: error: ...`.
std::optional<MessagePlace> placeOfMessage(StringRef line);

/// Whether a diagnostic or a report starts at `offset`. `rest` is the text from there to the end
/// of its chunk.
bool startsToolOutput(const text::Text &text, Offset offset, StringRef rest, Offset &reach);

/// Finds where IR or a heading follows the output that starts on the line of `offset`.
Offset skipToolOutput(const text::Text &text, Offset offset, Offset &reach);

/// Finds the next heading or `// -----` line after the line of `offset`.
Offset skipToHeading(const text::Text &text, Offset offset, Offset &reach);

/// Whether a module starts at `offset` as mlir-opt prints it, with its aliases first.
bool startsPrintedModule(const text::Text &text, Offset offset, Offset &reach);

/// Whether a timing report at `offset` cuts the IR above it short. mlir-opt writes the report while
/// the end of its output is still in a buffer, so the cut can fall within a token.
bool interruptsOutput(const text::Text &text, Offset offset, Offset &reach);

} // namespace alsp::syntax
