#pragma once

// Matches directives against a tool's output, with LLVM's FileCheck library.

#include "lit/script/FileCheckOptions.h"
#include "text/Text.h"

namespace alsp::lit {

struct Capture {
  std::string name;
  Range range;
};

/// Its `line` is the directive's, and its ranges are in the output.
struct Match {
  uint32_t line = 0;
  Range range;
  std::vector<Capture> captures;
};

struct Mismatch {
  /// An `Invalid` pattern could not be tried, as when it uses a variable that has no value.
  enum class Kind : uint8_t { NotFound, WrongLine, Excluded, Invalid };

  Kind kind = Kind::NotFound;
  /// The directive's line. A pattern of `--implicit-check-not` has none.
  std::optional<uint32_t> line;
  /// The output that was searched in vain, or else what was found.
  Range range;
  /// Where the output is most like the pattern.
  std::optional<Offset> nearest;
  /// Why the pattern is invalid.
  std::string reason;
};

/// FileCheck stops at a mismatch, and goes on at the next label. Both lists are in the order of the
/// directives. If it fails with no mismatch, it rejected the directives and said why on standard
/// error, calling their file `kCheckFileName`.
struct MatchResult {
  bool passed = false;
  std::vector<Match> matches;
  std::vector<Mismatch> mismatches;

  /// A `-COUNT` directive has several.
  ArrayRef<Match> matchesOf(uint32_t line) const;
};

constexpr llvm::StringLiteral kCheckFileName = "<directives>";

/// The library ends the process on some patterns, and can take very long on others. So only a child
/// process with a time limit may call this.
MatchResult matchDirectives(const text::Text &checks, StringRef output,
                            const FileCheckOptions &options);

} // namespace alsp::lit
