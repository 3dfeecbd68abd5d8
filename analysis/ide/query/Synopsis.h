#pragma once

// An operation's assembly format, written out for people.

#include "schema/AssemblyFormat.h"

namespace alsp::ide {

using schema::Element;

/// The operation written with the names of its parts, with or without all that is optional.
std::string synopsisOf(const ir::OpDefinition &definition, bool withOptions);

/// The shortest form, and on a second line the longest if that is another.
std::string synopsesOf(const ir::OpDefinition &definition);

/// A text with places to fill in.
struct Snippet {
  struct Piece {
    /// `End` is where the cursor comes to rest.
    enum class Kind : uint8_t { Text, Field, End };
    Kind kind = Kind::Text;
    std::string text;
  };
  std::vector<Piece> pieces;

  Snippet &text(std::string text);
  Snippet &field(std::string example);
  /// Adds a field for a name such as `@f`. Its sigil stays outside, so that typing keeps it.
  Snippet &name(StringRef example);
  Snippet &end();
};

/// Adds what must follow the operation's name.
void appendSyntax(Snippet &snippet, const ir::OpDefinition &definition);

} // namespace alsp::ide
