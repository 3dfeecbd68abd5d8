#pragma once

#include "ir/Basics.h"
#include "text/Text.h"

namespace alsp::transforms {

/// New text that remembers where each part of it came from.
class Trail {
public:
  /// `isCopy` says that `part` is the text of `source`.
  void add(StringRef part, Range source, bool isCopy);
  void add(const Trail &other);

  const std::string &text() const { return out; }
  /// The source of a range of the new text.
  Range sourceOf(Range range) const;
  /// The least range that has all that came from within `source`.
  Range outputOf(Range source) const;

private:
  struct Span {
    Offset begin = 0;
    Range source;
    bool isCopy = false;
  };

  std::string out;
  std::vector<Span> spans;
};

/// The text that is to replace a statement, in the document's own indentation and line endings.
class Draft {
public:
  /// `unit` indents by one level.
  Draft(const text::Text &text, Range statement, std::string unit);

  Draft &operator<<(StringRef part);
  /// Starts a line, unless this is the first.
  Draft &line();
  /// Starts and ends a region.
  void open();
  void close();

  /// Copies source text that stood `level` regions within the statement, and makes the edits that
  /// lie in it. They are in order.
  void copy(Range range, ArrayRef<text::Edit> edits = {}, int level = 0);
  /// The same on lines of its own, if there is any text.
  void copyLines(Range range, ArrayRef<text::Edit> edits = {}, int level = 1);

  /// The comments that no copy has go before it.
  Trail finish() const;

  /// How many regions the next line is within the statement.
  int depth = 0;

private:
  void copyPlain(Range range, int level);
  std::string lineBreak(int levels) const;

  const text::Text &text;
  Range statement;
  std::string margin;
  std::string unit;
  Trail trail;
  std::vector<Range> copied;
};

} // namespace alsp::transforms
