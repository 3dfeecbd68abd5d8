#pragma once

// Reads the language of MLIR's `assemblyFormat`, which operations, types and attributes share. The
// tree says nothing of what its variables and directives mean.

#include "ir/Basics.h"

#include <vector>

namespace alsp::schema {

struct FormatNode {
  enum class Kind : uint8_t {
    /// What stands between backquotes, which may be white space or nothing.
    Literal,
    /// `$name`.
    Variable,
    /// A quoted argument of a custom directive.
    String,
    /// Such as `attr-dict` or `type(...)`. The arguments of an `oilist` are groups.
    Directive,
    /// `custom<Name>(...)`.
    Custom,
    /// `(...)?` or `(...) : (...)?`.
    Group,
  };

  Kind kind = Kind::Literal;
  /// It points into the format, and has no quotes or sigil.
  StringRef text;
  /// It is followed by a `^`.
  bool isAnchor = false;
  std::vector<FormatNode> children;
  /// The second branch of a group.
  std::vector<FormatNode> otherwise;

  bool isDirective(StringRef name) const { return kind == Kind::Directive && text == name; }
  bool isWhiteSpace() const {
    return kind == Kind::Literal && (text.trim().empty() || text == "\\n");
  }
};

/// Nothing if the format is malformed.
std::optional<std::vector<FormatNode>> parseFormatTree(StringRef format);

} // namespace alsp::schema
