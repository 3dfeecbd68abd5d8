#pragma once

// Reads the lines that lit acts on: `RUN:`, `DEFINE:`, `XFAIL:` and the like. As in lit, a keyword
// counts wherever it stands in a line.

#include "ir/Diagnostic.h"
#include "text/Text.h"

namespace alsp::lit {

/// One command, which may be continued over several `RUN:` lines.
struct RunLine {
  /// Each of its lines, from the keyword on.
  SmallVector<Range, 1> lines;
  /// The test's own definitions and `%(line)` are expanded, but `%s` and the like are not.
  std::string command;

  Range range() const { return lines.front(); }
};

/// One of the boolean expressions after `REQUIRES:`, `UNSUPPORTED:` or `XFAIL:`.
struct Condition {
  Range range;
  std::string expression;
};

struct Script {
  std::vector<RunLine> runLines;
  std::vector<Condition> required;
  std::vector<Condition> unsupported;
  std::vector<Condition> expectedFailures;
  /// Why lit would refuse to run it.
  std::optional<ir::Note> mistake;
};

constexpr llvm::StringLiteral kScriptKeywords[] = {
    "RUN:", "REDEFINE:", "DEFINE:", "REQUIRES:", "UNSUPPORTED:", "XFAIL:", "END."};

Script readScript(const text::Text &text);

/// Returns the first `RUN:` line, from the keyword on.
std::optional<Range> findFirstRunLine(const text::Text &text);

} // namespace alsp::lit
