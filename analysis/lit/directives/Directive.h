#pragma once

// Finds the FileCheck directive of a line, by FileCheck's own rules.

#include "lit/script/Shell.h"

namespace alsp::lit {

/// Its strings point into the text that it was found in.
struct Directive {
  /// FileCheck rejects a `Malformed` one, such as `CHECK_NEXT:` or `CHECK-COUNT-0:`.
  enum class Kind : uint8_t { Plain, Next, Same, Not, Dag, Label, Empty, Count, Malformed };

  Kind kind = Kind::Plain;
  bool isLiteral = false;
  uint32_t count = 1;
  uint32_t line = 0;
  StringRef prefix;
  /// From the prefix up to the colon.
  Range head;
  /// It has no blanks at its ends.
  StringRef pattern;
  Offset patternStart = 0;

  Range patternRange() const {
    return {patternStart, static_cast<Offset>(patternStart + pattern.size())};
  }
  Range range() const { return head.through(patternRange()); }
};

/// What follows the prefix in each kind of directive, up to `Empty`.
constexpr llvm::StringLiteral kSuffixes[] = {"",     "-NEXT",  "-SAME", "-NOT",
                                             "-DAG", "-LABEL", "-EMPTY"};
constexpr llvm::StringLiteral kCountSuffix = "-COUNT-";

inline StringRef suffixOf(Directive::Kind kind) { return kSuffixes[static_cast<size_t>(kind)]; }

struct Prefixes {
  Words checks;
  /// One of these, with its colon, hides the rest of a line.
  Words comments;
};

bool isPrefixCharacter(char c);

/// Reads a head such as `CHECK-COUNT-2{LITERAL}`. Only the kind, the count and the prefix are set.
std::optional<Directive> parseHead(StringRef head, ArrayRef<std::string> prefixes);

/// `start` is the offset of `line` in the text. The directive's `line` is left to the caller.
std::optional<Directive> findDirective(StringRef line, Offset start, const Prefixes &prefixes);

} // namespace alsp::lit
